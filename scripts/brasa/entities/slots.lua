-- Which slot of the host's arrays each living entity has. It is kept apart so that no game field can touch it.

---@class brasa.entities.slots
---@field by_entity table<brasa.Entity, integer>
local slots = { by_entity = {} }

local by_entity = slots.by_entity

---@type brasa.Entity|false, integer
local focused, focused_slot = false, 0

---Names the entity that a loop is about to hand to the game. In the loop's trace this spares `self.x` a look into the table.
---@param entity brasa.Entity|false
---@param slot integer
function slots.focus(entity, slot)
  focused, focused_slot = entity, slot
end

---@param entity brasa.Entity It must be alive.
---@return integer
function slots.of(entity) return entity == focused and focused_slot or by_entity[entity] end

return slots
