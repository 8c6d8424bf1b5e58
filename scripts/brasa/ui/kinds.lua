-- The kinds of widget: the size that each wants, and what it paints over its box.

local boxes = require("brasa.ui.boxes")
local gfx = require("brasa.gfx")

---Paddings and the radius are shares of the size of text.
---@class brasa.WidgetKind
---@field name string
---@field axis? "x"|"y" Along which a container lines up its children.
---@field is_control? boolean Whether it takes the focus and clicks.
---@field adjusts? boolean Whether left and right change its value.
---@field wraps? boolean Whether its text may be spans and take several lines.
---@field shade? number Gives it a box: how much darker than the theme's surface.
---@field pad_x? number
---@field pad_y? number
---@field radius? number
---@field align? string
---@field font? string
---@field text_scale? number
---@field width? fun(widget: brasa.Widget): number Of its contents.
---@field height? fun(widget: brasa.Widget): number Of its contents, once it has its width.
---@field area? fun(widget: brasa.Widget): number, number Where it shows its value, and how wide that is.
---@field track? fun(widget: brasa.Widget): number, number
---@field paint? fun(widget: brasa.Widget, look: brasa.FullLook, context: brasa.UiContext)

---@class brasa.kinds
---@field [string] brasa.WidgetKind
local kinds = {}

local floor, min, max = math.floor, math.min, math.max

---The width of the part of a control that shows its value, in sizes of text.
local VALUE_WIDTH = 10

---Where a control shows its value.
---@param widget brasa.Widget
---@return number x, number w
local function value_area(widget)
  local style = widget.style
  local inner = widget.w - 2 * style.pad_x
  local room = max(inner - widget.text_w - style.size, min(inner, style.size * 3))
  local w = widget.text == "" and inner or min(max(style.size * VALUE_WIDTH, inner / 2), room)
  return widget.x + widget.w - style.pad_x - w, w
end

---Where a slider's knob travels. Its value is written to the right of that.
---@param widget brasa.Widget
---@return number x, number w
local function slider_track(widget)
  local x, w = value_area(widget)
  return x + widget.style.size * 0.4, max(w - widget.style.size * 1.2 - widget.shown_w, 1)
end

local function text_top(widget) return widget.y + floor((widget.h - widget.style.line) / 2 + 0.5) end

---Writes a line between `x` and `x + w`. What does not fit is cut off.
local function write(widget, parts, text, text_w, x, w, alignment)
  if text == "" then return end
  boxes.color(parts)
  if text_w <= w + 0.01 then return gfx.text(text, x + (w - text_w) * alignment, text_top(widget), "left") end
  gfx.push()
  gfx.clip(x, widget.y, w, widget.h)
  gfx.text(text, x, text_top(widget), "left")
  gfx.pop()
end

local function write_inside(widget, look)
  local style = widget.style
  local pad = max(min(style.pad_x, (widget.w - widget.text_w) / 2), 0)
  write(widget, look.color, widget.text, widget.text_w, widget.x + pad, widget.w - 2 * pad, style.alignment)
end

local function write_label(widget, look, right)
  local x = widget.x + widget.style.pad_x
  write(widget, look.color, widget.text, widget.text_w, x, right - x, 0)
end

local function labelled(widget, value_width)
  return (widget.text ~= "" and widget.text_w + widget.style.size or 0) + value_width
end

local function define(name, kind)
  kind.name, kinds[name] = name, kind
end

local function control(name, kind)
  kind.is_control, kind.shade, kind.pad_x, kind.pad_y = true, 0, 0.75, 0.38
  define(name, kind)
end

local function wrap_width(widget) return max(widget.w - 2 * widget.style.pad_x, 1) + 0.01 end

local function paragraph(name, kind)
  kind.wraps = true
  function kind.width(widget) return widget.text_w end
  function kind.height(widget)
    local wrap = wrap_width(widget)
    if widget.text_w <= wrap then return max(widget.text_h, widget.style.line) end
    if widget.wrapped_at ~= wrap then
      widget.wrapped_at, widget.wrapped_h = wrap, select(2, widget.style.font:measure(widget.given_text, wrap))
    end
    return math.ceil(widget.wrapped_h)
  end
  function kind.paint(widget, look)
    local style = widget.style
    boxes.color(look.color)
    local y = widget.y + floor((widget.h - kind.height(widget)) / 2 + 0.5)
    gfx.paragraph(widget.given_text, widget.x + style.pad_x, y, wrap_width(widget), style.align or "center")
  end
  define(name, kind)
end

paragraph("label", {})
paragraph("heading", { font = "bold", text_scale = 1.6, pad_y = 0.15 })

control("button", {
  -- A menu's buttons look better wide; those in a row or a corner stay snug.
  width = function(widget) return max(widget.text_w, widget.parent.in_menu and widget.style.size * 8.5 or 0) end,
  paint = write_inside,
})

define("item", {
  is_control = true,
  pad_x = 0.5,
  pad_y = 0.15,
  radius = 0.25,
  align = "left",
  width = function(widget) return widget.text_w end,
  paint = function(widget, look)
    local accent = look.accent
    if widget.value then boxes.fill(accent, widget.x, widget.y, widget.w, widget.h, widget.style.radius, 0.35) end
    write_inside(widget, look)
  end,
})

control("toggle", {
  adjusts = true,
  width = function(widget) return labelled(widget, widget.style.size * 1.9) end,
  paint = function(widget, look)
    local w, h = widget.style.size * 1.9, widget.style.size
    local x, y = widget.x + widget.w - widget.style.pad_x - w, widget.y + (widget.h - h) / 2
    write_label(widget, look, x)
    boxes.fill(widget.value and look.accent or look.groove, x, y, w, h, h / 2)
    boxes.color(look.color)
    gfx.circle(widget.value and x + w - h / 2 or x + h / 2, y + h / 2, h * 0.36)
  end,
})

control("slider", {
  adjusts = true,
  track = slider_track,
  width = function(widget) return labelled(widget, widget.style.size * VALUE_WIDTH) end,
  paint = function(widget, look)
    local size, area_x, area_w = widget.style.size, value_area(widget)
    local x, w = slider_track(widget)
    local middle, thickness = widget.y + widget.h / 2, size * 0.3
    write_label(widget, look, area_x)
    write(widget, look.color, widget.shown, widget.value_w, area_x, area_w, 1)
    boxes.fill(look.groove, x, middle - thickness / 2, w, thickness, thickness / 2)
    boxes.fill(look.accent, x, middle - thickness / 2, w * widget.fraction, thickness, thickness / 2)
    boxes.color(look.color)
    gfx.circle(x + w * widget.fraction, middle, size * 0.4)
  end,
})

local function chevron(x, y, reach)
  gfx.line(x, y - math.abs(reach), x + reach * 1.1, y + math.abs(reach) * 0.1)
  gfx.line(x, y + math.abs(reach), x + reach * 1.1, y - math.abs(reach) * 0.1)
end

control("choice", {
  adjusts = true,
  area = value_area,
  width = function(widget)
    return labelled(widget, max(widget.style.size * VALUE_WIDTH, widget.shown_w + widget.style.size * 2))
  end,
  paint = function(widget, look)
    local size, x, w = widget.style.size, value_area(widget)
    write_label(widget, look, x)
    write(widget, look.color, widget.shown, widget.value_w, x + size * 0.6, w - size * 1.2, 0.5)
    boxes.color(look.accent)
    gfx.line_width(max(size / 8, 1))
    chevron(x + size * 0.4, widget.y + widget.h / 2, -size * 0.3)
    chevron(x + w - size * 0.4, widget.y + widget.h / 2, size * 0.3)
  end,
})

---Where a text field's text may lie.
local function field_area(widget)
  local x, w = value_area(widget)
  local inset = widget.text ~= "" and widget.style.size * 0.3 or 0
  return x + inset, max(w - 2 * inset, 1)
end

control("text_field", {
  area = field_area,
  width = function(widget) return labelled(widget, widget.style.size * VALUE_WIDTH) end,
  paint = function(widget, look, context)
    local style, editor, top = widget.style, context.focus == widget and context.editor, text_top(widget)
    local x, w = value_area(widget)
    write_label(widget, look, x)
    if widget.text ~= "" then
      boxes.fill(look.groove, x, top - style.pad_y / 3, w, style.line + style.pad_y * 2 / 3, style.radius * 0.7)
    end
    x, w = field_area(widget)
    local thin, text = max(style.size / 12, 1), editor and editor.shown or widget.value
    gfx.push()
    gfx.clip(x, widget.y, w + thin, widget.h)
    x = x - (editor and editor.scroll or 0)
    if editor and editor.from_x ~= editor.to_x then
      gfx.color(look.accent[1], look.accent[2], look.accent[3], editor.composition == "" and 0.45 or 1)
      local height = editor.composition == "" and style.line or thin
      gfx.rect(
        x + min(editor.from_x, editor.to_x),
        top + style.line - height,
        math.abs(editor.to_x - editor.from_x),
        height
      )
    end
    boxes.color(text == "" and style.looks.disabled.color or look.color)
    gfx.text(text == "" and style.placeholder or text, x, top, "left")
    boxes.color(look.accent)
    if editor and (context.time - editor.changed_at) % 1 < 0.6 then
      gfx.rect(x + editor.caret_x, top, thin, style.line)
    end
    gfx.pop()
  end,
})

define("progress", {
  width = function(widget) return max(widget.text_w + widget.style.size, widget.style.size * VALUE_WIDTH) end,
  height = function(widget) return widget.text ~= "" and widget.style.line + 2 or floor(widget.style.size * 0.6) end,
  paint = function(widget, look)
    local x, y, w, h, radius = widget.x, widget.y, widget.w, widget.h, widget.style.radius
    if not look.fill then boxes.fill(look.groove, x, y, w, h, radius) end
    boxes.fill(look.accent, x, y, w * widget.fraction, h, radius)
    write_inside(widget, look)
  end,
})

local function own_width(widget) return widget.own_w end
local function own_height(widget) return widget.own_h end

define("space", { width = own_width, height = own_height })

define("image", {
  width = function(widget)
    return widget.style.height and widget.own_w * widget.style.height / widget.own_h or widget.own_w
  end,
  height = function(widget) return widget.own_h * min(widget.w, widget.natural_w) / widget.own_w end,
  paint = function(widget)
    local scale = min(widget.w / widget.own_w, widget.h / widget.own_h)
    local x = widget.x + floor((widget.w - widget.own_w * scale) * widget.style.alignment)
    gfx.color(1, 1, 1, widget.enabled and 1 or 0.45)
    gfx.draw(widget.value, x, widget.y + floor((widget.h - widget.own_h * scale) / 2), 0, scale)
  end,
})

define("canvas", {
  width = own_width,
  height = own_height,
  paint = function(widget)
    gfx.push()
    gfx.clip(widget.x, widget.y, widget.w, widget.h)
    gfx.translate(widget.x, widget.y)
    gfx.color(1, 1, 1)
    gfx.line_width(1)
    widget.value(widget.w, widget.h)
    gfx.pop()
  end,
})

define("stick", {
  is_control = true,
  paint = function(widget, look, context)
    local radius, text = widget.w / 2, look.color
    local x, y, reach = widget.x + radius, widget.y + radius, radius * 0.55
    gfx.color(look.groove[1], look.groove[2], look.groove[3], look.groove[4] * 0.5)
    gfx.circle(x, y, radius)
    gfx.color(text[1], text[2], text[3], text[4] * 0.35)
    gfx.line_width(widget.style.border_width)
    gfx.circle_outline(x, y, radius)
    local knob = widget.grabbed_in == context.runs and look.accent or text
    gfx.color(knob[1], knob[2], knob[3], knob[4] * 0.75)
    gfx.circle(x + (widget.tilt_x or 0) * reach, y + (widget.tilt_y or 0) * reach, radius * 0.45)
  end,
})

define("row", { axis = "x" })
define("column", { axis = "y" })
define("anchor", { axis = "y" })
define("list", { axis = "y" })
define("panel", { axis = "y", shade = 0.32, pad_x = 0.9, pad_y = 0.8, radius = 0.6 })

return kinds
