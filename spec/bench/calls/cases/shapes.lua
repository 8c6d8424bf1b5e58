return {
  {
    name = "gfx.rect",
    moment = "draw",
    brasa = function()
      local gfx = require("brasa").gfx
      return function(index) gfx.rect(index % 1200, index % 700, 9, 7) end
    end,
    love = function()
      return function(index) love.graphics.rectangle("fill", index % 1200, index % 700, 9, 7) end
    end,
  },
}
