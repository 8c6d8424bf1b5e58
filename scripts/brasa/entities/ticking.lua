-- What happens to a scene's entities in a tick: they follow edits to their definitions, update and move, and the dead
-- leave.

local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.entities")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")

---@class brasa.Entity
---@field update? fun(self: brasa.Entity, dt: number) On each tick, kind by kind and in spawn order within a kind.

---@class brasa.Group
---@field due? integer How many members there were when the tick began. Only those update.
---@field varied? boolean Whether a member has had an `update` of its own.

---@class brasa.ticking
local ticking = {}

local slots, written, by_slot, looks = fields.slots, fields.written, entities.by_slot, host.looks()

fields.define {
  name = "update",
  follows = true,
  set = function(_, update, entity)
    if update then mistake.expect("field 'update'", "function", update) end
    local group = getmetatable(entity)
    group.varied = group.varied or update ~= group.definition.update
  end,
}

-- Each kind runs its own copy of this loop, and so gets a trace of its own. One shared loop would be a chain of side
-- traces, which with fifty kinds is eight times slower.
local LOOP = [[
  local looks, updating = ...
  return function(members, member_slots, count, update, dt)
    for index = 1, count do
      local entity, slot = members[index], member_slots[index]
      if not looks[slot].dead then
        updating.entity, updating.slot = entity, slot
        update(entity, dt)
      end
    end
  end
]]

---Kept from scene to scene, with their traces.
---@type table<string, function>
local loops = {}

local function update_varied(entity, dt)
  local update = entity.update
  if update then update(entity, dt) end
end

---@param stage brasa.Stage
---@param dt number
local function update_groups(stage, dt)
  for _, group in ipairs(stage.groups) do
    local update = group.varied and update_varied or mistake.callback(group.definition, "update")
    if update and group.due then
      loops[group.kind] = loops[group.kind]
        or assert(load(LOOP, "@brasa/entities/loop", "t"))(host.looks(), fields.updating)
      loops[group.kind](group.members, group.member_slots, group.due, update, dt)
    end
  end
end
jit.off(update_groups)

---Gives the definition's value of a following field to each member that has not written its own.
---@param group brasa.Group
---@param field brasa.Field
local function apply(group, field)
  local value = group.definition[field.name]
  for _, entity in ipairs(group.members) do
    if slots[entity] and (not written[entity] or written[entity][field.name] == nil) then
      local ok, problem = pcall(field.set, slots[entity], fields.value(entity, field.name), entity)
      if not ok then error((entities.registry.places[group.kind] or "") .. tostring(problem), 0) end
    end
  end
  group.applied[field.name] = value
end

---Makes every live entity follow what has changed in its definition.
function ticking.follow_definitions()
  local list = fields.list
  for _, stage in ipairs(stages.stack) do
    for _, group in ipairs(stage.groups) do
      local definition, applied = group.definition, group.applied
      if group.idle > 0 then require("brasa.components.crowds").follow_definition(group) end
      for index = 1, #list do
        local field = list[index]
        if field.follows and definition[field.name] ~= applied[field.name] then apply(group, field) end
      end
    end
  end
end

local function drop_dead(members, member_slots)
  local count, kept = #members, 0
  for index = 1, count do
    local slot = member_slots[index]
    if not looks[slot].dead then
      kept = kept + 1
      members[kept], member_slots[kept] = members[index], slot
    end
  end
  for index = count, kept + 1, -1 do
    members[index], member_slots[index] = nil, nil
  end
end

---Takes those that died in this tick out of a scene's lists, and frees their slots.
---@param stage brasa.Stage
function ticking.sweep(stage)
  local departed = stage.departed
  if not departed[1] then return end
  if entities.on_sweep then entities.on_sweep(stage) end
  for index = #departed, 1, -1 do
    by_slot[departed[index]], departed[index] = false, nil
  end
  for _, group in ipairs(stage.groups) do
    if #group.members > group.living then drop_dead(group.members, group.member_slots) end
  end
  stage.world:sweep()
end

local EDITED = {}

loading.on_commit("entities", function(carry)
  carry = entities.registry:relink(carry)
  for _, stage in ipairs(stages.stack) do
    for _, group in ipairs(stage.groups) do
      group.definition = entities.registry.by_name[group.kind] or group.definition
      if carry(group.definition) then
        for _, entity in ipairs(group.members) do
          carry(group.definition, entity)
        end
        -- A table such as `body` may have been edited in place, which comparing it with itself would not show.
        for name, value in pairs(group.applied) do
          if type(value) == "table" then group.applied[name] = EDITED end
        end
      end
    end
  end
end)

schedule.add {
  name = "begin_entities",
  group = "setup",
  enter = function(_, scene)
    local stage = stages.of(scene)
    stage.world, stage.groups, stage.groups_by_kind, stage.departed = host.new_world(), {}, {}, {}
  end,
  update = function(_, _, scene)
    local stage = stages.of(scene)
    entities.remove_unfinished()
    ticking.follow_definitions()
    stage.world:remember()
    for _, group in ipairs(stage.groups) do
      group.due = #group.members
    end
  end,
  exit = function(_, scene)
    local stage = stages.of(scene)
    for _, group in ipairs(stage.groups) do
      for _, entity in ipairs(group.members) do
        if slots[entity] then entities.remove(entity, slots[entity]) end
      end
    end
    for _, group in ipairs(stage.groups) do
      if group.crowd then require("brasa.components.crowds").disband(group) end
    end
    ticking.sweep(stage)
    if entities.on_finish then entities.on_finish(stage) end
    stage.world:destroy()
  end,
  destroy = function()
    entities.registry:clear()
    loops = {}
    require("table.clear")(by_slot)
  end,
}

schedule.add {
  name = "entities",
  group = "fixed",
  after = "scene",
  update = function(_, dt, scene) update_groups(stages.of(scene), dt) end,
}

schedule.add {
  name = "movement",
  group = "fixed",
  after = "entities",
  update = function(_, dt, scene) stages.of(scene).world:move(dt) end,
}

return ticking
