-- The hero: a composition that shows what is worn, and fights with sword, bow and spell.

local brasa = require("brasa")
local items = require("items")
local audio, input, sprites = brasa.audio, brasa.input, brasa.sprites

local SWORD_REACH, SWORD_RADIUS = 22, 28 -- the circle that a swing clears lies this far ahead
local SPELL_MANA, SPELL_FLAMES = 3, 12
local MANA_RATE, MANA_PER_HIT = 0.15, 0.5
local AIM_RANGE, AIM_ANGLE = 300, 0.5 -- arrows find a monster this near the line of sight
local SAFE_SECONDS = 1 -- after a wound

-- The body and each piece of equipment have the same frames, so they move together.
-- stylua: ignore
local POSES = {
  idle_down = "0", walk_down = "1-4", strike_down = "5",
  idle_up = "6", walk_up = "7-10", strike_up = "11",
  idle_side = "12", walk_side = "13-16", strike_side = "17",
}
for _, name in ipairs { "body", "boots", "mail", "helm", "shield", "sword", "brand", "bow" } do
  sprites.sheet(name, { image = "art/hero/" .. name .. ".png", w = 64, animations = POSES, start = "idle_down" })
end

sprites.composition("hero", {
  body = { sprite = "body" },
  feet = { sprite = false, z = 1 },
  chest = { sprite = false, z = 2 },
  head = { sprite = false, z = 3 },
  shield = { sprite = false, z = 4 },
  weapon = { sprite = false, z = 5 },
})

local Hero = brasa.entity("hero", {
  sprite = "hero",
  body = { w = 18, h = 18, group = "hero", nudge = 8 },
  aim = math.pi / 2,
  mana = 6,
  most_mana = 6,
  safe = 0,
})

function Hero:setup()
  self.gear = self.scene.quest.gear
  self.health = self:most_health()
  self:dress()
end

function Hero:figure(name) return items.figure(self.gear, name) end

---Health is counted in half hearts.
function Hero:most_health() return 2 * self:figure("hearts") end

function Hero:heal(amount) self.health = math.min(self.health + amount, self:most_health()) end

function Hero:gain_mana(amount) self.mana = math.min(self.mana + amount, self.most_mana) end

function Hero:has(item)
  for _, owned in ipairs(self.gear) do
    if owned == item then return true end
  end
  return false
end

function Hero:take(item)
  table.insert(self.gear, item)
  self:heal(2 * (items.named[item].hearts or 0))
  self:dress()
end

function Hero:dress()
  for _, item in ipairs(self.gear) do
    if items.named[item].slot then self:set_slot(items.named[item].slot, item) end
  end
end

function Hero:pose(name)
  local x, y = math.cos(self.aim), math.sin(self.aim)
  self:play(name .. (math.abs(x) > 0.7 and "_side" or y < 0 and "_up" or "_down"))
  self:flip(x < -0.7)
end

function Hero:update(dt)
  self.safe = math.max(self.safe - dt, 0)
  self.opacity = self.safe % 0.16 > 0.08 and 0.4 or 1
  self:gain_mana(MANA_RATE * dt)
  if self:current_state() ~= "idle" then return end

  local x, y = input.axis("move")
  local moving = x ~= 0 or y ~= 0
  self.vx, self.vy = x * self:figure("speed"), y * self:figure("speed")
  if moving then self.aim = math.atan2(y, x) end
  self:pose(moving and "walk" or "idle")

  if input.buffered("sword", 0.2) then
    self:set_state("swing")
  elseif input.buffered("bow", 0.2) and self:has("bow") then
    self:set_state("shoot")
  elseif input.buffered("spell", 0.2) and self:has("tome") and self.mana >= SPELL_MANA then
    self:set_state("cast")
  end
end

function Hero:strike(sound)
  self.vx, self.vy = self.vx * 0.3, self.vy * 0.3
  self:pose("strike")
  audio.play(sound, { pitch = brasa.random.number(0.92, 1.08) })
end

function Hero:swing()
  self:strike("sound/sword.wav")
  local slash = self.scene:spawn("slash", { x = self.x, y = self.y, vx = self.vx, vy = self.vy, angle = self.aim })
  if self:has("brand") then slash.tint = "#ffb060" end
  local x, y = self.x + math.cos(self.aim) * SWORD_REACH, self.y + math.sin(self.aim) * SWORD_REACH
  for _, target in ipairs(self.scene:query_circle(x, y, SWORD_RADIUS)) do
    if target ~= self and target.hurt and self.scene.map:line_of_sight(self.x, self.y, target.x, target.y) then
      target:hurt(self:figure("attack"), self)
      if target:has_tag("monster") then self:gain_mana(MANA_PER_HIT) end
    end
  end
end

function Hero:shoot()
  local angle, nearest = self.aim, AIM_RANGE
  for monster in self.scene:each_tagged("monster") do
    local toward, distance = self:angle_to(monster), self:distance_to(monster)
    if distance < nearest and math.cos(toward - self.aim) > math.cos(AIM_ANGLE) then
      angle, nearest = toward, distance
    end
  end
  self:set_slot("weapon", "bow")
  self:strike("sound/bow.wav")
  self.scene:spawn("arrow", { x = self.x, y = self.y, angle = angle, damage = self:figure("attack") / 2 })
end

function Hero:cast()
  self.mana = self.mana - SPELL_MANA
  self:strike("sound/spell.ogg")
  self.scene.camera:shake(3)
  for flame = 1, SPELL_FLAMES do
    self.scene:spawn("flame", { x = self.x, y = self.y, angle = self.aim + flame / SPELL_FLAMES * 2 * math.pi })
  end
end

function Hero:hurt(damage, source)
  if self.safe > 0 or self.health == 0 then return end
  self.health, self.safe = math.max(self.health - math.max(damage - self:figure("armour"), 1), 0), SAFE_SECONDS
  self:move_toward(source, -260)
  self:set_state(self.health > 0 and "reel" or "fall")
  self.scene.camera:shake(6)
  input.rumble(0.6)
  audio.play("sound/hurt.wav")
end

Hero.states = {
  idle = {},
  swing = { duration = 0.22, next_state = "idle", on_enter = Hero.swing },
  shoot = { duration = 0.33, next_state = "idle", on_enter = Hero.shoot, on_exit = Hero.dress },
  cast = { duration = 0.3, next_state = "idle", on_enter = Hero.cast },
  reel = { duration = 0.14, next_state = "idle" },
  fall = {
    duration = 1,
    on_enter = function(self)
      self.vx, self.vy, self.angle = 0, 0, math.pi / 2
    end,
    on_complete = function(self) self.scene:finish("lost") end,
  },
}
