-- Entities that are only components. They have slots and ids like any other, but no Lua table, and no place among those
-- that the host moves and draws, until something asks for one of them.

local arrays = require("brasa.components.arrays")
local columns = require("brasa.columns")
local drafts = require("brasa.components.drafts")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.entities")
local members = require("brasa.components.members")
local mistake = require("brasa.mistake")
local recipes = require("brasa.components.recipes")
local stages = require("brasa.scenes.stages")
local store = require("brasa.components.store")
local types = require("brasa.host.types")

---@class brasa.Group
---@field crowd? brasa.Members The slots of its idle entities.

---@class brasa.components.crowds
local crowds = {}

local NONE = {}

---@param group brasa.Group
---@param slot integer
---@return brasa.Entity
local function embody(group, slot)
  group.stage.world:admit(slot)
  members.remove(group.crowd, slot)
  group.idle = group.idle - 1
  return (entities.enrol(group, slot))
end

---@param slot integer
---@return brasa.Entity?
function crowds.embody(slot)
  for _, stage in ipairs(stages.stack) do
    for _, group in ipairs(stage.groups) do
      if group.idle > 0 and members.has(group.crowd, slot) then return (embody(group, slot)) end
    end
  end
  return nil
end

---@param group brasa.Group
---@return integer[]
function crowds.slots(group) return members.list(group.crowd) end

---@param group brasa.Group
---@param limit? integer
function crowds.embody_all(group, limit)
  if limit == 0 then return end
  local slots, count = group.crowd.set:list()
  for index = 0, math.min(count, limit or count) - 1 do
    embody(group, slots[index])
  end
end

---@param definition table
---@return boolean
local function needs_tables(definition)
  for _, field in ipairs(fields.list) do
    if definition[field.name] ~= nil then return true end
  end
  return definition.setup ~= nil
end

---An edit may have given the kind an `update` or a sprite.
---@param group brasa.Group
function crowds.follow_definition(group)
  if needs_tables(group.definition) then crowds.embody_all(group) end
end

---Ends the crowd of a scene that ends. The scene's last sweep frees their slots.
---@param group brasa.Group
function crowds.disband(group)
  local slots, count = group.crowd.set:list()
  local world, departed, looks = group.stage.world, group.stage.departed, host.looks()
  for index = 0, count - 1 do
    world:admit(slots[index])
    departed[#departed + 1], looks[slots[index]].dead = slots[index], true
  end
  group.crowd.set:destroy()
  group.crowd, group.idle = nil, 0
end

---@param draft brasa.Draft
---@param given table
---@return boolean
local function is_only_data(draft, given)
  for key in pairs(given) do
    if not entities.is_attribute[key] and not drafts.spreader(draft, key) then return false end
  end
  for _, name in ipairs(draft.names) do
    local component = store.by_name[name]
    if component.has_faces or component.hooks[1] then return false end
  end
  return true
end

---@param group brasa.Group
---@param draft brasa.Draft
---@param count integer
---@param made brasa.Members
---@param list brasa.SlotList
local function spawn_idle(group, draft, count, made, list)
  group.crowd = group.crowd or members.new()
  local ok, problem = pcall(function()
    for _ = 1, count do
      local slot = host.take_slot()
      members.add(made, slot)
      members.add(group.crowd, slot)
      group.idle = group.idle + 1
    end
  end)
  columns.fill(list, made.set, false)
  local slots = assert(list.items)
  for _, name in ipairs(draft.names) do
    local component = store.by_name[name]
    for _, field in ipairs(component.fields) do
      local item = draft.items[field.path]
      if item == nil then item = field.default end
      for index = 1, list.count do
        store.write(field, slots[index], item)
      end
    end
    for index = 1, list.count do
      store.join(group.stage, component, slots[index])
    end
  end
  if not ok then error(problem, 0) end
end

---@param stage brasa.Stage
---@param kind string
---@param count integer
---@param given? table
---@param made brasa.Members
---@param list brasa.SlotList
local function spawn(stage, kind, count, given, made, list)
  local recipe = recipes.of(kind)
  local group, draft = entities.group_of(stage, kind), recipes.draft(recipe, given or NONE)
  if not needs_tables(group.definition) and not next(recipe.plain) and is_only_data(draft, given or NONE) then
    group.recipe = recipe
    return spawn_idle(group, draft, count, made, list)
  end
  for _ = 1, count do
    local entity = entities.create(stage, kind, given)
    if fields.slots[entity] then members.add(made, fields.slots[entity]) end
    entities.set_up(entity)
  end
  columns.fill(list, made.set, false)
end

---@param stage brasa.Stage
---@param kind string
---@param count integer
---@param given? table
---@return table<integer, integer> slots
---@return integer count
function crowds.spawn(stage, kind, count, given)
  if type(count) ~= "number" or count % 1 ~= 0 or count < 0 or count > types.ENTITY_LIMIT then
    mistake.wrong("argument 'count' of scene:spawn_many", "a whole number from 0 to " .. types.ENTITY_LIMIT, count)
  end
  if given ~= nil then mistake.expect("argument 'fields' of scene:spawn_many", "table", given) end
  local made, list = members.new(), { count = 0, capacity = 0 }
  local ok, problem = pcall(spawn, stage, kind, count, given, made, list)
  made.set:destroy()
  if not ok then error(problem, 0) end
  return arrays.of_list(list), list.count
end

return crowds
