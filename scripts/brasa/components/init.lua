-- Components as games and plugins use them.

local arrays = require("brasa.components.arrays")
local drafts = require("brasa.components.drafts")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local loading = require("brasa.loading")
local members = require("brasa.components.members")
local mistake = require("brasa.mistake")
local plugins = require("brasa.plugin")
local queries = require("brasa.components.queries")
local recipes = require("brasa.components.recipes")
local schema = require("brasa.components.schema")
local sorted_keys = require("brasa.sorted_keys")
local stages = require("brasa.scenes.stages")
local store = require("brasa.components.store")
local values = require("brasa.components.values")

---@class brasa.components
local components = { equip = recipes.equip, new_query = queries.new }

local NONE, slots, has = {}, fields.slots, members.has

---Each component as it was last defined, which may be by a reload that is not yet in force.
---@type table<string, brasa.Component>
local declared = {}

---By component: what a game gets, and the arrays that it has been asked for.
---@type table<string, table>, table<string, table<string, table>>
local handles, shown = {}, {}

local function forget_arrays()
  for _, known in pairs(shown) do
    require("table.clear")(known)
  end
end

---@type table<string, brasa.ComponentField>?
local fields_before_edit

---Checks a plugin's own components.
---@param plugin brasa.Plugin
function components.declare(plugin)
  for _, component in ipairs(schema.of_plugin(plugin)) do
    declared[component.name] = component
  end
  forget_arrays()
end

---@param name string
---@return boolean
function components.is_declared(name) return (declared[name] or store.by_name[name]) ~= nil end

---Puts the plugins' components in force, keeping the data of those that were.
---@param list brasa.Plugin[]
function components.arrange(list)
  store.replace(schema.build(list, plugins.places))
  recipes.reset()
  forget_arrays()
end

---Finds the mistakes in a plugin's recipes before they are first spawned.
---@param plugin brasa.Plugin
function components.check_recipes(plugin)
  for _, kind in ipairs(sorted_keys(plugin.recipes or NONE)) do
    recipes.of(kind)
  end
end

---Call it when a reload commits, before its components are put in force.
function components.note_edit()
  declared = {}
  fields_before_edit = fields_before_edit or store.last_fields()
end

---Makes the live entities follow the defaults and recipes that reloads have edited.
function components.follow_edits()
  recipes.follow_edits(fields_before_edit or store.fields)
  fields_before_edit = nil
end

---@param name string
---@return brasa.Component
local function latest(name)
  if store.by_name[name] and not loading.reloading() then return store.by_name[name] end
  if not components.is_declared(name) then plugins.use_provider("components", name) end
  local known = not loading.reloading() and store.by_name[name] or declared[name] or store.by_name[name]
  if known then return known end
  local names = store.names()
  for other in pairs(declared) do
    table.insert(names, other)
  end
  return mistake.unknown("component", name, names) or {}
end

local function array_of(known, name)
  local component = latest(getmetatable(known).component)
  local array = arrays.of(component.by_name[name] or schema.field(component, name))
  if component == store.by_name[component.name] and not loading.reloading() then known[name] = array end
  return array
end

local function refuse_assignment() mistake.raise("a component's arrays cannot be replaced: index them by slot") end

---A component's arrays by field. It serves every game, so a built-in plugin may keep it from the moment it loads.
---@param name string
---@return table<string, table<integer, any>>
function components.handle(name)
  if not handles[name] then
    shown[name] = setmetatable({}, { __index = array_of, component = name })
    handles[name] = setmetatable({}, { __name = "component", __index = shown[name], __newindex = refuse_assignment })
  end
  return handles[name]
end

---@param name string
---@return table<string, table<integer, any>>
function components.arrays(name) return (components.handle(latest(name).name)) end

---@class brasa.Stage
---@field departed_slots? table The slots of the first `count` in `departed`, by entity. It is filled only on demand.

---The slot of an entity that died in this tick.
---@param entity brasa.Entity
---@return integer?
local function departed_slot(entity)
  for _, stage in ipairs(stages.stack) do
    local departed = stage.departed
    if entities.by_slot[departed[#departed]] == entity then return departed[#departed] end -- as in its `on_die`
    if stage.scene == entity.scene and departed[1] then
      local known = stage.departed_slots or { count = 0 }
      for index = known.count + 1, #departed do
        known[entities.by_slot[departed[index]] or false] = departed[index]
      end
      stage.departed_slots, known.count = known, #departed
      return known[entity]
    end
  end
  return nil
end

---The slot of an entity that is alive or died in this tick.
---@param entity brasa.Entity
---@return integer
local function slot_of(entity)
  local slot = entities.slot_of(entity) or departed_slot(entity)
  if not slot then mistake.raise("this '%s' has died, and its components are gone", entity.kind) end
  return slot --[[@as integer]]
end

---@param path string
---@return brasa.ComponentField
function components.field(path) return store.fields[path] or schema.field(drafts.parse(path)) end

---@param entity brasa.Entity
---@param path string
---@return any
function components.get(entity, path)
  local field, slot = store.fields[path] or components.field(path), slot_of(entity)
  if not has(field.component.members, slot) then return nil end
  return (values.unpack(field, store.read(field, slot)))
end

---@param entity brasa.Entity
---@param draft brasa.Draft
function components.commit(entity, draft)
  local slot = slot_of(entity)
  if slots[entity] then
    drafts.validate(draft, slot)
    drafts.apply(draft, getmetatable(entity).stage, slot)
  end
  drafts.release(draft)
end

---@param entity brasa.Entity
---@param path string
---@param value any
function components.set(entity, path, value)
  local field, slot = store.fields[path], slots[entity]
  local component = field and field.component
  local direct = slot and field and not field.entangled and not component.spreads[field.name]
  if direct and has(component.members, slot) then
    local item = values.pack(field, value)
    if field.check then drafts.judge(component, field.check(values.unpack(field, item))) end
    store.write(field, slot, item)
    if component.hooks[1] then store.tell(component, "change", slot, field.name) end
    return
  end
  local owner, name = drafts.parse(path)
  local draft = drafts.new()
  drafts.set(draft, owner, name, value)
  components.commit(entity, draft)
end

---@param entity brasa.Entity
---@param name string
---@param given? table
function components.add(entity, name, given)
  local draft = drafts.new()
  local component = drafts.include(draft, name)
  if given ~= nil then
    mistake.expect("argument 'values' of entity:add_component", "table", given)
    for _, key in ipairs(next(component.spreads) and sorted_keys(given) or NONE) do
      if component.spreads[key] then drafts.set(draft, component, key, given[key]) end
    end
    for key, value in pairs(given) do
      if not component.spreads[key] then drafts.set(draft, component, key, value) end
    end
  end
  components.commit(entity, draft)
end

---@param entity brasa.Entity
---@param name string
function components.remove(entity, name)
  local slot, component = entities.slot_of(entity), store.component(name)
  if slot then store.leave(component, slot) end
end

---@param entity brasa.Entity
---@param name string
---@return boolean
function components.has(entity, name)
  local slot, component = entities.slot_of(entity), store.component(name)
  return slot ~= nil and has(component.members, slot)
end

function components.reset()
  declared, fields_before_edit = {}, nil
  forget_arrays()
  store.reset()
  arrays.reset()
  recipes.reset()
end

entities.on_remove("components", function(slot, entity) store.depart(getmetatable(entity).stage, slot) end)

function entities.on_sweep(stage)
  stage.departed_slots = nil
  if not stage.carriers then return end
  queries.sweep(stage)
  store.sweep(stage)
end

entities.on_finish = queries.finish

return components
