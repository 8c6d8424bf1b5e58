-- Lua values as the tools show them, and what lies inside them. Nothing here runs a game's own code or metamethods.

local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")

---@class brasa.tools.values
local values = {}

local function class_of(value)
  local class = debug.getmetatable(value)
  return class, class and rawget(class, "__name")
end

---Numbers first and then names, each in order.
local function sooner(first, second)
  if type(first) ~= type(second) then return type(first) < type(second) end
  return first < second
end

---The numbers and strings by which a table can be indexed: its own keys, and those of its definition or class.
---@param value table
---@param with_methods? boolean
---@return any[]
function values.keys(value, with_methods)
  local class, name = class_of(value)
  local sources, keys, seen = { value }, {}, {}
  if class then
    table.insert(sources, rawget(class, "definition"))
    table.insert(sources, name == "entity" and entities.is_alive(value) and fields.by_name or nil)
    local methods = name == "entity" and entities.Entity
      or name == "scene" and require("brasa").Scene
      or rawget(class, "__index")
    table.insert(sources, with_methods and type(methods) == "table" and methods or nil)
  end
  for _, source in ipairs(sources) do
    for key in next, source do
      if not seen[key] and (type(key) == "string" or type(key) == "number") then table.insert(keys, key) end
      seen[key] = true
    end
  end
  table.sort(keys, sooner)
  return keys
end

---@param value any
---@param room integer
---@param depth integer
---@return string
local function show(value, room, depth)
  local kind = type(value)
  if kind == "string" then return (("%q"):format(value:sub(1, room)):gsub("\\\n", "\\n")) end
  if kind == "number" then return ("%.10g"):format(value) end
  if kind == "nil" or kind == "boolean" then return tostring(value) end
  if kind ~= "table" then return kind end
  local class, name = class_of(value)
  if name == "entity" or name == "scene" then
    name = ("%s '%s'"):format(name, rawget(class, "kind") or rawget(class, "name"))
    if entities.is_alive(value) then name = ("%s at %.5g, %.5g"):format(name, value.x, value.y) end
  elseif type(name) == "string" and name ~= "definition" then
    return name
  end
  if depth == 0 then return name or (next(value) == nil and "{}" or "{...}") end
  local parts, length, key, item = {}, 0, next(value)
  while key ~= nil and length < room do
    local label = key == #parts + 1 and "" or (type(key) == "string" and key or "[" .. show(key, 20, 0) .. "]") .. " = "
    table.insert(parts, label .. show(item, room, depth - 1))
    length = length + #parts[#parts] + 2
    key, item = next(value, key)
  end
  if rawget(value, 1) == nil then table.sort(parts) end
  return (name and name .. " " or "") .. (parts[1] and "{ " .. table.concat(parts, ", ") .. " }" or "{}")
end

---A value on one line.
---@param value any
---@param room? integer The most bytes; 100 by default.
---@return string
function values.show(value, room)
  room = room or 100
  local text = show(value, room, 2)
  return #text > room and text:sub(1, room - 3):gsub("[\192-\255][\128-\191]*$", "") .. "..." or text
end

return values
