-- The guard against endless loops, and sampling, which share LuaJIT's one profiler. host/script/guard.c says how.

local profile = require("jit.profile")

---@type fun(seconds: number)
local start_watchdog = require("brasa.native.guard")

---@class brasa.guard
local guard = {}

local guarding = false

local function arm()
  profile.start("li2000000", function() end)
end

---From now on, a frame that runs for more than `seconds` is an error at the line that it has reached.
---@param seconds number
function guard.start(seconds)
  arm()
  guarding = true
  start_watchdog(seconds)
end

---Calls `on_sample(thread, count)` for each millisecond of processor time, or stops doing so.
---@param on_sample? fun(thread: thread, count: integer)
function guard.sample(on_sample)
  if on_sample then
    profile.start("li1", on_sample)
  elseif guarding then
    arm()
  else
    profile.stop()
  end
end

return guard
