-- The player's ship, its weapons, and the embers that it gathers.

local brasa = require("brasa")
local effects = require("effects")
local audio, clamp, gfx, input = brasa.audio, brasa.clamp, brasa.gfx, brasa.input

local Ship = brasa.entity("ship", {
  speed = 400, -- by keys or stick
  drag_speed = 1300, -- the most at which it follows the pointer
  fire_interval = 0.125,
  spread = 0.055, -- radians between neighbouring bolts
  shield_time = 3,

  sprite = "art/ship.png",
  scale = 0.5,
  layer = "world_front",
  body = { w = 18, h = 26, trigger = true, group = "ship", mask = { "hazard", "ember" } },
  grip_x = 0,
  grip_y = 0,
  cooldown = 0,
  shield = 0,
})

local Ember = brasa.entity("ember", {
  reach = 150, -- it flies to a ship that comes this near
  points = 25,

  sprite = "art/ember.png",
  scale = 0.5,
  body = { w = 40, h = 40, trigger = true, group = "ember", mask = "ship" },
  vy = 70,
})

local Nova = brasa.entity("nova", {
  speed = 900,
  damage = 3, -- on each tick, to what its front is passing

  sprite = "art/ring.png",
  scale = 0,
  tint = "#80e8ff",
  blend = "add",
  layer = "global_effect",
  radius = 0,
})

local Bolt = brasa.entity("bolt", {
  speed = 900,
  life = 0.4,

  sprite = "art/bolt.png",
  scale = 0.5,
  blend = "add",
  layer = "projectile",
  body = { w = 10, h = 16, trigger = true, group = "bolt", mask = "hazard" },
})

local flame, ring = gfx.image("art/flame.png"), gfx.image("art/ring.png")

function Ship:steer(dt)
  local pointer_x, pointer_y = input.pointer()
  if input.pressed("mouse:left") then
    -- Held where it was touched, it does not jump under the finger. Touched elsewhere, it flies there.
    local x, y = self.x - pointer_x, self.y - pointer_y
    local touched = x * x + y * y < 70 ^ 2
    self.grip_x, self.grip_y = touched and x or 0, touched and y or 0
  end
  local vx, vy
  if input.held("mouse:left") then
    vx, vy = (pointer_x + self.grip_x - self.x) * 30, (pointer_y + self.grip_y - self.y) * 30
    local excess = math.max(math.sqrt(vx * vx + vy * vy) / self.drag_speed, 1)
    vx, vy = vx / excess, vy / excess
  else
    local x, y = input.axis("move")
    vx, vy = self.vx + (x * self.speed - self.vx) * 0.3, self.vy + (y * self.speed - self.vy) * 0.3
  end
  self.vx = clamp(vx, (30 - self.x) / dt, (930 - self.x) / dt)
  self.vy = clamp(vy, (40 - self.y) / dt, (505 - self.y) / dt)
  self.angle = self.angle + (clamp(self.vx / 2200, -0.25, 0.25) - self.angle) * 0.25
  self.scale_x = 1 - math.abs(self.angle) * 0.7
end

function Ship:fire()
  local guns = self.scene:guns()
  for gun = 1, guns do
    local side = gun - (guns + 1) / 2
    local angle = side * self.spread
    local bolt =
      self.scene:spawn("bolt", { x = self.x + side * 12, y = self.y - 30 + math.abs(side) * 8, angle = angle })
    bolt:move_along(angle - math.pi / 2, bolt.speed)
  end
  self.scene:spawn("flare", { x = self.x, y = self.y - 32, tint = "#50c8ff", scale = 0.6, life = 0.08 })
  effects.sound(self, "sound/shot.wav", 1.15 - guns * 0.07)
  self.cooldown = self.fire_interval + guns * 0.012
end

function Ship:update(dt)
  self:steer(dt)
  self.cooldown, self.shield = self.cooldown - dt, self.shield - dt
  local firing = input.held("fire") or input.held("mouse:left") or input.pressed("fire")
  if firing and self.cooldown <= 0 then self:fire() end
  if self.scene:is_charged() and (input.released("fire") or input.released("mouse:left")) then
    self.scene.embers = 0
    self.scene:spawn("nova", { x = self.x, y = self.y })
    self.scene.camera:shake(10, 0.8)
    audio.play("sound/nova.ogg")
    input.rumble(0.6, 0.5)
  end
end

---@param other brasa.Entity
function Ship:on_trigger_enter(other)
  if not other:has_tag("hazard") then return end
  other:hurt(5)
  if self.shield > 0 then return end
  self.shield = self.shield_time
  effects.explode(self, 1.6)
  input.rumble(1, 0.4)
  self.scene:lose_life()
end

function Ship:draw()
  local flicker = math.sin(brasa.time.now() * 50)
  local thrust = clamp(0.42 - self.vy / 1800, 0.25, 0.8) + flicker * 0.04
  gfx.push()
  gfx.translate(self.x, self.y)
  gfx.rotate(self.angle)
  gfx.blend("add")
  gfx.draw(flame, -9 * self.scale_x, 24, 0, 0.45, thrust, 16, 0)
  gfx.draw(flame, 9 * self.scale_x, 24, 0, 0.45, thrust, 16, 0)
  if self.shield > 0 then
    gfx.color("#60d0ff", math.min(self.shield, 0.8) + flicker * 0.1)
    gfx.draw(ring, 0, 2, 0, 0.25, 0.25, 192, 192)
  end
  gfx.pop()
  self:draw_sprite()
end

function Bolt:update(dt)
  self.life = self.life - dt
  self.opacity = math.min(self.life * 12, 1)
  if self.life <= 0 or self.y < 10 then self:die() end
end

function Bolt:on_trigger_enter(other)
  if not other.health or not self:is_alive() then return end
  effects.sparks(self, 2, "#80d8ff")
  other:hurt(1)
  self:die()
end

function Nova:update(dt)
  self.radius = self.radius + self.speed * dt
  self.scale, self.opacity = self.radius / 182, 1 - self.radius / 1100
  for hazard in self.scene:each_tagged("hazard") do
    if math.abs(self:distance_to(hazard) - self.radius) < 35 then hazard:hurt(self.damage) end
  end
  if self.opacity <= 0 then self:die() end
end

function Ember:update()
  local ship = self.scene.ship
  if ship:is_alive() and self:distance_to(ship) < self.reach then
    self.vx, self.vy = self.vx * 0.85 + (ship.x - self.x) * 1.1, self.vy * 0.85 + (ship.y - self.y) * 1.1
  else
    self.vx, self.vy = self.vx * 0.95, self.vy * 0.95 + 5
  end
  self.scale_x = 0.8 + 0.2 * math.sin(brasa.time.now() * 9)
  if self.y > 560 then self:die() end
end

function Ember:on_trigger_enter()
  self.scene:gather(self)
  effects.sparks(self, 3, "#ffd850")
  self:die()
end
