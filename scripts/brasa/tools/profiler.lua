-- The profiler: the hottest systems and functions of the last second, and the lines that LuaJIT could not compile.

local palette = require("brasa.tools.palette")
local sampler = require("brasa.tools.sampler")
local ui = require("brasa.ui")

local ROWS = 6

local surface = require("brasa.ui.tools").new()

---@type brasa.tools.Row[], brasa.tools.Row[], brasa.tools.Row[]
local systems, functions, lines = {}, {}, {}
local frames, seconds = 0, 0

local function list(title, format, rows)
  ui.label(title, palette.title)
  for index = 1, math.min(#rows, ROWS) do
    ui.label(format:format(rows[index].value, rows[index].name), palette.code)
  end
  if not rows[1] then ui.label("      none yet", palette.faint_code) end
end

local function widgets()
  ui.anchor("top", { margin = 8 })
  ui.panel { gap = 1, width = math.min(460, surface.width - 16) }
  list("Systems", "%6.2f ms  %s", systems)
  list("Lua functions, with the engine's work for them", "%6.1f %%   %s", functions)
  list("Lines that were not compiled", "%6d x   %s", lines)
end

---@type brasa.Tool
return {
  open = function()
    systems, functions, lines, frames, seconds = {}, {}, {}, 0, 0
    sampler.start()
  end,
  close = function() sampler.stop() end,
  show = function(dt)
    frames, seconds = frames + 1, seconds + dt
    if seconds >= 1 then
      systems, functions, lines = sampler.report(frames)
      frames, seconds = 0, 0
    end
    surface:show(widgets)
  end,
}
