-- Reading a scene's `gravity`, which is a plain field that the game may have set to anything.

local mistake = require("brasa.mistake")
local scenes = require("brasa.scenes")
local stages = require("brasa.scenes.stages")

local LIMIT = 1e9

---@param scene brasa.Scene
---@return number
return function(scene)
  local gravity = scene.gravity
  if type(gravity) == "number" and gravity >= -LIMIT and gravity <= LIMIT then return gravity end
  local place, shown = scenes.registry.places[stages.of(scene).name] or "", mistake.describe(gravity)
  error(("%sbad scene field 'gravity': expected a number from -1e9 to 1e9, got %s"):format(place, shown), 0)
end
