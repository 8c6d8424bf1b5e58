-- What the calls that draw and measure text share, and the methods of a font.

local color = require("brasa.color")
local host = require("brasa.host.text")
local mistake = require("brasa.mistake")
local styles = require("brasa.text.styles")
local types = require("brasa.host.types")

---A part of a text that differs from the rest. Its first item is its string.
---@class brasa.Span
---@field [1] string|number
---@field color? brasa.Color Replaces the fill.
---@field bold? boolean
---@field italic? boolean
---@field font? brasa.Font

---A string, a number, a span, or a list of those.
---@alias brasa.Text string|number|brasa.Span|(string|number|brasa.Span)[]

---@class brasa.text
local text = {}

---@class brasa.host.Font
local Font = types.classes.Font

local SPAN_FIELDS = { true, color = true, bold = true, italic = true, font = true }
local SPAN_NAMES = { "color", "bold", "italic", "font" }
local NO_WRAP = math.huge

---The number that the host knows a font by.
---@param font any
---@param what string
---@return integer
function text.font_number(font, what)
  if getmetatable(font) ~= Font then mistake.wrong(what, "a font", font) end
  return font[1]
end

---@param value any
---@param what string
---@return string
local function words_of(value, what)
  if type(value) == "string" then return value end
  if type(value) ~= "number" then mistake.wrong(what, "a string or a number", value) end
  return (tostring(value))
end

---@param span brasa.Span
local function add_span(span)
  for key in pairs(span) do
    if not SPAN_FIELDS[key] then mistake.unknown("span field", key, SPAN_NAMES) end
  end
  local font, paint = span.font, span.color
  host.add_span(
    words_of(span[1], "first item of a span"),
    font and text.font_number(font, "span field 'font'") or 0,
    span.bold or false,
    span.italic or false,
    paint ~= nil,
    paint ~= nil and color.pack(paint, "span field 'color'") or 0
  )
end

---A text as the host takes it: a string, and whether the spans that this has handed over stand in for it.
---@param value brasa.Text
---@param what string
---@return string, boolean
function text.read(value, what)
  if type(value) ~= "table" then return words_of(value, what), false end
  if getmetatable(value) then mistake.wrong(what, "a string, a number or a list of spans", value) end
  host.clear_spans()
  for key in pairs(value) do
    if type(key) == "string" then
      add_span(value)
      return "", true
    end
  end
  for index = 1, #value do
    local item = value[index]
    if type(item) == "table" then
      add_span(item)
    else
      host.add_span(words_of(item, "item in a list of spans"), 0, false, false, false, 0)
    end
  end
  return "", true
end

---Raises unless `value` is a number, which is `default` if it is left out and there is one.
---@param value any
---@param what string
---@param default? number
---@return number
function text.number(value, what, default)
  if value == nil then value = default end
  if type(value) ~= "number" then mistake.wrong(what, "a number", value) end
  return value
end

---The width, height and number of letters of a text in a font, or in the pen's for 0.
---@param font_number integer
---@param value brasa.Text
---@param wrap_width? number
---@return number, number, integer
function text.measure(font_number, value, wrap_width)
  local bytes, spanned = text.read(value, "text to measure")
  local wrap = text.number(wrap_width, "wrap width", NO_WRAP)
  local width, height, letters = host.measure(bytes, spanned, font_number, wrap)
  return width, height, letters
end

---The width and height that a text takes up, without its stroke or shadow.
---@param value brasa.Text
---@param wrap_width? number
---@return number width
---@return number height
function Font:measure(value, wrap_width)
  local width, height = text.measure(text.font_number(self, "self of font:measure"), value, wrap_width)
  return width, height
end

---How many letters a text has, as revealing it counts them. A character with its accents is one.
---@param value brasa.Text
---@return integer
function Font:letters(value)
  local _, _, letters = text.measure(text.font_number(self, "self of font:letters"), value)
  return letters
end

---The top and the height of the caret that has `offset` bytes before it, in a text drawn at 0, 0.
---@param value brasa.Text
---@param offset integer
---@param wrap_width? number
---@param align? brasa.Align
---@return number x
---@return number y
---@return number height
function Font:caret(value, offset, wrap_width, align)
  local bytes, spanned = text.read(value, "text of font:caret")
  local number, wrap = text.font_number(self, "self of font:caret"), text.number(wrap_width, "wrap width", NO_WRAP)
  local x, y, height = host.caret(bytes, spanned, number, wrap, align or "auto", offset)
  return x, y, height
end

---The number of bytes before the caret that lies nearest to a point, in a text drawn at 0, 0.
---@param value brasa.Text
---@param x number
---@param y number
---@param wrap_width? number
---@param align? brasa.Align
---@return integer
function Font:offset_at(value, x, y, wrap_width, align)
  local bytes, spanned = text.read(value, "text of font:offset_at")
  local number, wrap = text.font_number(self, "self of font:offset_at"), text.number(wrap_width, "wrap width", NO_WRAP)
  return (host.offset_at(bytes, spanned, number, wrap, align or "auto", x, y))
end

---The offset that lies `letters` whole letters after `offset`, or before it if that is negative.
---@param value brasa.Text
---@param offset integer
---@param letters integer
---@return integer
function Font:move_caret(value, offset, letters)
  local bytes, spanned = text.read(value, "text of font:move_caret")
  return (host.move_caret(bytes, spanned, text.font_number(self, "self of font:move_caret"), offset, letters))
end

---The font that is like this one apart from the fields of `style`.
---@param style brasa.Style
---@return brasa.Font
function Font:with(style)
  text.font_number(self, "self of font:with")
  return (styles.make(style, self))
end

return text
