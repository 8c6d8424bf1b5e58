local brasa, canvas, test = require("brasa"), require("spec.support.canvas"), require("brasa.test")

local WHITE = "#ffffff"
local STILL = { rate = 0, speed = 0, life = 10, look = "square", sizes = 2, colors = WHITE }

-- An emitter in the middle of the screen, of white squares that stand still unless `fields` says otherwise.
local function start(fields, options)
  local game, scene = canvas.start({}, options)
  local given = { x = 32, y = 32 }
  for _, source in ipairs { STILL, fields } do
    for name, value in pairs(source) do
      given["emitter." .. name] = value
    end
  end
  return game, scene:spawn("emitter", given)
end

local function bounds_after(ticks, fields)
  local game = start(fields)
  game:step(ticks)
  return game:picture():bounds()
end

describe("an emitter", function()
  it("makes particles at its rate, for its duration, up to its limit, and each lives its life", function()
    for _, case in ipairs {
      { 30, { rate = 30 } },
      { 7, { rate = 7.5 } },
      { 50, { rate = 100, duration = 0.5 } },
      { 12, { rate = 100, limit = 12 } },
      { 15, { rate = 60, life = 0.25 } },
      { 20, { burst = 5, interval = 0.25 } },
      { 180, { rate = 60, warm_up = 2 } },
      { 0, { rate = 60, burst = 5, active = false } },
    } do
      local game, emitter = start(case[2])
      game:step(60)
      assert.equal(case[1], emitter:get("emitter.count"))
    end
  end)

  it("bursts again when it is turned on again, and on demand", function()
    local game, emitter = start { burst = 4 }
    game:step(3)
    emitter:set("emitter.active", false)
    emitter:set("emitter.active", true)
    game:step()
    emitter:emit_particles(2)
    assert.equal(10, emitter:get("emitter.count"))
  end)

  it("fills its shape", function()
    assert.same({ 11, 26, 42, 12 }, bounds_after(1, { burst = 4000, shape = "box", area = { 40, 10 } }))
    for shape, middle in pairs { disc = WHITE, ring = "#000000" } do
      local game = start { burst = 8000, shape = shape, area = 40 }
      game:step()
      local picture = game:picture()
      assert.same({ 11, 11, 42, 42 }, picture:bounds())
      assert.same({ middle, "#000000" }, { picture:color(32, 32), picture:color(14, 14) })
    end
  end)

  it("moves particles by their speed and by each force", function()
    local function after_a_second(fields)
      fields.burst, fields.spread, fields.direction = 1, 0, 0
      local box = bounds_after(61, fields)
      return { box[1] - 31, box[2] - 31 }
    end
    assert.same({ 20, 0 }, after_a_second { speed = 20 })
    assert.same({ -10, 20 }, after_a_second { gravity = { -20, 40 } })
    assert.same({ 19, 0 }, after_a_second { speed = 30, drag = 1 })
    assert.same({ 25, 0 }, after_a_second { speed = 10, radial = 30 })
    assert.same({ 20, 5 }, after_a_second { speed = 20, swirl = 10 })
  end)

  it("runs through its ramps", function()
    local game = start { burst = 1, life = 1, sizes = "4 20 0", colors = "#f00 #00f" }
    game:step(16)
    assert.same({ 26, 26, 12, 12 }, game:picture():bounds("#bf0040"))
    game:step(30)
    assert.same({ 27, 27, 10, 10 }, game:picture():bounds("#4000bf"))
    game:step(15)
    assert.is_nil(game:picture():bounds())
  end)

  it("shows a sprite at its own size, and stretches along the way", function()
    local files = { ["a.png"] = test.png(6, 4, function(x) return x < 3 and "#ff0000" or "#00ff00" end) }
    local game = start({ burst = 1, sprite = "a.png", sizes = {} }, { files = files })
    game:step()
    assert.same({ 32, 30, 3, 4 }, game:picture():bounds("#00ff00"))
    assert.same({ 31, 26, 2, 12 }, bounds_after(1, { burst = 1, speed = 100, spread = 0, stretch = 0.1 }))
  end)

  it("leaves an unbroken trail, which outlives its entity, or carries its particles along", function()
    local game, emitter = start { rate = 1200, life = 0.5 }
    emitter.vx = 600
    game:step(2)
    emitter:die()
    game:step(20)
    assert.same({ [WHITE] = 44, ["#000000"] = 4096 - 44 }, game:picture():histogram())
    game:step(10)
    assert.is_nil(game:picture():bounds())

    game, emitter = start { burst = 1, attached = true }
    emitter.vx = 600
    game:step(2)
    assert.same({ 51, 31, 2, 2 }, game:picture():bounds())
  end)

  it("is drawn between ticks, and exactly however far out it is", function()
    local game, emitter = start { burst = 1, speed = 480, direction = 0, spread = 0 }
    emitter:teleport(1e9, 32)
    game:scene().camera:teleport(1e9, 32)
    game:step(2)
    game:frame(1.5 / 60)
    assert.same({ 43, 31, 2, 2 }, game:picture():bounds())
  end)

  it("as a burst dies with its last particle", function()
    local game, scene = canvas.start {}
    scene:spawn("burst", { ["emitter.life"] = 0.5 })
    assert.equal(31, game:step_until(function() return scene:count("burst") == 0 end))
  end)

  it("gives the same picture again from a copy of the host's state, and leaves the game's random numbers", function()
    local game = start { rate = 500, speed = { 0, 30 }, life = { 0.1, 1 }, spin = { -3, 3 }, variation = 1 }
    game:step(30)
    local copy = require("brasa.host.state").take()
    game:step(30)
    local first, number = game:picture(), brasa.random.number()
    copy:restore()
    game:step(30)
    assert.is_true(first.bytes == game:picture().bytes)
    canvas.start {}
    assert.equal(number, brasa.random.number())
  end)

  it("rewinds with the game, through its entity's death, under a sky, fog and bloom", function()
    local game, emitter = start({ rate = 90, speed = { 0, 30 }, life = 1 }, { tools = true, rewind = true })
    game:step(70)
    for _, kind in ipairs { "sky", "light", "fog", "bloom" } do
      game:scene():spawn(kind)
    end
    game:step(90)
    local before, count = game:picture(), emitter:get("emitter.count")
    game:step(20)
    emitter:die()
    game:step(160)
    require("brasa.rewind").seek(160)
    game:step_until(function() return not require("brasa.supervisor").task end)
    assert.equal(count, emitter:get("emitter.count"))
    assert.is_true(before.bytes == game:picture().bytes)
  end)

  it("is declared in a file, where a wrong value names its line", function()
    local files = {
      ["good.xml"] = '<scene><burst x="8" y="8" emitter.speed="0" emitter.colors="#f00" emitter.sizes="4" emitter.look="square"/></scene>',
      ["bad.xml"] = '<scene>\n<emitter emitter.layer="partical"/></scene>',
    }
    local game, scene = canvas.start({}, { files = files })
    scene:load("good.xml")
    game:step()
    assert.same({ 6, 6, 4, 4 }, game:picture():bounds("#ff0000"))
    assert.matches("^bad.xml:2: .*did you mean 'particle'", select(2, pcall(scene.load, scene, "bad.xml")))
  end)

  it("survives any values that it accepts", function()
    local random, accepted = brasa.random.new(3), 0
    local game, emitter = start { limit = 300 }
    local names = "rate burst interval duration area life speed direction spread inherit gravity drag radial swirl spin "
      .. "stretch variation sizes shape look"
    for _ = 1, 20 do
      for name in names:gmatch("%S+") do
        local value = random:choice { 0, 1e-300, 0.001, 1, 2, 60, 1e8, -1e8, 1e300 }
        accepted = accepted + (pcall(emitter.set, emitter, "emitter." .. name, value) and 1 or 0)
      end
      emitter.x = random:choice { 0, 1e300, -1e9 }
      game:step(2)
      game:picture()
      assert.is_true(emitter:get("emitter.count") <= 300)
    end
    assert.is_true(accepted > 200)
  end)
end)
