local brasa, test = require("brasa"), require("brasa.test")

local game, scene, lake, log

local function start()
  log = {}
  game = test.start(function()
    brasa.setup { width = 320, height = 180, id = "lake" }
    brasa.input.bind { move = { left = "left", right = "right", up = "up", down = "down" }, jump = "space" }
    brasa.entity("float", {
      body = { w = 10, h = 20 },
      on_water_enter = function(_, water) table.insert(log, "in " .. water.kind) end,
      on_water_exit = function(_, water) table.insert(log, "out " .. tostring(water and water.kind)) end,
    })
    brasa.scene("level", { gravity = 1500, carry_on = true })
  end)
  scene = game:scene()
  lake = scene:spawn("water", { x = 160, y = 300, size = { 2000, 400 }, ["water.wave_height"] = 0 })
end

describe("water", function()
  before_each(start)

  it("floats a body at the depth that its density gives, and lets a denser one sink", function()
    local floats = {}
    for index, density in ipairs { 0.25, 0.5, 0.9, 3 } do
      floats[index] = scene:spawn("float", { x = index * 30, y = 60, ["buoyant.density"] = density })
    end
    game:step(100)
    assert.is_true(table.remove(floats).y > 350)
    game:step(1100)
    for _, float in ipairs(floats) do
      assert.near(float:get("buoyant.density"), float:get("submerged.share"), 0.002)
      assert.near(90 + 20 * float:get("buoyant.density"), float.y, 0.04)
    end
  end)

  it("floats rigid bodies of each shape by their density, and levels a raft", function()
    local shapes = {
      { ["rigid.w"] = 80, ["rigid.h"] = 12, ["rigid.density"] = 0.5, angle = 0.9 },
      { ["rigid.radius"] = 15, ["rigid.density"] = 0.3 },
      { ["rigid.points"] = { -30, -8, 30, -8, 20, 8, -20, 8 }, ["rigid.density"] = 0.6 },
      { ["rigid.density"] = 9, ["buoyant.density"] = 0.8 },
    }
    for index, fields in ipairs(shapes) do
      fields.x, fields.y = index * 200, 60
      shapes[index] = scene:spawn("rigid", fields)
    end
    local buoy = scene:spawn("rigid", { y = 200, ["rigid.sensor"] = true })
    game:step(900)
    for index, share in ipairs { 0.5, 0.3, 0.6, 0.8 } do
      assert.near(share, shapes[index]:get("submerged.share"), 0.01)
    end
    assert.near(0, math.sin(shapes[1].angle), 0.01)
    assert.near(100, shapes[1].y, 0.1)
    assert.equal(200, buoy.y)
  end)

  it("drags a body to the speed of its current, once however many waters overlap", function()
    lake:set("water.current", { 30, 0 })
    scene:spawn("water", { x = 160, y = 300, size = 400 })
    local float = scene:spawn("float", { x = 100, y = 300, vx = 130, ["buoyant.density"] = 1 })
    game:step(15)
    assert.near(30 + 100 / math.exp(1), float.vx, 1e-6)
    assert.near(300, float.y, 1e-6)
  end)

  it("tells of entering and leaving, also when it dies", function()
    local float = scene:spawn("float", { y = 200 })
    game:step(3)
    float:teleport(0, 0)
    game:step()
    assert.is_false(float:has_component("submerged"))
    game:step_until(function() return log[3] end)
    lake:die()
    game:step()
    assert.same({ "in water", "out water", "in water", "out nil" }, log)
  end)

  it("leaves triggers and platforms alone", function()
    local lift = scene:spawn("float", { y = 200, vx = 10, body = { w = 10, h = 10, type = "kinematic" } })
    scene:spawn("float", { y = 200, body = { w = 10, h = 10, trigger = true } })
    game:step(5)
    assert.same({ 10, 0, 0 }, { lift.vx, lift.vy, #log })
  end)

  it("lets a platformer swim, dive, float back up and leap out", function()
    local hero = scene:spawn("float", { y = 104, components = { "platformer" } })
    game:hold("down")
    game:step(60)
    assert.equal(4, hero:get("platformer.state"))
    assert.near(230, hero.y, 20)
    game:release("down")
    game:step(400)
    assert.near(104, hero.y, 0.1)
    game:hold("jump")
    game:step(20)
    assert.is_true(hero.y < 40)
  end)

  it("ripples where something falls in, and grows calm", function()
    local function is_level()
      local picture = game:picture()
      for x = 0, 319 do
        if picture:color(x, 97) ~= "#000000" or picture:color(x, 102) == "#000000" then return false end
      end
      return true
    end
    game:step()
    assert.is_true(is_level())
    scene:spawn("float", { x = 160, y = 80, vy = 400, ["buoyant.density"] = 5 })
    game:step(20)
    assert.is_false(is_level())
    game:step(180)
    assert.is_true(is_level())
  end)

  it("mirrors what lies above it, more faintly with depth", function()
    function scene.draw()
      brasa.gfx.color("#f00")
      brasa.gfx.rect(100, 50, 20, 30)
    end
    lake:add_component("water", { color = "#000", reflection = 1, clarity = 100 })
    game:step()
    local picture = game:picture()
    assert.equal("#c60000", picture:color(110, 125))
    assert.equal("#a20000", picture:color(110, 145))
    for _, outside in ipairs { { 110, 114 }, { 110, 152 }, { 95, 130 } } do
      assert.equal("#000000", picture:color(unpack(outside)))
    end
  end)

  it("carries on with what is in it, and with the ground beneath", function()
    scene:spawn("terrain", { x = -100, y = 200, ["terrain.amplitude"] = 0 })
    scene:spawn("float", { y = 150, ["buoyant.density"] = 5 })
    game:step(2)
    game:restart()
    log = {}
    game:step(100)
    assert.same({ 190, 0 }, { game:scene():first("float").y, #log })
  end)
end)
