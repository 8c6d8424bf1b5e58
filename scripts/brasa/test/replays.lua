-- The test kit plays replays, so that a bug report can become a spec.

local course = require("brasa.course")
local mistake = require("brasa.mistake")
local player = require("brasa.replay.player")
local timing = require("brasa.timing")

---@class brasa.TestGame
local Game = require("brasa.test").Game

---Plays the replay that `test.start` was given, to its end or until `tick` has run. An error in the game is raised.
---Returns what first differed from the recording, or `nil`. After the end, the game takes the spec's own input.
---@param tick? integer
---@return string? difference
function Game:play_replay(tick)
  if not player.replay then mistake.raise("start the game with { replay = path } to have a replay to play") end
  while not player.has_ended() and not player.has_quit() and timing.ticks < (tick or math.huge) do
    local frames = player.frames
    self:step()
    if player.frames == frames then break end -- the tools have frozen it
  end
  local difference = player.difference
  if player.has_ended() and course.current == player then course.finish() end
  return difference
end
