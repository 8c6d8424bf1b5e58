-- The lamps along the way, and the lighthouse at its end. Each is a roost that lights up when it is full.

local brasa = require("brasa")
local art = require("art")
local audio, gfx = brasa.audio, brasa.gfx

local NEED =
  gfx.style { font = "bold", size = 14, fill = "#e8ffb0", shadow = { color = "#1a1030", blur = 4, distance = 1 } }

local Lamp = brasa.entity("lamp", {
  extends = "standing",
  sprite = art("lamp", 0.96, { columns = 2, rows = 1, animations = { dark = "0", lit = "1" }, start = "dark" }),
  overrides = { ["roost.height"] = 69 },
  glow = 0,
  label_height = 130,
})

function Lamp:update(dt)
  self:stand()
  if self.lit then self.glow = math.min(self.glow + dt * 2, 1) end
  local hero = self.scene:first("hero")
  if hero and math.abs(hero.x - self.x) < 60 then hero.lamp = self end
end

function Lamp:light()
  self:play("lit")
  audio.play("sound/lamp.ogg")
  self.scene.lamps_lit = self.scene.lamps_lit + 1
end

function Lamp:draw()
  self:draw_sprite()
  local glow = gfx.image("art/glow.png")
  gfx.layer("effect")
  if self.lit then
    local size = self.glow * (2.4 + math.sin(brasa.time.now() * 7) * 0.05)
    gfx.blend("add")
    gfx.color("#ffb050", 0.8)
    gfx.draw(glow, self.x, self.y - self:get("roost.height"), 0, size, size, 48, 48)
  elseif self.scene.status == "playing" then
    gfx.use_font(NEED)
    gfx.text(self:get("roost.needs") - self:get("roost.has"), self.x + 3, self.y - self.label_height, "left", "middle")
    gfx.circle(self.x - 7, self.y - self.label_height, 3)
  end
end

local Lighthouse = brasa.entity("lighthouse", {
  extends = "lamp",
  sprite = art("lighthouse", 0.97),
  overrides = { ["roost.height"] = 308, ["roost.needs"] = 15 },
  layer = "background_near",
  label_height = 64,
})

function Lighthouse:light()
  audio.play("sound/win.ogg")
  self.scene:finish(self)
end

function Lighthouse:draw()
  Lamp.draw(self)
  if not self.lit then return end
  local reach = math.cos(brasa.time.now() * 0.9) * 1100 * self.glow
  gfx.color("#ffe9a8")
  gfx.use_shader(gfx.shader("shaders/beam.glsl"))
  gfx.translate(self.x, self.y - 308)
  for side = -1, 1, 2 do
    gfx.draw(gfx.image("art/glow.png"), 0, 0, 0, side * reach / 96, 3, 0, 48)
  end
end

brasa.events.on("roost:filled", function(lamp)
  local x, y = lamp.x, lamp.y - lamp:get("roost.height")
  lamp.scene:spawn(
    "light",
    { x = x, y = y, ["light.radius"] = 320, ["light.intensity"] = 0.5, ["light.flicker"] = 0.15 }
  )
  lamp.scene:spawn("embers", { x = x, y = y })
  lamp.lit = true
  lamp:light()
end)
