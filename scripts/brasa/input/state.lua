-- What is down and where the pointer is, as a list of events leaves them. The game has one such state, which moves on
-- with each tick, and the tools have another, which moves on with each frame.

local controls = require("brasa.input.controls")
local feed = require("brasa.input.feed")
local touches = require("brasa.input.touches")
local types = require("brasa.host.types")
local utf8 = require("brasa.input.utf8")

jit.off(true, true) -- this runs once a tick or an event, so compiling it would only make frames uneven

---@class brasa.input_state
local state = {}

local IS, COUNT, MOUSE, LEFT_CTRL = feed.HAPPENINGS, controls.COUNT, controls.MOUSE, controls.LEFT_CTRL

---An analog control goes down at one value and up at a lower one, so that it cannot flutter.
local DOWN_AT, UP_AT = 0.5, 0.4

---Parts of a notch come as floats, which add up to 1 only this nearly.
local WHOLE_NOTCH = 0.999

---Gets each event first, and returns true to keep a press from the state. `modifiers` is as in the state.
---@alias brasa.InputFilter fun(happening: integer, code: integer, device: integer, x: number, y: number, modifiers: integer): boolean?

---A slot is a control's code, plus `controls.COUNT` times the pad's number for a pad's.
---@class brasa.InputState
---@field step integer How many lists have been applied.
---@field values table<integer, number> By slot.
---@field down table<integer, boolean>
---@field pressed_at table<integer, integer> By slot, the step of the last press.
---@field released_at table<integer, integer>
---@field press_x table<integer, number> By mouse button, where it was last pressed.
---@field press_y table<integer, number>
---@field x number
---@field y number
---@field wheel_x number
---@field wheel_y number
---@field text string Typed in this step.
---@field last_pressed? integer The code of the last control that went down in this step.
---@field modifiers integer Bits 0 to 7 are the left and then the right Ctrl, Shift, Alt and GUI keys.
---@field device "keyboard"|"mouse"|"touch"|"pad" What was used last.
---@field leader? integer The finger, or 0 for the mouse, that holds "mouse:left" down.
---@field pads table<integer, boolean> Which are plugged in.
---@field unplugged_at? integer The step in which a pad was last pulled out.
---@field wheel_rest table<integer, number> By axis, the part of a notch that has not yet made a press.
---@field touches brasa.Touches
---@field on_change? fun() Called after a control goes down or up.

---@param on_change? fun()
---@return brasa.InputState
function state.new(on_change)
  return {
    step = 0,
    values = {},
    down = {},
    pressed_at = {},
    released_at = {},
    press_x = {},
    press_y = {},
    x = 0,
    y = 0,
    wheel_x = 0,
    wheel_y = 0,
    wheel_rest = {},
    text = "",
    modifiers = 0,
    device = "keyboard",
    pads = {},
    touches = touches.new(),
    on_change = on_change,
  }
end

---The modifiers with the two sides merged: 1 for Ctrl, 2 for Shift, 4 for Alt and 8 for GUI.
---@param modifiers integer
---@return integer
function state.either_side(modifiers) return (bit.band(bit.bor(modifiers, bit.rshift(modifiers, 4)), 15)) end

---`modifiers` after an event.
---@return integer
function state.follow_modifiers(modifiers, happening, code, x)
  if happening == IS.keys_lost then return 0 end
  if happening ~= IS.key or code < LEFT_CTRL or code > LEFT_CTRL + 7 then return modifiers end
  local flag = bit.lshift(1, code - LEFT_CTRL)
  return x > 0 and bit.bor(modifiers, flag) or bit.band(modifiers, bit.bnot(flag))
end

---@param self brasa.InputState
---@param slot integer
---@param value number
local function set(self, slot, value)
  local was_down = self.down[slot] or false
  local is_down = value >= (was_down and UP_AT or DOWN_AT)
  self.values[slot] = value
  if is_down == was_down then return end
  self.down[slot] = is_down
  if is_down then
    self.pressed_at[slot], self.last_pressed = self.step, slot % COUNT
  else
    self.released_at[slot] = self.step
  end
  if slot >= LEFT_CTRL and slot <= LEFT_CTRL + 7 then
    local which = (slot - LEFT_CTRL) % 4
    local either, last = self.down[LEFT_CTRL + which] or self.down[LEFT_CTRL + 4 + which], self.last_pressed
    set(self, controls.MODIFIER + which, either and 1 or 0)
    self.last_pressed = last
  end
  if self.on_change then self.on_change() end
end

local function let_go(self, first, last)
  for slot = first, last do
    if self.values[slot] then set(self, slot, 0) end
  end
end

---A trackpad or a smooth wheel turns by small parts of a notch, which add up to one press.
local function turn_wheel(self, first, notches)
  if notches == 0 then return end
  local rest = self.wheel_rest[first] or 0
  local turned = notches + (rest * notches > 0 and rest or 0)
  self.wheel_rest[first] = math.abs(turned) < WHOLE_NOTCH and turned or 0
  if math.abs(turned) < WHOLE_NOTCH then return end
  set(self, notches < 0 and first or first + 1, 1)
  set(self, notches < 0 and first or first + 1, 0)
end

---@type table<integer, fun(self: brasa.InputState, code: integer, device: integer, x: number, y: number)>
local APPLY = {
  [IS.key] = function(self, code, _, x)
    if x < 2 then set(self, code, x) end
  end,
  [IS.pad] = function(self, code, device, x) set(self, device * COUNT + code, x) end,
  [IS.pointer_down] = function(self, code, device, x, y)
    if code == MOUSE then
      touches.begin(self.touches, device, x, y)
      if self.leader then return end
      self.leader = device
    end
    self.x, self.y, self.press_x[code], self.press_y[code] = x, y, x, y
    set(self, code, 1)
  end,
  [IS.pointer_move] = function(self, _, device, x, y)
    touches.move(self.touches, device, x, y)
    if device == (self.leader or 0) then
      self.x, self.y = x, y
    end
  end,
  [IS.pointer_up] = function(self, code, device, x, y)
    if code == MOUSE then
      touches.finish(self.touches, device, x, y)
      if self.leader ~= device then return end
      self.leader = nil
    end
    self.x, self.y = x, y
    set(self, code, 0)
  end,
  [IS.wheel] = function(self, _, _, x, y)
    self.wheel_x, self.wheel_y = self.wheel_x + x, self.wheel_y + y
    turn_wheel(self, controls.WHEEL, x)
    turn_wheel(self, controls.WHEEL + 2, y)
  end,
  [IS.text] = function(_, code) utf8.add(code) end,
  [IS.composition] = function() end,
  [IS.layout_changed] = function() end,
  [IS.pad_added] = function(self, _, device) self.pads[device] = true end,
  [IS.pad_removed] = function(self, _, device)
    self.pads[device], self.unplugged_at = false, self.step
    let_go(self, device * COUNT + controls.PAD, (device + 1) * COUNT - 1)
  end,
  [IS.keys_lost] = function(self)
    let_go(self, 0, MOUSE - 1)
    let_go(self, COUNT, (types.PAD_LIMIT + 1) * COUNT - 1)
  end,
  [IS.pointers_lost] = function(self)
    self.leader = nil
    touches.cancel(self.touches)
    let_go(self, MOUSE, controls.WHEEL - 1)
  end,
}

---Moves on by one tick or frame.
---@param self brasa.InputState
---@param events brasa.InputEvents
---@param dt number
---@param filter? brasa.InputFilter
function state.apply(self, events, dt, filter)
  self.step, self.wheel_x, self.wheel_y, self.last_pressed = self.step + 1, 0, 0, nil
  touches.advance(self.touches, dt)
  for at = 1, events.size, feed.STRIDE do
    local happening, code, device, x, y = events[at], events[at + 1], events[at + 2], events[at + 3], events[at + 4]
    self.modifiers = state.follow_modifiers(self.modifiers, happening, code, x)
    if happening == IS.key and x == 1 then self.device = "keyboard" end
    if happening == IS.pad and x >= DOWN_AT then self.device = "pad" end
    if happening == IS.pointer_down then self.device = device == 0 and "mouse" or "touch" end
    if not (filter and filter(happening, code, device, x, y, self.modifiers)) then
      APPLY[happening](self, code, device, x, y)
    end
  end
  self.text = utf8.take()
end

---Makes everything that has happened so far old news, while what is down stays down.
---@param self brasa.InputState
function state.forget_presses(self)
  self.pressed_at, self.released_at, self.last_pressed = {}, {}, nil
  self.text, self.wheel_x, self.wheel_y = "", 0, 0
  touches.spoil_taps(self.touches)
end

return state
