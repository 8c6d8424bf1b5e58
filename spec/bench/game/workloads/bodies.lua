-- Boxes that bounce off each other in a walled square, with a contact callback. Lua reads every position.
local brasa, room = require("brasa"), require("room")

return function(count)
  local contacts, checksum, boxes = 0, 0, {}
  brasa.entity("box", { body = { w = 12, h = 12, bounce = 1 }, on_collision = function() contacts = contacts + 1 end })
  return {
    enter = function(self)
      room.fill(
        self,
        count,
        function(x, y, index) boxes[index] = self:spawn("box", { x = x, y = y, vx = room.speed(), vy = room.speed() }) end
      )
    end,
    update = function()
      for index = 1, count do
        local box = boxes[index]
        checksum = checksum + box.x + box.y
      end
    end,
  }
end
