local brasa, test = require("brasa"), require("brasa.test")
local image = require("brasa.host.image")

local game, scene

local function start()
  game = test.start(function()
    brasa.setup { width = 320, height = 180 }
    brasa.entity("walker", { body = { w = 10, h = 20 } })
    brasa.scene("level", { gravity = 900 })
  end)
  scene = game:scene()
end

local function terrain(values, fields)
  fields = fields or { y = 100 }
  for name, value in pairs(values) do
    fields["terrain." .. name] = value
  end
  return scene:spawn("terrain", fields)
end

local function write_map(...)
  local bytes = {}
  for index, grey in ipairs { ... } do
    bytes[index] = string.char(grey, grey, grey, 255)
  end
  image.write(game.folder .. "/map.png", #bytes, 1, table.concat(bytes))
end

describe("a terrain", function()
  before_each(start)

  it("is the same for one seed, differs for another, and stays within its amplitude", function()
    local first, same, other = terrain { seed = 5 }, terrain { seed = 5 }, terrain { seed = 6 }
    local lowest, highest, differences = 100, 100, 0
    for x = 0, 4096, 16 do
      local y = scene:ground_at(x, first)
      assert.equal(y, (scene:ground_at(x, same)))
      differences = differences + (y ~= scene:ground_at(x, other) and 1 or 0)
      lowest, highest = math.min(lowest, y), math.max(highest, y)
    end
    assert.equal(257, differences)
    assert.is_true(lowest >= 36 and lowest < 90 and highest <= 164 and highest > 110)
  end)

  it("passes through its points without overshooting, and is level beyond them", function()
    terrain { amplitude = 0, width = 400, points = "80 0, 160 40, 240 40, 320 -20" }
    for x, y in pairs { [0] = 100, [80] = 100, [120] = 80, [160] = 60, [200] = 60, [320] = 120, [400] = 120 } do
      assert.equal(y, (scene:ground_at(x)))
    end
    assert.is_nil(scene:ground_at(-1))
    assert.is_nil(scene:ground_at(401))
  end)

  it("takes its heights from an image, and follows the file", function()
    write_map(0, 255, 51)
    terrain { amplitude = 0, width = 160, map = "map.png", map_height = 50 }
    assert.same({ 75, -0.625 }, { scene:ground_at(40) })
    assert.near(90, scene:ground_at(160), 1e-9)
    write_map(255, 255)
    assert(require("brasa.assets").changed("map.png"))
    assert.equal(50, (scene:ground_at(40)))
  end)

  it("gives the highest solid surface, where a ray finds it too", function()
    terrain({ solid = false }, { y = -500 })
    terrain({ seed = 3 }, { y = 400 })
    local top = terrain { seed = 2 }
    local tile, _, y = scene:raycast(333, -900, 333, 900)
    assert.near(y, scene:ground_at(333), 1e-6)
    assert.equal(top, tile.map)
  end)

  it("is walked at full speed, both ways, without leaving the floor", function()
    for seed = 1, 6 do
      local hills = terrain { seed = seed, amplitude = 110, wavelength = 260, width = 1500, step = 3 + seed * 2 }
      local walker = scene:spawn("walker", { x = 50, y = -100 })
      game:step_until(function() return walker.on_floor end)
      for tick = 1, 400 do
        local x = walker.x
        walker.vx = tick <= 200 and 360 or -360
        game:step()
        assert.is_true(walker.on_floor)
        assert.near(6, math.abs(walker.x - x), 1e-6)
        assert.near(scene:ground_at(walker.x), walker.y + 10, 10)
      end
      hills:die()
      walker:die()
    end
  end)

  it("is solid to its far end when it has more columns than a grid has shapes", function()
    terrain { width = 1600000, octaves = 1 }
    local _, _, y = scene:raycast(1599990, -900, 1599990, 900)
    assert.near(y, scene:ground_at(1599990), 1e-6)
  end)

  it("follows its entity and its fields, and goes with it", function()
    local flat = terrain { amplitude = 0 }
    flat.y = 140
    brasa.component("terrain").width[flat:get_slot()] = 50
    game:step()
    assert.equal(140, select(3, scene:raycast(10, 0, 10, 900)))
    assert.is_nil(scene:raycast(60, 0, 60, 900))
    flat:die()
    assert.is_nil(scene:raycast(10, 0, 10, 900))
  end)

  it("lifts a body that a change would bury", function()
    local hills, walker = terrain { amplitude = 0 }, scene:spawn("walker", { x = 100, y = 90 })
    hills:set("terrain.points", { 0, 50 })
    game:step(5)
    assert.equal(40, walker.y)
    hills.y = 70
    game:step(5)
    assert.same({ 10, true }, { walker.y, walker.on_floor })
  end)

  it("draws its top and its soil wherever the camera is, on a layer with parallax too", function()
    terrain({ amplitude = 0, width = 1e5, color = "#00f", top_color = "#0f0" }, { y = 100, layer = "background" })
    scene.parallax, scene.camera.x = { background = 0.25 }, 50000
    game:step()
    local picture = game:picture()
    for _, x in ipairs { 0, 319 } do
      assert.same(
        { "#000000", "#00ff00", "#0000ff" },
        { picture:color(x, 97), picture:color(x, 103), picture:color(x, 170) }
      )
    end
  end)

  it("gives a game's shader the distance along it and the depth", function()
    game:write(
      "soil.glsl",
      "uniform float top; vec4 shade(vec2 uv) { return vec4((uv - 0.5) / 255.0, top / 255.0, 1.0); }"
    )
    terrain({ amplitude = 0, shader = "soil.glsl" }, { x = 20, y = 100 })
    game:step()
    assert.equal("#402006", game:picture():color(20 + 0x40, 100 + 0x20))
  end)

  it("draws all of a long one from far away", function()
    terrain({ amplitude = 0, width = 320000, depth = 1e5, color = "#00f" }, { y = 0 })
    scene.camera.x, scene.camera.y, scene.camera.zoom = 160000, 0, 0.001
    game:step()
    assert.same({ "#0000ff", "#0000ff" }, { game:picture():color(0, 120), game:picture():color(319, 120) })
  end)

  it("rewinds to the ground that it had, with what swims above it", function()
    game = test.start({
      ["main.lua"] = [[local brasa = require("brasa")
        brasa.entity("swimmer", { body = { w = 10, h = 20 }, overrides = { ["platformer.wish_x"] = 1,
          ["platformer.move"] = "", ["platformer.jump"] = "" } })
        brasa.scene("level", { gravity = 900, update = function(self)
          local ticks = brasa.time.ticks()
          if ticks == 1 then
            self.hills, self.swimmer = self:spawn("terrain", { y = 100 }), self:spawn("swimmer", { x = 20 })
            self:spawn("water", { x = 600, y = 150 })
            self:spawn("follow_camera", { ["follow_camera.target"] = self.swimmer })
          end
          if ticks % 70 == 0 then self.hills:set("terrain.seed", ticks) end
        end })]],
    }, { tools = true, rewind = true })
    local function reading()
      game:picture()
      scene = game:scene()
      return { scene.swimmer.x, scene.swimmer.y, scene.camera.x, (select(3, scene:raycast(2000, -99, 2000, 900))) }
    end
    local readings = {}
    for tick = 100, 300, 100 do
      game:step_until(function() return brasa.time.ticks() == tick end)
      readings[tick] = reading()
    end
    assert.are_not.equal(readings[100][4], readings[300][4])
    for _, tick in ipairs { 100, 300, 200 } do
      require("brasa.rewind").seek(tick)
      game:step_until(function() return not require("brasa.supervisor").task end)
      assert.same(readings[tick], reading())
    end
  end)

  it("refuses what it cannot build", function()
    for message, values in pairs {
      ["'step' must be from 0.01"] = { step = 0 },
      ["at most 1048576 times"] = { width = 1e8 },
      ["left to right, but 5 follows 9"] = { points = { 9, 0, 5, 0 } },
      ["pairs of an x and a height"] = { points = "1 2 3" },
      ["absent.png"] = { map = "absent.png" },
      ["terrain.color"] = { color = "green" },
    } do
      assert.error_matches(function() terrain(values) end, message, 1, true)
    end
    assert.equal(0, scene:count())
  end)
end)
