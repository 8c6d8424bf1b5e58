-- Runs a game for its developer: an error freezes it until a fix is saved, and it can be paused, stepped, slowed and
-- restarted.

local course = require("brasa.course")
local failures = require("brasa.failures")
local game = require("brasa.game")
local loop = require("brasa.loop")
local notices = require("brasa.notices")
local render = require("brasa.host.render")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")
local timing = require("brasa.timing")

---@class brasa.supervisor
---@field active boolean Whether it is running the game, so that the tools are on.
---@field failure? brasa.Failure What has frozen the game.
---@field paused boolean
---@field speed number
---@field request? "step"|"resume"|"restart scene"|"restart game" What a tool wants done at the start of the next frame.
---@field task? fun() The same, in place of that frame's ticks. It thaws a frozen game.
local supervisor = { active = false, paused = false, speed = 1 }

---@type brasa.Launch
local launch

---Whether the game never got as far as its first scene, and whether its scenes cannot be drawn at all.
local unstarted, undrawable = false, false

---@return boolean ok
---@return any result
local function attempt(action, ...)
  schedule.running = nil
  local failure, result = failures.attempt(action, ...)
  if failure then course.current.fail(failure) end
  if failure and not supervisor.failure then
    supervisor.failure = failure
    failures.report(failure)
  end
  return not failure, result
end

local function thaw()
  supervisor.failure, schedule.skipped, undrawable = nil, {}, false
end

---@param given brasa.Launch
function supervisor.start(given)
  thaw()
  launch, supervisor.active = given, true
  unstarted = not attempt(course.current.start, launch)
end

---Leaves the game to whoever runs it next.
function supervisor.stop()
  thaw()
  supervisor.active, supervisor.paused, supervisor.speed, supervisor.request = false, false, 1, nil
end

local function restart_game()
  game.abandoned = true
  attempt(course.current.stop)
  supervisor.start(launch)
end

---@return boolean mended Whether a save has changed anything.
local function poll()
  local reloaded, saved = loop.poll()
  return reloaded or (saved and (unstarted or #notices.list == 0))
end

---What a frame does before it draws.
---@param elapsed? number Real seconds since the last frame. Without it the frame is exactly one tick.
---@return boolean idle Whether the frame need not be drawn.
function supervisor.advance(elapsed)
  local request, frozen = supervisor.request, supervisor.failure
  supervisor.request = nil
  supervisor.failure = nil -- so that an error while reloading replaces it
  local _, mended = attempt(poll)
  if not supervisor.failure and frozen then
    supervisor.failure = frozen
    if mended then request = request or "resume" end
  end
  if elapsed then timing.count_frame(elapsed) end

  local task = supervisor.task
  supervisor.task = nil
  if task and not request and not unstarted then
    thaw()
    attempt(task)
    return false
  elseif request == "restart game" or (request and (unstarted or (request == "restart scene" and not stages.top))) then
    restart_game()
  elseif request then
    thaw()
    if request == "restart scene" then attempt(course.current.restart_scene) end
    if request == "step" then attempt(course.current.run_ticks) end
  end
  if supervisor.failure or supervisor.paused then return false end
  return select(2, attempt(course.current.run_ticks, elapsed, supervisor.speed)) == true
end

---Draws as much of the game as can be drawn, and the tools over it.
---@param target brasa.Target
function supervisor.draw(target)
  if undrawable or not attempt(course.current.draw_scenes, target) then
    undrawable = undrawable or not schedule.running
    schedule.skipped[schedule.running or ""] = true
    render.discard()
    loop.begin(target, "#000")
  end
  local failure = failures.attempt(loop.draw_tools)
  if failure then
    render.discard()
    notices.set("tools", failure.message)
  end
end

---Call it in a frame's idle time, once all is drawn.
function supervisor.rest()
  if supervisor.active then require("brasa.reload.transaction") end -- so that the first save need not wait for it
  if course.current.rest and not supervisor.failure then attempt(course.current.rest) end
end

return supervisor
