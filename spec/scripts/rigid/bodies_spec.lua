local start = require("spec.support.yard")

local function tiles(yard, rows)
  local legend = { ["#"] = { solid = true }, ["-"] = { one_way = true }, ["!"] = { trigger = "lava" }, ["."] = {} }
  return yard.scene:load_map { tile = 16, rows = rows, legend = legend }
end

describe("a rigid body", function()
  it("falls as a swept one does", function()
    local yard = start(600)
    local crate, swept = yard.rigid(0, 0), yard.body(100, 0)
    yard.step(60)
    assert.near(600, crate.vy, 1e-9)
    assert.near(305, crate.y, 1e-9)
    assert.near(swept.y, crate.y, 1e-9)
  end)

  it("weighs its density times its area, unless it is given a mass", function()
    local yard = start()
    assert.same({ 400, 200 }, { yard.rigid(0, 0, { w = 20, h = 10, density = 2 }):get_mass() })
    assert.near(math.pi * 100, yard.rigid(50, 0, { radius = 10 }):get_mass(), 1e-9)
    assert.same({ 7, 450 }, { yard.rigid(100, 0, { points = "0 0 30 0 0 30", mass = 7 }):get_mass() })
  end)

  it("obeys forces for one tick, and impulses at once", function()
    local yard = start()
    local crate = yard.rigid(0, 0, { w = 12, h = 12, mass = 2 }) -- its moment is 48
    crate:apply_force(240, 0)
    crate:apply_torque(48 * 60)
    yard.step(5)
    assert.near(2, crate.vx, 1e-9)
    assert.near(1, crate:get("rigid.spin"), 1e-9)
    crate:apply_impulse(0, 16, crate.x + 6, crate.y)
    assert.near(8, crate.vy, 1e-9)
    assert.near(3, crate:get("rigid.spin"), 1e-9)
  end)

  it("turns about its centre of mass", function()
    local yard = start()
    local wedge = yard.rigid(0, 0, { points = { 0, 0, 30, 0, 0, 30 }, spin = math.pi })
    yard.step(60)
    assert.near(20, wedge.x, 1e-9)
    assert.near(20, wedge.y, 1e-9)
    assert.near(math.pi, wedge.angle, 1e-9)
  end)

  it("loses speed by its damping", function()
    local yard = start()
    local crate = yard.rigid(0, 0, { damping = 1, spin_damping = 2, spin = 1 }, { vx = 100 })
    yard.step(60)
    assert.near(100 / math.exp(1), crate.vx, 1e-9)
    assert.near(1 / math.exp(2), crate:get("rigid.spin"), 1e-9)
  end)

  it("lands flush, tells it once, and falls asleep until its floor goes", function()
    local yard = start(600)
    local floor, crate = yard.floor(), yard.rigid(0, -100, nil, { name = "crate" })
    yard.step(120)
    assert.near(-8, crate.y, 0.01)
    assert.same({ "crate hit thing 0,-1" }, yard.log)
    assert.same({ true, 0 }, { crate:get("rigid.asleep"), crate.vy })
    floor:die()
    yard.step()
    assert.near(10, crate.vy, 1e-9)
  end)

  it("slides v^2 / 2 mu g over tiles, and catches on no join", function()
    local yard = start(600)
    tiles(yard, { ("#"):rep(40) })
    local crate = yard.rigid(20, -8, { friction = 0.25 }, { vx = 300, name = "crate" })
    yard.step(150)
    assert.near(20 + 300 - 2.5, crate.x, 0.1) -- less half a tick at its first speed
    assert.near(0, crate.angle, 0.002)
    assert.same({ "crate hit tile 0,-1" }, yard.log)
  end)

  it("keeps its corners out of tiles however it tumbles onto their joins", function()
    local yard, crates = start(800), {}
    tiles(yard, { ("#"):rep(420) })
    for index = 1, 100 do
      crates[index] = yard.rigid(index * 64.16, -60, { spin = index % 9 * 2 - 8 }, { angle = index, vy = 300 })
    end
    yard.step(25, nil, function()
      for _, crate in ipairs(crates) do
        local lowest = crate.y + 8 * (math.abs(math.cos(crate.angle)) + math.abs(math.sin(crate.angle)))
        assert(lowest < 1, lowest)
      end
    end)
  end)

  it("rolls on at two thirds of the speed at which it slid", function()
    local yard = start(600)
    tiles(yard, { ("#"):rep(40) })
    local ball = yard.rigid(20, -5, { radius = 5 }, { vx = 150 })
    yard.step(120)
    assert.near(100, ball.vx, 0.01)
    assert.near(20, ball:get("rigid.spin"), 0.01)
  end)

  it("stays on a ramp only if its friction is above the ramp's rise", function()
    for friction, speed in pairs { [0.55] = 0, [0.25] = 600 * 0.5 / math.sqrt(5) } do
      local yard = start(600)
      yard.box(0, 0, 1000, 500, { slope = "down" })
      local angle = math.atan(0.5)
      local crate = yard.rigid(
        50 + 8 * math.sin(angle),
        25 - 8 * math.cos(angle),
        { friction = friction },
        { angle = angle }
      )
      yard.step(60)
      assert.near(speed, math.sqrt(crate.vx ^ 2 + crate.vy ^ 2), 0.1)
      yard.game:stop()
    end
  end)

  it("keeps momentum, and as much of the closing speed as its bounce", function()
    local yard = start()
    local light = yard.rigid(0, 0, { radius = 5, mass = 1, bounce = 0.5 }, { vx = 120, name = "light" })
    local heavy = yard.rigid(31, 0, { radius = 5, mass = 3 }, { name = "heavy" })
    yard.step(30)
    assert.near(-15, light.vx, 1e-6)
    assert.near(45, heavy.vx, 1e-6)
    assert.same({ "light hit heavy -1,0", "heavy hit light 1,0" }, yard.log)
  end)

  it("does not pass through a thin wall at full speed, nor stop at a corner that it misses", function()
    local yard = start()
    yard.box(500, -50, 1, 100)
    local hit = yard.rigid(0, 0, { radius = 2 }, { vx = 20000 })
    local miss = yard.rigid(0, -53, { radius = 2 }, { vx = 20000 })
    yard.step(3)
    assert.near(498, hit.x, 0.01)
    assert.near(1000, miss.x, 1e-9)
    assert.equal(-53, miss.y)
  end)

  it("stands in a stack of ten", function()
    local yard, top = start(600), nil
    yard.floor()
    for index = 1, 10 do
      top = yard.rigid(0, 8 - index * 16)
    end
    yard.step(600)
    assert.near(0, top.x, 0.5)
    assert.near(-152, top.y, 0.6)
    assert.is_true(top:get("rigid.asleep"))
  end)

  it("comes up through a one-way tile and lands on it", function()
    local yard = start(600)
    tiles(yard, { "---" })
    local crate = yard.rigid(24, 40, nil, { vy = -300 })
    yard.step(90)
    assert.near(-8, crate.y, 0.06)
  end)

  it("comes out of the ground that it starts in", function()
    local yard = start(600)
    tiles(yard, { "#####", "#####", "#####", "#####" })
    local ball = yard.rigid(40, 26, { radius = 4 })
    yard.step(120)
    assert.near(-4, ball.y, 0.06)
  end)

  it("rests on terrain", function()
    local yard = start(600)
    yard.scene:spawn("terrain", { y = 100, ["terrain.width"] = 600 })
    local ball = yard.rigid(200, -100, { radius = 6, spin_damping = 50, damping = 1 })
    yard.step(300)
    local y, slope = yard.scene:ground_at(ball.x)
    assert.near(y - 6 * math.sqrt(1 + slope ^ 2), ball.y, 0.15)
  end)

  it("rides a kinematic platform of either sort", function()
    local yard = start(600)
    local lift = yard.box(-50, 0, 100, 10, { type = "kinematic" }, { vx = 30, vy = -20 })
    local slab = yard.rigid(300, 5, { w = 100, h = 10, type = "kinematic" }, { vx = 30, vy = -20 })
    local riders = { [lift] = yard.rigid(0, -8, nil, { vx = 30 }), [slab] = yard.rigid(300, -8, nil, { vx = 30 }) }
    yard.step(120)
    for platform, rider in pairs(riders) do
      assert.near(-35, platform.y, 1e-9)
      assert.near(platform.x, rider.x, 0.1)
      assert.near(-48, rider.y, 0.06)
    end
  end)

  it("passes through the groups that it ignores", function()
    local yard = start()
    yard.rigid(30, 0, { group = "ghost", type = "static" })
    local crate = yard.rigid(0, 0, { ignore = "ghost tile" }, { vx = 60 })
    yard.step(60)
    assert.near(60, crate.x, 1e-9)
  end)

  it("follows what is written to it, and moves plainly without its component", function()
    local yard = start(600)
    yard.floor()
    local crate = yard.rigid(0, -8)
    yard.step(60)
    crate.x, crate.y = 50, -30
    crate:set("rigid.h", 10)
    yard.step(60)
    assert.near(50, crate.x, 0.01)
    assert.near(-5, crate.y, 0.06)
    crate:remove_component("rigid")
    crate.vy = 60
    yard.step(60)
    assert.near(55, crate.y, 0.06)
  end)
end)

describe("sensing rigid bodies", function()
  it("tells each enter and exit between sensors, triggers, trigger tiles and bodies of both sorts", function()
    local yard = start()
    tiles(yard, { "........!" })
    yard.rigid(40, 8, { radius = 6, sensor = true, type = "static" }, { name = "sensor" })
    yard.box(80, 0, 10, 16, { trigger = true }, { name = "zone" })
    local ball = yard.rigid(0, 8, { radius = 4 }, { vx = 120 })
    yard.step(90)
    assert.near(180, ball.x, 1e-9)
    yard.body(0, 8, { vx = 120, name = "hero" })
    yard.step(30)
    yard.rigid(110, 8, { radius = 4 }, { vx = 6000, name = "shot" })
    yard.step()
    assert.same({
      "sensor enter thing",
      "sensor exit thing",
      "zone enter thing",
      "zone exit thing",
      "sensor enter hero",
      "hero enter sensor",
      "sensor exit hero",
      "hero exit sensor",
      "shot enter lava",
      "shot exit lava",
    }, yard.log)
  end)

  it("finds them by their turned shape in queries and rays", function()
    local yard = start()
    local diamond = yard.rigid(100, 0, { w = 20, h = 20 }, { angle = math.pi / 4 })
    assert.same({ diamond }, yard.scene:query_point(113, 0))
    assert.same({}, yard.scene:query_point(109, 9))
    assert.same({ diamond }, yard.scene:query_rect(0, -50, 200, 100))
    local other, x, _, nx, ny = yard.scene:raycast(0, -4, 200, -4)
    assert.equal(diamond, other)
    assert.near(104 - math.sqrt(200), x, 1e-5)
    assert.near(-math.sqrt(0.5), nx, 1e-9)
    assert.near(-math.sqrt(0.5), ny, 1e-9)
    assert.is_nil(yard.scene:raycast(95, 0, 200, 0))
  end)
end)

describe("drawing a rigid body", function()
  it("fills its turned shape in its tint, and outlines it in the debug view", function()
    local yard = start()
    yard.scene:spawn("rigid", { x = 50, y = 40, angle = math.pi / 2, size = { 20, 10 }, tint = "#f00" })
    assert.same({ 45, 30, 10, 20 }, yard.game:picture():bounds("#ff0000"))
    yard.scene.show_bodies = true
    local bounds = yard.game:picture():bounds("#00ff00")
    for index, expected in ipairs { 45, 30, 10, 20 } do
      assert.near(expected, bounds[index], 1)
    end
  end)
end)

describe("a mistake with a rigid body", function()
  it("names its cause", function()
    local yard = start()
    for message, values in pairs {
      ["'w' must be from 0.2"] = { w = 0 },
      ["convex"] = { points = "0 0 20 0 5 5 0 20" },
      ["enclose an area"] = { points = "0 0 10 0 20 0" },
      ["3 to 16 corners"] = { points = { 1, 2 } },
      ["'bounce' must be from 0 to 1"] = { bounce = 2 },
      ["kinematic"] = { type = "kinematik" },
    } do
      assert.error_matches(function() yard.rigid(0, 0, values) end, message, 1, true)
    end
    local hero, crate = yard.body(0, 0), yard.rigid(50, 0)
    assert.error_matches(function() hero:add_component("rigid") end, "cannot have the component 'rigid'")
    assert.error_matches(function() crate.body = { w = 1, h = 1 } end, "cannot have a 'body'")
    assert.error_matches(function() hero:apply_force(1, 1) end, "no component 'rigid'")
    assert.error_matches(function() crate:apply_impulse(0 / 0, 1) end, "'jx' of entity:apply_impulse")
  end)
end)
