-- An arena for specs of rigid bodies.
local start = require("spec.support.arena")

local function prefixed(component, values, fields)
  fields = fields or {}
  fields.components = { component }
  for name, value in pairs(values or {}) do
    fields[component .. "." .. name] = value
  end
  return fields
end

---Starts the game. `yard.rigid` spawns a rigid body, a 16 px box unless told otherwise, and `yard.joint` a joint.
---`yard.floor` is a static body whose top is at y = 0.
return function(gravity, options)
  local yard = start(gravity, options)

  function yard.rigid(x, y, values, fields)
    fields = prefixed("rigid", values, fields)
    fields.x, fields.y = x, y
    return yard.scene:spawn("thing", fields)
  end

  function yard.joint(x, y, values, fields)
    return yard.scene:spawn("joint", prefixed("joint", values, { x = x, y = y, angle = fields and fields.angle }))
  end

  function yard.floor() return yard.box(-5000, 0, 10000, 20) end

  ---Planks of 18 by 4 px on pivots every 20 px, from 0, 0 to the right, that sag by 15 px.
  function yard.bridge(count)
    local planks = {}
    local function sag(index) return 60 * index / count * (1 - index / count) end
    for index = 1, count do
      local left, right = sag(index - 1), sag(index)
      local slant = { angle = math.atan2(right - left, 20) }
      planks[index] = yard.rigid(index * 20 - 10, (left + right) / 2, { w = 18, h = 4, damping = 2 }, slant)
      yard.joint(index * 20 - 20, left, { a = planks[index], b = planks[index - 1] })
    end
    yard.joint(count * 20, 0, { a = planks[count] })
    return planks
  end

  return yard
end
