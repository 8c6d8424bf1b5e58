-- A context holds the widgets that one callback recorded, and what lasts between its runs: the focus, the pointers that
-- hold a widget, and the places of lists. The nth widget of each run reuses the nth table, so a steady run makes nothing.
-- Input is matched against the widgets as they were last shown, and reaches them as messages in the next run.

local assets = require("brasa.assets")
local full_styles = require("brasa.ui.full_styles")
local kinds = require("brasa.ui.kinds")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local styles = require("brasa.ui.styles")

---@class brasa.context
---@field current? brasa.UiContext The one whose callback is running.
---@field edition integer Raise it to make every context work out its styles again.
local context = { edition = 0 }

local WIDGET_LIMIT, DEPTH_LIMIT = 100000, 64

---@class brasa.Widget
---@field index integer
---@field last integer The index of the last widget inside it.
---@field kind brasa.WidgetKind
---@field parent brasa.Widget
---@field style brasa.FullStyle
---@field text string
---@field key any Its id or its text, by which it is found again after the list has changed.
---@field floats boolean Whether it is placed on the screen, not in its parent.
---@field x number
---@field y number
---@field w number
---@field h number
---@field reach number How far it can scroll.
---@field clip? brasa.Widget The nearest container around it that scrolls.
---@field [string] any

---@class brasa.UiMessage
---@field widget brasa.Widget
---@field kind brasa.WidgetKind
---@field key any
---@field what string
---@field value any
---@field waited? boolean

---@class brasa.UiContext
---@field widgets brasa.Widget[] The first is the centred column that holds the others.
---@field count integer
---@field shown brasa.Widget[] Those that are not scrolled out of sight.
---@field shown_count integer
---@field theme brasa.Theme
---@field base_size number
---@field width number In its own units.
---@field height number
---@field scale number Game pixels for each of those.
---@field runs integer
---@field time number
---@field resized boolean Whether it needs laying out.
---@field scrolled boolean
---@field mail brasa.UiMessage[]
---@field focus? brasa.Widget
---@field hover? brasa.Widget
---@field navigates boolean Whether keys and gamepads move the focus.
---@field shows_focus boolean
---@field grabs table<integer, brasa.Grab> By pointer.
---@field editor? brasa.Editor
---@field typist brasa.Typist
---@field [string] any

---@param typist brasa.Typist
---@return brasa.UiContext
function context.new(typist)
  return {
    widgets = {},
    count = 0,
    shown = {},
    shown_count = 0,
    plain_styles = {},
    places = {},
    ordinals = {},
    scale = 1,
    runs = 0,
    time = 0,
    mail = {},
    grabs = {},
    early = {},
    navigates = true,
    shows_focus = true,
    typist = typist,
    version = 0,
  }
end

---@param self brasa.UiContext
---@param index integer
---@return brasa.Widget
local function new_widget(self, index)
  if index > WIDGET_LIMIT then mistake.raise("a ui callback cannot make more than %d widgets", WIDGET_LIMIT) end
  ---@type any
  local blank = { index = index, x = 0, y = 0, w = 0, h = 0, reach = 0, depth = 0, focusables = 0 }
  self.widgets[index] = blank
  return blank
end

---@param spans table
---@return string
local function join(spans)
  local parts = {}
  for index, span in ipairs(spans) do
    parts[index] = type(span) == "table" and span[1] or span
  end
  return table.concat(parts)
end

---@param self brasa.UiContext
---@param widget brasa.Widget
local function redefine(self, widget, kind, text, style)
  local has_spans = type(text) == "table" and kind.wraps
  if type(text) ~= "string" and type(text) ~= "number" and not has_spans then
    mistake.wrong("text of ui." .. kind.name, "a string", text)
  end
  local parent, full = self.open, widget.style
  if widget.kind ~= kind or widget.version ~= self.version or not styles.same(style, widget.given) then
    full = style == nil and self.plain_styles[kind] or full_styles.work_out(kind, self.theme, self.base_size, style)
    if style == nil then self.plain_styles[kind] = full end
    widget.given, widget.shown_for, widget.range = loading.copy(style), nil, nil
  end
  local text_w, text_h = full.font:measure(text)
  local plain = has_spans and join(text) or tostring(text)
  local key = full.id or plain
  if widget.kind ~= kind or widget.key ~= key or widget.index > self.last_count then
    widget.old_kind, widget.old_key, widget.changed_in = widget.kind, widget.key, self.runs
  end
  if widget.kind ~= kind then widget.reach = 0 end
  widget.kind, widget.key, widget.given_text, widget.text = kind, key, loading.copy(text), plain
  widget.style, widget.version, widget.parent, widget.wrapped_at = full, self.version, parent, nil
  widget.text_w, widget.text_h, self.resized = text_w, math.ceil(text_h), true
end

---Sets a field that the layout depends on.
---@param widget brasa.Widget
---@param name string
---@param value any
function context.shape(widget, name, value)
  if widget[name] == value then return end
  widget[name], context.current.resized = value, true
end

local shape = context.shape

---Records the next widget. With `x` and `y` it lies at that place on the screen, and is not reached by keys.
---@param kind brasa.WidgetKind
---@param text brasa.Text
---@param style? brasa.WidgetStyle
---@return brasa.Widget
function context.add(kind, text, style, x, y, w, h)
  local self = context.current or mistake.raise("ui.%s can only be called from a scene's ui callback", kind.name) or {}
  local index, parent = self.count + 1, self.open
  local widget = self.widgets[index] or new_widget(self, index)
  local is_same = widget.kind == kind and widget.parent == parent and styles.same(text, widget.given_text)
  is_same = is_same and widget.version == self.version and index <= self.last_count
  if not is_same or (style ~= widget.given and not styles.same(style, widget.given)) then
    redefine(self, widget, kind, text, style)
  end
  local full, floats = widget.style, x ~= nil or kind == kinds.anchor
  local focusable = full.focusable
  if focusable == nil then focusable = (not parent or parent.focusable) and not w and not full.action end
  local enabled = full.enabled ~= false and (not parent or parent.enabled)
  if widget.enabled ~= enabled or widget.focusable ~= focusable or widget.floats ~= floats then
    widget.enabled, widget.focusable, widget.floats, self.resized = enabled, focusable, floats, true
  end
  if widget.fixed_x ~= x or widget.fixed_y ~= y or widget.fixed_w ~= w or widget.fixed_h ~= h then
    widget.fixed_x, widget.fixed_y, widget.fixed_w, widget.fixed_h, self.resized = x, y, w, h, true
  end
  self.count, self.latest = index, widget
  return widget
end

---Makes a widget the container of those that follow.
---@param widget brasa.Widget
---@param pin_x? number Where an anchor lies, from 0 for the screen's left to 1 for its right.
---@param pin_y? number
function context.open(widget, pin_x, pin_y)
  local self, kind, parent = assert(context.current), widget.kind, widget.parent
  widget.depth = parent and parent.depth + 1 or 0
  if widget.depth > DEPTH_LIMIT then
    mistake.raise("containers are nested %d deep: is a ui.done missing?", DEPTH_LIMIT)
  end
  -- Its place in its contents outlasts changes to the widgets before it.
  local id = widget.style.id
  local places, ordinal = self.places[id and "id" or kind] or {}, (self.ordinals[kind] or 0) + 1
  self.places[id and "id" or kind], self.ordinals[kind] = places, ordinal
  places[id or ordinal] = places[id or ordinal] or { offset = 0, reach = 0 }
  shape(widget, "place", places[id or ordinal])
  shape(widget, "pin_x", pin_x)
  shape(widget, "pin_y", pin_y)
  local is_centred = pin_x == 0.5 and pin_y == 0.5
  shape(widget, "in_menu", kind.axis == "y" and (is_centred or (not widget.floats and parent.in_menu)))
  self.open = widget
end

function context.close()
  local self = context.current or mistake.raise("ui.done can only be called from a scene's ui callback") or {}
  if not self.open.parent then mistake.raise("ui.done has no row, column, panel, list or anchor to end") end
  self.open, self.latest = self.open.parent, self.open
end

---Leaves a message for a widget.
---@param self brasa.UiContext
---@param widget brasa.Widget
---@param what string
---@param value? any
function context.send(self, widget, what, value)
  table.insert(self.mail, { widget = widget, kind = widget.kind, key = widget.key, what = what, value = value })
end

---Takes a widget's oldest message. If its text has just changed, it may be another widget, so the message waits a run.
---@param widget brasa.Widget
---@return string? what
---@return any value
function context.receive(widget)
  local mail = context.current.mail
  if not mail[1] or not widget.enabled then return nil end
  for index, message in ipairs(mail) do
    if message.widget == widget and message.kind == widget.kind and (message.key == widget.key or message.waited) then
      table.remove(mail, index)
      return message.what, message.value
    end
  end
end

---What a widget of the last run has become: the nearest one with its kind and key, or else the one in its place.
---@param self brasa.UiContext
---@param widget? brasa.Widget
---@return brasa.Widget?
function context.follow(self, widget)
  if not widget then return nil end
  local changed, present = widget.changed_in == self.runs, widget.index <= self.count
  if present and not changed then return widget end
  local kind, key, best = changed and widget.old_kind or widget.kind, changed and widget.old_key or widget.key, nil
  for index = 1, self.count do
    local other = self.widgets[index]
    if other.changed_in == self.runs and other.kind == kind and other.key == key then
      if not best or math.abs(index - widget.index) < math.abs(best.index - widget.index) then best = other end
    end
  end
  return best or (present and widget.kind == kind and widget or nil)
end

---Starts a run.
---@param self brasa.UiContext
---@param theme brasa.Theme
---@param base_size number
---@param width number
---@param height number
function context.begin(self, theme, base_size, width, height)
  local edition = context.edition + assets.edition -- a saved font or image may have another size
  if self.theme ~= theme or self.base_size ~= base_size or self.edition ~= edition then
    self.theme, self.base_size, self.edition = theme, base_size, edition
    self.plain_styles, self.version = {}, self.version + 1
  end
  if self.width ~= width or self.height ~= height then
    self.width, self.height, self.resized = width, height, true
  end
  local ordinals = self.ordinals
  ordinals[kinds.row], ordinals[kinds.column], ordinals[kinds.panel] = 0, 0, 0
  ordinals[kinds.list], ordinals[kinds.anchor] = 0, 0
  context.current, self.runs, self.last_count, self.count, self.open = self, self.runs + 1, self.count, 0, nil
  context.open(context.add(kinds.anchor, ""), 0.5, 0.5)
end

---Ends a run, even one that an error cut short. Containers that are still open end here.
---@param self brasa.UiContext
function context.finish(self)
  context.current = nil
  if self.count ~= self.last_count then self.resized = true end
  for index = #self.mail, 1, -1 do
    local message = self.mail[index]
    local widget = context.follow(self, message.widget)
    if widget and widget.enabled then
      message.widget, message.waited = widget, true
    else
      table.remove(self.mail, index)
    end
  end
end

-- An edit may have changed the fallback fonts, and so the size of any text.
loading.on_commit("ui", function() context.edition = context.edition + 1 end)

return context
