-- Raw access to the places that hold a value: a table's fields and its metatable, and a closure's upvalues.

---@class brasa.reload.slots
local slots = {}

---The key that stands for a table's metatable.
slots.METATABLE = {}

---Like `rawequal`, but NaN is itself.
---@return boolean
function slots.identical(left, right)
  return rawequal(left, right)
    or (type(left) == "number" and left ~= left and type(right) == "number" and right ~= right)
end

---@param owner table|function
---@param key any For a function, an upvalue's index.
---@return any
function slots.get(owner, key)
  if type(owner) == "function" then return (select(2, debug.getupvalue(owner, key))) end
  if rawequal(key, slots.METATABLE) then return debug.getmetatable(owner) end
  return rawget(owner, key)
end

---@param owner table|function
---@param key any
---@param value any
function slots.set(owner, key, value)
  if type(owner) == "function" then
    debug.setupvalue(owner, key, value)
  elseif rawequal(key, slots.METATABLE) then
    debug.setmetatable(owner, value)
  else
    rawset(owner, key, value)
  end
end

---A table's fields, in a plain table.
---@param object table
---@return table
function slots.copy(object)
  local fields = {}
  for key, value in next, object do
    fields[key] = value
  end
  return fields
end

---The same, with its metatable as one more.
---@param object table
---@return table
function slots.of_table(object)
  local fields = slots.copy(object)
  fields[slots.METATABLE] = debug.getmetatable(object)
  return fields
end

---The number of items before the first nil. Unlike `#`, it depends on nothing but the contents.
---@param list table
---@return integer
function slots.length(list)
  local count = 0
  while rawget(list, count + 1) ~= nil do
    count = count + 1
  end
  return count
end

return slots
