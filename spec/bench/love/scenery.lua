-- LÖVE has no layers, so it takes three passes over the list.
local gfx = love.graphics

local function disc(size)
  local pixels, middle = love.image.newImageData(size, size), (size - 1) / 2
  pixels:mapPixel(
    function(x, y) return 0.7, 0.7, 0.7, (x - middle) ^ 2 + (y - middle) ^ 2 <= (size / 2) ^ 2 and 1 or 0 end
  )
  local image = gfx.newImage(pixels)
  image:setFilter("nearest")
  return image
end

return function(count)
  local images, points, quad = {}, {}, gfx.newQuad(1040, 1040, 20, 20, 2100, 2100)
  for index = 0, 399 do
    images[index] = disc(index % 100 == 0 and 2100 or 8 + index % 24)
  end
  for index = 1, count do
    local random = love.math.random
    points[index] = { x = random() * 1280, y = random() * 720, vx = random() * 200 - 100, vy = random() * 200 - 100 }
  end
  return {
    update = function(dt)
      for index = 1, count do
        local point = points[index]
        point.x, point.y = point.x + point.vx * dt, point.y + point.vy * dt
        if point.x < 0 or point.x > 1280 then point.vx = -point.vx end
        if point.y < 0 or point.y > 720 then point.vy = -point.vy end
      end
    end,
    draw = function()
      for layer = 0, 2 do
        for index = layer == 0 and 3 or layer, count, 3 do
          local number, point = index * 7 % 400, points[index]
          gfx.setBlendMode(index % 10 == 0 and "add" or "alpha")
          if number % 100 == 0 then
            gfx.draw(images[number], quad, point.x, point.y)
          else
            gfx.draw(images[number], point.x, point.y)
          end
        end
      end
    end,
  }
end
