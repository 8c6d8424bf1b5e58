-- The test kit reads what is written on the screen.

local course = require("brasa.course")
local host = require("brasa.host.text")

---@class brasa.TestGame
local Game = require("brasa.test").Game

---Draws the game as it stands and lists its texts, in the order in which they were drawn. Spans are joined.
---@return string[]
function Game:texts()
  self:scene()
  host.start_transcript()
  local ok, problem = pcall(course.draw, "none")
  local transcript, texts, at = host.end_transcript(), {}, 1
  if not ok then error(problem, 0) end
  while at <= #transcript do
    local size, first = transcript:match("^(%d+):()", at)
    at = first + tonumber(size)
    table.insert(texts, transcript:sub(first, at - 1))
  end
  return texts
end
