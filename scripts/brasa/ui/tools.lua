-- Widgets for the engine's tools. A surface runs a callback that uses `brasa.ui` as a scene's does, but once a frame,
-- with the tools' own input, theme and units. A unit is about a pixel of the desktop, whatever the game's resolution, and
-- every length and position that the callback gives to `ui` is in units.
--
--   local surface = require("brasa.ui.tools").new()
--   local function widgets()
--     ui.anchor("bottom", { width = surface.width })
--     ui.panel()
--     ui.list({ height = 200, follow = true })
--     ...
--   end
--   schedule.add { name = "console", group = "tools", after = "tool_input", update = function()
--     if open then surface:show(widgets) end
--   end }
--
-- While the pointer is over a surface's panel or control, the game sees no pointer, and while one of its text fields
-- has the focus, no keys. For more than that, call `capture` of brasa.input.tools. By default keys reach only a text
-- field, which gets the focus from a click or `ui.focus()` and leaves Up, Down, Tab and Escape to the tool; with
-- `navigates` they also move the focus and press buttons, as in a menu.

local context = require("brasa.ui.context")
local feed = require("brasa.input.feed")
local host = require("brasa.host.ui")
local input = require("brasa.input.tools")
local keys = require("brasa.ui.keys")
local running = require("brasa.ui.running")
local state = require("brasa.input.state")
local styles = require("brasa.ui.styles")
local timing = require("brasa.timing")
local window = require("brasa.host.window")

-- When a game ends, it makes every context drop the fonts that ended with it.
require("brasa.ui.menus")

---@class brasa.ui_tools
---@field THEME brasa.Theme
local tools = {}

local TEXT_SIZE = 13

---On a display with more points than this from top to bottom, units grow with it.
local ROOMY_HEIGHT = 1080

tools.THEME = {
  surface = "#2b303b",
  accent = "#5fb3f9",
  radius = 3,
  gap = 4,
  label = { align = "left" },
  heading = { align = "left", size = 15 },
  control = { padding = { 8, 3 } },
  panel = { fill = "#181b21f2", padding = 8, align = "left" },
}

---@class brasa.Surface
---@field width number The picture's size in units.
---@field height number
---@field scale number Game pixels for each unit.
---@field theme brasa.Theme
---@field package context brasa.UiContext
---@field package frame? integer The last in which it was shown.
local Surface = {}
Surface.__index = Surface

---@type brasa.UiContext[]
local shown = {}
local shown_count, shown_in = 0, -1

---@param options? { navigates?: boolean, theme?: brasa.Theme }
---@return brasa.Surface
function tools.new(options)
  local own, theme = context.new("tools"), options and options.theme or tools.THEME
  styles.check_theme(theme)
  own.navigates = options ~= nil and options.navigates == true
  return setmetatable({ context = own, theme = theme, width = 0, height = 0, scale = 1 }, Surface)
end

---@param own brasa.UiContext
local function hand_over_events(own)
  local events, modifiers = input.events, input.first_modifiers
  for at = 1, events.size, feed.STRIDE do
    local happening, code, x = events[at], events[at + 1], events[at + 3]
    modifiers = state.follow_modifiers(modifiers, happening, code, x)
    if happening ~= feed.HAPPENINGS.pad then
      running.handle(own, happening, code, events[at + 2], x, events[at + 4], modifiers)
    end
  end
end

---Takes this frame's input, calls `callback(argument)` and draws its widgets. In the first frame of a showing it takes
---no input, so it never sees the key that opened it.
---@param callback fun(argument: any)
---@param argument? any
function Surface:show(callback, argument)
  local own, point, width, height = self.context, host.point_size(), window.size()
  self.scale = point * math.max(math.floor(height / point / ROOMY_HEIGHT * 2) / 2, 1)
  own.scale, self.width, self.height =
    self.scale, math.floor(width / self.scale + 0.5), math.floor(height / self.scale + 0.5)
  running.recover()
  if self.frame == input.frame - 1 then
    hand_over_events(own)
  else
    local x, y = input.pointer()
    running.interrupt(own)
    own.mouse_x, own.mouse_y = x / self.scale, y / self.scale
  end
  shown_count = shown_in == input.frame and shown_count + 1 or 1
  self.frame, shown_in, shown[shown_count] = input.frame, input.frame, own
  running.run(own, timing.frame_time, self.theme, TEXT_SIZE, self.width, self.height, callback, argument)
  if own.hover or own.is_grabbed then input.capture("pointer") end
  if keys.field(own) then input.capture("keys") end
  running.draw(own)
end

---Whether the pointer is over one of its panels or controls, so that a click is not meant for what lies behind.
---@return boolean
function Surface:has_pointer()
  return self.frame == input.frame and (self.context.hover ~= nil or self.context.is_grabbed)
end

---Takes the focus from its text field.
function Surface:blur()
  self.context.focus, self.context.editor = nil, nil
end

---The contexts that the last frame showed, back to front.
---@return brasa.UiContext[]
function tools.shown() return shown_in == input.frame and { unpack(shown, 1, shown_count) } or {} end

return tools
