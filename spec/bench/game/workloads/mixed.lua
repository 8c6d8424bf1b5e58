local gfx, stock = require("brasa.gfx"), require("stock")

local MIDDLE = stock.SIZE / 2

return function(count)
  local images = {}
  for index = 1, 8 do
    images[index] = stock.disc(stock.SIZE)
  end
  local points, update = stock.movers(count)
  return {
    update = update,
    draw = function()
      for index = 1, count do
        local point = points[index]
        gfx.color(1, index % 3 / 2, 1, 0.8)
        gfx.draw(images[index % 8 + 1], point.x, point.y, point.x * 0.01, 1.5, 1.5, MIDDLE, MIDDLE)
      end
    end,
  }
end
