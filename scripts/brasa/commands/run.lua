-- brasa run

local clock = require("brasa.host.clock")
local command_line = require("brasa.command_line")
local runner = require("brasa.runner")

---@type brasa.Command
return {
  usage = "GAME [OPTIONS] [-- ARGS]",
  summary = "Runs the folder's main.lua, and reloads its files when they are saved. `brasa GAME` is the same.",
  options = {
    { name = "headless", help = "No window or sound device; each frame is one tick, as fast as possible" },
    { name = "frames", value = "N", convert = command_line.whole_number(1), help = "Stop after N frames" },
    { name = "screenshot", value = "FILE.png", help = "Save the last frame at the game's own size" },
    { name = "seed", value = "N", convert = command_line.whole_number(-2 ^ 53), help = "Seed the random numbers" },
    {
      name = "loop-limit",
      value = "SECONDS",
      convert = command_line.whole_number(0),
      help = "In a window, a longer frame is an endless loop (default 4; 0 for none)",
    },
  },
  start = function(arguments)
    if #arguments ~= 1 then
      io.stderr:write("brasa: name one game folder; a game's own arguments go after --\n")
      return 2
    end
    local folder = arguments[1]:gsub("^main%.lua$", "."):gsub("/main%.lua$", "")
    local seed = arguments.seed or os.time() * 1000 + math.floor(clock.now() * 1e6) % 1000
    return runner.start({ folder = folder, seed = seed, args = arguments.rest }, arguments --[[@as brasa.RunOptions]])
  end,
  frame = function() return (runner.frame()) end,
}
