-- Entities that are state machines: each walks with an `on_update`, rests through an animation, and walks again.
local brasa, stock = require("brasa"), require("stock")

local WIDTH, HEIGHT = stock.WIDTH, stock.HEIGHT

local function walk(self, dt)
  if self.x < 0 or self.x > WIDTH then self.vx = -self.vx end
  if self.y < 0 or self.y > HEIGHT then self.vy = -self.vy end
  self.energy = self.energy - dt
  if self.energy < 0 then self:set_state("rest") end
end

return function(count)
  brasa.entity("walker", {
    sprite = { image = stock.disc(stock.SIZE * 2), w = stock.SIZE, pivot = { 0, 0 } },
    states = {
      start = "walk",
      walk = { frames = "0-3", on_enter = function(self) self.energy = stock.random() * 2 end, on_update = walk },
      rest = { frames = "3-0", speed = 20, next_state = "walk" },
    },
  })
  return {
    enter = function(self)
      for _, point in ipairs(stock.movers(count)) do
        self:spawn("walker", point)
      end
    end,
  }
end
