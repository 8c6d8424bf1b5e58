-- The rules: waves, score, combo and lives. A run carries on after quitting, so all that counts is in fields.

local brasa = require("brasa")
local hud = require("hud")
local audio, input, random, save, ui = brasa.audio, brasa.input, brasa.random, brasa.save, brasa.ui

local LIVES, MOST_LIVES = 3, 5
local WAVE_SECONDS = 22
local TITAN_EVERY = 4 -- waves
local GUN_COMBOS = { 0, 10, 30, 75, 150 } -- the combo that earns each gun
local PAUSE = { action = "pause" }

-- From wave `from` on, `rate` of each kind fall in a second, and `rise` more with each further wave.
local FALLS = {
  { kind = "pebble", from = 1, rate = 0.6, rise = 0.06, speed = 150, drift = 30 },
  { kind = "rock", from = 1, rate = 0.7, rise = 0.08, speed = 105, drift = 25 },
  { kind = "boulder", from = 1, rate = 0.28, rise = 0.05, speed = 70, drift = 15 },
  { kind = "raider", from = 2, rate = 0.12, rise = 0.03, speed = 0, drift = 0 },
  { kind = "comet", from = 3, rate = 0.14, rise = 0.035, speed = 0, drift = 0 },
}

local Play = brasa.scene("play", {
  music = { path = "music/flight.ogg", fade = 0.5 },
  carry_on = true,
  pause_scene = "pause",
  nova_embers = 16, -- how many charge the nova

  score = 0,
  combo = 0,
  best_combo = 0,
  embers = 0,
  wave = 0,
  wave_time = 0,
  since_kill = 1,
  since_hit = 9,
  due = {}, -- by kind; one falls each time that its number passes 1
})

function Play:enter()
  self.lives, self.best = LIVES, (save.read("best") or { score = 0 }).score
  self:spawn("sky")
  self.ship = self:spawn("ship", { x = 480, y = 450 })
  self:next_wave()
end

function Play:exit() self:keep_best() end

function Play:keep_best()
  if self.score > self.best then save.write("best", { score = self.score }) end
end

---How much faster than at first things fall.
function Play:pace() return 1 + (self.wave - 1) * 0.06 end

function Play:multiplier() return 1 + math.floor(self.combo / 10) end

function Play:is_charged() return self.embers >= self.nova_embers end

function Play:guns()
  local guns = #GUN_COMBOS
  while GUN_COMBOS[guns] > self.combo do
    guns = guns - 1
  end
  return guns
end

function Play:announce(text)
  if self.notice then self.notice:die() end
  self.notice =
    self:spawn("word", { x = self.ship.x, y = self.ship.y - 50, text = text, color = "#8ff0ff", life = 1.4 })
end

function Play:next_wave()
  self.wave, self.wave_time = self.wave + 1, 0
  if self.wave % TITAN_EVERY == 0 then self:spawn("titan", { x = 480, y = -250 }) end
  audio.play("sound/wave.ogg")
end

function Play:update(dt)
  self.wave_time, self.since_kill, self.since_hit = self.wave_time + dt, self.since_kill + dt, self.since_hit + dt
  if self.lives == 0 then
    if self.since_hit > 1.5 then brasa.push("game_over", self) end
    return
  end

  local titan = self:first("titan")
  if self.wave_time > WAVE_SECONDS and not titan then self:next_wave() end
  for _, fall in ipairs(FALLS) do
    local rate = self.wave < fall.from and 0 or fall.rate + fall.rise * (self.wave - fall.from)
    local due = (self.due[fall.kind] or 0.8) + rate * dt * (titan and 0.3 or 1)
    if due >= 1 then
      local vx, vy = random.number(-fall.drift, fall.drift), fall.speed * self:pace() * random.number(0.8, 1.25)
      self:spawn(fall.kind, { x = random.number(60, 900), y = -60, vx = vx, vy = vy })
      due = random.number(-0.5, 0.5)
    end
    self.due[fall.kind] = due
  end
end

---Counts a hazard that has been destroyed.
function Play:reward(hazard)
  if self.lives == 0 then return end
  local points, guns = hazard.points * self:multiplier(), self:guns()
  self.score, self.combo, self.since_kill = self.score + points, self.combo + 1, 0
  self.best_combo = math.max(self.best_combo, self.combo)
  if hazard.points >= 50 then self:spawn("word", { x = hazard.x, y = hazard.y, text = points }) end
  if self:guns() > guns then
    self:announce("+1 GUN")
    audio.play("sound/upgrade.ogg")
  end
end

function Play:gather(ember)
  self.score = self.score + ember.points
  audio.play("sound/ember.wav", { pitch = 0.75 + self.embers / self.nova_embers * 0.75 })
  if self:is_charged() then return end
  self.embers = self.embers + 1
  if self:is_charged() then
    self:announce("NOVA READY")
    audio.play("sound/charged.ogg")
  end
end

function Play:gain_life()
  if self.lives == 0 or self.lives == MOST_LIVES then return end
  self.lives = self.lives + 1
  self:announce("+1 SHIP")
end

function Play:lose_life()
  self.lives, self.combo, self.since_hit = self.lives - 1, 0, 0
  if self.lives > 0 then return end
  self.ship:die()
  self.carry_on, self.music = false, false
  self:keep_best()
  audio.play("sound/over.ogg")
end

function Play:ui()
  if input.device() == "mouse" or input.device() == "touch" then ui.button_at(904, 484, 44, 44, "II", PAUSE) end
end

function Play:draw() hud.draw(self) end
