-- What stands for a tile as the `other` of a contact or a query.

local host = require("brasa.host.physics")

---A tile that a body or a query has met. It has only these fields, and none of an entity's methods.
---@class brasa.TileContact: brasa.Entity
---@field kind "tile"
---@field column integer
---@field row integer
---@field x number The centre of the part that was met.
---@field y number
---@field trigger? string
---@field map? any

---@class brasa.physics.tiles
---@field owners table<integer, any> What a tile's `map` is, by the owner number of its grid. Maps fill it.
local tiles = { owners = setmetatable({}, { __mode = "v" }) }

local WEAK = { __mode = "v" }

---By owner and then by cell, so that meeting a tile again allocates nothing.
---@type table<integer, table<number, brasa.TileContact>>, table<integer, string>
local known, names = {}, {}

---@param contact brasa.Contact
---@return brasa.TileContact
function tiles.of(contact)
  local owner, number, x, y = contact.owner, contact.trigger, contact.tile_x, contact.tile_y
  if number ~= 0 and not names[number] then names[number] = host.trigger_name(number) end
  known[owner] = known[owner] or setmetatable({}, WEAK)
  local key = x * 1048573 + y
  local tile = known[owner][key]
  if not (tile and tile.x == x and tile.y == y and tile.trigger == names[number] and tile.row == contact.row) then
    ---@diagnostic disable-next-line: missing-fields
    tile = {
      kind = "tile",
      column = contact.column,
      row = contact.row,
      x = x,
      y = y,
      trigger = names[number],
      map = tiles.owners[owner],
    }
    known[owner][key] = tile
  end
  return tile
end

---A tile as data that can be saved. An entity is returned as it is.
---@param other brasa.Other
---@return brasa.Other
function tiles.without_map(other)
  if getmetatable(other) then return other end
  return { kind = "tile", column = other.column, row = other.row, x = other.x, y = other.y, trigger = other.trigger }
end

---Forgets the tiles met so far, when a scene ends.
function tiles.forget()
  known, names = {}, {}
end

return tiles
