-- The steps of a run. They are taken directly, unless the recorder, the player or the rewinder has taken them over.

local director = require("brasa.scenes.director")
local game = require("brasa.game")
local loop = require("brasa.loop")
local timing = require("brasa.timing")

jit.off(true, true) -- this runs once a frame, so compiling it would only make frames uneven

---@class brasa.Course
---@field start fun(launch: brasa.Launch)
---@field run_ticks fun(elapsed?: number, speed?: number): boolean? Returns true if the frame need not be drawn.
---@field draw_scenes fun(target: brasa.Target)
---@field restart_scene fun()
---@field fail fun(failure: brasa.Failure) Told when an error has cut a step short.
---@field stop fun() Ends the game.
---@field finish fun() Lets go of everything, whether or not the game has been ended.
---@field rest? fun() Work for a frame's idle time.
---@field has_ended? fun(): boolean Whether the run is over, though the game has not quit.

local function nothing() end

---@type brasa.Course
local DIRECT = {
  start = function(launch) game.start(launch) end,
  run_ticks = function(elapsed, speed) loop.run_ticks(elapsed, speed) end,
  draw_scenes = function(target) loop.draw_scenes(target) end,
  restart_scene = function() director.restart() end,
  fail = nothing,
  stop = function() game.stop() end,
  finish = nothing,
}

---@class brasa.course
---@field current brasa.Course
local course = { current = DIRECT }

---What a frame does before it draws.
---@param elapsed? number Real seconds since the last frame. Without it the frame is exactly one tick.
---@return boolean? idle Whether the frame need not be drawn.
function course.advance(elapsed)
  loop.poll()
  if elapsed then timing.count_frame(elapsed) end
  return (course.current.run_ticks(elapsed))
end

---@param target brasa.Target
function course.draw(target)
  course.current.draw_scenes(target)
  loop.draw_tools()
end

---Ends the present course, and goes back to the direct one.
function course.finish()
  local ending = course.current
  course.current = DIRECT
  ending.finish()
end

return course
