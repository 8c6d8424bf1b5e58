-- What is shown over a level.

local brasa = require("brasa")
local gfx, sprites, ui = brasa.gfx, brasa.sprites, brasa.ui

local ROOM = 12 -- on the chart of the maze
local DOORS = { { "left", -4, 0 }, { "right", 4, 0 }, { "top", 0, -4 }, { "bottom", 0, 4 } }
local MESSAGE = { width = 440, focusable = false }
local KING_BAR = { width = 220, accent = "#c23645" }

local hud = { font = gfx.font("art/font.fnt", 20) }

sprites.sheet("chart", { image = "art/panel.png", frames = { frame = { w = 24, h = 24, border = 8 } } })

local function icon(name, x, y) gfx.draw(sprites.image("items#" .. name), x, y) end

local function mark(grid, entity, color)
  gfx.color(color)
  local column, row = (entity.x - grid.x) / grid.cell_w, math.max((entity.y - grid.y) / grid.cell_h, 0)
  gfx.rect(column * ROOM - 2, row * ROOM - 2, 4, 4)
end

---The rooms in which the hero has been, with the chests that are still shut.
local function draw_chart(keep)
  local grid, hero = keep.grid, keep.hero
  gfx.translate(628 - grid.columns * ROOM, 36)
  sprites.draw_patch("chart#frame", -6, -6, grid.columns * ROOM + 12, grid.rows * ROOM + 12)
  gfx.color("#62608a")
  for _, room in ipairs(keep.chart) do
    local x, y = (room.column - 1) * ROOM + 2, (room.row - 1) * ROOM + 2
    gfx.rect(x, y, ROOM - 4, ROOM - 4)
    for _, door in ipairs(DOORS) do
      if not grid:has_wall(room.column, room.row, door[1]) then
        gfx.rect(x + door[2], y + door[3], ROOM - 4, ROOM - 4)
      end
    end
  end
  for chest in keep:each("chest") do
    if not hero:has(chest.item) then mark(grid, chest, "#ffdf6b") end
  end
  mark(grid, keep.king, "#ee6a4f")
  mark(grid, hero, "#fff")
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
  if hero:has(level.key) then icon(level.key, 4, 44) end

  gfx.use_font(hud.font)
  gfx.text("Score " .. level.quest.score, 632, 6, "right")
  gfx.text(brasa.status() == "game_over" and "game over" or brasa.status(), 8, 356, "left", "bottom")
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
