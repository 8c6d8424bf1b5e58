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
  local lifted = reading.table(value, "data@")
  if lifted[1] then
    local start = reading.whole(lifted, 1)
    value.data = json.decode("[" .. file.text:sub(start + 1, start + reading.whole(lifted, 2)) .. "]", file.path)[1]
    value["data@"] = nil
  end
  for _, member in pairs(value) do
    restored(file, member)
  end
  return value
end

---Each gets a table that holds the value under `key`, so that a message names the property.
---@type table<string, fun(holder: table, key: string, file: brasa.MapFile): any>
local TYPES = { color = properties.color }

local function value_of(file, property, name)
  if property.properties then return properties.read(file, property) end -- a class, in XML
  if property.value == nil then return property.type == "class" and {} or nil end
  local read = TYPES[property.type]
  if read then return read({ [name] = property.value }, name, file) end
  return restored(file, property.value)
end

function TYPES.float(holder, key) return tonumber(holder[key]) or reading.number(holder, key) end
TYPES.int = TYPES.float

function TYPES.bool(holder, key) return reading.boolean(holder, key, false) end

function TYPES.file(holder, key, file)
  return reading.string(holder, key) ~= "" and reading.path(file, holder[key]) or nil
end

function TYPES.object(holder, key) return builder.reference(reading.number(holder, key)) end

function TYPES.list(holder, key, file)
  local list = {}
  for index, item in ipairs(reading.list(holder, key)) do
    list[index] = value_of(file, item, key) or false
  end
  return list
end

---The properties of a node, by name.
---@param file brasa.MapFile
---@param node table
---@return table<string, any>
function properties.read(file, node)
  local read, given = {}, reading.table(node, "properties")
  if json.keys(given) then -- before Tiled 1.2 they were an object, with their types in another
    local types = restored(file, reading.table(node, "propertytypes"))
    for name, value in pairs(restored(file, given)) do
      read[name] = value_of(file, { type = types[name], value = value }, name)
    end
    return read
  end
  for _, property in ipairs(reading.list(node, "properties")) do
    local name = reading.string(property, "name")
    read[name] = value_of(file, property, name)
  end
  return read
end

return properties
