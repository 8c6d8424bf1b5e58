-- The layers of an LDtk level.

local builder = require("brasa.map.builder")
local merge = require("brasa.map.merge")
local mistake = require("brasa.mistake")
local pictures = require("brasa.map.ldtk.pictures")
local reading = require("brasa.map.reading")
local shapes = require("brasa.map.shapes")
local tables = require("brasa.map.tables")
local types = require("brasa.host.types")
local values = require("brasa.map.ldtk.values")

---@class brasa.map.ldtk.layers
local layers = {}

local SOLID, ONE_WAY = { solid = true }, { one_way = true }
---What an IntGrid value does by its name, or by its layer's if it has none.
local MEANINGS = { solid = SOLID, wall = SOLID, collision = SOLID, one_way = ONE_WAY, oneway = ONE_WAY }
local SMALLEST_SCALE = 0.01
local FLAGS = { [0] = 0, 2 ^ 31, 2 ^ 30, 2 ^ 31 + 2 ^ 30 }

local function place_of(level_place, node) return ("%s, layer '%s'"):format(level_place, tostring(node.__identifier)) end

---@return table
local function definition_of(level, node)
  return level.definitions.layers[node.layerDefUid] or mistake.raise("the project does not define this layer") or {}
end

---The side of the cells in which the map finds paths: those of its top IntGrid layer.
---@param level brasa.LdtkLevel
---@param default integer
---@return integer
function layers.main_cell(level, default)
  local cell
  for _, node in ipairs(reading.list(level.node, "layerInstances")) do
    if node.__type == "IntGrid" then
      local size = reading.whole(node, "__gridSize", nil, 1)
      cell = (not cell or size == default) and size or cell
    end
  end
  return cell or default
end

---Numbers the tiles of every tileset, so that they are the same in each level, and the values of each IntGrid.
---@param level brasa.LdtkLevel
---@param tilesets table[]
function layers.reserve(level, tilesets)
  local map, place = level.map, reading.place
  for _, node in ipairs(tilesets) do
    local set =
      { node = node, first = map.last_number + 1, size = reading.whole(node, "tileGridSize", nil, 1), edges = {} }
    set.padding, set.spacing = reading.whole(node, "padding", 0), reading.whole(node, "spacing", 0)
    set.columns = math.max(math.ceil((reading.whole(node, "pxWid", 0) - set.padding * 2) / (set.size + set.spacing)), 0)
    set.rows = math.max(math.ceil((reading.whole(node, "pxHei", 0) - set.padding * 2) / (set.size + set.spacing)), 0)
    level.sets[node.uid] = set
    map:reserve(map.last_number + set.columns * set.rows)
    local name = reading.string(node, "identifier", "")
    table.insert(map.tilesets, { name = name, first = set.first, count = set.columns * set.rows, properties = {} })
  end
  for _, node in ipairs(reading.list(level.node, "layerInstances")) do
    local highest = 0
    reading.place = place_of(place, node)
    for index, value in ipairs(reading.list(definition_of(level, node), "intGridValues")) do
      value.value = reading.whole(value, "value", index, 1, types.MAP_TILE_LIMIT)
      highest = math.max(highest, value.value)
    end
    node["@base"], node["@last"] = map.last_number, highest
    map:reserve(map.last_number + highest)
  end
  reading.place = place
end

---An enum's tags and custom data become a tile's properties.
local function describe_tiles(map, set)
  local by_id, ids = {}, {}
  local function properties_of(id)
    if not by_id[id] then table.insert(ids, id) end
    by_id[id] = by_id[id] or {}
    return by_id[id]
  end
  for _, tag in ipairs(reading.list(set.node, "enumTags")) do
    local name = reading.string(tag, "enumValueId")
    for index in ipairs(reading.table(tag, "tileIds")) do
      local properties = properties_of(reading.whole(tag.tileIds, index))
      properties[name] = true
      for key in pairs(MEANINGS[name:lower()] or {}) do
        properties[key] = true
      end
    end
  end
  for _, custom in ipairs(reading.list(set.node, "customData")) do
    properties_of(reading.whole(custom, "tileId")).data = custom.data
  end
  for _, id in ipairs(ids) do
    local whole = id % set.columns < set.whole_columns and id < set.whole_rows * set.columns
    if whole then map:describe(set.first + id, by_id[id]) end
  end
end

---A tileset, whose tiles are defined when a layer first uses it.
---@param level brasa.LdtkLevel
local function tileset(level, uid)
  local image, set = values.tileset_image(level, uid), level.sets[uid]
  if not image or set.image then return image and set end
  set.image, set.width, set.height = image, image:size()
  set.whole_columns = math.min(builder.tiles_in(set.width, set.size, set.padding, set.spacing), set.columns)
  set.whole_rows = math.min(builder.tiles_in(set.height, set.size, set.padding, set.spacing), set.rows)
  for row = 0, set.whole_columns > 0 and set.whole_rows - 1 or -1 do
    local sheet = { first = set.first + row * set.columns, count = set.whole_columns, columns = set.whole_columns }
    sheet.x, sheet.y, sheet.spacing = set.padding, set.padding + row * (set.size + set.spacing), set.spacing
    sheet.w, sheet.h = set.size, set.size
    level.map:sheet(image, sheet)
  end
  describe_tiles(level.map, set)
  return set
end

---The number and size of the tile at a place in its image. One on the image's edge may be cut short.
local function tile_at(map, set, x, y)
  local column, row = (x - set.padding) / (set.size + set.spacing), (y - set.padding) / (set.size + set.spacing)
  if column % 1 + row % 1 == 0 and column >= 0 and row >= 0 and column < set.whole_columns and row < set.whole_rows then
    return set.first + row * set.columns + column, set.size, set.size
  end
  local w, h, key = math.min(set.size, set.width - x), math.min(set.size, set.height - y), x .. "," .. y
  if w < 1 or h < 1 then
    mistake.raise("a tile at %d, %d lies outside the %dx%d tileset", x, y, set.width, set.height)
  end
  set.edges[key] = set.edges[key] or map:cut(set.image, x, y, w, h)
  return set.edges[key], w, h
end

---A tile goes into its cell if it is the first thing drawn there and fits it. Otherwise it is stacked on top.
---@param level brasa.LdtkLevel
local function read_tiles(level, entry, node, tiles)
  local set, map, cell = tiles[1] and tileset(level, node.__tilesetDefUid), level.map, entry.options.cell
  if not set then return end
  local definition, covered, one = definition_of(level, node), {}, {}
  local shift_x = reading.number(definition, "tilePivotX", 0) * (cell - set.size)
  local shift_y = reading.number(definition, "tilePivotY", 0) * (cell - set.size)
  for _, tile in ipairs(tiles) do
    local at, source = reading.table(tile, "px"), reading.table(tile, "src")
    local x, y, opacity = reading.number(at, 1) + shift_x, reading.number(at, 2) + shift_y, reading.number(tile, "a", 1)
    local number, w, h = tile_at(map, set, reading.whole(source, 1), reading.whole(source, 2))
    if math.max(math.abs(x), math.abs(y)) > types.MAP_POSITION_LIMIT then
      mistake.raise("a tile at %g, %g lies too far from the origin", x, y)
    end
    local value, column, row =
      number + FLAGS[reading.whole(tile, "f", 0, 0, 3)], math.floor(x / cell), math.floor(y / cell)
    local fits = x % cell + y % cell == 0 and w == cell and h == cell and opacity == 1 and number <= map.last_number
    if fits and not covered.all and not covered[row * 2 ^ 26 + column] then
      one[1] = value
      map.host:fill_row(entry.index, column, row, one)
    else
      map:stamp(entry, { value = value, x = x, y = y, w = w, h = h, opacity = opacity, stacked = true })
    end
    covered.all = covered.all or w > cell * 8 or h > cell * 8
    for each_row = row, covered.all and row - 1 or math.ceil((y + h) / cell) - 1 do
      for each_column = column, math.ceil((x + w) / cell) - 1 do
        covered[each_row * 2 ^ 26 + each_column] = true
      end
    end
  end
end

---@param level brasa.LdtkLevel
local function define_value(level, entry, value, shown)
  local name, number, cell = value.identifier, entry.base + value.value, entry.options.cell
  local meaning = level.legend[name or false] or level.legend[value.value]
  meaning = meaning or MEANINGS[tostring(name or entry.public.name):lower():gsub("s$", "")] or {}
  local image, x, y, w, h
  if shown and value.tile then
    image, x, y, w, h = values.rectangle(level, reading.table(value, "tile"))
  end
  if image then
    level.map:sheet(image, { first = number, x = x, y = y, w = w, h = h, fit = true })
  else
    w, h = cell, cell
    level.map.host:add_plain(number, shown and values.color(value, "color") or "#0000", w, h)
  end
  mistake.expect("entry of the legend", "table", meaning)
  tables.describe(level.map, number, merge({ properties = { name = name } }, meaning), w, h)
end

---@param level brasa.LdtkLevel
local function read_int_grid(level, entry, node)
  entry.base, entry.last = node["@base"], node["@last"]
  local options, allowed = entry.options, {}
  for _, value in ipairs(reading.list(definition_of(level, node), "intGridValues")) do
    define_value(level, entry, value, node.__tilesetDefUid == nil)
    allowed[value.value] = true
  end
  if node["intGridCsv@"] or node.intGridCsv then
    local block = { columns = options.columns, rows = options.rows, encoding = "numbers" }
    block.base, block.highest = entry.base, entry.last
    local text
    text, block.start, block.size = reading.cells(level.file, node, "intGridCsv")
    return level.map.host:decode(entry.index, text, block)
  end
  for _, item in ipairs(reading.list(node, "intGrid")) do -- before LDtk 0.8
    local place, value =
      reading.whole(item, "coordId", nil, 0, options.columns * options.rows - 1), reading.whole(item, "v") + 1
    if not allowed[value] then mistake.raise("the layer has no value %d", value) end
    level.map.host:fill_row(
      entry.index,
      place % options.columns,
      math.floor(place / options.columns),
      { entry.base + value }
    )
  end
end

---@param level brasa.LdtkLevel
local function read_entities(level, entry, layer)
  local place, options = reading.place, entry.options
  for index, node in ipairs(reading.list(layer, "entityInstances")) do
    reading.place = ("%s, entity %d"):format(place, index)
    node.__pivot = reading.table(node, "__pivot")
    local at = reading.table(node, "px")
    local x, y = reading.number(at, 1), reading.number(at, 2)
    local w, h = reading.number(node, "width", options.cell), reading.number(node, "height", options.cell)
    local left = options.x + x - w * reading.number(node.__pivot, 1, 0)
    local top = options.y + y - h * reading.number(node.__pivot, 2, 0)
    local object =
      { id = reading.string(node, "iid", ("%d %d"):format(entry.index, index)), name = "", shape = "rectangle" }
    object.class, object.angle, object.visible = reading.string(node, "__identifier"), 0, true
    object.x, object.y, object.w, object.h = left + w / 2, top + h / 2, w, h
    object.points = shapes.rectangle(left, top, w, h)
    object.properties = values.read(level, node, options.cell, options.x, options.y)
    level.map:object(entry, object, pictures.of_entity(level, node, left - options.x, top - options.y, w, h))
  end
end

local function grid_of(node)
  return {
    cell = reading.whole(node, "__gridSize", nil, 1),
    columns = reading.whole(node, "__cWid"),
    rows = reading.whole(node, "__cHei"),
  }
end

---Reads the layers back to front, which is the reverse of their order in the file.
---@param level brasa.LdtkLevel
function layers.read(level)
  local nodes, place = reading.list(level.node, "layerInstances"), reading.place
  for index = #nodes, 1, -1 do
    local node = nodes[index]
    reading.place = place_of(place, node)
    local kind =
      reading.choice(node, "__type", { IntGrid = "tiles", Tiles = "tiles", AutoLayer = "tiles", Entities = "objects" })
    local definition, options = definition_of(level, node), grid_of(node)
    options.x, options.y = reading.number(node, "__pxTotalOffsetX", 0), reading.number(node, "__pxTotalOffsetY", 0)
    options.parallax_x = 1 - reading.number(definition, "parallaxFactorX", 0)
    options.parallax_y = 1 - reading.number(definition, "parallaxFactorY", 0)
    if reading.boolean(definition, "parallaxScaling", false) then
      options.scale = math.max(options.parallax_x, SMALLEST_SCALE)
    else
      options.origin_x, options.origin_y = level.node.pxWid / 2, level.node.pxHei / 2
    end
    local public =
      { kind = kind, name = reading.string(node, "__identifier"), opacity = reading.number(node, "__opacity", 1) }
    public.visible = reading.boolean(node, "visible", true)
    local entry = level.map:layer(public, options)
    local tiles = reading.list(node, node.__type == "Tiles" and "gridTiles" or "autoLayerTiles")
    if node.__type == "Entities" then read_entities(level, entry, node) end
    if node.__type == "IntGrid" then
      read_int_grid(level, entry, node)
      local own = grid_of(node)
      own.origin_x, own.origin_y, own.scale = options.origin_x, options.origin_y, options.scale
      entry = level.map:layer({ kind = "tiles", name = "" }, own, entry)
      entry.hidden = true
    end
    read_tiles(level, entry, node, tiles)
  end
end

return layers
