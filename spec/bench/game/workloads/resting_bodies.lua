-- Boxes that stand on shelves under gravity. One in fifty keeps jumping.
local brasa, room = require("brasa"), require("room")

return function(count)
  local body = { w = 12, h = 12 }
  brasa.entity("crate", { body = body })
  brasa.entity("jumper", { body = body, update = function(self) self.vy = self.on_floor and -150 or self.vy end })
  return {
    gravity = 900,
    enter = function(self)
      local side = room.fill(
        self,
        count,
        function(x, y, index) self:spawn(index % 50 == 0 and "jumper" or "crate", { x = x, y = y }) end
      )
      for y = room.SPACING - 2, side, room.SPACING do
        self:spawn("wall", { x = side / 2, y = y, body = { w = side, h = 4, type = "static" } })
      end
    end,
  }
end
