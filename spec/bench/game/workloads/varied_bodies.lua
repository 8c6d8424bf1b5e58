-- Bouncing boxes from 1 to 1,000 px wide. Those of each size cover about the same area in all.
local brasa, room, stock = require("brasa"), require("room"), require("stock")

return function(count)
  brasa.entity("box")
  return {
    enter = function(self)
      room.fill(self, count, function(x, y, index)
        local size = index == math.floor(count / 2) and 1000 or math.min(1.5 / math.sqrt(stock.random()) - 0.5, 250)
        local body = { w = size, h = size, bounce = 1 }
        self:spawn("box", { x = x, y = y, vx = room.speed(), vy = room.speed(), body = body })
      end)
    end,
  }
end
