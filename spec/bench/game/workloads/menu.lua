-- A menu of `count` widgets of every common kind, all on the screen, with bars that move.
local ui = require("brasa.ui")

local COLUMNS, LEVELS = 15, { "Low", "High" }

return function(count)
  local names, values, CELL = {}, {}, { width = 80 }
  for index = 1, count do
    names[index], values[index] = "W" .. index, index % 10 / 10
  end
  ui.theme { size = 9, gap = 2, control = { width = CELL.width, padding = 3 }, label = CELL, progress = CELL }
  local tick = 0
  return {
    ui = function()
      tick = tick + 1
      for index = 1, count do
        local name, kind = names[index], index % 6
        if index % COLUMNS == 1 then ui.row() end
        if kind == 0 then
          ui.label(name)
        elseif kind == 1 then
          ui.button(name)
        elseif kind == 2 then
          ui.toggle(name, index % 4 == 0)
        elseif kind == 3 then
          values[index] = ui.slider("", values[index])
        elseif kind == 4 then
          ui.choice("", "High", LEVELS)
        else
          ui.progress((index + tick) % 100 / 100)
        end
        if index % COLUMNS == 0 then ui.done() end
      end
    end,
  }
end
