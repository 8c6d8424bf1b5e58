-- The snapshots that are kept, within a cap on their number and their memory.

local notices = require("brasa.notices")
local snapshots = require("brasa.rewind.snapshots")
local timing = require("brasa.timing")

---@class brasa.rewind.history
---@field moments brasa.Moment[] Oldest first.
---@field pinned table<string, brasa.Moment> Those that never give way.
---@field memory_limit integer
local history = { moments = {}, pinned = {}, memory_limit = 256 * 2 ^ 20 }

local COUNT_LIMIT = 64

---A snapshot that takes more work than this would not fit in a frame, so it is taken only when it is asked for.
local WORK_LIMIT = 5 * 2 ^ 20

---The size of Lua's heap when a snapshot was too large, until that has halved.
---@type number?
local crowded_at

---About how many bytes the snapshots take.
---@return integer
function history.size()
  local size = 0
  for _, moment in ipairs(history.moments) do
    size = size + moment.size
  end
  return size
end

---The last snapshot from no later than `tick`.
---@param tick integer
---@return brasa.Moment?
function history.before(tick)
  for index = #history.moments, 1, -1 do
    if history.moments[index].tick <= tick then return history.moments[index] end
  end
  return nil
end

local function is_pinned(moment) return moment == history.pinned.loop or moment == history.pinned.start end

---@param index integer
local function drop(index) snapshots.free(table.remove(history.moments, index)) end

---Drops the snapshots that lie after `at` in the records.
---@param at integer
function history.drop_after(at)
  for index = #history.moments, 1, -1 do
    local moment = history.moments[index]
    if moment.at > at then
      for name, pinned in pairs(history.pinned) do
        if pinned == moment then history.pinned[name] = nil end
      end
      drop(index)
    end
  end
end

---Those that lie farthest from the newcomer give way.
---@param newcomer brasa.Moment
---@param other_bytes integer
local function make_room(newcomer, other_bytes)
  while #history.moments > COUNT_LIMIT or history.size() + other_bytes > history.memory_limit do
    local farthest, distance = nil, -1
    for index, moment in ipairs(history.moments) do
      if moment ~= newcomer and not is_pinned(moment) and math.abs(moment.tick - newcomer.tick) > distance then
        farthest, distance = index, math.abs(moment.tick - newcomer.tick)
      end
    end
    if not farthest then return end
    drop(farthest)
  end
end

---Takes a snapshot, unless there is one of this place.
---@param at integer
---@param frames integer
---@param other_bytes integer What else counts against the memory.
---@return brasa.Moment
function history.add(at, frames, other_bytes)
  local index = #history.moments
  while index > 0 and history.moments[index].at > at do
    index = index - 1
  end
  if index > 0 and history.moments[index].at == at then return history.moments[index] end
  local moment = snapshots.take(at, frames)
  table.insert(history.moments, index + 1, moment)
  make_room(moment, other_bytes)
  crowded_at = (moment.work > WORK_LIMIT or moment.size > history.memory_limit / 4) and collectgarbage("count") or nil
  local message =
    "brasa: a snapshot of this game takes %d MB and would stall it, so rewinding is off, except for a loop that F11 marks"
  notices.set("rewind size", crowded_at and message:format(moment.size / 2 ^ 20))
  return moment
end

---Whether the game is too large for snapshots that nobody has asked for.
---@return boolean
function history.is_too_large() return crowded_at ~= nil and collectgarbage("count") > crowded_at / 2 end

---Whether it is time for another snapshot.
---@return boolean
function history.is_due()
  if history.is_too_large() then return false end
  local last = history.before(timing.ticks)
  return not last or timing.ticks - last.tick >= timing.rate
end

---@param has_ended? boolean Whether the game has, and the host's copies with it.
function history.clear(has_ended)
  for _, moment in ipairs(history.moments) do
    snapshots.free(moment, has_ended)
  end
  history.moments, history.pinned, crowded_at = {}, {}, not has_ended and crowded_at or nil
end

return history
