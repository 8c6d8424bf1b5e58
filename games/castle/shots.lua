-- What flies, and what flashes and is gone.

local brasa = require("brasa")
local hud = require("hud")

local function vanish(self) self:die() end

brasa.sprites.sheet("effects", {
  image = "art/effects.png",
  w = 32,
  animations = { arrow = "0-1", flame = "2-3", curse = "4-5", burst = "6-9", puff = "10-13" },
})

local Shot = brasa.entity("shot", {
  layer = "projectile",
  body = { w = 10, h = 10, trigger = true, ignore = "hero" },
  states = {
    start = "fly",
    fly = {
      on_enter = function(self) self:move_along(self.angle, self.speed) end,
      on_update = function(self)
        if self:machine():time() * self.speed > self.range then self:set_state("burst") end
      end,
    },
    burst = {
      frames = "burst",
      speed = 20,
      next_state = "done",
      on_enter = function(self)
        self.vx, self.vy, self.angle = 0, 0, 0
      end,
    },
    done = { on_enter = vanish },
  },
})

function Shot:on_trigger_enter(other)
  if self:current_state() ~= "fly" or other.trigger == "water" or other.body and other.body.trigger then return end
  if other.hurt then other:hurt(self.damage, self) end
  self:set_state("burst")
end

brasa.entity("arrow", { extends = "shot", sprite = "effects#arrow", speed = 480, range = 340 })
brasa.entity("flame", { extends = "shot", sprite = "effects#flame", speed = 280, range = 170, damage = 4 })
brasa.entity("curse", {
  extends = "shot",
  sprite = "effects#curse",
  body = { w = 10, h = 10, trigger = true, ignore = "monster" },
  speed = 150,
  range = 420,
  damage = 3,
})

brasa.entity("slash", {
  layer = "effect",
  sprite = { image = "art/slash.png", w = 96 },
  states = { cut = { frames = "0-3", speed = 24, on_complete = vanish } },
})

brasa.entity("puff", {
  layer = "effect",
  sprite = "effects",
  states = { clear = { frames = "puff", speed = 14, on_complete = vanish } },
})

-- Rises and is gone: a `sprite`, or a `text`.
brasa.entity("prize", {
  layer = "world_ui",
  vy = -24,
  states = { rise = { duration = 1, on_complete = vanish } },
  draw = function(self)
    if not self.text then return self:draw_sprite() end
    brasa.gfx.color("#ffdf6b")
    brasa.gfx.use_font(hud.font)
    brasa.gfx.text(self.text, self.x, self.y, "center", "bottom")
  end,
})
