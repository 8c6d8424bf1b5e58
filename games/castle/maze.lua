-- Builds the keep from a seed: a maze of rooms under the king's hall.

local brasa = require("brasa")

local TILE, COLUMNS, ROWS = 32, 7, 4
local MIDDLE = (COLUMNS + 1) / 2 -- the column of the room before the hall
local TREASURES = { "skull_key", "brand", "mail", "shield" } -- in the dead ends
local GUARDS = { "skeleton", "skeleton", "bat", "bat", "witch", "slime" }
local DISHES = { "bread", "cheese", "apple" }
local SIDES = { "left", "right", "top", "bottom" }

-- The last two rows are the maze's top wall.
local HALL = {
  "       ###############       ",
  "       #=B=T=B=B=T=B=#       ",
  "       #_____________#       ",
  "       #p....[W]....p#       ",
  "       #.....[:].....#       ",
  "       #..I..[K]..I..#       ",
  "       #.....[:].....#       ",
  "       #.....[:].....#       ",
  "       #..I..[:]..I..#       ",
  "       #p....[:]....p#       ",
  "#############[:]#############",
  "#===========B[:]B===========#",
}

-- stylua: ignore
local LEGEND = {
  ["."] = { tile = 1 }, [","] = { tile = 2 }, [";"] = { tile = 3 }, x = { tile = 4 }, _ = { tile = 5 },
  ["["] = { tile = 10 }, [":"] = { tile = 11 }, ["]"] = { tile = 12 }, [" "] = {},
  ["#"] = { tile = 6, solid = true }, ["="] = { tile = 7, solid = true }, v = { tile = 8, solid = true },
  B = { tile = 9, solid = true }, I = { tile = 13, solid = true }, T = { tile = 7, solid = true, spawn = "torch" },
  p = { tile = 1, spawn = "pot" }, K = { tile = 11, spawn = "king" }, W = { tile = 11, spawn = "captive" },
}

---Stretches the grid's maze into rooms of 3 by 3 tiles, with walls that are 1 wide and 2 tall.
local function stretch(maze)
  local rows = { unpack(HALL) }
  for index = 2, #maze do
    local row = maze[index]:gsub("(.)(.)", "%1%2%2%2")
    for _ = 1, index % 2 == 0 and 3 or 2 do
      table.insert(rows, row)
    end
  end
  return rows
end

---Gives the maze's walls a face where there is floor below, and its floor shadows and wear.
local function decorate(rows, random)
  for y = #HALL + 1, #rows - 1 do
    rows[y] = rows[y]:gsub("()(.)", function(x, tile)
      if tile == "#" then return rows[y + 1]:sub(x, x) == "." and random:choice { "=", "=", "=", "v" } or "#" end
      if rows[y - 1]:sub(x, x):find("[=vB]") then return "_" end
      return random:chance(0.03) and "x" or random:choice { ".", ".", ",", ";" }
    end)
  end
  return rows
end

---Every room but the first and the last, shuffled, with those that have the most walls first.
local function list_rooms(grid, random)
  local rooms = {}
  for index = 0, COLUMNS * ROWS - 1 do
    local room = { column = index % COLUMNS + 1, row = math.floor(index / COLUMNS) + 1, rank = random:number() }
    for _, side in ipairs(SIDES) do
      if grid:has_wall(room.column, room.row, side) then room.rank = room.rank + 1 end
    end
    local is_first, is_last = room.column == 1 and room.row == ROWS, room.column == MIDDLE and room.row == 1
    if not is_first and not is_last then table.insert(rooms, room) end
  end
  table.sort(rooms, function(a, b) return a.rank > b.rank end)
  return rooms
end

---Loads the keep into a scene, and returns the grid of its rooms.
return function(scene, seed)
  local random = brasa.random.new(seed)
  local grid = brasa.grid.new {
    columns = COLUMNS,
    rows = ROWS,
    cell_w = 4 * TILE,
    cell_h = 5 * TILE,
    x = TILE / 2,
    y = (#HALL - 1) * TILE,
  }
  local rows = decorate(stretch(grid:maze(seed)), random)
  scene:load_map { tile = TILE, tileset = "art/keep.png", rows = rows, legend = LEGEND }

  local captive = scene:first("captive")
  scene:spawn("cage", { x = captive.x, y = captive.y })
  scene:spawn("hall_door", { x = captive.x, y = grid.y })
  grid:place(scene:spawn("hero"), 1, ROWS)
  grid:place(scene:spawn("food", { dish = "roast" }), MIDDLE, 1)

  for index, room in ipairs(list_rooms(grid, random)) do
    local column, row = room.column, room.row
    local x, y = grid:position(column, row)
    if grid:has_wall(column, row, "top") then grid:place(scene:spawn("torch"), column, row, "top") end
    if TREASURES[index] then
      grid:place(scene:spawn("chest", { item = TREASURES[index] }), column, row)
    elseif index % 4 == 0 then
      grid:place(scene:spawn("food", { dish = random:choice(DISHES) }), column, row)
    end
    if random:chance(0.4) then scene:spawn("pot", { x = x - TILE, y = y - TILE }) end
    local is_near_start = column + ROWS - row <= 2
    if not is_near_start then scene:spawn(random:choice(GUARDS), { x = x + TILE, y = y + TILE }) end
  end
  return grid
end
