local brasa, test = require("brasa"), require("brasa.test")

local game, scene, camera, hero

local function start()
  game = test.start(function()
    brasa.setup { width = 400, height = 200 }
    brasa.entity("thing")
    brasa.scene("level")
  end)
  scene = game:scene()
  camera, hero = scene.camera, scene:spawn("thing", { x = 1000, y = 500 })
end

describe("a follow camera", function()
  local rig
  before_each(function()
    start()
    rig = scene:spawn("follow_camera", { ["follow_camera.target"] = hero, offset = "0 -30" })
  end)

  it("starts on its target, and looks the way that it last went", function()
    assert.same({ 1000, 470 }, { camera.x, camera.y })
    for _, side in ipairs { 1, -1 } do
      hero.vx = 100 * side
      game:step(400)
      hero.vx = 0
      game:step(120)
      assert.near(90 * side, camera.x - hero.x, 0.01)
    end
  end)

  it("jumps with a teleport", function()
    game:step(2)
    hero:teleport(-3000, 0)
    game:step()
    assert.same({ -3000, -30 }, { camera.x, camera.y })
  end)

  it("stays level through a jump, but follows one that is higher than its slack", function()
    scene.gravity, hero.body = 1000, { w = 10, h = 10 }
    scene:spawn("thing", { x = 1000, y = 510, body = { w = 100, h = 10, type = "static" } })
    game:step(2)
    hero.vy = -400
    game:step(24)
    assert.is_true(hero.y < 430)
    assert.equal(470, camera.y)
    hero.vy = -600
    game:step(30)
    assert.is_true(camera.y < 400)
  end)

  it("stays when its target dies, and lets go of the camera when it does", function()
    hero:die()
    game:step(2)
    assert.equal(1000, camera.x)
    rig:die()
    assert.is_nil(camera.target)
  end)
end)

describe("an orbit camera", function()
  before_each(start)

  local function quarter_turn()
    game:touch(280, 100)
    game:step()
    for part = 1, 6 do
      game:touch(200 + 80 * math.cos(part * math.pi / 12), 100 + 80 * math.sin(part * math.pi / 12))
      game:step()
    end
    game:lift()
  end

  it("keeps the point that is dragged under the pointer", function()
    scene:spawn("orbit_camera", { ["orbit_camera.target"] = hero, ["orbit_camera.coasting"] = 0 })
    quarter_turn()
    game:step(10)
    local x, y = camera:to_screen(1080, 500)
    assert.near(200, x, 1)
    assert.near(180, y, 1)
  end)

  it("coasts to a stop after a flick", function()
    scene:spawn("orbit_camera", { ["orbit_camera.target"] = hero })
    quarter_turn()
    game:step(200)
    local angle = camera.angle
    game:step()
    assert.is_true(angle < -3)
    assert.near(angle, camera.angle, 1e-6)
  end)

  it("zooms with the wheel, within its limits", function()
    scene:spawn("orbit_camera", { x = 5, y = 6 })
    game:scroll(-2)
    game:step(90)
    assert.near(1.44, camera.zoom, 1e-6)
    game:scroll(50)
    game:step(90)
    assert.near(0.25, camera.zoom, 1e-6)
    assert.same({ 5, 6 }, { camera.x, camera.y })
  end)
end)
