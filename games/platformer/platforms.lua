-- What can be stood on, other than the ground.

local brasa = require("brasa")
local art = require("art")
local audio, gfx = brasa.audio, brasa.gfx

-- A block or a ramp of masonry, of the size that the level gives its body.
local Stone = brasa.entity("stone", { body = { w = 80, h = 80, type = "static" }, layer = "shadow", haze = 0 })

function Stone:draw()
  local masonry, body = gfx.shader("shaders/masonry.glsl"), self.body or {}
  masonry:set("size", body.w, body.h)
  masonry:set("slope", body.slope == "up" and 1 or body.slope and -1 or 0)
  masonry:set("haze", self.haze)
  gfx.use_shader(masonry)
  gfx.rect(self.x - body.w / 2, self.y - body.h / 2, body.w, body.h)
end

brasa.entity(
  "backdrop",
  { extends = "stone", body = { w = 80, h = 80, type = "static", mask = {} }, layer = "background_near", haze = 0.6 }
)
brasa.entity("boundary", { body = { w = 40, h = 6000, type = "static" } })

brasa.entity("ledge", {
  sprite = art("ledge", 0.23),
  body = { w = 116, h = 10, type = "static", one_way = true },
  layer = "world_back",
})

brasa.entity("lift", {
  sprite = art("lift", 0.15),
  body = { w = 110, h = 10, type = "kinematic", one_way = true },
  overrides = { ["light.color"] = "#60e8ff", ["light.radius"] = 120, ["light.intensity"] = 0.6 },
  layer = "world_back",
})

local Mushroom = brasa.entity("mushroom", {
  extends = "standing",
  sprite = art("mushroom"),
  overrides = { ["light.color"] = "#60e8ff", ["light.radius"] = 130, ["light.intensity"] = 0.6 },
  height = 260,
})

function Mushroom:update()
  self:stand()
  local hero = self.scene:first("hero")
  if not (hero and hero.vy > 0 and brasa.overlap(self.x - 34, self.y - 40, 68, 20, hero.x - 9, hero.y, 18, 19)) then
    return
  end
  hero:bounce(self.height)
  audio.play("sound/spring.ogg")
  self.scale_x, self.scale_y = 1.3, 0.55
  self:tween({ scale_x = 1, scale_y = 1 }, 0.7, { easing = "elastic_out" })
end

brasa.entity("crate", {
  sprite = art("crate", 0.5),
  overrides = { ["rigid.w"] = 44, ["rigid.h"] = 44, ["rigid.density"] = 0.4, ["rigid.friction"] = 0.5 },
})
