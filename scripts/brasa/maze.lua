-- Perfect mazes, by a depth-first walk. Cells are numbered from 1, row by row.

local random = require("brasa.random")

---@class brasa.maze
local maze = { OPENINGS = { left = 1, right = 2, top = 4, bottom = 8 } }

local LEFT, RIGHT, TOP, BOTTOM = 1, 2, 4, 8
local OPPOSITE = { [LEFT] = RIGHT, [RIGHT] = LEFT, [TOP] = BOTTOM, [BOTTOM] = TOP }

---@param columns integer
---@param rows integer
---@param seed number
---@return integer[] passages For each cell, the sum of its open sides.
function maze.carve(columns, rows, seed)
  local generator, passages, trail, ways = random.new(seed), {}, { 1 }, {}
  local steps = { [LEFT] = -1, [RIGHT] = 1, [TOP] = -columns, [BOTTOM] = columns }
  for cell = 1, columns * rows do
    passages[cell] = 0
  end
  while #trail > 0 do
    local cell, count = trail[#trail], 0
    for shift = 0, 3 do
      local way = bit.lshift(1, shift)
      local wraps = (way == LEFT and (cell - 1) % columns == 0) or (way == RIGHT and cell % columns == 0)
      if not wraps and passages[cell + steps[way]] == 0 then
        count = count + 1
        ways[count] = way
      end
    end
    if count == 0 then
      trail[#trail] = nil
    else
      local way = ways[generator:integer(count)]
      passages[cell], passages[cell + steps[way]] = passages[cell] + way, OPPOSITE[way]
      trail[#trail + 1] = cell + steps[way]
    end
  end
  return passages
end

---@param passages integer[]
---@param columns integer
---@param rows integer
---@return string[]
function maze.rows(passages, columns, rows)
  local lines = { ("#"):rep(columns * 2 + 1) }
  for row = 0, rows - 1 do
    local through, below = { "#" }, { "#" }
    for column = 1, columns do
      local open = passages[row * columns + column]
      through[column + 1] = bit.band(open, RIGHT) ~= 0 and ".." or ".#"
      below[column + 1] = bit.band(open, BOTTOM) ~= 0 and ".#" or "##"
    end
    lines[row * 2 + 2], lines[row * 2 + 3] = table.concat(through), table.concat(below)
  end
  return lines
end

return maze
