-- Declared scenes. One that loads is then edited into the input's second part, if it has one.
local assets, brasa, files = require("brasa.assets"), require("brasa"), require("brasa.files")
local director, stages = require("brasa.scenes.director"), require("brasa.scenes.stages")

-- A spawner or a terrain at its real limit rightly takes more lines of Lua than one input is allowed.
local types = require("brasa.host.types")
types.ENTITY_LIMIT, types.GROUND_COLUMN_LIMIT = 10000, 10000

return {
  files = { "input.first", "input.edit" },
  seeds = { "spec/fuzz/seeds/scenes/*", "spec/docs/rigid-bodies/*.xml", "spec/docs/built-in-components/*.xml" },
  assets = { "spec/fixtures/maps/infinite_sheet.png", "spec/docs/audio/coin.wav" },
  sources = { "scripts/brasa/declared/*.lua" },
  quick = 600,
  main = function()
    brasa.plugin {
      name = "heat",
      components = { heat = { value = "f32", level = "u8", source = "entity", label = "string", on = "bool" } },
      recipes = { stove = { components = { "heat" } } },
      config = { enums = { heat = { level = { low = 1, high = 2 } } } },
    }
    brasa.entity("pot", { litres = 1, label = "", full = false, marks = { 1, 2 } })
    brasa.scene("level", { score = 0 })
  end,
  try = function(input, folder)
    local path = input:find("^%s*<") and "input.xml" or "input.json"
    local function put(source) require("pl.utils").writefile(folder .. "/" .. path, files.read(source), true) end
    director.restart()
    for _, asset in ipairs(assets.list("scene")) do
      assets.forget(asset.value)
    end
    put("input.first")
    stages.top.scene:load(path)
    if not files.resolve("input.edit") then return end
    put("input.edit")
    local ok, problem = assets.changed(path)
    if not ok then error(problem, 0) end
  end,
}
