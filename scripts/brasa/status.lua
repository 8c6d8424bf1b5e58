-- The game's status: a label that follows the top scene.

local events = require("brasa.events")
local mistake = require("brasa.mistake")

---@alias brasa.Status "stopped"|"menu"|"playing"|"paused"|"game_over"

---@class brasa.status
---@field current brasa.Status
local status = { current = "stopped" }

local NAMES = { stopped = true, menu = true, playing = true, paused = true, game_over = true }

---@param name brasa.Status
function status.set(name)
  if not NAMES[name] then mistake.unknown("status", name, NAMES) end
  local previous = status.current
  status.current = name
  if name ~= previous then events.emit("game:status:changed", previous, name) end
end

return status
