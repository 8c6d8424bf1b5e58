-- The module brasa.time.

local mistake = require("brasa.mistake")
local timing = require("brasa.timing")

---The game's clock, and how fast it is being drawn.
---@class brasa.time
local time = {}

---Game seconds since the game started, counted in ticks. They go on from where they were when a scene carries on.
---@return number
function time.now() return (timing.carried + timing.ticks) / timing.rate end

---Ticks since the game started. It is 1 during the first.
---@return integer
function time.ticks() return timing.carried + timing.ticks end

---Frames drawn in a second, averaged over the last half second. Headless, it is the tick rate.
---@return integer
function time.fps() return (math.floor(timing.fps + 0.5)) end

---Real seconds between the last two frames. Headless, it is the length of a tick.
---@return number
function time.frame_time() return timing.frame_time end

---Game seconds for each real second.
---@return number
function time.scale() return timing.scale end

---Runs the game slower or faster, from 0.001 to 100 times. Ticks come less or more often; `dt` stays the same.
---@param scale number
function time.set_scale(scale)
  if type(scale) ~= "number" or not (scale >= 0.001 and scale <= 100) then
    mistake.wrong("time scale", "a number from 0.001 to 100 (to stop the game, push a scene)", scale)
  end
  timing.scale = scale
end

---Whole minutes and seconds, as in "12:05".
---@param seconds number
---@return string
function time.format(seconds)
  mistake.expect("argument 'seconds' of time.format", "number", seconds)
  local whole = math.floor(math.abs(seconds))
  return (("%s%.0f:%02d"):format(seconds <= -1 and "-" or "", math.floor(whole / 60), whole % 60))
end

return time
