-- Calling each entity's `update`, kind by kind, and then moving it.

local fields = require("brasa.entities.fields")
local host = require("brasa.host.entities")
local mistake = require("brasa.mistake")
local schedule = require("brasa.schedule")
local separately = require("brasa.traces.separately")
local slots = require("brasa.entities.slots")
local stages = require("brasa.scenes.stages")

---@class brasa.Entity
---@field update? fun(self: brasa.Entity, dt: number) On each tick, kind by kind and in spawn order within a kind.

---@class brasa.Group
---@field due? integer How many members there were when the tick began. Only those update.
---@field varied? boolean Whether a member has had an `update` of its own.

local focus, motions, getmetatable, rawget = slots.focus, host.motions(), getmetatable, rawget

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
        if group.thinned then fetch(group, first, last) end
        loop(group, first, last, update, dt)
      end
    end
  end
end
jit.off(update_groups)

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
