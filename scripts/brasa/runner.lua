-- A game as the binary runs it: frame after frame until it quits or has drawn the frames asked for. In a window the
-- supervisor keeps it through errors; headless or packed, the first one ends the run.

local clock = require("brasa.host.clock")
local command_line = require("brasa.command_line")
local failures = require("brasa.failures")
local game = require("brasa.game")
local guard = require("brasa.guard")
local image = require("brasa.host.image")
local loop = require("brasa.loop")
local render = require("brasa.host.render")
local supervisor = require("brasa.supervisor")
local window = require("brasa.host.window")

---@class brasa.RunOptions
---@field headless? boolean
---@field packed? boolean A player is running it: there are no tools, and the first error ends the run.
---@field frames? integer
---@field screenshot? string
---@field ["loop-limit"]? number

---@class brasa.runner
local runner = {}

local LOOP_LIMIT = 4

---What a game takes on the command line, whether it is packed or not.
---@type brasa.Option[]
runner.OPTIONS = {
  { name = "headless", help = "No window or sound device; each frame is one tick, as fast as possible" },
  { name = "frames", value = "N", convert = command_line.whole_number(1), help = "Stop after N frames" },
  { name = "screenshot", value = "FILE.png", help = "Save the last frame at the game's own size" },
  { name = "seed", value = "N", convert = command_line.whole_number(-2 ^ 53), help = "Seed the random numbers" },
}

---@type brasa.RunOptions
local options = {}
local frames, frame_start = 0, 0

local function save_screenshot()
  local bytes, width, height = render.read()
  image.write(options.screenshot, width, height, bytes)
end

---@return integer? exit_code
local function run_frame()
  local driver, now = supervisor.active and supervisor or loop, clock.now()
  driver.advance(not options.headless and now - frame_start or nil)
  frames, frame_start = frames + 1, now
  local last = frames == options.frames or game.exit_code ~= nil
  driver.draw(last and options.screenshot and "picture" or "window")
  if not last and not game.exit_code then return window.present() end
  if options.screenshot then
    if not last then driver.draw("picture") end
    save_screenshot()
  end
  game.stop()
  return supervisor.failure and 1 or game.exit_code or 0
end

---@param launch brasa.Launch
local function start(launch)
  if options.headless then window.set_headless() end
  if options.headless or options.packed then return game.start(launch) end
  game.check(launch)
  require("brasa.tools")
  window.set_title("brasa") -- which opens the window, so that having no display is not shown as the game's error
  local limit = options["loop-limit"] or LOOP_LIMIT
  if limit > 0 then guard.start(limit) end
  supervisor.start(launch)
end

---@return integer? exit_code
local function finish_on_failure(action, argument)
  local failure, exit_code = failures.attempt(action, argument)
  if failure then failures.report(failure) end
  return failure and 1 or exit_code
end

---@param launch brasa.Launch
---@param given brasa.RunOptions
---@return integer? exit_code
function runner.start(launch, given)
  options = given
  local exit_code = finish_on_failure(start, launch)
  frames, frame_start = 0, clock.now()
  return exit_code
end

---Starts the game in a folder or archive as the command line asks.
---@param folder string
---@param arguments brasa.Arguments
---@return integer? exit_code
function runner.start_game(folder, arguments)
  local seed = arguments.seed or os.time() * 1000 + math.floor(clock.now() * 1e6) % 1000
  return runner.start(
    { folder = folder, seed = seed, args = arguments.rest, checked = arguments.checked },
    arguments --[[@as brasa.RunOptions]]
  )
end

---@return integer? exit_code
function runner.frame() return (finish_on_failure(run_frame)) end

return runner
