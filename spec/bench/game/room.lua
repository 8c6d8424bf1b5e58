-- The walled square in which the workloads of physics play.
local brasa, stock = require("brasa"), require("stock")

local room = { SPACING = 32 }

brasa.entity("wall")

-- Walls in a square with a place for each of `count` boxes, calls `spawn(x, y, index)` for each, and gives its side.
function room.fill(scene, count, spawn)
  local across, spacing = math.ceil(math.sqrt(count)), room.SPACING
  local side = across * spacing
  for _, edge in ipairs { -8, side + 8 } do
    scene:spawn("wall", { x = edge, y = side / 2, body = { w = 16, h = side, type = "static" } })
    scene:spawn("wall", { x = side / 2, y = edge, body = { w = side, h = 16, type = "static" } })
  end
  for index = 0, count - 1 do
    spawn((index % across + 0.5) * spacing, (math.floor(index / across) + 0.5) * spacing, index + 1)
  end
  return side
end

function room.speed() return stock.random() * 200 - 100 end

return room
