-- Which widget keys and gamepads work, and how they move on from it. It follows the containers, not the pixels, so
-- widgets that are scrolled out of sight are reached in their turn.

local context = require("brasa.ui.context")
local events = require("brasa.events")
local kinds = require("brasa.ui.kinds")
local layout = require("brasa.ui.layout")

jit.off(true, true) -- this runs once a tick or an event, so compiling it would only make frames uneven

---@class brasa.focus
local focus = {}

local AXES = { left = "x", right = "x", up = "y", down = "y" }
local SIGNS = { left = -1, up = -1, right = 1, down = 1 }

---Plays the theme's sound, and tells the game.
---@param self brasa.UiContext
---@param what "focus"|"activate"
---@param widget brasa.Widget
function focus.announce(self, what, widget)
  if self.typist ~= "game" then return end
  local cue = self.theme.sounds and self.theme.sounds[what]
  if cue then require("brasa.audio").play(require("brasa.audio.options").of_cue("the theme", cue)) end
  events.emit("ui:" .. what, widget.text)
end

---@param self brasa.UiContext
---@param widget? brasa.Widget
function focus.set(self, widget)
  if widget == self.focus then return end
  self.focus, self.editor, self.spelling = widget, nil, false
  if widget then layout.reveal(self, widget) end
end

---The next widget that takes the focus in the order of recording, going round at the ends.
---@param self brasa.UiContext
---@param index integer
---@param sign integer
---@return brasa.Widget?
local function next_in_order(self, index, sign)
  for step = 1, self.count do
    local widget = self.widgets[(index - 1 + step * sign) % self.count + 1]
    if widget.takes_focus then return widget end
  end
end

---Of a container's children that hold anything to focus, the one with the least `cost(child)`, if any has one.
local function cheapest_child(self, container, cost)
  local best, least, index = nil, math.huge, container.index + 1
  while index <= container.last do
    local child = self.widgets[index]
    local price = child.focusables > 0 and cost(child) or math.huge
    if price < least then
      best, least = child, price
    end
    index = child.last + 1
  end
  return best
end

---The widget inside `branch` that one arrives at from `origin`.
local function enter(self, branch, origin, axis, sign)
  local function cost(child)
    if branch.kind.axis == axis then return child.index * sign end
    if axis == "y" then return math.abs(child.x + child.w / 2 - origin.x - origin.w / 2) end
    return math.abs(child.y + child.h / 2 - origin.y - origin.h / 2)
  end
  while not branch.takes_focus do
    branch = cheapest_child(self, branch, cost)
  end
  return branch
end

---@param self brasa.UiContext
---@param origin brasa.Widget
---@return brasa.Widget?
local function neighbour(self, origin, axis, sign)
  local branch = origin
  local function beyond(child) return (child.index - branch.index) * sign > 0 and child.index * sign end
  while branch.parent do
    local is_along = branch.parent.kind.axis == axis or branch.fixed_x
    local found = is_along and cheapest_child(self, branch.parent, beyond)
    if found then return enter(self, found, origin, axis, sign) end
    branch = branch.parent
  end
  return axis == "y" and enter(self, branch, origin, axis, sign) or nil
end

---@param self brasa.UiContext
---@param widget? brasa.Widget
local function go_to(self, widget)
  if not widget or widget == self.focus then return end
  focus.set(self, widget)
  focus.announce(self, "focus", widget)
end

---Moves to the next or the previous widget, as Tab does.
---@param self brasa.UiContext
---@param sign integer
function focus.cycle(self, sign) go_to(self, next_in_order(self, self.focus and self.focus.index or 1, sign)) end

---Does what an arrow key does: changes a value, scrolls, or moves the focus.
---@param self brasa.UiContext
---@param direction "left"|"right"|"up"|"down"
---@param is_repeat? boolean A direction that is held stops at the end.
function focus.push(self, direction, is_repeat)
  local widget, axis, sign = self.focus, AXES[direction], SIGNS[direction]
  if not widget or not widget.takes_focus then return focus.cycle(self, sign) end
  if self.spelling then return context.send(self, widget, "spell", direction) end
  -- A toggle in a row gives way, since it can also be activated.
  local gives_way = widget.kind == kinds.toggle and widget.parent.kind.axis == "x"
  if axis == "x" and widget.kind.adjusts and not gives_way then
    if widget.kind == kinds.slider or not is_repeat then context.send(self, widget, "step", sign) end
    return
  end
  local scrolls = axis == "y" and widget.reach > 0
  if scrolls and layout.scroll(self, widget, widget.place.offset + sign * widget.style.line * 2) then return end
  local target = neighbour(self, widget, axis, sign)
  -- Text beyond the last control of a list shows before the focus goes round.
  local list, wraps = widget.clip, target and (target == widget or (target.index - widget.index) * sign < 0)
  if list and wraps and layout.scroll(self, list, list.place.offset + sign * list.style.line * 2) then return end
  if not (wraps and is_repeat) then go_to(self, target) end
end

---Finds the focus again after a run. It starts on the first control, and passes to a neighbour if its own goes.
---@param self brasa.UiContext
function focus.settle(self)
  local old = self.focus
  local found = context.follow(self, old)
  if self.wanted then
    focus.set(self, self.wanted.enabled and self.wanted or nil)
    self.wanted, self.blurred = nil, false
  elseif found and found.enabled and (found.takes_focus or found.kind == kinds.text_field) then
    self.focus = found
  elseif self.navigates and not self.blurred and self.widgets[1].focusables > 0 then
    local index = old and old.index or 2
    local is_past_end = index > self.count
    self.focus = nil
    focus.set(self, next_in_order(self, is_past_end and 1 or index - 1, is_past_end and -1 or 1))
  elseif old then
    focus.set(self, nil)
  end
end

return focus
