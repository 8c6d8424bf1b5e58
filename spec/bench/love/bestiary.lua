-- Fifty classes with their own fields, looks and callbacks, in a list for each layer that is compacted as it is updated.
local gfx, random = love.graphics, love.math.random
local KINDS, WIDTH, HEIGHT, SIZE = 50, 1280, 720, 16

-- `#` stands for the kind's number.
local CALLBACKS = [[
  local Kind, game = ...
  function Kind:setup() self.phase#, self.health = self.x, self.health + # end
  function Kind:update(dt)
    self.life, self.phase# = self.life - dt, self.phase# + dt
    %s
    self.x, self.y, self.age = self.x + self.vx * dt, self.y + self.vy * dt, self.age + dt
    if self.life <= 0 then self.dead = true self:on_die() end
  end
  function Kind:on_die() game.score = game.score + self.health end
]]
local HABITS = {
  "self.vy = self.vy + self.power * dt",
  "self.vx, self.vy = self.vx * 0.99, self.vy * 0.99",
  "self.angle = self.phase#",
  "if self.x < 0 or self.x > 1280 then self.vx = -self.vx end",
  "self.opacity = math.min(self.life * 2, 1)",
}

return function(count)
  -- One atlas holds every picture, so that LÖVE batches them all.
  local pixels = love.image.newImageData(SIZE * 4, SIZE * KINDS)
  pixels:mapPixel(function(x, y) return 0.9, 0.7, 0.5, (x % SIZE - 7.5) ^ 2 + (y % SIZE - 7.5) ^ 2 <= 64 and 1 or 0 end)
  local atlas, kinds, layers, game, alive = gfx.newImage(pixels), {}, { {}, {}, {} }, { score = 0 }, 0
  for kind = 1, KINDS do
    local class = { health = 3, power = 20 + kind, layer = kind % 3 + 1, angle = 0, opacity = 1, quads = {} }
    class.tint, class.scale = kind % 4 == 0 and { 1, 0.8, 0.6 } or { 1, 1, 1 }, kind % 7 == 0 and 1.5 or 1
    for frame = 1, kind % 2 == 0 and 1 or 4 do
      class.quads[frame] = gfx.newQuad((frame - 1) * SIZE, (kind - 1) * SIZE, SIZE, SIZE, atlas)
    end
    class.__index, kinds[kind] = class, class
    assert(load((CALLBACKS:format(HABITS[kind % #HABITS + 1]):gsub("#", kind))))(class, game)
  end

  local function fill(shortest)
    for _ = alive + 1, count do
      local x, y, vx, vy = random() * WIDTH, random() * HEIGHT, random() * 200 - 100, random() * 200 - 100
      local beast = { x = x, y = y, vx = vx, vy = vy, life = shortest + random(), age = 0 }
      setmetatable(beast, kinds[random(KINDS)]):setup()
      table.insert(layers[beast.layer], beast)
    end
  end
  fill(0)
  alive = count
  return {
    update = function(dt)
      fill(0.5)
      alive = 0
      for _, list in ipairs(layers) do
        local kept = 0
        for index = 1, #list do
          local beast = list[index]
          list[index] = nil
          beast:update(dt)
          if not beast.dead then
            kept = kept + 1
            list[kept] = beast
          end
        end
        alive = alive + kept
      end
    end,
    draw = function()
      for _, list in ipairs(layers) do
        for index = 1, #list do
          local beast = list[index]
          local tint, quads, scale = beast.tint, beast.quads, beast.scale
          local quad = quads[math.floor(beast.age * 10) % #quads + 1]
          gfx.setColor(tint[1], tint[2], tint[3], beast.opacity)
          gfx.draw(atlas, quad, beast.x, beast.y, beast.angle, scale, scale, SIZE / 2, SIZE / 2)
        end
      end
    end,
  }
end
