-- What scenes and entities share: named definitions, and instances that read through to them.

local hints = require("brasa.hints")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")

---@class brasa.definitions
local definitions = {}

local DEFINITION = { __name = "definition" }
local type, getmetatable, rawset = type, getmetatable, rawset

---The definitions of one sort of thing.
---@class brasa.Registry
---@field noun string
---@field watched string[]
---@field by_name table<string, table>
---@field first? string The name that was defined first.
---@field places table<string, string> Where the game defined each name.
---@field supply? fun(name: any): table? Gives a definition that the game has not made, such as a built-in plugin's.
---@field supplied? fun(): string[] The names that `supply` may know.
local Registry = {}
Registry.__index = Registry

---@param noun string
---@param watched? string[] The engine's names whose misspelling would go unnoticed.
---@return brasa.Registry
function definitions.registry(noun, watched)
  return setmetatable({ noun = noun, watched = watched or {}, by_name = {}, places = {} }, Registry)
end

---Tells the developer of names in the definitions that look like slips.
function Registry:check_spelling()
  for name, definition in pairs(self.by_name) do
    hints.check_definition(definition, self.watched, ("%sthe %s '%s'"):format(self.places[name] or "", self.noun, name))
  end
end

---The definition that this one extends, if there is one.
---@param definition table
---@return table?
function Registry:parent(definition) return self.by_name[rawget(definition, "extends") or false] end

---Makes a definition read through to the one that it extends. Its metatable also marks it, so that an instance which
---refers to it gets no copy.
---@param definition table
function Registry:link(definition)
  local class, parent = getmetatable(definition), self:parent(definition)
  if not class or rawget(class, "__name") == DEFINITION.__name then
    setmetatable(definition, parent and { __name = DEFINITION.__name, __index = parent } or DEFINITION)
  end
end

---@param name string
---@param definition? table
---@return any definition
function Registry:define(name, definition)
  mistake.expect(self.noun .. " name", "string", name)
  if definition == nil then definition = {} end
  mistake.expect(("definition of the %s '%s'"):format(self.noun, name), "table", definition)
  local ancestor, seen = rawget(definition, "extends"), { [name] = true }
  while ancestor ~= nil do
    if seen[ancestor] then mistake.raise("the %s '%s' extends itself", self.noun, ancestor) end
    -- In a reload, the parent may be new and not yet in force.
    local parent = loading.reloading() and self.places[ancestor] and (self.by_name[ancestor] or {})
      or self:get(ancestor)
    ancestor, seen[ancestor] = rawget(parent, "extends"), true
  end
  local place, earlier = mistake.place(), self.by_name[name] and self.places[name] or ""
  local in_another_file = earlier ~= "" and earlier:match("^(.*):%d") ~= place:match("^(.*):%d")
  if in_another_file and loading.file() and not loading.reloading() then
    mistake.raise("the %s '%s' is already defined at %s", self.noun, name, earlier:sub(1, -3))
  end
  self.first, self.places[name] = self.first or name, place
  self:link(definition)
  return loading.define(self.by_name, name, definition)
end

---After a reload, links each definition afresh, and returns a `carry` that also covers those that it extends.
---@param carry fun(definition: table, instance?: table): boolean
---@return fun(definition: table, instance?: table): boolean
function Registry:relink(carry)
  for _, definition in pairs(self.by_name) do
    self:link(definition)
  end
  self:check_spelling()
  return function(definition, instance)
    local edited, seen = false, {}
    while definition and not seen[definition] do
      edited, seen[definition] = carry(definition, instance) or edited, true
      definition = self:parent(definition) --[[@as table]]
    end
    return edited
  end
end

---The definition of that name, if there is one.
---@param name any
---@return table?
function Registry:find(name) return self.by_name[name] or self.supply and self.supply(name) end

---Every name that `find` knows.
---@return string[]
function Registry:names()
  local names = self.supplied and self.supplied() or {}
  for name in pairs(self.by_name) do
    table.insert(names, name)
  end
  return names
end

---The definition of that name. An unknown name is an error.
---@param name string
---@return table
function Registry:get(name)
  local definition = self.by_name[name] or self:find(name)
  if definition then return definition end
  local nearest, edits = mistake.nearest(tostring(name), self:names())
  mistake.unknown(self.noun, name, edits <= 2 and { nearest } or self.by_name)
  return {}
end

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
