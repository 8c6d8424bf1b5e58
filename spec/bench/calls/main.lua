-- Times single calls, in either engine. `./dev bench calls` runs it for each file of cases/ and compares the two.
-- Usage: brasa run spec/bench/calls --headless -- FILE [PATTERN], or love spec/bench/calls FILE [PATTERN]
--
-- A file returns a list of cases:
--   name    a function as the reference names it, such as "gfx.rect" or "entity:tween". Several, when only their sum can be
--           timed, are joined by ", ". A remark may follow in brackets
--   sizes   the sizes of input to try, if it has one
--   moment  the scene's callback to call it from: "update" by default
--   most    the most calls in a frame, for one that fills something up
--   brasa   function(size, scene), which prepares and returns function(index), which calls
--   love    the same with function(size), where LÖVE has the same thing
local stopwatch = require("stopwatch")

if love then
  local ffi = require("ffi")
  ffi.cdef("void *SDL_GL_GetProcAddress(const char *)")

  function love.errorhandler(message)
    print(debug.traceback(message))
    os.exit(1)
  end

  function love.run()
    local finish = ffi.cast("void (*)(void)", ffi.C.SDL_GL_GetProcAddress("glFinish"))
    for _, trial in ipairs(stopwatch.trials("love", arg[2], arg[3])) do
      love.graphics.reset()
      local watch = stopwatch.new(trial, trial.case.love(trial.size))
      while watch.lap() do
        love.event.pump()
        love.graphics.origin()
        love.graphics.clear()
        watch.call()
        love.graphics.present()
        finish()
      end
    end
    return function() return 0 end
  end
  return
end

local brasa = require("brasa")
brasa.setup { id = "brasa-bench", width = 1280, height = 720, start = "trial" }

local trials, index, watch = stopwatch.trials("brasa", brasa.args[1], brasa.args[2]), 0, nil
local Trial = brasa.scene("trial", {})

function Trial:enter()
  index, watch = index + 1, nil
  local trial = trials[index]
  if not trial then return brasa.quit() end
  watch = stopwatch.new(trial, trial.case.brasa(trial.size, self))
  self[trial.case.moment or "update"] = watch.call
end

brasa.system {
  name = "stopwatch",
  group = "setup",
  update = function()
    if watch and not watch.lap() then brasa.switch("trial") end
  end,
}
