local brasa, canvas, test = require("brasa"), require("spec.support.canvas"), require("brasa.test")
local sheets, sounds = require("spec.support.sheets"), require("spec.support.sounds")

describe("the component", function()
  local game, scene
  before_each(function()
    local files = { ["red.png"] = test.png(4, 4, "#ff0000"), ["hum.wav"] = sounds.tone(440, 0.2) }
    game, scene = canvas.start({}, { files = files })
  end)

  it("sprite is the entity's own sprite", function()
    local entity = scene:spawn("entity", { x = 10, y = 10, ["sprite.source"] = "red.png", ["sprite.scale_x"] = 2 })
    assert.same({ 6, 8, 8, 4 }, game:picture():bounds("#ff0000"))
    entity.opacity = 0.5
    assert.equal(0.5, entity:get("sprite.opacity"))
    entity:remove_component("sprite")
    assert.is_nil(game:picture():bounds("#800000"))
    assert.is_false(entity.sprite)
  end)

  it("shape is drawn in its entity's turn, with its angle and scale", function()
    local fields =
      { x = 32, y = 32, angle = math.pi / 2, scale = 2, ["shape.size"] = { 10, 4 }, ["shape.color"] = "#00f" }
    local entity = scene:spawn("entity", fields)
    scene:spawn("entity", { x = 32, y = 32, sprite = "red.png" })
    local picture = game:picture()
    assert.same({ 28, 22, 8, 20 }, picture:bounds("#0000ff"))
    assert.equal("#ff0000", picture:color(32, 32))
    entity:remove_component("shape")
    assert.is_nil(game:picture():bounds("#0000ff"))
  end)

  it("text draws what gfx.text would", function()
    scene:spawn("entity", { x = 32, y = 32, ["text.value"] = "Hi", ["text.size"] = 20, ["text.color"] = "#0f0" })
    local picture = game:picture()
    local expected = canvas.draw(function()
      brasa.gfx.color("#0f0")
      brasa.gfx.use_font(brasa.gfx.font("sans", 20))
      brasa.gfx.text("Hi", 32, 32, "center", "middle")
    end)
    assert.truthy(picture:bounds("#00ff00"))
    assert.same(expected:histogram(), picture:histogram())
  end)

  it("camera makes the scene's camera follow its entity", function()
    local entity = scene:spawn("entity", { x = 500, vx = 60, ["camera.zoom"] = 2 })
    game:step(3)
    assert.same({ 503, 2 }, { scene.camera.x, scene.camera.zoom })
    entity:remove_component("camera")
    game:step()
    assert.equal(503, scene.camera.x)
  end)

  it("body collides as the entity's own body does", function()
    scene.gravity = 600
    scene:spawn("entity", { y = 50, ["body.type"] = "static", ["body.size"] = { 100, 10 } })
    local crate, ramp =
      scene:spawn("entity", { components = { "body" } }), scene:spawn("entity", { x = 300, ["body.slope"] = "up" })
    game:step(60)
    assert.same(
      { 37, true, 16, "static" },
      { crate.y, crate:get("body.on_floor"), crate:get("body.h"), ramp.body.type }
    )
    crate:remove_component("body")
    assert.is_nil(crate.body)
  end)

  it("action reads the player's input", function()
    brasa.input.bind { move = { left = "a", right = "d", up = "w", down = "s" } }
    local entity = scene:spawn("entity", { ["action.name"] = "move" })
    game:hold("w")
    game:step()
    assert.same({ true, 0, -1 }, { entity:get("action.held"), entity:get("action.x"), entity:get("action.y") })
    assert.equal("'action.x' cannot be set", canvas.mistake(function() entity:set("action.x", 1) end))
  end)

  it("sound is heard from its entity's side until that dies", function()
    local entity = scene:spawn("entity", { x = 47, y = 32, ["sound.path"] = "hum.wav", ["sound.loop"] = true })
    local left, right = game:listen(20):part(0.25, 0.3):peak()
    assert.is_true(right > left * 1.5 and left > 0)
    entity:set("sound.pitch", 2)
    assert.near(880, game:listen(12):part(0.1, 0.2):frequency(), 10)
    entity:die()
    assert.same({ 0, 0 }, { game:listen(12):part(0.1, 0.2):peak() })
  end)

  it("animation controls the entity's animator", function()
    local hero
    game, hero = sheets.start {
      sprite = { image = "hero.png", w = 4, animations = { idle = "0", walk = "4-7" } },
      overrides = { ["animation.clip"] = "walk", ["animation.speed"] = 10, ["animation.frame"] = 2 },
    }
    game:step(7)
    assert.same({ 6, 3, "walk" }, { sheets.shown(game), hero:get("animation.frame"), hero:get("animation.clip") })
    hero:set("animation.playing", false)
    game:step(30)
    assert.equal(6, sheets.shown(game))
  end)

  it("debug draws wireframes and times each system until it is removed", function()
    local entity = scene:spawn("debug", { x = 32, y = 32, show_times = false })
    game:step(30)
    assert.is_true(entity:get("debug.times").draw_entities > 0)
    assert.truthy(game:picture():color(38, 31) ~= "#000000" or game:picture():color(38, 32) ~= "#000000")
    entity:die()
    assert.same({ ["#000000"] = 64 * 64 }, game:picture():histogram())
    assert.is_nil(require("brasa.schedule").watch)
  end)
end)

describe("deferred work", function()
  it("runs once, in order, after every plugin and setup", function()
    local log = {}
    local function note(word)
      return function() table.insert(log, word) end
    end
    local game = test.start(function()
      brasa.defer(note("top"))
      brasa.plugin { name = "late", initialize = note("initialize") }
      brasa.scene("level", {
        update = note("update"),
        enter = function()
          brasa.defer(function() brasa.defer(note("again")) end)
          brasa.defer(note("deferred"))
          note("enter")()
        end,
      })
    end)
    game:step(2)
    assert.same({ "initialize", "enter", "top", "deferred", "update", "again", "update" }, log)
  end)
end)

describe("a spawner", function()
  local game, scene
  before_each(function()
    game, scene = canvas.start {}
    brasa.entity("tree")
  end)

  local function places(spawner)
    local list = {}
    for index, tree in ipairs(spawner:get("spawner.members")) do
      list[index] = { tree.x, tree.y }
    end
    return list
  end

  it("keeps its group inside its area and apart, the same for the same seed", function()
    local fields = { x = 100, of = "tree", count = 40, size = { 200, 100 }, spacing = 12, seed = 7 }
    local spawner = scene:spawn("spawner", fields)
    local list = places(spawner)
    assert.equal(40, #list)
    for index, place in ipairs(list) do
      assert.is_true(place[1] >= 0 and place[1] <= 200 and math.abs(place[2]) <= 50)
      for other = 1, index - 1 do
        assert.is_true((place[1] - list[other][1]) ^ 2 + (place[2] - list[other][2]) ^ 2 >= 144)
      end
    end
    assert.same(list, places(scene:spawn("spawner", fields)))
    spawner:set("spawner.seed", 8)
    assert.are_not.same(list, places(spawner))
    spawner:die()
    assert.equal(40, scene:count("tree"))
  end)

  it("stops when its area is full", function()
    scene:spawn("spawner", { of = "tree", count = 1000000, size = 10, spacing = 50 })
    assert.equal(1, scene:count("tree"))
  end)

  it("keeps those that have not left the ground on a terrain that is reshaped or moved", function()
    local hills = scene:spawn("terrain", { y = 100 })
    brasa.entity("rock", { body = { w = 8, h = 8, type = "static" } })
    local fields = { x = 500, of = "rock", count = 9, size = { 900, 900 }, spacing = 20, place = "surface", lift = 4 }
    local spawner = scene:spawn("spawner", fields)
    game:step()
    local rocks = spawner:get("spawner.members")
    rocks[1].y = -300
    for _, edit in ipairs { { "terrain.seed", 5 }, { "terrain.points", "0 80, 900 -90" }, { "transform.y", 150 } } do
      hills:set(edit[1], edit[2])
      game:step()
      assert.equal(-300, rocks[1].y)
      for index = 2, 9 do
        assert.near(scene:ground_at(rocks[index].x) - 4, rocks[index].y, 1e-3)
      end
    end
  end)

  it("scatters its group on the gentle parts of a terrain, at several sizes", function()
    local hills = scene:spawn("terrain", { ["terrain.solid"] = false })
    scene:spawn(
      "spawner",
      { x = 1000, w = 2000, of = "tree", count = 30, terrain = hills, max_slope = 0.1, scales = { 2, 3 } }
    )
    game:step()
    assert.equal(30, scene:count("tree"))
    for tree in scene:each("tree") do
      local y, slope = scene:ground_at(tree.x, hills)
      assert.is_true(y == tree.y and math.abs(slope) <= math.tan(0.1) and tree.scale >= 2 and tree.scale <= 3)
    end
  end)

  it("stands its group on static rigid bodies, and passes through dynamic ones", function()
    scene:spawn("rigid", { y = 50, size = "500 20", ["rigid.type"] = "static" })
    scene:spawn("rigid", { y = -50, size = "500 20" })
    scene:spawn("spawner", { of = "tree", count = 5, size = 400, place = "surface" })
    game:step()
    assert.equal(5, scene:count("tree"))
    for tree in scene:each("tree") do
      assert.near(40, tree.y, 1e-3)
    end
  end)

  it("stands its group on ground that is made after it", function()
    scene:spawn("spawner", { of = "tree", count = 5, size = 400, place = "surface", lift = 3, align = true })
    scene:spawn("entity", { ["body.slope"] = "up", ["body.size"] = 100 })
    scene:spawn("entity", { y = -100, ["body.size"] = { 300, 10 } })
    game:step()
    assert.equal(5, scene:count("tree"))
    for tree in scene:each("tree") do
      assert.near(-tree.x - 3, tree.y, 1e-4)
      assert.near(-math.pi / 4, tree.angle, 1e-6)
    end
  end)
end)
