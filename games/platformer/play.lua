-- One walk from the meadow to the lighthouse, and the readings over it.

local brasa = require("brasa")
local audio, gfx, input, ui = brasa.audio, brasa.gfx, brasa.input, brasa.ui

local SHADOW = { color = "#1a1030", blur = 4, distance = 1 }
local COUNT = gfx.style { font = "bold", size = 24, fill = "#f2ffc4", shadow = SHADOW }
local SMALL = gfx.style { size = 14, fill = "#ffe9d8", shadow = SHADOW }
local TOUCH = { radius = 44, fill = "#fff2", pressed = { fill = "#fff6" }, action = "jump" }
local CORNER = { fill = "#0000", action = "pause" }

local VALLEY, SUNSET, NIGHT = { x = 0, y = -900, w = 12200, h = 1800 }, 17.5, 19.6

-- Fireflies that join in quick succession climb this scale, in semitones.
local SCALE = { 0, 2, 4, 7, 9, 12, 14, 16, 19 }

brasa.scene("valley", {
  music = "music/dusk.ogg",
  parallax = { background_far = { 0.12, 0.1 }, background = { 0.4, 0.3 } },
  camera = { bounds = VALLEY },
})

local Play = brasa.scene("play", {
  extends = "valley",
  status = "playing",
  carry_on = true,
  pause_scene = "pause",
  seconds = 0,
  found = 0,
  lamps_lit = 0,
  run = 0,
  last_found = 0,
})

function Play:enter()
  local level = self:load("level.xml")
  self.hero, self.sky = level.hero, level.sky
  self.fireflies, self.lamps = self:count("firefly"), self:count("lamp")
  brasa.events.on("firefly:joined", function(firefly) self:count_in(firefly) end)
end

function Play:count_in(firefly)
  self.run = self.seconds - self.last_found < 1.2 and self.run % #SCALE + 1 or 1
  self.found, self.last_found, firefly.found = self.found + (firefly.found and 0 or 1), self.seconds, true
  self:spawn("sparks", { x = firefly.x, y = firefly.y })
  audio.play("sound/chime.ogg", { pitch = 2 ^ (SCALE[self.run] / 12) })
end

function Play:finish(lighthouse)
  self.finished, self.carry_on, self.pause_scene = true, false, false
  self.hero:add_component("platformer", { move = "", jump = "", wish_x = 0, wish_y = 0, wish_jump = false })
  self:first("follow_camera"):tween({ ["follow_camera.offset_y"] = -lighthouse:get("roost.height") * 0.6 }, 1.5)
  self:after(4, function() brasa.push("ending", self) end)
end

-- The sun sinks as the hero goes east.
function Play:let_night_fall(dt)
  local hour, due = self.sky:get("sky.hour"), SUNSET + (NIGHT - SUNSET) * self.hero.x / VALLEY.w
  self.sky:set("sky.hour", hour + math.max(due - hour, 0) * dt)
end

function Play:update(dt)
  self:let_night_fall(dt)
  if not self.finished then self.seconds = self.seconds + dt end
end

function Play:ui()
  if self.finished then return end
  ui.button_at(908, 8, 44, 44, "II", CORNER)
  if input.device() ~= "touch" then return end
  ui.stick("move", 120, 420, 70)
  ui.button_at(810, 390, 88, 88, "Jump", TOUCH)
end

function Play:draw()
  local glow = gfx.image("art/glow.png")
  gfx.layer("hud")
  gfx.use_font(COUNT)
  gfx.text(
    self.hero:get("keeper.count"),
    52,
    32 - math.max(0.1 - self.seconds + self.last_found, 0) * 40,
    "left",
    "middle"
  )
  gfx.use_font(SMALL)
  gfx.text(brasa.time.format(self.seconds), 900, 30, "right", "middle")
  gfx.text(("%d of %d found"):format(self.found, self.fireflies), 22, 60, "left", "middle")
  for index = 1, self.lamps do
    local x = 480 + (index - (self.lamps + 1) / 2) * 24
    gfx.color(index <= self.lamps_lit and "#ffd27a" or "#ffffff30")
    gfx.circle(x, 30, 5)
  end
  gfx.color("#d8ff70")
  gfx.draw(glow, 31, 32, 0, 0.6, 0.6, 48, 48)
  gfx.color("#ffffd0")
  gfx.circle(31, 32, 4)
end
