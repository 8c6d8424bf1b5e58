-- A state machine.

local checks = require("brasa.sprites.checks")
local mistake = require("brasa.mistake")
local natural = require("brasa.sprites.natural")
local notices = require("brasa.notices")
local timing = require("brasa.timing")

---One state of a machine. Its callbacks get the machine's owner.
---@class brasa.State
---@field frames? brasa.Frames An animation's name, or frames. A bare range takes the state's name as its prefix.
---@field speed? number Frames a second.
---@field loop? boolean By default it does not loop if it has a `next_state`, and otherwise as its animation does.
---@field duration? number Seconds after which it completes, whatever its animation does.
---@field next_state? string Entered when it completes, unless `on_complete` chooses another.
---@field on_enter? fun(owner: any)
---@field on_update? fun(owner: any, dt: number)
---@field on_exit? fun(owner: any)
---@field on_complete? fun(owner: any) When its animation ends, and after each round of a loop.

---States by name, and `start`, the name of the first one.
---@alias brasa.States table<string, brasa.State|string>

---An entity's states, and which of them it is in.
---@class brasa.Machine
local Machine = { __name = "state machine" }
Machine.__index = Machine

---@class brasa.MachineState: brasa.Machine, brasa.StateListener
---@field owner brasa.Entity
---@field slot? integer Its owner's, until that dies or loses its states.
---@field stage brasa.Stage
---@field states brasa.States
---@field added? table<string, brasa.State>
---@field name? string
---@field current? brasa.State
---@field previous_name? string
---@field entered integer The stage's tick.
---@field born integer
---@field completed boolean
---@field pending? string A change that waits for a callback to return.
---@field busy integer The game's tick while a callback runs. A tick, not a flag, so that an error cannot leave it set.

---@class brasa.machines
local machines = {}

local CHANGE_LIMIT, IDLE = 100, -1
local STATE = {
  frames = checks.ANY,
  speed = checks.AMOUNT,
  loop = checks.BOOLEAN,
  duration = checks.AMOUNT,
  next_state = checks.STRING,
  on_enter = checks.FUNCTION,
  on_update = checks.FUNCTION,
  on_exit = checks.FUNCTION,
  on_complete = checks.FUNCTION,
}

---@type brasa.rigs?
local rigs
local options = {}

local function check_state(name, state)
  checks.about(("state '%s'"):format(name), checks.fields, "state option", state, STATE)
end

---@param states brasa.States
function machines.check(states)
  for _, name in ipairs(natural.keys(states, "state")) do
    if name ~= "start" or type(states.start) ~= "string" then check_state(name, states[name]) end
  end
end

---@param self brasa.MachineState
---@param name any
---@return brasa.State?
local function find(self, name)
  local state = self.added and self.added[name] or self.states[name]
  return type(state) == "table" and state or nil
end

---@param self brasa.MachineState
---@return string[]
local function names_of(self)
  local names = {}
  for _, source in ipairs { self.states, self.added } do
    for name in pairs(source) do
      names[name] = find(self, name)
    end
  end
  return (natural.keys(names))
end

---@param self brasa.MachineState
---@param name any
---@return brasa.State
local function get(self, name) return find(self, name) or mistake.unknown("state", name, names_of(self)) or {} end

---@param self brasa.MachineState
---@return string?
local function first_name(self)
  local start = self.states.start
  if type(start) == "string" then return start end
  if start or find(self, "idle") then return start and "start" or "idle" end
  local names = names_of(self)
  if names[2] then
    mistake.raise("the states of '%s' need a first one, as in start = \"%s\"", getmetatable(self.owner).kind, names[1])
  end
  return names[1]
end

---@param self brasa.MachineState
---@param restart boolean
local function animate(self, restart)
  local state, slot = assert(self.current), assert(self.slot)
  if state.frames == nil then
    if rigs then rigs.release(slot) end
    return
  end
  rigs = rigs or require("brasa.sprites.rigs")
  options.speed, options.loop, options.restart = state.speed, state.loop, restart
  if state.loop == nil and state.next_state and not state.duration then options.loop = false end
  rigs.perform(slot, self.owner, state.frames, assert(self.name), options, self)
end

---Looks at the names in every state, since a rare one may first be entered in a player's hands. Missing frames are only
---a notice, since the entity may have another sprite by then.
---@param self brasa.MachineState
function machines.foresee(self)
  local kind, missing = getmetatable(self.owner).kind, nil
  for _, name in ipairs(names_of(self)) do
    local state = get(self, name)
    if state.next_state then get(self, state.next_state) end
    if state.frames ~= nil and not missing then
      rigs = rigs or require("brasa.sprites.rigs")
      local has_rig, rig = pcall(rigs.of, self.slot, self.owner)
      local ok, problem = true, nil
      if has_rig and not rig.layers then
        ok, problem = pcall(rig.sheet.get, rig.sheet, state.frames, name)
      end
      missing = not ok and ("%s (for the state '%s' of '%s')"):format(problem, name, kind) or nil
    end
  end
  notices.set("states of " .. kind, missing)
end

---Makes one change. Callbacks may ask for another, or kill the owner.
---@param self brasa.MachineState
---@param name string
local function change(self, name)
  local state, leaving = get(self, name), self.current
  if state.next_state then get(self, state.next_state) end
  self.pending, self.current = nil, nil -- so that an `on_exit` that fails is not run twice
  if leaving and leaving.on_exit then leaving.on_exit(self.owner) end
  if not self.slot then return end
  self.previous_name, self.name, self.current = self.name, name, state
  self.entered, self.completed, self.serial = self.stage.ticks, false, self.serial + 1
  if self.pending == name then self.pending = nil end
  animate(self, true)
  if state.on_enter then state.on_enter(self.owner) end
end

---Makes the changes that are waiting, and ends a callback's turn.
---@param self brasa.MachineState
local function settle(self)
  local count = 0
  while self.pending and self.slot do
    local name = self.pending --[[@as string]]
    self.busy, self.pending, count = IDLE, nil, count + 1
    if count > CHANGE_LIMIT then
      mistake.raise("the states '%s' and '%s' keep changing: %d times at once", self.name, name, CHANGE_LIMIT)
    end
    self.busy = timing.ticks
    change(self, name)
  end
  self.busy = IDLE
end

---@param self brasa.MachineState
---@param name? string
local function request(self, name)
  self.pending = name
  if self.busy ~= timing.ticks then settle(self) end
end

---Enters the first state, unless it is in one.
---@param self brasa.MachineState
function machines.start(self)
  if not self.current and self.slot and self.busy ~= timing.ticks then
    request(self, self.pending or find(self, self.name) and self.name or first_name(self))
  end
end

---@param self brasa.MachineState
local function complete(self)
  local state, was_busy = self.current, self.busy == timing.ticks
  if not state or not self.slot then return end
  self.completed, self.busy = true, timing.ticks
  if state.on_complete then state.on_complete(self.owner) end
  self.pending = self.pending or state.next_state
  if not was_busy then settle(self) end
end

---@param self brasa.MachineState
local function complete_animation(self)
  if self.current and not self.current.duration then complete(self) end
end

---@param owner brasa.Entity
---@param slot integer
---@param stage brasa.Stage
---@param states brasa.States
---@return brasa.MachineState
function machines.new(owner, slot, stage, states)
  return setmetatable({
    owner = owner,
    slot = slot,
    stage = stage,
    states = states,
    born = stage.ticks,
    entered = stage.ticks,
    completed = false,
    busy = IDLE,
    serial = 0,
    complete = complete_animation,
  }, Machine) --[[@as brasa.MachineState]]
end

---Takes up edited states without leaving the current state. If that has gone, it starts again.
---@param self brasa.MachineState
function machines.follow(self)
  if not self.current then return end
  self.current = find(self, self.name)
  if not find(self, self.pending) then self.pending = nil end
  if not self.current then return machines.start(self) end
  local leader = rigs and rigs.leader(assert(self.slot))
  -- An animation that the game has played over the state's own goes on.
  if self.current.frames == nil or not leader or leader.machine == self or not leader.frames then
    animate(self, false)
  end
end

---Runs one tick.
---@param self brasa.MachineState
---@param dt number
function machines.update(self, dt)
  if self.pending then settle(self) end
  if not self.current then machines.start(self) end
  local state, serial = self.current, self.serial
  if not state or not self.slot then return end
  if state.on_update then
    self.busy = timing.ticks
    state.on_update(self.owner, dt)
    if self.pending then settle(self) end
    self.busy = IDLE
  end
  if state.duration and not self.completed and serial == self.serial then
    if (self.stage.ticks - self.entered) / timing.rate >= state.duration then complete(self) end
  end
end

---@param self brasa.MachineState
---@return brasa.Animator? animator The one that plays its state.
local function animator_of(self)
  local leader = rigs and self.slot and rigs.leader(self.slot)
  return leader and leader.machine == self and leader or nil
end

---The machine as plain data, for a scene that carries on.
---@param self brasa.MachineState
---@return table
function machines.save(self)
  local ticks, animated = self.stage.ticks - self.entered, animator_of(self) ~= nil
  return {
    name = self.name,
    previous = self.previous_name,
    ticks = ticks,
    completed = self.completed,
    animated = animated,
    added = self.added,
  }
end

---Puts the machine back in a saved state, if it still has that, with no callback. Its owner's animation is back already.
---@param self brasa.MachineState
---@param data any
function machines.restore(self, data)
  for name, state in pairs(type(data) == "table" and type(data.added) == "table" and data.added or {}) do
    self.added = self.added or {}
    self.added[name] = self.added[name] or state
  end
  if type(data) ~= "table" or not find(self, data.name) or not checks.OFFSET.accepts(data.ticks) then return end
  self.name, self.current, self.previous_name = data.name, find(self, data.name), data.previous
  self.entered, self.completed, self.serial = self.stage.ticks - data.ticks, data.completed == true, self.serial + 1
  local carrying, slot = require("brasa.sprites.carrying"), assert(self.slot)
  if data.animated or self.current.frames == nil then
    local places = carrying.save(slot)
    animate(self, true)
    if self.current.frames ~= nil then carrying.restore(slot, places, true) end
  end
end

---@param self any
---@return brasa.MachineState
local function state_of(self)
  if getmetatable(self) ~= Machine then mistake.wrong("machine", "a machine (call its methods with a colon)", self) end
  return self
end

---@param self any
---@return brasa.MachineState
local function started(self)
  if not state_of(self).current then machines.start(self) end
  return self
end

---Leaves the current state and enters `name`, unless it is the current one. Called from a state's own callback, it
---waits until that returns.
---@param name string
function Machine:set_state(name)
  local state = state_of(self)
  if not state.slot then return end
  get(state, name)
  if name ~= state.name or not state.current then
    request(state, name)
  else
    state.pending = nil
  end
end

---Leaves the current state and enters it again.
function Machine:restart()
  local state = started(self)
  request(state, state.name)
end

---Adds a state to this machine alone, or replaces one. If it is the current one, the machine stays in it.
---@param name string
---@param definition brasa.State
---@return brasa.Machine self
function Machine:add_state(name, definition)
  local state = state_of(self)
  mistake.expect("state name", "string", name)
  check_state(name, definition)
  state.added = state.added or {}
  state.added[name] = definition
  if name == state.name and state.slot then machines.follow(state) end
  return self
end

---The current state's name.
---@return string?
function Machine:state() return started(self).name end

---The name of the state before the current one.
---@return string?
function Machine:previous() return started(self).previous_name end

---The names of its states, in natural order.
---@return string[]
function Machine:state_names() return (names_of(state_of(self))) end

---Seconds since the current state was entered.
---@return number
function Machine:time()
  local state = started(self)
  return (state.stage.ticks - state.entered) / timing.rate
end

---The place of the current frame in the state's animation, from 1, or `nil` if it has none.
---@return integer?
function Machine:frame()
  local animator = animator_of(started(self))
  return animator and animator:frame()
end

---How much of the state's duration or animation has passed, from 0 to 1. With neither it is 0.
---@return number
function Machine:progress()
  local state = started(self)
  local duration, animator = state.current and state.current.duration, animator_of(state)
  if duration then return duration > 0 and math.min(self:time() / duration, 1) or 1 end
  return animator and animator:progress() or state.completed and 1 or 0
end

---Whether the current state has completed, which a looping one has after its first round.
---@return boolean
function Machine:is_complete() return started(self).completed end

return machines
