-- The timeline: the past that can be reached, to scrub through and to mark a loop in.

local gfx = require("brasa.gfx")
local history = require("brasa.rewind.history")
local input = require("brasa.input.tools")
local palette = require("brasa.tools.palette")
local rewind = require("brasa.rewind")
local supervisor = require("brasa.supervisor")
local timing = require("brasa.timing")
local ui = require("brasa.ui")

local MARGIN, PADDING, BAR_HEIGHT = 8, 8, 22
local HELP = "Drag, or Left and Right (Shift for a second). Space plays. I and O mark a loop. Enter plays on from here."

local surface = require("brasa.ui.tools").new()
local is_dragging, is_done = false, false

local function shown_tick() return rewind.target or timing.ticks end

local function draw_bar(width, height)
  local first, last = rewind.span()
  local function x_of(tick) return (tick - first) / math.max(last - first, 1) * (width - 2) end
  gfx.color("#2b303b")
  gfx.rect(0, 0, width, height)
  gfx.color("#5fb3f950")
  gfx.rect(0, 0, x_of(shown_tick()), height)
  local start = rewind.loop_start()
  if start then
    gfx.color("#ffd479")
    gfx.rect(x_of(start), 0, math.max(x_of(rewind.loop_end or start) - x_of(start), 0) + 2, 5)
  end
  gfx.color("#8b93a3")
  for _, moment in ipairs(history.moments) do
    gfx.rect(x_of(moment.tick), height - 4, 1, 4)
  end
  gfx.color("#fff")
  gfx.rect(x_of(shown_tick()), 0, 2, height)
end

---@param tick integer
local function go_to(tick)
  supervisor.paused = true
  if tick ~= shown_tick() then rewind.seek(tick) end
end

local function widgets()
  local first, last = rewind.span()
  local width = surface.width - 2 * (MARGIN + PADDING)
  ui.anchor("bottom", { margin = MARGIN })
  ui.panel { padding = PADDING, width = width + 2 * PADDING }
  local state = rewind.loop_end and "looping" or "playing"
  local text = "Tick %d, %.2f s before the end, %s. %d snapshots take %d MB."
  local seconds, megabytes = (last - shown_tick()) / timing.rate, history.size() / 2 ^ 20 + 0.5
  ui.label(text:format(shown_tick(), seconds, supervisor.paused and "paused" or state, #history.moments, megabytes))
  ui.label(HELP, palette.faint)
  ui.canvas(draw_bar, width, BAR_HEIGHT)

  local x, y = input.pointer()
  local is_on_bar = y / surface.scale >= surface.height - MARGIN - 2 * PADDING - BAR_HEIGHT
  is_dragging = (is_on_bar and input.pressed("mouse:left")) or (is_dragging and input.held("mouse:left"))
  local share = math.max(0, math.min((x / surface.scale - MARGIN - PADDING) / width, 1))
  if is_dragging then go_to(first + math.floor(share * (last - first) + 0.5)) end
end

local STEPS = { { "left", -1 }, { "right", 1 }, { "shift+left", -1, true }, { "shift+right", 1, true } }

---@type brasa.Tool
return {
  open = function()
    rewind.is_held, supervisor.paused, is_dragging, is_done =
      true, supervisor.paused or not rewind.loop_end, false, false
  end,
  close = function()
    rewind.is_held, supervisor.paused = false, false
    if supervisor.active and (is_done or not rewind.loop_end) then rewind.seek(shown_tick(), rewind.take_over) end
  end,
  show = function()
    input.capture("all")
    for _, step in ipairs(STEPS) do
      if input.repeated(step[1]) then go_to(shown_tick() + step[2] * (step[3] and timing.rate or 1)) end
    end
    if input.pressed("space") then supervisor.paused = not supervisor.paused end
    if input.pressed("i") then rewind.mark_start() end
    if input.pressed("o") then
      rewind.mark_end()
      supervisor.paused = supervisor.paused and not rewind.loop_end
    end
    surface:show(widgets)
    is_done = input.pressed("return")
    return is_done
  end,
}
