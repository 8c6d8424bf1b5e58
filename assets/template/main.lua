-- Run this with `brasa run .` and edit it while it plays: each save shows at once, and the game goes on.
local brasa = require("brasa")
local audio, gfx, input, random = brasa.audio, brasa.gfx, brasa.input, brasa.random

local WIDTH, HEIGHT = 640, 360

brasa.setup { title = "Template", id = "template", width = WIDTH, height = HEIGHT, background = "#1b1f2a" }

input.bind { move = input.directions() }

local Hero = brasa.entity("hero", { body = { w = 24, h = 24 }, speed = 200 })

function Hero:update()
  local x, y = input.axis("move")
  self.vx, self.vy = x * self.speed, y * self.speed
end

function Hero:draw()
  gfx.color("#5fb3f9")
  gfx.rect(self.x - 12, self.y - 12, 24, 24)
end

local Coin = brasa.entity("coin", { body = { w = 16, h = 16, trigger = true } })

function Coin:on_trigger_enter(other)
  if other.kind ~= "hero" then return end
  self.scene.score = self.scene.score + 1
  audio.play(audio.synth("coin"))
  self:teleport(random.number(20, WIDTH - 20), random.number(20, HEIGHT - 20))
end

function Coin:draw()
  gfx.color("#ffd479")
  gfx.circle(self.x, self.y, 8)
end

local Level = brasa.scene("level", { score = 0 })

function Level:enter()
  self:spawn("hero", { x = WIDTH / 2, y = HEIGHT / 2 })
  self:spawn("coin", { x = WIDTH / 2 + 120, y = HEIGHT / 2 })
end

function Level:draw()
  gfx.layer("hud")
  gfx.text("Score " .. self.score, 8, 8)
end
