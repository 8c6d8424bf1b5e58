-- The life of a context: input reaches it, its callback runs, and it is drawn.

local boxes = require("brasa.ui.boxes")
local context = require("brasa.ui.context")
local feed = require("brasa.input.feed")
local focus = require("brasa.ui.focus")
local gfx = require("brasa.gfx")
local keys = require("brasa.ui.keys")
local kinds = require("brasa.ui.kinds")
local layout = require("brasa.ui.layout")
local pointers = require("brasa.ui.pointers")
local typing = require("brasa.input.typing")

---@class brasa.running
local running = {}

local IS = feed.HAPPENINGS
local OF_POINTERS = {}
for _, name in ipairs { "pointer_down", "pointer_move", "pointer_up", "wheel", "pointers_lost" } do
  OF_POINTERS[IS[name]] = true
end

---Hands a context one event. Keys that come before its first run wait for it.
---@param self brasa.UiContext
---@return boolean? taken Whether the game is not to see it.
function running.handle(self, happening, code, device, x, y, modifiers)
  if OF_POINTERS[happening] then return pointers.handle(self, happening, code, device, x, y) end
  if self.runs > 0 then return keys.handle(self, happening, code, device, x, y, modifiers) end
  table.insert(self.early, { happening, code, device, x, y, modifiers })
end

---Makes a context let go of all that is held, when it stops getting input.
---@param self brasa.UiContext
function running.interrupt(self)
  pointers.cancel(self)
  self.held_slot, self.flashing, self.hover, self.composition, self.mail = nil, nil, nil, "", {}
  self.runs = self.runs + (self.runs > 0 and 1 or 0)
end

---@param self brasa.UiContext
local function settle(self)
  context.finish(self)
  layout.update(self)
  focus.settle(self)
  pointers.settle(self)
  self.back = false
  local field = keys.field(self)
  if field then
    local scale, x, w = self.scale, kinds.text_field.area(field)
    typing.ask(self.typist, x * scale, field.y * scale, w * scale, field.h * scale)
  end
  if not self.early[1] then return end
  for _, event in ipairs(self.early) do
    keys.handle(self, unpack(event))
  end
  self.early = {}
end

---Completes a run that an error cut short, so that what it recorded can be drawn and used.
function running.recover()
  local self = context.current
  if not self then return end
  self.count = math.max(self.count - 1, 1) -- the last widget may be only half made
  self.wanted = nil
  settle(self)
end

---Records a context's widgets by calling `callback(argument)`.
---@param self brasa.UiContext
---@param dt number
---@param theme brasa.Theme
---@param base_size number
---@param width number
---@param height number
---@param callback? fun(argument: any)
---@param argument any
function running.run(self, dt, theme, base_size, width, height, callback, argument)
  running.recover()
  self.time = self.time + dt
  keys.update(self)
  context.begin(self, theme, base_size, width, height)
  if callback then callback(argument) end
  settle(self)
end
-- These run once a tick, so compiling them would only make frames uneven.
jit.off(running.run)
jit.off(settle)

---@param self brasa.UiContext
---@param widget brasa.Widget
---@return string
local function state_of(self, widget)
  if not widget.enabled then return "disabled" end
  local is_field, has_focus = widget.kind == kinds.text_field, widget == self.focus
  if widget.grabbed_in == self.runs and not is_field and widget.kind ~= kinds.slider then return "pressed" end
  if widget == self.flashing and self.time < self.flash_until then return "pressed" end
  if has_focus and widget.kind.is_control and (self.shows_focus or is_field) then return "focused" end
  return widget == self.hover and widget.kind.is_control and "hover" or "normal"
end

---@param self brasa.UiContext
---@param widget brasa.Widget
local function paint(self, widget)
  local style, kind, x, y, w, h = widget.style, widget.kind, widget.x, widget.y, widget.w, widget.h
  local look = style.looks[state_of(self, widget)]
  if look.image then
    boxes.color(look.fill)
    boxes.nine_patch(look.patch, x, y, w, h)
  elseif look.fill and kind ~= kinds.stick then
    boxes.fill(look.fill, x, y, w, h, style.radius)
  end
  if look.border and kind ~= kinds.stick then
    boxes.outline(look.border, x, y, w, h, style.radius, style.border_width)
  end
  if kind.paint then kind.paint(widget, look, self) end
  if widget.reach > 0 then
    local bar_x, bar_y, bar_w, bar_h = layout.scroll_bar(widget)
    boxes.fill(look.groove, bar_x, y + style.pad_y, bar_w, h - 2 * style.pad_y, bar_w / 2)
    boxes.fill(
      widget == self.focus and look.accent or style.looks.disabled.color,
      bar_x,
      bar_y,
      bar_w,
      bar_h,
      bar_w / 2
    )
  end
end

---Lays out the widgets of a context's last run for a screen of another size.
---@param self brasa.UiContext
---@param width number
---@param height number
function running.fit(self, width, height)
  if self.runs == 0 or (self.width == width and self.height == height) then return end
  running.recover()
  self.width, self.height, self.resized = width, height, true
  layout.update(self)
end

---Draws the widgets of a context's last run on the current layer.
---@param self brasa.UiContext
function running.draw(self)
  running.recover()
  gfx.push()
  if self.scale ~= 1 then gfx.scale(self.scale) end
  local clip, font
  for index = 1, self.shown_count do
    local widget = self.shown[index]
    if widget.clip ~= clip then
      clip = widget.clip
      gfx.unclip()
      if clip then gfx.clip(0, clip.top, self.width, clip.bottom - clip.top) end
    end
    if widget.style.font ~= font then
      font = widget.style.font
      gfx.use_font(font)
    end
    paint(self, widget)
  end
  gfx.pop()
end

return running
