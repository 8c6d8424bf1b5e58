-- The scenes around a run: the title, pause and game over.

local brasa = require("brasa")
local gfx, random, ui = brasa.gfx, brasa.random, brasa.ui

local HEADING = gfx.style { font = "bold", size = 36, italic = true, fill = { "#fff6c8", "#ffb040", "#ff5a28" } }
local LOGO = {
  font = HEADING:with {
    size = 96,
    letter_spacing = 2,
    stroke = { color = "#2a0818", thickness = 8 },
    shadow = { color = "#ff4010", blur = 30, distance = 0 },
  },
}
local SCORE, NOTE = { font = "bold", size = 44 }, { size = 16, color = "#a9b4e8" }
local BUTTONS, PANEL = { width = 260 }, { width = 360 }
local DRIFTERS = { "pebble", "pebble", "rock", "rock", "boulder" }

ui.theme {
  size = 19,
  accent = "#ff9a3c",
  surface = "#262050",
  heading = { font = HEADING },
  fade = 0.4,
  sounds = { focus = { path = "sound/hit.wav", pitch = 1.6 }, activate = { path = "sound/ember.wav", pitch = 0.5 } },
}

local Title = brasa.scene("title", { status = "menu", music = "music/title.ogg" })

function Title:drift(y)
  self:spawn(
    random.choice(DRIFTERS),
    { x = random.number(960), y = y or -60, vx = random.number(-12, 12), vy = random.number(22, 50) }
  )
end

function Title:enter()
  local best = brasa.save.read("best")
  self.note = best and "Best score " .. best.score or "Break the rocks. Keep the combo."
  self:spawn("sky")
  for y = -60, 540, 55 do
    self:drift(y)
  end
  self:every(1.6, self.drift)
end

function Title:ui()
  ui.label("EMBERFALL", LOGO)
  ui.label(self.note, NOTE)
  ui.space(30)
  ui.column(BUTTONS)
  if ui.button("Play") then ui.fade_to("play") end
  if ui.button("Options") then ui.options() end
  if ui.button("Quit") then brasa.quit() end
end

local Pause = brasa.scene("pause", { status = "paused", background = "#05040fa0" })

function Pause:ui()
  ui.panel(PANEL)
  ui.heading("Paused")
  ui.pause_buttons()
  if ui.button("Give up") then ui.fade_to("title") end
end

local GameOver = brasa.scene("game_over", { status = "game_over", background = "#05040fa0" })

function GameOver:enter(play)
  self.score = play.score
  self.record = play.score > play.best and "A new best score!" or "Best score " .. play.best
  self.summary = ("Wave %d  ·  longest combo %d"):format(play.wave, play.best_combo)
end

function GameOver:ui()
  ui.panel(PANEL)
  ui.heading("Game over")
  ui.label(self.score, SCORE)
  ui.label(self.record)
  ui.label(self.summary, NOTE)
  ui.space()
  if ui.button("Play again") then ui.fade_to("play") end
  if ui.button("Title") or ui.back() then ui.fade_to("title") end
end
