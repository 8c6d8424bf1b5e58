local brasa, maps = require("brasa"), require("spec.support.maps")

local LEGEND = { ["#"] = { solid = true }, ["."] = {}, ["-"] = { one_way = true }, ["/"] = { slope = "up" } }

local function map_of(rows) return (select(2, maps.start { tile = 10, rows = rows, legend = LEGEND })) end

local function cells(path)
  local list = {}
  for index, step in ipairs(path) do
    list[index] = step.column .. "," .. step.row
  end
  return table.concat(list, " ")
end

describe("a path", function()
  it("lists the centres of the cells after the first, and cuts no corner", function()
    local path = map_of({ ".#.", "...", "###" }):find_path(1, 1, 29, 9)
    assert.equal("0,1 1,1 2,1 2,0", cells(path))
    assert.same({ x = 5, y = 15, column = 0, row = 1 }, path[1])
  end)

  it("is followed at an even speed by each entity that shares it, to its very end", function()
    local game, map = maps.start { tile = 10, rows = { ".#.", "..." }, legend = LEGEND }
    local path, arrivals = map:find_path(5, 5, 25, 5), {}
    brasa.entity("ant", {
      update = function(self)
        self.ticks = (self.ticks or 0) + 1
        if self:follow_path(path, self.speed) then arrivals[self.speed] = arrivals[self.speed] or self.ticks end
      end,
    })
    local slow = game:scene():spawn("ant", { x = 5, y = 5, speed = 180 })
    game:scene():spawn("ant", { x = 5, y = 5, speed = 900 })
    game:step(5)
    assert.same({ 10, 15 }, { slow.x, slow.y })
    game:step(20)
    assert.same({ [180] = 15, [900] = 4 }, arrivals)
    assert.same({ 25, 5, 0, 0, 4 }, { slow.x, slow.y, slow.vx, slow.vy, #path })
    assert.is_false(slow:follow_path(nil, 1))
    assert.is_true(slow:follow_path({ { x = 28, y = 5 } }, 1, 3))
    assert.error_matches(function() slow:follow_path(path, 0 / 0) end, "'speed' of entity:follow_path")
    assert.error_matches(function() slow:follow_path({ { 1, 2 } }, 1) end, "'x' of the target")
  end)

  it("goes diagonally unless it is told not to", function()
    local map = map_of { "...", ".-.", "..." }
    assert.equal("1,1 2,2", cells(map:find_path(5, 5, 25, 25)))
    assert.equal(4, #map:find_path(5, 5, 25, 25, { diagonal = false }))
    assert.same({}, map:find_path(1, 1, 9, 9))
  end)

  it("is nil when the goal is walled off, solid, outside the map or past the limit", function()
    local map = map_of { "....#.", ".....#" }
    assert.is_nil(map:find_path(5, 5, 55, 5))
    assert.is_nil(map:find_path(5, 5, 45, 5))
    assert.is_nil(map:find_path(5, 5, -5, 1e300))
    assert.is_nil(map:find_path(5, 5, 45, 15, { limit = 3 }))
  end)

  for _, attributes in ipairs {
    'orientation="orthogonal"',
    'orientation="isometric"',
    'orientation="staggered" staggeraxis="x" staggerindex="even"',
    'orientation="staggered" staggeraxis="y" staggerindex="odd"',
    'orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="odd"',
    'orientation="hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="even"',
  } do
    it("is as short as a flood over touching cells finds, with " .. attributes, function()
      local SIDE, tileset = 9, '<tile id="0">' .. maps.properties { "solid", "true", "bool" } .. "</tile>"
      local body = maps.layer(("0,"):rep(SIDE * SIDE - 1) .. "0")
      local _, map =
        maps.start(maps.tmx { width = SIDE, height = SIDE, attributes = attributes, tileset = tileset, body = body })
      -- Cells touch if nothing else lies between their centres, and no others are nearer but for a hexagon's 8 px.
      local reach = (attributes:find("orthogonal") or attributes:find("hexagonal")) and 8.01 or 5.7
      for _ = 1, 10 do
        local open = {}
        for place = 0, SIDE * SIDE - 1 do
          local column, row = place % SIDE, math.floor(place / SIDE)
          local x, y = map:to_world(column, row)
          local solid = place > 0 and brasa.random.number(0, 1) < 0.3
          map:set(column, row, solid and 1 or 0)
          assert.same({ column, row }, { map:to_cell(x + 1.9, y - 1.9) })
          assert.equal(solid, map:is_solid(x + 1.9, y - 1.9))
          if not solid then table.insert(open, { x = x, y = y }) end
        end
        local queue = { open[1] }
        open[1].steps = 0
        for _, from in ipairs(queue) do
          for _, to in ipairs(open) do
            if not to.steps and math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2) < reach then
              to.steps, queue[#queue + 1] = from.steps + 1, to
            end
          end
        end
        for _, goal in ipairs(open) do
          local path = map:find_path(open[1].x, open[1].y, goal.x, goal.y, { diagonal = false })
          assert.equal(goal.steps, path and #path)
        end
      end
    end)
  end
end)

describe("a line of sight", function()
  it("is stopped by solid shapes, and not by one-way ones", function()
    local map = map_of { "..#..", "..-..", "../.." }
    assert.is_false(map:line_of_sight(5, 5, 45, 5))
    assert.is_true(map:line_of_sight(5, 15, 45, 15))
    assert.is_true(map:line_of_sight(15, 33, 33, 15))
    assert.is_false(map:line_of_sight(5, 25, 45, 25))
    assert.is_true(map:line_of_sight(5, 5, 20, 5)) -- it may end on a wall
  end)

  it("does not slip between two solids that meet at a corner or along an edge", function()
    assert.is_false(map_of({ ".#", "#." }):line_of_sight(5, 5, 15, 15))
    assert.is_false(map_of({ "..", "##", ".." }):line_of_sight(10, 5, 10, 25))
  end)

  it("may start far outside the map", function()
    local map = map_of { "#" }
    assert.is_false(map:line_of_sight(-1e12, 5, 1e12, 5))
    assert.is_true(map:line_of_sight(-1e300, 50, 1e300, 50))
  end)

  it("is the same both ways, and blocked wherever a point on it is solid", function()
    local map = map_of { "..#...", "....#.", ".#..#.", "......", "...##.", "#....." }
    for _ = 1, 300 do
      local x1, y1, x2, y2 =
        brasa.random.number(0, 1) * 60,
        brasa.random.number(0, 1) * 60,
        brasa.random.number(0, 1) * 60,
        brasa.random.number(0, 1) * 60
      local hit = false
      for share = 0, 1, 1 / 4096 do
        hit = hit or map:is_solid(x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)
      end
      assert.equal(not hit, map:line_of_sight(x1, y1, x2, y2))
      assert.equal(not hit, map:line_of_sight(x2, y2, x1, y1))
    end
  end)
end)
