-- Bullets that live for a second, as plain objects in a list that is compacted as it is updated.
local gfx, random = love.graphics, love.math.random
local WIDTH, HEIGHT, SIZE = 1280, 720, 16

local Bullet = {}
Bullet.__index = Bullet

function Bullet:update(dt)
  self.x, self.y, self.life = self.x + self.vx * dt, self.y + self.vy * dt, self.life - dt
  if self.life <= 0 then self.dead = true end
end

return function(count)
  local pixels, bullets = love.image.newImageData(SIZE, SIZE), {}
  pixels:mapPixel(function(x, y) return 0.9, 0.7, 0.5, (x - 7.5) ^ 2 + (y - 7.5) ^ 2 <= 64 and 1 or 0 end)
  local image = gfx.newImage(pixels)
  local function fire(life)
    local bullet =
      { x = random() * WIDTH, y = random() * HEIGHT, vx = random() * 200 - 100, vy = random() * 200 - 100, life = life }
    bullets[#bullets + 1] = setmetatable(bullet, Bullet)
  end
  for index = 1, count do
    fire(index / count)
  end
  return {
    update = function(dt)
      local kept = 0
      for index = 1, #bullets do
        local bullet = bullets[index]
        bullets[index] = nil
        bullet:update(dt)
        if not bullet.dead then
          kept = kept + 1
          bullets[kept] = bullet
        end
      end
      for _ = 1, count / 60 do
        fire(1)
      end
    end,
    draw = function()
      for index = 1, #bullets do
        gfx.draw(image, bullets[index].x, bullets[index].y, 0, 1, 1, SIZE / 2, SIZE / 2)
      end
    end,
  }
end
