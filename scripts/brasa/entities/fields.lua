-- The engine's own fields of entities, and the one pair of metamethods through which every kind reaches them.

local definitions = require("brasa.definitions")
local mistake = require("brasa.mistake")
local slots = require("brasa.entities.slots")

---One of the engine's fields. Its functions get the entity's slot in the host's arrays.
---@class brasa.Field
---@field name string
---@field get? fun(slot: integer, entity: brasa.Entity): any By default, the value last given to `set`.
---@field set? fun(slot: integer, value: any, entity: brasa.Entity) Checks the value and applies it; else it is read-only.
---@field follows? boolean Whether `set` is called again when the definition's value is edited, until the entity writes it.
---@field default? any What a following field is when neither the entity nor its definition has it.
---@field carried? boolean False if a part in brasa.save.carried saves it instead.

---@class brasa.fields
---@field list brasa.Field[] In the order in which a new entity gets them.
---@field by_name table<string, brasa.Field>
---@field slots table<brasa.Entity, integer> Of the living.
---@field written table<integer, table<string, any>|false> By slot, the following fields that an entity has written.
---@field setters table<string, function> What a write calls, by name.
---@field methods table The engine's methods of entities.
local fields = { list = {}, by_name = {}, slots = slots.by_entity, written = {}, setters = {}, methods = {} }

---@type table<string, function>, table<string, function>
local getters, setters = {}, fields.setters
local slot_of, written, methods, read = slots.of, fields.written, fields.methods, definitions.read
local getmetatable, rawset = getmetatable, rawset

---What a living entity has itself written to a following field.
---@param entity brasa.Entity
---@param name string
---@return any
function fields.own(entity, name)
  local own = written[slot_of(entity)]
  if own then return own[name] end
  return nil
end

---The value of a following field: the entity's, or its definition's, or the default.
---@param entity brasa.Entity
---@param name string
---@return any
function fields.value(entity, name)
  local value = fields.own(entity, name)
  if value == nil then value = getmetatable(entity).definition[name] end
  if value == nil then value = fields.by_name[name].default end
  return value
end

---Writing `nil` makes the field follow the definition again.
---@param field brasa.Field
local function following_setter(field)
  local name = field.name
  return function(slot, value, entity)
    local applied = value
    if applied == nil then applied = getmetatable(entity).definition[name] end
    if applied == nil then applied = field.default end
    field.set(slot, applied, entity)
    if written[slot] then
      written[slot][name] = value
    elseif value ~= nil then
      written[slot] = { [name] = value }
    end
  end
end

---Adds one of the engine's fields. docs/entities.md lists them all.
---@param field brasa.Field
function fields.define(field)
  local name, index = field.name, #fields.list + 1
  for place, other in ipairs(fields.list) do
    if other.name == name then index = place end
  end
  fields.list[index], fields.by_name[name] = field, field
  getters[name] = field.get or function(_, entity) return (fields.value(entity, name)) end
  setters[name] = field.follows and following_setter(field)
    or field.set
    or function() mistake.raise("an entity's '%s' is the engine's and cannot be set", name) end
end

-- The parentheses below prevent tail calls, each of which counts against a trace's unroll limit.

---@param entity brasa.Entity
---@param key any
---@return any
function fields.index(entity, key)
  local get = getters[key]
  if get then return (get(slot_of(entity), entity)) end
  return (read(entity, key, getmetatable(entity).definition, methods))
end

---@param entity brasa.Entity
---@param key any
---@param value any
function fields.newindex(entity, key, value)
  local set = setters[key]
  if set then
    set(slot_of(entity), value, entity)
  else
    rawset(entity, key, value)
  end
end

return fields
