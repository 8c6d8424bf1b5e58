-- Everything that hurts: rocks, raiders and their orbs, comets, and the titan.

local brasa = require("brasa")
local effects = require("effects")
local gfx, random = brasa.gfx, brasa.random

local function box(side) return { w = side, h = side, trigger = true, group = "hazard", mask = { "ship", "bolt" } } end

-- Bolts pass through what has no `health`. A fraction of an ember is the chance of one.
local Hazard = brasa.entity("hazard", { tags = { "hazard" }, scale = 0.5, spin = 0, age = 0, flash = 0 })
local Rock =
  brasa.entity("rock", { extends = "hazard", health = 2, points = 20, embers = 0.4, pieces = "pebble", body = box(46) })
brasa.entity("pebble", { extends = "rock", health = 1, points = 10, embers = 0.15, pieces = false, body = box(26) })
brasa.entity("boulder", { extends = "rock", health = 6, points = 50, embers = 1, pieces = "rock", body = box(76) })

local Raider = brasa.entity("raider", {
  extends = "hazard",
  health = 4,
  points = 100,
  embers = 2,
  fire_interval = 1.5,
  orb_speed = 190,
  cooldown = 1,
  sprite = "art/raider.png",
  body = box(46),
})

local Titan = brasa.entity("titan", {
  extends = "hazard",
  health_per_wave = 50,
  points = 1000,
  embers = 14,
  pieces = "boulder",
  fire_interval = 1.8,
  orb_speed = 130,
  cooldown = 3,
  spin = 0.2,
  sprite = "art/titan.png",
  body = box(150),
})

local Comet = brasa.entity("comet", {
  extends = "hazard",
  speed = 850,
  warning = 1, -- seconds
  sprite = { image = "art/comet.png", pivot = { 0.5, 0.89 } },
  body = box(22),
})

-- The ship and a nova clear orbs away.
brasa.entity(
  "orb",
  { extends = "hazard", hurt = brasa.Entity.die, sprite = "art/orb.png", layer = "world_ui", body = box(10) }
)

function Hazard:update(dt)
  self.age, self.flash, self.angle = self.age + dt, self.flash - dt * 8, self.angle + self.spin * dt
  if self.act then self:act(dt) end
  if self.y > 760 or self.y < -300 or math.abs(self.x - 480) > 600 then self:die() end
end

function Hazard:draw()
  self:draw_sprite()
  if self.flash <= 0 then return end
  gfx.blend("add")
  gfx.color(1, 0.7, 0.5, self.flash * 0.6)
  self:draw_sprite()
end

function Hazard:hurt(damage)
  if not self.health or self.health <= 0 then return end
  self.health = self.health - damage
  if self.health <= 0 then return self:shatter() end
  if self.flash < 0.7 then effects.sound(self, "sound/hit.wav") end
  self.flash = 1
end

function Hazard:shatter()
  local scene, x, y = self.scene, self.x, self.y
  scene:reward(self)
  effects.explode(self, self.body.w / 80)
  if self.pieces then
    for side = -1, 1, 2 do
      local vx, vy = self.vx + side * random.number(50, 130), math.max(self.vy, 60) * random.number(0.9, 1.3)
      scene:spawn(self.pieces, { x = x + side * self.body.w / 4, y = y, vx = vx, vy = vy })
    end
  end
  for _ = 1, math.floor(self.embers + random.number()) do
    scene:spawn("ember", { x = x, y = y, vx = random.number(-200, 200), vy = random.number(-150, 100) })
  end
  self:die()
end

---When the gun has cooled, fires a ring of `count` orbs, the first of them at the ship.
function Hazard:shoot(count, dt)
  self.cooldown = self.cooldown - dt
  if self.cooldown > 0 then return end
  self.cooldown = self.fire_interval
  local aim, speed = self:angle_to(self.scene.ship), self.orb_speed * self.scene:pace()
  for index = 1, count do
    self.scene:spawn("orb", { x = self.x, y = self.y }):move_along(aim + index / count * 2 * math.pi, speed)
  end
  effects.sound(self, "sound/orb.wav", count > 1 and 0.6 or 1)
end

function Rock:setup()
  self.sprite = ("art/%s%d.png"):format(self.kind, random.integer(2))
  self.angle, self.spin = random.number(2 * math.pi), random.number(-50, 50) / self.body.w
end

function Raider:act(dt)
  self.vx, self.vy = math.cos(self.age * 1.6) * 150, self.y < 90 and 150 or 45
  self.angle = -self.vx / 700
  if self.y < 380 then self:shoot(1, dt) end
end

function Titan:setup() self.health = self.health_per_wave * self.scene.wave end

function Titan:health_share() return self.health / (self.health_per_wave * self.scene.wave) end

function Titan:act(dt)
  self.vx, self.vy = math.cos(self.age * 0.5) * 140, (150 - self.y) * 0.8
  self:shoot(8 + self.scene.wave, self:health_share() < 0.5 and dt * 1.5 or dt)
end

function Titan:on_die() self.scene:gain_life() end

function Comet:setup() effects.sound(self, "sound/comet.ogg") end

function Comet:act() self.vy = self.age > self.warning and self.speed or 0 end

function Comet:draw()
  if self.vy > 0 then return self:draw_sprite() end
  local width = 28 * self.age / self.warning
  gfx.blend("add")
  gfx.color("#ff5020", 0.2 + 0.1 * math.sin(self.age * 18))
  gfx.rect(self.x - width / 2, -20, width, 580)
  gfx.color("#ffa060", 0.7)
  gfx.line(self.x, -20, self.x, 560)
end
