-- One tick, one drawing, and the frame that they make up.

local cameras = require("brasa.cameras")
local clock = require("brasa.host.clock")
local director = require("brasa.scenes.director")
local game = require("brasa.game")
local gfx = require("brasa.gfx")
local reload = require("brasa.reload")
local render = require("brasa.host.render")
local schedule = require("brasa.schedule")
local settings = require("brasa.settings")
local stages = require("brasa.scenes.stages")
local ticking = require("brasa.entities.ticking")
local timing = require("brasa.timing")
local window = require("brasa.host.window")

jit.off(true, true) -- this runs once a frame, so compiling it would only make frames uneven

---@class brasa.loop
local loop = {}

---How far the next picture lies behind the last tick.
local lag = 0

---Runs one tick. If an error cuts it short, the next one still starts from a sound state.
function loop.tick()
  schedule.refresh()
  local held = director.apply() -- a scene stands still while its change waits, as for a fade
  local stage, dt = assert(stages.top), timing.dt
  timing.ticks, timing.lag, stages.current = timing.ticks + 1, 0, stage
  stage.ticks = stage.ticks + (held and 0 or 1)
  render.lock(true)
  schedule.run("setup", dt, stage.scene)
  if not held then
    schedule.run("fixed", dt, stage.scene)
    schedule.run("simulation", dt, stage.scene)
  end
  for _, each in ipairs(stages.stack) do
    ticking.sweep(each)
  end
  director.apply()
  render.lock(false)
end

---Covers the scenes below with a pushed scene's background.
---@param background brasa.Color
local function cover(background)
  render.reset_pen("overlay")
  gfx.color(background)
  gfx.rect(0, 0, window.size())
  render.screen()
end

---Starts the frame's picture.
---@param target brasa.Target
---@param background brasa.Color
function loop.begin(target, background)
  local width, height = window.size()
  render.lock(false)
  render.begin(target, background, math.ceil(width - 1e-6), math.ceil(height - 1e-6))
end

---Starts the picture and draws every scene, bottom first.
---@param target brasa.Target
function loop.draw_scenes(target)
  schedule.refresh()
  local stack = stages.stack
  loop.begin(target, stack[1] and stack[1].scene.background or settings.current.background --[[@as brasa.Color]])
  for index, stage in ipairs(stack) do
    local covered = index < #stack
    timing.lag, stages.current = covered and 0 or lag, stage
    if index > 1 and stage.scene.background then cover(stage.scene.background) end
    render.set_time(math.max(stage.ticks - timing.lag, 0) * timing.dt)
    cameras.begin_pass(stage)
    schedule.run("draw", timing.frame_time, stage.scene, covered)
    local render_world = stage.post and stage.post.render_world or cameras.render
    render_world(stage)
    render.screen()
  end
  for _, stage in ipairs(stack) do
    if stage.post then stage.post.finish_frame(stage) end
  end
  timing.lag = 0
end

---Runs the tools over the finished picture.
function loop.draw_tools()
  timing.lag = 0
  schedule.run("tools", timing.frame_time, stages.top and stages.top.scene)
  render.screen()
end

---Applies changed files and takes the system's events.
---@return boolean reloaded Whether any code changed.
---@return boolean saved Whether any file that the game uses was saved.
function loop.poll()
  if window.poll() then game.quit() end
  local reloaded, saved = reload.poll()
  if reloaded then ticking.follow_definitions() end
  return reloaded, saved
end

---Runs the ticks that are due.
---@param elapsed? number Real seconds since the last frame. Without it the frame is exactly one tick.
---@param speed? number Multiplies the game's own time scale.
function loop.run_ticks(elapsed, speed)
  for _ = 1, elapsed and clock.advance(elapsed, timing.scale * (speed or 1)) or 1 do
    if not game.exit_code then loop.tick() end
  end
  lag = elapsed and 1 - clock.alpha() or 0
end

return loop
