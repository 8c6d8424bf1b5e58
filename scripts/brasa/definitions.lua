-- What scenes and entities share: named definitions, and instances that read through to them.

local loading = require("brasa.loading")
local mistake = require("brasa.mistake")

---@class brasa.definitions
local definitions = {}

local DEFINITION = { __name = "definition" }
local type, getmetatable, rawset = type, getmetatable, rawset

---The definitions of one sort of thing.
---@class brasa.Registry
---@field noun string
---@field by_name table<string, table>
---@field first? string The name that was defined first.
---@field places table<string, string> Where the game defined each name.
local Registry = {}
Registry.__index = Registry

---@param noun string
---@return brasa.Registry
function definitions.registry(noun) return setmetatable({ noun = noun, by_name = {}, places = {} }, Registry) end

---@param name string
---@param definition? table
---@return any definition
function Registry:define(name, definition)
  mistake.expect(self.noun .. " name", "string", name)
  if definition == nil then definition = {} end
  mistake.expect(("definition of the %s '%s'"):format(self.noun, name), "table", definition)
  self.first, self.places[name] = self.first or name, mistake.place()
  -- A metatable marks it, so that an instance which refers to it gets no copy.
  return loading.define(
    self.by_name,
    name,
    getmetatable(definition) and definition or setmetatable(definition, DEFINITION)
  )
end

---The definition of that name. An unknown name is an error.
---@param name string
---@return table
function Registry:get(name) return self.by_name[name] or mistake.unknown(self.noun, name, self.by_name) or {} end

function Registry:clear()
  self.by_name, self.places, self.first = {}, {}, nil
end

---A field that the instance has not written: its definition's, or else one of the engine's methods. The first read
---of a plain table gives the instance a copy of its own.
---@param instance table
---@param key any
---@param definition table
---@param methods table
---@return any
function definitions.read(instance, key, definition, methods)
  local value = definition[key]
  if value == nil then return methods[key] end
  if type(value) == "table" and getmetatable(value) == nil then
    value = loading.copy(value)
    rawset(instance, key, value)
  end
  return value
end

return definitions
