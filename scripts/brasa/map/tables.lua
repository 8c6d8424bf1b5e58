-- Reads a map that is given as a Lua table.

local builder = require("brasa.map.builder")
local color = require("brasa.color")
local entities = require("brasa.entities")
local images = require("brasa.images")
local merge = require("brasa.map.merge")
local mistake = require("brasa.mistake")
local reading = require("brasa.map.reading")

---What one character of a map's rows, or one tile of its tileset, stands for.
---@class brasa.MapLegend
---@field solid? boolean
---@field one_way? boolean Stops only what lands on it.
---@field slope? "up"|"down"|number[] A floor that rises or falls to the right, or its `{ left, right }` heights from 0 to 1.
---@field trigger? string
---@field tile? integer The tile of the tileset that it shows.
---@field frames? integer[] Tiles that it shows in turn.
---@field fps? number Of those; 8 by default.
---@field image? string|brasa.Image
---@field color? brasa.Color
---@field spawn? string A kind of entity to put at the cell's centre.
---@field fields? table That entity's.
---@field properties? table The game's own.

---A map as a table.
---@class brasa.MapTable
---@field tile number|number[] The side of a cell in pixels, or `{ w, h }`.
---@field rows? string[]|integer[][] Characters of the legend, or numbers of tiles with 0 for none.
---@field layers? { name: string?, layer: brasa.Layer?, rows: string[]|integer[][]?, properties: table? }[] In place of `rows`, back to front.
---@field legend? table<string|integer, brasa.MapLegend> By character, or by a tile's number.
---@field tileset? string|brasa.Image An image that is cut into tiles, numbered from 1 row by row.
---@field margin? integer Pixels before its first tile.
---@field spacing? integer Pixels between its tiles.
---@field width? integer In cells, for a map whose layers have no rows.
---@field height? integer
---@field properties? table

---@class brasa.map.tables
local tables = {}

local function set_of(names)
  local set = {}
  for name in names:gmatch("%S+") do
    set[name] = true
  end
  return set
end

local MAP_KEYS = set_of("tile rows layers legend tileset margin spacing width height properties")
local LAYER_KEYS = set_of("name layer rows visible opacity tint parallax properties")
local LEGEND_KEYS = set_of("solid one_way slope trigger tile frames fps image color spawn fields properties")
local SLOPES = { up = { 0, 1 }, down = { 1, 0 } }
local CHARACTER = ".[\128-\191]*"

local function above_zero(what, value)
  if type(value) ~= "number" or not (value > 0 and value < math.huge) then
    mistake.wrong(what, "a number above 0", value)
  end
  return value
end

local function image_of(value)
  if type(value) == "string" then return images.load(value) end
  if type(value) ~= "table" or not value.region then mistake.wrong("image", "a path or an image", value) end
  return value
end

---Gives a tile the collision and properties of a legend's entry.
---@param map brasa.MapBuilder
---@param number integer
---@param entry brasa.MapLegend
---@param w number The tile's size.
---@param h number
---@param frames? number[]
function tables.describe(map, number, entry, w, h, frames)
  mistake.expect("entry", "table", entry)
  mistake.check_keys("key", entry, LEGEND_KEYS)
  local own = { solid = entry.solid, one_way = entry.one_way, trigger = entry.trigger, slope = entry.slope }
  local shapes
  if entry.slope ~= nil then
    local slope = type(entry.slope) == "table" and reading.table(entry, "slope")
      or reading.choice(entry, "slope", SLOPES)
    local left, right = reading.number(slope, 1), reading.number(slope, 2)
    if math.min(left, right) < 0 or math.max(left, right) > 1 then
      mistake.raise("a slope's heights run from 0 to 1, not from %g to %g", left, right)
    end
    local points = { { x = 0, y = h }, { x = 0, y = h - h * left }, { x = w, y = h - h * right }, { x = w, y = h } }
    shapes = { { points = points } }
  end
  map:describe(number, merge(reading.table(entry, "properties"), own), shapes, frames)
end

local function read_tileset(map, source, w, h)
  if source.tileset == nil then return 0 end
  local image, margin, spacing =
    image_of(source.tileset), reading.whole(source, "margin", 0), reading.whole(source, "spacing", 0)
  local width, height = image:size()
  local columns, rows = builder.tiles_in(width, w, margin, spacing), builder.tiles_in(height, h, margin, spacing)
  if columns * rows == 0 or w % 1 + h % 1 ~= 0 then
    mistake.raise("the %gx%g tileset cannot be cut into tiles of %gx%g pixels", width, height, w, h)
  end
  map:reserve(columns * rows)
  map:sheet(
    image,
    { first = 1, count = columns * rows, columns = columns, x = margin, y = margin, w = w, h = h, spacing = spacing }
  )
  return columns * rows
end

local function tile_in_set(value, count)
  if type(value) ~= "number" or value % 1 ~= 0 or value < 1 or value > count then
    mistake.raise("the tile %s is not in the tileset, which has %d", mistake.describe(value), count)
  end
  return value
end

local function frames_of(entry, count)
  if entry.frames == nil then return nil end
  local frames, seconds = {}, 1 / above_zero("'fps'", entry.fps or 8)
  for index, tile in ipairs(reading.table(entry, "frames")) do
    frames[index * 2 - 1], frames[index * 2] = tile_in_set(tile, count), seconds
  end
  return frames
end

---Defines the tile that a character stands for, and returns its size.
local function define_look(map, number, entry, shown, w, h)
  if entry.image ~= nil then
    local image = image_of(entry.image)
    w, h = image:size()
    map:sheet(image, { first = number, w = w, h = h })
  elseif shown then
    local image, sheet = map:picture_of(shown)
    sheet.first = number
    map:sheet(image, sheet)
  else
    color.parts(entry.color or "#0000", "'color'")
    map.host:add_plain(number, entry.color or "#0000", w, h)
  end
  return w, h
end

local function read_legend(map, legend, count, w, h)
  local keys = {}
  for key in pairs(legend) do
    table.insert(keys, key)
  end
  table.sort(keys, function(a, b) return type(a) .. tostring(a) < type(b) .. tostring(b) end)
  for _, key in ipairs(keys) do
    reading.place = ("the map's legend, at %s"):format(mistake.describe(key))
    local entry = reading.table(legend, key)
    local frames, number, tile_w, tile_h = frames_of(entry, count), key, w, h
    if type(key) ~= "string" then
      tile_in_set(key, count)
    elseif key:match(CHARACTER) == key then
      number = map.last_number + 1
      map:reserve(number)
      map.names[number], map.numbers[key] = key, number
      local shown = entry.tile ~= nil and tile_in_set(entry.tile, count) or frames and frames[1]
      tile_w, tile_h = define_look(map, number, entry, shown, w, h)
      -- It is also all that the legend says of the tile which it shows.
      entry = merge(entry.tile and reading.table(legend, entry.tile) or {}, entry)
      frames = frames_of(entry, count)
    else
      mistake.raise("a key is one character, or a tile's number")
    end
    if entry.spawn ~= nil then entities.registry:get(entry.spawn) end
    tables.describe(map, number, entry, tile_w, tile_h, frames)
  end
end

local function check_row(row)
  if type(row) ~= "table" and type(row) ~= "string" then mistake.wrong("row", "a string or a list of numbers", row) end
  return row
end

local function length_of(row) return type(check_row(row)) == "table" and #row or select(2, row:gsub(CHARACTER, "")) end

---Puts the values of a row's cells in `values`, and returns how many they are.
local function read_row(map, row, count, values)
  if type(check_row(row)) == "table" then
    for column = 1, #row do
      values[column] = row[column] == 0 and 0 or tile_in_set(row[column], count)
    end
    return #row
  end
  local column, first, numbers = 0, 1, map.numbers
  for at = 1, #row do
    if at == #row or bit.band(row:byte(at + 1), 192) ~= 128 then -- the next byte starts another character
      local character = row:sub(first, at)
      column, first = column + 1, at + 1
      values[column] = numbers[character]
        or mistake.raise("the character '%s' in column %d is not in the legend", character, column)
    end
  end
  return column
end

local function spawn_row(map, entry, legend, values, row)
  for column, number in ipairs(values) do
    local meaning = legend[map.names[number] or number]
    if meaning and meaning.spawn then
      local x, y = map.host:centre(-1, column - 1, row)
      local object =
        { id = ("%s %d,%d,%d"):format(meaning.spawn, column, row, entry.index), name = "", shape = "point" }
      object.class, object.x, object.y, object.angle, object.visible = meaning.spawn, x, y, 0, true
      object.w, object.h, object.properties =
        map.grid.tile_width, map.grid.tile_height, reading.table(meaning, "fields")
      map:object(entry, object)
    end
  end
end

local function read_layer(map, layer, title, legend, count)
  reading.place = title
  local public = { kind = "tiles", name = reading.string(layer, "name", ""), layer = layer.layer or "ground" }
  public.visible, public.opacity = reading.boolean(layer, "visible", true), reading.number(layer, "opacity", 1)
  public.tint, public.properties = layer.tint, merge(reading.table(layer, "properties"))
  color.parts(layer.tint or "#fff", "'tint'")
  local parallax = reading.number(layer, "parallax", 1)
  local entry, rows = map:layer(public, { parallax_x = parallax, parallax_y = parallax }), reading.table(layer, "rows")
  if layer.rows and #rows ~= map.grid.rows then mistake.raise("it has %d rows, not %d", #rows, map.grid.rows) end
  local values, spawns = {}, false
  for _, meaning in pairs(legend) do
    spawns = spawns or meaning.spawn ~= nil
  end
  for index = 1, #rows do
    reading.place = ("%s, row %d"):format(title, index)
    local length = read_row(map, rows[index], count, values)
    if length ~= map.grid.columns then mistake.raise("it has %d cells, not %d", length, map.grid.columns) end
    map.host:fill_row(entry.index, 0, index - 1, values)
    if spawns then spawn_row(map, entry, legend, values, index - 1) end
  end
end

---@param map brasa.MapBuilder
---@param source brasa.MapTable
function tables.read(map, source)
  reading.place = "the map"
  mistake.check_keys("key", source, MAP_KEYS)
  if source.rows and source.layers then mistake.raise("give either 'rows' or 'layers'") end
  local size = type(source.tile) == "table" and source.tile or { source.tile, source.tile }
  local w, h = above_zero("'tile'", size[1]), above_zero("'tile'", size[2])
  local layers, rows = source.layers and reading.list(source, "layers") or { { rows = source.rows } }, nil
  for _, layer in ipairs(layers) do
    mistake.check_keys("key of a layer", layer, LAYER_KEYS)
    rows = rows or (layer.rows and reading.table(layer, "rows"))
  end
  if not (rows and rows[1]) and not source.width then mistake.raise("it needs 'rows', or a 'width' and a 'height'") end
  local columns = reading.whole(source, "width", rows and rows[1] and length_of(rows[1]), 1)
  map:start {
    tile_width = w,
    tile_height = h,
    columns = columns,
    rows = reading.whole(source, "height", rows and #rows, 1),
  }
  map.properties = reading.table(source, "properties")
  local legend, count = reading.table(source, "legend"), read_tileset(map, source, w, h)
  read_legend(map, legend, count, w, h)
  for index, layer in ipairs(layers) do
    local title = source.layers and ("the map's layer %s"):format(mistake.describe(layer.name or index)) or "the map"
    read_layer(map, layer, title, legend, count)
  end
end

return tables
