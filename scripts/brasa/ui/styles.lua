-- What themes and styles may hold.

local actions = require("brasa.input.actions")
local bindings = require("brasa.input.bindings")
local color = require("brasa.color")
local gfx = require("brasa.gfx")
local mistake = require("brasa.mistake")
local types = require("brasa.host.types")

---@class brasa.styles
local styles = {}

---How a widget looks in one state.
---@class brasa.WidgetLook
---@field color? brasa.Color Of its text.
---@field fill? brasa.Color Behind it, or the tint of its image.
---@field border? brasa.Color
---@field accent? brasa.Color Of its focus, and of the filled part of a slider, toggle or bar.
---@field image? string|brasa.Image Drawn in place of its box.

---Changes one widget. Lengths are in game pixels.
---@class brasa.WidgetStyle: brasa.WidgetLook
---@field hover? brasa.WidgetLook Under the mouse.
---@field pressed? brasa.WidgetLook
---@field focused? brasa.WidgetLook
---@field disabled? brasa.WidgetLook
---@field font? string|brasa.Font A name or path for `gfx.font`, or a font.
---@field size? number Of its text. The lengths that are not given follow it.
---@field slice? number|number[] The border of `image` that is not stretched, or `{ left, top, right, bottom }`.
---@field border_width? number
---@field radius? number Of its corners.
---@field padding? number|number[] Inside its edge, or `{ x, y }`.
---@field gap? number Between its children.
---@field margin? number Between an anchor and the screen's edge.
---@field width? number
---@field height? number
---@field grow? boolean Whether it takes the room that its row or column has to spare.
---@field align? "left"|"center"|"right" Of its text, or of its children.
---@field enabled? boolean With `false`, it and its children take no input.
---@field focusable? boolean Whether keys and gamepads can reach it and its children.
---@field id? string|number Tells it from others with the same text, and keeps a list's place.
---@field action? string An action that a button holds down while it is pressed.
---@field player? integer Whose action that is.
---@field placeholder? string Shown in an empty text field.
---@field limit? integer The most characters that can be typed in a text field; 256 by default.
---@field follow? boolean Whether a list that is at its end stays there as it grows.

---Restyles every widget. It may also hold a `brasa.WidgetStyle` under the name of any widget, such as `button` or `panel`.
---@class brasa.Theme
---@field font? string|brasa.Font "sans" by default.
---@field size? number Of text; by default it suits the game's resolution.
---@field color? brasa.Color Of text.
---@field accent? brasa.Color
---@field surface? brasa.Color Of controls. Panels and the states of controls get shades of it.
---@field radius? number
---@field gap? number
---@field sounds? { focus: brasa.Cue?, activate: brasa.Cue? } Each a path, or `{ path = ... }` with the options of `audio.play`.
---@field fade? number The seconds that a fade takes; 0.5 by default.
---@field control? brasa.WidgetStyle For buttons, toggles, sliders, choices and text fields.
---@field [string] any

local LENGTH_LIMIT, SIZE_LIMIT, TEXT_LIMIT = 1e6, 1024, 65536

local function between(low, high)
  return function(what, value)
    if type(value) ~= "number" or not (value >= low and value <= high) then
      mistake.wrong(what, ("a number from %d to %d"):format(low, high), value)
    end
  end
end

local length = between(0, LENGTH_LIMIT)
styles.check_length = length

local function lengths(count)
  return function(what, value)
    for index = 1, count do
      length(what, type(value) ~= "table" and value or type(value) == "table" and value[index] or nil)
    end
  end
end

local function of_type(kind)
  return function(what, value) mistake.expect(what, kind, value) end
end

local function check_fields(noun, given, checks)
  mistake.expect(noun, "table", given)
  mistake.check_keys(noun .. " field", given, checks)
  for name, value in pairs(given) do
    checks[name](("%s field '%s'"):format(noun, name), value)
  end
end

---@param what string
---@param value any
---@return brasa.Image
function styles.image(what, value)
  if type(value) == "string" then return gfx.image(value) end
  if getmetatable(value) ~= types.classes.Image then mistake.wrong(what, "an image or its path", value) end
  return value
end

local function a_color(what, value) color.parts(value, what) end

local LOOK = { color = a_color, fill = a_color, border = a_color, accent = a_color, image = styles.image }

local ALIGNMENTS = { left = 0, center = 0.5, right = 1 }
local STATES = { "hover", "pressed", "focused", "disabled" }
styles.ALIGNMENTS, styles.STATES, styles.SIZE_LIMIT = ALIGNMENTS, STATES, SIZE_LIMIT

local STYLE = {
  font = function(what, value)
    if type(value) == "string" then return gfx.font(value, 14) end
    if getmetatable(value) ~= types.classes.Font then mistake.wrong(what, "a font, or its name or path", value) end
  end,
  size = between(1, SIZE_LIMIT),
  slice = lengths(4),
  padding = lengths(2),
  align = function(_, value) return ALIGNMENTS[value] or mistake.unknown("alignment", value, ALIGNMENTS) end,
  id = function(what, value) return type(value) == "string" or mistake.expect(what, "number", value) end,
  action = function(_, value) actions.check(value) end,
  player = function(_, value) bindings.check_player(value) end,
  placeholder = of_type("string"),
  limit = between(1, TEXT_LIMIT),
}
for name, check in pairs(LOOK) do
  STYLE[name] = check
end
for _, name in ipairs { "border_width", "radius", "gap", "margin", "width", "height" } do
  STYLE[name] = length
end
for _, name in ipairs { "grow", "enabled", "focusable", "follow" } do
  STYLE[name] = of_type("boolean")
end
for _, name in ipairs(STATES) do
  STYLE[name] = function(_, value) check_fields(name .. " look", value, LOOK) end
end

local function a_sound(what, cue)
  local checks = require("brasa.audio.options")
  local path, options = checks.of_cue(what, cue)
  checks.check(options, checks.OF_EFFECTS)
  require("brasa.audio").load(path)
end

local THEME = {
  surface = a_color,
  fade = length,
  sounds = function(_, value) check_fields("sounds", value, { focus = a_sound, activate = a_sound }) end,
}
for _, name in ipairs { "font", "size", "color", "accent", "radius", "gap" } do
  THEME[name] = STYLE[name]
end
local STYLED = "control label heading button item toggle slider choice text_field progress image canvas space stick"
for name in (STYLED .. " row column panel list anchor"):gmatch("%S+") do
  THEME[name] = function(_, value) styles.check(value) end
end

---@param theme brasa.Theme
function styles.check_theme(theme) check_fields("theme", theme, THEME) end

---@param style brasa.WidgetStyle
function styles.check(style) check_fields("style", style, STYLE) end

---Whether a style still equals a copy of it, so that a game may change its table or write a new one on each tick.
---@param given any
---@param copy any
---@return boolean
function styles.same(given, copy)
  if given == copy then return true end
  if type(given) ~= "table" or type(copy) ~= "table" or getmetatable(given) then return false end
  for key, value in next, copy do
    if given[key] ~= value and not styles.same(given[key], value) then return false end
  end
  for key in next, given do
    if copy[key] == nil then return false end
  end
  return true
end

return styles
