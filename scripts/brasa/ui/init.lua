-- The module brasa.ui.

local bindings = require("brasa.input.bindings")
local context = require("brasa.ui.context")
local director = require("brasa.scenes.director")
local fades = require("brasa.ui.fades")
local kinds = require("brasa.ui.kinds")
local loading = require("brasa.loading")
local menus = require("brasa.ui.menus")
local mistake = require("brasa.mistake")
local styles = require("brasa.ui.styles")
local values = require("brasa.ui.values")

---Menus and on-screen controls. A scene's `ui` callback names its widgets on every tick, and they line up in a centred
---column that works by mouse, touch, keyboard and gamepad.
---@class brasa.ui
local ui = {}

local add, expect, check_length = context.add, mistake.expect, styles.check_length

local PINS = {}
for row, vertical in ipairs { "top", "", "bottom" } do
  for column, horizontal in ipairs { "left", "", "right" } do
    local name = (vertical .. "_" .. horizontal):match("^_?(.-)_?$")
    PINS[name == "" and "center" or name] = { (column - 1) / 2, (row - 1) / 2 }
  end
end

---@param name string
---@return brasa.UiContext
local function current(name)
  return context.current or mistake.raise("ui.%s can only be called from a scene's ui callback", name) or {}
end

---Restyles every widget, in place of the last theme.
---@param theme brasa.Theme
function ui.theme(theme)
  styles.check_theme(theme)
  if loading.file() or not styles.same(theme, menus.theme) then menus.set_theme(loading.copy(theme)) end
end

---Text, which wraps if it has to.
---@param text brasa.Text
---@param style? brasa.WidgetStyle
function ui.label(text, style) add(kinds.label, text, style) end

---Large, bold text.
---@param text brasa.Text
---@param style? brasa.WidgetStyle
function ui.heading(text, style) add(kinds.heading, text, style) end

---A button.
---@param text string|number
---@param style? brasa.WidgetStyle
---@return boolean clicked
function ui.button(text, style) return context.receive(add(kinds.button, text, style)) ~= nil end

---A row of a list: a flat button that can show as selected.
---@param text string|number
---@param selected? boolean
---@param style? brasa.WidgetStyle
---@return boolean clicked
function ui.item(text, selected, style)
  local widget = add(kinds.item, text, style)
  widget.value = selected
  return context.receive(widget) ~= nil
end

---A button at a place on the screen, for the mouse and fingers. With `action` in its style it stands in for that action.
---@param x number
---@param y number
---@param w number
---@param h number
---@param text string|number
---@param style? brasa.WidgetStyle
---@return boolean clicked
function ui.button_at(x, y, w, h, text, style)
  expect("argument 'x' of ui.button_at", "number", x)
  expect("argument 'y' of ui.button_at", "number", y)
  check_length("argument 'w' of ui.button_at", w)
  check_length("argument 'h' of ui.button_at", h)
  return context.receive(add(kinds.button, text, style, x, y, w, h)) ~= nil
end

---An on-screen stick, centred at `x, y`, that works an axis.
---@param action string
---@param x number
---@param y number
---@param radius number
---@param style? brasa.WidgetStyle
function ui.stick(action, x, y, radius, style)
  expect("argument 'x' of ui.stick", "number", x)
  expect("argument 'y' of ui.stick", "number", y)
  check_length("argument 'radius' of ui.stick", radius)
  local widget = add(kinds.stick, action, style, x - radius, y - radius, radius * 2, radius * 2)
  if widget.value == action then return end
  local binding = bindings.find(action, widget.style.player or 1) or bindings.unknown(action) or {}
  if not binding.is_axis then mistake.raise("ui.stick needs an axis, and '%s' is not one", action) end
  widget.value = action
end

---A switch.
---@param text string
---@param value? boolean
---@param style? brasa.WidgetStyle
---@return boolean value
---@return boolean changed
function ui.toggle(text, value, style)
  if value ~= nil then expect("value of ui.toggle", "boolean", value) end
  local result = values.toggle(add(kinds.toggle, text, style), value or false)
  return result, result ~= (value or false)
end

---A slider.
---@param text string
---@param value number
---@param low? number 0 by default.
---@param high? number 1 by default.
---@param step? number Without it, the pointer sets any value and a key moves a twentieth of the range.
---@param style? brasa.WidgetStyle
---@return number value
---@return boolean changed
function ui.slider(text, value, low, high, step, style)
  low, high = low or 0, high or 1
  expect("value of ui.slider", "number", value)
  expect("lowest value of ui.slider", "number", low)
  expect("highest value of ui.slider", "number", high)
  if not (high > low and high - low < math.huge) then
    mistake.wrong("highest value of ui.slider", "a number above the lowest", high)
  end
  if step ~= nil and (type(step) ~= "number" or not (step > 0 and step < math.huge)) then
    mistake.wrong("step of ui.slider", "a number above 0", step)
  end
  local result = values.slider(add(kinds.slider, text, style), value, low, high, step)
  return result, result ~= value
end

---Steps through a list of options. A value that is not in the list becomes the first.
---@generic T
---@param text string
---@param value T
---@param options T[]
---@param style? brasa.WidgetStyle
---@return T value
---@return boolean changed
function ui.choice(text, value, options, style)
  expect("options of ui.choice", "table", options)
  local result = values.choice(add(kinds.choice, text, style), value, options)
  return result, result ~= value
end

---A line of text that the player edits while it has the focus.
---@param text string Its label, or "".
---@param value string
---@param style? brasa.WidgetStyle
---@return string value
---@return boolean submitted Whether Enter was pressed in it.
function ui.text_field(text, value, style)
  expect("value of ui.text_field", "string", value)
  local result, submitted = values.text_field(add(kinds.text_field, text, style), value)
  return result, submitted
end

---A bar that is filled from 0 to 1.
---@param fraction number
---@param text? string Written over it.
---@param style? brasa.WidgetStyle
function ui.progress(fraction, text, style)
  expect("fraction of ui.progress", "number", fraction)
  add(kinds.progress, text or "", style).fraction = math.max(0, math.min(fraction, 1))
end

---@param widget brasa.Widget
local function set_size(widget, width, height)
  context.shape(widget, "own_w", width)
  context.shape(widget, "own_h", height)
end

---A picture. The style's `width` or `height` scales it in proportion.
---@param image string|brasa.Image
---@param style? brasa.WidgetStyle
function ui.image(image, style)
  local picture = styles.image("argument of ui.image", image)
  local width, height = picture:size()
  local widget = add(kinds.image, "", style)
  widget.value = picture
  set_size(widget, width, height)
end

---Room of at least `w` by `h`, in which each frame calls `draw(w, h)` with 0, 0 at its top left.
---@param draw fun(w: number, h: number)
---@param w number
---@param h number
---@param style? brasa.WidgetStyle
function ui.canvas(draw, w, h, style)
  expect("argument 'draw' of ui.canvas", "function", draw)
  check_length("argument 'w' of ui.canvas", w)
  check_length("argument 'h' of ui.canvas", h)
  local widget = add(kinds.canvas, "", style)
  widget.value = draw
  set_size(widget, w, h)
end

---Empty room in a row or column.
---@param size? number Half the size of text by default.
---@param style? brasa.WidgetStyle
function ui.space(size, style)
  check_length("size of ui.space", size or 0)
  local widget = add(kinds.space, "", style)
  size = size or math.floor(widget.style.size / 2)
  local is_across = widget.parent.kind.axis == "x"
  set_size(widget, is_across and size or 0, is_across and 0 or size)
end

---Lines up the widgets until `done` from left to right.
---@param style? brasa.WidgetStyle
function ui.row(style) context.open(add(kinds.row, "", style)) end

---Lines up the widgets until `done` from top to bottom.
---@param style? brasa.WidgetStyle
function ui.column(style) context.open(add(kinds.column, "", style)) end

---A column on a background, which clicks do not pass through. With `image` and `slice` in its style it is a nine-patch.
---@param style? brasa.WidgetStyle
function ui.panel(style) context.open(add(kinds.panel, "", style)) end

---A column that scrolls: within the style's `height`, or within the room that the screen leaves it.
---@param style? brasa.WidgetStyle
function ui.list(style) context.open(add(kinds.list, "", style)) end

---A column of its own at a corner, an edge or the centre of the screen.
---@param place "top_left"|"top"|"top_right"|"left"|"center"|"right"|"bottom_left"|"bottom"|"bottom_right"
---@param style? brasa.WidgetStyle
function ui.anchor(place, style)
  local pin = PINS[place] or mistake.unknown("anchor", place, PINS) or {}
  context.open(add(kinds.anchor, "", style), pin[1], pin[2])
end

---A column of its own whose top-left corner is at `x, y` on the screen.
---@param x number
---@param y number
---@param style? brasa.WidgetStyle
function ui.at(x, y, style)
  expect("argument 'x' of ui.at", "number", x)
  expect("argument 'y' of ui.at", "number", y)
  context.open(add(kinds.anchor, "", style, x, y))
end

---Ends the last row, column, panel, list or anchor. The end of the callback ends any that are left.
function ui.done() context.close() end

---Whether Escape or a gamepad's B was pressed since the last tick.
---@return boolean
function ui.back() return current("back").back == true end

---Gives the focus to the last widget, and scrolls to it.
function ui.focus()
  local self = current("focus")
  self.wanted = self.latest
end

---Whether the last widget has the focus.
---@return boolean
function ui.focused() return current("focused").focus == context.current.latest end

---Whether the mouse is over the last control.
---@return boolean
function ui.hovered() return current("hovered").hover == context.current.latest end

---Makes the `switch`, `push` or `pop` of this tick fade through a colour. The old scene stands still meanwhile. With no
---such change, the picture only fades in.
---@param seconds? number Out and in together; the theme's `fade` by default.
---@param color? brasa.Color Black by default.
function ui.fade(seconds, color)
  check_length("seconds of ui.fade", seconds or 0)
  if not loading.reloading() then fades.start(seconds or menus.theme.fade or 0.5, color or "#000") end
end

---The same as `brasa.switch`, through a fade.
---@param name string
---@param ... any
function ui.fade_to(name, ...)
  director.switch(name, ...)
  ui.fade()
end

---Pushes a ready-made scene with the volumes, fullscreen and a way to the controls, all of which are kept.
---@param options? brasa.RebindOptions
function ui.options(options) require("brasa.ui.options").open(options or {}) end

---The buttons that a pause menu starts with: to resume, as Escape does too, for the options, and to quit.
---@param options? brasa.RebindOptions As for `ui.options`, with the further `words` "resume" and "quit".
function ui.pause_buttons(options) require("brasa.ui.options").pause_buttons(options) end

---Pushes a ready-made scene in which a player changes the controls. The changes are kept with the game's saves.
---@param options? brasa.RebindOptions
function ui.rebind(options) require("brasa.ui.rebinding").open(options or {}) end

return ui
