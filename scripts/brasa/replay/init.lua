-- Has the next game that starts recorded to a file, or played from one.

local checks = require("brasa.replay.checks")
local course = require("brasa.course")
local file = require("brasa.replay.file")

---@class brasa.replay
local replay = {}

---Raises if the file cannot be made. If the game is started afresh, so is the file.
---@param path string A real path.
function replay.record(path)
  local recorder, writer = require("brasa.replay.recorder"), file.create(path) ---@type any, brasa.ReplayWriter?
  course.current, recorder.method = recorder, checks.THOROUGH
  function recorder.open()
    local opened = writer or file.create(path)
    writer = nil
    return opened
  end
end

---Raises if the file cannot be played.
---@param path string A real path.
---@param frames? integer The most that are to be played.
---@return brasa.replay.player
function replay.play(path, frames)
  local player = require("brasa.replay.player")
  player.replay, player.frame_limit, course.current = file.read(path), frames, player
  return player
end

return replay
