-- Tiled's XML and JSON, and LDtk. A map that loads is also stepped, drawn and asked about.
local brasa, loop, stages = require("brasa"), require("brasa.loop"), require("brasa.scenes.stages")

return {
  files = { "input.map", "input.second", "input.third", "input.tiled-project", "input.world" },
  seeds = { "spec/fuzz/seeds/maps/*", "spec/fixtures/maps/*.tm?", "spec/docs/maps/*.ldtk" },
  assets = { "spec/fixtures/maps/*_s*.png" },
  sources = { "scripts/brasa/map/tiled/*.lua", "scripts/brasa/map/ldtk/*.lua" },
  quick = 600,
  main = function()
    brasa.setup { width = 32, height = 32 }
    brasa.entity("hero", { body = {} })
    brasa.entity("coin")
    brasa.scene("level", { gravity = 100 })
  end,
  try = function()
    local map = stages.top.scene:load_map(brasa.files.resolve("input.world") or "input.map")
    loop.tick()
    loop.draw_scenes("none")
    map:get(1, 1)
    map:is_solid(4, 4)
    map:line_of_sight(1, 1, 30, 20)
    map:find_path(1, 1, 30, 20, { limit = 100 })
  end,
}
