local brasa, start = require("brasa"), require("spec.support.arena")

local LEGEND = {
  ["."] = {},
  ["#"] = { solid = true },
  ["-"] = { one_way = true },
  ["/"] = { slope = "up" },
  ["\\"] = { slope = "down" },
  a = { slope = { 0, 0.5 } },
  b = { slope = { 0.5, 1 } },
  L = { trigger = "lava" },
  S = { solid = true, trigger = "spikes" },
}

local function near(expected, actual) assert.near(expected, actual, 1e-6) end

local function level(gravity, rows)
  local arena = start(gravity)
  arena.map = arena.scene:load_map { tile = 16, rows = rows, legend = LEGEND }
  return arena
end

describe("a body among tiles", function()
  it("slides along a floor and a wall at full speed, across chunks too", function()
    local rows = { ("#"):rep(50) }
    for row = 2, 50 do
      rows[row] = "#" .. ("."):rep(49)
    end
    local arena = level(0, rows)
    local runner, climber = arena.body(40, 21), arena.body(21, 40)
    arena.step(300, function()
      runner.vx, runner.vy, climber.vx, climber.vy = 133, -500, -500, 133
    end)
    near(705, runner.x)
    near(705, climber.y)
    assert.same({ 21, 21 }, { runner.y, climber.x })
  end)

  it("is stopped at any speed, and told which tile it met", function()
    local arena, met = level(0, { ("."):rep(71), ("."):rep(70) .. "S" }), nil
    local bullet = arena.body(-500, 24, { vx = 1e6, on_collision = function(_, other) met = other end })
    arena.step()
    assert.equal(1115, bullet.x)
    assert.same({ "tile", "spikes", 1128, 24 }, { met.kind, met.trigger, met.x, met.y })
    assert.equal(arena.map, met.map)
    assert.same({ met.column, met.row }, { arena.map:to_cell(met.x, met.y) })
  end)

  it("walks over slopes of tiles without leaving the floor", function()
    for _, speed in ipairs { 45, -120, 333, -1500 } do
      local arena = level(900, { "...../###\\....", "...ab#####\\...", "##############" })
      local x = speed > 0 and 8 or 216
      local hero = arena.body(x, 27)
      arena.step()
      arena.step(math.floor(12000 / math.abs(speed)), function() hero.vx = speed end, function(tick)
        near(x + speed * tick / 60, hero.x)
        assert.is_true(hero.on_floor)
      end)
      near(27, hero.y)
    end
  end)

  it("jumps up through one-way tiles and drops down through them", function()
    local arena = level(600, { "....", "----", "....", "####" })
    local hero = arena.body(32, 43, { vy = -250 })
    arena.step(60)
    assert.same({ 11, true }, { hero.y, hero.on_floor })
    hero:drop_through()
    arena.step(60)
    assert.equal(43, hero.y)
  end)

  it("falls when the tile under it is taken away", function()
    local arena = level(600, { ".", "#", "#" })
    local hero = arena.body(8, 11)
    arena.step(5)
    local column, row = arena.map:to_cell(8, 24)
    arena.map:set(column, row, ".")
    arena.step(30)
    assert.equal(27, hero.y)
  end)

  it("enters and leaves each trigger tile once, at any speed", function()
    for _, speed in ipairs { 60, 60000 } do
      local arena = level(0, { "..L.L.." })
      arena.body(0, 8, { vx = speed, name = "hero" })
      arena.step(120)
      table.sort(arena.log)
      assert.same({ "hero enter lava", "hero enter lava", "hero exit lava", "hero exit lava" }, arena.log)
    end
  end)

  it("hears of a landing once, and again when the floor turns to spikes", function()
    local arena = level(600, { "......", "####SS" })
    local hero = arena.body(8, 5, { name = "hero" })
    arena.step(66, function() hero.vx = 60 end)
    assert.same({ "hero hit tile 0,-1", "hero enter spikes", "hero hit spikes 0,-1" }, arena.log)
  end)

  it("walks out of a wall that it starts deep inside, without sinking", function()
    local arena = level(600, { "####....", "####....", "########" })
    local hero = arena.body(20, 27)
    arena.step(80, function() hero.vx = 60 end)
    assert.same({ 100, 27, true }, { hero.x, hero.y, hero.on_floor })
  end)

  it("finds a wall if it is a trigger, and passes through if it ignores tiles", function()
    local arena = level(0, { "....#", "....#" })
    arena.body(0, 8, { vx = 6000, name = "bullet" }, { trigger = true, w = 2, h = 2 })
    local ghost = arena.body(0, 24, { vx = 6000 }, { ignore = "tile" })
    arena.step()
    assert.same({ 100, { "bullet enter tile", "bullet exit tile" } }, { ghost.x, arena.log })
  end)

  it("never ends a tick in a solid tile or under a slope", function()
    local random = brasa.random.new(11)
    for _, gravity in ipairs { 0, 900 } do
      local rows, movers = {}, {}
      for row = 1, 14 do
        rows[row] = ""
        for column = 1, 14 do
          local edge = row % 13 == 1 or column % 13 == 1
          local inner = random:chance(0.3) and random:choice { "#", "/", "\\", "a", "b" } or "."
          rows[row] = rows[row] .. (edge and "#" or inner)
        end
      end
      local arena = level(gravity, rows)
      local function is_clear(x, y, w, h) return not arena.scene:query_rect(x - w / 2, y - h / 2, w, h, "tile")[1] end
      while #movers < 20 do
        local x, y, size = random:integer(20, 200), random:integer(20, 200), random:choice { 3, 8, 16 }
        local body = { w = size, h = size, bounce = #movers % 3 == 0 and 0.9 or 0 }
        if is_clear(x, y, size, size) then table.insert(movers, arena.body(x, y, {}, body)) end
      end
      arena.step(400, function()
        local mover, speed = random:choice(movers), random:choice { 60, 480, 20000 }
        mover.vx, mover.vy = random:integer(-2, 2) * speed, random:integer(-2, 2) * speed
      end, function()
        for _, mover in ipairs(movers) do
          local size = mover.body.w - 1e-5
          if not is_clear(mover.x, mover.y, size, size) or math.abs(mover.x - 112) + math.abs(mover.y - 112) > 192 then
            error(("inside a tile at %g, %g"):format(mover.x, mover.y))
          end
        end
      end)
    end
  end)
end)

describe("tiles", function()
  it("stop rays, and are found by queries that name them", function()
    local scene = level(0, { "...#", ".L.#" }).scene
    local tile, x, y, nx = scene:raycast(0, 16, 1e9, 16)
    assert.same({ "tile", 48, 16, -1 }, { tile.kind, x, y, nx })
    assert.same({}, scene:query_point(24, 24))
    assert.equal("lava", scene:query_point(24, 24, "tile")[1].trigger)
    assert.equal(3, #scene:query_circle(0, 0, 1e300, "tile"))
  end)

  it("are outlined in the debug view", function()
    local arena = level(0, { "..#", ".L-" })
    arena.scene.show_bodies = true
    local picture = arena.game:picture()
    assert.same({ 32, 0, 16, 16 }, picture:bounds("#0080ff"))
    assert.same({ 16, 16, 16, 16 }, picture:bounds("#ffff00"))
  end)
end)

describe("a body among a map's polygons", function()
  ---A Tiled map of solid polygons, each a flat list of coordinates.
  local function cave(...)
    local objects = {}
    for index, corners in ipairs { ... } do
      objects[index] = ([[{ "id": %d, "x": 0, "y": 0, "polygon": [%s],
        "properties": [{ "name": "solid", "type": "bool", "value": true }] }]]):format(
        index,
        (table.concat(corners, " "):gsub("(%S+) (%S+)", '{ "x": %1, "y": %2 },'):sub(1, -2))
      )
    end
    local map = [[{ "type": "map", "orientation": "orthogonal", "width": 20, "height": 20, "tilewidth": 16,
      "tileheight": 16, "tilesets": [], "layers": [{ "type": "objectgroup", "name": "rock", "objects": [%s] }] }]]
    local arena = start(900, { files = { ["cave.tmj"] = map:format(table.concat(objects, ",")) } })
    arena.scene:load_map("cave.tmj")
    return arena
  end

  it("goes through a tight tunnel that climbs and falls, both ways", function()
    for _, speed in ipairs { 60, -200, 700 } do
      local arena = cave(
        { -50, 100, 40, 100, 100, 70, 130, 70, 160, 100, 300, 100, 300, 120, -50, 120 },
        { -50, 89, 29, 89, 89, 59, 141, 59, 171, 89, 300, 89, 300, 40, -50, 40 }
      )
      local x = speed > 0 and 0 or 200
      local hero = arena.body(x, 95)
      arena.step(math.floor(12000 / math.abs(speed)), function() hero.vx = speed end, function(tick)
        near(x + speed * tick / 60, hero.x)
        assert.is_true(hero.on_floor)
      end)
    end
  end)

  it("bumps its head on a sloped ceiling, and stops where that comes down to it", function()
    local arena = cave({ 0, 100, 200, 100, 200, 120, 0, 120 }, { 0, 50, 100, 100, 100, 0, 0, 0 })
    local hero, bumped = arena.body(20, 95, { vy = -400 }), false
    arena.step(60, nil, function() bumped = bumped or hero.on_ceiling end)
    assert.same({ true, 20, 95 }, { bumped, hero.x, hero.y })
    arena.step(60, function() hero.vx = 130 end)
    near(75, hero.x)
    near(95, hero.y)
    assert.same({ true, 0 }, { hero.on_floor, hero.vx })
  end)
end)
