-- Collects garbage in the time that a frame has left over. A cycle begins here well before LuaJIT would begin one by
-- itself, so its own steps, which fall inside ticks, are left for games that have no time to spare.

local clock = require("brasa.host.clock")

jit.off(true, true) -- this runs once a frame, so compiling it would only make frames uneven

---@class brasa.collector
local collector = {}

---A cycle is due when the heap has grown by the first factor, and is left to LuaJIT past the second.
local DUE, OVERDUE = 1.2, 2

---The kilobytes that were in use when a cycle last ended.
local live, is_collecting = 0, false

---@param deadline number On the host's clock.
function collector.run_until(deadline)
  local used = collectgarbage("count")
  live = math.min(live, used)
  if not (is_collecting or used > live * DUE) or not collectgarbage("isrunning") then return end
  while clock.now() < deadline do
    is_collecting = not collectgarbage("step")
    if not is_collecting then
      live = collectgarbage("count")
      return
    end
  end
  -- With -1, the next step waits as long as a new cycle would, and not for the next kilobyte.
  if is_collecting and used < live * OVERDUE then collectgarbage("restart", -1) end
end

return collector
