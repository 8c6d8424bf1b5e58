-- Rays of 300 px in every direction among 10,000 static boxes, all cast again on each tick.
local brasa, room, stock = require("brasa"), require("room"), require("stock")

return function(count)
  local side, checksum = 0, 0
  brasa.entity("block", { body = { w = 12, h = 12, type = "static" } })
  return {
    enter = function(self)
      side = room.fill(self, 10000, function(x, y) self:spawn("block", { x = x, y = y }) end)
    end,
    update = function(self)
      for _ = 1, count do
        local x, y, angle = stock.random() * side, stock.random() * side, stock.random() * 2 * math.pi
        local other, hit_x = self:raycast(x, y, x + 300 * math.cos(angle), y + 300 * math.sin(angle))
        if other then checksum = checksum + hit_x end
      end
    end,
  }
end
