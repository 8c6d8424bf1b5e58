-- A game as the binary runs it: frame after frame until it quits or has drawn the frames asked for. In a window the
-- supervisor keeps it through errors; headless or packed, the first one ends the run.

local clock = require("brasa.host.clock")
local collector = require("brasa.collector")
local command_line = require("brasa.command_line")
local course = require("brasa.course")
local failures = require("brasa.failures")
local game = require("brasa.game")
local guard = require("brasa.guard")
local image = require("brasa.host.image")
local render = require("brasa.host.render")
local supervisor = require("brasa.supervisor")
local window = require("brasa.host.window")

jit.off(true, true) -- this runs once a frame, so compiling it would only make frames uneven

---@class brasa.RunOptions
---@field headless? boolean
---@field packed? boolean A player is running it: there are no tools, and the first error ends the run.
---@field frames? integer
---@field screenshot? string
---@field record? string
---@field replay? string
---@field ["no-rewind"]? boolean
---@field ["loop-limit"]? number

---@class brasa.runner
local runner = {}

local LOOP_LIMIT = 4

---The part of a frame that may be filled. The rest is left for the GPU and the display.
local USABLE_SHARE = 0.75

---What a game takes on the command line, whether it is packed or not.
---@type brasa.Option[]
runner.OPTIONS = {
  { name = "headless", help = "No window or sound device; each frame is one tick, as fast as possible" },
  { name = "frames", value = "N", convert = command_line.whole_number(1), help = "Stop after N frames" },
  { name = "screenshot", value = "FILE.png", help = "Save the last frame at the game's own size" },
  { name = "seed", value = "N", convert = command_line.whole_number(-2 ^ 53), help = "Seed the random numbers" },
  { name = "record", value = "FILE", help = "Write a replay of the run" },
  { name = "replay", value = "FILE", help = "Play a replay, and say where it first differs from its recording" },
}

---@type brasa.RunOptions
local options = {}
local frames, frame_start = 0, 0

---@type brasa.replay.player?, brasa.replay.crashes?
local player, crashes

local function save_screenshot()
  local bytes, width, height = render.read()
  image.write(options.screenshot, width, height, bytes)
end

-- This goes before the picture is shown, since that waits for the display and so takes all the time that is left.
local function use_idle_time()
  render.flush()
  supervisor.rest()
  collector.run_until(frame_start + window.frame_period() * USABLE_SHARE)
end

---@return integer? exit_code
local function run_frame()
  local driver, now = supervisor.active and supervisor or course, clock.now()
  local idle = driver.advance(not options.headless and now - frame_start or nil)
  frames, frame_start = player and player.frames or frames + 1, now
  local has_ended = course.current.has_ended
  local last = frames == options.frames
    or game.exit_code ~= nil
    or (has_ended and not supervisor.failure and has_ended())
  if idle and not last then return nil end
  driver.draw(last and options.screenshot and "picture" or "window")
  if not last and not game.exit_code then
    if not options.headless then use_idle_time() end
    return window.present()
  end
  if options.screenshot then
    if not last then driver.draw("picture") end
    save_screenshot()
  end
  course.current.stop()
  course.finish()
  if crashes then crashes.dismiss() end
  return (supervisor.failure or player and player.difference) and 1 or game.exit_code or 0
end

local function choose_course()
  if options.record and options.replay then error("--record and --replay do not go together", 0) end
  if options.record then require("brasa.replay").record(options.record) end
  player = options.replay and require("brasa.replay").play(options.replay, options.frames) or nil
  if player and not player.replay.finished then
    io.stderr:write(("brasa: %s ends where its process did, in tick %d\n"):format(options.replay, player.replay.ticks))
  end
  crashes = options.packed and not player and require("brasa.replay.crashes") or nil
  if crashes then crashes.watch(options.record) end
end

---@param launch brasa.Launch
local function start(launch)
  if options.headless then window.set_headless() end
  game.check(launch)
  -- This opens the window, so that having no display is not shown as the game's error.
  if not options.headless then window.set_title("brasa") end
  local ready, problem = pcall(choose_course)
  if not ready then
    io.stderr:write("brasa: ", problem, "\n")
    return 1
  end
  if options.headless or options.packed then return course.current.start(launch) end
  require("brasa.tools")
  if not options.record and not options["no-rewind"] then require("brasa.rewind").enable() end
  local limit = options["loop-limit"] or LOOP_LIMIT
  if limit > 0 then guard.start(limit) end
  supervisor.start(launch)
end

---@return integer? exit_code
local function finish_on_failure(action, argument)
  local failure, exit_code = failures.attempt(action, argument)
  if not failure then return exit_code end
  failures.report(failure)
  course.current.fail(failure)
  pcall(course.finish)
  if crashes then crashes.report(failure, not options.frames) end
  return 1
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
