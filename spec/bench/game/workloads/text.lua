local gfx, stock = require("brasa.gfx"), require("stock")

return function(count)
  local points, move = stock.movers(count)
  local tick = 0
  return {
    update = function(self, dt)
      move(self, dt)
      tick = tick + 1
    end,
    draw = function()
      for index = 1, count do
        gfx.text("Score " .. (index * 37 + tick), points[index].x, points[index].y)
      end
    end,
  }
end
