-- Tiled's tilesets.

local builder = require("brasa.map.builder")
local embedded = require("brasa.map.tiled.embedded")
local json = require("brasa.json")
local merge = require("brasa.map.merge")
local mistake = require("brasa.mistake")
local natural = require("brasa.sprites.natural")
local properties = require("brasa.map.tiled.properties")
local reading = require("brasa.map.reading")
local shapes = require("brasa.map.shapes")
local syntax = require("brasa.map.tiled.syntax")

---@class brasa.map.tiled.tilesets
local tilesets = {}

---@class brasa.Tileset
---@field file brasa.MapFile
---@field node table
---@field tiles table[] The nodes of those that say anything.
---@field image? brasa.Image Unless each tile has its own.
---@field index integer Its place in the map's file.
---@field columns integer
---@field count integer One more than the highest id.
---@field first integer The number of the tile with the id 0.
---@field room integer How many of its tiles have numbers before the next tileset's.
---@field copy? brasa.Tileset The whole of it under other numbers, if it has outgrown its room.
---@field by_id table<integer, table> The same nodes.
---@field align? number[] Which point of a tile object its position is.

local SHORTEST_FRAME = 0.001

---@type table<string, number[]|false>
local ALIGNMENTS = { unspecified = false }
for index, name in ipairs {
  "topleft",
  "top",
  "topright",
  "left",
  "center",
  "right",
  "bottomleft",
  "bottom",
  "bottomright",
} do
  ALIGNMENTS[name] = { (index - 1) % 3 / 2, math.floor((index - 1) / 3) / 2 }
end

local function has_image(node) return node["@embedded"] or reading.string(node, "image", "") ~= "" end

---The image of a tileset, a tile or a layer, if it has one.
---@param file brasa.MapFile
---@param node table
---@return brasa.Image?
function tilesets.image(file, node)
  if not has_image(node) then return nil end
  local transparent = properties.color(node, "transparentcolor")
  if node["@embedded"] then return embedded.image(file, reading.table(node, "@embedded"), transparent) end
  return reading.image(reading.path(file, node.image), transparent)
end

---Before Tiled 1.2, JSON kept tiles and their properties in objects by id.
local function list_tiles(node)
  local old_tiles, old_properties = reading.table(node, "tiles"), reading.table(node, "tileproperties")
  if not json.is_object(old_tiles) then return reading.list(node, "tiles") end
  local list = {}
  for _, id in ipairs(natural.keys(merge(old_tiles, old_properties), "tile")) do
    local tile =
      merge(reading.table(old_tiles, id), { id = id, propertytypes = reading.table(node, "tilepropertytypes")[id] })
    tile.properties = tile.properties or old_properties[id]
    table.insert(list, tile)
  end
  return list
end

local function title(node) return ("tileset '%s'"):format(tostring(node.name or "")) end

---Reads a tileset that is embedded in `file` or that it refers to.
---@param file brasa.MapFile
---@param node table
---@return brasa.Tileset
function tilesets.open(file, node)
  if node.source then
    file, node = syntax.open(file, reading.path(file, reading.string(node, "source")), "tileset")
  end
  syntax.at(file, node, title(node))
  local set = { file = file, node = node, tiles = list_tiles(node), image = tilesets.image(file, node), count = 0 }
  set.by_id, set.align = {}, reading.choice(node, "objectalignment", ALIGNMENTS, "unspecified") or nil
  if set.image then
    local width, height = set.image:size()
    local margin, spacing = reading.whole(node, "margin", 0), reading.whole(node, "spacing", 0)
    set.columns = builder.tiles_in(width, reading.whole(node, "tilewidth", nil, 1), margin, spacing)
    set.count = set.columns * builder.tiles_in(height, reading.whole(node, "tileheight", nil, 1), margin, spacing)
  end
  for _, tile in ipairs(set.tiles) do
    local id = reading.whole(tile, "id")
    if set.by_id[id] then mistake.raise("it has two tiles with the id %d", id) end
    set.by_id[id] = tile
    if not set.image then set.count = math.max(set.count, id + 1) end
  end
  return set
end

local function sheet_of(set, first)
  local offset, node = reading.table(set.node, "tileoffset"), set.node
  return {
    first = first,
    offset_x = reading.number(offset, "x", 0),
    offset_y = reading.number(offset, "y", 0),
    fit = reading.choice(node, "tilerendersize", { tile = false, grid = true }, "tile"),
    keep_aspect = reading.choice(node, "fillmode", { stretch = false, ["preserve-aspect-fit"] = true }, "stretch"),
  }
end

---Defines the pictures of as many tiles as the set has room for.
---@param map brasa.MapBuilder
---@param set brasa.Tileset
function tilesets.define(map, set)
  local node = set.node
  syntax.at(set.file, node, title(node))
  if set.image and set.count > 0 and set.room > 0 then
    local sheet = sheet_of(set, set.first)
    sheet.count, sheet.columns = math.min(set.count, set.room), set.columns
    sheet.x, sheet.y = reading.whole(node, "margin", 0), reading.whole(node, "margin", 0)
    sheet.w, sheet.h = reading.whole(node, "tilewidth"), reading.whole(node, "tileheight")
    sheet.spacing = reading.whole(node, "spacing", 0)
    map:sheet(set.image, sheet)
  end
  for _, tile in ipairs(set.image and {} or set.tiles) do
    local id = reading.whole(tile, "id")
    syntax.at(set.file, tile, ("%s, tile %d"):format(title(node), id))
    local image = id < set.room and tilesets.image(set.file, tile)
    if image then
      local sheet, width, height = sheet_of(set, set.first + id), image:size()
      sheet.x, sheet.y = reading.whole(tile, "x", 0), reading.whole(tile, "y", 0)
      sheet.w, sheet.h = reading.whole(tile, "width", width), reading.whole(tile, "height", height)
      map:sheet(image, sheet)
    end
  end
end

---The shapes of an isometric tileset are drawn on one cell of its grid, at the bottom left of the tile.
---@param map brasa.MapBuilder
---@param set brasa.Tileset
---@return brasa.MapGrid grid
---@return number top
local function collision_grid(map, set, number)
  local node = reading.table(set.node, "grid")
  local grid = { orientation = node.orientation, columns = 1, rows = 1, tile_width = 1, tile_height = 1 }
  if grid.orientation ~= "isometric" then return grid, 0 end
  grid.tile_width, grid.tile_height = reading.whole(node, "width", nil, 1), reading.whole(node, "height", nil, 1)
  return grid, select(2, map:picture_of(number)).h - grid.tile_height
end

---@param map brasa.MapBuilder
---@param set brasa.Tileset
---@return brasa.MapShape[]
local function collision_shapes(map, set, tile, number)
  local list, grid, top = {}, collision_grid(map, set, number)
  for _, node in ipairs(reading.list(reading.table(tile, "objectgroup"), "objects")) do
    local x, y = shapes.position(grid, node)
    local shape = { open = node.polyline ~= nil, properties = properties.read(set.file, node, "object") }
    shape.points = shapes.place(shapes.outline(grid, node), x, top + y, math.rad(reading.number(node, "rotation", 0)))
    if #shape.points > 1 and not node.gid then table.insert(list, shape) end
  end
  return list
end

---The set under numbers at which every one of its tiles is defined.
---@param map brasa.MapBuilder
---@param set brasa.Tileset
---@return brasa.Tileset
function tilesets.whole(map, set)
  if set.first and set.count <= set.room then return set end
  if not set.copy then
    set.copy = setmetatable({ first = map:allocate(set.count), room = set.count }, { __index = set })
    tilesets.define(map, set.copy)
    tilesets.describe(map, set.copy)
  end
  return set.copy
end

---A tile's number and its seconds, for each frame of a tile's animation.
---@param map brasa.MapBuilder
---@param set brasa.Tileset
---@return number[]
local function frames_of(map, set, tile)
  local frames, first = {}, tile.animation and tilesets.whole(map, set).first
  syntax.at(set.file, tile, ("%s, tile %d"):format(title(set.node), reading.whole(tile, "id")))
  for index, frame in ipairs(reading.list(tile, "animation")) do
    frames[index * 2 - 1] = first + reading.whole(frame, "tileid", nil, 0, set.count - 1)
    frames[index * 2] = reading.number(frame, "duration") / 1000
  end
  return frames
end

---The sheet that shows an entity as a tile, if that is animated.
---@param map brasa.MapBuilder
---@param set brasa.Tileset
---@param id integer
---@return brasa.SheetDefinition?
function tilesets.animation(map, set, id)
  local place, frames, cuts, idle =
    reading.place, set.by_id[id] and frames_of(map, set, set.by_id[id]) or {}, {}, { frames = {}, durations = {} }
  for index = 1, #frames / 2 do
    local image, sheet = map:picture_of(frames[index * 2 - 1])
    idle.frames[index], idle.durations[index] = "frame " .. index, math.max(frames[index * 2], SHORTEST_FRAME)
    cuts[idle.frames[index]] = { image = image, x = sheet.x, y = sheet.y, w = sheet.w, h = sheet.h }
  end
  reading.place = place
  return frames[1] and { frames = cuts, animations = { idle = idle } }
end

---Gives the set's tiles their properties, collision and animations.
---@param map brasa.MapBuilder
---@param set brasa.Tileset
function tilesets.describe(map, set)
  for _, tile in ipairs(set.tiles) do
    local id = reading.whole(tile, "id")
    if id < math.min(set.count, set.room) and (set.image or has_image(tile)) then
      local frames = frames_of(map, set, tile)
      local shaped = collision_shapes(map, set, tile, set.first + id)
      map:describe(set.first + id, properties.read(set.file, tile, "tile"), shaped, frames[1] and frames)
    end
  end
end

return tilesets
