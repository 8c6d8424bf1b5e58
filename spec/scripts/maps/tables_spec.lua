local brasa, test = require("brasa"), require("brasa.test")
local canvas, maps = require("spec.support.canvas"), require("spec.support.maps")
local render = require("brasa.host.render")

local RED, GREEN, BLUE = maps.RED, maps.GREEN, maps.BLUE
local LEGEND = { ["#"] = { solid = true, color = RED }, ["."] = {} }

local function walls(rows) return { tile = 8, rows = rows, legend = LEGEND } end

describe("a map from a table", function()
  it("draws characters as colours, tiles and images, and nothing for one that has no look", function()
    local legend = { c = { color = GREEN }, t = { tile = 4 }, ["é"] = { image = "dot.png" }, ["#"] = { solid = true } }
    local files = { ["dot.png"] = test.png(8, 12, BLUE) }
    local picture =
      maps.start({ tile = 8, tileset = "tiles.png", rows = { "ct##", "###é" }, legend = legend }, files):picture()
    assert.equal("GGGG", maps.corners(picture, 0, 0))
    assert.equal("RGBW", maps.corners(picture, 8, 0))
    assert.equal("....", maps.corners(picture, 16, 0))
    assert.equal(BLUE, picture:color(24, 4)) -- a tall image stands on its cell
    assert.equal(maps.BLACK, picture:color(24, 3))
  end)

  it("takes rows of numbers, in layers that lie behind the entities on their draw layer", function()
    local game, _, scene = maps.start({
      tile = 8,
      tileset = "tiles.png",
      layers = {
        { rows = { { 1, 1, 1 } } },
        { rows = { { 0, 2, 0 } }, layer = "world" },
        { rows = { { 0, 0, 3 } }, layer = "world_front" },
      },
    }, nil, { bar = { draw = function() brasa.gfx.rect(0, 0, 24, 4) end } })
    scene:spawn("bar")
    local picture = game:picture()
    assert.same(
      { "WWRR", "WWGG", "BBBB" },
      { maps.corners(picture, 0, 0), maps.corners(picture, 8, 0), maps.corners(picture, 16, 0) }
    )
  end)

  it("animates tiles by the scene's time", function()
    local game =
      maps.start { tile = 8, tileset = "tiles.png", rows = { { 1 } }, legend = { { frames = { 2, 3 }, fps = 10 } } }
    game:step(5)
    assert.equal(GREEN, game:picture():color(0, 0))
    game:step(1)
    assert.equal(BLUE, game:picture():color(0, 0))
    game:step(6)
    assert.equal(GREEN, game:picture():color(0, 0))
  end)

  it("gets and sets tiles, which changes the picture and the collision", function()
    local game, map = maps.start(walls { "#.", ".." })
    assert.equal(RED, game:picture():color(0, 0))
    map:set(0, 0, nil)
    map:set(1, 1, "#")
    assert.same({ 8, 8, 8, 8 }, game:picture():bounds(RED))
    assert.same({ nil, "#", "." }, { map:get(0, 0), map:get(1, 1), (map:get(1, 0)) })
    assert.same({ false, true }, { map:is_solid(4, 4), map:is_solid(12, 12) })
    assert.is_nil((map:get(-5, 100)))
  end)

  it("converts between the world and cells", function()
    local _, map = maps.start { tile = { 8, 4 }, width = 5, height = 3 }
    assert.same({ 2, 1 }, { map:to_cell(16, 7.9) })
    assert.same({ -1, -1 }, { map:to_cell(-0.1, -0.1) })
    assert.same({ 20, 6 }, { map:to_world(2, 1) })
    assert.same({ x = 0, y = 0, w = 40, h = 12 }, map.bounds)
  end)

  it("tells what is solid, which trigger lies where, and a tile's properties", function()
    local legend =
      { ["/"] = { slope = "up" }, ["-"] = { one_way = true }, ["~"] = { trigger = "lava", properties = { heat = 3 } } }
    local _, map = maps.start { tile = 8, rows = { "/-~" }, legend = legend }
    assert.same(
      { false, true, false, false },
      { map:is_solid(2, 2), map:is_solid(6, 6), map:is_solid(12, 4), map:is_solid(20, 4) }
    )
    assert.equal("lava", map:trigger_at(16, 0))
    assert.is_nil(map:trigger_at(24, 0))
    assert.equal(3, map:tile_properties(2, 0).heat)
  end)

  it("stops bodies, and tells them of its triggers", function()
    local met
    local kinds =
      { ball = { body = { w = 4, h = 4 }, vx = 300, on_trigger_enter = function(_, other) met = other end } }
    local legend = { o = { spawn = "ball" }, ["~"] = { trigger = "water" }, ["#"] = { solid = true } }
    local game, map, scene = maps.start({ tile = 8, rows = { "o~#" }, legend = legend }, nil, kinds)
    game:step(10)
    assert.equal(14, scene:first("ball").x)
    assert.same({ "tile", "water", 1, 0 }, { met.kind, met.trigger, met.column, met.row })
    assert.equal(map, met.map)
    map:set(2, 0, nil)
    scene:first("ball").vx = 60
    game:step(10)
    assert.near(24, scene:first("ball").x, 1e-9)
  end)

  it("replaces the scene's map and what that spawned, except what is kept", function()
    local legend = { h = { spawn = "hero" }, c = { spawn = "coin", fields = { worth = 5 } }, ["#"] = LEGEND["#"] }
    local _, old, scene = maps.start({ tile = 8, rows = { "hc#" }, legend = legend }, nil, { hero = {}, coin = {} })
    local hero, coin = scene:first("hero"), scene:first("coin")
    local map = scene:load_map({ tile = 8, rows = { "cch" }, legend = legend }, { keep = { hero } })
    assert.same({ 1, 2, 4, 5 }, { scene:count("hero"), scene:count("coin"), hero.x, scene:first("coin").worth })
    assert.is_false(coin:is_alive())
    assert.equal(map, scene.map)
    assert.equal("this map has been unloaded", canvas.mistake(function() old:get(0, 0) end))
  end)
end)

describe("a tile that a body meets", function()
  it("may load the next map, and always belongs to the present one", function()
    local source, met =
      { tile = 8, rows = { "o.>" }, legend = { o = { spawn = "ball" }, ["."] = {}, [">"] = { trigger = "door" } } }, {}
    local ball = { body = { w = 4, h = 4 }, vx = 240 }
    function ball:on_trigger_enter(other)
      table.insert(met, { other, other.map == self.scene.map })
      self.scene:load_map(source)
    end
    local game, _, scene = maps.start(source, nil, { ball = ball })
    game:step_until(function() return #met == 4 end)
    assert.same({ true, true, true, true, 1 }, { met[1][2], met[2][2], met[3][2], met[4][2], scene:count("ball") })
  end)
end)

describe("drawing a map", function()
  local function checkered()
    local rows = {}
    for row = 1, 40 do
      rows[row] = ("g"):rep(40)
    end
    -- Green has red and blue beside it in the sheet, and black behind it.
    return maps.start { tile = 8, tileset = "tiles.png", rows = rows, legend = { g = { tile = 2 } } }
  end

  for _, zoom in ipairs { 1.9392626, 1.1985223, 0.7310001 } do
    it(("shows no seams at zoom %s, at any camera position"):format(zoom), function()
      local game, _, scene = checkered()
      scene.camera.zoom = zoom
      for step = 1, 60 do
        scene.camera:teleport(100 + step * 1.6180339, 100 + step * (step % 2 == 0 and 0.25 or 1.4142135))
        scene.camera.angle = step > 50 and step or 0
        assert.same({ [GREEN] = 64 * 64 }, game:picture():histogram())
      end
    end)
  end

  it("shows no seams with the linear filter", function()
    local game, _, scene = checkered()
    brasa.gfx.image("tiles.png"):set_filter("linear")
    scene.camera.zoom = 1.9392626
    scene.camera:teleport(100.3, 100.7)
    assert.same({ [GREEN] = 64 * 64 }, game:picture():histogram())
  end)

  it("keeps tiles in step with sprites as the camera glides", function()
    local kinds = { mark = { sprite = "mark.png", x = 20, y = 12 } }
    local game, _, scene = maps.start(walls { "....", "..#.", "...." }, { ["mark.png"] = test.png(8, 8, BLUE) }, kinds)
    scene:spawn("mark")
    scene.camera.zoom = 1.9392626
    for step = 1, 20 do
      scene.camera:teleport(16 + step * 0.137, 12 + step * 0.25)
      assert.is_nil(game:picture():histogram()[RED])
    end
  end)

  it("shows the right cells as the camera scrolls, and through several cameras", function()
    local game, map, scene = maps.start { tile = 8, width = 4096, height = 4096, legend = LEGEND }
    for cell = 0, 4095, 5 do
      map:set(cell, cell, "#")
    end
    scene:add_camera { viewport = { x = 56, y = 0, w = 8, h = 8 }, x = 4, y = 4, zoom = 0.5, background = BLUE }
    for cell = 0, 4095, 455 do
      scene.camera:teleport(cell * 8 + 24, cell * 8 + 24)
      local picture = game:picture()
      assert.same({ "RRRR", "....", "RRRR" }, {
        maps.corners(picture, 8, 8),
        maps.corners(picture, 16, 16),
        cell < 4095 and maps.corners(picture, 48, 48) or "RRRR",
      })
      assert.same({ RED, BLUE }, { picture:color(60, 4), picture:color(56, 0) })
      assert.equal(2, (render.statistics()))
    end
  end)

  it("still covers the ground when tiles are smaller than pixels", function()
    local game, _, scene = checkered()
    scene.camera.zoom = 1 / 32
    scene.camera:teleport(160, 160)
    assert.same({ 27, 27, 10, 10 }, game:picture():bounds(GREEN))
  end)

  it("follows a layer's visibility, opacity and tint", function()
    local game, map =
      maps.start { tile = 8, layers = { { name = "snow", rows = { "w" } } }, legend = { w = { color = "#fff" } } }
    local layer = map:layer("snow")
    layer.tint, layer.opacity = GREEN, 0.2
    assert.equal("#003300", game:picture():color(0, 0))
    layer.visible = false
    assert.is_nil(game:picture():bounds())
  end)

  it("survives any camera", function()
    local game, _, scene = checkered()
    for _, view in ipairs { { 1e300, 0, 1 }, { 0, 0, 1e-300 }, { 100, 100, 1e300 }, { -1e18, 1e18, 1e-17 } } do
      scene.camera.zoom = view[3]
      scene.camera:teleport(view[1], view[2])
      assert.equal(64, game:picture().width)
    end
  end)
end)

describe("a mistake in a map's table", function()
  local cases = {
    { { tile = 0, rows = { "#" } }, "the map: bad 'tile': expected a number above 0, got 0" },
    { { tile = -8, rows = { "#" } }, "the map: bad 'tile': expected a number above 0, got -8" },
    { { tile = 0 / 0, rows = { "#" } }, "the map: bad 'tile': expected a number above 0, got nan" },
    { { tile = "8", rows = { "#" } }, "the map: bad 'tile': expected a number above 0, got \"8\"" },
    { { tile = 8, rows = {} }, "the map: it needs 'rows', or a 'width' and a 'height'" },
    {
      { tile = 8, width = 1e5, height = 1e5 },
      "the map: a map cannot be 100000x100000 cells: the limit is 67108864 in all",
    },
    { { tile = 8, row = {} }, "the map: unknown key 'row'; did you mean 'rows'?" },
    { walls { "##", "#" }, "the map, row 2: it has 1 cells, not 2" },
    { walls { "##", "#x" }, "the map, row 2: the character 'x' in column 2 is not in the legend" },
    {
      { tile = 8, tileset = "tiles.png", rows = { { 1, 5 } } },
      "the map, row 1: the tile 5 is not in the tileset, which has 4",
    },
    {
      { tile = 8, rows = { "#" }, legend = { ["#"] = { soild = true } } },
      "the map's legend, at \"#\": unknown key 'soild'; did you mean 'solid'?",
    },
    {
      { tile = 8, rows = { "#" }, legend = { ["#"] = { spawn = "her0" } } },
      "the map's legend, at \"#\": unknown kind 'her0'; did you mean 'hero'?",
    },
    {
      { tile = 8, layers = { { name = "sky", layer = "grund", rows = { { 0 } } } } },
      "the map's layer \"sky\": unknown layer 'grund'; did you mean 'ground'?",
    },
  }
  for _, case in ipairs(cases) do
    it("is named, and the old map stays: " .. case[2], function()
      local _, map, scene = maps.start(walls { "#" }, nil, { hero = {} })
      assert.equal(case[2], canvas.mistake(function() scene:load_map(case[1]) end))
      assert.is_true(map:is_solid(1, 1))
    end)
  end

  it("is named in a call", function()
    local _, map = maps.start {
      tile = 8,
      tileset = "tiles.png",
      layers = { { name = "floor", rows = { { 1 } } }, { name = "roof" } },
    }
    assert.equal(
      "the map has 2 layers of tiles, so name the one to set",
      canvas.mistake(function() map:set(0, 0, 1) end)
    )
    assert.equal(
      "unknown map layer 'rof'; did you mean 'roof'?",
      canvas.mistake(function() map:set(0, 0, 1, "rof") end)
    )
    assert.equal("the tile 5 is in none of the map's tilesets", canvas.mistake(function() map:set(0, 0, 5, "roof") end))
    assert.equal(
      "the cell 1, 0 lies outside the map, whose last is 0, 0",
      canvas.mistake(function() map:set(1, 0, 1, "roof") end)
    )
    assert.equal("bad column: expected a whole number, got 0.5", canvas.mistake(function() map:get(0.5, 0) end))
  end)
end)
