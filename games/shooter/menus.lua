-- The scenes around a run.

local brasa = require("brasa")
local gfx, input = brasa.gfx, brasa.input

local HEADING = gfx.style { font = "bold", size = 72, italic = true, fill = { "#fff6c8", "#ffb040", "#ff5a28" } }

local function screen(name, heading, go_on)
  return brasa.scene(name, {
    update = function()
      if input.pressed("enter") or input.pressed("fire") or input.pressed("pause") or input.click() then go_on() end
    end,
    draw = function()
      gfx.layer("menu")
      gfx.text("Click, or press Space", 480, 300, "center")
      gfx.use_font(HEADING)
      gfx.text(heading, 480, 180, "center")
    end,
  })
end

local Title = screen("title", "EMBERFALL", function() brasa.switch("play") end)
screen("pause", "PAUSED", brasa.pop)
screen("game_over", "GAME OVER", function() brasa.switch("title") end)

function Title:enter() self:spawn("sky") end
