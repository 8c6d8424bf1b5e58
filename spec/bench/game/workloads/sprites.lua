local gfx, stock = require("brasa.gfx"), require("stock")

return function(count)
  local image = stock.disc(stock.SIZE)
  local points, update = stock.movers(count)
  return {
    update = update,
    draw = function()
      for index = 1, count do
        gfx.draw(image, points[index].x, points[index].y)
      end
    end,
  }
end
