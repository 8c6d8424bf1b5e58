-- BMFont descriptions in their text, XML and binary forms. A font that loads also draws.
local brasa, loop = require("brasa"), require("brasa.loop")

local function block(kind, bytes) return string.char(kind, #bytes, 0, 0, 0) .. bytes end

local BINARY = "BMF\3"
  .. block(1, "\8\0" .. ("\0"):rep(13))
  .. block(2, "\10\0\8\0" .. ("\0"):rep(11))
  .. block(3, "infinite_sheet.png\0")
  .. block(4, "A\0\0\0\1\0\1\0\4\0\6\0\0\0\1\0\5\0\0\15" .. "V\0\0\0\6\0\1\0\4\0\6\0\255\255\1\0\5\0\0\15")
  .. block(5, "A\0\0\0V\0\0\0\255\255")

return {
  files = { "input.fnt" },
  made_seeds = { BINARY },
  seeds = { "spec/fuzz/seeds/fonts/*" },
  assets = { "spec/fixtures/maps/infinite_s*.png" },
  sources = { "bindings/brasa/text/bitmaps.lua" },
  quick = 1000,
  main = function() brasa.scene("level") end,
  try = function()
    local face = require("brasa.text.bitmaps").read_bmfont("input.fnt")
    -- One typeface takes each in turn, as it does when its file is saved.
    local grid = { image = "infinite_sheet.png", width = 8, height = 8 }
    require("brasa.host.typeface").replace(require("brasa.text.typefaces").find(grid, "font"), face)
    loop.begin("none", "#000")
    brasa.gfx.use_font(brasa.gfx.font(grid))
    brasa.gfx.paragraph("AV é\nA", 0, 0, 20)
  end,
}
