local start = require("spec.support.arena")

local function near(expected, actual) assert.near(expected, actual, 1e-6) end

---Level ground at y = 0, then from x = 0 four ramps up, a top of 32 px and four ramps down, each ramp on a pillar.
local function hill(arena, rise)
  arena.box(-1000, 0, 2200, 16)
  for step = 1, 4 do
    for _, side in ipairs { "up", "down" } do
      local x = side == "up" and step * 16 - 16 or 160 - step * 16
      arena.box(x, -step * rise, 16, rise, { slope = side })
      if step > 1 then arena.box(x, (1 - step) * rise, 16, (step - 1) * rise) end
    end
  end
  arena.box(64, -4 * rise, 32, 4 * rise)
  return function(x) return -5 - math.max(0, math.min(x + 5, 64, 165 - x)) * rise / 16 end
end

describe("a slope", function()
  it("is walked up and down at full pace, on the floor on every tick", function()
    for _, rise in ipairs { 3.3, 8, 16, 32 } do
      for _, speed in ipairs { 30, 60, -97.3, 240, -960, 2500 } do
        local arena = start(900)
        local height_at, x = hill(arena, rise), speed > 0 and -21 or 181
        local hero = arena.body(x, -5)
        arena.step()
        arena.step(math.ceil(13000 / math.abs(speed)), function() hero.vx = speed end, function(tick)
          local off = math.max(math.abs(x + speed * tick / 60 - hero.x), math.abs(height_at(hero.x) - hero.y))
          if off > 1e-5 or not hero.on_floor or hero.on_wall then
            error(("rise %g, speed %g: at %g, %g"):format(rise, speed, hero.x, hero.y))
          end
        end)
      end
    end
  end)

  it("holds a body that stands on it, and lets it jump straight up", function()
    local arena = start(900)
    local height_at, hero = hill(arena, 16), arena.body(20, -60)
    arena.step(60)
    assert.same({ 20, true }, { hero.x, hero.on_floor })
    near(height_at(20), hero.y)
    hero.vy = -195
    arena.step()
    near(height_at(20) - 3, hero.y)
    assert.same({ 20, false }, { hero.x, hero.on_floor })
  end)

  it("ends at a wall without the body creeping up it", function()
    local arena = start(900)
    local height_at, hero = hill(arena, 16), arena.body(-10, -5)
    arena.box(40, -200, 10, 200)
    arena.step(60, function() hero.vx = 200 end)
    assert.same({ 35, true, true }, { hero.x, hero.on_floor, hero.on_wall })
    near(height_at(35), hero.y)
  end)

  it("ends under a ceiling without the body being forced into it", function()
    local arena = start(900)
    hill(arena, 16)
    arena.box(-50, -50, 200, 10)
    local hero = arena.body(-10, -5)
    arena.step(60, function() hero.vx = 200 end)
    near(25, hero.x)
    near(-35, hero.y)
    assert.is_true(hero.on_floor)
  end)

  it("is a wall if it is steeper than two in one, which a body slides down", function()
    local arena = start(900)
    hill(arena, 48)
    local hero, faller = arena.body(-20, -5), arena.body(140, -200)
    arena.step(90, function() hero.vx = 200 end)
    near(-5, hero.x)
    near(-5, hero.y)
    assert.is_true(hero.on_wall)
    assert.is_true(faller.x >= 165 - 1e-6 and faller.on_floor)
  end)

  it("holds a body that is wedged between two steep ones", function()
    local arena = start(900)
    arena.box(-20, 0, 20, 100, { slope = "down" })
    arena.box(0, 0, 20, 100, { slope = "up" })
    local hero = arena.body(3, 0)
    arena.step(90)
    near(70, hero.y)
    assert.same({ true, 0 }, { hero.on_floor, hero.vy })
  end)

  it("can be one-way", function()
    local arena = start(900)
    arena.box(-100, 0, 300, 16)
    arena.box(0, -32, 64, 32, { slope = "up", one_way = true })
    local climber, passer = arena.body(-10, -5, {}, { ignore = "walker" }), arena.body(80, -5, {}, { group = "walker" })
    arena.step(45, function()
      climber.vx, passer.vx = 60, -60
    end)
    near(-25, climber.y)
    assert.same({ 35, -5 }, { passer.x, passer.y })
  end)

  it("is a slanted wall to slide along where there is no gravity", function()
    local arena = start()
    hill(arena, 16)
    local hero = arena.body(-5, -5)
    arena.step(30, function()
      hero.vx, hero.vy = 60, 0
    end)
    near(10, hero.x)
    near(-20, hero.y)
  end)

  it("takes a body that a platform pushes up it", function()
    local arena = start(900)
    local height_at, crate = hill(arena, 8), arena.body(-10, -5)
    arena.box(-40, -100, 10, 100, { type = "kinematic" }, { vx = 60 })
    arena.step(60)
    near(35, crate.x)
    near(height_at(35), crate.y)
  end)

  it("turns a bounce and a ray by its normal", function()
    local arena = start()
    hill(arena, 16)
    local ball = arena.body(20, -60, { vy = 120 }, { bounce = 1 })
    arena.step(30)
    near(-120, ball.vx)
    near(0, ball.vy)
    local _, x, y, nx, ny = arena.scene:raycast(40, -100, 40, 0)
    assert.near(-40, y, 1e-5)
    assert.same({ 40, nx }, { x, ny })
    near(-math.sqrt(0.5), nx)
  end)
end)
