-- Fifty kinds with their own fields, looks and callbacks. Each lives for about a second, and another is spawned for it.
local brasa, stock = require("brasa"), require("stock")

local KINDS, LAYERS = 50, { "world_back", "world", "projectile" }

-- Each kind's callbacks are compiled apart, as in a real game. `#` stands for its number.
local CALLBACKS = [[
  local Kind = ...
  function Kind:setup() self.phase#, self.health = self.x, self.health + # end
  function Kind:update(dt)
    self.life, self.phase# = self.life - dt, self.phase# + dt
    %s
    if self.life <= 0 then self:die() end
  end
  function Kind:on_die() self.scene.score = self.scene.score + self.health end
]]
local HABITS = {
  "self.vy = self.vy + self.power * dt",
  "self.vx, self.vy = self.vx * 0.99, self.vy * 0.99",
  "self.angle = self.phase#",
  "if self.x < 0 or self.x > 1280 then self.vx = -self.vx end",
  "self.opacity = math.min(self.life * 2, 1)",
}

return function(count)
  local names, random = {}, stock.random
  for kind = 1, KINDS do
    local definition = { health = 3, power = 20 + kind, layer = LAYERS[kind % 3 + 1] }
    definition.sprite = kind % 2 == 0 and stock.disc(stock.SIZE)
      or brasa.sprites.sheet(
        "beast" .. kind,
        { image = stock.disc(stock.SIZE * 2), w = stock.SIZE, animations = { walk = "0-3" } }
      )
    definition.tint = kind % 4 == 0 and "#ffcc99" or nil
    definition.scale = kind % 7 == 0 and 1.5 or nil
    definition.tags = kind % 3 == 0 and { "enemy" } or nil
    names[kind] = "beast" .. kind
    assert(load((CALLBACKS:format(HABITS[kind % #HABITS + 1]):gsub("#", kind))))(brasa.entity(names[kind], definition))
  end

  local function fill(scene, shortest)
    for _ = scene:count() + 1, count do
      local x, y, vx, vy = random() * stock.WIDTH, random() * stock.HEIGHT, random() * 200 - 100, random() * 200 - 100
      scene:spawn(names[math.ceil(random() * KINDS)], { x = x, y = y, vx = vx, vy = vy, life = shortest + random() })
    end
  end
  return { score = 0, enter = function(self) fill(self, 0) end, update = function(self) fill(self, 0.5) end }
end
