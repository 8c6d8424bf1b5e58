-- Monsters share one state machine: wait, chase along a path, give a warning, attack. Each kind has its own attack.

local brasa = require("brasa")
local audio = brasa.audio

local PATH_SECONDS = 0.3 -- between looks for a way to the hero
local FORGET_DISTANCE = 480
local KNOCKBACK = 240
local FOOD_CHANCE = 0.15
local SCENERY = { "tile", "default" }

local Monster = brasa.entity("monster", {
  body = { w = 20, h = 18, group = "monster", nudge = 10 },
  tags = { "monster" },
  sight = 210,
  reach = 70, -- from where it attacks
  lunge = 230,
  path_age = 0,
})

function Monster:sees(hero, range)
  return self:distance_to(hero) < range and not self.scene:raycast(self.x, self.y, hero.x, hero.y, SCENERY)
end

function Monster:stand()
  self.vx, self.vy = 0, 0
end

function Monster:watch()
  if self:sees(self.scene.hero, self.sight) then self:set_state("chase") end
end

function Monster:chase(dt)
  local hero = self.scene.hero
  if self:distance_to(hero) > FORGET_DISTANCE then return self:set_state("idle") end
  if self:machine():time() > 0.25 and self:sees(hero, self.reach) then return self:set_state("warn") end

  self.path_age = self.path_age + dt
  if not self.path or self.path_age > PATH_SECONDS then
    self.path, self.path_age = self.scene.map:find_path(self.x, self.y, hero.x, hero.y) or {}, 0
  end
  if self:follow_path(self.path, self.speed, 12) then self:move_toward(hero, self.speed) end
  self:flip(hero.x < self.x)
end

---Aims now and attacks later, which gives the hero time to step aside.
function Monster:warn()
  self:stand()
  self.aim = self:angle_to(self.scene.hero)
  audio.play("sound/warn.wav", { at = self })
end

function Monster:attack() self:move_along(self.aim, self.lunge) end

function Monster:curse(count, spread)
  for shot = 1, count do
    self.scene:spawn("curse", { x = self.x, y = self.y, angle = self.aim + (shot - (count + 1) / 2) * spread })
  end
  audio.play("sound/curse.wav", { at = self })
end

---It wounds the hero, and tramples the pots and bushes that lie on its path.
function Monster:on_collision(other)
  local is_harmless = self:current_state() == "reel" or self:current_state() == "fall"
  if other.hurt and not other:has_tag("monster") and not is_harmless then other:hurt(self.damage, self) end
end

function Monster:hurt(damage, source)
  if self.health <= 0 then return end
  self.health = self.health - damage
  if self.hit_tick ~= brasa.time.ticks() then -- several flames can land at once
    self.hit_tick = brasa.time.ticks()
    audio.play("sound/hit.wav", { at = self, pitch = brasa.random.number(0.9, 1.15) })
  end
  if self.health > 0 then return self:flinch(source) end
  self:move_toward(source, -KNOCKBACK)
  self:set_state("fall")
end

function Monster:flinch(source)
  self:move_toward(source, -KNOCKBACK)
  self:set_state("reel")
end

function Monster:perish()
  self.scene:reward(self.points, self)
  self.scene:spawn("puff", { x = self.x, y = self.y, scale = self.body.w > 32 and 4 or 1 })
  if brasa.random.chance(FOOD_CHANCE) then self.scene:spawn("food", { x = self.x, y = self.y }) end
  audio.play("sound/slain.wav", { at = self })
  self:die()
end

Monster.states = {
  idle = { frames = "0-3", speed = 4, on_enter = Monster.stand, on_update = Monster.watch },
  chase = { frames = "0-3", speed = 8, on_update = Monster.chase },
  warn = { frames = "4", duration = 0.4, next_state = "attack", on_enter = Monster.warn },
  attack = { frames = "1", duration = 0.35, next_state = "rest", on_enter = function(self) self:attack() end },
  rest = { frames = "0", duration = 0.45, next_state = "chase", on_enter = Monster.stand },
  reel = { frames = "5", duration = 0.12, next_state = "chase" },
  fall = { frames = "5", duration = 0.18, on_complete = Monster.perish },
}

local function kind(name, size, definition)
  definition.extends, definition.sprite = "monster", { image = "art/" .. name .. ".png", w = size }
  return brasa.entity(name, definition)
end

kind("slime", 48, { health = 4, damage = 1, speed = 60, points = 20 })
kind("bat", 48, { health = 2, damage = 2, speed = 140, points = 30, reach = 110, lunge = 360 })
kind("skeleton", 64, { health = 8, damage = 3, speed = 105, points = 50, reach = 85, lunge = 300 })

local Witch = kind("witch", 64, { health = 6, damage = 2, speed = 70, points = 80, sight = 240, reach = 190 })

function Witch:attack() self:curse(1, 0) end

local King = kind("king", 96, {
  body = { w = 40, h = 44, group = "monster", nudge = 24 },
  health = 110,
  damage = 4,
  speed = 90,
  points = 1000,
  sight = 230,
  reach = 190,
  lunge = 520,
  attacks = 0,
})

function King:is_awake() return self:is_alive() and self:current_state() ~= "idle" end

---How much of his health is left, from 0 to 1.
function King:vigour() return math.max(self.health, 0) / King.health end

---He charges and curses in turn. Once he is half dead, his curses fill the hall and he calls bats.
function King:attack()
  self.attacks = self.attacks + 1
  self.scene.camera:shake(4)
  if self.attacks % 2 == 1 then return Monster.attack(self) end
  if self:vigour() > 0.5 then return self:curse(5, 0.35) end
  self:curse(14, 2 * math.pi / 14)
  if self.attacks % 4 == 0 then self.scene:spawn("bat", { x = self.x, y = self.y }) end
end

---No blow stops him.
function King:flinch()
  self.tint = "#f66"
  self:after(0.1, function() self.tint = nil end)
  if not self:is_awake() then self:set_state("chase") end
end

function King:on_die()
  self.scene.camera:shake(12, 1)
  self.scene:first("cage"):open()
end
