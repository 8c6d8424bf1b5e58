local brasa, start = require("brasa"), require("spec.support.arena")

local function names(list)
  local found = {}
  for index, entity in ipairs(list) do
    found[index] = entity.name
  end
  return table.concat(found, " ")
end

describe("a query", function()
  local arena, scene, wall, bat

  before_each(function()
    arena = start()
    scene = arena.scene
    wall = arena.box(100, 0, 20, 100, {}, { name = "wall" })
    bat = arena.body(50, 50, { name = "bat" }, { group = "enemy" })
    arena.body(20, 50, { name = "coin" }, { trigger = true, group = "loot" })
  end)

  it("finds what holds a point, with the left and top edges", function()
    assert.equal("wall", names(scene:query_point(100, 0)))
    assert.equal("", names(scene:query_point(120, 50)))
  end)

  it("reports a group that nothing is in, until something is", function()
    local notices = require("brasa.notices")
    brasa.entity("late", { body = { w = 1, h = 1, group = "boss" } })
    scene:query_point(0, 0, { "boss", "enemy" })
    arena.step()
    assert.same({}, notices.list)
    arena.body(0, 0, {}, { mask = "enemi" })
    arena.step()
    assert.matches(
      "queries_spec.lua:%d+: unknown collision group 'enemi'; did you mean 'enemy'%?",
      notices.list[1].message
    )
    arena.body(0, 0, {}, { group = "enemi" })
    assert.same({}, notices.list)
  end)

  it("finds what shares area with a rectangle or a circle, oldest first", function()
    assert.equal("wall bat coin", names(scene:query_rect(0, 0, 101, 100)))
    assert.equal("bat coin", names(scene:query_rect(0, 0, 100, 100)))
    assert.equal("bat", names(scene:query_rect(-1e300, -1e300, 2e300, 2e300, "enemy")))
    assert.equal("", names(scene:query_circle(58, 59, 5)))
    assert.equal("bat", names(scene:query_circle(58, 59, 5.01)))
  end)

  it("fills a list that it is given", function()
    local list = { 1, 2, 3 }
    assert.equal(list, scene:query_point(50, 50, nil, list))
    assert.equal("bat", names(list))
  end)

  it("sees at once what has been moved or has died", function()
    bat.x, bat.y = 900, 900
    assert.equal("bat", names(scene:query_point(900, 900)))
    assert.equal("", names(scene:query_point(50, 50)))
    bat:die()
    assert.equal("", names(scene:query_point(900, 900)))
  end)

  it("casts a ray to the first solid, past triggers and what it starts in", function()
    assert.same({ bat, 45, 50, -1, 0, 0.225 }, { scene:raycast(0, 50, 200, 50) })
    assert.equal(wall, (scene:raycast(50, 50, 200, 50)))
    assert.equal(wall, (scene:raycast(0, 50, 1e300, 50, nil, bat)))
    assert.equal("coin", scene:raycast(0, 50, 200, 50, { "loot", "enemy" }).name)
    assert.is_nil(scene:raycast(0, 50, 44, 50))
    assert.is_nil(scene:raycast(0, 0, 0, 0))
  end)

  it("does not let a ray slip through a join", function()
    arena.box(100, 100, 20, 100)
    arena.box(80, 200, 20, 20)
    arena.box(100, 220, 20, 20)
    assert.same({ 100, 100, -1, 0 }, { unpack({ scene:raycast(0, 100, 200, 100) }, 2, 5) })
    assert.same({ 100, 100, -1, 0 }, { unpack({ scene:raycast(90, 90, 110, 110) }, 2, 5) })
    assert.is_not_nil(scene:raycast(90, 230, 110, 210))
  end)

  it("casts a box", function()
    assert.same({ bat, 40, 42, -1, 0, 0.2 }, { scene:boxcast(0, 42, 200, 42, 10, 10) })
    assert.same({ wall, 95, 40, -1, 0, 0.475 }, { scene:boxcast(0, 40, 200, 40, 10, 10) })
  end)

  it("names a bad argument", function()
    assert.error_matches(function() scene:query_rect(0, 0, -1, 5) end, "argument 'w' of scene:query_rect")
    assert.error_matches(function() scene:raycast(0, 0, 0 / 0, 5) end, "argument 'x2' of scene:raycast")
    assert.error_matches(function() scene:query_circle(0, 0, 5, 7) end, "argument 'only' of scene:query_circle")
  end)

  it("agrees with looking at every body, whatever their sizes and places", function()
    local random, all, total = brasa.random.new(3), {}, 0
    local function size() return 2 ^ random:number(-2, 10) end
    local function place() return random:number(-1500, 1500) end
    for index = 1, 1500 do
      all[index] = arena.body(place(), place(), { name = index }, { w = size(), h = size(), group = "crowd" })
    end
    for _ = 1, 200 do
      local moved = random:choice(all)
      moved.x, moved.body.h = place(), size()
      table.remove(all, random:integer(1, #all)):die()
      local x, y, w, h, expected = place(), place(), size(), size(), {}
      for _, each in ipairs(all) do
        local body = each.body
        if brasa.overlap(x, y, w, h, each.x - body.w / 2, each.y - body.h / 2, body.w, body.h) then
          table.insert(expected, each)
        end
      end
      assert.equal(names(expected), names(scene:query_rect(x, y, w, h, "crowd")))
      total = total + #expected
    end
    assert.is_true(total > 1000)
  end)
end)
