-- What a game has changed in its map, carried over to the map as it is loaded again. Where the editor has changed the
-- same cell or field, the editor wins.

local builder = require("brasa.map.builder")
local digest = require("brasa.map.digest")

---@class brasa.map.changes
local changes = {}

---The changes to one layer, as plain data.
---@class brasa.LayerChanges
---@field loaded table Its settable fields as they were loaded.
---@field fields table And as they are.
---@field cells (integer|string)[] For each that was set: its column, its row, the tile that it had and the one that it has.

---Calls `visit` with each layer, and a key that finds it again when other layers have come or gone.
---@param built brasa.MapBuilder
---@param visit fun(key: string, entry: brasa.LayerEntry)
local function each_layer(built, visit)
  local seen = {}
  for _, entry in ipairs(built.entries) do
    local name = entry.public.kind .. " " .. (entry.hidden and entry.parent or entry).public.name
    seen[name] = (seen[name] or 0) + 1
    visit(seen[name] .. " " .. name, entry)
  end
end

---@param built brasa.MapBuilder
---@return table<string, brasa.LayerChanges>
function changes.of(built)
  local by_key = {}
  each_layer(built, function(key, entry)
    local layer = { loaded = entry.loaded, fields = {}, cells = {} }
    for name in pairs(entry.loaded) do
      layer.fields[name] = entry.public[name]
    end
    by_key[key] = layer
    if not entry.index then return end
    local function tile_of(value) return built.names[value] or (value > 0 and value - entry.base or 0) end
    local cells, edits, count = layer.cells, built.host:edits(entry.index)
    for index = 0, count - 1 do
      local edit, at = edits[index], index * 4
      cells[at + 1], cells[at + 2] = edit.column, edit.row
      cells[at + 3], cells[at + 4] = tile_of(edit.loaded), tile_of(edit.value)
    end
  end)
  return by_key
end

---@param built brasa.MapBuilder
---@param entry brasa.LayerEntry
---@param cells any[]
local function apply_cells(built, entry, cells)
  local host = built.host
  local function value_of(tile)
    if type(tile) == "string" then return built.numbers[tile] end
    if tile % builder.NUMBER_SPAN > (entry.last or built.last_number) then return nil end
    return tile > 0 and tile + entry.base or 0
  end
  for at = 1, #cells, 4 do
    local column, row, value = cells[at], cells[at + 1], value_of(cells[at + 3])
    if value and host:get(entry.index, column, row) == value_of(cells[at + 2]) then
      pcall(host.set, host, entry.index, column, row, value) -- the cell or the tile may be gone
    end
  end
end

---@param built brasa.MapBuilder
---@param by_key table<string, brasa.LayerChanges>
function changes.apply(built, by_key)
  each_layer(built, function(key, entry)
    local layer = by_key[key]
    if not layer then return end
    for name, value in pairs(entry.loaded) do
      if digest(value) == digest(layer.loaded[name]) then entry.public[name] = layer.fields[name] end
    end
    apply_cells(built, entry, layer.cells)
  end)
end

---Lets the game and physics take each layer for the one that it replaces.
---@param built brasa.MapBuilder
---@param old brasa.MapBuilder
function changes.keep_layers(built, old)
  local kept, replaced = {}, {}
  each_layer(old, function(key, entry) kept[key] = entry end)
  each_layer(built, function(key, entry)
    local former = kept[key]
    if not former then return end
    for name, value in pairs(entry.public) do
      former.public[name] = value
    end
    replaced[entry.public], entry.public = former.public, former.public
    if entry.index then built.host:succeed(entry.index, old.host, former.index) end
  end)
  for _, object in ipairs(built.objects) do
    object.layer = replaced[object.layer] or object.layer
  end
end

return changes
