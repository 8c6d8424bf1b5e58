-- What frightens the fireflies away.

local brasa = require("brasa")
local art = require("art")

local Thorns = brasa.entity("thorns", { extends = "standing", sprite = art("thorns", 0.85) })

local function touching(self, half_width, height)
  local hero = self.scene:first("hero")
  local hit = hero
    and brasa.overlap(self.x - half_width, self.y - height, half_width * 2, height, hero.x - 7, hero.y - 17, 14, 36)
  return hit and hero
end

function Thorns:update()
  self:stand()
  local hero = touching(self, 24, 22)
  if hero then hero:hurt(self) end
end

local Beetle = brasa.entity("beetle", {
  extends = "standing",
  sprite = art("beetle", 0.9, { columns = 4, rows = 1, animations = { walk = { frames = "0-3", speed = 10 } } }),
  layer = "world",
  speed = 55,
  range = 110,
  vx = -55,
})

function Beetle:setup()
  self.home = self.x
  self:stand()
end

function Beetle:update(dt)
  if self.flipped then
    self.vy, self.angle = self.vy + 1400 * dt, self.angle + 9 * dt
    if self.vy > 1200 then self:die() end
    return
  end
  if math.abs(self.x - self.home) > self.range then self.vx = self.x > self.home and -self.speed or self.speed end
  self:stand()
  self:flip(self.vx < 0)
  self.angle = math.atan(select(2, self.scene:ground_at(self.x)))
  local hero = touching(self, 16, 24)
  if hero and hero.vy > 0 and not hero.on_floor then
    self.flipped, self.vy = true, -320
    hero:bounce(brasa.input.held("jump") and 150 or 70)
    hero:puff("sparks")
    brasa.audio.play("sound/stomp.ogg")
    self.scene.camera:shake(3, 0.15)
  elseif hero then
    hero:hurt(self)
  end
end

-- Falling into one sends the hero back to the last lamp.
brasa.entity("chasm", {
  body = { w = 80, h = 80, type = "static", trigger = true },
  on_trigger_enter = function(_, other)
    if other.kind == "hero" then other:go_back() end
  end,
})
