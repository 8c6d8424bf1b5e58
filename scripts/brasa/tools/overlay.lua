-- The overlay: how fast the game runs and how much it holds.

local gfx = require("brasa.gfx")
local palette = require("brasa.tools.palette")
local render = require("brasa.host.render")
local Scene = require("brasa.scenes").Scene
local stages = require("brasa.scenes.stages")
local timing = require("brasa.timing")
local ui = require("brasa.ui")

local GRAPH_FRAMES, GRAPH_HEIGHT, KINDS_LISTED = 200, 48, 8

local surface = require("brasa.ui.tools").new()
local times, newest = {}, 0

---Newest on the right. The line marks one tick's length.
local function draw_graph(width, height)
  for age = 0, math.min(#times, width) - 1 do
    local ticks = times[(newest - 1 - age) % #times + 1] / timing.dt
    local bar = math.min(ticks / 3, 1) * height
    gfx.color(ticks > 1.5 and "#ff8f85" or "#5fb3f9")
    gfx.rect(width - 1 - age, height - bar, 1, bar)
  end
  gfx.color("#fff8")
  gfx.rect(0, height * 2 / 3, width, 1)
end

local function list_entities()
  local kinds, total = {}, 0
  for _, stage in ipairs(stages.stack) do
    for _, group in ipairs(stage.groups) do
      local count = Scene.count(stage.scene, group.kind)
      total = total + count
      if count > 0 then table.insert(kinds, { name = group.kind, count = count }) end
    end
  end
  table.sort(
    kinds,
    function(first, second)
      return first.count > second.count or (first.count == second.count and first.name < second.name)
    end
  )
  ui.label(("%7d entities"):format(total), palette.code)
  for index = 1, math.min(#kinds, KINDS_LISTED) do
    ui.label(("%7d %s"):format(kinds[index].count, kinds[index].name), palette.faint_code)
  end
end

local function widgets()
  local draw_calls, records = render.statistics()
  ui.anchor("top_left", { margin = 8 })
  ui.panel { gap = 1 }
  ui.label(("%7.0f fps %6.1f ms"):format(timing.fps, timing.frame_time * 1000), palette.code)
  ui.canvas(draw_graph, GRAPH_FRAMES, GRAPH_HEIGHT)
  ui.label(("%7d draw calls"):format(draw_calls), palette.code)
  ui.label(("%7d things drawn"):format(records), palette.code)
  ui.label(("%7.1f MB of Lua"):format(collectgarbage("count") / 1024), palette.code)
  list_entities()
end

---@type brasa.Tool
return {
  open = function()
    times, newest = {}, 0
  end,
  show = function(dt)
    newest = newest % GRAPH_FRAMES + 1
    times[newest] = dt
    surface:show(widgets)
  end,
}
