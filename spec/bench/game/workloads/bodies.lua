-- Boxes that bounce off each other in a walled square, with a contact callback. Lua reads every position.
local brasa, stock = require("brasa"), require("stock")

return function(count)
  local across, contacts, checksum, boxes = math.ceil(math.sqrt(count)), 0, 0, {}
  brasa.entity("box", { body = { w = 12, h = 12, bounce = 1 }, on_collision = function() contacts = contacts + 1 end })
  brasa.entity("wall")
  return {
    enter = function(self)
      local side = across * 32
      for _, edge in ipairs { -8, side + 8 } do
        self:spawn("wall", { x = edge, y = side / 2, body = { w = 16, h = side, type = "static" } })
        self:spawn("wall", { x = side / 2, y = edge, body = { w = side, h = 16, type = "static" } })
      end
      for index = 0, count - 1 do
        local x, y = index % across * 32 + 16, math.floor(index / across) * 32 + 16
        local vx, vy = stock.random() * 200 - 100, stock.random() * 200 - 100
        boxes[index + 1] = self:spawn("box", { x = x, y = y, vx = vx, vy = vy })
      end
    end,
    update = function()
      for index = 1, count do
        local box = boxes[index]
        checksum = checksum + box.x + box.y
      end
    end,
  }
end
