-- Wrapped paragraphs. Each changes in every frame, so no layout can be reused.
local gfx = require("brasa.gfx")

local STORY = ": the lamp had burned low by the time the ferry came in, and nobody on the quay could say"
  .. " who had rung the bell, or why the harbour master's dog was already waiting at the top of the steps."

return function(count)
  local tick = 0
  return {
    update = function() tick = tick + 1 end,
    draw = function()
      for index = 1, count do
        gfx.paragraph("Day " .. (index * 37 + tick) .. STORY, index % 4 * 320, index * 53 % 620, 300)
      end
    end,
  }
end
