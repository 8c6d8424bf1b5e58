-- Boxes and balls that fall into a pit and pile up, in love.physics. Lua reads every position.
local physics = require("love.physics")

return function(count)
  local checksum, pieces, across, seed = 0, {}, math.floor(math.sqrt(count * 3) / 2) * 2 + 1, 1
  local width, world = across * 15, physics.newWorld(0, 600, true)
  local function add(x, y, shape, kind)
    local body = physics.newBody(world, x, y, kind)
    physics.newFixture(body, shape):setFriction(0.6)
    return body
  end
  add(width / 2, 710, physics.newRectangleShape(width + 40, 20), "static")
  for _, x in ipairs { -10, width + 10 } do
    add(x, 700 - width / 2, physics.newRectangleShape(20, width), "static")
  end
  local box, ball = physics.newRectangleShape(12, 12), physics.newCircleShape(6)
  for index = 0, count - 1 do
    seed = seed * 16807 % 2147483647
    local x, y = (index % across + 0.5) * 15 + seed / 2147483647 * 2 - 1, 692 - math.floor(index / across) * 15
    pieces[index + 1] = add(x, y, index % 2 == 0 and box or ball, "dynamic")
  end
  return {
    update = function(dt)
      world:update(dt)
      for index = 1, count do
        local x, y = pieces[index]:getPosition()
        checksum = checksum + x + y
      end
    end,
    draw = function() end,
  }
end
