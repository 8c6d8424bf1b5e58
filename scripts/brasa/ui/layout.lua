-- Gives every widget its place. Widgets lie in one list, each container before its children, so going through it
-- backwards gathers sizes upwards and going forwards hands room down.

local kinds = require("brasa.ui.kinds")

---@class brasa.layout
local layout = {}

local ceil, floor, min, max = math.ceil, math.floor, math.min, math.max

---A list gives up height, down to this many lines, before what holds it has to scroll.
local LEAST_LINES = 3

---The room at a container's right for its scroll bar.
---@param container brasa.Widget
---@return number
function layout.gutter(container) return container.reach > 0 and ceil(container.style.size * 0.6) or 0 end

local function gaps(container) return container.style.gap * max(container.children - 1, 0) end

---Whether a widget takes a share of its row's spare width. If none asks, all but text and pictures do.
local function widens(widget)
  if widget.parent.growers > 0 then return widget.style.grow end
  return not widget.style.width and (widget.kind.is_control or widget.kind.axis or widget.kind == kinds.progress)
end

local function gather_widths(widgets, count)
  for index = 1, count do
    local widget = widgets[index]
    widget.children, widget.growers, widget.wideners, widget.content_w, widget.content_h = 0, 0, 0, 0, 0
    widget.slack, widget.focusables, widget.last, widget.wideners_w, widget.widest = 0, 0, index, 0, 0
  end
  for index = count, 1, -1 do
    local widget = widgets[index]
    local style, kind, parent = widget.style, widget.kind, widget.parent
    local inner = kind.width and kind.width(widget) or widget.content_w + (kind.axis == "x" and gaps(widget) or 0)
    widget.natural_w = widget.fixed_w or style.width or ceil(inner + 2 * style.pad_x + layout.gutter(widget))
    if parent then parent.last = max(parent.last, widget.last) end
    if parent and not widget.floats then
      local along = parent.kind.axis == "x"
      parent.content_w = along and parent.content_w + widget.natural_w or max(parent.content_w, widget.natural_w)
      parent.children, parent.growers = parent.children + 1, parent.growers + (style.grow and 1 or 0)
    end
  end
end

local function hand_out_widths(widgets, count, width)
  for index = 2, count do
    local widget, parent = widgets[index], widgets[index].parent
    if not widget.floats and widens(widget) then
      parent.wideners, parent.wideners_w = parent.wideners + 1, parent.wideners_w + widget.natural_w
      parent.widest = max(parent.widest, widget.natural_w)
    end
  end
  for index = 1, count do
    local widget = widgets[index]
    local parent, w = widget.parent, widget.natural_w
    if widget.floats then
      w = widget.fixed_w or min(w, width - 2 * widget.style.margin)
    elseif parent.kind.axis == "y" then
      w = widget.style.width and min(w, parent.inner_w) or parent.inner_w
    else
      local spare = parent.inner_w - gaps(parent) - parent.content_w
      if spare < 0 then w = w + spare * w / max(parent.content_w, 1) end
      if spare > 0 and widens(widget) then
        local even = (parent.wideners_w + spare) / parent.wideners
        w = even >= parent.widest and even or w + spare / parent.wideners
      end
    end
    widget.w = max(w, 0)
    widget.inner_w = max(w - 2 * widget.style.pad_x - layout.gutter(widget), 0)
  end
end

local function gather_heights(widgets, count)
  for index = count, 1, -1 do
    local widget = widgets[index]
    local style, kind, parent = widget.style, widget.kind, widget.parent
    if kind.axis == "y" then widget.content_h = widget.content_h + gaps(widget) end
    local inner = kind.height and kind.height(widget) or kind.axis and widget.content_h or style.line
    local fixed = widget.fixed_h or style.height
    widget.natural_h = fixed or ceil(inner + 2 * style.pad_y)
    widget.own_slack = fixed and 0 or kind == kinds.list and max(inner - LEAST_LINES * style.line, 0) or widget.slack
    if parent and not widget.floats then
      local along = parent.kind.axis == "y"
      parent.content_h = along and parent.content_h + widget.natural_h or max(parent.content_h, widget.natural_h)
      parent.slack = along and parent.slack + widget.own_slack or max(parent.slack, widget.own_slack)
    end
  end
end

local function place_floating(widget, width, height)
  local margin = widget.style.margin
  widget.h = widget.fixed_h or max(min(widget.natural_h, height - 2 * margin), 0)
  widget.x = widget.fixed_x or margin + floor((width - 2 * margin - widget.w) * widget.pin_x)
  widget.y = widget.fixed_y or margin + floor((height - 2 * margin - widget.h) * widget.pin_y)
  widget.clip = nil
end

local function place_in(parent, widget)
  local style, h = parent.style, widget.natural_h
  if parent.kind.axis == "y" then
    if parent.spare < 0 and widget.own_slack > 0 then
      h = h - widget.own_slack * min(-parent.spare / parent.slack, 1)
    elseif parent.spare > 0 and widget.style.grow then
      h = h + parent.spare / parent.growers
    end
    widget.x, widget.y = parent.x + style.pad_x + floor((parent.inner_w - widget.w) * style.alignment), parent.cursor
    parent.cursor = parent.cursor + h + style.gap
  else
    local room = max(parent.h - 2 * style.pad_y, 0)
    if widget.kind.axis and not widget.style.height then h = room end
    widget.x, widget.y = parent.cursor, parent.y + style.pad_y + floor((room - h) / 2)
    parent.cursor = parent.cursor + widget.w + style.gap
  end
  widget.h, widget.clip = h, parent.reach > 0 and parent or parent.clip
end

---Readies a container for its children.
---@return boolean changed Whether it has gained or lost its scroll bar.
local function open(container)
  local style, scrolled = container.style, container.reach > 0
  if container.kind.axis == "x" then
    local spare = container.wideners == 0 and max(container.inner_w - gaps(container) - container.content_w, 0) or 0
    container.cursor = container.x + style.pad_x + floor(spare * style.alignment)
    return false
  end
  local place = container.place
  container.spare = container.h - 2 * style.pad_y - container.content_h
  local reach = -container.spare - container.slack
  container.reach = reach > 0.5 and reach or 0
  place.offset = style.follow and place.offset >= place.reach and container.reach or min(place.offset, container.reach)
  place.reach, container.cursor = container.reach, container.y + style.pad_y - floor(place.offset + 0.5)
  local outer = container.clip
  container.top = max(container.y + style.pad_y / 2, outer and outer.top or -math.huge)
  container.bottom = min(container.y + container.h - style.pad_y / 2, outer and outer.bottom or math.huge)
  return scrolled ~= (container.reach > 0)
end

---@param context brasa.UiContext
---@return boolean changed Whether a scroll bar came or went.
local function place_all(context)
  local changed, shown, count = false, context.shown, 0
  for index = 1, context.count do
    local widget = context.widgets[index]
    if widget.floats then
      place_floating(widget, context.width, context.height)
    else
      place_in(widget.parent, widget)
    end
    if widget.kind.axis then changed = open(widget) or changed end
    local clip = widget.clip
    if not clip or (widget.y < clip.bottom and widget.y + widget.h > clip.top) then
      count = count + 1
      shown[count] = widget
    end
  end
  context.shown_count = count
  return changed
end

local function count_focusables(widgets, count)
  for index = count, 1, -1 do
    local widget = widgets[index]
    -- What scrolls takes the focus itself if nothing in it can, so that keys can scroll it.
    local wants = widget.kind.is_control or (widget.reach > 0 and widget.focusables == 0)
    widget.takes_focus = wants and widget.enabled and widget.focusable
    if widget.takes_focus then widget.focusables = 1 end
    if widget.parent then widget.parent.focusables = widget.parent.focusables + widget.focusables end
  end
end

---@param context brasa.UiContext
function layout.update(context)
  local widgets, count = context.widgets, context.count
  if context.resized then
    for _ = 1, 2 do
      gather_widths(widgets, count)
      hand_out_widths(widgets, count, context.width)
      gather_heights(widgets, count)
      if not place_all(context) then break end
    end
    count_focusables(widgets, count)
  elseif context.scrolled then
    place_all(context)
  end
  context.resized, context.scrolled = false, false
end

---Moves what a container shows.
---@param context brasa.UiContext
---@param container brasa.Widget
---@param offset number
---@return boolean moved
function layout.scroll(context, container, offset)
  offset = max(0, min(offset, container.reach))
  if offset == container.place.offset then return false end
  container.place.offset, context.scrolled = offset, true
  return true
end

---Scrolls until a widget shows.
---@param context brasa.UiContext
---@param widget brasa.Widget
function layout.reveal(context, widget)
  local container = widget.clip
  while container do
    local margin = container.style.pad_y
      + max(min(container.style.line, (container.h - widget.h) / 2 - container.style.pad_y), 0)
    local above, below = widget.y - margin - container.y, widget.y + widget.h + margin - container.y - container.h
    layout.scroll(context, container, container.place.offset + min(above, max(below, 0)))
    layout.update(context)
    container = container.clip
  end
end

---Where a container's scroll bar lies.
---@param container brasa.Widget
---@return number x, number y, number w, number h, number travel How far it can move.
function layout.scroll_bar(container)
  local style = container.style
  local length, w = container.h - 2 * style.pad_y, style.size * 0.3
  local h = min(max(length * length / (length + container.reach), style.size), length)
  local y = container.y + style.pad_y + (length - h) * container.place.offset / container.reach
  return container.x + container.w - style.pad_x - w, y, w, h, length - h
end

return layout
