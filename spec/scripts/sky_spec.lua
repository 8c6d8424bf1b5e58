local canvas, gfx, test = require("spec.support.canvas"), require("brasa.gfx"), require("brasa.test")
local render = require("brasa.host.render")

local function red(picture, x, y) return (picture:rgba(x, y)) end

local function plain_sky(scene, fields)
  fields["sky.sun"], fields["sky.clouds"], fields["sky.stars"] = false, 0, 0
  return scene:spawn("sky", fields)
end

local function ground()
  gfx.rect(0, 48, 64, 16)
  gfx.layer("effect")
  gfx.rect(60, 60, 4, 4)
end

describe("a sky", function()
  it("runs through its gradient from the top to the horizon, with one pass at noon", function()
    local game, scene = canvas.start {}
    plain_sky(scene, { ["sky.colors"] = "#000 #f00", ["sky.horizon"] = 0.5 })
    local picture = game:picture()
    for _, y in ipairs { 0, 15, 31, 50 } do
      assert.near(math.min((y + 0.5) / 32, 1) * 255, red(picture, 9, y), 1)
    end
    assert.equal(1, (render.statistics()))
  end)

  it("repeats a panorama sideways, at a share of the camera's speed", function()
    local image = test.png(32, 64, function(x) return x < 4 and "#ff0000" or "#00000000" end)
    local game, scene = canvas.start({}, { files = { ["far.png"] = image } })
    plain_sky(scene, { ["sky.colors"] = "#00f", ["sky.panorama"] = "far.png", ["sky.parallax"] = 0.1 })
    assert.same({ 0, 0, 36, 64 }, game:picture():bounds("#ff0000"))
    scene.camera:teleport(32 + 100, 32)
    assert.same({ 22, 0, 36, 64 }, game:picture():bounds("#ff0000"))
    assert.same({ ["#ff0000"] = 512, ["#0000ff"] = 3584 }, game:picture():histogram())
  end)

  it("turns to night, which dims the world but not the sky again, nor the layer 'effect'", function()
    local game, scene = canvas.start { draw = ground }
    local sky = plain_sky(scene, { ["sky.day_length"] = 2 })
    assert.equal("#ffffff", game:picture():color(8, 56))
    game:step(65)
    assert.near(1, sky:get("sky.hour"), 1e-9)
    local picture = game:picture()
    assert.same({ "#3c4878", "#ffffff" }, { picture:color(8, 56), picture:color(62, 62) })
    sky:set("sky.lighting", 0)
    assert.near(select(3, game:picture():rgba(8, 40)), select(3, picture:rgba(8, 40)), 1)
  end)

  it("refuses a missing panorama and a wrong colour when they are set", function()
    local _, scene = canvas.start {}
    assert.matches("no such file", canvas.mistake(function() scene:spawn("sky", { ["sky.panorama"] = "a.png" }) end))
    assert.matches("'sky.colors'", canvas.mistake(function() scene:spawn("sky", { ["sky.colors"] = "#000 red" }) end))
  end)
end)

describe("a light", function()
  it("adds to the ambient light around its entity, in each camera", function()
    local game, scene = canvas.start { background = "#fff" }
    scene:spawn("ambient", { ["ambient.color"] = "#333" })
    scene:spawn(
      "light",
      { x = 110.5, y = 20.5, ["light.color"] = "#f00", ["light.radius"] = 8, ["light.intensity"] = 0.5 }
    )
    scene.camera.viewport = { x = 0, y = 0, w = 32, h = 64 }
    scene.camera:teleport(116, 32)
    scene
      :add_camera({ viewport = { x = 32, y = 0, w = 32, h = 64 }, zoom = 2, angle = math.pi / 2 })
      :teleport(100.25, 20.25)
    local picture = game:picture()
    assert.near(51 + 128, red(picture, 10, 20), 1)
    assert.near(51 + 128, red(picture, 48, 11), 1)
    assert.near(51 + 128 * 0.375, red(picture, 14, 20), 1)
    assert.same({ "#333333", 51 }, { picture:color(20, 20), (select(2, picture:rgba(10, 20))) })
  end)
end)

describe("fog", function()
  local function fog(fields, definition)
    local game, scene = canvas.start(definition or {})
    fields["fog.color"], fields["fog.depth"], fields["fog.noise"] = "#f00", 20, fields["fog.noise"] or 0
    return game, scene:spawn("fog", fields)
  end

  it("thickens below its entity, linearly or exponentially", function()
    local linear = fog({ y = 20.5 }):picture()
    local exponential = fog({ y = 20.5, ["fog.mode"] = "exponential" }):picture()
    for _, depth in ipairs { -5, 0, 5, 10, 20, 30 } do
      local share = math.max(depth, 0) / 20
      assert.near(255 * math.min(share, 1), red(linear, 7, 20 + depth), 1)
      assert.near(255 * (1 - math.exp(-3 * share)), red(exponential, 7, 20 + depth), 1)
    end
  end)

  it("thickens away from the middle of the view, or from an entity", function()
    local game, entity = fog { x = 4.5, y = 4.5, ["fog.by"] = "distance", ["fog.start"] = 5 }
    game:scene().camera:teleport(1000, 0)
    assert.same({ 0, 255 }, { red(game:picture(), 32, 32), red(game:picture(), 2, 32) })
    game:scene().camera:teleport(32, 32)
    entity:set("fog.center", entity)
    assert.near(128, red(game:picture(), 13, 16), 1)
  end)

  it("veils its own layer and not those in front", function()
    local draw = function() gfx.rect(0, 0, 8, 8) end
    assert.equal("#ff0000", fog({ y = -50 }, { draw = draw }):picture():color(4, 4))
    assert.equal("#ffffff", fog({ y = -50, layer = "background" }, { draw = draw }):picture():color(4, 4))
  end)

  it("has wisps that drift", function()
    local game = fog { y = 20, ["fog.noise"] = 1, ["fog.noise_size"] = 30 }
    local before = game:picture()
    assert.are_not.equal(before:color(5, 30), before:color(40, 30))
    game:step(60)
    assert.are_not.equal(before.bytes, game:picture().bytes)
  end)
end)
