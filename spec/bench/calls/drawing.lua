-- What the cases of drawing share, in whichever engine is running.
local drawing = { gfx = love and love.graphics or require("brasa.gfx") }
local gfx = drawing.gfx

function drawing.image(side)
  if love then return gfx.newImage(love.image.newImageData(side, side)) end
  return gfx.new_image(side, side, function() return 1, 1, 1 end)
end

-- The corners of a circle, or of a star if every other one is drawn in.
function drawing.ring(count, inner)
  local points = {}
  for index = 1, count do
    local angle, radius = index / count * 2 * math.pi, index % 2 == 0 and 300 or inner or 300
    points[index * 2 - 1], points[index * 2] = 400 + math.cos(angle) * radius, 350 + math.sin(angle) * radius
  end
  return points
end

-- A case that is called while drawing. Each engine's call gets its index and what `prepare(size)` returned.
function drawing.drawn(name, ours, theirs, prepare, sizes, most)
  local function side(call)
    return call
      and function(size)
        local first, second = (prepare or type)(size)
        return function(index) return (call(index, first, second)) end
      end
  end
  return { name = name, moment = "draw", sizes = sizes, most = most, brasa = side(ours), love = side(theirs) }
end

return drawing
