-- Times a call by what a frame full of such calls costs the processor beyond a frame with none, so that work which an engine
-- puts off until the frame's end counts too.
local stopwatch = {}

local IDLE_FRAMES, TIMED_FRAMES, FRAME_SECONDS, MOST_CALLS = 6, 7, 0.002, 200000

-- Each trial has a copy, and so a trace of its own. The results are kept so that the calls are not optimised away.
local LOOP = "local call, count, kept = ... for index = 1, count do kept[1] = call(index) end"

-- Every size of each case in a file that the engine has, and whose name holds `pattern`.
function stopwatch.trials(engine, file, pattern)
  local trials = {}
  for _, case in ipairs(require("cases." .. file)) do
    for _, size in ipairs(case[engine] and case.name:find(pattern or "", 1, true) and (case.sizes or { 1 }) or {}) do
      table.insert(trials, { case = case, size = size })
    end
  end
  return trials
end

-- `watch.call()` makes a frame's calls. `watch.lap()` goes between frames, and returns false once it has printed the result.
function stopwatch.new(trial, call)
  local loop, kept, most = loadstring(LOOP), {}, trial.case.most or MOST_CALLS
  local frames, count, idle, times, start = 0, 0, math.huge, {}, nil
  local watch = {}
  collectgarbage()
  jit.flush()

  function watch.call() loop(call, count, kept) end

  function watch.lap()
    local seconds = start and os.clock() - start or math.huge
    frames = frames + 1
    if count == 0 then
      idle, count = math.min(idle, seconds), frames > IDLE_FRAMES and 1 or 0
    else
      table.insert(times, seconds - idle)
      -- The first frames at each count may be slowed by compiling.
      if #times > 1 and seconds - idle < FRAME_SECONDS and count < most then
        times, count = {}, math.min(count * 4, most)
      end
    end
    if #times == TIMED_FRAMES or (#times > 1 and seconds > 0.2) then
      table.sort(times)
      print(
        ("%s\t%d\t%.1f"):format(trial.case.name, trial.size, math.max(times[math.ceil(#times / 2)], 0) / count * 1e9)
      )
      count = 0
      return false
    end
    start = os.clock()
    return true
  end
  return watch
end

return stopwatch
