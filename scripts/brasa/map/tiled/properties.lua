-- Tiled's custom properties, as Lua values.

local builder = require("brasa.map.builder")
local json = require("brasa.json")
local mistake = require("brasa.mistake")
local reading = require("brasa.map.reading")

---@class brasa.map.tiled.properties
local properties = {}

---Tiled's `#aarrggbb` or `#rrggbb` as CSS writes it, or `nil` if there is none.
---@param node table
---@param key string
---@return string?
function properties.color(node, key)
  local text = reading.string(node, key, "")
  -- Only a colour key is ever written without the sign, and Tiled ignores any other colour that lacks it.
  if text == "" or (text:find("^%x+$") and key ~= "transparentcolor") then return nil end
  local alpha, rest = text:match("^#?(%x%x)(%x%x%x%x%x%x)$")
  rest = rest or text:match("^#?(%x%x%x%x%x%x)$") or text:match("^#(%x%x%x)$")
  if not rest then mistake.wrong(("'%s'"):format(key), "a colour", text) end
  return ("#" .. rest .. (alpha or "")):lower()
end

---Puts back what was lifted out of the text only because it has the name that cell data has.
local function restored(file, value)
  if type(value) ~= "table" then return value end
  if value["data@"] then
    local text, start, size = reading.cells(file, value, "data")
    value.data, value["data@"] = json.decode(text:sub(start, start + size + 1), file.path), nil
  end
  for _, member in pairs(value) do
    restored(file, member)
  end
  return value
end

---A class's or a template's value serves many objects, each of which may change its own.
local function own_copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = own_copy(item)
  end
  return copy
end

---Each gets a table that holds the value under `key`, so that a message names the property.
---@type table<string, fun(holder: table, key: string, file: brasa.MapFile): any>
local TYPES = { color = properties.color }

local value_of

---A class's members, with their defaults.
---@param class? brasa.TiledClass
local function members_of(class)
  local members = {}
  for _, member in ipairs(class and class.members or {}) do
    members[member.name] = value_of(class and class.file, member, member.name)
  end
  return members
end

---A value of a class holds only the members that differ from `inherited`, or else from the class's own.
---@param file brasa.MapFile
local function class_value(file, property, inherited)
  local class = file.classes[property.propertytype]
  local members = type(inherited) == "table" and not getmetatable(inherited) and inherited or members_of(class)
  local given = restored(file, reading.table(property, "value"))
  for name, value in pairs(given) do -- in JSON, where only the class knows their types
    local member = class and class.by_name[name] or {}
    members[name] =
      value_of(file, { type = member.type, propertytype = member.propertytype, value = value }, name, members[name])
  end
  return properties.apply(members, file, property)
end

function value_of(file, property, name, inherited)
  if property.type == "class" then return class_value(file, property, inherited) end
  local read = property.value ~= nil and TYPES[property.type]
  if read then return read({ [name] = property.value }, name, file) end
  return own_copy(restored(file, property.value))
end

function TYPES.float(holder, key) return tonumber(holder[key]) or reading.number(holder, key) end
TYPES.int = TYPES.float

function TYPES.bool(holder, key) return reading.boolean(holder, key, false) end

function TYPES.file(holder, key, file)
  return reading.string(holder, key) ~= "" and reading.path(file, holder[key]) or nil
end

function TYPES.object(holder, key) return holder[key] ~= "" and builder.reference(reading.number(holder, key)) or nil end

function TYPES.list(holder, key, file)
  local list = {}
  for index, item in ipairs(reading.list(holder, key)) do
    list[index] = value_of(file, item, key) or false
  end
  return list
end

---Lays a node's own properties over those in `into`.
---@param into table<string, any>
---@param file brasa.MapFile
---@param node table
---@return table<string, any> into
function properties.apply(into, file, node)
  if node.properties == nil then return into end
  local given = reading.table(node, "properties")
  if json.is_object(given) then -- before Tiled 1.2 they were an object, with their types in another
    local types = restored(file, reading.table(node, "propertytypes"))
    for name, value in pairs(restored(file, given)) do
      into[name] = value_of(file, { type = types[name], value = value }, name)
    end
    return into
  end
  for _, property in ipairs(reading.list(node, "properties")) do
    local name = reading.string(property, "name")
    into[name] = value_of(file, property, name, into[name])
  end
  return into
end

---@alias brasa.TiledUse "map"|"layer"|"tileset"|"tile"|"object"

---A node's class, or "". Only Tiled 1.9 calls that of a tile or an object so.
---@param node table
---@param use brasa.TiledUse
---@return string
function properties.class_of(node, use)
  local typed = not node.class and (use == "tile" or use == "object")
  return reading.string(node, typed and "type" or "class", "")
end

---The properties that a class of the project gives.
---@param file brasa.MapFile
---@param name string
---@param use brasa.TiledUse
---@return table<string, any>
function properties.defaults(file, name, use)
  local class = file.classes[name]
  return members_of(class and (not class.uses or class.uses[use]) and class or nil)
end

---A node's properties over those of its class, whose name is the property `class`.
---@param file brasa.MapFile
---@param node table
---@param use brasa.TiledUse
---@return table<string, any>
function properties.read(file, node, use)
  local class = properties.class_of(node, use)
  local read = properties.apply(properties.defaults(file, class, use), file, node)
  if read.class == nil and class ~= "" then read.class = class end
  return read
end

return properties
