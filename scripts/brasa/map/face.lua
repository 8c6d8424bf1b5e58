-- A map as a game sees it.

local builder = require("brasa.map.builder")
local mistake = require("brasa.mistake")

---A scene's map. Columns and rows count from 0. A reload changes it in place.
---@class brasa.Map
---@field path? string Its file.
---@field orientation "orthogonal"|"isometric"|"staggered"|"hexagonal"
---@field columns integer
---@field rows integer
---@field tile_width number
---@field tile_height number
---@field bounds { x: number, y: number, w: number, h: number } In pixels, as a camera's `bounds` takes them.
---@field properties table<string, any>
---@field layers brasa.MapLayer[] Back to front.
---@field objects brasa.MapObject[]
---@field tilesets { name: string, first: integer, count: integer, properties: table }[] From a file: `first` is the number of the tile with the id 0.
---@field level? brasa.MapLevel From an LDtk project or a Tiled world: this level.
---@field levels? brasa.MapLevel[] All of the project's or the world's.
---@field neighbours? brasa.MapLevel[] Those that touch this one.
local Map = {}

---@class brasa.map.face
local face = {}

local NUMBER_SPAN, SEARCH_LIMIT = builder.NUMBER_SPAN, 2 ^ 21
local PATH_OPTIONS, NONE = { diagonal = true, limit = true }, {}
local expect, floor = mistake.expect, math.floor

---@param state brasa.MapState
---@return brasa.Map
function face.new(state) return setmetatable({}, { __name = "map", __index = Map, state = state }) end

---@param map brasa.Map
---@return brasa.MapState
local function state_of(map)
  local class = getmetatable(map)
  if type(class) ~= "table" or class.__name ~= "map" then
    mistake.wrong("map", "a map (call its methods with a colon)", map)
  end
  if not class.state.built then mistake.raise("this map has been unloaded") end
  return class.state
end

---@param state brasa.MapState
---@param layer string|brasa.MapLayer
---@return brasa.LayerEntry
local function entry_of(state, layer)
  return state.by_name[layer] or mistake.unknown("map layer", layer, state.by_name) or NONE
end

---@param state brasa.MapState
---@param layer string|brasa.MapLayer
---@return brasa.LayerEntry
local function tile_entry(state, layer)
  local entry = entry_of(state, layer)
  if entry.public.kind ~= "tiles" then mistake.raise("the layer '%s' holds no tiles", entry.public.name) end
  return entry
end

---@param state brasa.MapState
---@param layer? string|brasa.MapLayer
---@return integer
local function grid_index(state, layer) return layer ~= nil and tile_entry(state, layer).index or -1 end

local function whole(what, value)
  if type(value) ~= "number" or floor(value) ~= value or value < -2 ^ 31 or value >= 2 ^ 31 then
    mistake.wrong(what, "a whole number", value)
  end
end

---The first layer of that name.
---@param name string
---@return brasa.MapLayer
function Map:layer(name) return entry_of(state_of(self), name).public end

---The first object of that name, or with that id.
---@param name string|integer
---@return brasa.MapObject?
function Map:object(name)
  local built = state_of(self).built
  if not built.by_name then
    built.by_name = {}
    for index = #built.objects, 1, -1 do
      local object = built.objects[index]
      built.by_name[object.name], built.by_name[object.id] = object, object
    end
  end
  return built.by_name[name]
end

---@param state brasa.MapState
---@return integer value
---@return brasa.LayerEntry entry
local function cell_value(state, column, row, layer)
  whole("column", column)
  whole("row", row)
  local host, list = state.built.host, state.tile_entries
  if layer ~= nil then return host:get(tile_entry(state, layer).index, column, row), state.by_name[layer] end
  for index = #list, 1, -1 do
    local value = host:get(list[index].index, column, row)
    if value ~= 0 then return value, list[index] end
  end
  return 0, NONE
end

---The tile in a cell of a layer, or of the top layer that has one there: its number, or its character in the legend.
---@param column integer
---@param row integer
---@param layer? string|brasa.MapLayer
---@return integer|string|nil tile
---@return boolean mirrored
---@return boolean upside_down
---@return boolean diagonal Whether it is flipped over its diagonal first.
function Map:get(column, row, layer)
  local state = state_of(self)
  local value, entry = cell_value(state, column, row, layer)
  if value == 0 then return nil, false, false, false end
  local number = value % NUMBER_SPAN
  local tile = state.built.names[number] or number - entry.base
  return tile, value >= 2 ^ 31, value % 2 ^ 31 >= 2 ^ 30, value % 2 ^ 30 >= 2 ^ 29
end

---The properties of the tile that `get` finds, if it has any.
---@param column integer
---@param row integer
---@param layer? string|brasa.MapLayer
---@return table<string, any>?
function Map:tile_properties(column, row, layer)
  local state = state_of(self)
  return state.built.tile_properties[cell_value(state, column, row, layer) % NUMBER_SPAN]
end

---Puts a tile in a cell, or empties it with `nil` or 0. Its collision changes too.
---@param column integer
---@param row integer
---@param tile integer|string|nil A number may carry Tiled's flags.
---@param layer? string|brasa.MapLayer It may be left out if the map has only one with tiles.
function Map:set(column, row, tile, layer)
  local state = state_of(self)
  local built, value = state.built, tile or 0
  whole("column", column)
  whole("row", row)
  if layer == nil and #state.tile_entries ~= 1 then
    mistake.raise("the map has %d layers of tiles, so name the one to set", #state.tile_entries)
  end
  local entry = layer == nil and state.tile_entries[1] or tile_entry(state, layer --[[@as string]])
  if type(tile) == "string" then
    value = built.numbers[tile] or mistake.raise("the character '%s' is not in the legend", tile) or 0
  elseif value ~= 0 then
    if type(value) ~= "number" or floor(value) ~= value or value < 0 or value >= 2 ^ 32 then
      mistake.wrong("tile", "a tile's number or character", value)
    end
    if value % NUMBER_SPAN > (entry.last or built.last_number) or built.names[value % NUMBER_SPAN] then
      mistake.raise("the tile %d is in none of the map's tilesets", value % NUMBER_SPAN)
    end
    value = value + entry.base
  end
  built.host:set(entry.index, column, row, value --[[@as integer]])
end

---The cell that holds a point of the world: in the map's grid, or in a layer's, which may be offset.
---@param x number
---@param y number
---@param layer? string|brasa.MapLayer
---@return integer column
---@return integer row
function Map:to_cell(x, y, layer)
  local state = state_of(self)
  local column, row = state.built.host:cell_at(grid_index(state, layer), x, y)
  return column, row
end

---The centre of a cell, in the world.
---@param column integer
---@param row integer
---@param layer? string|brasa.MapLayer
---@return number x
---@return number y
function Map:to_world(column, row, layer)
  local state = state_of(self)
  local x, y = state.built.host:centre(grid_index(state, layer), column, row)
  return x, y
end

---Whether a point of the world lies in something solid. One-way tiles do not count.
---@param x number
---@param y number
---@return boolean
function Map:is_solid(x, y) return (state_of(self).built.host:is_solid(x, y)) end

---The name of the trigger at a point of the world.
---@param x number
---@param y number
---@return string?
function Map:trigger_at(x, y)
  local name = state_of(self).built.host:trigger_at(x, y)
  return name ~= "" and name or nil
end

---Whether the line between two points of the world touches nothing solid.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return boolean
function Map:line_of_sight(x1, y1, x2, y2) return (state_of(self).built.host:line_of_sight(x1, y1, x2, y2)) end

---A shortest way between two points of the world: the centre of each cell after the first, or `nil` if there is none.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? { diagonal: boolean?, limit: integer? } Whether it may go diagonally, as by default, though never past a solid corner; and how many cells to look at before giving up.
---@return { x: number, y: number, column: integer, row: integer }[]?
function Map:find_path(x1, y1, x2, y2, options)
  local host = state_of(self).built.host
  options = options or NONE
  expect("argument 'options' of map:find_path", "table", options)
  mistake.check_keys("option", options, PATH_OPTIONS)
  local cells, steps = host:find_path(x1, y1, x2, y2, options.diagonal ~= false, options.limit or SEARCH_LIMIT)
  if steps < 0 then return nil end
  local path = {}
  for index = 1, steps do
    local column, row = cells[index * 2 - 2], cells[index * 2 - 1]
    local x, y = host:centre(-1, column, row)
    path[index] = { x = x, y = y, column = column, row = row }
  end
  return path
end

return face
