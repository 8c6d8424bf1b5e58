-- The whole of a game at one moment, Lua's side and the host's. Restoring one brings back the code of its time too, and
-- then reloads what has been saved since, so edits reach the old state just as they reached the live one.

local assets = require("brasa.assets")
local data = require("brasa.reload.data")
local host = require("brasa.host.state")
local lua_state = require("brasa.rewind.lua_state")
local modules = require("brasa.modules")
local notices = require("brasa.notices")
local reload = require("brasa.reload")
local schedule = require("brasa.schedule")
local slots = require("brasa.reload.slots")
local taps = require("brasa.replay.taps")
local ticking = require("brasa.entities.ticking")
local timing = require("brasa.timing")

---@class brasa.Moment
---@field tick integer
---@field at integer Where the records that follow it begin.
---@field frames integer How many a replay had played.
---@field size integer About how many bytes it takes.
---@field work number What making it cost, in bytes of Lua's.
---@field package edition integer
---@field package known table
---@field package lua brasa.Checkpoint
---@field package host brasa.host.StateCopy

---@class brasa.rewind.snapshots
local snapshots = {}

---The host's bytes are copied about this many times as fast as Lua's.
local HOST_SPEED = 8

---Counts the saves that have changed anything.
local edition = 0

---For each asset's path, the edition of its last save.
---@type table<string, integer>
local saved_in = {}

---Each script's last source that loaded, and whether the running code lacks any of them.
---@type table<string, string>, boolean
local latest, is_behind = {}, false

---Notes that a save has changed an asset or, without a path, the code.
---@param path? string|false
function snapshots.note_edit(path)
  edition, is_behind = edition + 1, is_behind and path ~= nil
  if path then saved_in[path] = edition end
end

---@param moment brasa.Moment
local function fill(moment)
  local lua, size = lua_state.take()
  moment.edition, moment.known, moment.lua, moment.host = edition, slots.copy(taps.known), lua, host.take()
  moment.size, moment.work = size + moment.host:size(), size + moment.host:size() / HOST_SPEED
end

---@param at integer
---@param frames integer
---@return brasa.Moment
function snapshots.take(at, frames)
  local moment = { tick = timing.ticks, at = at, frames = frames }
  fill(moment)
  return moment
end

---@param moment brasa.Moment
---@param has_ended? boolean Whether the game has, and the host's copies with it.
function snapshots.free(moment, has_ended)
  if not has_ended then moment.host:destroy() end
  moment.lua.copy:release()
  moment.lua = nil
end

---@param since integer
---@return string? problem
local function repeat_edits(since)
  local edited, paths = {}, {}
  for _, file in ipairs(modules.files) do
    local source = latest[file.path] or file.source
    if source ~= file.source or data.is_outdated(file) then table.insert(edited, { file = file, source = source }) end
  end
  local problem = edited[1] and select(2, reload.run(edited))
  is_behind = problem ~= nil
  ticking.follow_definitions()
  for path, saved in pairs(saved_in) do
    if saved > since then table.insert(paths, path) end
  end
  table.sort(paths)
  for _, path in ipairs(paths) do
    problem = select(2, assets.changed(path)) or problem
  end
  return problem
end

---@param moment brasa.Moment
function snapshots.restore(moment)
  for _, file in ipairs(is_behind and {} or modules.files) do
    latest[file.path] = file.source
  end
  local loaded, timings, is_old = assets.list(), schedule.timings, moment.edition ~= edition
  lua_state.restore(moment.lua)
  moment.host:restore()
  assets.adopt(loaded)
  schedule.timings, schedule.skipped, taps.known = timings, {}, slots.copy(moment.known)
  if not is_old then return end
  jit.flush() -- compiled code takes a variable that is never assigned for a constant, and a reload has changed some
  local problem = repeat_edits(moment.edition)
  notices.set("rewind edits", problem and "brasa: an edit does not apply this far back: " .. problem)
  if problem then return end
  snapshots.free(moment)
  fill(moment)
end

function snapshots.reset()
  saved_in, latest, is_behind = {}, {}, false
end

return snapshots
