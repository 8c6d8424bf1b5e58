-- LÖVE has no text styles. The usual way prints the string once for its shadow and once on each side for its outline.
local gfx = love.graphics

return function(count)
  gfx.setFont(gfx.newFont(22))
  local tick = 0
  return {
    update = function() tick = tick + 1 end,
    draw = function()
      for index = 1, count do
        local label, x, y = "Combo " .. (index * 37 + tick), index * 131 % 1120, index * 53 % 690
        gfx.setColor(0, 0, 0)
        gfx.print(label, x + 3, y + 3)
        gfx.setColor(0.29, 0.094, 0.314)
        gfx.print(label, x - 1, y)
        gfx.print(label, x + 1, y)
        gfx.print(label, x, y - 1)
        gfx.print(label, x, y + 1)
        gfx.setColor(0.973, 0.663, 0.976)
        gfx.print(label, x, y)
      end
    end,
  }
end
