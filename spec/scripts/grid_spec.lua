local brasa, canvas = require("brasa"), require("spec.support.canvas")

describe("a grid", function()
  local grid
  before_each(function() grid = brasa.grid.new { columns = 4, rows = 3, cell_w = 20, cell_h = 10, x = 100 } end)

  it("places an object at a cell's centre or against an edge", function()
    local expected =
      { center = { 130, 25 }, left = { 122, 25 }, right = { 138, 25 }, top = { 130, 21 }, bottom = { 130, 29 } }
    for side, position in pairs(expected) do
      local object = grid:place({ w = 4, h = 2 }, 2, 3, side)
      assert.same(position, { object.x, object.y })
    end
    assert.equal(5, #grid:objects(2, 3))
  end)

  it("keeps an object in one cell, and forgets an entity that dies", function()
    local _, scene = canvas.start {}
    brasa.entity("coin")
    local coin = grid:place(scene:spawn("coin"), 1, 1)
    grid:place(coin, 4, 1)
    assert.same({ 0, 1, 170 }, { #grid:objects(1, 1), #grid:objects(4, 1), coin.x })
    coin:die()
    assert.equal(0, #grid:objects(4, 1))
  end)

  it("finds the cell of a point", function()
    assert.same({ 1, 1 }, { grid:cell_at(100, 0) })
    assert.same({ 4, 3 }, { grid:cell_at(179.9, 29.9) })
    assert.is_nil(grid:cell_at(180, 0))
  end)

  it("names what is wrong", function()
    assert.equal("the 4x3 grid has no cell 5, 1", canvas.mistake(function() grid:objects(5, 1) end))
    assert.equal(
      "unknown side 'lefy'; did you mean 'left'?",
      canvas.mistake(function() grid:place({}, 1, 1, "lefy") end)
    )
    assert.equal(
      "bad option 'cell' of grid.new: expected a number above 0, got 0",
      canvas.mistake(function() brasa.grid.new { columns = 1, rows = 1, cell = 0 } end)
    )
  end)

  it("makes mazes with exactly one way between any two cells, the same for the same seed", function()
    local random = brasa.random.new(1)
    for seed = 1, 40 do
      local columns, rows = random:integer(12), random:integer(12)
      grid = brasa.grid.new { columns = columns, rows = rows, cell = 1 }
      local lines, seen, floors = grid:maze(seed), {}, 0
      local function flood(x, y)
        if lines[y]:sub(x, x) == "#" or seen[y * 100 + x] then return end
        seen[y * 100 + x], floors = true, floors + 1
        return flood(x + 1, y), flood(x - 1, y), flood(x, y + 1), flood(x, y - 1)
      end
      flood(2, 2)
      -- A tree over n cells has n - 1 passages, and all of its floor is reachable.
      assert.same({ columns * rows * 2 - 1, floors }, { floors, select(2, table.concat(lines):gsub("%.", "")) })
      assert.equal(lines[2]:sub(3, 3) == "#", grid:has_wall(1, 1, "right"))
      assert.same(lines, grid:maze(seed))
    end
    grid = brasa.grid.new { columns = 9, rows = 9, cell = 1 }
    assert.are_not.same(grid:maze(1), grid:maze(2))
  end)
end)
