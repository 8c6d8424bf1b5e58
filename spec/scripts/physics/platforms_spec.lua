local start = require("spec.support.arena")

local function near(expected, actual) assert.near(expected, actual, 1e-6) end

describe("a one-way platform", function()
  local arena, hero

  before_each(function()
    arena = start(600)
    arena.box(-100, 105, 200, 10)
    arena.box(-20, 63, 40, 4, { one_way = true })
    hero = arena.body(0, 100)
    arena.step()
  end)

  it("is landed on from above after a jump through it", function()
    hero.vy = -300
    arena.step(90)
    assert.same({ 58, true }, { hero.y, hero.on_floor })
  end)

  it("lets a jump that peaks with the feet below its top fall back", function()
    local highest = hero.y
    hero.vy = -229
    arena.step(90, nil, function() highest = math.min(highest, hero.y) end)
    assert.is_true(highest > 58 and highest < 58.5, highest)
    assert.equal(100, hero.y)
  end)

  it("does not stop what comes from the side", function()
    local bird = arena.body(-50, 65, { vx = 600 }, { gravity_scale = 0 })
    arena.step(10)
    assert.equal(50, bird.x)
  end)

  it("is dropped through, unlike a solid floor", function()
    hero.y = 50
    arena.step(30)
    for _ = 1, 2 do
      hero:drop_through()
      arena.step(40)
      assert.same({ 100, true }, { hero.y, hero.on_floor })
    end
  end)
end)

describe("a kinematic body", function()
  it("keeps its riders on the floor and in place on every tick, however it moves", function()
    for _, one_way in ipairs { false, true } do
      for _, velocity in ipairs { { 0, 50 }, { 0, 3000 }, { 0, -3000 }, { 70, 0 }, { -4000, 900 }, { 4000, -900 } } do
        local arena = start(600)
        local top, left, right = arena.body(0, -15), arena.body(0, -5), arena.body(10, -5)
        local lift = arena.box(-20, 0, 40, 6, { type = "kinematic", one_way = one_way })
        arena.step(2)
        arena.step(60, function(tick)
          local sign = tick <= 40 and 1 or -1
          lift.vx, lift.vy = velocity[1] * sign, velocity[2] * sign
        end, function()
          for rider, offset in pairs { [top] = { 0, -18 }, [left] = { 0, -8 }, [right] = { 10, -8 } } do
            assert.is_true(rider.on_floor)
            near(lift.x + offset[1], rider.x)
            near(lift.y + offset[2], rider.y)
          end
        end)
        near(velocity[2] / 3, lift.y - 3)
      end
    end
  end)

  it("lets a rider walk and jump", function()
    local arena = start(600)
    arena.box(-100, 0, 200, 6, { type = "kinematic" }, { vx = 60, vy = 30 })
    local hero = arena.body(0, -5)
    arena.step(20)
    local x = hero.x
    arena.step(10, function() hero.vx = -120 end, function() assert.is_true(hero.on_floor) end)
    near(x - 10, hero.x)
    local y = hero.y
    hero.vy = -130
    arena.step()
    near(y - 2, hero.y)
    assert.is_false(hero.on_floor)
  end)

  it("leaves its rider at a wall, and on the ground that it sinks through", function()
    local arena = start(600)
    arena.box(20, -50, 10, 45)
    arena.box(-200, 30, 400, 10)
    local lift, hero = arena.box(-100, 0, 200, 6, { type = "kinematic" }), arena.body(0, -5)
    arena.step(2)
    lift.vx = 60
    arena.step(30)
    assert.same({ 15, -5 }, { hero.x, hero.y })
    lift.vx, lift.vy = 0, 60
    arena.step(60, nil, function() assert.is_true(hero.on_floor) end)
    assert.same({ 25, 63 }, { hero.y, lift.y })
  end)

  it("can be dropped through while it sinks, if it is one-way", function()
    local arena = start(600)
    local lift, hero = arena.box(-20, 0, 40, 6, { type = "kinematic", one_way = true }), arena.body(0, -5)
    arena.step(2)
    lift.vy = 60
    arena.step(2)
    hero:drop_through()
    arena.step(40)
    assert.is_true(hero.y > lift.y + 20)
  end)

  it("pushes a row of bodies, and is held back when it crushes them", function()
    local arena = start()
    arena.box(60, -50, 10, 100)
    local ram = arena.body(0, 0, { vx = 120, name = "ram" }, { type = "kinematic" })
    local first, second = arena.body(15, 0, { name = "first" }), arena.body(30, 0)
    arena.step(15)
    assert.same({ 30, 40, 50 }, { ram.x, first.x, second.x })
    assert.is_nil(table.concat(arena.log):find("crushed"))
    arena.step(10)
    assert.same({ 35, 45, 55, 120 }, { ram.x, first.x, second.x, ram.vx })
    assert.equal("first crushed by ram", arena.log[#arena.log])
    first:die()
    arena.step()
    assert.equal(37, ram.x)
  end)

  it("passes through a rider that it cannot lift, if it is one-way", function()
    local arena = start(600)
    arena.box(-50, -30, 100, 10)
    local lift = arena.box(-20, 0, 40, 6, { type = "kinematic", one_way = true }, { vy = -60 })
    local hero = arena.body(0, -5)
    arena.step(30, nil, function() assert.is_true(hero.y >= -15) end)
    assert.equal(-27, lift.y)
  end)

  it("ignores gravity and static bodies, which ignore their velocity", function()
    local arena = start(600)
    local wall = arena.box(10, -50, 10, 100, {}, { vx = 100 })
    local ram = arena.body(0, 0, { vx = 60 }, { type = "kinematic" })
    arena.step(40)
    assert.same({ 40, 0, 15 }, { ram.x, ram.y, wall.x })
  end)
end)
