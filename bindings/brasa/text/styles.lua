-- Fonts and styles: a table of fields becomes a font, and equal tables become the same one.

local color = require("brasa.color")
local ffi = require("ffi")
local host = require("brasa.host.font")
local mistake = require("brasa.mistake")
local typefaces = require("brasa.text.typefaces")
local types = require("brasa.host.types")

---@alias brasa.Font brasa.host.Font

---@class brasa.Stroke
---@field color? brasa.Color Black by default.
---@field thickness? number Centred on the outline, so half of it shows. 2 by default.

---@class brasa.Shadow
---@field color? brasa.Color Black by default.
---@field blur? number 0 by default.
---@field angle? number Clockwise from the right; π/4 by default.
---@field distance? number 2 by default.

---@class brasa.Style
---@field font? brasa.FontSource|brasa.FontFamily|brasa.Font "sans" by default. In `gfx.style`, a font lends all its fields.
---@field size? number In game pixels: a bitmap font's own by default, or else 14.
---@field bold? boolean
---@field italic? boolean
---@field fill? brasa.Color|brasa.Color[] One colour, or a gradient's from top to bottom.
---@field stroke? brasa.Stroke|false
---@field shadow? brasa.Shadow|false
---@field wrap? number|false The width at which lines wrap.
---@field align? brasa.Align
---@field line_height? number A multiple of the font's own.
---@field letter_spacing? number Game pixels added between letters.
---@field fallbacks? brasa.FontSource[] Tried for characters that the font lacks.
---@field pixel? boolean Draws a TrueType font in whole game pixels, with no smoothing.
---@field ligatures? boolean Lets Latin, Greek and Cyrillic letters merge, as in "fi".

---@class brasa.text.styles
local styles = {}

local LIMIT, SMALLEST_SIZE = types.FONT_SIZE_LIMIT, 1 / 1024

---How many of the fonts last asked for are kept even if nothing refers to them. The pen and a call's spans rely on it.
local RECENT_LIMIT = 1024

---Each font's fields, and an object whose finaliser frees it in the host.
---@type table<brasa.Font, { fields: table, sources: table, finaliser: ffi.cdata* }>
local made = setmetatable({}, { __mode = "k" })

---@alias brasa.text.Reader fun(value: any, what: string): any Checks a field, and gives it as plain data of its own.

---@return brasa.text.Reader
local function number(lowest, highest)
  local expected = ("a number from %s to %s"):format(lowest, highest)
  return function(value, what)
    if type(value) ~= "number" or not (value >= lowest and value <= highest) then
      mistake.wrong(what, expected, value)
    end
    return value
  end
end

local function boolean(value, what)
  mistake.expect(what, "boolean", value)
  return value
end

local function paint(value, what) return { color.parts(value, what) } end

---@param value any
---@param what string
---@param read brasa.text.Reader
---@return any[]
local function list_of(value, what, read)
  mistake.expect(what, "table", value)
  local list = {}
  for index, item in ipairs(value) do
    list[index] = read(item, what)
  end
  return list
end

---@param noun string
---@param readers table<string, brasa.text.Reader>
---@param given table
---@param defaults table
---@return table
local function read_fields(noun, readers, given, defaults)
  mistake.check_keys(noun .. " field", given, readers)
  local read = {}
  for name, reader in pairs(readers) do
    read[name] = defaults[name]
    if given[name] ~= nil then read[name] = reader(given[name], ("%s field '%s'"):format(noun, name)) end
  end
  return read
end

---@return brasa.text.Reader
local function effect(noun, readers, defaults)
  return function(value, what)
    if value then mistake.expect(what, "table", value) end
    return value and read_fields(noun, readers, value, defaults)
  end
end

local BLACK = { 0, 0, 0, 1 }
local NO_STROKE, NO_SHADOW =
  { color = BLACK, thickness = 0 }, { color = { 0, 0, 0, 0 }, blur = 0, angle = 0, distance = 0 }
local read_wrap = number(-math.huge, math.huge)

---@type table<string, brasa.text.Reader>
local FIELDS = {
  font = function(value, what) return made[value] and made[value].fields.font or typefaces.family(value, what) end,
  size = function(value, what)
    if type(value) ~= "number" or not (value > 0 and value <= LIMIT) then
      mistake.wrong(what, "a number above 0 and up to " .. LIMIT, value)
    end
    return (math.max(value, SMALLEST_SIZE))
  end,
  bold = boolean,
  italic = boolean,
  pixel = boolean,
  ligatures = boolean,
  fill = function(value, what)
    local is_gradient = type(value) == "table" and type(value[1]) ~= "number"
    return is_gradient and list_of(value, what, paint) or { paint(value, what) }
  end,
  stroke = effect("stroke", { color = paint, thickness = number(0, LIMIT) }, { color = BLACK, thickness = 2 }),
  shadow = effect(
    "shadow",
    { color = paint, blur = number(0, LIMIT), angle = number(-1e9, 1e9), distance = number(-LIMIT, LIMIT) },
    { color = BLACK, blur = 0, angle = math.pi / 4, distance = 2 }
  ),
  wrap = function(value, what) return value and read_wrap(value, what) or math.huge end,
  align = function(value)
    return types.enums.Align.values[value] and value or mistake.unknown("align", value, types.enums.Align.names)
  end,
  line_height = number(0, 100),
  letter_spacing = number(-LIMIT, LIMIT),
  fallbacks = function(value, what) return list_of(value, what, typefaces.find) end,
}

local DEFAULTS = {
  size = 0,
  bold = false,
  italic = false,
  pixel = false,
  ligatures = false,
  fill = { { 1, 1, 1, 1 } },
  wrap = math.huge,
  align = "auto",
  line_height = 1,
  letter_spacing = 0,
  fallbacks = {},
}

---A text that is equal for equal data.
---@param value any
---@return string
local function fingerprint(value)
  if type(value) == "number" then return ("%a"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, item in pairs(value) do
    table.insert(parts, key .. "=" .. fingerprint(item))
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

---@type table<string, brasa.Font>
local by_fingerprint = setmetatable({}, { __mode = "v" })

---The recent fonts, as a set and by source and size, and the set before that.
local recent = { count = 0, fonts = {}, sized = {} }

---@param font brasa.Font
function styles.keep(font)
  if recent.fonts[font] then return end
  if recent.count == RECENT_LIMIT then recent = { count = 0, fonts = {}, sized = {}, older = recent.fonts } end
  recent.fonts[font], recent.count = true, recent.count + 1
end

local function finalise(cell) ffi.C.brasa_font_destroy(cell[0]) end

---@param fields table
---@param sources table Its `font` and `fallbacks` as the game named them.
---@return brasa.Font
local function create(fields, sources)
  local faces, stroke, shadow = { unpack(fields.font) }, fields.stroke or NO_STROKE, fields.shadow or NO_SHADOW
  for _, face in ipairs(fields.fallbacks) do
    table.insert(faces, face)
  end
  local font = host.create(faces, fields.fill, {
    size = fields.size,
    bold = fields.bold,
    italic = fields.italic,
    pixel = fields.pixel,
    ligatures = fields.ligatures,
    line_height = fields.line_height,
    letter_spacing = fields.letter_spacing,
    wrap = fields.wrap,
    align = fields.align,
    stroke_color = stroke.color,
    stroke_thickness = stroke.thickness,
    shadow_color = shadow.color,
    shadow_blur = shadow.blur,
    shadow_x = math.cos(shadow.angle) * shadow.distance,
    shadow_y = math.sin(shadow.angle) * shadow.distance,
  })
  made[font] = { fields = fields, sources = sources, finaliser = ffi.gc(ffi.new("uint32_t[1]", font[1]), finalise) }
  return font
end

---The font that has a style's fields, and those of `base` where it is silent.
---@param style brasa.Style
---@param base? brasa.Font
---@return brasa.Font
function styles.make(style, base)
  mistake.expect("style", "table", style)
  local lender = made[base] or made[style.font]
  local fields = read_fields("style", FIELDS, style, lender and lender.fields or DEFAULTS)
  fields.font = fields.font or typefaces.family("sans", "font")
  local key = fingerprint(fields)
  local lent, borrowed = lender and lender.sources or {}, made[style.font]
  local font = by_fingerprint[key]
    or create(fields, {
      font = borrowed and borrowed.sources.font or not borrowed and (style.font or lent.font) or nil,
      fallbacks = style.fallbacks or lent.fallbacks,
    })
  by_fingerprint[key] = font
  styles.keep(font)
  return font
end

---A style of plain data that gives this font again, or nothing for any other value.
---@param font any
---@return brasa.Style?
function styles.recipe(font)
  local known, style = made[font], {}
  if not known then return nil end
  for name, value in pairs(known.fields) do
    style[name] = value
  end
  style.font, style.fallbacks, style.size =
    known.sources.font, known.sources.fallbacks, style.size > 0 and style.size or nil
  return style
end

---The plain font of a file or built-in name. Asking again allocates nothing.
---@param source brasa.FontSource
---@param size? number
---@return brasa.Font
function styles.sized(source, size)
  local face = typefaces.find(source, "font")
  local sizes = recent.sized[face]
  local font = sizes and sizes[size or false]
  if font then return font end
  font = styles.make { font = source, size = size ~= nil and FIELDS.size(size, "size of a font") or nil }
  recent.sized[face] = recent.sized[face] or {}
  recent.sized[face][size or false] = font
  return font
end

return styles
