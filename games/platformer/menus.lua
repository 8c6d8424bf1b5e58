-- The scenes around a walk: the title, pause and the ending.

local brasa = require("brasa")
local gfx, ui = brasa.gfx, brasa.ui

local SHADOW = { color = "#1a1030", blur = 6, distance = 2 }
local HEADING = gfx.style { font = "bold", size = 32, letter_spacing = 1, fill = { "#fffbe2", "#ffc861" } }
local LOGO =
  { font = HEADING:with { size = 76, letter_spacing = 4, shadow = { color = "#ff7a30", blur = 26, distance = 0 } } }
local NOTE = { font = gfx.style { size = 17, fill = "#ffe9d8", shadow = SHADOW } }
local BUTTONS, PANEL = { width = 240 }, { width = 400 }

ui.theme {
  size = 19,
  accent = "#ffc861",
  surface = "#33265a",
  heading = { font = HEADING },
  fade = 0.6,
  sounds = { focus = { path = "sound/step.ogg", pitch = 1.5 }, activate = { path = "sound/chime.ogg", pitch = 0.75 } },
}

local function summary(walk)
  return ("%d of %d fireflies in %s"):format(walk.found, walk.fireflies, brasa.time.format(walk.seconds))
end

local Title = brasa.scene("title", { extends = "valley", status = "menu" })

function Title:enter()
  local level = self:load("level.xml")
  level.hero:die()
  level.sky:set("sky.hour", 18)
  self:first("follow_camera"):die()
  self.camera:teleport(6050, 270)
  self:tween(self.camera, { x = 7000 }, 50, { easing = "sine_in_out", repeats = math.huge, yoyo = true })
  local best = brasa.save.read("best")
  self.note = best and "Your best: " .. summary(best) or "Night is falling. Lead the fireflies to the lighthouse."
end

function Title:ui()
  ui.label("Lamplighter", LOGO)
  ui.label(self.note, NOTE)
  ui.space(30)
  ui.column(BUTTONS)
  if ui.button("Play") then ui.fade_to("play") end
  if ui.button("Options") then ui.options() end
  if ui.button("Quit") then brasa.quit() end
end

local Pause = brasa.scene("pause", { status = "paused", background = "#140c28a0" })

function Pause:ui()
  ui.panel(PANEL)
  ui.heading("Paused")
  ui.pause_buttons()
  if ui.button("Start again") then ui.fade_to("play") end
end

local Ending = brasa.scene("ending", { status = "game_over" })

function Ending:enter(play)
  local walk, best = { found = play.found, fireflies = play.fireflies, seconds = play.seconds }, brasa.save.read("best")
  local better = not best or walk.found > best.found or (walk.found == best.found and walk.seconds < best.seconds)
  if better then brasa.save.write("best", walk) end
  self.summary, self.lamps = summary(walk), ("%d of %d lamps lit"):format(play.lamps_lit, play.lamps)
  self.record = better and "Your best walk yet" or "Your best: " .. summary(best)
end

function Ending:ui()
  ui.anchor("left")
  ui.panel(PANEL)
  ui.heading("The light is lit")
  ui.label(self.summary)
  ui.label(self.lamps)
  ui.label(self.record, NOTE)
  ui.space()
  if ui.button("Walk again") then ui.fade_to("play") end
  if ui.button("Title") or ui.back() then ui.fade_to("title") end
end
