-- A game as the binary runs it: frame after frame until it quits, fails or has drawn the frames asked for.

local clock = require("brasa.host.clock")
local failures = require("brasa.failures")
local game = require("brasa.game")
local image = require("brasa.host.image")
local loop = require("brasa.loop")
local render = require("brasa.host.render")
local window = require("brasa.host.window")

---@class brasa.RunOptions
---@field headless? boolean
---@field frames? integer
---@field screenshot? string

---@class brasa.runner
local runner = {}

---@type brasa.RunOptions
local options = {}
local frames, frame_start = 0, 0

local function save_screenshot()
  local bytes, width, height = render.read()
  image.write(options.screenshot, width, height, bytes)
end

---@return boolean finished
local function run_frame()
  local now = clock.now()
  loop.advance(not options.headless and now - frame_start or nil)
  frames, frame_start = frames + 1, now
  local last = frames == options.frames or game.exit_code ~= nil
  loop.draw(last and options.screenshot and "picture" or "window")
  if not last and not game.exit_code then
    window.present()
    return false
  end
  if options.screenshot then
    if not last then loop.draw("picture") end
    save_screenshot()
  end
  game.stop()
  return true
end

---@param problem string
---@return integer
local function give_up(problem)
  io.stderr:write(problem, "\n")
  return 1
end

---@param launch brasa.Launch
---@param given brasa.RunOptions
---@return integer? exit_code
function runner.start(launch, given)
  options = given
  if options.headless then window.set_headless() end
  local ok, problem = xpcall(game.start, failures.describe, launch)
  frames, frame_start = 0, clock.now()
  if not ok then return give_up(problem) end
end

---@return integer? exit_code
function runner.frame()
  local ok, result = xpcall(run_frame, failures.describe)
  if not ok then
    return give_up(result --[[@as string]])
  end
  return result and (game.exit_code or 0) or nil
end

return runner
