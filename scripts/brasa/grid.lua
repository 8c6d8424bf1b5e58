-- The module brasa.grid.

local maze = require("brasa.maze")
local mistake = require("brasa.mistake")

---Grids of cells that hold objects, and mazes over them.
---@class brasa.grid
local grid = {}

local CELL_LIMIT = 4096 * 4096
local NONE = setmetatable({}, { __newindex = function() mistake.raise("add objects to a cell with grid:place") end })

---@alias brasa.Side "left"|"right"|"top"|"bottom"

---Which way each side of a cell lies from its centre.
local SIDES = { center = { 0, 0 }, left = { -1, 0 }, right = { 1, 0 }, top = { 0, -1 }, bottom = { 0, 1 } }

---Cells are counted from 1, 1 at the top left.
---@class brasa.Grid
---@field columns integer
---@field rows integer
---@field cell_w number
---@field cell_h number
---@field x number Its top-left corner in the world.
---@field y number
---@field package cells table<integer, table[]>
---@field package places table<table, integer>
---@field package passages? table<integer, integer>
local Grid = { __name = "grid" }
Grid.__index = Grid

---What `grid.new` takes.
---@class brasa.GridOptions
---@field columns integer
---@field rows integer
---@field cell? number The width and height of a cell.
---@field cell_w? number
---@field cell_h? number
---@field x? number Its top-left corner; 0, 0 by default.
---@field y? number

local OPTIONS = { columns = true, rows = true, cell = true, cell_w = true, cell_h = true, x = true, y = true }

local function positive(name, value, whole)
  if type(value) ~= "number" or not (value > 0 and value < math.huge) or (whole and value % 1 ~= 0) then
    mistake.wrong(
      ("option '%s' of grid.new"):format(name),
      whole and "a whole number above 0" or "a number above 0",
      value
    )
  end
  return value
end

---An empty grid.
---@param options brasa.GridOptions
---@return brasa.Grid
function grid.new(options)
  mistake.expect("argument of grid.new", "table", options)
  mistake.check_keys("option", options, OPTIONS)
  local self = { x = options.x or 0, y = options.y or 0, cells = {}, places = {} }
  mistake.expect("option 'x' of grid.new", "number", self.x)
  mistake.expect("option 'y' of grid.new", "number", self.y)
  self.columns, self.rows = positive("columns", options.columns, true), positive("rows", options.rows, true)
  self.cell_w = positive(options.cell_w and "cell_w" or "cell", options.cell_w or options.cell)
  self.cell_h = positive(options.cell_h and "cell_h" or "cell", options.cell_h or options.cell)
  if self.columns * self.rows > CELL_LIMIT then mistake.raise("a grid cannot have more than %d cells", CELL_LIMIT) end
  return setmetatable(self, Grid)
end

---Whether there is such a cell.
---@param column integer
---@param row integer
---@return boolean
function Grid:contains(column, row)
  mistake.expect_self(self, Grid)
  mistake.expect("column", "number", column)
  mistake.expect("row", "number", row)
  return column >= 1 and column <= self.columns and row >= 1 and row <= self.rows and column % 1 + row % 1 == 0
end

---@param self brasa.Grid
local function index_of(self, column, row)
  if not Grid.contains(self, column, row) then
    mistake.raise("the %dx%d grid has no cell %s, %s", self.columns, self.rows, column, row)
  end
  return (row - 1) * self.columns + column
end

local function side_named(name) return SIDES[name] or mistake.unknown("side", name, SIDES) or {} end

---The cell in which a point of the world lies, or `nil` if it lies outside the grid.
---@param x number
---@param y number
---@return integer? column
---@return integer? row
function Grid:cell_at(x, y)
  mistake.expect_self(self, Grid)
  mistake.expect("argument 'x' of grid:cell_at", "number", x)
  mistake.expect("argument 'y' of grid:cell_at", "number", y)
  local column, row = math.floor((x - self.x) / self.cell_w) + 1, math.floor((y - self.y) / self.cell_h) + 1
  if self:contains(column, row) then return column, row end
end

---The centre of a cell in the world, or the middle of one of its edges.
---@param column integer
---@param row integer
---@param side? brasa.Side|"center"
---@return number x
---@return number y
function Grid:position(column, row, side)
  index_of(self, column, row)
  local way = side_named(side or "center")
  return self.x + (column - 0.5 + way[1] / 2) * self.cell_w, self.y + (row - 0.5 + way[2] / 2) * self.cell_h
end

---Takes an object out of its cell, if it is in one.
---@param object table
function Grid:remove(object)
  mistake.expect_self(self, Grid)
  local cell = self.cells[self.places[object]] or NONE
  for index = #cell, 1, -1 do
    if cell[index] == object then self.places[table.remove(cell, index)] = nil end
  end
end

---Puts an object in a cell, out of any other, and sets its `x` and `y`: to the cell's centre, or so that it lies inside
---the cell against one edge. Its size is its `w` and `h`, or else its body's.
---@param object table
---@param column integer
---@param row integer
---@param side? brasa.Side|"center"
---@return table object
function Grid:place(object, column, row, side)
  mistake.expect_self(self, Grid)
  mistake.expect("argument 'object' of grid:place", "table", object)
  local x, y = self:position(column, row, side)
  local way, index, size =
    SIDES[side or "center"], index_of(self, column, row), object.w and object or object.body or NONE
  x, y = x - way[1] * (size.w or 0) / 2, y - way[2] * (size.h or 0) / 2
  if object.teleport then
    object:teleport(x, y)
  else
    object.x, object.y = x, y
  end
  self:remove(object)
  self.cells[index], self.places[object] = self.cells[index] or {}, index
  table.insert(self.cells[index], object)
  return object
end

---The objects in a cell, in the order in which they were placed. Entities leave when they die. Do not change the list.
---@param column integer
---@param row integer
---@return table[]
function Grid:objects(column, row)
  mistake.expect_self(self, Grid)
  local cell = self.cells[index_of(self, column, row)] or NONE
  for index = #cell, 1, -1 do
    if cell[index].is_alive and not cell[index]:is_alive() then self:remove(cell[index]) end
  end
  return cell
end

---Puts walls between the cells, leaving exactly one way from any cell to any other, and returns the maze as the rows of
---a map: `#` for walls and `.` for floor, with the cell `c, r` at the character `2c` of row `2r`.
---@param seed number The same seed gives the same maze.
---@return string[] rows
function Grid:maze(seed)
  mistake.expect_self(self, Grid)
  self.passages = maze.carve(self.columns, self.rows, seed)
  return maze.rows(self.passages, self.columns, self.rows)
end

---Whether a cell has a wall on that side. Before `maze` only the grid's outer edge has walls.
---@param column integer
---@param row integer
---@param side brasa.Side
---@return boolean
function Grid:has_wall(column, row, side)
  local index, opening =
    index_of(self, column, row), maze.OPENINGS[side] or mistake.unknown("side", side, maze.OPENINGS)
  if self.passages then
    return bit.band(self.passages[index], opening --[[@as integer]]) == 0
  end
  return not self:contains(column + SIDES[side][1], row + SIDES[side][2])
end

return grid
