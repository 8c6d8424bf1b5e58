-- The scenes around a quest.

local brasa = require("brasa")
local hud = require("hud")
local audio, gfx, save, ui = brasa.audio, brasa.gfx, brasa.save, brasa.ui

local FIGURES = { "Attack", "Armour", "Hearts", "Speed" }
local OPTIONS = { actions = { "move", "sword", "bow", "spell", "pause" } }
local DIM = "#1a1423a0"
local WREN = gfx.image("art/wren.png"):region(96, 0, 48, 48)
local TITLE_MENU = { width = 170 }

local LIT = { image = "art/button_lit.png", color = "#ffdf6b" }
ui.theme {
  font = hud.font,
  color = "#f4f1e8",
  accent = "#f5a03c",
  surface = "#2b2540",
  radius = 0,
  gap = 4,
  heading = { font = gfx.font("art/font.fnt", 40), color = "#ffdf6b" },
  panel = { image = "art/panel.png", slice = 8, fill = "#fff", padding = 14 },
  control = { image = "art/button.png", slice = 8, fill = "#fff", hover = LIT, focused = LIT, pressed = LIT },
  sounds = { focus = "sound/tick.wav", activate = "sound/choose.wav" },
}

local Title = brasa.scene("title", { status = "menu", music = "music/title.ogg" })

function Title:enter()
  self.quest, self.best = save.read("quest"), save.read("best")
end

function Title:draw()
  gfx.draw(gfx.image("art/title.png"), 0, 0)
  gfx.draw(gfx.image("art/logo.png"), 20, 24)
end

function Title:ui()
  ui.at(36, 130, TITLE_MENU)
  if self.quest and ui.button("Continue") then ui.fade_to(self.quest.place, self.quest) end
  if ui.button("New quest") then
    ui.fade_to("meadow", { seed = brasa.random.integer(1e6), gear = { "sword" }, score = 0, seconds = 0 })
  end
  if ui.button("Options") then ui.options(OPTIONS) end
  if ui.button("Quit") then brasa.quit() end
  if self.best then ui.label("Best " .. self.best.score) end
end

local Pause = brasa.scene("pause", { status = "paused", background = DIM })

function Pause:enter(level) self.level = level end

function Pause:ui()
  local hero = self.level.hero
  ui.panel()
  ui.heading("Paused")
  ui.row()
  for _, item in ipairs(hero.gear) do
    ui.image(brasa.sprites.image("items#" .. item))
  end
  ui.done()
  ui.row { gap = 16 }
  for _, name in ipairs(FIGURES) do
    ui.label(name .. " " .. hero:figure(name:lower()))
  end
  ui.done()
  ui.pause_buttons(OPTIONS)
  if ui.button("Back to the title") then ui.fade_to("title") end
end

local Ending = brasa.scene("ending", { status = "game_over", background = DIM })

function Ending:enter(quest)
  self.quest = quest
  audio.music("music/" .. self.name .. ".ogg", { loop = false })
end

function Ending:ui()
  local quest = self.quest
  ui.panel()
  ui.heading(self.heading)
  if self.name == "won" then ui.image(WREN) end
  ui.label(self.text)
  ui.label(("Score %d    Time %s"):format(quest.score, brasa.time.format(quest.seconds)))
  if self.name == "lost" and ui.button("Try again") then ui.fade_to(quest.place, quest) end
  if ui.button("Back to the title") then ui.fade_to("title") end
end

brasa.scene("won", { extends = "ending", heading = "Wren is free!", text = "The thorns wither, and you walk home." })
brasa.scene("lost", { extends = "ending", heading = "You fell", text = "You keep your gear, and half your score." })
