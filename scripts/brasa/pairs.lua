-- The function brasa.pairs.

local entities = require("brasa.entities")
local ids = require("brasa.entities.ids")
local mistake = require("brasa.mistake")

---The dead have no id, so they come last and go by what they were.
local function entity_before(left, right)
  local first, second = entities.slot_of(left), entities.slot_of(right)
  if first and second then return ids.of(first) < ids.of(second) end
  if first or second then return first ~= nil end
  if left.kind ~= right.kind then return left.kind < right.kind end
  return left.x < right.x or (left.x == right.x and left.y < right.y)
end

local function false_first(left, right) return right and not left end

---Each type's keys are sorted by themselves, so that numbers and strings need no function to compare them.
local TYPES, ORDERS = { "number", "string", "boolean", "table" }, { boolean = false_first, table = entity_before }
local KEYS = "a number, a string, a boolean or an entity, which have an order"

local function step(walk)
  for index = walk.place + 1, #walk do
    local value = rawget(walk.object, walk[index])
    walk.place = index
    if value ~= nil then return walk[index], value end
  end
  return nil
end

---Like `pairs`, but in the same order on every run: numbers, strings, booleans, and then entities.
---@param object table
---@return function
---@return table
return function(object)
  mistake.expect("argument of brasa.pairs", "table", object)
  ---@type table<string, any[]|false>, table?
  local by_type, walk = { number = false, string = false, boolean = false, table = false }, nil
  for key in next, object do
    local kind = type(key)
    if by_type[kind] == nil or (kind == "table" and not entities.is_entity(key)) then
      mistake.wrong("key for brasa.pairs", KEYS, key)
    end
    local keys = by_type[kind] or {}
    by_type[kind], keys[#keys + 1] = keys, key
  end
  for _, kind in ipairs(TYPES) do
    local keys = by_type[kind]
    if keys then
      table.sort(keys, ORDERS[kind])
      walk = walk and table.move(keys, 1, #keys, #walk + 1, walk) or keys
    end
  end
  walk = walk or {}
  walk.object, walk.place = object, 0
  return step, walk
end
