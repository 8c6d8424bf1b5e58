-- Checks themes and styles, and works out from them everything that laying out and painting a widget needs.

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
  THEME[name] = function(_, value) check_fields("style", value, STYLE) end
end

---@param theme brasa.Theme
function styles.check_theme(theme) check_fields("theme", theme, THEME) end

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

local function rgba(value) return value and { color.parts(value, "colour") } end

local function mix(from, to, share)
  local mixed = { [4] = from[4] }
  for part = 1, 3 do
    mixed[part] = from[part] + (to[part] - from[part]) * share
  end
  return mixed
end

local function faded(parts, share) return parts and { parts[1], parts[2], parts[3], parts[4] * share } end

local BLACK, WHITE, NONE = { 0, 0, 0, 1 }, { 1, 1, 1, 1 }, {}

---A look with every colour as `{ r, g, b, a }`.
---@class brasa.FullLook
---@field color number[]
---@field accent number[]
---@field fill? number[]
---@field border? number[]
---@field groove number[] The empty part of a slider, toggle, bar or text field.
---@field image? brasa.Image

---@param look brasa.FullLook
---@param given brasa.WidgetLook
---@return brasa.FullLook
local function override(look, given)
  look.image = given.image and styles.image("image", given.image) or look.image
  for _, name in ipairs { "color", "accent", "fill", "border" } do
    look[name] = rgba(given[name]) or look[name]
  end
  return look
end

---@param kind brasa.WidgetKind
---@param theme brasa.Theme
---@param given brasa.WidgetStyle
---@return table<string, brasa.FullLook>
local function work_out_looks(kind, theme, given)
  local surface = rgba(theme.surface or "#2a2d3e")
  local is_light = surface[1] + surface[2] + surface[3] > 1.8
  local text = rgba(given.color or theme.color or (is_light and "#22242e" or "#f3eee6"))
  local accent, groove = rgba(given.accent or theme.accent or "#ff9a3d"), mix(surface, BLACK, is_light and 0.16 or 0.5)
  local own_fill = kind.shade and mix(surface, BLACK, is_light and kind.shade / 5 or kind.shade)
  local fill = rgba(given.fill) or (given.image and WHITE) or own_fill
  local border = rgba(given.border) or (own_fill and not given.image and mix(fill, text, 0.13)) or nil
  local image = given.image and styles.image("image", given.image)
  local function look(state_fill, state_border, share)
    return {
      color = faded(text, share),
      accent = faded(accent, share),
      groove = faded(groove, share),
      fill = faded(state_fill, share),
      border = faded(state_border, share),
      image = image,
    }
  end
  local shaded = fill or faded(surface, kind.is_control and 1 or 0)
  local looks = {
    normal = look(fill, border, 1),
    hover = look(image and mix(shaded, accent, 0.15) or mix(shaded, text, 0.12), border and mix(border, text, 0.3), 1),
    focused = look(mix(shaded, accent, image and 0.4 or 0.14), not image and accent or border, 1),
    pressed = look(image and mix(shaded, BLACK, 0.3) or mix(shaded, accent, 0.45), not image and accent or border, 1),
    disabled = look(fill, border, 0.45),
  }
  for _, state in ipairs(STATES) do
    override(looks[state], given[state] or NONE)
  end
  return looks
end

---@param image? brasa.Image
---@param slices number[]
local function check_slices(image, slices)
  if not image then return end
  local width, height = image:size()
  local is_whole = slices[1] % 1 + slices[2] % 1 + slices[3] % 1 + slices[4] % 1 == 0
  if not is_whole or slices[1] + slices[3] >= width or slices[2] + slices[4] >= height then
    mistake.raise(
      "bad style field 'slice': expected whole pixels that leave a middle in the %dx%d image",
      width,
      height
    )
  end
end

---A style with nothing left open.
---@class brasa.FullStyle: brasa.WidgetStyle
---@field font brasa.Font
---@field size number
---@field line number The height of a line of text.
---@field looks table<string, brasa.FullLook>
---@field pad_x number
---@field pad_y number
---@field gap number
---@field margin number
---@field radius number
---@field border_width number
---@field alignment number From 0 for left to 1 for right.
---@field slices number[]

---@param kind brasa.WidgetKind
---@param theme brasa.Theme
---@param base_size number The size of text unless the theme gives one.
---@param own? brasa.WidgetStyle
---@return brasa.FullStyle
function styles.work_out(kind, theme, base_size, own)
  if own ~= nil then check_fields("style", own, STYLE) end
  ---@type any
  local full = {}
  for _, layer in ipairs {
    kind.is_control and kind.shade and theme.control or NONE,
    theme[kind.name] or NONE,
    own or NONE,
  } do
    for name, value in pairs(layer) do
      full[name] = value
    end
  end
  ---@type any
  local font = full.font or theme.font or kind.font or "sans"
  local size = full.size or math.min(math.floor((theme.size or base_size) * (kind.text_scale or 1) + 0.5), SIZE_LIMIT)
  full.font = type(font) == "string" and gfx.font(font, size) or font
  full.line = math.ceil(full.font:line_height())
  full.size = type(font) == "string" and size or full.size or full.line * 0.85
  local function share(part) return math.floor(full.size * part + 0.5) end
  local padding, slice = full.padding, full.slice or 0
  full.pad_x = type(padding) == "table" and padding[1] or padding or share(kind.pad_x or 0)
  full.pad_y = type(padding) == "table" and padding[2] or padding or share(kind.pad_y or 0)
  full.slices = type(slice) == "table" and { unpack(slice, 1, 4) } or { slice, slice, slice, slice }
  full.gap, full.margin = full.gap or theme.gap or share(0.38), full.margin or share(0.5)
  full.radius = full.radius or theme.radius or full.size * (kind.radius or 0.33)
  full.border_width = full.border_width or full.size / 14
  full.alignment = ALIGNMENTS[full.align or kind.align or "center"]
  full.looks = work_out_looks(kind, theme, full)
  check_slices(full.looks.normal.image, full.slices)
  for _, state in ipairs(STATES) do
    check_slices(full.looks[state].image, full.slices)
  end
  return full
end

return styles
