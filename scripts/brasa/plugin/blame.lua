-- Moves a mistake from the line that is running to the line that declared what was wrong.

local mistake = require("brasa.mistake")

local function finish(place, ok, ...)
  if ok then return ... end
  local problem, here = tostring((...)), mistake.place()
  local file = place:match("^(.*:)%d+: $") or ""
  if place ~= "" and here ~= "" and problem:sub(1, #here) == here then problem = problem:sub(#here + 1) end
  error(problem:sub(1, #file) == file and problem or place .. problem, 0)
end

---Returns `action(...)`. What that raises is raised at `place`, unless it names a line of that file already.
---@param place string Such as "level.xml:3: ".
---@param action function
---@return any ...
return function(place, action, ...) return finish(place, pcall(action, ...)) end
