-- An id is one number that names an entity: its slot, and which of that slot's entities it is. 0 is none.

local entities = require("brasa.entities")
local host = require("brasa.host.entities")

---@class brasa.entities.ids
local ids = {}

local SPAN = 2 ^ 22
local generations, looks, highest_slot, floor = host.generations(), host.looks(), host.highest_slot, math.floor

---@param slot integer
---@return integer
function ids.of(slot) return generations[slot] * SPAN + slot end

---The slot of the living entity that has this id or slot.
---@param id any
---@return integer?
function ids.slot(id)
  if type(id) ~= "number" or floor(id) ~= id or id < 1 then return nil end
  local slot = id % SPAN
  if not (slot >= 1 and slot <= highest_slot()) or looks[slot].dead then return nil end
  return (id == slot or id == ids.of(slot)) and slot or nil
end

---The living entity that has this id or slot.
---@param id any
---@return brasa.Entity?
function ids.entity(id)
  local slot = ids.slot(id)
  return slot and entities.at(slot)
end

return ids
