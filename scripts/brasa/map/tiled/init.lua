-- Reads a map that was made in Tiled.

local host = require("brasa.host.map")
local mistake = require("brasa.mistake")
local objects = require("brasa.map.tiled.objects")
local project = require("brasa.map.tiled.project")
local properties = require("brasa.map.tiled.properties")
local reading = require("brasa.map.reading")
local syntax = require("brasa.map.tiled.syntax")
local tilesets = require("brasa.map.tiled.tilesets")
local types = require("brasa.host.types")

---@class brasa.map.tiled
local tiled_maps = {}

---A map that is being read.
---@class brasa.TiledMap
---@field map brasa.MapBuilder
---@field file brasa.MapFile
---@field root table
---@field sets brasa.Tileset[] By their first number.
---@field sets_by_path table<string, brasa.Tileset>
---@field templates table<string, brasa.TiledObject|false> False while it is being read.

local KINDS = { tilelayer = "tiles", objectgroup = "objects", imagelayer = "image", group = "group" }
local ENCODINGS = { csv = "numbers", xml = "elements", base64 = "base64" }
local COMPRESSIONS = { [""] = "base64", zlib = "zlib", gzip = "zlib", zstd = "zstd" }
local ORDERS = { ["right-down"] = 0, ["left-down"] = 1, ["right-up"] = 2, ["left-up"] = 3 }
local BLENDS = { normal = "alpha", add = "add", multiply = "multiply" }
local FARTHEST = types.MAP_POSITION_LIMIT

---Before 1.10.1, Tiled laid out hexagons as if an odd side were a pixel shorter, and the map's objects were placed to fit.
local function read_side(root)
  local side = reading.whole(root, "hexsidelength", 0)
  local version = tostring(root.tiledversion):match("^1%..*") or tostring(root.version) -- snapshots wrote a date
  local minor, patch = version:match("^1%.?(%d*)%.?(%d*)")
  local is_old = minor and (tonumber(minor) or 0) * 100 + (tonumber(patch) or 0) < 1001 and version ~= "1.10"
  return is_old and side - side % 2 or side
end

local function read_grid(root)
  local orientation, order =
    reading.string(root, "orientation", "orthogonal"), reading.choice(root, "renderorder", ORDERS, "right-down")
  if not types.enums.Orientation.values[orientation] then
    mistake.unknown("orientation", orientation, types.enums.Orientation.names)
  end
  return {
    orientation = orientation,
    tile_width = reading.whole(root, "tilewidth", nil, 1),
    tile_height = reading.whole(root, "tileheight", nil, 1),
    columns = reading.whole(root, "width"),
    rows = reading.whole(root, "height"),
    infinite = reading.boolean(root, "infinite", false),
    side = read_side(root),
    stagger_x = reading.choice(root, "staggeraxis", { x = true, y = false }, "y"),
    stagger_even = reading.choice(root, "staggerindex", { even = true, odd = false }, "odd"),
    leftward = order % 2 == 1,
    upward = order >= 2,
  }
end

---@param tiled brasa.TiledMap
local function read_tilesets(tiled)
  local sets = tiled.sets
  for index, node in ipairs(reading.list(tiled.root, "tilesets")) do
    syntax.at(tiled.file, node, "tileset " .. index)
    local first = reading.whole(node, "firstgid", nil, 1, types.MAP_NUMBER_LIMIT)
    local set = tilesets.open(tiled.file, node)
    set.first, set.index, sets[index] = first, index, set
    if node.source then tiled.sets_by_path[set.file.path:lower()] = set end
  end
  table.sort(sets, function(a, b) return a.first < b.first or (a.first == b.first and a.index < b.index) end)
  for index, set in ipairs(sets) do
    set.room = sets[index + 1] and sets[index + 1].first - set.first or set.count
    tiled.map:reserve(set.first + math.min(set.count, set.room) - 1)
    tilesets.define(tiled.map, set)
    local listed = { name = tostring(set.node.name or ""), first = set.first, count = math.min(set.count, set.room) }
    syntax.at(set.file, set.node)
    listed.properties, tiled.map.tilesets[index] = properties.read(set.file, set.node, "tileset"), listed
  end
  for _, set in ipairs(sets) do
    tilesets.describe(tiled.map, set)
  end
end

---@param tiled brasa.TiledMap
local function read_cells(tiled, entry, layer, what)
  local grid, encoding = tiled.map.grid, reading.choice(layer, "encoding", ENCODINGS, "csv")
  if encoding == "base64" then encoding = reading.choice(layer, "compression", COMPRESSIONS, "") end
  local has_data = layer["data@"] or type(layer.data) == "table" or tostring(layer.data or ""):find("%S")
  local chunked = layer.chunks or (grid.infinite and not has_data)
  for _, node in ipairs(chunked and reading.list(layer, "chunks") or { layer }) do
    local block = { column = reading.whole(node, "x", 0, -FARTHEST, FARTHEST) }
    block.row = reading.whole(node, "y", 0, -FARTHEST, FARTHEST)
    if chunked then syntax.at(tiled.file, node, ("%s, chunk at %d, %d"):format(what, block.column, block.row)) end
    block.columns, block.rows = reading.whole(node, "width", grid.columns), reading.whole(node, "height", grid.rows)
    local text, start, size, listed = reading.cells(tiled.file, node, "data")
    local parsed = encoding == "elements" and not node["data@"]
    block.start, block.size, block.encoding = start, size, (listed or parsed) and "numbers" or encoding
    tiled.map.host:decode(entry.index, text, block)
  end
end

---@param tiled brasa.TiledMap
local function read_image(tiled, entry, layer)
  local image = tilesets.image(tiled.file, layer)
  if not image then return end
  local w, h = image:size()
  tiled.map:stamp(entry, { value = tiled.map:cut(image, 0, 0, w, h), x = 0, y = 0, w = w, h = h })
end

local function read_blend(layer, kind)
  local mode = reading.string(layer, "mode", "normal")
  if not BLENDS[mode] then mistake.raise("the blend mode '%s' cannot be drawn; use normal, add or multiply", mode) end
  if kind == "group" and mode ~= "normal" then
    mistake.raise("the blend mode '%s' cannot be drawn for a group; set it on the layers inside", mode)
  end
  return BLENDS[mode]
end

---@param tiled brasa.TiledMap
---@param parent? brasa.LayerEntry
local function read_layers(tiled, holder, parent)
  for _, layer in ipairs(reading.list(holder, "layers")) do
    local what = ("layer '%s'"):format(tostring(layer.name or ""))
    syntax.at(tiled.file, layer, what)
    local kind = reading.choice(layer, "type", KINDS)
    local is_image = kind == "image" -- whose offset was once its x and y
    local entry = tiled.map:layer({
      kind = kind,
      name = reading.string(layer, "name", ""),
      visible = reading.boolean(layer, "visible", true),
      opacity = reading.number(layer, "opacity", 1),
      tint = properties.color(layer, "tintcolor"),
      properties = properties.read(tiled.file, layer, "layer"),
    }, {
      x = reading.number(layer, "offsetx", is_image and reading.number(layer, "x", 0) or 0),
      y = reading.number(layer, "offsety", is_image and reading.number(layer, "y", 0) or 0),
      parallax_x = reading.number(layer, "parallaxx", 1),
      parallax_y = reading.number(layer, "parallaxy", 1),
      origin_x = reading.number(tiled.root, "parallaxoriginx", 0),
      origin_y = reading.number(tiled.root, "parallaxoriginy", 0),
      repeat_x = is_image and reading.boolean(layer, "repeatx", false),
      repeat_y = is_image and reading.boolean(layer, "repeaty", false),
      blend = read_blend(layer, kind),
    }, parent)
    if kind == "tiles" then read_cells(tiled, entry, layer, what) end
    if kind == "objects" then objects.read(tiled, entry, layer) end
    if kind == "image" then read_image(tiled, entry, layer) end
    if kind == "group" then read_layers(tiled, layer, entry) end
  end
end

---The width and height of a map's grid in pixels.
---@param file brasa.MapFile
---@return number, number
function tiled_maps.measure(file)
  local map = host.new(read_grid(syntax.parse(file, "map")))
  local _, _, w, h = map:bounds()
  map:destroy()
  return w, h
end

---@param map brasa.MapBuilder
---@param file brasa.MapFile
function tiled_maps.read(map, file)
  file.classes = project.classes(file)
  local root = syntax.parse(file, "map")
  map:start(read_grid(root))
  map.properties, map.background = properties.read(file, root, "map"), properties.color(root, "backgroundcolor")
  local tiled = { map = map, file = file, root = root, sets = {}, sets_by_path = {}, templates = {} }
  read_tilesets(tiled)
  read_layers(tiled, root)
  map:resolve_references()
end

return tiled_maps
