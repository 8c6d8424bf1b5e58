-- The components that are in force, their arrays, and which entities have them.

local columns = require("brasa.columns")
local entities = require("brasa.entities")
local ids = require("brasa.entities.ids")
local loading = require("brasa.loading")
local looks = require("brasa.host.entities").looks()
local members = require("brasa.components.members")
local mistake = require("brasa.mistake")
local plugins = require("brasa.plugin")
local values = require("brasa.components.values")

---@class brasa.Stage
---@field carriers? brasa.Members Its living entities that have had a component.

---@class brasa.components.store
---@field list brasa.Component[] By rank.
---@field by_name table<string, brasa.Component>
---@field fields table<string, brasa.ComponentField> By path.
---@field revision integer Goes up whenever the three above are replaced.
local store = { list = {}, by_name = {}, fields = {}, revision = 0 }

local has = members.has

---By path and type, so that a file's top level can be given an array before a reload puts it in force.
---@type table<string, table<integer, any>>
local arrays = {}

---Those of `list` that have hooks, and the arrays that hold Lua values.
---@type brasa.Component[], table[]
local hooked, plain = {}, {}

---The components that an edit has taken away, each with the ids of its entities by slot. Their values stay in the arrays.
---@type table<string, { component: brasa.Component, ids: table<integer, integer>, slots: integer[] }>
local retired = {}

---@param field brasa.ComponentField
---@return table<integer, any>
function store.array(field)
  local key = field.path .. ":" .. field.type
  arrays[key] = arrays[key] or columns.new(field.type)
  return arrays[key]
end

---The names of all components, the sleeping plugins' included.
---@return string[]
function store.names()
  local names = plugins.provided("components")
  for _, component in ipairs(store.list) do
    table.insert(names, component.name)
  end
  return names
end

---The component of that name, whose plugin wakes if it sleeps.
---@param name any
---@return brasa.Component
function store.component(name)
  if not store.by_name[name] then plugins.use_provider("components", name) end
  return store.by_name[name] or mistake.unknown("component", name, store.names())
end

---Whether the entity in a slot has a component that is in force.
---@param name string
---@param slot integer
---@return boolean
function store.has(name, slot) return (has(store.by_name[name].members, slot)) end

local function call(hook, slot, detail)
  if hook and not looks[slot].dead then hook(entities.at(slot), slot, detail or false) end
end

---@param component brasa.Component
---@param event "add"|"change"|"remove"
---@param slot integer
---@param detail? boolean|string Whether it is dying, or the only field that has changed.
function store.tell(component, event, slot, detail)
  local hooks = component.hooks
  if hooks[1] then call(hooks[1][event], slot, detail) end -- nearly always the only one, and so kept out of a loop
  for index = 2, #hooks do
    call(hooks[index][event], slot, detail)
  end
end

---@param field brasa.ComponentField
---@param slot integer
---@return any item
function store.read(field, slot)
  if not field.get then return field.items[slot] end
  local value = field.get(slot, entities.at(slot))
  if field.type == "entity" or (field.words and type(value) == "string") then return (values.pack(field, value)) end
  return value
end

---@param field brasa.ComponentField
---@param slot integer
---@param item any
function store.write(field, slot, item)
  if field.get then
    if not field.set then mistake.raise("'%s' cannot be set", field.path) end
    field.set(slot, values.unpack(field, item), entities.at(slot))
  else
    field.items[slot] = field.type == "any" and loading.copy(item) or item
  end
end

---Counts an entity among a component's, with no values and no hook.
---@param stage brasa.Stage
---@param component brasa.Component
---@param slot integer
function store.join(stage, component, slot)
  stage.carriers = stage.carriers or members.new()
  members.add(stage.carriers, slot)
  members.add(component.members, slot)
end

---@param component brasa.Component
---@param slot integer
function store.leave(component, slot)
  if not has(component.members, slot) then return end
  members.remove(component.members, slot)
  store.tell(component, "remove", slot)
end

---Takes a dying entity out of queries. Its values stay until its slot is freed.
---@param stage brasa.Stage
---@param slot integer
function store.depart(stage, slot)
  if not stage.carriers or not has(stage.carriers, slot) then return end
  members.remove(stage.carriers, slot)
  for index = #hooked, 1, -1 do
    if has(hooked[index].members, slot) then store.tell(hooked[index], "remove", slot, true) end
  end
  members.remove(stage.carriers, slot) -- a hook may have given it another component
  local list = store.list
  for index = 1, #list do
    local of = list[index].members
    of.version = of.version + bit.band(bit.rshift(of.words[bit.rshift(slot, 5)], slot), 1)
  end
end

---Forgets a scene's dead, whose slots are about to be freed.
---@param stage brasa.Stage
function store.sweep(stage)
  local departed = stage.departed
  for _, component in ipairs(store.list) do
    local of, version = component.members, component.members.version
    for index = 1, #departed do
      members.remove(of, departed[index])
    end
    of.version = version -- no query has seen them since they died
  end
  for _, items in ipairs(plain) do
    for index = 1, #departed do
      items[departed[index]] = nil
    end
  end
end

---Gives a component the entities and the data that it had before an edit.
---@param component brasa.Component
---@param old? brasa.Component
local function inherit(component, old)
  component.members = old and old.members or members.new()
  for _, field in ipairs(component.fields) do
    local was = old and old.by_name[field.name]
    if not field.get then field.items = store.array(field) end
    if old and field.items and not (was and was.items == field.items) then
      for _, slot in ipairs(members.list(component.members)) do
        local item = field.default
        if was and was.items then item = values.convert(field, was.items[slot], was.type) end
        store.write(field, slot, item)
      end
    end
  end
end

---A component without the game's functions, which go with its definition.
---@param component brasa.Component
---@return table
local function data_of(component)
  local data = { members = component.members, by_name = {} }
  for _, field in ipairs(component.fields) do
    data.by_name[field.name] = { path = field.path, type = field.type, default = field.default, items = field.items }
  end
  return data
end

---@param component brasa.Component
local function retire(component)
  local kept = { component = data_of(component), ids = {}, slots = members.list(component.members) }
  retired[component.name] = kept
  for _, slot in ipairs(kept.slots) do
    kept.ids[slot] = ids.of(slot)
    store.leave(component, slot)
  end
  jit.flush() -- a trace would keep the hooks alive, and the reload would report them as stale
end

---A component as it was when an edit took it away, with those of its entities that are still alive.
---@param name string
---@return brasa.Component?
local function recall(name)
  local kept = retired[name]
  if not kept then return nil end
  retired[name] = nil
  for _, slot in ipairs(kept.slots) do
    if kept.ids[slot] and ids.entity(kept.ids[slot]) then members.add(kept.component.members, slot) end
  end
  return kept.component
end

---Keeps an entity from regaining a component that an edit has taken away.
---@param name string
---@param slot integer
function store.disown(name, slot)
  if retired[name] then retired[name].ids[slot] = nil end
end

---Every field as it last was, by path, those that an edit has taken away included.
---@return table<string, brasa.ComponentField>
function store.last_fields()
  local fields = {}
  for _, kept in pairs(retired) do
    for _, field in pairs(kept.component.by_name) do
      fields[field.path] = field
    end
  end
  return setmetatable(fields, { __index = store.fields })
end

---Puts components in force in place of those that were.
---@param found table<string|integer, brasa.Component>
function store.replace(found)
  for _, old in ipairs(store.list) do
    if not found[old.name] then retire(old) end
  end
  local list, by_name, fields, returned = {}, {}, {}, {}
  hooked, plain = {}, {}
  for rank, component in ipairs(found) do
    local recalled = recall(component.name)
    if recalled then table.insert(returned, component) end
    inherit(component, recalled or store.by_name[component.name])
    list[rank], by_name[component.name] = component, component
    if component.hooks[1] then table.insert(hooked, component) end
    for _, field in ipairs(component.fields) do
      fields[field.path] = field
      if type(field.items) == "table" then table.insert(plain, field.items) end
    end
  end
  store.list, store.by_name, store.fields, store.revision = list, by_name, fields, store.revision + 1
  for _, component in ipairs(returned) do
    for _, slot in ipairs(members.list(component.members)) do
      store.tell(component, "add", slot)
    end
  end
end

function store.reset()
  store.list, store.by_name, store.fields, store.revision = {}, {}, {}, store.revision + 1
  arrays, hooked, plain, retired = {}, {}, {}, {}
end

return store
