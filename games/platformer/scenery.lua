-- What the level's spawners scatter, and what stands on the ground.

local brasa = require("brasa")
local art = require("art")
local gfx = brasa.gfx

for _, name in ipairs { "pine", "bush", "rock", "grass", "flower", "reed", "kelp" } do
  brasa.entity(name, { sprite = art(name), layer = "ground" })
end

brasa.entity("far_pine", { sprite = art("far_pine", 0.85), layer = "background_far", tint = "#6b4a86" })
brasa.entity("near_pine", { sprite = art("far_pine", 0.85), layer = "background", tint = "#3d3268" })

-- These need only an `x` in the level, and keep to the ground when either is edited.
local Standing = brasa.entity("standing", { lift = 0, layer = "world_back" })

function Standing:stand()
  local y = (self.scene:ground_at(self.x) or self.y) - self.lift
  if y ~= self.y then self.y = y end
end

Standing.setup, Standing.update = Standing.stand, Standing.stand

local Tree = brasa.entity("tree", { extends = "standing", sprite = art("maple"), layer = "ground" })

function Tree:setup()
  self:stand()
  self.scene:spawn("leaves", { x = self.x, y = self.y - 150 * self.scale }):set_parent(self)
end

local HINT = gfx.style { size = 16, fill = "#fff3dc", shadow = { color = "#1a1030", blur = 5, distance = 1 } }

local Sign = brasa.entity("sign", { extends = "standing", sprite = art("sign"), says = "", shown = 0 })

function Sign:update(dt)
  self:stand()
  local hero = self.scene:first("hero")
  local near = hero and self:distance_to(hero) < 170
  self.shown = math.min(math.max(self.shown + (near and 4 or -2) * dt, 0), 1)
  if near then self.words = self.says:gsub("{(.-)}", brasa.input.label) end
end

function Sign:draw()
  self:draw_sprite()
  if self.shown == 0 then return end
  gfx.layer("world_ui")
  gfx.use_font(HINT)
  gfx.color("#fff", self.shown)
  gfx.text(self.words, self.x, self.y + 60 - self.shown * 8, "center")
end
