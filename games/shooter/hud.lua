-- What is written over a run.

local brasa = require("brasa")
local gfx, input = brasa.gfx, brasa.input

local SHADOW = { color = "#05040f", blur = 4, distance = 2 }
local CAPTION = gfx.style { font = "bold", size = 11, letter_spacing = 2, fill = "#a9b4e8", shadow = SHADOW }
local NUMBER = gfx.style { font = "bold", size = 26, shadow = SHADOW }
local COMBO = NUMBER:with { size = 36, italic = true, fill = { "#fff6c8", "#ffb040", "#ff5a28" } }
local BANNER = COMBO:with { size = 48, letter_spacing = 6, fill = { "#fff", "#80d8ff" } }
local HINT = gfx.style { size = 17, shadow = SHADOW }
local FPS = gfx.style { font = "mono", size = 12, fill = "#a9b4e8", shadow = SHADOW }

local ship, ember = gfx.image("art/ship.png"), gfx.image("art/ember.png")
local hud = {}

local function write(font, text, x, y, align)
  gfx.use_font(font)
  gfx.text(text, x, y, align, "middle")
end

function hud.draw(play)
  gfx.layer("hud")
  gfx.color("#ff2810", math.max(0.4 - play.since_hit, 0))
  if play.since_hit < 0.4 then gfx.rect(0, 0, 960, 540) end

  gfx.color("#fff")
  write(CAPTION, "SCORE", 20, 22)
  write(NUMBER, play.score, 20, 46)
  write(CAPTION, "BEST", 20, 74)
  write(CAPTION, math.max(play.best, play.score), 66, 74)
  write(CAPTION, "COMBO", 940, 22, "right")
  write(COMBO, play.combo, 938, 50 - math.max(0.12 - play.since_kill, 0) * 50, "right")
  write(CAPTION, "POINTS ×" .. play:multiplier(), 940, 82, "right")
  write(FPS, brasa.time.fps() .. " fps", 940, 104, "right")
  for life = 1, play.lives do
    gfx.draw(ship, life * 30 - 12, 498, 0, 0.2)
  end
  write(CAPTION, play:is_charged() and "LET GO OF FIRE TO RELEASE THE NOVA" or "NOVA", 480, 505, "center")
  for index = 1, play.nova_embers do
    gfx.color("#fff", index > play.embers and 0.2 or 1)
    gfx.draw(ember, 480 + (index - (play.nova_embers + 1) / 2) * 14, 522, 0, 0.35, 0.35, 32, 32)
  end

  local titan = play:first("titan")
  if titan then
    gfx.color("#05040fc0")
    gfx.rect(328, 16, 304, 10)
    gfx.color("#ff7a2a")
    gfx.rect(330, 18, 300 * titan:health_share(), 6)
  end
  if play.wave_time < 2.5 then
    gfx.color("#fff", math.min(play.wave_time * 3, 2.5 - play.wave_time, 1))
    write(BANNER, "WAVE " .. play.wave, 480, 200, "center")
  end
  if play.wave == 1 and play.wave_time < 6 then
    gfx.color("#fff", math.min(6 - play.wave_time, 1))
    write(HINT, "Hold the ship to drag it and fire, or steer and hold " .. input.label("fire"), 480, 260, "center")
  end
end

return hud
