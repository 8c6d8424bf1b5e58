-- Works out, from a theme and a style, everything that laying out and painting a widget needs.

local color = require("brasa.color")
local gfx = require("brasa.gfx")
local mistake = require("brasa.mistake")
local styles = require("brasa.ui.styles")

jit.off(true, true) -- this runs as a menu opens, when compiling it would take longer than running it

---@class brasa.full_styles
local full_styles = {}

local ALIGNMENTS, STATES, SIZE_LIMIT = styles.ALIGNMENTS, styles.STATES, styles.SIZE_LIMIT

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
---@field patch brasa.Patch Its image's, if it has one.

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

---An image's nine pieces, row by row. One with no area is `false`.
---@class brasa.Patch
---@field [integer] brasa.Image|false
---@field across number[] The widths of its three columns.
---@field down number[]

---@param look brasa.FullLook
---@param slices number[] The left, top, right and bottom borders.
local function cut_patch(look, slices)
  local image = look.image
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
  local across = { slices[1], width - slices[1] - slices[3], slices[3] }
  local down = { slices[2], height - slices[2] - slices[4], slices[4] }
  look.patch = { across = across, down = down }
  for row, y in ipairs { 0, down[1], height - down[3] } do
    for column, x in ipairs { 0, across[1], width - across[3] } do
      table.insert(look.patch, across[column] * down[row] > 0 and image:region(x, y, across[column], down[row]))
    end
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

---@param kind brasa.WidgetKind
---@param theme brasa.Theme
---@param base_size number The size of text unless the theme gives one.
---@param own? brasa.WidgetStyle
---@return brasa.FullStyle
function full_styles.work_out(kind, theme, base_size, own)
  if own ~= nil then styles.check(own) end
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
  local slices = type(slice) == "table" and { unpack(slice, 1, 4) } or { slice, slice, slice, slice }
  full.gap, full.margin = full.gap or theme.gap or share(0.38), full.margin or share(0.5)
  full.radius = full.radius or theme.radius or full.size * (kind.radius or 0.33)
  full.border_width = full.border_width or full.size / 14
  full.alignment = ALIGNMENTS[full.align or kind.align or "center"]
  full.looks = work_out_looks(kind, theme, full)
  cut_patch(full.looks.normal, slices)
  for _, state in ipairs(STATES) do
    cut_patch(full.looks[state], slices)
  end
  return full
end

return full_styles
