-- What is shown over a level.

local brasa = require("brasa")
local gfx, sprites, ui = brasa.gfx, brasa.sprites, brasa.ui

local ROOM = 12 -- on the chart of the maze
local MESSAGE = { width = 440, focusable = false }
local KING_BAR = { width = 220, accent = "#c23645" }

local hud = { font = gfx.font("art/font.fnt", 20) }

local function icon(name, x, y) gfx.draw(sprites.image("items#" .. name), x, y) end

---The rooms in which the hero has been, with the chests that are still shut.
local function draw_chart(keep)
  local grid, hero = keep.grid, keep.hero
  gfx.translate(632 - grid.columns * ROOM, 34)
  gfx.color("#1a1423c0")
  gfx.rect(-2, -2, grid.columns * ROOM + 4, grid.rows * ROOM + 4)
  gfx.color("#8c8fb0")
  for row = 1, grid.rows do
    for column = 1, grid.columns do
      if keep.seen[row * grid.columns + column] then
        local left, top = grid:has_wall(column, row, "left") and 2 or 0, grid:has_wall(column, row, "top") and 2 or 0
        local right = grid:has_wall(column, row, "right") and 2 or 0
        local bottom = grid:has_wall(column, row, "bottom") and 2 or 0
        gfx.rect((column - 1) * ROOM + left, (row - 1) * ROOM + 2, ROOM - left - right, ROOM - 4)
        gfx.rect((column - 1) * ROOM + 2, (row - 1) * ROOM + top, ROOM - 4, ROOM - top - bottom)
      end
    end
  end
  local function mark(entity, color)
    gfx.color(color)
    local column, row = (entity.x - grid.x) / grid.cell_w, math.max((entity.y - grid.y) / grid.cell_h, 0)
    gfx.rect(column * ROOM - 2, row * ROOM - 2, 4, 4)
  end
  for chest in keep:each("chest") do
    if not hero:has(chest.item) then mark(chest, "#ffdf6b") end
  end
  mark(keep.king, "#ee6a4f")
  mark(hero, "#fff")
end

function hud.draw(level)
  local hero = level.hero
  gfx.layer("hud")
  for heart = 1, hero:figure("hearts") do
    local halves = hero.health - 2 * (heart - 1)
    icon(halves >= 2 and "heart" or halves == 1 and "half_heart" or "no_heart", heart * 18 - 18, 2)
  end
  for drop = 1, hero:has("tome") and hero.most_mana or 0 do
    icon(hero.mana >= drop and "mana" or "no_mana", drop * 18 - 18, 22)
  end
  if hero:has(level.grid and "skull_key" or "key") then icon(level.grid and "skull_key" or "key", 4, 44) end

  gfx.use_font(hud.font)
  gfx.text("Score " .. level.quest.score, 632, 6, "right")
  gfx.text((brasa.status():gsub("_", " ")), 8, 356, "left", "bottom")
  gfx.text(brasa.time.fps() .. " fps", 632, 356, "right", "bottom")
  if level.grid then draw_chart(level) end
end

function hud.ui(level)
  if level.king and level.king:is_awake() then
    ui.anchor("top")
    ui.progress(level.king:vigour(), "The Thorn King", KING_BAR)
    ui.done()
  end
  if level.message_left > 0 then
    ui.anchor("bottom")
    ui.panel(MESSAGE)
    ui.label(level.message)
  end
end

return hud
