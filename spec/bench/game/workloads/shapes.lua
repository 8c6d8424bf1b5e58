local gfx, stock = require("brasa.gfx"), require("stock")

return function(count)
  local points, update = stock.movers(count)
  return {
    update = update,
    draw = function()
      for index = 1, count do
        local point, shape = points[index], index % 3
        gfx.color(shape / 2, 1, 0.5)
        if shape == 0 then
          gfx.rect(point.x, point.y, 12, 12)
        elseif shape == 1 then
          gfx.circle(point.x, point.y, 6)
        else
          gfx.line(point.x, point.y, point.x + 12, point.y + 8)
        end
      end
    end,
  }
end
