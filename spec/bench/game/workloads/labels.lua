-- Labels with a fill, an outline and a shadow, which change in every frame.
local gfx = require("brasa.gfx")

return function(count)
  local style = gfx.style {
    size = 22,
    fill = "#f8a9f9",
    stroke = { color = "#4a1850", thickness = 2 },
    shadow = { color = "#000", angle = math.pi / 4, distance = 4 },
  }
  local tick = 0
  return {
    update = function() tick = tick + 1 end,
    draw = function()
      gfx.use_font(style)
      for index = 1, count do
        gfx.text("Combo " .. (index * 37 + tick), index * 131 % 1120, index * 53 % 690)
      end
    end,
  }
end
