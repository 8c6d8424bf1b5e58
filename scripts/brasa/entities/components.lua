-- The methods by which entities and scenes reach components. What lies behind them loads on first use.

local carried = require("brasa.save.carried")
local entities = require("brasa.entities")
local ids = require("brasa.entities.ids")
local mistake = require("brasa.mistake")
local plugins = require("brasa.plugin")
local scenes = require("brasa.scenes")
local stages = require("brasa.scenes.stages")

---@class brasa.Entity
local Entity = entities.Entity

---@class brasa.Scene
local Scene = scenes.Scene

local components = plugins.components

function entities.equip(entity, slot, group, given, named) components().equip(entity, slot, group, given, named) end

---A field of one of its components, or `nil` if it lacks that component.
---@param path string Such as "heat.value".
---@return any
function Entity:get(path) return (components().get(self, path)) end

---Sets a field, an adapter or a shorthand of a component, which is added if the entity lacks it.
---@param path string Such as "heat.value".
---@param value any
function Entity:set(path, value) components().set(self, path, value) end

---Gives it a component, with these values in place of the defaults. One that it has keeps its other values.
---@param name string
---@param values? table<string, any> By the names of fields.
function Entity:add_component(name, values) components().add(self, name, values) end

---Takes a component away, if it has it.
---@param name string
function Entity:remove_component(name) components().remove(self, name) end

---Whether it is alive and has a component.
---@param name string
---@return boolean
function Entity:has_component(name) return (components().has(self, name)) end

---Its index in the arrays of components, or `nil` if it has died. Another entity may get the slot on a later tick.
---@return integer?
function Entity:get_slot() return (entities.slot_of(self)) end

---The number that stands for it in the array of an `entity` field, or 0 if it has died. No other entity ever has it.
---@return integer
function Entity:get_id()
  local slot = entities.slot_of(self)
  return slot and ids.of(slot) or 0
end

---The living entity that has an id or a slot, or `nil` if it has died.
---@param id integer
---@return brasa.Entity?
function Scene:entity(id)
  stages.of(self)
  mistake.expect("argument of scene:entity", "number", id)
  return (ids.entity(id))
end

---The scene's entities that have some components and lack those after a `!`. The same text gives the same query.
---@param text string Such as "heat !frozen".
---@return brasa.Query
function Scene:query(text)
  local stage, module = stages.of(self), components()
  return stage.queries and stage.queries[text] or module.new_query(stage, text)
end

---Spawns many entities with the same fields. Those that are only components get no Lua table until one is asked for.
---@param kind string
---@param count integer
---@param given? table
---@return table<integer, integer> slots Theirs, from 1 and in rising order.
---@return integer count
function Scene:spawn_many(kind, count, given)
  components()
  return require("brasa.components.crowds").spawn(stages.of(self), kind, count, given)
end

---Spawns what an XML or JSON file declares, and follows the file when it is saved. After a mistake nothing has changed.
---@param path string
---@return table<string|integer, brasa.Entity> entities In the file's order, and also by their `name`.
function Scene:load(path) return (require("brasa.declared").load(stages.of(self), path)) end

carried.add {
  name = "components",
  of = "entity",
  save = function(entity)
    return getmetatable(entity).stage.carriers and require("brasa.components.carrying").save(entity)
  end,
  restore = function(entity, data) require("brasa.components.carrying").restore(entity, data) end,
}

---Calls a function of brasa.declared.carrying, unless the scene has loaded no file, now or before it was saved.
---@param name string
local function of_declared(name)
  return function(scene, data, ...)
    local stage = stages.of(scene)
    if not stage.declared and not (data and data[1]) then return {} end
    return require("brasa.declared.carrying")[name](stage, data, ...)
  end
end

carried.add {
  name = "declared",
  of = "scene",
  save = of_declared("save"),
  own = of_declared("own"),
  claim = of_declared("claim"),
  resumed = of_declared("resume"),
}
