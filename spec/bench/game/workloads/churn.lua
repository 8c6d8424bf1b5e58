-- Bullets that live for a second: a sixtieth of them spawn and die in each frame.
local brasa, stock = require("brasa"), require("stock")

return function(count)
  local Bullet = brasa.entity("bullet", { sprite = stock.disc(stock.SIZE), life = 1 })

  function Bullet:update(dt)
    self.life = self.life - dt
    if self.life <= 0 then self:die() end
  end

  local function fire(scene, life)
    local x, y = stock.random() * stock.WIDTH, stock.random() * stock.HEIGHT
    scene:spawn(
      "bullet",
      { x = x, y = y, vx = stock.random() * 200 - 100, vy = stock.random() * 200 - 100, life = life }
    )
  end

  return {
    enter = function(self)
      for index = 1, count do
        fire(self, index / count)
      end
    end,
    update = function(self)
      for _ = 1, count / 60 do
        fire(self, 1)
      end
    end,
  }
end
