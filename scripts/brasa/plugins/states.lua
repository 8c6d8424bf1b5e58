-- Entities' state machines.

local carried = require("brasa.save.carried")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local schedule = require("brasa.schedule")
local sift = require("brasa.sift")
local stages = require("brasa.scenes.stages")

---@class brasa.Entity
---@field states? brasa.States|false Gives it a state machine.
local Entity = entities.Entity

---@class brasa.Stage
---@field machines? brasa.MachineState[] In the order of their making. Those that have ended stay until its next update.

---Loaded with the first machine.
---@type brasa.machines
local machines

---@type table<brasa.Entity, brasa.MachineState>
local by_entity = {}

---The tables of states that have been checked since the last reload: their form, or their names too.
local checked, edited = setmetatable({}, { __mode = "k" }), false
local NO_STATES = {}
local ENDED_STAGE = { ticks = 0 } ---@type any

local function stop(_, entity)
  local machine = by_entity[entity]
  if machine then
    machine.slot, by_entity[entity] = nil, nil
  end
end

local function check(states)
  if checked[states] then return end
  mistake.expect("field 'states'", "table", states)
  machines.check(states)
  checked[states] = "form"
end

---@param slot integer
---@param entity brasa.Entity
---@param states brasa.States
---@return brasa.MachineState
local function give(slot, entity, states)
  machines = machines or require("brasa.states.machine")
  check(states)
  local machine, stage = by_entity[entity], getmetatable(entity).stage
  if not machine then
    machine = machines.new(entity, slot, stage, states)
    by_entity[entity], stage.machines = machine, stage.machines or {}
    table.insert(stage.machines, machine)
  elseif machine.states ~= states then
    machine.states = states
    machines.follow(machine)
  end
  return machine
end

fields.define {
  name = "states",
  follows = true,
  set = function(slot, states, entity)
    if states then
      give(slot, entity, states)
    else
      stop(slot, entity)
    end
  end,
}

entities.on_remove("states", stop)

entities.on_set_up("states", function(_, entity)
  local machine = machines and by_entity[entity]
  if not machine then return end
  if checked[machine.states] == "form" then
    machines.foresee(machine)
    checked[machine.states] = "names"
  end
  machines.start(machine)
end)

loading.on_commit("states", function()
  checked, edited = setmetatable({}, { __mode = "k" }), true
end)

---The entity's state machine. One without `states` gets an empty machine, and a dead one's does nothing.
---@return brasa.Machine
function Entity:machine()
  if by_entity[self] then return by_entity[self] end
  local slot = entities.slot_of(self)
  if slot then return (give(slot, self, NO_STATES)) end
  machines = machines or require("brasa.states.machine")
  local ended = machines.new(self, 0, ENDED_STAGE, NO_STATES)
  ended.slot = nil
  return ended
end

---Leaves the current state and enters `name`, unless it is the current one.
---@param name string
function Entity:set_state(name) Entity.machine(self):set_state(name) end

---The name of its current state.
---@return string?
function Entity:current_state()
  local machine = entities.slot_of(self) and by_entity[self]
  return machine and machine:state()
end

carried.add {
  name = "states",
  of = "entity",
  save = function(entity) return by_entity[entity] and machines.save(by_entity[entity]) end,
  restore = function(entity, data)
    if by_entity[entity] then machines.restore(by_entity[entity], data) end
  end,
}

schedule.add {
  name = "follow_states",
  group = "setup",
  after = "follow_sprites",
  update = function()
    if not edited then return end
    for _, stage in ipairs(stages.stack) do
      for _, machine in ipairs(stage.machines or NO_STATES) do
        if machine.slot then
          check(machine.states)
          machines.follow(machine)
        end
      end
    end
    edited = false
  end,
}

local function is_live(machine) return machine.slot end

schedule.add {
  name = "states",
  group = "simulation",
  after = "animation",
  update = function(_, dt, scene)
    local stage = stages.of(scene)
    local list, ticks, any_ended = stage.machines, stage.ticks, false
    if not list then return end
    local update = machines.update
    for index = 1, #list do
      local machine = list[index]
      if not machine.slot then
        any_ended = true
      elseif machine.born < ticks then
        update(machine, dt)
      end
    end
    if any_ended then sift(list, is_live) end
  end,
}
