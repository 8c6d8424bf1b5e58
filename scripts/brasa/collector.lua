-- Collects garbage in the time that a frame has left over. A cycle begins here well before LuaJIT would begin one by
-- itself, so its own steps, which fall inside ticks, are left for games that have no time to spare.

local clock = require("brasa.host.clock")

jit.off(true, true) -- this runs once a frame, so compiling it would only make frames uneven

---@class brasa.collector
local collector = {}

---By how much the heap has grown when a cycle is due, when it gets all the time there is, and when it is left to LuaJIT.
local DUE, PRESSING, OVERDUE = 1.2, 1.4, 2

---The seconds that a frame spends until then. More would delay its picture on a display that does not wait.
local USUAL_SLICE = 0.002

---The kilobytes that were in use when a cycle last ended.
local live, is_collecting = 0, false

---Whether the game has not stopped the collector.
---@return boolean
function collector.is_running() return collectgarbage("isrunning") == true end ---@diagnostic disable-line: param-type-mismatch

---Puts off LuaJIT's next step until the heap has grown by its pause, and not just by a kilobyte.
function collector.put_off() collectgarbage("restart", -1) end

---@param deadline number On the host's clock.
function collector.run_until(deadline)
  local used = collectgarbage("count")
  live = math.min(live, used)
  local is_due = is_collecting or used > live * DUE
  if not is_due or clock.now() >= deadline or not collector.is_running() then return end
  if used < live * PRESSING then deadline = math.min(deadline, clock.now() + USUAL_SLICE) end
  repeat
    is_collecting = not collectgarbage("step")
  until not is_collecting or clock.now() >= deadline
  if not is_collecting then live = collectgarbage("count") end
  if not is_collecting or used < live * OVERDUE then collector.put_off() end
end

return collector
