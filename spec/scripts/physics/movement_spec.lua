local start = require("spec.support.arena")

local function near(expected, actual) assert.near(expected, actual, 1e-6) end

describe("a dynamic body", function()
  it("falls under gravity times its scale, and lands flush", function()
    local arena = start(600)
    arena.box(0, 100, 200, 10)
    local heavy, light = arena.body(20, 0), arena.body(50, 0, {}, { gravity_scale = 0.5 })
    arena.step(6)
    near(60, heavy.vy)
    near(30, light.vy)
    assert.is_false(heavy.on_floor)
    arena.step(60)
    assert.same({ 95, 0, true }, { heavy.y, heavy.vy, heavy.on_floor })
  end)

  it("slides along a run of boxes at full speed, on every side", function()
    for _, way in ipairs { { 1, 0, 0, 1 }, { -1, 0, 0, -1 }, { 0, 1, 1, 0 }, { 0, -1, -1, 0 } } do
      for _, push in ipairs { 0.01, 60, 5000 } do
        local arena, along_x, along_y, into_x, into_y = start(), unpack(way)
        for index = -1, 40 do
          local x, y = along_x * index * 0.7 * 8 + into_x * 7.8, along_y * index * 0.7 * 8 + into_y * 7.8
          arena.body(x + 0.1, y + 0.1, {}, { w = 5.6, h = 5.6, type = "static" })
        end
        local hero = arena.body(0.1, 0.1)
        arena.step(100, function()
          hero.vx, hero.vy = along_x * 84 + into_x * push, along_y * 84 + into_y * push
        end)
        near(0.1 + along_x * 140, hero.x)
        near(0.1 + along_y * 140, hero.y)
      end
    end
  end)

  it("stops at a wall 1 px thick at any speed", function()
    for _, speed in ipairs { 6000, 1e6, 1e300 } do
      local arena = start()
      arena.box(250, -1e6, 1, 2e6)
      local bullet = arena.body(0, 0, { vx = speed, vy = math.min(speed, 1e6) })
      arena.step(5)
      assert.same({ 245, 0 }, { bullet.x, bullet.vx })
    end
  end)

  it("tells which sides stopped it", function()
    local arena = start()
    arena.box(-100, -20, 200, 10)
    arena.box(-20, -100, 10, 200)
    local hero = arena.body(0, 0, { vx = -600, vy = -600 })
    arena.step()
    assert.same({ false, true, true, -1 }, { hero.on_floor, hero.on_ceiling, hero.on_wall, hero.wall_side })
    arena.step()
    assert.same({ false, false, 0 }, { hero.on_ceiling, hero.on_wall, hero.wall_side })
  end)

  it("lands on a corner that its own corner meets", function()
    local arena = start()
    arena.box(10, 10, 10, 10)
    local hero = arena.body(0, 0, { vx = 600, vy = 600 })
    arena.step()
    assert.same({ 10, 5 }, { hero.x, hero.y })
  end)

  it("fits through a gap of exactly its size", function()
    local arena = start()
    arena.box(10, -15, 10, 10)
    arena.box(10, 5, 10, 10)
    local hero = arena.body(0, 0, { vx = 60 })
    arena.step(40)
    near(40, hero.x)
  end)

  it("is off the floor in the tick that it walks off, and when its floor goes", function()
    local arena = start(600)
    local floor = arena.box(-50, 5, 50, 10)
    local walker, stander = arena.body(0, 0), arena.body(-30, 0)
    arena.step(2)
    walker.vx = 360
    arena.step()
    assert.same({ false, true }, { walker.on_floor, stander.on_floor })
    floor:die()
    arena.step()
    assert.is_false(stander.on_floor)
    near(10, stander.vy)
  end)

  it("has not moved after a five-second stall", function()
    local arena = start(2000)
    arena.box(0, 100, 200, 1)
    local hero = arena.body(20.3, 95)
    arena.step(3)
    arena.game:frame(5)
    assert.same({ 20.3, 95, true }, { hero.x, hero.y, hero.on_floor })
  end)

  it("keeps its pace in a train, whichever was spawned first", function()
    local arena = start()
    local back, middle, front =
      arena.body(0, 0, { vx = 60 }), arena.body(10, 0, { vx = 60 }), arena.body(20, 0, { vx = 60 })
    arena.step(30)
    assert.same({ 30, 40, 50 }, { back.x, middle.x, front.x })
  end)

  it("is stopped by another, which it does not push", function()
    local arena = start()
    local hero, crate = arena.body(0, 0), arena.body(30, 0)
    arena.step(60, function() hero.vx = 100 end)
    assert.same({ 20, 30, 0 }, { hero.x, crate.x, crate.vx })
  end)

  it("stacks without sinking, and carries what stands on it", function()
    local arena, stack = start(900), {}
    arena.box(-100, 0, 400, 10)
    for index = 5, 1, -1 do
      stack[index] = arena.body(0, -12 * index)
    end
    arena.step(60)
    arena.step(30, function() stack[1].vx = 60 end)
    for index, crate in ipairs(stack) do
      assert.same({ 30, 5 - 10 * index, true }, { crate.x, crate.y, crate.on_floor })
    end
  end)

  it("stands on a ceiling when its gravity is upward", function()
    local arena = start(600)
    arena.box(-50, -30, 100, 10)
    local hero = arena.body(0, 0, {}, { gravity_scale = -1 })
    arena.step(40)
    assert.same({ -15, true, false }, { hero.y, hero.on_ceiling, hero.on_floor })
  end)

  it("meets only the groups that both sides allow", function()
    local arena = start()
    arena.box(20, -50, 10, 200, { group = "fence" })
    arena.box(60, -50, 10, 200, { ignore = "ghost" })
    local plain = arena.body(0, 0, { vx = 600 })
    local bird = arena.body(0, 20, { vx = 600 }, { mask = { "default" } })
    local ghost = arena.body(0, 40, { vx = 600 }, { group = "ghost", ignore = { "fence" } })
    arena.step(10)
    assert.same({ 15, 55, 100 }, { plain.x, bird.x, ghost.x })
  end)
end)

describe("a body that starts inside a solid", function()
  it("moves out at its own speed, in any direction, and then cannot go back in", function()
    for _, sign in ipairs { 1, -1 } do
      local arena = start()
      arena.box(-20, -20, 40, 40)
      local hero = arena.body(5, 0, { vx = 60 * sign })
      arena.step(40)
      near(5 + 40 * sign, hero.x)
      hero.vx = -60 * sign
      arena.step(40)
      assert.equal(25 * sign, hero.x)
    end
  end)

  it("does not sink through a floor that its feet are in, and climbs out as it walks", function()
    local arena = start(900)
    for index = 0, 9 do
      arena.box(index * 16, 0, 16, 16)
    end
    local hero = arena.body(8, -2)
    arena.step(30)
    assert.same({ -2, true }, { hero.y, hero.on_floor })
    arena.step(60, function() hero.vx = 60 end)
    near(-5, hero.y)
    near(65, hero.x)
  end)

  it("stands up when it grows on a floor", function()
    local arena = start(900)
    arena.box(-50, 5, 100, 50)
    local hero = arena.body(0, 0)
    arena.step(2)
    hero.body.h = 30
    arena.step()
    assert.same({ -10, true }, { hero.y, hero.on_floor })
  end)
end)

describe("nudge", function()
  it("slips round a corner that is barely clipped, and no other", function()
    local arena = start()
    arena.box(20, 3, 10, 30)
    local grazing, square = arena.body(0, 0, { vx = 60 }, { nudge = 3 }), arena.body(0, 20, { vx = 60 }, { nudge = 3 })
    arena.step(40)
    assert.same({ 40, -2, 15, 20 }, { grazing.x, grazing.y, square.x, square.y })
  end)

  it("walks up a low step but never slips off a ledge", function()
    local arena = start(900)
    arena.box(-50, 5, 200, 10)
    arena.box(20, 2, 50, 3)
    local hero, perched = arena.body(0, 0, {}, { nudge = 3 }), arena.body(74, -20, {}, { nudge = 3 })
    arena.step(40, function() hero.vx = 60 end, function() assert.is_true(hero.on_floor) end)
    assert.same({ 40, -3, 74, -3 }, { hero.x, hero.y, perched.x, perched.y })
  end)
end)

describe("a bouncing body", function()
  it("rebounds within the tick, keeping its share of speed", function()
    local arena = start()
    arena.box(10, -50, 10, 100)
    local ball = arena.body(0, 0, { vx = 600, vy = 60 }, { bounce = 0.5 })
    arena.step()
    assert.same({ 2.5, 1, -300, 60 }, { ball.x, ball.y, ball.vx, ball.vy })
  end)

  it("comes to rest", function()
    local arena = start(900)
    arena.box(-50, 100, 100, 10)
    local ball = arena.body(0, 0, {}, { bounce = 0.8 })
    arena.step(400)
    assert.same({ 95, 0, true }, { ball.y, ball.vy, ball.on_floor })
  end)

  it("trades speed with another that bounces, but not with one that does not", function()
    local arena = start()
    local cue, ball = arena.body(0, 0, { vx = 120 }, { bounce = 1 }), arena.body(31, 0, {}, { bounce = 1 })
    local other, paddle = arena.body(0, 50, { vx = 120 }, { bounce = 1 }), arena.body(31, 50)
    arena.step(20)
    assert.same({ 0, 120, -120, 0 }, { cue.vx, ball.vx, other.vx, paddle.vx })
  end)
end)
