-- Turns what plugins say of their components into checked descriptions. It changes nothing in the game.

local blame = require("brasa.plugin.blame")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local sorted_keys = require("brasa.sorted_keys")
local values = require("brasa.components.values")

---@class brasa.ComponentField
---@field name string
---@field path string Such as "heat.value".
---@field component brasa.Component
---@field type brasa.FieldType
---@field rules brasa.ValueType
---@field default any As the array holds it. A face has one only if it was given one.
---@field words? table<string, number>
---@field get? fun(slot: integer, entity: brasa.Entity): any Only a face has it.
---@field set? fun(slot: integer, value: any, entity: brasa.Entity)
---@field check? function The only validation that reads it, if that reads nothing else.
---@field entangled? boolean Whether setting it needs more than `check`.
---@field items table<integer, any> Its array, unless it is a face.

---@class brasa.Component
---@field name string
---@field plugin string
---@field rank integer Components are added in this order: those of a plugin's dependencies first.
---@field fields brasa.ComponentField[] In alphabetical order.
---@field by_name table<string, brasa.ComponentField>
---@field has_faces? boolean
---@field spreads table<string, fun(value: any): table> Its adapters and shorthands.
---@field validations { check: function, fields?: brasa.ComponentField[] }[] One without `fields` gets all the values.
---@field hooks brasa.ComponentHooks[]
---@field members brasa.Members

---@class brasa.components.schema
local schema = {}

local NONE = {}
local FACE_KEYS, HOOKS = { type = 1, field = 1, get = 1, set = 1 }, { add = 1, change = 1, remove = 1 }

local function check_name(what, name)
  if not name:find("^[%a_\128-\255][%w_\128-\255-]*$") then
    mistake.wrong(what, "letters, digits and underscores", name)
  end
end

---@param component brasa.Component
---@param name string
---@param given any
---@return brasa.ComponentField
local function new_field(component, name, given)
  check_name("name of a field", name)
  local face, path = type(given) == "table" and given or nil, component.name .. "." .. name
  local field = { name = name, path = path, component = component, type = face and face.type or given }
  field.rules = values.TYPES[field.type] or mistake.unknown(("type for '%s'"):format(path), field.type, values.TYPES)
  if not face then
    field.default = field.rules.zero
    return field
  end
  mistake.check_keys(("part of '%s'"):format(path), face, FACE_KEYS)
  local own = face.field
  field.get = face.get or own and function(_, entity) return entity[own] end
  field.set = face.set or own and function(_, value, entity) entity[own] = value end
  mistake.expect(("'get' of '%s'"):format(path), "function", field.get)
  return field
end

---@param component brasa.Component
---@param name any
---@return brasa.ComponentField
function schema.field(component, name)
  return component.by_name[name] or mistake.unknown(("field of '%s'"):format(component.name), name, component.by_name)
end

---A shorthand for a row of fields takes a value for each, or one for all.
---@param path string
---@param row string[]
local function spread_over(path, row)
  return function(value)
    local list = type(value) == "string" and values.split(value) or value
    if type(list) ~= "table" then list = { list } end
    if #list ~= 1 and #list ~= #row then
      mistake.wrong(("'%s'"):format(path), ("1 or %d values"):format(#row), value)
    end
    local spread = {}
    for index, name in ipairs(row) do
      spread[name] = list[math.min(index, #list)]
    end
    return spread
  end
end

---@type table<string, fun(component: brasa.Component, given: any)>
local configure = {}

function configure.enums(component, given)
  for _, name in ipairs(sorted_keys(given)) do
    local field = schema.field(component, name)
    mistake.expect(("enum of '%s'"):format(field.path), "table", given[name])
    if not field.rules.low then mistake.raise("'%s' holds no numbers, so it cannot have an enum", field.path) end
    field.words = field.words or {}
    for _, word in ipairs(sorted_keys(given[name])) do
      mistake.expect(("word '%s' of '%s'"):format(word, field.path), "number", given[name][word])
      field.words[word] = values.pack(field, given[name][word])
    end
  end
end

function configure.adapters(component, given)
  for _, name in ipairs(sorted_keys(given)) do
    mistake.expect(("adapter '%s.%s'"):format(component.name, name), "function", given[name])
    component.spreads[name] = given[name]
  end
end

function configure.shorthands(component, given)
  for _, name in ipairs(sorted_keys(given)) do
    local target = given[name]
    for _, field in ipairs(type(target) == "table" and target or { target }) do
      schema.field(component, field)
    end
    component.spreads[name] = type(target) == "table" and spread_over(component.name .. "." .. name, target)
      or function(value) return { [target] = value } end
  end
end

function configure.defaults(component, given)
  given = loading.copy(given) -- a reload edits the plugin's tables in place, and these are compared with them
  local names = sorted_keys(given)
  for _, name in ipairs(names) do
    local spread = not component.by_name[name] and component.spreads[name]
    for part, value in pairs(spread and spread(given[name]) or NONE) do
      schema.field(component, part).default = values.pack(schema.field(component, part), value)
    end
  end
  for _, name in ipairs(names) do
    if component.by_name[name] or not component.spreads[name] then
      schema.field(component, name).default = values.pack(component.by_name[name], given[name])
    end
  end
end

---@param component brasa.Component
---@param check function
---@param fields? brasa.ComponentField[]
local function add_validation(component, check, fields)
  table.insert(component.validations, { check = check, fields = fields })
  for _, field in ipairs(fields or component.fields) do
    field.entangled, field.check = field.check ~= nil or not fields or #fields > 1, check
  end
end

function configure.validations(component, given)
  if type(given) == "function" then return add_validation(component, given) end
  for _, names in ipairs(sorted_keys(given)) do
    mistake.expect(("validation '%s' of '%s'"):format(names, component.name), "function", given[names])
    local fields = {}
    for name in names:gmatch("%S+") do
      table.insert(fields, schema.field(component, name))
    end
    add_validation(component, given[names], fields)
  end
end

function configure.hooks(component, given)
  mistake.check_keys("hook", given, HOOKS)
  for _, name in ipairs(sorted_keys(given)) do
    mistake.expect(("hook '%s' of '%s'"):format(name, component.name), "function", given[name])
  end
  table.insert(component.hooks, given)
end

---@param plugin brasa.Plugin
---@param found table<string|integer, brasa.Component>
local function add_components(plugin, found)
  for _, name in ipairs(sorted_keys(plugin.components or NONE)) do
    check_name("name of a component", name)
    local given = plugin.components[name]
    mistake.expect(("component '%s'"):format(name), "table", given)
    if found[name] then mistake.raise("the plugin '%s' has a component '%s' too", found[name].plugin, name) end
    local component = { name = name, plugin = plugin.name, rank = #found + 1, fields = {}, by_name = {} }
    component.spreads, component.validations, component.hooks = {}, {}, {}
    for index, field in ipairs(sorted_keys(given)) do
      component.fields[index] = new_field(component, field, given[field])
      component.by_name[field] = component.fields[index]
      component.has_faces = component.has_faces or component.fields[index].get ~= nil
    end
    found[name], found[#found + 1] = component, component
  end
end

---@param plugin brasa.Plugin
---@param found table<string|integer, brasa.Component>
---@param alone? boolean
local function add_config(plugin, found, alone)
  for _, section in ipairs { "enums", "adapters", "shorthands", "defaults", "validations", "hooks" } do
    local entries = (plugin.config or NONE)[section] or NONE
    for _, name in ipairs(sorted_keys(entries)) do
      if found[name] then
        configure[section](found[name], entries[name])
      elseif not alone then
        mistake.unknown("component", name, found)
      end
    end
  end
end

---One plugin's components, leaving out what it says of others'.
---@param plugin brasa.Plugin
---@return brasa.Component[]
function schema.of_plugin(plugin)
  local found = {}
  add_components(plugin, found)
  add_config(plugin, found, true)
  return found
end

---Every component, by rank and by name.
---@param list brasa.Plugin[]
---@param places table<string, string>
---@return table<string|integer, brasa.Component>
function schema.build(list, places)
  local found = {}
  for _, step in ipairs { add_components, add_config } do
    for _, built_in in ipairs { true, false } do
      for _, plugin in ipairs(list) do
        if built_in == not places[plugin.name] then blame(places[plugin.name] or "", step, plugin, found) end
      end
    end
  end
  return found
end

return schema
