-- The test kit's hands. Everything goes through SDL's event queue and virtual joysticks, and the game sees it on the
-- next tick.

local bindings = require("brasa.input.bindings")
local controls = require("brasa.input.controls")
local host = require("brasa.host.input")
local mistake = require("brasa.mistake")
local simulate = require("brasa.host.simulate")
local utf8 = require("brasa.input.utf8")

---@class brasa.TestGame
---@field package mouse_x? number
---@field package mouse_y? number
---@field package fingers? table<integer, number[]>
local Game = require("brasa.test").Game

local WHEEL_TURNS = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }
local STICKS = controls.STICKS

---@param self brasa.TestGame
---@param player integer
local function plug_up_to(self, player)
  while not host.pad_name(player) do
    self:plug()
  end
end

---The controls with which a player would work an action.
---@param name string
---@param player integer
---@return integer[]
local function chord_for(name, player)
  local binding = bindings.find(name, player)
  if not binding then return controls.parse(name) or bindings.unknown(name, true) or {} end
  if binding.is_axis then mistake.raise("'%s' is an axis: name a direction, such as '%s.left'", name, name) end
  local first = bindings.names(binding, player)[1]
  if first then return controls.chord(first) end
  return { binding.stick or mistake.raise("player %d has no control for '%s'", player, name) }
end

---@param self brasa.TestGame
---@param name string
---@param player? integer
---@param value number
local function move_controls(self, name, player, value)
  self:scene()
  player = bindings.check_player(player or 1)
  local chord, down = chord_for(name, player), value > 0
  for index = 1, #chord do
    local code = chord[down and index or #chord + 1 - index]
    if code >= controls.PAD then
      plug_up_to(self, player)
      simulate.pad(player, code, value)
    elseif code >= controls.MODIFIER then
      simulate.key(controls.LEFT_CTRL + code - controls.MODIFIER, down)
    elseif code >= controls.WHEEL then
      if down then simulate.wheel(unpack(WHEEL_TURNS[code - controls.WHEEL + 1])) end
    elseif code >= controls.MOUSE then
      simulate.pointer(down and "pointer_down" or "pointer_up", code, 0, self.mouse_x or 0, self.mouse_y or 0)
    else
      simulate.key(code, down)
    end
  end
end

---Holds down an action, a key, a button or a chord, such as "move.left", "w" or "pad:a". No tick runs.
---@param name string
---@param player? integer 1 by default. A gamepad is plugged in if it is needed.
---@param value? number How far a trigger is pulled; 1 by default.
function Game:hold(name, player, value)
  mistake.expect("argument 'value' of game:hold", "number", value or 1)
  move_controls(self, name, player, value or 1)
end

---Lets go of what `hold` holds. No tick runs.
---@param name string
---@param player? integer
function Game:release(name, player) move_controls(self, name, player, 0) end

---Holds, runs a tick, lets go and runs another.
---@param name string
---@param player? integer
function Game:press(name, player)
  self:hold(name, player)
  self:step()
  self:release(name, player)
  self:step()
end

---Repeats a key that is held, as the system does. No tick runs.
---@param name string
function Game:repeat_key(name) return self:scene() and simulate.key(controls.chord(name)[1], true, true) end

---Moves the mouse to a point in game pixels. No tick runs.
---@param x number
---@param y number
function Game:point(x, y)
  simulate.pointer("pointer_move", controls.MOUSE, 0, x, y)
  self.mouse_x, self.mouse_y = x, y
end

---Moves the mouse to a point and presses its left button, as `press` does.
---@param x number
---@param y number
function Game:click_at(x, y)
  self:point(x, y)
  self:press("mouse:left")
end

---Turns the wheel by notches down and to the right. No tick runs.
---@param down number
---@param right? number
function Game:scroll(down, right) return self:scene() and simulate.wheel(right or 0, down) end

---Puts a finger on the screen, or moves it there. No tick runs.
---@param x number
---@param y number
---@param finger? integer 1 by default.
function Game:touch(x, y, finger)
  finger, self.fingers = finger or 1, self.fingers or {}
  simulate.pointer(self.fingers[finger] and "pointer_move" or "pointer_down", controls.MOUSE, finger, x, y)
  self.fingers[finger] = { x, y }
end

---Lifts a finger. No tick runs.
---@param finger? integer 1 by default.
function Game:lift(finger)
  finger = finger or 1
  local place = self.fingers and self.fingers[finger] or mistake.raise("finger %s is not down", finger) or {}
  simulate.pointer("pointer_up", controls.MOUSE, finger, place[1], place[2])
  self.fingers[finger] = nil
end

---Types text and runs a tick.
---@param text string
function Game:type(text)
  mistake.expect("argument 'text' of game:type", "string", text)
  local offset = 0
  while offset < #text do
    local following = utf8.step(text, offset, 1)
    simulate.text(text:sub(offset + 1, following), true)
    offset = following
  end
  self:step()
end

---Shows an input method's unfinished text, of up to 31 bytes, and runs a tick. `type` finishes it.
---@param text string
function Game:compose(text)
  simulate.text(text, false)
  self:step()
end

---Takes the focus from the window. No tick runs.
function Game:lose_focus()
  self.fingers = nil
  simulate.blur()
end

---Plugs in a gamepad. No tick runs.
---@return integer player
function Game:plug() return self:scene() and simulate.plug() end

---Unplugs a gamepad. No tick runs.
---@param player? integer 1 by default.
function Game:unplug(player) return self:scene() and simulate.unplug(player or 1) end

---Tilts a stick, with `x` and `y` from -1 to 1. No tick runs.
---@param stick "left"|"right"
---@param x number
---@param y number
---@param player? integer 1 by default.
function Game:tilt(stick, x, y, player)
  mistake.expect("argument 'x' of game:tilt", "number", x)
  mistake.expect("argument 'y' of game:tilt", "number", y)
  local first = STICKS[stick] or mistake.unknown("stick", stick, STICKS)
  player = bindings.check_player(player or 1)
  plug_up_to(self, player)
  simulate.pad(player, x < 0 and first or first + 1, math.abs(x))
  simulate.pad(player, y < 0 and first + 2 or first + 3, math.abs(y))
end

---The strength at which a gamepad shakes, from 0 to 1.
---@param player? integer 1 by default.
---@return number
function Game:rumble(player) return self:scene() and (simulate.motors(player or 1)) end
