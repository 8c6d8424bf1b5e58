-- What a scene's cameras can see of a layer, for things too long to draw whole.

local camera = require("brasa.camera")
local stages = require("brasa.scenes.stages")

---@class brasa.sight
local sight = {}

local abs, min, max = math.abs, math.min, math.max

---The range of x that holds all that they show of a layer.
---@param scene brasa.Scene
---@param layer brasa.Layer
---@return number left
---@return number right
function sight.span(scene, layer)
  local share = type(scene.parallax) == "table" and scene.parallax[layer] or 1
  if type(share) == "table" then share = share[1] end
  local left, right, cameras = math.huge, -math.huge, stages.of(scene).cameras
  for index = 1, #cameras do
    local x, _, zoom, angle = camera.view(cameras[index])
    local _, _, width, height = camera.viewport(cameras[index])
    local centre = width / 2 + (x - width / 2) * (tonumber(share) or 1)
    local reach = (abs(math.cos(angle)) * width + abs(math.sin(angle)) * height) / 2 / zoom + 1
    left, right = min(left, centre - reach), max(right, centre + reach)
  end
  return left, right
end

return sight
