-- The course of a run that can go back. In the present it records to memory and takes snapshots; to reach a past tick
-- it restores the snapshot before that and plays the records from there.

local audio = require("brasa.host.audio")
local clock = require("brasa.host.clock")
local course = require("brasa.course")
local feed = require("brasa.input.feed")
local history = require("brasa.rewind.history")
local image = require("brasa.host.image")
local types = require("brasa.host.types")
local player = require("brasa.replay.player")
local recorder = require("brasa.replay.recorder")
local reload = require("brasa.reload")
local snapshots = require("brasa.rewind.snapshots")
local supervisor = require("brasa.supervisor")
local taps = require("brasa.replay.taps")
local timing = require("brasa.timing")

require("brasa.host.mesh") -- which gives meshes their methods

---@class brasa.rewind: brasa.Course
---@field is_past boolean Whether the input comes from the records.
---@field is_held boolean Whether a tool is showing the past, so that reaching its end only pauses.
---@field loop_end? integer The tick at which a loop goes back.
---@field target? integer The tick that is being sought.
local rewind = { is_past = false, is_held = false }

---Seeking takes at most about this many seconds of each frame.
local SLICE = 0.1

local records = recorder.records

---No snapshot holds pixels or vertices, so none from before one of these is called could be drawn.
local RELEASES = { { image, "destroy" }, { types.classes.Mesh, "release" } }

---How many bytes have gone from the start of the records, and the tick at their end while the game is in the past.
local trimmed, last_tick = 0, 0
local is_edited, is_broken, has_drawn = false, false, false

local function deck() return rewind.is_past and player or recorder end

local function position() return trimmed + (rewind.is_past and player.at or #records + 1) end

local function take_snapshot()
  local moment = history.add(position(), player.frames, #records)
  local unused = rewind.is_past and 0 or history.moments[1].at - trimmed - 1
  records:skip(unused)
  trimmed = trimmed + unused
  return moment
end

local function drop_lost_history()
  if is_broken then
    history.clear()
    is_broken, rewind.loop_end = false, nil
  end
  local is_unwanted = history.moments[1] and not history.pinned.loop and history.is_too_large()
  if not rewind.is_past and (is_unwanted or #records > history.memory_limit / 2) then history.clear() end
  if not history.moments[1] and not rewind.is_past then trimmed = trimmed + #records:get() end
end

local function keep_history()
  drop_lost_history()
  if not has_drawn or not history.is_due() then return end
  local moment = take_snapshot()
  history.pinned.start = history.pinned.start or player.replay and moment or nil
end

---The first and the last tick that can be reached.
---@return integer first
---@return integer last
function rewind.span()
  local last = rewind.is_past and last_tick or timing.ticks
  return not is_broken and history.moments[1] and history.moments[1].tick or timing.ticks, last
end

---The tick at which a loop starts, if one has been marked.
---@return integer?
function rewind.loop_start() return history.pinned.loop and history.pinned.loop.tick end

---@param moment brasa.Moment
local function restore(moment)
  local bytes = rewind.is_past and player.bytes or records:tostring()
  last_tick, rewind.is_past = select(2, rewind.span()), true
  taps.connect(player)
  snapshots.restore(moment)
  player.cue(bytes, moment.at - trimmed)
  player.frames = moment.frames
end

---What comes after an edit is no longer what was copied, so it is played again.
local function follow_edits()
  if is_broken then drop_lost_history() end
  if not is_edited then return end
  is_edited = false
  if rewind.is_past then history.drop_after(rewind.loop_end and history.pinned.loop.at or position()) end
  if rewind.loop_end then restore(history.pinned.loop) end
end

---Hands the game to the player where it stands, and forgets what came after. A replay's file goes on playing.
function rewind.take_over()
  rewind.loop_end, history.pinned.loop, rewind.target = nil, nil, nil
  if not rewind.is_past or player.replay then return end
  player.settle()
  history.drop_after(position())
  records:reset():put(player.bytes:sub(1, player.at - 1))
  rewind.is_past, player.bytes = false, ""
  taps.connect(recorder)
  feed.start_over()
end

---Goes to the end of a tick, unseen and unheard, over as many frames as that takes.
---@param tick integer
---@param arrived? fun()
function rewind.seek(tick, arrived)
  local first, last = rewind.span()
  local target, has_begun = math.max(first, math.min(tick, last)), false
  local function go_on()
    follow_edits()
    local moment, deadline = history.before(target), clock.now() + SLICE
    if moment and not has_begun and (timing.ticks > target or moment.tick > timing.ticks) then restore(moment) end
    has_begun = true
    audio.set_muted(true)
    while rewind.is_past and timing.ticks < target and not player.has_ended() and not player.has_quit() do
      player.settle()
      keep_history()
      player.play_frame()
      if timing.ticks < target and clock.now() > deadline then
        supervisor.task = go_on
        return
      end
    end
    rewind.target = nil
    if arrived then arrived() end
  end
  rewind.target, supervisor.task = target, go_on
end

---Goes back, and lets the player go on from there.
---@param seconds number
function rewind.go_back(seconds)
  rewind.seek(
    (rewind.target or timing.ticks) - timing.ticks_in(seconds),
    not rewind.is_held and rewind.take_over or nil
  )
end

---Marks the present tick as the start of a loop.
function rewind.mark_start()
  supervisor.task = function()
    follow_edits()
    keep_history()
    history.pinned.loop = take_snapshot()
    if rewind.loop_end and rewind.loop_end <= timing.ticks then rewind.loop_end = nil end
  end
end

---Marks it as the end, and starts to loop.
function rewind.mark_end()
  local start = rewind.loop_start()
  if not start or timing.ticks <= start or is_broken then return end
  rewind.loop_end = timing.ticks
  rewind.seek(start)
end

---Whether the player is to stop before its next frame.
---@return boolean
local function is_over()
  if timing.ticks >= (rewind.loop_end or math.huge) then return true end
  player.settle()
  keep_history()
  return false
end

function rewind.run_ticks(elapsed, speed)
  follow_edits()
  audio.set_muted(false)
  if not rewind.is_past then
    drop_lost_history()
    return recorder.run_ticks(elapsed, speed)
  end
  if rewind.loop_end and (timing.ticks >= rewind.loop_end or player.has_ended()) then restore(history.pinned.loop) end
  if not player.has_ended() then return player.run_ticks(elapsed, speed, is_over) and not rewind.is_held end
  if rewind.is_held then
    supervisor.paused = true
  elseif not player.replay then
    rewind.take_over()
    recorder.run_ticks(elapsed, speed)
  end
  return false
end

function rewind.has_ended()
  return player.replay ~= nil
    and not rewind.is_held
    and not rewind.loop_end
    and not rewind.target
    and player.has_ended()
end

function rewind.draw_scenes(target)
  has_drawn = true
  deck().draw_scenes(target)
end

---A snapshot taken now delays no frame, as long as it fits in the wait for the display.
function rewind.rest()
  if not rewind.target then keep_history() end
end

function rewind.restart_scene()
  rewind.take_over()
  deck().restart_scene()
end

function rewind.fail(failure)
  rewind.target = nil
  deck().fail(failure)
end

local function forget()
  history.clear(true)
  snapshots.reset()
  audio.set_muted(false)
  rewind.loop_end, rewind.target, supervisor.task = nil, nil, nil
  trimmed, is_edited, is_broken, has_drawn = 0, false, false, false
end

function rewind.start(launch)
  forget()
  rewind.is_past, last_tick = player.replay ~= nil, player.replay and player.replay.ticks or 0
  deck().start(launch)
end

function rewind.stop()
  -- The past that is on the screen is what carries on.
  if rewind.is_past and not player.replay then
    rewind.is_past = false
    taps.connect(recorder)
  end
  deck().stop()
end

function rewind.finish()
  forget()
  rewind.is_past, rewind.is_held, reload.on_edit = false, false, nil
  for _, release in ipairs(RELEASES) do
    release[1][release[2]] = release.real
  end
  records:reset()
  player.finish()
end

---Takes over the course of the next game that starts, which may be the playing of a replay.
function rewind.enable()
  course.current = rewind
  function reload.on_edit(path)
    snapshots.note_edit(path)
    -- The engine's own scripts are not among those that a restore reloads.
    is_edited, is_broken = true, is_broken or path == false
  end
  for _, release in ipairs(RELEASES) do
    release.real = release[1][release[2]]
    release[1][release[2]] = function(released)
      is_broken = true
      return release.real(released)
    end
  end
end

return rewind
