-- Describes an error in a game as the developer needs it: the game's own line and calls, without the engine's.

local mistake = require("brasa.mistake")

---@class brasa.failures
local failures = {}

local FRAME_LIMIT = 20

---A message handler for `xpcall`. Returns `file:line: text` and, under it, the game's calls that led there.
---@param problem any
---@return string
function failures.describe(problem)
  local message = tostring(problem)
  if message:find("^brasa/") or not message:find("^[^\n]-:%d+: ") then message = mistake.place() .. message end
  local lines, level, frame = { message }, 2, debug.getinfo(2, "Sln")
  while frame and #lines <= FRAME_LIMIT do
    if mistake.is_in_game(frame) then
      local name = frame.what == "main" and "the file's top level" or frame.name and ("'%s'"):format(frame.name)
      table.insert(lines, ("  %s:%d: in %s"):format(frame.short_src, frame.currentline, name or "a function"))
    end
    level = level + 1
    frame = debug.getinfo(level, "Sln")
  end
  return table.concat(lines, "\n", 1, #lines > 2 and #lines or 1)
end

return failures
