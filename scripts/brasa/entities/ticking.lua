-- What happens to a scene's entities in a tick: they follow edits to their definitions, update and move, and the dead
-- leave.

local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.entities")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local schedule = require("brasa.schedule")
local separately = require("brasa.entities.separately")
local stages = require("brasa.scenes.stages")

---@class brasa.Entity
---@field update? fun(self: brasa.Entity, dt: number) On each tick, kind by kind and in spawn order within a kind.

---@class brasa.Group
---@field due? integer How many members there were when the tick began. Only those update.
---@field varied? boolean Whether a member has had an `update` of its own.

---@class brasa.ticking
local ticking = {}

local slots, by_slot, focus, motions, looks = fields.slots, entities.by_slot, fields.focus, host.motions(), host.looks()
local getmetatable, rawget = getmetatable, rawget

fields.define {
  name = "update",
  follows = true,
  set = function(_, update, entity)
    if update then mistake.expect("field 'update'", "function", update) end
    local group = getmetatable(entity)
    group.varied = group.varied or update ~= group.definition.update
  end,
}

---@class brasa.KindCode
---@field update_members? function

---How many entities are fetched, and then updated, at a time.
local BATCH = 256

---Brings entities into the processor's cache. In a loop this short it waits for many at once, where an `update` would wait for
---each in turn.
---@param group brasa.Group
---@param first integer
---@param last integer
---@return number unused So that the reads are not optimised away.
local function fetch(group, first, last)
  local members, member_slots, sum = group.members, group.member_slots, 0
  if member_slots[last] - member_slots[first] == last - first then return 0 end -- in a row, which the processor foresees
  for index = first, last do
    if not rawget(members[index], "x") then sum = sum + motions[member_slots[index]].x end
  end
  return sum
end

---@param group brasa.Group
---@param first integer
---@param last integer
---@param update function
---@param dt number
local function update_members(group, first, last, update, dt)
  local members, member_slots = group.members, group.member_slots
  for index = first, last do
    local entity = members[index]
    if getmetatable(entity) == group then
      focus(entity, member_slots[index])
      update(entity, dt)
    end
  end
end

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
      -- A kind's copy waits for its second tick. The first often adds fields, and a trace of that would never fit again.
      local code = group.code
      local loop = code.update_members or update_members
      code.update_members = code.update_members or separately(update_members)
      for first = 1, group.due, BATCH do
        local last = math.min(first + BATCH - 1, group.due)
        fetch(group, first, last)
        loop(group, first, last, update, dt)
      end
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
    if slots[entity] and fields.own(entity, field.name) == nil then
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
  destroy = entities.reset,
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
