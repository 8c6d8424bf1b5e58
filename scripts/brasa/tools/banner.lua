-- Says over the running game that a reload failed, or that the game is paused or slowed.

local notices = require("brasa.notices")
local palette = require("brasa.tools.palette")
local supervisor = require("brasa.supervisor")
local ui = require("brasa.ui")

local surface = require("brasa.ui.tools").new()

local function widgets()
  ui.anchor("bottom", { margin = 8 })
  ui.panel(notices.list[1] and { width = surface.width - 16, fill = "#3a1518f2" } or nil)
  for _, notice in ipairs(notices.list) do
    ui.label(notice.message:sub(1, 2000), palette.code)
  end
  if supervisor.paused then ui.label("Paused. F8 steps and F7 goes on.") end
  if supervisor.speed ~= 1 then ui.label(("Slow motion at %g%%. F9 changes it."):format(supervisor.speed * 100)) end
end

---@type brasa.Tool
return { show = function() surface:show(widgets) end }
