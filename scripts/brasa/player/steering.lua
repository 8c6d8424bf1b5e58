-- What both controllers share: reading the stick, and changing speed by a limited amount.

local input = require("brasa.input")

---@class brasa.player.steering
local steering = {}

---The player whose input a controller reads, or `nil` for anyone.
---@param controller table<string, table<integer, any>>
---@param slot integer
---@return integer?
function steering.player(controller, slot) return controller.player[slot] > 0 and controller.player[slot] or nil end

---Where a controller is asked to go, after reading its action if it has one. It is never longer than 1.
---@param controller table<string, table<integer, any>>
---@param slot integer
---@return number x
---@return number y
function steering.wish(controller, slot)
  local action, wish_x, wish_y = controller.move[slot], controller.wish_x, controller.wish_y
  if action ~= "" then
    wish_x[slot], wish_y[slot] = input.axis(action, steering.player(controller, slot))
  end
  local x, y = wish_x[slot], wish_y[slot]
  local length = math.max(math.sqrt(x * x + y * y), 1)
  return x / length, y / length
end

---Changes an entity's velocity toward `vx, vy` by at most `change`.
---@param entity brasa.Entity
---@param vx number
---@param vy number
---@param change number
function steering.approach(entity, vx, vy, change)
  local dx, dy = vx - entity.vx, vy - entity.vy
  local gap = math.sqrt(dx * dx + dy * dy)
  if gap > change then
    vx, vy = entity.vx + dx * change / gap, entity.vy + dy * change / gap
  end
  entity.vx, entity.vy = vx, vy
end

return steering
