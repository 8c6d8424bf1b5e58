-- Where the game stands in time. The loop writes this and everything else reads it.

---@class brasa.timing
---@field rate integer Ticks in a second.
---@field dt number Seconds in a tick.
---@field ticks integer Ticks begun since the game started.
---@field carried integer Ticks of the earlier runs from which a scene carries on.
---@field scale number Game seconds for each real second.
---@field lag number While drawing, the fraction of a tick by which the picture lies behind the last tick. Otherwise 0.
---@field frame_time number Real seconds between the last two frames; a tick's length when headless.
---@field fps number Frames in a second, averaged over the last half second.
local timing = {}

---@param rate integer
function timing.set_rate(rate)
  timing.rate, timing.dt, timing.frame_time, timing.fps = rate, 1 / rate, 1 / rate, rate
end

local frames, seconds = 0, 0

---Counts a frame that lasted `elapsed` real seconds.
---@param elapsed number
function timing.count_frame(elapsed)
  timing.frame_time, frames, seconds = elapsed, frames + 1, seconds + elapsed
  if seconds >= 0.5 then
    timing.fps, frames, seconds = frames / seconds, 0, 0
  end
end

---The number of ticks after which `duration` seconds have passed: 60 for one second, whatever the rounding errors.
---@param duration number
---@return integer
function timing.ticks_in(duration) return (math.ceil(duration * timing.rate - 1e-6)) end

function timing.reset()
  timing.ticks, timing.carried, timing.scale, timing.lag, frames, seconds = 0, 0, 1, 0, 0, 0
  timing.set_rate(60)
end

timing.reset()

return timing
