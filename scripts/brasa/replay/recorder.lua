-- Runs a game's steps as usual, and turns all that reaches them from outside into a replay's records.

local checks = require("brasa.replay.checks")
local core = require("brasa.host.core")
local director = require("brasa.scenes.director")
local feed = require("brasa.input.feed")
local format = require("brasa.replay.format")
local game = require("brasa.game")
local loop = require("brasa.loop")
local modules = require("brasa.modules")
local taps = require("brasa.replay.taps")
local timing = require("brasa.timing")

---@class brasa.replay.recorder: brasa.Deck, brasa.Course
---@field records string.buffer Those that have not been handed on.
---@field open? fun(): brasa.ReplayWriter? Gives the file, once the game's top levels have run or failed.
---@field method integer Of its checks.
---@field optional? boolean Whether the game goes on if the file cannot be written.
local recorder = { plays = false, records = format.new_buffer(), method = checks.NONE }

local records, put = recorder.records, format.put

---@type brasa.ReplayWriter?
local writer

---The source of each script as it was last noted.
---@type table<string, string>
local noted = {}
local alpha, is_drawn, is_opened = 1, true, false

local function write()
  if not is_opened then
    is_opened = true
    writer = recorder.open()
  end
  if writer then writer:write(records) end
  records:reset()
end

local function hand_on()
  if not recorder.open then return end
  if not recorder.optional then return write() end
  pcall(write)
end

local function note_scripts()
  for index = 1, recorder.open and #modules.files or 0 do
    local file = modules.files[index]
    if noted[file.path] ~= file.source then
      put(records, "note", "script " .. file.path, checks.of_script(file.source))
    end
    noted[file.path] = file.source
  end
end

local function is_same(known, value)
  if type(known) == "table" and type(value) == "table" then return known[1] == value[1] end
  return known == value
end

function recorder.answer(name, call, real, a, b, c, d)
  local first, second, third = real(a, b, c, d)
  local known, frozen = taps.known[name], format.freeze(first)
  if not (known and is_same(known[1], frozen) and known[2] == second and known[3] == third) then
    taps.known[name] = { frozen, second, third }
    put(records, "read", name, call, frozen, second, third)
  end
  return first, second, third
end

function recorder.events(events)
  for at = 1, events.size, feed.STRIDE do
    put(records, "event", events[at], events[at + 1], events[at + 2], events[at + 3], events[at + 4])
  end
  hand_on() -- before the tick that may crash
  return events
end

function recorder.tick(real)
  put(records, "tick")
  taps.begin_step()
  real()
  taps.within = false
  local random, motions, fields = checks.take(recorder.method)
  if random then put(records, "check", random, motions, fields) end
end

function recorder.due(real, elapsed, scale) return (real(elapsed, scale)) end

function recorder.alpha(real)
  alpha = math.floor(real() * taps.ALPHA_PARTS + 0.5) / taps.ALPHA_PARTS
  return alpha
end

local function close()
  local closing = writer
  writer, is_opened = nil, false
  if closing and recorder.optional then return pcall(closing.close, closing) end
  if closing then closing:close() end
end

function recorder.start(launch)
  close()
  taps.connect(recorder)
  taps.known, noted, is_drawn = {}, {}, true
  put(records:reset(), "start", launch.seed, format.freeze(launch.args or {}), core.version(), recorder.method)
  taps.begin_step()
  game.start(launch)
  taps.within = false
  note_scripts()
  hand_on()
end

function recorder.run_ticks(elapsed, speed)
  local length = timing.frame_time == timing.dt and 0 or math.ceil(timing.frame_time * taps.TIME_PARTS - 0.5)
  timing.frame_time = length == 0 and timing.dt or length / taps.TIME_PARTS
  note_scripts()
  put(records, "frame", length, math.floor(timing.fps + 0.5))
  alpha, is_drawn = 1, false
  loop.run_ticks(elapsed, speed)
end

function recorder.draw_scenes(target)
  if is_drawn then return taps.redraw(target) end
  is_drawn = true
  put(records, "draw", alpha * taps.ALPHA_PARTS)
  hand_on()
  taps.begin_step()
  loop.draw_scenes(target)
  taps.within = false
end

function recorder.restart_scene()
  put(records, "restart")
  taps.begin_step()
  director.restart()
  taps.within = false
end

function recorder.fail(failure)
  taps.within = false
  note_scripts()
  put(records, "note", "failure", failure.message)
  pcall(hand_on)
end

function recorder.stop()
  put(records, "stop")
  taps.begin_step()
  game.stop()
  taps.within = false
end

function recorder.finish()
  taps.connect(nil)
  local ok, problem = pcall(hand_on)
  recorder.open, recorder.method = nil, checks.NONE
  close()
  recorder.optional = nil
  if not ok then error(problem, 0) end
end

return recorder
