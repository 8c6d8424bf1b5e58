-- For components of which a scene uses one at a time, such as a sky.

---The scene's first visible entity that has a component, and its slot.
---@param scene brasa.Scene
---@param name string
---@return brasa.Entity?
---@return integer?
return function(scene, name)
  local slots, count = scene:query(name):slots()
  for index = 1, count do
    local entity = scene:entity(slots[index])
    if entity and entity.visible then return entity, slots[index] end
  end
  return nil
end
