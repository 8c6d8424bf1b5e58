-- Three layers of 16 px tiles, `side` cells square, scrolling diagonally.
local gfx = require("brasa.gfx")
local stock = require("stock")

local FILLS = { 1, 0.3, 0.1 }

return function(side)
  local scroll = 0
  return {
    enter = function(self)
      local map = self:load_map {
        tile = stock.SIZE,
        tileset = gfx.new_image(256, 256, function(x, y) return x / 255, y / 255, 0.5, 1 end),
        width = side,
        height = side,
        layers = { { name = "ground" }, { name = "plants" }, { name = "stones" } },
      }
      for index, layer in ipairs(map.layers) do
        for row = 0, side - 1 do
          for column = 0, side - 1 do
            if stock.random() < FILLS[index] then map:set(column, row, math.floor(stock.random() * 256) + 1, layer) end
          end
        end
      end
    end,
    update = function(self, dt)
      scroll = (scroll + 300 * dt) % (side * stock.SIZE - stock.WIDTH)
      self.camera.x, self.camera.y = scroll + stock.WIDTH / 2, scroll + stock.HEIGHT / 2
    end,
  }
end
