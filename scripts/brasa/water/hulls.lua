-- The part of a rigid body that lies under a level.

local components = require("brasa.components")

---@class brasa.water.hulls
local hulls = {}

local rigid, CIRCLE_CORNERS = components.handle("rigid"), 16
local box, circle = {}, {}

---@param slot integer
---@return number[] corners Around the entity's position, before it turns.
local function outline(slot)
  local points, radius = rigid.points[slot], rigid.radius[slot]
  if points and points[1] then return points end
  if radius > 0 then
    for corner = 1, CIRCLE_CORNERS do
      local angle = corner * 2 * math.pi / CIRCLE_CORNERS
      circle[corner * 2 - 1], circle[corner * 2] = math.cos(angle) * radius, math.sin(angle) * radius
    end
    return circle
  end
  local x, y = rigid.w[slot] / 2, rigid.h[slot] / 2
  box[1], box[2], box[3], box[4], box[5], box[6], box[7], box[8] = -x, -y, x, -y, x, y, -x, y
  return box
end

---Whether it has a rigid body that water moves. Asking does not wake that plugin.
---@param entity brasa.Entity
---@return boolean
function hulls.floats(entity)
  if not (components.is_declared("rigid") and components.has(entity, "rigid")) then return false end
  local slot = entity:get_slot()
  return rigid.type[slot] == components.field("rigid.type").words.dynamic and not rigid.sensor[slot]
end

---The share of its area that is under `level`, and the x of that part's centre.
---@param entity brasa.Entity
---@param slot integer
---@param level number
---@return number share
---@return number x
function hulls.under(entity, slot, level)
  local corners, cosine, sine, sunk = outline(slot), math.cos(entity.angle), math.sin(entity.angle), entity.y - level
  -- Triangles fan out from a point on the level, so the edge along which the outline is cut adds none.
  local whole, under, moment, last = 0, 0, 0, #corners - 1
  for at = 1, #corners, 2 do
    local x1, y1 =
      corners[last] * cosine - corners[last + 1] * sine, corners[last] * sine + corners[last + 1] * cosine + sunk
    local x2, y2 = corners[at] * cosine - corners[at + 1] * sine, corners[at] * sine + corners[at + 1] * cosine + sunk
    whole, last = whole + x1 * y2 - x2 * y1, at
    if y1 > 0 or y2 > 0 then
      if y1 < 0 then
        x1, y1 = x1 + (x2 - x1) * y1 / (y1 - y2), 0
      elseif y2 < 0 then
        x2, y2 = x1 + (x2 - x1) * y1 / (y1 - y2), 0
      end
      local area = x1 * y2 - x2 * y1
      under, moment = under + area, moment + area * (x1 + x2) / 3
    end
  end
  if under == 0 or whole == 0 then return 0, entity.x end
  return math.min(under / whole, 1), entity.x + moment / under
end

return hulls
