local brasa, canvas, test = require("brasa"), require("spec.support.canvas"), require("brasa.test")
local gfx = brasa.gfx

describe("a camera", function()
  local game, scene, camera, hero
  before_each(function()
    local checks = test.png(4, 4, function(x, y) return (x + y) % 2 == 0 and "#ff0000" or "#0000ff" end)
    game, scene = canvas.start({}, { files = { ["checks.png"] = checks } })
    camera = scene.camera
    brasa.entity("hero")
    hero = scene:spawn("hero", { x = 500, y = 500 })
  end)

  it(
    "starts with the world's 0, 0 at the top left",
    function() assert.same({ 0, 0, 64, 64 }, { camera:visible_area() }) end
  )

  it("moves the world's layers, by their parallax, and not the hud", function()
    scene.parallax = { background = 0.5, ground = { 0, 1 } }
    scene.draw = function()
      for layer, color in pairs { world = "#f00", background = "#0f0", ground = "#ff0", hud = "#00f" } do
        gfx.layer(layer)
        gfx.color(color)
        gfx.rect(30, 30, 1, 1)
      end
    end
    camera:teleport(52, 42)
    local picture = game:picture()
    assert.same(
      { "#ff0000", "#00ff00", "#ffff00", "#0000ff" },
      { picture:color(10, 20), picture:color(20, 25), picture:color(30, 20), picture:color(30, 30) }
    )
  end)

  it("jumps to a new target and after a teleport, and otherwise closes the gap smoothly", function()
    local seen
    scene.draw = function() seen = camera:to_world(32, 32) end
    game:step()
    camera:follow(hero, { smoothing = 0.5 })
    game:frame(1.5 / 60)
    assert.equal(500, seen)
    scene:after(0, function() hero:teleport(900, 500) end)
    game:frame(2 / 60)
    assert.equal(900, seen)
    scene.update = function() hero.x = 1000 end
    game:step(30)
    assert.near(1000 - 100 / math.exp(1), camera.x, 1e-6)
  end)

  it("scrolls only when the target leaves the dead zone", function()
    camera:follow(hero, { dead_zone = { w = 40, h = 20 } })
    game:step()
    hero.vx, hero.vy = 60, 60
    game:step(15)
    assert.near(500, camera.x, 1e-9)
    assert.near(505, camera.y, 1e-9)
  end)

  it("stays inside its bounds, and centres bounds smaller than the view", function()
    camera:follow(hero, { bounds = { x = 0, y = 0, w = 510, h = 20 }, zoom = 2 })
    game:step()
    assert.same({ 494, 10 }, { camera.x, camera.y })
  end)

  it("converts between world and screen as it draws, and zooms around a point, at any zoom and angle", function()
    local random, x, y = brasa.random.new(4), 0, 0
    scene.draw = function() gfx.circle(x, y, 1.5 / camera.zoom) end
    for _ = 1, 20 do
      camera.angle = random:number(7)
      camera:teleport(random:number(-999, 999), random:number(-999, 999))
      local screen_x, screen_y = random:integer(4, 60) + 0.5, random:integer(4, 60) + 0.5
      x, y = camera:to_world(screen_x, screen_y)
      camera:zoom_at(random:number(0.2, 5), screen_x, screen_y)
      local back_x, back_y = camera:to_screen(x, y)
      assert.near(0, math.abs(back_x - screen_x) + math.abs(back_y - screen_y), 1e-9)
      assert.same({ screen_x - 1.5, screen_y - 1.5, 3, 3 }, game:picture():bounds())
    end
  end)

  it("shakes by no more than its strength, and comes back to rest", function()
    local largest = 0
    camera:shake(5, 0.5)
    for _ = 1, 30 do
      game:step()
      largest = math.max(largest, math.abs((camera:to_world(0, 0))))
    end
    game:step()
    assert.is_true(largest > 2 and largest <= 5)
    assert.same({ 0, 0 }, { camera:to_world(0, 0) })
  end)

  it("shares the screen with others, under one hud", function()
    scene.draw = function()
      gfx.rect(0, 0, 8, 100)
      gfx.layer("hud")
      gfx.color(1, 0, 0, 0.4)
      gfx.rect(63, 63, 1, 1)
    end
    camera.viewport = { x = 0, y = 0, w = 64, h = 32 }
    local map =
      scene:add_camera { viewport = { x = 32, y = 32, w = 32, h = 16 }, x = 0, y = 0, zoom = 0.5, background = "#00f" }
    local picture = game:picture()
    assert.same(
      { ["#ffffff"] = 256 + 32, ["#0000ff"] = 512 - 32, ["#660000"] = 1, ["#000000"] = 4096 - 769 },
      picture:histogram()
    )
    assert.equal("#ffffff", picture:color(48, 40))
    scene:remove_camera(map)
    assert.is_nil(game:picture():bounds("#0000ff"))
  end)

  it("keeps pixel art crisp and its target still while it glides by fractions of a pixel", function()
    game:resize(192, 192)
    scene.draw = function() gfx.draw(gfx.image("checks.png"), 510, 480) end
    brasa.entity("dot", { sprite = gfx.new_image(3, 3, function() return "#fff" end), vx = 13.7, vy = 7.3 })
    camera:follow(scene:spawn("dot", { x = 500, y = 500 }))
    local still, places = game:picture("window"):bounds("#ffffff"), {}
    for _ = 1, 40 do
      game:frame(1 / 75)
      local picture = game:picture("window")
      local counts = picture:histogram()
      assert.same(still, picture:bounds("#ffffff"))
      assert.same({ 72, 72, 192 * 192 - 144 - 81 }, { counts["#ff0000"], counts["#0000ff"], counts["#000000"] })
      places[picture:bounds("#ff0000")[1] % 3 + 1] = true
    end
    assert.same({ true, true, true }, places)
  end)

  it("names a bad field", function()
    assert.equal(
      "bad camera field 'zoom': expected a number above 0, got 0",
      canvas.mistake(function() camera.zoom = 0 end)
    )
    assert.equal("unknown camera field 'zom'; did you mean 'zoom'?", canvas.mistake(function() camera.zom = 2 end))
  end)
end)
