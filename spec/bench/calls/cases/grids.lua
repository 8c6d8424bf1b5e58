local function new(side) return require("brasa").grid.new { columns = side, rows = side, cell = 16 } end

-- `call(grid, place, thing)` gets a column or row, and one of a thousand objects that lie in the grid.
local function on_grid(name, call, sizes)
  return {
    name = name,
    sizes = sizes or { 100, 1000000 },
    brasa = function(cells)
      local side = math.sqrt(cells)
      local grid, things = new(side), {}
      for index = 1, 1000 do
        things[index] = grid:place({ w = 4, h = 4 }, index % side + 1, index * 7 % side + 1)
      end
      return function(index) return call(grid, index * 7 % side + 1, things[index % 1000 + 1]) end
    end,
  }
end

return {
  on_grid("grid.new", function(grid) return new(grid.columns) end),
  on_grid("grid:contains", function(grid, place) return grid:contains(place, place) end),
  on_grid("grid:cell_at", function(grid, place) return grid:cell_at(place * 15, 40) end),
  on_grid("grid:position", function(grid, place) return grid:position(place, place, "left") end),
  on_grid("grid:place, grid:remove", function(grid, place, thing) grid:remove(grid:place(thing, place, 1)) end),
  on_grid("grid:objects", function(grid, place) return grid:objects(place, place) end),
  on_grid("grid:has_wall", function(grid, place) return grid:has_wall(place, place, "left") end),
  on_grid("grid:maze", function(grid) return grid:maze(1) end, { 100, 10000, 90000 }),
}
