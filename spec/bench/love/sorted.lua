-- Animated walkers that are drawn in order of y. The list stays nearly sorted, which suits an insertion sort.
local gfx, random = love.graphics, love.math.random
local WIDTH, HEIGHT, SIZE = 1280, 720, 16

local Walker = {}
Walker.__index = Walker

function Walker:update(dt)
  if self.x < 0 or self.x > WIDTH then self.vx = -self.vx end
  if self.y < 0 or self.y > HEIGHT then self.vy = -self.vy end
  self.x, self.y, self.age = self.x + self.vx * dt, self.y + self.vy * dt, self.age + dt
end

local function sort(list)
  for index = 2, #list do
    local walker, place = list[index], index
    while place > 1 and list[place - 1].y > walker.y do
      list[place], place = list[place - 1], place - 1
    end
    list[place] = walker
  end
end

return function(count)
  local pixels, quads, list = love.image.newImageData(SIZE * 2, SIZE * 2), {}, {}
  pixels:mapPixel(function(x, y) return 0.9, 0.7, 0.5, (x - 15.5) ^ 2 + (y - 15.5) ^ 2 <= 256 and 1 or 0 end)
  local image = gfx.newImage(pixels)
  for frame = 0, 3 do
    quads[frame] = gfx.newQuad(frame % 2 * SIZE, math.floor(frame / 2) * SIZE, SIZE, SIZE, image)
  end
  for index = 1, count do
    local x, y, vx, vy = random() * WIDTH, random() * HEIGHT, random() * 200 - 100, random() * 200 - 100
    list[index] = setmetatable({ x = x, y = y, vx = vx, vy = vy, age = 0 }, Walker)
  end
  table.sort(list, function(first, second) return first.y < second.y end)
  return {
    update = function(dt)
      for index = 1, count do
        list[index]:update(dt)
      end
    end,
    draw = function()
      sort(list)
      for index = 1, count do
        local walker = list[index]
        gfx.draw(image, quads[math.floor(walker.age * 10) % 4], walker.x, walker.y)
      end
    end,
  }
end
