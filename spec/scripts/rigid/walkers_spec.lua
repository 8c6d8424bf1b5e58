local start = require("spec.support.yard")

describe("a swept body among rigid ones", function()
  it("lands on a crate, stands on it and jumps off", function()
    local yard = start(600)
    yard.floor()
    local crate, hero = yard.rigid(0, -8), yard.body(0, -60, { name = "hero" })
    yard.step(60)
    yard.step(60, nil, function() assert.is_true(hero.on_floor) end)
    assert.near(-21, hero.y, 0.06)
    assert.near(0, crate.x, 0.01)
    assert.equal(1, #yard.log)
    hero.vy = -200
    yard.step()
    assert.same({ false, -190 }, { hero.on_floor, hero.vy })
  end)

  it("pushes a light crate along, but not a heavy one", function()
    local yard = start(600)
    yard.floor()
    local light, heavy = yard.rigid(20, -8, { mass = 20, friction = 0.3 }), yard.rigid(-220, -8, { mass = 5000 })
    local right, left = yard.body(0, -5), yard.body(-200, -5)
    yard.step(120, function()
      right.vx, left.vx = 60, -60
    end)
    -- In each tick the hero's 100 x (60 - v) makes up for what friction takes from the crate, 20 x 0.3 x 10.
    assert.near(59.4, light.vx, 0.1)
    assert.near(light.x - 13, right.x, 0.1)
    assert.near(-220, heavy.x, 0.1)
    assert.near(-207, left.x, 0.1)
    assert.is_true(left.on_wall and right.on_floor)
  end)

  it("weighs on what it stands on by its area, or its swept_mass", function()
    local yard = start(600)
    local scale = yard.rigid(0, 0, { w = 40, h = 4, mass = 50 })
    local joint = yard.joint(0, 0, { type = "weld", a = scale })
    local hero = yard.body(0, -7)
    yard.step(60)
    assert.near(150 * 600, joint:get("joint.force"), 10)
    hero:set("swept_mass.value", 250)
    yard.step(60)
    assert.near(300 * 600, joint:get("joint.force"), 10)
  end)

  it("is carried by a moving rigid body", function()
    local yard = start(600)
    local raft = yard.rigid(0, 0, { w = 60, h = 10, type = "kinematic" })
    local hero = yard.body(0, -10)
    yard.step(2)
    yard.step(120, function(tick)
      raft.vx, raft.vy = 40, tick < 60 and -50 or 50
    end, function()
      assert.is_true(hero.on_floor)
      assert.near(raft.x, hero.x, 1e-6)
      assert.near(raft.y - 10, hero.y, 1e-6)
    end)
  end)

  it("crosses a rope bridge without leaving it, and presses it down", function()
    local yard = start(600)
    yard.box(-100, -2, 100, 50)
    yard.box(200, -2, 100, 50)
    local planks = yard.bridge(10)
    yard.step(240)
    local unloaded, lowest = planks[5].y, 0
    local hero = yard.body(-20, -7, { ["swept_mass.value"] = 400 })
    yard.step(2)
    yard.step(240, function() hero.vx = 60 end, function()
      assert.is_true(hero.on_floor)
      assert.is_false(hero.on_wall)
      lowest = math.max(lowest, planks[5].y)
    end)
    assert.near(220, hero.x, 5) -- the planks carry it a little as they rock
    assert.near(-7, hero.y, 1e-6)
    assert.is_true(lowest > unloaded + 0.5)
    yard.step(240, function() hero.vx = 0 end)
    assert.near(unloaded, planks[5].y, 0.5)
  end)

  it("holds up a crate that falls on it, and is shoved by a heavy one", function()
    local yard = start(600)
    yard.floor()
    local porter, hat = yard.body(0, -5, { name = "porter" }), yard.rigid(0, -40, { w = 8, h = 8 })
    local victim, ram = yard.body(100, -5), yard.rigid(80, -8, { type = "kinematic" }, { vx = 30 })
    yard.step(120)
    assert.same({ 0, -5 }, { porter.x, porter.y })
    assert.near(-14, hat.y, 0.1)
    assert.equal(2, #yard.log)
    assert.near(ram.x + 13, victim.x, 1e-5)
  end)

  it("pushes a crate over hills with the platformer controller", function()
    local yard = start(800)
    yard.scene:spawn("terrain", { y = 100, ["terrain.width"] = 2000, ["terrain.amplitude"] = 20 })
    local crate = yard.rigid(130, yard.scene:ground_at(130) - 14, { w = 24, h = 12, density = 0.2, friction = 0.3 })
    local hero = yard.body(
      100,
      yard.scene:ground_at(100) - 10,
      { ["platformer.move"] = "", ["platformer.jump"] = "" },
      { h = 14 }
    )
    yard.step(30)
    yard.step(300, function() hero:set("platformer.wish_x", 1) end)
    assert.is_true(hero.x > 400)
    assert.is_true(crate.x > hero.x)
  end)

  it("never ends up in a rigid body, and none leaves the room", function()
    local legend = { ["#"] = { solid = true }, ["."] = {} }
    for seed = 1, tonumber(os.getenv("RIGID_SEEDS")) or 3 do
      local yard, list, rows = start(800), {}, {}
      math.randomseed(seed)
      for row = 1, 12 do
        rows[row] = "#" .. ((row == 1 or row == 12) and "#" or "."):rep(12) .. "#"
      end
      yard.scene:load_map { tile = 16, rows = rows, legend = legend }
      for index = 1, 16 do
        local shape = index % 3 == 0 and { radius = math.random(3, 8), bounce = 0.5 } or { w = math.random(6, 16) }
        shape.density = 0.5
        list[index] =
          yard.rigid(8 + index % 8 * 22 + 22, index > 8 and 100 or 70, shape, { vx = math.random(-900, 900) })
      end
      local hero, heading = yard.body(100, 30, nil, { h = 14 }), 0
      yard.step(400, function(tick)
        if tick % 40 == 0 then heading = math.random(-1, 1) end
        if hero.on_floor and math.random() < 0.03 then hero.vy = -250 end
        hero.vx = heading * 90
      end, function(tick)
        local where = ("seed %d, tick %d"):format(seed, tick)
        assert.equal(1, #yard.scene:query_rect(hero.x - 2, hero.y - 4, 4, 8), where)
        for _, each in ipairs(list) do
          assert(
            each.x > 16 and each.x < 208 and each.y > 16 and each.y < 176,
            ("%s: %g, %g"):format(where, each.x, each.y)
          )
        end
      end)
      yard.game:stop()
    end
  end)
end)
