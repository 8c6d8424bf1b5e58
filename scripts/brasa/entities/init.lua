-- The lives of entities: defining kinds, spawning and dying.

local definitions = require("brasa.definitions")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.entities")
local mistake = require("brasa.mistake")
local new_table = require("table.new")
local remains = require("brasa.entities.remains")
local scenes = require("brasa.scenes")
local separately = require("brasa.traces.separately")
local sift = require("brasa.native.sift")
local stages = require("brasa.scenes.stages")
local unrolled = require("brasa.traces.unrolled")

---A kind's definition, or one entity. Any other field is the game's own.
---@class brasa.Entity
---@field extends? string In a definition, an earlier kind whose fields and callbacks it reads through to.
---@field components? string[] In a definition, the components that each of its entities starts with.
---@field overrides? table<string, any> In a definition, their first values, as `{ ["heat.value"] = 3 }`.
---@field setup? fun(self: brasa.Entity) Before `spawn` returns, with its fields applied.
---@field on_die? fun(self: brasa.Entity) When `die` is called, though not when its scene ends.
---@field [string] any
local Entity = fields.methods

---The entities of one kind in one scene. It is also their metatable.
---@class brasa.Group
---@field kind string
---@field scene brasa.Scene
---@field stage brasa.Stage
---@field definition table
---@field members brasa.Entity[] In spawn order; the dead stay until the end of the tick.
---@field member_slots integer[] Theirs, in the same order.
---@field room? integer How many of the game's fields its first member had after its `setup`.
---@field living integer Of `members`.
---@field idle integer How many more it has in a crowd, with no table yet.
---@field applied table<string, any> The definition's following fields, as its members have them.
---@field dead_class table For those that have died.
---@field code brasa.KindCode
---@field blanks table<integer, any> Empty tables for its next members.
---@field blank_count integer

---@class brasa.Stage
---@field world brasa.host.World
---@field groups brasa.Group[] In the order of their first spawn.
---@field groups_by_kind table<string, brasa.Group>
---@field departed integer[] The slots of those that died in this tick.

local EASILY_MISSPELT = { "setup", "update", "draw", "on_die", "on_collision", "on_trigger_enter", "on_trigger_exit" }

---@class brasa.entities
---@field by_slot table<integer, brasa.Entity|false> The dead stay until the end of the tick.
---@field equip fun(entity: brasa.Entity, slot: integer, group: brasa.Group, given: table, named: boolean) Gives a new entity its components.
---@field on_finish? fun(stage: brasa.Stage) Called when a scene has ended and its entities are gone.
---@field on_sweep? fun(stage: brasa.Stage) Called before the slots of a scene's dead are freed.
local entities = { Entity = Entity, registry = definitions.registry("kind", EASILY_MISSPELT), by_slot = {} }

local slots, written, by_slot = fields.slots, fields.written, entities.by_slot
local motions, poses, looks = host.motions(), host.poses(), host.looks()
local NO_FIELDS, MOST_ROOM, MOST_BLANKS = {}, 32, 64

---@class brasa.EntityListeners
---@field [integer] { name: string, callback: fun(slot: integer, entity: brasa.Entity) }
---@field tell fun(slot: integer, entity: brasa.Entity) Calls each for as long as the entity lives.

---@type brasa.EntityListeners, brasa.EntityListeners
local set_up_listeners, removal_listeners = { tell = function() end }, { tell = function() end }

---@param listeners brasa.EntityListeners
local function listen(listeners, name, callback)
  local index = 1
  while listeners[index] and listeners[index].name ~= name do
    index = index + 1
  end
  listeners[index] = { name = name, callback = callback }
  listeners.tell =
    unrolled("slot, entity", "if slots[entity] then ITEM.callback(slot, entity) end", listeners, { slots = slots })
end

---Calls `callback(slot, entity)` after an entity's `setup`, if it is still alive.
---@param name string Replaces the callback that had this name.
---@param callback fun(slot: integer, entity: brasa.Entity)
function entities.on_set_up(name, callback) listen(set_up_listeners, name, callback) end

---Calls `callback(slot, entity)` when an entity dies or its scene ends, while its fields can still be read.
---@param name string Replaces the callback that had this name.
---@param callback fun(slot: integer, entity: brasa.Entity)
function entities.on_remove(name, callback) listen(removal_listeners, name, callback) end

---@param name string
---@param definition? table
---@return brasa.Entity
function entities.define(name, definition)
  for _, field in ipairs(type(definition) == "table" and fields.list or NO_FIELDS) do
    if not field.set and definition and definition[field.name] ~= nil then
      mistake.raise("an entity's '%s' is the engine's and cannot be set", field.name)
    end
  end
  return (entities.registry:define(name, definition))
end

---@param entity any
---@return boolean
function entities.is_alive(entity) return slots[entity] ~= nil end

---Whether a value is an entity, living or dead.
---@param value any
---@return boolean
function entities.is_entity(value)
  local class = getmetatable(value)
  return type(class) == "table" and class.__name == "entity"
end

---The entity in a slot that is in use.
---@param slot integer
---@return brasa.Entity
function entities.at(slot)
  return by_slot[slot] or (require("brasa.components.crowds").embody(slot)) --[[@as brasa.Entity]]
end

---Gives a table to those in a group's crowd, so that they are among its `members`.
---@param group brasa.Group
---@param limit? integer How many; all by default.
function entities.embody_crowd(group, limit)
  if group.idle > 0 then require("brasa.components.crowds").embody_all(group, limit) end
end

---The slots of a group's living entities.
---@param group brasa.Group
---@return integer[]
function entities.slots_in(group)
  local list = group.idle > 0 and require("brasa.components.crowds").slots(group) or {}
  for _, entity in ipairs(group.members) do
    list[#list + 1] = slots[entity]
  end
  return list
end

---The slot of a living entity, or `nil` for a dead one. Anything else is an error.
---@param entity brasa.Entity
---@return integer?
function entities.slot_of(entity)
  local slot = slots[entity]
  if slot then return slot end
  if not entities.is_entity(entity) then
    mistake.wrong("entity", "an entity (call its methods with a colon)", entity)
  end
  return nil
end

---The stage of a living entity, or `nil` for a dead one.
---@param entity brasa.Entity
---@return brasa.Stage?
function entities.stage_of(entity) return entities.slot_of(entity) and getmetatable(entity).stage end

---Frees an entity from the host. It keeps its last values.
---@param entity brasa.Entity
---@param slot integer
function entities.remove(entity, slot)
  removal_listeners.tell(slot, entity)
  if not slots[entity] then return end -- a listener has removed it
  local group = getmetatable(entity)
  remains.leave(entity, slot, group.dead_class)
  slots[entity], written[slot], looks[slot].dead, group.living = nil, false, true, group.living - 1
  local departed = group.stage.departed
  departed[#departed + 1] = slot
end

---Makes the entity's present place its previous one too, so that it is not drawn sliding there.
---@param slot integer
function entities.settle(slot)
  local motion, pose = motions[slot], poses[slot]
  pose.previous_x, pose.previous_y, pose.previous_angle = motion.x, motion.y, pose.angle
end

---Whether a key of a spawn's fields speaks of components.
---@type table<any, boolean>
local is_attribute = setmetatable({ components = true }, {
  __index = function(known, key)
    if type(key) ~= "string" then return false end
    known[key] = key:find(".", 1, true) ~= nil
    return known[key]
  end,
})
entities.is_attribute = is_attribute

---What `sift` does with each key of a spawn's fields: it copies the game's own, and reports those of components.
local verdicts = setmetatable({}, {
  __index = function(known, key)
    if type(key) ~= "string" then return true end
    known[key] = is_attribute[key] and "component" or not fields.by_name[key]
    return known[key]
  end,
})

local APPLY_FIELD = [[
  local value = given.NAME
  if value ~= nil then
    if slots[entity] then setters.NAME(slot, value, entity) end
  elseif definition.NAME ~= nil and ITEM.set then
    ITEM.set(slot, definition.NAME, entity)
  end
]]

---Gives a new entity the engine's fields.
---@type function?
local apply_fields

---Takes back an entity whose spawning has failed, and raises.
---@param entity brasa.Entity
---@param problem any
function entities.abandon(entity, problem)
  if slots[entity] then entities.remove(entity, slots[entity]) end
  error(problem, 0)
end

---Makes the tables for a kind's next entities together, so that they lie side by side in memory when they update.
---@param group brasa.Group
local function make_blanks(group)
  local blanks, count = group.blanks, math.min(group.living + 1, MOST_BLANKS)
  for index = count, 1, -1 do
    blanks[index] = new_table(0, group.room or 0)
  end
  group.blank_count = count
end

---Makes the table for a slot that has been added to a group's world.
---@param group brasa.Group
---@param slot integer
---@return brasa.Entity
function entities.enrol(group, slot)
  if group.blank_count == 0 then make_blanks(group) end
  local entity, place = setmetatable(group.blanks[group.blank_count], group), #group.members + 1
  group.blanks[group.blank_count], group.blank_count = false, group.blank_count - 1
  slots[entity], by_slot[slot], written[slot], group.living = slot, entity, false, group.living + 1
  group.members[place], group.member_slots[place] = entity, slot
  return entity
end

---@param group brasa.Group
---@param given? table
---@param bare? boolean
---@return brasa.Entity
local function create(group, given, bare)
  local definition, slot = group.definition, group.stage.world:add()
  local entity = entities.enrol(group, slot)
  local named = given ~= nil and sift(given, entity, verdicts)
  local ok, problem = pcall(group.code.apply_fields, entity, slot, definition, given or NO_FIELDS)
  if not ok then entities.abandon(entity, problem) end
  if not bare and (named or definition.components or definition.overrides) then
    entities.equip(entity, slot, group, given or NO_FIELDS, named)
  end
  return entity
end

---A kind's own copies of the hottest functions.
---@class brasa.KindCode
---@field create fun(group: brasa.Group, given?: table, bare?: boolean): brasa.Entity
---@field apply_fields function

---Kept from scene to scene, with their traces.
---@type table<string, brasa.KindCode>
local code_by_kind = {}

---@param stage brasa.Stage
---@param kind string
---@param definition table
---@return brasa.Group
local function new_group(stage, kind, definition)
  local shared = { setters = fields.setters, slots = slots }
  apply_fields = apply_fields or unrolled("entity, slot, definition, given", APPLY_FIELD, fields.list, shared)
  code_by_kind[kind] = code_by_kind[kind] or { create = separately(create), apply_fields = separately(apply_fields) }
  local group = { __name = "entity", __index = fields.index, __newindex = fields.newindex, kind = kind }
  group.scene, group.stage, group.code, group.dead_class =
    stage.scene, stage, code_by_kind[kind], remains.class(kind, stage.scene)
  group.blanks, group.blank_count = new_table(MOST_BLANKS, 0), 0
  group.members, group.member_slots, group.living, group.idle, group.applied = {}, {}, 0, 0, {}
  for _, field in ipairs(fields.list) do
    if field.follows then group.applied[field.name] = definition[field.name] end
  end
  stage.groups_by_kind[kind] = group
  table.insert(stage.groups, group)
  return group
end

---@param stage brasa.Stage
---@param kind string
---@return brasa.Group
function entities.group_of(stage, kind)
  local definition = entities.registry:get(kind)
  local group = stage.groups_by_kind[kind] or new_group(stage, kind, definition)
  if group.definition ~= definition then -- it may have been defined afresh
    group.definition, group.dead_class.definition = definition, definition
  end
  return group
end

---Forgets the kinds of a game that has ended.
function entities.reset()
  entities.registry:clear()
  code_by_kind = {}
  require("brasa.entities.slots").focus(false, 0)
  require("table.clear")(by_slot)
  require("table.clear")(written)
end

---The first half of spawning: the entity exists and has its fields, but its `setup` has not run.
---@param stage brasa.Stage
---@param kind string
---@param given? table
---@param bare? boolean Whether its recipe is left for the caller to apply.
---@return brasa.Entity
function entities.create(stage, kind, given, bare)
  if given ~= nil then mistake.expect("argument 'fields' of scene:spawn", "table", given) end
  local group = entities.group_of(stage, kind)
  return (group.code.create(group, given, bare))
end

---The entities whose `setup` has not returned.
---@type brasa.Entity[]
local unfinished = {}

---Between ticks, removes the entities whose `setup` an error cut short.
function entities.remove_unfinished()
  for index = #unfinished, 1, -1 do
    local entity = table.remove(unfinished, index)
    if slots[entity] then entities.remove(entity, slots[entity]) end
  end
end

---@param entity brasa.Entity
---@return integer
local function count_fields(entity)
  local count = 0
  for _ in next, entity do
    count = count + 1
  end
  return count
end

---The second half of spawning.
---@param entity brasa.Entity
function entities.set_up(entity)
  local setup = slots[entity] and mistake.callback(entity, "setup")
  if setup then
    local place = #unfinished + 1
    unfinished[place] = entity
    setup(entity)
    unfinished[place] = place < #unfinished and table.remove(unfinished) or nil
  end
  set_up_listeners.tell(slots[entity], entity)
  if not slots[entity] then return end
  entities.settle(slots[entity])
  local group = getmetatable(entity)
  group.room = group.room or math.min(count_fields(entity), MOST_ROOM)
end

---@class brasa.Scene
local Scene = scenes.Scene

---Adds an entity with these fields and runs its `setup`. Queries see it at once; it first updates on the next tick.
---@param kind string
---@param given? table
---@return brasa.Entity
function Scene:spawn(kind, given)
  local entity = entities.create(stages.of(self), kind, given)
  entities.set_up(entity)
  return entity
end

---Removes the entity at once from updates, drawing and queries. Its fields can still be read. Dying twice is harmless.
function Entity:die()
  local slot = entities.slot_of(self)
  if not slot then return end
  entities.remove(self, slot)
  local on_die = mistake.callback(self, "on_die")
  if on_die then on_die(self) end
end

---Whether the entity has not died, and its scene has not ended.
---@return boolean
function Entity:is_alive() return entities.slot_of(self) ~= nil end

return entities
