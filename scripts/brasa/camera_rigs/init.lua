-- What the camera plugins share. A rig is an entity that its scene's camera follows.

---@class brasa.camera_rigs
local rigs = {}

---Makes the camera let go of a rig.
---@param rig brasa.Entity
function rigs.release(rig)
  local camera = rig.scene.camera
  if camera.target == rig then camera:follow(nil) end
end

---The share of a gap that closes in `dt`, if about two thirds close in `seconds`.
---@param seconds number
---@param dt number
---@return number
function rigs.share(seconds, dt) return seconds > 0 and 1 - math.exp(-dt / seconds) or 1 end

return rigs
