-- The module brasa.input.

local actions = require("brasa.input.actions")
local bindings = require("brasa.input.bindings")
local buttons = require("brasa.input.buttons")
local controls = require("brasa.input.controls")
local host = require("brasa.host.input")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local timing = require("brasa.timing")
local touches = require("brasa.input.touches")
local types = require("brasa.host.types")
local typing = require("brasa.input.typing")

---Keys, the mouse, fingers and gamepads, as they stood at the start of the tick. Where a function takes an action, it
---also takes a key, a button or a chord, such as "space", "mouse:left" or "ctrl+s". Without a player, any player counts.
---@class brasa.input
local input = {}

local BUTTONS = { left = 0, middle = 1, right = 2, back = 3, forward = 4 }
local track = actions.track

---Names actions. Each is a control, a list of controls, or an axis: `{ left, right, up, down, stick, dead_zone }`.
---@param given table<string, string|string[]|table>
---@param player? integer Binds for this player alone.
function input.bind(given, player) bindings.bind(given, bindings.check_player(player)) end

---The usual axis for moving, to give to `bind`: the arrows, WASD, the D-pad and the left stick.
---@return table
function input.directions()
  return {
    left = { "left", "a", "pad:left" },
    right = { "right", "d", "pad:right" },
    up = { "up", "w", "pad:up" },
    down = { "down", "s", "pad:down" },
    stick = "left",
  }
end

---Whether the action went down since the last tick.
---@param action string
---@param player? integer
---@return boolean
function input.pressed(action, player) return track(action, player).pressed_at == actions.state.step end

---Whether the action is down.
---@param action string
---@param player? integer
---@return boolean
function input.held(action, player) return track(action, player).held end

---Whether the action was let go since the last tick.
---@param action string
---@param player? integer
---@return boolean
function input.released(action, player) return track(action, player).released_at == actions.state.step end

---An axis's direction, never longer than 1. For any other action, x is how far it is pushed, from 0 to 1.
---@param action string
---@param player? integer
---@return number x
---@return number y
function input.axis(action, player)
  local x, y = actions.axis(track(action, player))
  return x, y
end

---Whether the action was pressed within the last `seconds`. It answers `true` once for each press, so ask it last.
---@param action string
---@param seconds? number 0.1 by default.
---@param player? integer
---@return boolean
function input.buffered(action, seconds, player)
  if seconds ~= nil then mistake.expect("argument 'seconds' of input.buffered", "number", seconds) end
  local found = track(action, player)
  local age = actions.state.step - found.pressed_at
  if found.spent_at == found.pressed_at or age > timing.ticks_in(seconds or 0.1) then return false end
  found.spent_at = found.pressed_at
  return true
end

---The name of a key or button that went down since the last tick, or `nil`.
---@return string?
function input.any_pressed()
  host.start_pads()
  local code = actions.state.last_pressed
  return code and controls.name(code)
end

---Makes a logical button, whose `press`, `hold` and `release` handlers follow an action. It ends with its scene.
---@param action string
---@param handlers? { press?: function, hold?: function, release?: function }
---@param player? integer
---@return brasa.Button
function input.button(action, handlers, player) return (buttons.new(action, handlers, player)) end

---Where the mouse or the first finger is, in game pixels. `camera:to_world` gives the point of the world.
---@return number x
---@return number y
function input.pointer() return actions.state.x, actions.state.y end

---Where a button of the mouse, or a finger, went down since the last tick, or `nil`.
---@param button? "left"|"middle"|"right"|"back"|"forward" "left" by default.
---@return number? x
---@return number? y
function input.click(button)
  local code = controls.MOUSE + (BUTTONS[button or "left"] or mistake.unknown("mouse button", button, BUTTONS))
  local state = actions.state
  if state.pressed_at[code] ~= state.step then return nil end
  return state.press_x[code], state.press_y[code]
end

---How many notches the wheel turned since the last tick, to the right and down.
---@return number x
---@return number y
function input.wheel() return actions.state.wheel_x, actions.state.wheel_y end

---Shows or hides the system's cursor.
---@param shown boolean
function input.show_cursor(shown) host.show_cursor(shown) end

---How many fingers are down, or lifted since the last tick. The mouse is one while its left button is down.
---@return integer
function input.touch_count() return #actions.state.touches end

---One of the fingers, oldest first, or `nil`. Its id stays the same from "down" to "up".
---@param index integer
---@return number? x
---@return number? y
---@return "down"|"move"|"still"|"up"|nil phase
---@return integer? id
function input.touch(index)
  mistake.expect("argument 'index' of input.touch", "number", index)
  local touch = actions.state.touches[index]
  if not touch then return nil end
  return touch.x, touch.y, touch.phase, touch.id
end

---Where one finger ended a short touch that stayed in place, or `nil`.
---@return number? x
---@return number? y
function input.tap()
  local list = actions.state.touches
  return list.tap_x, list.tap_x and list.tap_y
end

---While one finger drags: how far it moved since the last tick, and where it started. Otherwise `nil`.
---@return number? dx
---@return number? dy
---@return number? start_x
---@return number? start_y
function input.drag() return touches.drag(actions.state.touches) end

---While two fingers are down: the factor by which they spread since the last tick, and their middle. Otherwise `nil`.
---@return number? scale
---@return number? x
---@return number? y
function input.pinch() return touches.pinch(actions.state.touches) end

---The text that was typed or pasted since the last tick. Typing is on while this is called on every tick.
---@return string
function input.typed()
  typing.ask("game", 0, 0, 0, 0)
  return actions.state.text
end

---What was used last, for showing the right prompts.
---@return "keyboard"|"mouse"|"touch"|"pad"
function input.device() return actions.state.device end

---The name of a player's gamepad, or `nil` if none is plugged in.
---@param player? integer 1 by default.
---@return string?
function input.pad(player)
  player = bindings.check_player(player or 1)
  host.start_pads()
  return actions.state.pads[player] and (host.pad_name(player) or "Gamepad") or nil
end

---Shakes a player's gamepad, or every gamepad.
---@param strength number From 0 to 1; 0 stops it.
---@param seconds? number 0.2 by default, and at most 65.
---@param player? integer
function input.rumble(strength, seconds, player)
  mistake.expect("argument 'strength' of input.rumble", "number", strength)
  mistake.expect("argument 'seconds' of input.rumble", "number", seconds or 0)
  player = bindings.check_player(player)
  if loading.reloading() then return end
  for pad = math.max(player, 1), player == 0 and types.PAD_LIMIT or player do
    host.rumble(pad, strength, strength, seconds or 0.2)
  end
end

---The controls that work an action now, as a new list.
---@param action string
---@param player? integer
---@return string[]
function input.bindings(action, player)
  player = bindings.check_player(player)
  local binding = bindings.find(action, math.max(player, 1))
  if not binding and not bindings.is_declared(action) then bindings.unknown(action) end
  return binding and bindings.names(binding, math.max(player, 1)) or {}
end

---Gives an action the controls that a player chose. They are kept with the game's saves.
---@param action string
---@param names string|string[]
---@param player? integer
function input.rebind(action, names, player) bindings.choose(action, names, bindings.check_player(player)) end

---Goes back to the game's own bindings, for one player or for all.
---@param player? integer
function input.reset_bindings(player) bindings.restore(bindings.check_player(player)) end

---What to call an action's control in a prompt, such as "Space", for the device used last and the player's layout.
---@param action string
---@param player? integer
---@return string
function input.label(action, player)
  local found, on_pad = track(action, player), actions.state.device == "pad"
  local version = bindings.version * 2 + (on_pad and 1 or 0)
  if found.label_for ~= version then
    found.label, found.label_for = bindings.label(action, player or 1, on_pad), version
  end
  return found.label
end

return input
