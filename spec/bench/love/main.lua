-- Times LÖVE on the workloads in this folder. Usage: love spec/bench/love WORKLOAD COUNT FRAMES
local ffi = require("ffi")
ffi.cdef("void *SDL_GL_GetProcAddress(const char *)")

local WARM_UP_FRAMES = 20

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

function love.run()
  local name, count, frames = arg[2], tonumber(arg[3]), tonumber(arg[4])
  local finish = ffi.cast("void (*)(void)", ffi.C.SDL_GL_GetProcAddress("glFinish"))
  local workload, times = require(name)(count), {}
  for frame = 1 - WARM_UP_FRAMES, frames do
    local start = love.timer.getTime()
    love.event.pump()
    workload.update(1 / 60)
    love.graphics.clear(0.1, 0.1, 0.15)
    workload.draw()
    love.graphics.present()
    finish()
    times[math.max(frame, 1)] = love.timer.getTime() - start
  end
  table.sort(times)
  print(("%s median_ms=%.4f"):format(name, times[math.ceil(frames / 2)] * 1000))
  return function() return 0 end
end
