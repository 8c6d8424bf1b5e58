-- The two places, and the quest that goes from one to the other: `{ place, seed, gear, score, seconds }`.

local brasa = require("brasa")
local build_maze = require("maze")
local hud = require("hud")
local input, save = brasa.input, brasa.save

local HEART_POINTS = 100 -- for each that is left at the end
local PAR_SECONDS, SECOND_POINTS = 480, 5 -- for each second under par
local CAMERA = { smoothing = 0.1, dead_zone = { w = 32, h = 16 } }

local Level =
  brasa.scene("level", { carry_on = true, pause_scene = "pause", sort_by_y = { "world" }, message_left = 0 })

function Level:enter(quest)
  self.quest, quest.place = quest, self.name
  self:build()
  self.hero = self:first("hero")
  self.camera:follow(self.hero, CAMERA)
  if not self:is_resuming() then self:keep_quest() end
end

function Level:keep_quest() save.write("quest", self.quest) end

function Level:say(text, seconds)
  self.message, self.message_left = text, seconds
end

function Level:reward(points, place)
  self.quest.score = self.quest.score + points
  self:spawn("prize", { x = place.x, y = place.y, text = points })
end

---Ends in "won" or "lost". A lost quest can be tried again, with its equipment and half of its score.
function Level:finish(ending)
  local quest = self.quest
  self.carry_on, self.music = false, false
  if ending == "won" then
    local spare_seconds = math.max(PAR_SECONDS - math.floor(quest.seconds), 0)
    quest.score = quest.score + self.hero.health * HEART_POINTS / 2 + spare_seconds * SECOND_POINTS
    if quest.score > (save.read("best") or { score = 0 }).score then save.write("best", { score = quest.score }) end
    save.delete("quest")
  else
    quest.score = math.floor(quest.score / 2)
    self:keep_quest()
  end
  brasa.push(ending, quest)
end

function Level:update(dt)
  self.quest.seconds, self.message_left = self.quest.seconds + dt, self.message_left - dt
end

Level.ui, Level.draw = hud.ui, hud.draw

local Meadow = brasa.scene("meadow", { extends = "level", music = "music/meadow.ogg", key = "key" })

function Meadow:build()
  self.camera.bounds = self:load_map("meadow.tmx").bounds
  self:say(("Walk up to the sign. Swing your sword with %s."):format(input.label("sword")), 6)
end

local Keep = brasa.scene("keep", {
  extends = "level",
  background = "#1a1423",
  music = "music/keep.ogg",
  key = "skull_key",
  chart = {}, -- the rooms in which the hero has been
  seen = {}, -- the same, by their numbers
})

function Keep:build()
  self.grid = build_maze(self, self.quest.seed)
  local bounds = self.map.bounds
  self.camera.bounds = { x = -64, y = -64, w = bounds.w + 128, h = bounds.h + 128 } -- so that the HUD hides no room
  self.king = self:first("king")
  self:spawn("glow", { source = self:first("hero") })
  for torch in self:each("torch") do
    self:spawn("glow", { source = torch })
  end
  self:say("Find the key of the king's hall!", 4)
end

function Keep:update(dt)
  Level.update(self, dt)
  self.music = self.king:is_awake() and "music/king.ogg" or Keep.music
  local column, row = self.grid:cell_at(self.hero.x, self.hero.y)
  local index = column and row * self.grid.columns + column
  if not index or self.seen[index] then return end
  self.seen[index] = true
  table.insert(self.chart, { column = column, row = row })
end
