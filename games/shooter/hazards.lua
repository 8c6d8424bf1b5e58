-- Everything that hurts: rocks, raiders and their orbs, comets, and the titan.

local brasa = require("brasa")
local effects = require("effects")
local gfx, random = brasa.gfx, brasa.random

local Hazard = { scale = 0.5, tags = { "hazard" }, spin = 0, age = 0, flash = 0, embers = 0 }

---Defines a kind with what all hazards share.
---@param name string
---@param width number Of its body.
---@param definition table
---@return brasa.Entity
local function hazard(name, width, definition)
  definition.body = { w = width, h = width, trigger = true, group = "hazard", mask = { "ship", "bolt" } }
  for key, value in pairs(Hazard) do
    if definition[key] == nil then definition[key] = value end
  end
  return brasa.entity(name, definition)
end

function Hazard:setup()
  if self.looks then
    self.sprite, self.angle = random.choice(self.looks), random.number(2 * math.pi)
    self.spin = random.number(-50, 50) / self.body.w
  end
end

function Hazard:update(dt)
  self.age, self.flash, self.angle = self.age + dt, self.flash - dt * 8, self.angle + self.spin * dt
  if self.act then self:act(dt) end
  if self.y > 860 or self.y < -600 or math.abs(self.x - 480) > 600 then self:die() end
end

function Hazard:draw()
  self:draw_sprite()
  if self.flash > 0 then
    gfx.blend("add")
    gfx.color(1, 0.7, 0.5, self.flash * 0.6)
    self:draw_sprite()
  end
end

function Hazard:hurt(damage)
  if not self.health or self.health <= 0 then return end
  self.health, self.flash = self.health - damage, 1
  if self.health > 0 then return effects.sound(self, "sound/hit.wav") end

  local scene, x, y = self.scene, self.x, self.y
  scene:reward(self)
  effects.explode(self, self.body.w / 80)
  for side = -1, self.pieces and 1 or -2, 2 do
    local vx, vy = self.vx + side * random.number(30, 80), math.max(self.vy, 60) * random.number(0.9, 1.3)
    scene:spawn(self.pieces, { x = x + side * self.body.w / 4, y = y, vx = vx, vy = vy })
  end
  for _ = 1, self.embers + random.number() do
    scene:spawn("ember", { x = x, y = y, vx = random.number(-200, 200), vy = random.number(-150, 100) })
  end
  self:die()
end

function Hazard:shoot(angle, speed)
  self.scene:spawn("orb", { x = self.x, y = self.y, vx = math.cos(angle) * speed, vy = math.sin(angle) * speed })
end

---True on one tick in every `seconds` of its life.
function Hazard:beat(seconds, dt) return self.age % seconds < (self.age - dt) % seconds and self.age > dt end

-- A fraction of an ember is the chance of one.
hazard("pebble", 26, { health = 1, points = 10, embers = 0.15, looks = { "art/small1.png", "art/small2.png" } })
hazard(
  "rock",
  46,
  { health = 2, points = 20, embers = 0.4, pieces = "pebble", looks = { "art/medium1.png", "art/medium2.png" } }
)
hazard(
  "boulder",
  76,
  { health = 6, points = 50, embers = 1, pieces = "rock", looks = { "art/large1.png", "art/large2.png" } }
)
local Raider = hazard("raider", 46, { health = 4, points = 100, embers = 2, aim = 1.5, sprite = "art/raider.png" })
local Titan =
  hazard("titan", 150, { health = 130, points = 1000, embers = 14, pieces = "boulder", sprite = "art/titan.png" })
local Comet =
  hazard("comet", 22, { speed = 850, warning = 1, sprite = { image = "art/comet.png", pivot = { 0.5, 0.89 } } })
local Orb = hazard("orb", 10, { sprite = "art/orb.png", scale = 0.55, layer = "world_ui" })

-- Bolts pass through what has no health, but the ship and a nova clear orbs away.
Orb.hurt = brasa.Entity.die

function Raider:act(dt)
  local ship = self.scene.ship
  self.vx = math.cos(self.age * 1.6) * 150
  self.vy, self.angle = self.y < 90 and 150 or 45, -self.vx / 700
  if self.y < 380 and self:beat(self.aim, dt) then
    self:shoot(math.atan2(ship.y - self.y, ship.x - self.x), 190 * self.scene:pace())
    effects.sound(self, "sound/orb.wav")
  end
end

function Titan:setup()
  self.health = self.health * self.scene.wave / 4
  self.full_health, self.spin = self.health, 0.2
end

function Titan:act(dt)
  self.vx, self.vy = math.cos(self.age * 0.5) * 140, (140 - self.y) * 0.8
  if self.age > 2 and self:beat(self.health > self.full_health / 2 and 1.8 or 1.2, dt) then
    local count = 8 + self.scene.wave
    for index = 1, count do
      self:shoot(self.age + index / count * 2 * math.pi, 130 * self.scene:pace())
    end
    effects.sound(self, "sound/orb.wav", 0.6)
  end
end

function Titan:on_die() self.scene:gain_life() end

function Comet:setup() effects.sound(self, "sound/comet.ogg") end

function Comet:act() self.vy = self.age > self.warning and self.speed or 0 end

function Comet:draw()
  if self.vy > 0 then return self:draw_sprite() end
  gfx.blend("add")
  gfx.color("#ff5020", 0.16 + 0.1 * math.sin(self.age * 30))
  gfx.rect(self.x - 14 * self.age, -20, 28 * self.age, 580)
  gfx.color("#ffa060", 0.7)
  gfx.line(self.x, -20, self.x, 560)
end
