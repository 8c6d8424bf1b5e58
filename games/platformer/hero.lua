-- The lamplighter. The component `platformer` moves it; this gives it a look, sounds and setbacks.

local brasa = require("brasa")
local art, fireflies = require("art"), require("fireflies")
local audio, random = brasa.audio, brasa.random

local ANIMATIONS = { [0] = "idle", "run", "jump", "fall", "swim" }

local Hero = brasa.entity("hero", {
  sprite = art("hero", 39 / 64, {
    columns = 8,
    rows = 3,
    animations = {
      idle = { frames = "0-7", speed = 6 },
      run = { frames = "8-15", speed = 17 },
      jump = "16-17",
      fall = "18-19",
      swim = { frames = "20-23", speed = 7 },
    },
  }),
  body = { w = 16, h = 38, nudge = 7 },
  components = { "keeper" },
  overrides = {
    ["platformer.speed"] = 245,
    ["platformer.acceleration"] = 2200,
    ["platformer.air_control"] = 0.75,
    ["platformer.jump_height"] = 104,
    ["platformer.min_jump_height"] = 34,
    ["platformer.fall_gravity"] = 1.35,
    ["platformer.jump_buffer"] = 0.12,
    ["platformer.swim_speed"] = 185,
    ["buoyant.density"] = 0.62,
    ["light.radius"] = 200,
    ["light.intensity"] = 0.32,
    ["light.flicker"] = 0.12,
  },
  stretch = 0,
  stride = 0,
  safe_for = 0,
  lost_in_a_fright = 3,
})

function Hero:setup()
  self.start_x, self.y = self.x, self.scene:ground_at(self.x) - 22
end

function Hero:update(dt)
  local state = ANIMATIONS[self:get("platformer.state")]
  self:play(state)
  self:flip(self:get("platformer.facing") < 0)
  self.stretch = self.stretch * math.exp(-dt * 11)
  self.scale_x, self.scale_y = 1 - self.stretch, 1 + self.stretch
  self.safe_for = math.max(self.safe_for - dt, 0)
  self.opacity = self.safe_for % 0.16 > 0.08 and 0.35 or 1
  self.stride = self.stride + (state == "run" and math.abs(self.vx) * dt or 0)
  if self.stride > 58 then
    self.stride = 0
    self.scene:spawn("dust", { x = self.x, y = self.y + 18, ["emitter.burst"] = 2 })
    audio.play("sound/step.ogg", { pitch = random.number(0.8, 1.25) })
  end
end

function Hero:puff(kind) self.scene:spawn(kind, { x = self.x, y = self.y + 17 }) end

function Hero:on_jump()
  if self.on_floor then self:puff("dust") end
  self.stretch = 0.25
  audio.play("sound/jump.ogg", { pitch = random.number(0.95, 1.08) })
end

function Hero:on_land(speed)
  if speed < 200 then return end
  self.stretch = -speed / 3200
  self:puff("dust")
  audio.play("sound/land.ogg", { volume = math.min(speed / 800, 1) })
end

function Hero:on_water_enter()
  if self.vy > 200 then self:puff("spray") end
  audio.play(
    "sound/splash.ogg",
    { volume = math.min(math.abs(self.vy) / 700 + 0.1, 1), pitch = random.number(0.9, 1.2) }
  )
end

---Throws it up by `height`, whether or not the jump is held.
function Hero:bounce(height)
  self.vy, self.stretch = -math.sqrt(2 * self.scene.gravity * height), 0.35
end

function Hero:fright(x, y)
  self.safe_for = 1.4
  fireflies.scatter(self, self.lost_in_a_fright, x, y)
  audio.play("sound/hurt.ogg")
  brasa.input.rumble(0.6)
  self.scene.camera:shake(7)
end

function Hero:hurt(cause)
  if self.safe_for > 0 then return end
  self.vx = self.x < cause.x and -330 or 330
  self:bounce(50)
  self:fright(self.x, self.y)
end

function Hero:go_back()
  local x = self.lamp and self.lamp.x or self.start_x
  brasa.ui.fade(0.5)
  self:teleport(x, self.scene:ground_at(x) - 24)
  self.vx, self.vy = 0, 0
  self:fright(self.x, self.y)
end
