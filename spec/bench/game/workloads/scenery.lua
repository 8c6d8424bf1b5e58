-- Hundreds of images, some larger than an atlas page, on three layers and in two blend modes.
local gfx, stock = require("brasa.gfx"), require("stock")

local LAYERS = { [0] = "ground", "world", "effect" }

return function(count)
  local images = {}
  for index = 0, 399 do
    images[index] = index % 100 == 0 and stock.disc(2100):region(1040, 1040, 20, 20) or stock.disc(8 + index % 24)
  end
  local points, update = stock.movers(count)
  return {
    update = update,
    draw = function()
      for index = 1, count do
        gfx.layer(LAYERS[index % 3])
        gfx.blend(index % 10 == 0 and "add" or "alpha")
        gfx.draw(images[index * 7 % 400], points[index].x, points[index].y)
      end
    end,
  }
end
