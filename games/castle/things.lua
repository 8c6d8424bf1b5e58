-- What stands still: food, chests, signs, doors, scenery and the captive.

local brasa = require("brasa")
local items = require("items")
local audio = brasa.audio

local DISHES = {
  apple = { points = 10, health = 1 },
  bread = { points = 20, health = 2 },
  cheese = { points = 30, health = 2 },
  roast = { points = 100, health = 8 },
}
local HIDDEN_FOOD_CHANCE = 0.3 -- in a bush or a pot
local SOLID = { w = 26, h = 22, type = "static" }

brasa.sprites.sheet("props", {
  image = "art/props.png",
  w = 32,
  animations = { shut = "0,0,0,0,0,0,0,1", open = "2", bush = "3", pot = "4", sign = "5", torch = "6-8" },
})

local Food = brasa.entity("food", { dish = "apple", body = { w = 22, h = 22, trigger = true, mask = "hero" } })

function Food:setup() self.sprite = "items#" .. self.dish end

function Food:on_trigger_enter(hero)
  hero:heal(DISHES[self.dish].health)
  self.scene:reward(DISHES[self.dish].points, self)
  audio.play("sound/eat.wav")
  self:die()
end

local Chest = brasa.entity("chest", { sprite = "props#shut", body = SOLID })

function Chest:update() self:play(self.scene.hero:has(self.item) and "open" or "shut") end

function Chest:on_collision(other)
  if other.kind ~= "hero" or other:has(self.item) then return end
  local item = items.named[self.item]
  other:take(self.item)
  self.scene:spawn("prize", { x = self.x, y = self.y - 16, sprite = "items#" .. self.item })
  self.scene:say(item.text:format(item.action and brasa.input.label(item.action)), 5)
  self.scene:keep_quest()
  audio.play("sound/chest.ogg")
end

local Sign = brasa.entity("sign", { sprite = "props#sign", body = SOLID })

function Sign:update()
  if self:distance_to(self.scene.hero) < 56 then self.scene:say(self.text, 0.5) end
end

local Bush = brasa.entity("bush", { sprite = "props#bush", body = SOLID, dust = "#7fbf53" })
brasa.entity("pot", { extends = "bush", sprite = "props#pot", dust = "#c8935a" })

function Bush:hurt()
  self.scene:spawn("puff", { x = self.x, y = self.y, tint = self.dust })
  if brasa.random.chance(HIDDEN_FOOD_CHANCE) then self.scene:spawn("food", { x = self.x, y = self.y }) end
  audio.play("sound/rustle.wav", { at = self })
  self:die()
end

brasa.sprites.sheet("doors", { image = "art/doors.png", w = 96, h = 64 })

local Door = brasa.entity("door", {
  sprite = "doors#0",
  layer = "world_back",
  body = { w = 96, h = 64, type = "static" },
  key = "key",
  hint = "Locked. The key lies in the ruins to the west.",
})

function Door:on_collision(other)
  if other.kind ~= "hero" then return end
  if other:has(self.key) then return self:open() end
  self.scene:say(self.hint, 2)
end

function Door:open()
  self.scene:spawn("puff", { x = self.x, y = self.y, scale = 3 })
  audio.play("sound/door.ogg")
  self:die()
end

brasa.entity("hall_door", {
  extends = "door",
  sprite = "doors#1",
  key = "skull_key",
  hint = "Locked. The key is in a chest in the maze.",
})

brasa.entity("cage", {
  extends = "door",
  sprite = "art/cage.png",
  layer = "world_front",
  body = { w = 64, h = 64, type = "static" },
  key = false,
  hint = "Wren: The bars will hold for as long as the king lives!",
})

brasa.entity("doorway", {
  body = { trigger = true, mask = "hero" },
  on_trigger_enter = function(self) brasa.ui.fade_to("keep", self.scene.quest) end,
})

local Captive = brasa.entity("captive", {
  sprite = { image = "art/wren.png", w = 48, animations = { idle = { frames = "0-1", speed = 2 }, cheer = "1-3" } },
  body = { w = 28, h = 28, trigger = true, mask = "hero" },
})

function Captive:update() self:play(self.scene:first("cage") and "idle" or "cheer") end

function Captive:on_trigger_enter() self.scene:finish("won") end

brasa.entity("torch", { sprite = "props#torch", layer = "world_back", w = 32, h = 32 })

-- The light around its `source`.
local Glow = brasa.entity("glow", { sprite = "art/glow.png", layer = "decal", blend = "add" })

function Glow:update()
  self.x, self.y = self.source.x, self.source.y
  if brasa.time.ticks() % 6 == 0 then self.opacity = brasa.random.number(0.85, 1) end
end
