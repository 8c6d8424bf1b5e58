-- Characters of five animated slots. Each chooses its animation and its facing on every tick.
local brasa, stock = require("brasa"), require("stock")

local WIDTH, HEIGHT = stock.WIDTH, stock.HEIGHT

return function(count)
  local character = brasa.sprites.composition("character")
  for z, name in ipairs { "legs", "body", "arms", "head", "hat" } do
    local group = { image = stock.disc(stock.SIZE * 2), w = stock.SIZE, animations = { up = "0-3", down = "3-0" } }
    character:slot(name, { group = group, x = z, y = -4 * z, z = z })
  end
  brasa.entity("character", {
    sprite = character,
    update = function(self)
      if self.x < 0 or self.x > WIDTH then self.vx = -self.vx end
      if self.y < 0 or self.y > HEIGHT then self.vy = -self.vy end
      self:play(self.vy < 0 and "up" or "down")
      self:flip(self.vx < 0)
    end,
  })
  return {
    enter = function(self)
      for _, point in ipairs(stock.movers(count)) do
        self:spawn("character", point)
      end
    end,
  }
end
