-- What is only seen and heard: explosions, sparks, flashes and floating words.

local brasa = require("brasa")
local gfx, random = brasa.gfx, brasa.random

local effects = {}

brasa.entity("explosion", {
  layer = "effect",
  sprite = {
    image = "art/explosion.png",
    columns = 4,
    rows = 4,
    animations = { burst = { frames = "0-15", speed = 30, loop = false, on_complete = brasa.Entity.die } },
  },
})

-- Light that slows, grows and fades.
local Flare =
  brasa.entity("flare", { sprite = "art/glow.png", layer = "particle", blend = "add", life = 0.2, growth = 0 })

function Flare:update(dt)
  self.vx, self.vy = self.vx * 0.94, self.vy * 0.94
  self.scale = self.scale + self.growth * self.opacity * dt
  self.opacity = self.opacity - dt / self.life
  if self.opacity <= 0 then self:die() end
end

local Word = brasa.entity("word", { layer = "world_ui", vy = -40, life = 0.8, color = "#ffe9b0" })
local WORD = gfx.style { font = "bold", size = 14, italic = true, stroke = { color = "#1a0a20", thickness = 3 } }

function Word:update(dt)
  self.life = self.life - dt
  if self.life <= 0 then self:die() end
end

function Word:draw()
  gfx.use_font(WORD)
  gfx.color(self.color, math.min(self.life * 4, 1))
  gfx.text(self.text, self.x, self.y, "center", "middle")
end

---Plays a sound on the entity's side of the screen, a little differently each time.
---@param at brasa.Entity
---@param path string
---@param pitch? number
function effects.sound(at, path, pitch)
  brasa.audio.play(path, { pan = (at.x - 480) / 800, pitch = (pitch or 1) * random.number(0.95, 1.05), limit = 4 })
end

---@param at brasa.Entity
---@param count number
---@param color string
function effects.sparks(at, count, color)
  at.scene:spawn("flare", { x = at.x, y = at.y, tint = color, scale = 0.5 + count / 6 })
  for _ = 1, count do
    local angle, speed = random.number(2 * math.pi), random.number(120, 300 + count * 14)
    local spark = at.scene:spawn("flare", { x = at.x, y = at.y, angle = angle, sprite = "art/spark.png", tint = color })
    spark:move_along(angle, speed)
    spark.scale, spark.life = random.number(0.25, 0.6), random.number(0.25, 0.7)
  end
end

---@param at brasa.Entity
---@param size number 1 suits a rock 100 pixels wide.
function effects.explode(at, size)
  local scene, x, y = at.scene, at.x, at.y
  scene:spawn("explosion", { x = x, y = y, vy = at.vy / 3, angle = random.number(2 * math.pi), scale = 0.25 + size })
  scene:spawn(
    "flare",
    { x = x, y = y, sprite = "art/ring.png", tint = "#ff904890", scale = 0.05, growth = size * 4, life = 0.35 }
  )
  scene.camera:shake(math.min(size * size * 5, 16), 0.2 + size / 5)
  effects.sparks(at, 4 + size * 14, "#ffb060")
  effects.sound(at, size < 1.5 and "sound/boom.ogg" or "sound/crash.ogg", size < 1.5 and 1.7 - size or 1)
end

return effects
