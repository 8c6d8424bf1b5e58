-- Says over the running game that a reload failed, or that the game is paused, slowed or looping.

local course = require("brasa.course")
local notices = require("brasa.notices")
local palette = require("brasa.tools.palette")
local supervisor = require("brasa.supervisor")
local ui = require("brasa.ui")

local surface = require("brasa.ui.tools").new()

local function widgets()
  local rewind = course.current --[[@as brasa.rewind]]
  ui.anchor(rewind.is_held and "top" or "bottom", { margin = 8 })
  ui.panel(notices.list[1] and { width = surface.width - 16, fill = "#3a1518f2" } or nil)
  for _, notice in ipairs(notices.list) do
    ui.label(notice.message:sub(1, 2000), palette.code)
  end
  if supervisor.paused then ui.label("Paused. F8 steps and F7 goes on.") end
  if supervisor.speed ~= 1 then ui.label(("Slow motion at %g%%. F9 changes it."):format(supervisor.speed * 100)) end
  if rewind.loop_end then
    ui.label("Looping. Each save starts it over, and F11 plays on from here.")
  elseif rewind.loop_start and rewind.loop_start() then
    ui.label("The start of a loop is marked. F11 marks its end.")
  end
end

---@type brasa.Tool
return { show = function() surface:show(widgets) end }
