-- What the mouse and fingers do to a context's widgets. Each pointer holds the widget on which it went down.

local actions = require("brasa.input.actions")
local bindings = require("brasa.input.bindings")
local context = require("brasa.ui.context")
local controls = require("brasa.input.controls")
local feed = require("brasa.input.feed")
local focus = require("brasa.ui.focus")
local keys = require("brasa.ui.keys")
local kinds = require("brasa.ui.kinds")
local layout = require("brasa.ui.layout")
local types = require("brasa.host.types")

jit.off(true, true) -- this runs once a tick or an event, so compiling it would only make frames uneven

---@class brasa.pointers
local pointers = {}

local IS, WHEEL_LINES, STICK_DEAD_ZONE = feed.HAPPENINGS, 3, 0.12

---@class brasa.Grab
---@field widget? brasa.Widget
---@field inside boolean
---@field start_x number
---@field start_y number
---@field list? brasa.Widget What dragging would scroll.
---@field slides? boolean Whether it went down on a slider's track.
---@field start_offset? number
---@field pace? number How far the list moves for each unit of dragging, once it does.
---@field pushes? brasa.FullStyle The style whose action it holds down.
---@field stick? string The axis that it tilts.
---@field player? integer

---@param widget brasa.Widget
local function contains(widget, x, y)
  local clip = widget.clip
  if clip and (y < clip.top or y >= clip.bottom) then return false end
  return x >= widget.x and y >= widget.y and x < widget.x + widget.w and y < widget.y + widget.h
end

---The frontmost widget at a point that keeps a click from what lies behind it.
---@param self brasa.UiContext
---@return brasa.Widget?
function pointers.widget_at(self, x, y)
  for index = self.shown_count, 1, -1 do
    local widget = self.shown[index]
    local is_solid = widget.kind.is_control or widget.reach > 0 or (widget.kind.axis and widget.style.looks.normal.fill)
    if is_solid and contains(widget, x, y) then return widget end
  end
end

---Holds down the action of a grab's button, or lets it go unless another pointer holds it.
---@param self brasa.UiContext
---@param grab brasa.Grab
---@param style? brasa.FullStyle
local function push_action(self, grab, style)
  local old = grab.pushes
  if old == style then return end
  grab.pushes = style
  if style then actions.push_from_screen(style.action, 1, style.player) end
  if not old then return end
  for device = 0, types.FINGER_LIMIT do
    local other = self.grabs[device] and self.grabs[device].pushes
    if other and other.action == old.action and other.player == old.player then return end
  end
  actions.push_from_screen(old.action, 0, old.player)
end

---@param grab brasa.Grab
local function tilt(grab, x, y)
  local length = math.sqrt(x * x + y * y)
  local scale = length < STICK_DEAD_ZONE and 0 or 1 / math.max(length, 1)
  x, y = x * scale, y * scale
  if grab.widget then
    grab.widget.tilt_x, grab.widget.tilt_y = x, y
  end
  for direction, value in ipairs { -x, x, -y, y } do
    local name = grab.stick .. "." .. bindings.DIRECTIONS[direction]
    actions.push_from_screen(name, math.max(value, 0), grab.player)
  end
end

---Takes a grab off its widget.
---@param self brasa.UiContext
---@param grab brasa.Grab
local function let_go(self, grab)
  push_action(self, grab, nil)
  if grab.stick then tilt(grab, 0, 0) end
  grab.widget, grab.stick = nil, nil
end

---@param self brasa.UiContext
---@param grab brasa.Grab
---@param is_first boolean
local function drag(self, grab, x, y, is_first)
  local widget, list = grab.widget, grab.list
  local is_vertical = math.abs(y - grab.start_y) > math.abs(x - grab.start_x)
  if
    list
    and not grab.pace
    and math.max(math.abs(x - grab.start_x), math.abs(y - grab.start_y)) > list.style.size / 2
  then
    grab.pace, grab.list = is_vertical and -1 or nil, is_vertical and list or nil
  end
  if grab.pace and grab.list then
    let_go(self, grab)
    layout.scroll(self, grab.list, grab.start_offset + (y - grab.start_y) * grab.pace)
    return layout.update(self)
  end
  if not widget then return end
  -- A thumb slides from one on-screen button to the next.
  local other = widget.style.action and pointers.widget_at(self, x, y)
  if other and other.style.action and other.enabled then
    widget, grab.widget = other, other
  end
  grab.inside = contains(widget, x, y)
  push_action(self, grab, grab.inside and widget.style.action and widget.style or nil)
  if grab.stick then
    local radius = math.max(widget.w / 2, 1)
    tilt(grab, (x - widget.x - radius) / radius, (y - widget.y - radius) / radius)
  elseif widget.kind == kinds.slider and grab.slides and not grab.list then
    local left, width = kinds.slider.track(widget)
    context.send(self, widget, "set", (x - left) / width)
  elseif widget.kind == kinds.text_field then
    context.send(self, widget, is_first and "point" or "drag", x - kinds.text_field.area(widget))
  end
end

---@param self brasa.UiContext
---@param widget? brasa.Widget
local function grab_widget(self, widget, device, x, y)
  self.shows_focus = false
  if keys.field(self) and widget ~= self.focus then
    self.blurred = true
    focus.set(self, nil)
  end
  if not widget then return end
  local list = widget.reach > 0 and widget or widget.clip
  local grab = { inside = true, start_x = x, start_y = y, list = list, start_offset = list and list.place.offset }
  self.grabs[device] = grab
  if list == widget and x >= widget.x + widget.style.pad_x + widget.inner_w then
    local _, top, _, height, travel = layout.scroll_bar(widget)
    grab.pace = widget.reach / math.max(travel, 1)
    if y < top or y > top + height then grab.start_y = top + height / 2 end
  elseif widget.kind.is_control and widget.enabled then
    grab.widget = widget
    -- A finger on a list may mean to scroll it, but the mouse means the slider.
    grab.slides = widget.kind == kinds.slider and x >= kinds.slider.track(widget) - widget.style.size
    if grab.slides and device == 0 then grab.list = nil end
    if widget.kind == kinds.stick then
      grab.stick, grab.player = widget.value, widget.style.player
    end
    if (widget.takes_focus or widget.kind == kinds.text_field) and widget ~= self.focus then
      self.focus, self.editor, self.spelling, self.blurred = widget, nil, false, false
    end
  end
  drag(self, grab, x, y, true)
end

---@param self brasa.UiContext
---@param grab brasa.Grab
local function release(self, grab, x, y)
  if not grab.pace then grab.list = nil end
  drag(self, grab, x, y, false)
  local widget = grab.inside and grab.widget
  let_go(self, grab)
  if not widget or widget.kind == kinds.text_field or widget.kind == kinds.stick then return end
  if widget.kind == kinds.choice then
    local left, width = kinds.choice.area(widget)
    if x >= left - widget.style.size and x < left + width / 3 then return context.send(self, widget, "step", -1) end
  end
  keys.activate(self, widget)
end

---Lets go of everything, with no click.
---@param self brasa.UiContext
function pointers.cancel(self)
  for device = 0, types.FINGER_LIMIT do
    local grab = self.grabs[device]
    self.grabs[device] = nil
    if grab then let_go(self, grab) end
  end
end

---@param self brasa.UiContext
---@return boolean? taken Whether the game is not to see it.
function pointers.handle(self, happening, code, device, x, y)
  if happening == IS.pointers_lost then return pointers.cancel(self) end
  if happening == IS.wheel then
    local widget = self.mouse_x and pointers.widget_at(self, self.mouse_x, self.mouse_y)
    local list = widget and (widget.reach > 0 and widget or widget.clip)
    while list and not layout.scroll(self, list, list.place.offset + y * list.style.line * WHEEL_LINES) do
      list = list.clip
    end
    return widget ~= nil and (widget.reach > 0 or widget.clip ~= nil or self.typist == "tools")
  end
  x, y = x / self.scale, y / self.scale
  self.mouse_x, self.mouse_y = device == 0 and x or nil, y
  local grab = code == controls.MOUSE and self.grabs[device]
  if happening == IS.pointer_down then
    local widget = pointers.widget_at(self, x, y)
    if grab then let_go(self, grab) end
    if code == controls.MOUSE then grab_widget(self, widget, device, x, y) end
    return widget ~= nil
  elseif grab and happening == IS.pointer_move then
    drag(self, grab, x, y, false)
  elseif grab then
    release(self, grab, x, y)
    self.grabs[device] = nil
  end
end

---Finds the widgets that are held and under the mouse again after a run.
---@param self brasa.UiContext
function pointers.settle(self)
  local hover = self.mouse_x and pointers.widget_at(self, self.mouse_x, self.mouse_y)
  self.hover, self.is_grabbed = hover, false
  for device = 0, types.FINGER_LIMIT do
    local grab = self.grabs[device]
    if grab then
      local widget = context.follow(self, grab.widget)
      grab.list, self.is_grabbed = context.follow(self, grab.list), true
      if grab.list and grab.list.reach == 0 then grab.list = nil end
      if widget and widget.enabled then
        grab.widget, widget.grabbed_in = widget, (grab.inside or grab.stick) and self.runs
      else
        let_go(self, grab)
      end
    end
  end
end

return pointers
