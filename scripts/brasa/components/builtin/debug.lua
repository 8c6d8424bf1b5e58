-- The plugin "debug": wireframes and the systems' times, while a scene has an entity with the component `debug`.

local components = require("brasa.components")
local entities = require("brasa.entities")
local gfx = require("brasa.gfx")
local schedule = require("brasa.schedule")
local store = require("brasa.components.store")

local options = components.handle("debug")
local FRAMES_PER_REPORT, ROWS, ROW_HEIGHT, MARK = 30, 10, 13, 4

---Seconds by system since the last report, and that report as milliseconds a frame and as lines.
local totals, times, lines, frames, watchers = {}, {}, {}, 0, 0

local function watch(name, seconds) totals[name] = (totals[name] or 0) + seconds end

local function report()
  local names = {}
  times, lines = {}, {}
  for name, seconds in pairs(totals) do
    times[name], names[#names + 1] = seconds * 1000 / frames, name
  end
  table.sort(
    names,
    function(first, second) return times[first] > times[second] or (times[first] == times[second] and first < second) end
  )
  for index = 1, math.min(#names, ROWS) do
    lines[index] = ("%6.2f ms %s"):format(times[names[index]], names[index])
  end
  totals, frames = {}, 0
end

local function draw_times()
  gfx.layer("overlay")
  gfx.use_font(gfx.font("mono", 11))
  gfx.color(0, 0, 0, 0.7)
  gfx.rect(0, 0, 190, #lines > 0 and #lines * ROW_HEIGHT + 6 or 0)
  gfx.color(1, 1, 1)
  for index = 1, #lines do
    gfx.text(lines[index], 2, 3 + (index - 1) * ROW_HEIGHT)
  end
end

---Each entity's origin with the way that it faces, and a line to its parent. Physics draws the bodies.
---@param scene brasa.Scene
local function draw_wireframes(scene)
  local length = MARK / scene.camera.zoom
  gfx.layer("world_ui")
  gfx.line_width(1 / scene.camera.zoom)
  gfx.color(1, 0, 1)
  for entity in scene:each() do
    local x, y, parent = entity.x, entity.y, store.by_name.transform_link and entities.Entity.get_parent(entity)
    gfx.circle_outline(x, y, length)
    gfx.line(x, y, x + math.cos(entity.angle) * length * 2, y + math.sin(entity.angle) * length * 2)
    if parent then gfx.line(x, y, parent.x, parent.y) end
  end
end

local function draw(_, _, scene)
  local slots, count = scene:query("debug"):slots()
  if count == 0 then return end
  frames = frames + 1
  if frames >= FRAMES_PER_REPORT then report() end
  if options.wireframes[slots[1]] then draw_wireframes(scene) end
  if options.show_times[slots[1]] then draw_times() end
end

local function show_bodies(entity, slot) entity.scene.show_bodies = options.wireframes[slot] end

local hooks = { change = show_bodies }

function hooks.add(entity, slot)
  if watchers == 0 then
    totals, times, lines, frames = {}, {}, {}, 0
  end
  watchers, schedule.watch = watchers + 1, watch
  show_bodies(entity, slot)
end

function hooks.remove(entity)
  watchers, entity.scene.show_bodies = watchers - 1, nil
  if watchers == 0 then schedule.watch = nil end
end

---@type brasa.Plugin
return {
  components = {
    debug = { wireframes = "bool", show_times = "bool", times = { type = "any", get = function() return times end } },
  },
  recipes = { debug = { components = { "debug" } } },
  systems = { { name = "draw_debug", group = "draw", update = draw } },
  config = {
    defaults = { debug = { wireframes = true, show_times = true } },
    shorthands = { debug = { wireframes = "wireframes", show_times = "show_times" } },
    hooks = { debug = hooks },
  },
}
