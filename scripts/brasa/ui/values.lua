-- The widgets that hold a value: each takes the game's, applies what the player did to it, and gives it back.

local context = require("brasa.ui.context")
local editing = require("brasa.ui.editing")
local kinds = require("brasa.ui.kinds")
local mistake = require("brasa.mistake")

---@class brasa.values
local values = {}

local floor, min, max = math.floor, math.min, math.max

---Without a step, a key moves a slider by this share of its range.
local KEY_STEPS = 20

---@param widget brasa.Widget
---@param value boolean
---@return boolean
function values.toggle(widget, value)
  local what, sign = context.receive(widget)
  if what then value = what == "step" and sign > 0 or (what == "activate" and not value) end
  widget.value = value
  return value
end

---@param widget brasa.Widget
---@param value any What `text` stands for.
---@param text string
local function show(widget, value, text)
  widget.shown_for, widget.shown, widget.value_w = value, text, widget.style.font:measure(text)
end

---@return string
local function slider_text(value, low, high, step)
  if low == 0 and high == 1 and step ~= 1 then return ("%.0f%%"):format(value * 100) end
  local function is_whole(number) return math.abs((number + 0.5) % 1 - 0.5) < 1e-6 end
  local places, unit = 0, 1
  while places < 6 and not (step and is_whole(step * unit) and is_whole(low * unit)) do
    if not step and (high - low) * unit >= KEY_STEPS then break end
    places, unit = places + 1, unit * 10
  end
  return (("%%.%df"):format(places):format(value):gsub("^%-([0.]+)$", "%1"))
end

---@param widget brasa.Widget
---@param value number
---@param low number
---@param high number
---@param step? number
---@return number
function values.slider(widget, value, low, high, step)
  if not widget.range or widget.low ~= low or widget.high ~= high or widget.step ~= step then
    local font = widget.style.font
    local widest =
      max(font:measure(slider_text(low, low, high, step)), (font:measure(slider_text(high, low, high, step))))
    widget.range, widget.low, widget.high, widget.step, widget.shown_w, widget.shown_for =
      true, low, high, step, widest, nil
  end
  local what, amount = context.receive(widget)
  while what do
    local notch = step or what == "step" and (high - low) / KEY_STEPS
    local offset = what == "set" and amount * (high - low) or value - low + amount * notch
    if notch and offset < high - low then offset = floor(offset / notch + 0.5) * notch end
    -- Three steps of 0.1 are to make exactly 0.3, or exactly 0 from -0.3.
    if math.abs(low + offset) < (high - low) * 1e-13 then offset = -low end
    value = max(low, min(tonumber(("%.14g"):format(low + offset)) or low, high))
    what, amount = context.receive(widget)
  end
  if widget.shown_for ~= value then show(widget, value, slider_text(value, low, high, step)) end
  widget.fraction = max(0, min((value - low) / (high - low), 1))
  return value
end

---@param widget brasa.Widget
---@param value any
---@param options any[]
---@return any
function values.choice(widget, value, options)
  local count, index = #options, widget.chosen or 1
  if count == 0 then mistake.wrong("options of ui.choice", "a list with at least one item", options) end
  if options[index] ~= value or value == nil then
    index = 1
    for place = count, 1, -1 do
      if options[place] == value then index = place end
    end
  end
  local what, sign = context.receive(widget)
  if what then index = (index - 1 + (sign or 1)) % count + 1 end
  value, widget.chosen = options[index], index
  if widget.shown_for ~= value then
    local widest = 0
    for place = 1, count do
      widest = max(widest, (widget.style.font:measure(tostring(options[place]))))
    end
    show(widget, value, tostring(value))
    context.shape(widget, "shown_w", widest)
  end
  return value
end

---@param widget brasa.Widget
---@param text string
---@return string text
---@return boolean submitted
function values.text_field(widget, text)
  local self, submitted = assert(context.current), false
  local has_focus, what, value = self.focus == widget, context.receive(widget)
  if has_focus or what then
    local editor = has_focus and self.editor
    if not editor or editor.text ~= text then editor = editing.new(text) end
    while what do
      submitted = what == "submit"
      editing.apply(editor, submitted and "end" or what, value, widget.style)
      if submitted then break end
      what, value = context.receive(widget)
    end
    local _, width = kinds.text_field.area(widget)
    editing.measure(editor, widget.style, widget.w > 0 and width or math.huge, self.time)
    text, self.editor = editor.text, has_focus and editor or self.editor
  end
  widget.value = text
  return text, submitted
end

return values
