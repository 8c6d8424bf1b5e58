-- The JSON of Aseprite and TexturePacker, with every animation and nine-patch that it defines.
local brasa, file, patches = require("brasa"), require("brasa.sprites.file"), require("brasa.sprites.patches")
local loop, natural = require("brasa.loop"), require("brasa.sprites.natural")

return {
  files = { "input.json", "input.pack.json" },
  seeds = { "spec/fuzz/seeds/sheets/*" },
  assets = { "spec/fixtures/maps/infinite_sheet.png" },
  sources = { "scripts/brasa/sprites/file.lua" },
  quick = 1000,
  main = function() brasa.scene("level") end,
  try = function()
    local sheet = file.build("input.json")
    for _, name in ipairs(natural.keys(sheet.recipes)) do
      sheet:get(name, "")
    end
    loop.begin("none", "#000")
    for _, frame in ipairs(sheet.frames) do
      if frame.center then patches.draw(frame, 0, 0, 20, 20) end
    end
  end,
}
