-- The test kit's way around menus: it finds widgets by their text, and works them with the real pointer.

local mistake = require("brasa.mistake")
local stages = require("brasa.scenes.stages")

---@class brasa.TestGame
local Game = require("brasa.test").Game

---The contexts that have input, frontmost first. A scene that has not had its first tick gets it.
---@param self brasa.TestGame
---@return brasa.UiContext[]
local function contexts(self)
  local tools, list = package.loaded["brasa.ui.tools"], {}
  for _, shown in ipairs(tools and tools.shown() or {}) do
    table.insert(list, 1, shown)
  end
  if self:scene().ui and assert(stages.top).ticks == 0 and not list[1] then self:step() end
  table.insert(list, assert(stages.top).ui)
  return list
end

---@param self brasa.TestGame
---@param text string
---@return brasa.Widget, brasa.UiContext
local function find(self, text)
  local label, owner
  for _, context in ipairs(contexts(self)) do
    for index = 1, context.count do
      local widget = context.widgets[index]
      if widget.text == text or widget.key == text then
        if widget.kind.is_control then return widget, context end
        label, owner = label or widget, owner or context
      end
    end
  end
  if not label then mistake.unknown("widget", text, self:widgets()) end
  return label, owner
end

---The text of every widget in the top scene, in order.
---@return string[]
function Game:widgets()
  local texts = {}
  for _, context in ipairs(contexts(self)) do
    for index = 1, context.count do
      if context.widgets[index].text ~= "" then table.insert(texts, context.widgets[index].text) end
    end
  end
  return texts
end

---Where the widget with this text or id lies, in game pixels.
---@param text string
---@return number x
---@return number y
---@return number w
---@return number h
function Game:widget(text)
  local widget, context = find(self, text)
  local scale = context.scale
  return widget.x * scale, widget.y * scale, widget.w * scale, widget.h * scale
end

---Scrolls to the widget with this text or id and clicks its middle with the mouse, which takes two ticks.
---@param text string
function Game:click(text)
  local widget, context = find(self, text)
  require("brasa.ui.layout").reveal(context, widget)
  local x, y, w, h = self:widget(text)
  self:click_at(x + w / 2, y + h / 2)
end

---The text of the widget that has the focus, or `nil`.
---@return string?
function Game:focused()
  for _, context in ipairs(contexts(self)) do
    if context.focus then return context.focus.text end
  end
end
