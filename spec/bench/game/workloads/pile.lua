-- Rigid boxes and balls that fall into a pit and pile up. Lua reads every position.
local brasa, stock = require("brasa"), require("stock")

brasa.entity("wall")
brasa.entity("box", { overrides = { ["rigid.w"] = 12, ["rigid.h"] = 12 } })
brasa.entity("ball", { overrides = { ["rigid.radius"] = 6 } })

return function(count)
  local checksum, pieces, across = 0, {}, math.floor(math.sqrt(count * 3) / 2) * 2 + 1
  local width = across * 15
  return {
    gravity = 600,
    enter = function(self)
      self:spawn("wall", { x = width / 2, y = 710, body = { w = width + 40, h = 20, type = "static" } })
      for _, x in ipairs { -10, width + 10 } do
        self:spawn("wall", { x = x, y = 700 - width / 2, body = { w = 20, h = width, type = "static" } })
      end
      for index = 0, count - 1 do
        local x, y = (index % across + 0.5) * 15 + stock.random() * 2 - 1, 692 - math.floor(index / across) * 15
        pieces[index + 1] = self:spawn(index % 2 == 0 and "box" or "ball", { x = x, y = y })
      end
    end,
    update = function()
      for index = 1, count do
        checksum = checksum + pieces[index].x + pieces[index].y
      end
    end,
  }
end
