-- What the workloads share. It makes the same numbers and pictures as LÖVE's side.
local gfx = require("brasa.gfx")

local stock = { WIDTH = 1280, HEIGHT = 720, SIZE = 16 }
local WIDTH, HEIGHT = stock.WIDTH, stock.HEIGHT

local seed = 1

-- Park and Miller's generator.
function stock.random()
  seed = seed * 16807 % 2147483647
  return seed / 2147483647
end

local random = stock.random

function stock.disc(size)
  local r, g, b = 0.4 + 0.6 * random(), 0.4 + 0.6 * random(), 0.4 + 0.6 * random()
  local middle, radius = (size - 1) / 2, size / 2
  return gfx.new_image(
    size,
    size,
    function(x, y) return r, g, b, (x - middle) ^ 2 + (y - middle) ^ 2 <= radius ^ 2 and 1 or 0 end
  )
end

-- Points that bounce around the screen, and a scene's `update` that moves them.
function stock.movers(count)
  local points = {}
  for index = 1, count do
    points[index] =
      { x = random() * WIDTH, y = random() * HEIGHT, vx = random() * 200 - 100, vy = random() * 200 - 100 }
  end
  return points,
    function(_, dt)
      for index = 1, count do
        local point = points[index]
        point.x, point.y = point.x + point.vx * dt, point.y + point.vy * dt
        if point.x < 0 or point.x > WIDTH then point.vx = -point.vx end
        if point.y < 0 or point.y > HEIGHT then point.vy = -point.vy end
      end
    end
end

return stock
