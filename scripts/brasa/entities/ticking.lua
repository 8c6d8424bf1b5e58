-- What happens to a scene's entities between ticks: they follow edits to their definitions, and the dead leave.

local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.entities")
local loading = require("brasa.loading")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")
local unrolled = require("brasa.traces.unrolled")

---@class brasa.ticking
local ticking = {}

local slots, by_slot, looks = fields.slots, entities.by_slot, host.looks()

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

---@type function?
local follow_fields

---Makes every live entity follow what has changed in its definition.
function ticking.follow_definitions()
  if not follow_fields then
    local following = {}
    for _, field in ipairs(fields.list) do
      if field.follows then table.insert(following, field) end
    end
    local step = "if definition.NAME ~= applied.NAME then apply(group, ITEM) end"
    follow_fields = unrolled("group, definition, applied", step, following, { apply = apply })
    jit.off(follow_fields) -- each definition has other fields, so a trace would be a chain of failing guards
  end
  for _, stage in ipairs(stages.stack) do
    for _, group in ipairs(stage.groups) do
      if group.idle > 0 then require("brasa.components.crowds").follow_definition(group) end
      follow_fields(group, group.definition, group.applied)
    end
  end
end
jit.off(ticking.follow_definitions)

---@class brasa.Group
---@field thinned? boolean Whether it has lost a member, so that the rest no longer lie in a row in memory.

---@param group brasa.Group
local function drop_dead(group)
  local members, member_slots = group.members, group.member_slots
  group.thinned = true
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
    if #group.members > group.living then drop_dead(group) end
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

return ticking
