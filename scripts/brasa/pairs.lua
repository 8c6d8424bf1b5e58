-- The function brasa.pairs.

local entities = require("brasa.entities")
local ids = require("brasa.entities.ids")
local mistake = require("brasa.mistake")

local RANKS = { number = 1, string = 2, boolean = 3, table = 4 }

---The dead have no id, so they come last and go by what they were.
local function entity_before(left, right)
  local first, second = entities.slot_of(left), entities.slot_of(right)
  if first and second then return ids.of(first) < ids.of(second) end
  if first or second then return first ~= nil end
  if left.kind ~= right.kind then return left.kind < right.kind end
  return left.x < right.x or (left.x == right.x and left.y < right.y)
end

local function before(left, right)
  local kind = type(left)
  if kind ~= type(right) then return RANKS[kind] < RANKS[type(right)] end
  if kind == "table" then return entity_before(left, right) end
  if kind == "boolean" then return right and not left end
  return left < right
end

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
  local walk = { object = object, place = 0 }
  for key in next, object do
    if not RANKS[type(key)] or (type(key) == "table" and not entities.is_entity(key)) then
      mistake.wrong("key for brasa.pairs", "a number, a string, a boolean or an entity, which have an order", key)
    end
    walk[#walk + 1] = key
  end
  table.sort(walk, before)
  return step, walk
end
