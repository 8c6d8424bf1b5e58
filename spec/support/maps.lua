-- Small maps for specs.
local brasa, test = require("brasa"), require("brasa.test")

local maps = {}

maps.RED, maps.GREEN, maps.BLUE, maps.WHITE, maps.BLACK = "#ff0000", "#00ff00", "#0000ff", "#ffffff", "#000000"

-- Four tiles of 8 px in a row: red, green, blue, and one with a colour in each corner, clockwise from the top left:
-- red, green, blue and white.
function maps.tiles_png()
  return test.png(32, 8, function(x, y)
    if x < 24 then return ({ maps.RED, maps.GREEN, maps.BLUE })[math.floor(x / 8) + 1] end
    return y < 4 and (x < 28 and maps.RED or maps.GREEN) or (x < 28 and maps.WHITE or maps.BLUE)
  end)
end

-- A TMX map of 8 px cells that has the tileset "tiles.png". `parts` may hold `width`, `height`, more `attributes`, what
-- the `tileset` holds besides its image, and the `body`.
function maps.tmx(parts)
  return ([[<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" width="%d" height="%d" tilewidth="8" tileheight="8" %s>
 <tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8"><image source="tiles.png"/>%s</tileset>
%s
</map>
]]):format(parts.width or 2, parts.height or 2, parts.attributes or "", parts.tileset or "", parts.body or "")
end

function maps.layer(csv, attributes, properties)
  return ('<layer %s>%s<data encoding="csv">%s</data></layer>'):format(
    attributes or 'name="ground"',
    properties or "",
    csv
  )
end

-- A `properties` element from a list of { name, value, type }.
function maps.properties(...)
  local list = {}
  for index, item in ipairs { ... } do
    list[index] = ('<property name="%s" value="%s" type="%s"/>'):format(item[1], item[2], item[3] or "string")
  end
  return "<properties>" .. table.concat(list) .. "</properties>"
end

-- Starts a 64x64 game with an empty scene, these files and "tiles.png", and these kinds of entity by name.
function maps.game(files, kinds)
  files = files or {}
  files["tiles.png"] = files["tiles.png"] or maps.tiles_png()
  local game = test.start(function()
    brasa.setup { width = 64, height = 64 }
    brasa.scene("level")
    for name, definition in pairs(kinds or {}) do
      brasa.entity(name, definition)
    end
  end, { files = files })
  return game, game:scene()
end

-- The same with a map loaded: a table, a TMX text or a path.
function maps.start(source, files, kinds)
  files = files or {}
  if type(source) == "string" and source:find("<") then
    files["level.tmx"], source = source, "level.tmx"
  end
  local game, scene = maps.game(files, kinds)
  return game, scene:load_map(source), scene
end

-- The colours at the top left, top right, bottom right and bottom left of the 8 px cell at `x, y`, as letters.
function maps.corners(picture, x, y)
  local letters = { [maps.RED] = "R", [maps.GREEN] = "G", [maps.BLUE] = "B", [maps.WHITE] = "W", [maps.BLACK] = "." }
  local text = ""
  for _, corner in ipairs { { 0, 0 }, { 7, 0 }, { 7, 7 }, { 0, 7 } } do
    text = text .. (letters[picture:color(x + corner[1], y + corner[2])] or "?")
  end
  return text
end

return maps
