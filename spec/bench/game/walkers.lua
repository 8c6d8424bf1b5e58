-- Entities with a Lua `update` and a four-frame animation, in any number of kinds.
local brasa, stock = require("brasa"), require("stock")

-- Each kind's update is compiled apart, and has a field of its own, as in a real game.
local UPDATE = [[
  local WIDTH, HEIGHT = ...
  return function(self, dt)
    if self.x < 0 or self.x > WIDTH then self.vx = -self.vx end
    if self.y < 0 or self.y > HEIGHT then self.vy = -self.vy end
    %s
  end
]]

return function(count, kind_count)
  local sprite = brasa.sprites.sheet("walker", {
    image = stock.disc(stock.SIZE * 2),
    w = stock.SIZE,
    pivot = { 0, 0 },
    animations = { walk = "0-3" },
  })
  for kind = 1, kind_count do
    local own = kind_count > 1 and ("self.timer%d = (self.timer%d or 0) + dt"):format(kind, kind) or ""
    brasa.entity(
      "walker" .. kind,
      { sprite = sprite, update = assert(load(UPDATE:format(own)))(stock.WIDTH, stock.HEIGHT) }
    )
  end
  return {
    enter = function(self)
      for _, point in ipairs(stock.movers(count)) do
        self:spawn("walker" .. math.ceil(stock.random() * kind_count), point)
      end
    end,
  }
end
