-- Runs a game's steps from a replay's records: the same ticks and drawings in the same order, with the same answers.

local causes = require("brasa.replay.causes")
local checks = require("brasa.replay.checks")
local director = require("brasa.scenes.director")
local feed = require("brasa.input.feed")
local format = require("brasa.replay.format")
local game = require("brasa.game")
local loop = require("brasa.loop")
local notices = require("brasa.notices")
local taps = require("brasa.replay.taps")
local timing = require("brasa.timing")

---@class brasa.replay.player: brasa.Deck, brasa.Course
---@field bytes string
---@field at integer Where the next step's records begin.
---@field frames integer How many have been played.
---@field frame_limit? integer
---@field difference? string The first that was found.
local player = { plays = true, bytes = "", at = 1, frames = 0 }

---The records that belong to the step before them.
local PARTS = { event = true, read = true, check = true, note = true, seal = true }
local LONGEST_DEBT = 0.25

local fields, events = {}, { size = 0 }

---Of the step that is running: its changed answers by name and call, the last of each, and its hashes.
---@type table<string, any[][]>, table<string, any[]>, integer[]?
local answers, last_answers, expected = {}, {}, nil
local due, alpha, owed = 0, 1, 0

---The kind of the next step, whose fields are then in `fields`.
---@return string?
local function coming() return (format.take(player.bytes, player.at, fields)) end

local function end_step()
  for name, last in next, last_answers do
    taps.known[name], answers[name], last_answers[name] = last, nil, nil
  end
  taps.within = false
end

---Takes the next step's records.
local function read_step()
  end_step()
  local _, at = format.take(player.bytes, player.at, fields)
  events.size, expected = 0, nil
  while true do
    local name, after = format.take(player.bytes, at, fields)
    if not PARTS[name] then break end
    if name == "event" then feed.append(events, fields[1], fields[2], fields[3], fields[4], fields[5]) end
    if name == "check" then expected = { fields[1], fields[2], fields[3] } end
    if name == "read" then
      local changes, answer = answers[fields[1]] or {}, { fields[3], fields[4], fields[5] }
      answers[fields[1]], changes[fields[2]], last_answers[fields[1]] = changes, answer, answer
    end
    at = after
  end
  player.at = at
end

local function run_step(action, argument)
  read_step()
  taps.begin_step()
  action(argument)
  end_step()
end

---@param what string
local function differ(what)
  local replay = player.replay
  if player.difference or not replay then return end
  local message = "%s: tick %d differs from the recording, in %s. The likely cause: %s"
  player.difference = message:format(replay.path, timing.ticks, what, causes.likeliest(replay))
  notices.set("replay", "brasa: " .. player.difference)
end

function player.answer(name, call, real, a, b, c, d)
  local known = answers[name] and answers[name][call] or taps.known[name]
  if not known then return real(a, b, c, d) end
  taps.known[name] = known
  return format.thaw(known[1]), known[2], known[3]
end

function player.events() return events end

function player.tick(real)
  run_step(real)
  if not expected or player.difference then return end
  local found, parts = { checks.take(player.replay and player.replay.method or checks.NONE) }, {}
  for index, hash in ipairs(found) do
    if hash ~= expected[index] then table.insert(parts, checks.PARTS[index]) end
  end
  if parts[1] then differ(table.concat(parts, " and in ")) end
end

function player.due() return due end

function player.alpha() return alpha end

local function run_recorded_ticks(count)
  due = count
  loop.run_ticks(0)
end

---Whether no frame is left, though the last may still be to draw.
---@return boolean
function player.has_ended()
  local name, at = format.take(player.bytes, player.at, fields)
  while name == "draw" or PARTS[name] do
    name, at = format.take(player.bytes, at, fields)
  end
  return name == nil or name == "stop" or player.frames == player.frame_limit
end

---@return boolean
function player.has_quit() return game.exit_code ~= nil end

---Makes the drawing that the last frame still lacks, unseen.
function player.settle()
  if coming() == "draw" then player.draw_scenes("none") end
end

---Runs the ticks of the next frame, and leaves its drawing to be made.
function player.play_frame()
  player.settle()
  while coming() == "restart" do
    run_step(director.restart)
  end
  if coming() == "frame" then
    timing.frame_time, timing.fps = fields[1] == 0 and timing.dt or fields[1] / taps.TIME_PARTS, fields[2]
    player.frames = player.frames + 1
    read_step()
  end
  while coming() == "tick" and not game.exit_code do
    run_recorded_ticks(1)
  end
  if game.exit_code and player.replay and timing.ticks < player.replay.ticks then differ("that the game has quit") end
end

---Plays the frames that real time has reached.
---@param elapsed? number
---@param speed? number
---@param is_over? fun(): boolean Asked before each frame that is due.
---@return boolean idle Whether none was due at full speed, so that there is nothing new to draw.
function player.run_ticks(elapsed, speed, is_over)
  local played = false
  owed = math.min(owed + (elapsed or 0) * (speed or 1), LONGEST_DEBT)
  while not game.exit_code do
    if played and not elapsed or elapsed and owed < (played and timing.frame_time / 2 or -timing.frame_time / 4) then
      return not played and (speed or 1) == 1
    end
    if player.has_ended() or (is_over and is_over()) then break end
    player.play_frame()
    played, owed = true, elapsed and owed - math.min(timing.frame_time, LONGEST_DEBT) or 0
  end
  return false
end

function player.draw_scenes(target)
  if coming() ~= "draw" then return taps.redraw(target) end
  alpha = math.min(fields[1] / taps.ALPHA_PARTS, 1)
  run_recorded_ticks(0)
  run_step(loop.draw_scenes, target)
end

---Goes on from another place, or in other bytes.
---@param bytes string
---@param at integer
function player.cue(bytes, at)
  player.bytes, player.at, answers, last_answers, owed, alpha = bytes, at, {}, {}, 0, 1
  taps.connect(player)
  run_recorded_ticks(0)
end

function player.start(launch)
  local replay = assert(player.replay)
  launch.seed, launch.args = replay.seed, { unpack(replay.args) }
  taps.known, player.frames, player.difference = {}, 0, nil
  causes.watch(true)
  player.cue(replay.bytes, format.FIRST)
  run_step(game.start, launch)
end

function player.restart_scene() director.restart() end

function player.fail() end_step() end

function player.stop()
  if coming() == "stop" then return run_step(game.stop) end
  game.stop()
end

function player.finish()
  taps.connect(nil)
  if player.replay then causes.watch(false) end
  player.replay, player.frame_limit, player.bytes = nil, nil, ""
end

return player
