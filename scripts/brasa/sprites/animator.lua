-- What plays an entity's sprite, or one slot of it: the Lua side of a playhead.

local checks = require("brasa.sprites.checks")
local host = require("brasa.host.animation")
local mistake = require("brasa.mistake")
local new_table = require("table.new")

---What one entity changes of an animation, until it plays another.
---@class brasa.PlayOptions
---@field speed? number Frames a second.
---@field loop? boolean
---@field on_complete? fun(entity: brasa.Entity) Replaces the definition's.
---@field restart? boolean Starts it again even if it is the current one.

---Controls the animation of an entity, or of one of its slots. Frames count from 1.
---@class brasa.Animator
local Animator = { __name = "animator" }
Animator.__index = Animator

---A state machine, as the animation of its state sees it.
---@class brasa.StateListener
---@field serial integer Changes with its state.
---@field complete fun(machine: any)

---@class brasa.AnimatorState: brasa.Animator
---@field entity brasa.Entity
---@field playhead integer 0 once it is freed.
---@field head any The host's record. It is kept because indexing the array allocates wherever Lua is not compiled.
---@field sheet? brasa.Sheet
---@field current? brasa.Animation None in an empty slot, or once it is freed.
---@field frames? brasa.Frames What was asked for; nothing while it plays its sprite's first animation.
---@field prefix? string
---@field asked? string The frame or animation that its sprite names.
---@field own_speed? number
---@field own_loop? boolean
---@field own_complete? function
---@field machine? brasa.StateListener The machine whose state is playing.
---@field composite? brasa.Composite
---@field slot? brasa.Slot
---@field following? boolean Whether it plays what its whole composite was last told to.

---@class brasa.animators
---@field by_playhead table<integer, brasa.AnimatorState|false>
local animators = { by_playhead = {} }

local playheads, by_playhead = host.playheads(), animators.by_playhead
local FIELD_COUNT = 16
local OPTIONS =
  { speed = checks.AMOUNT, loop = checks.BOOLEAN, on_complete = checks.FUNCTION, restart = checks.BOOLEAN }

---@param entity brasa.Entity
---@param playhead integer
---@return brasa.AnimatorState
function animators.new(entity, playhead)
  -- In a full table, clearing a field that is not set would rehash it on every change of animation.
  local self = setmetatable(new_table(0, FIELD_COUNT), Animator) --[[@as brasa.AnimatorState]]
  self.entity, self.playhead, self.head = entity, playhead, playheads[playhead]
  if playhead ~= 0 then by_playhead[playhead] = self end
  return self
end

---@param self brasa.AnimatorState
function animators.free(self)
  host.remove(self.playhead)
  by_playhead[self.playhead], self.playhead, self.current, self.sheet, self.machine = false, 0, nil, nil, nil
  self.head = playheads[0]
end

---@param self brasa.AnimatorState
local function rewind(self)
  host.seek(self.playhead, self.current.clip, 0)
  self.head.fresh = true
end

---Gives the host the definition's settings, under the entity's own.
---@param self brasa.AnimatorState
local function configure(self)
  local head, animation, loop = self.head, assert(self.current), self.own_loop
  if loop == nil then loop = animation.loop end
  head.speed, head.loop, head.reports_frames = self.own_speed or animation.speed, loop, animation.events ~= nil
  head.reports_completion = (self.own_complete or animation.on_complete or self.machine) ~= nil
  if loop and head.finished then rewind(self) end
end
animators.configure = configure

---@param self brasa.AnimatorState
---@param animation brasa.Animation
local function begin(self, animation)
  self.current, self.own_speed, self.own_loop, self.own_complete, self.machine = animation, nil, nil, nil, nil
  self.head.paused = false
  rewind(self)
end

---@param self brasa.AnimatorState
---@param animation brasa.Animation
local function replace(self, animation)
  self.current = animation
  host.replace(self.playhead, animation.clip)
end

---Changes the sheet. The animation goes on where it is if the new sheet has it too.
---@param self brasa.AnimatorState
---@param sheet? brasa.Sheet
---@param asked? string
function animators.bind(self, sheet, asked)
  local head, previous, was_asked = self.head, self.current, self.asked
  self.sheet, self.asked, head.hidden = sheet, asked, sheet == nil
  if not sheet then
    self.current, self.frames, self.machine, head.finished = nil, nil, nil, true
    return
  end
  local kept = self.frames and (asked == nil or asked == was_asked) and sheet:find(self.frames, self.prefix)
  local animation = kept or sheet:get(asked or sheet.start or sheet.frames[1].name, "")
  if kept or (previous and not self.frames and previous.name == animation.name and asked == was_asked) then
    replace(self, animation)
  else
    self.frames = nil
    begin(self, animation)
  end
  configure(self)
end

---@param options? brasa.PlayOptions
function animators.check_options(options)
  if options ~= nil then checks.fields("option", options, OPTIONS) end
end

---Plays an animation of its sheet.
---@param self brasa.AnimatorState
---@param animation brasa.Animation
---@param frames? brasa.Frames What was asked for, by which it is found again after an edit.
---@param prefix? string
---@param options? brasa.PlayOptions
---@param machine? brasa.StateListener Whose state this is. If it was so before, the state was edited and goes on.
function animators.perform(self, animation, frames, prefix, options, machine)
  if options and options.restart then
    begin(self, animation)
  elseif machine and machine == self.machine then
    self.own_speed, self.own_loop = nil, nil
    replace(self, animation)
  elseif animation ~= self.current then
    begin(self, animation)
  end
  self.frames, self.prefix, self.machine = frames, prefix, machine or self.machine
  if options then
    self.own_speed, self.own_complete = options.speed or self.own_speed, options.on_complete or self.own_complete
    if options.loop ~= nil then self.own_loop = options.loop end
  end
  configure(self)
end

---Puts `self` in step with another that plays an animation of the same name.
---@param self brasa.AnimatorState
---@param other brasa.AnimatorState
function animators.align(self, other)
  local head, model = self.head, other.head
  head.frame, head.remaining, head.paused = model.frame % #self.current.frames, model.remaining, model.paused
  head.finished, head.fresh = model.finished and not head.loop, model.fresh
  host.replace(self.playhead, self.current.clip)
end

local dispatching = false

---Runs the callbacks of the events that the host has now. Those that they cause wait for the next tick.
---@param outermost? boolean Whether no callback can be running, although an error may have left one unfinished.
function animators.dispatch(outermost)
  if dispatching and not outermost then return end
  dispatching = true
  for _ = 1, host.event_count() do
    local playhead, frame = host.take_event()
    local self = by_playhead[playhead]
    local animation = self and self.current
    if self and animation and frame >= 0 then
      local callback = animation.events and animation.events[frame + 1]
      if callback then callback(self.entity, frame + 1) end
    elseif self and animation then
      local leads = not self.following or self.composite.leader == self
      local callback, machine = leads and self.own_complete or animation.on_complete, leads and self.machine
      local serial = machine and machine.serial
      if callback then callback(self.entity) end
      if machine and machine.serial == serial then machine.complete(machine) end
    end
  end
  dispatching = false
end

---@param self any
---@return brasa.AnimatorState
local function state_of(self)
  if getmetatable(self) ~= Animator then
    mistake.wrong("animator", "an animator (call its methods with a colon)", self)
  end
  return self
end

---Plays an animation, a frame or a range. The current one goes on without restarting; no name means that one.
---@param name? string
---@param options? brasa.PlayOptions
function Animator:play(name, options)
  local state = state_of(self)
  local current = state.current
  if name ~= nil and type(name) ~= "string" then mistake.wrong("animation", "a name", name) end
  animators.check_options(options)
  if not current then return end
  local animation = name and state.sheet:get(name, "") or current
  if options or animation ~= current or (name and not state.frames) then
    if state.composite then
      state.following, state.composite.settled = false, false
    end
    animators.perform(state, animation, name or state.frames, name and "" or state.prefix, options)
  end
  state.head.paused = false
end

---Holds the current frame until `play`.
function Animator:pause()
  local state = state_of(self)
  if state.current then state.head.paused = true end
  if state.composite then state.composite.settled = false end
end

---Jumps to the start of a frame, without its event. An animation that had ended goes on from there.
---@param frame integer
function Animator:seek(frame)
  local state = state_of(self)
  local animation = state.current
  if not animation then return end
  if not animation.frames[frame] then
    mistake.wrong("frame", ("a whole number from 1 to %d"):format(#animation.frames), frame)
  end
  host.seek(state.playhead, animation.clip, frame - 1)
end

---Goes back to the beginning.
function Animator:reset()
  local state = state_of(self)
  if state.current then rewind(state) end
end

---Advances by hand, even while paused, and runs the callbacks that are due.
---@param seconds number
function Animator:step(seconds)
  local state = state_of(self)
  checks.value("argument 'seconds' of animator:step", checks.AMOUNT, seconds)
  if not state.current then return end
  host.step(state.playhead, seconds)
  animators.dispatch()
end

local function override(self, key, rule, what, value)
  local state = state_of(self)
  if value ~= nil then checks.value(what, rule, value) end
  state[key] = value
  if key == "own_complete" and state.composite then
    state.following, state.composite.settled = state.composite.leader == state, false
  end
  if state.current then configure(state) end
end

---Sets this entity's frames a second until another animation plays. `nil` goes back to the definition's.
---@param speed? number
function Animator:set_speed(speed) override(self, "own_speed", checks.AMOUNT, "speed", speed) end

---Chooses whether it loops, until another animation plays. `nil` goes back to the definition's.
---@param loop? boolean
function Animator:set_loop(loop) override(self, "own_loop", checks.BOOLEAN, "loop", loop) end

---Replaces `on_complete` until another animation plays. `nil` goes back to the definition's.
---@param callback? fun(entity: brasa.Entity)
function Animator:set_on_complete(callback) override(self, "own_complete", checks.FUNCTION, "on_complete", callback) end

---The current animation's name, or the frame or range that is played. An empty slot has none.
---@return string?
function Animator:animation()
  local state = state_of(self)
  local animation = state.current
  if not animation then return nil end
  return animation.name ~= "" and animation.name or state.frames --[[@as string]] or animation.frames[1].name
end

---The names of the animations that it can play, in natural order.
---@return string[]
function Animator:animations()
  local sheet = state_of(self).sheet
  return (require("brasa.sprites.natural").keys(sheet and sheet.recipes or {}))
end

---The current frame's place in the animation.
---@return integer
function Animator:frame() return state_of(self).head.frame + 1 end

---The current frame's name in its sheet.
---@return string?
function Animator:frame_name()
  local state = state_of(self)
  return state.current and state.current.frames[state.head.frame + 1].name
end

---How many frames the animation has.
---@return integer
function Animator:frame_count()
  local animation = state_of(self).current
  return animation and #animation.frames or 0
end

---How much of the animation, or of this round of a loop, has played, from 0 to 1.
---@return number
function Animator:progress() return (host.progress(state_of(self).playhead)) end

---Frames a second.
---@return number
function Animator:speed() return state_of(self).head.speed end

---Whether it loops.
---@return boolean
function Animator:is_looping() return state_of(self).head.loop end

---Whether it is neither paused nor complete.
---@return boolean
function Animator:is_playing()
  local state = state_of(self)
  local head = state.head
  return state.current ~= nil and not head.paused and not head.finished
end

---Whether it does not loop and has ended.
---@return boolean
function Animator:is_complete()
  local state = state_of(self)
  return state.current ~= nil and state.head.finished
end

return animators
