-- What the camera plugins share. A rig is an entity that its scene's camera follows.

---@class brasa.camera_rigs
local rigs = {}

---Makes the camera let go of a rig.
---@param rig brasa.Entity
function rigs.release(rig)
  local camera = rig.scene.camera
  if camera.target == rig then camera:follow(nil) end
end

return rigs
