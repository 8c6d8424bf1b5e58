-- Moves a mistake from the line that is running to the line that declared what was wrong.

local mistake = require("brasa.mistake")

local function finish(place, ok, ...)
  if ok then return ... end
  local problem, here = tostring((...)), mistake.place()
  if place == "" or problem:sub(1, #place) == place then error(problem, 0) end
  error(place .. (problem:sub(1, #here) == here and problem:sub(#here + 1) or problem), 0)
end

---Returns `action(...)`. What that raises is raised at `place`.
---@param place string Such as "level.xml:3: ".
---@param action function
---@return any ...
return function(place, action, ...) return finish(place, pcall(action, ...)) end
