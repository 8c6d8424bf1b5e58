-- brasa's side of the comparison with LÖVE. It uses the documented API alone.
-- Usage: brasa run spec/bench/game --headless -- WORKLOAD COUNT [FRAMES] [WARM_UP_FRAMES]
local brasa = require("brasa")
local clock = require("brasa.host.clock") -- the stopwatch, which is no part of a workload

local WARM_UP_FRAMES = tonumber(brasa.args[4]) or 20

local name, count, frames = brasa.args[1], tonumber(brasa.args[2]), tonumber(brasa.args[3]) or 120

brasa.setup { id = "brasa-bench", width = 1280, height = 720, background = { 0.1, 0.1, 0.15 } }
brasa.scene("workload", require("workloads." .. name)(count))

local times, frame, frame_start, allocated, memory = {}, 0, 0, {}, 0
for index = 1, frames do
  times[index], allocated[index] = 0, 0
end

local function report()
  table.sort(times)
  table.sort(allocated)
  local median, high = math.ceil(frames / 2), math.ceil(frames * 0.99)
  print(
    ("%s count=%d median_ms=%.4f p99_ms=%.4f bytes=%d"):format(
      name,
      count,
      times[median],
      times[high],
      allocated[median]
    )
  )
  brasa.quit()
end

-- From one tick's start to the next is one whole frame, the wait for the picture included.
brasa.system {
  name = "stopwatch",
  group = "setup",
  update = function()
    local now, used, measured = clock.now(), collectgarbage("count") * 1024, frame - WARM_UP_FRAMES
    if measured >= 1 then
      times[measured], allocated[measured] = (now - frame_start) * 1000, used - memory
    end
    if measured == frames then report() end
    frame, frame_start, memory = frame + 1, now, used
  end,
}
