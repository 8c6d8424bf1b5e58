local brasa, canvas, test = require("brasa"), require("spec.support.canvas"), require("brasa.test")
local gfx, render = require("brasa.gfx"), require("brasa.host.render")

local function with(effect, fields, draw)
  local game, scene = canvas.start { draw = draw }
  return game, scene:spawn(effect, fields)
end

local function red(picture, x, y) return (picture:rgba(x, y)) end

describe("bloom", function()
  local function squares()
    gfx.rect(12, 12, 8, 8)
    gfx.color(0.5, 0.5, 0.5)
    gfx.rect(44, 44, 8, 8)
    gfx.layer("hud")
    gfx.color("#fff")
    gfx.rect(50, 4, 8, 8)
  end

  it("makes what is bright glow evenly, but not what is dim, nor the hud", function()
    local picture = with("bloom", {}, squares):picture()
    assert.is_true(red(picture, 21, 15) > 40 and red(picture, 21, 15) > red(picture, 25, 15))
    assert.near(red(picture, 21, 15), red(picture, 15, 21), 1)
    assert.same({ 0, 128, 0 }, { red(picture, 53, 48), red(picture, 48, 48), red(picture, 54, 13) })
  end)

  it("with a threshold above 1 takes only light that has been added up", function()
    local fields = { ["bloom.threshold"] = 1.2 }
    assert.equal(0, red(with("bloom", fields, squares):picture(), 21, 15))
    local game = with("bloom", fields, function()
      gfx.blend("add")
      gfx.rect(12, 12, 8, 8)
      gfx.rect(12, 12, 8, 8)
    end)
    assert.is_true(red(game:picture(), 21, 15) > 40)
  end)

  it("takes no pass once it is hidden, and keeps a letterbox black", function()
    local game, bloom = with("bloom", {}, function() gfx.rect(0, 0, 64, 8) end)
    game:resize(128, 200)
    assert.same({ 0, 36, 128, 16 }, game:picture("window"):bounds("#ffffff"))
    assert.equal("#000000", game:picture("window"):color(64, 35))
    bloom.visible = false
    assert.same({ 0, 0, 64, 8 }, game:picture():bounds())
    assert.equal(1, (render.statistics()))
  end)
end)

describe("tone mapping", function()
  local function greys(fields)
    local picture = with("tone_mapping", fields, function()
      gfx.blend("add")
      gfx.color(0.4, 0.4, 0.4)
      for step = 0, 3 do
        gfx.rect(step * 16, 0, 64, 64)
      end
    end):picture()
    return { red(picture, 8, 8), red(picture, 24, 8), red(picture, 40, 8), red(picture, 56, 8) }
  end

  it(
    "keeps ordinary colours by default, and still tells apart those above white",
    function() assert.same({ 102, 204, 245, 251 }, greys {}) end
  )

  it("follows Reinhard's curve in linear light, after the exposure", function()
    for step, grey in ipairs(greys { ["tone_mapping.curve"] = "reinhard", ["tone_mapping.exposure"] = 2 }) do
      local light = (step * 0.4) ^ 2.2 * 2
      assert.near(255 * (light / (1 + light)) ^ (1 / 2.2), grey, 1)
    end
  end)
end)

describe("dithering", function()
  local function grey()
    gfx.color("#404040")
    gfx.cover()
  end

  it("keeps the mean of a colour with only the levels that it has", function()
    local picture = with("dithering", { ["dithering.levels"] = 2 }, grey):picture()
    assert.same({ ["#ffffff"] = 1024, ["#000000"] = 3072 }, picture:histogram())
  end)

  it(
    "leaves alone a colour that the display can show",
    function() assert.same({ ["#404040"] = 4096 }, with("dithering", {}, grey):picture():histogram()) end
  )
end)

describe("SMAA", function()
  -- The summed squares of each pixel's difference from the share of it that lies on one side of a line.
  local function fault(picture, cosine, sine)
    local total = 0
    for y = 12, 51 do
      for x = 12, 51 do
        local covered = 0
        for sample = 0, 63 do
          local across, down = x + (sample % 8 + 0.5) / 8 - 32.2, y + (math.floor(sample / 8) + 0.5) / 8 - 32
          covered = covered + (down * cosine - across * sine > 0 and 1 / 64 or 0)
        end
        total = total + (red(picture, x, y) / 255 - covered) ^ 2
      end
    end
    return total
  end

  it("brings an edge at any slope much nearer to its true coverage", function()
    local angle
    local game, smaa = with("smaa", {}, function()
      gfx.translate(32.2, 32)
      gfx.rotate(angle)
      gfx.rect(-100, 0, 200, 100)
    end)
    for _, degrees in ipairs { 4, 15, 27, 39, 42, 48, 51, 70, 86, 100, 130, 140, 170, 221, 318 } do
      angle, smaa.visible = math.rad(degrees), false
      local jagged = fault(game:picture(), math.cos(angle), math.sin(angle))
      smaa.visible = true
      local smooth = fault(game:picture(), math.cos(angle), math.sin(angle))
      assert.is_true(smooth < jagged / 4, ("%d degrees: %.2f of %.2f"):format(degrees, smooth, jagged))
    end
  end)

  it("leaves an upright rectangle sharp", function()
    local game = with("smaa", { ["smaa.rounding"] = 0 }, function() gfx.rect(10, 10, 30, 20) end)
    assert.same({ ["#ffffff"] = 600, ["#000000"] = 3496 }, game:picture():histogram())
  end)
end)

describe("a game's effect", function()
  local ADD = "uniform float amount; vec4 shade(vec2 uv) { return vec4(image(uv).rgb + amount, 1.0); }"
  local HALVE = "vec4 shade(vec2 uv) { return vec4(image(uv).rgb * 0.5, 1.0); }"

  local function start(add, halve)
    return test.start(function()
      brasa.setup { width = 16, height = 16, start = "level" }
      add.shader, add.fields, halve.shader = "add.glsl", { amount = 0.4 }, gfx.new_shader(HALVE)
      brasa.effect("add", add)
      brasa.effect("halve", halve)
      brasa.scene("level", { background = "#666", enter = function(self) self:load("level.xml") end })
      brasa.scene("pause", { draw = function() gfx.rect(0, 0, 4, 4) end })
    end, { files = { ["add.glsl"] = ADD, ["level.xml"] = '<scene><halve/><add add.amount="0.2"/></scene>' } })
  end

  it("takes its place in the order, and its fields from a scene's file", function()
    assert.equal("#666666", start({ after = "halve" }, {}):picture():color(8, 8))
    assert.near(76, red(start({ before = "halve" }, {}):picture(), 8, 8), 1)
  end)

  it("reaches a scene on top only if it is for the hud", function()
    for hud, corner in pairs { [false] = 255, [true] = 128 } do
      local game = start({ before = "halve" }, { hud = hud })
      brasa.push("pause")
      game:step()
      assert.near(corner, red(game:picture(), 1, 1), 1)
      assert.near(76, red(game:picture(), 8, 8), 1)
    end
  end)

  it("refuses a cycle and an unknown neighbour", function()
    assert.error_matches(function() start({ after = "halve" }, { after = "add" }):step() end, "cycle: add, halve, add")
    assert.error_matches(function() start({ after = "blom" }, {}):step() end, "did you mean 'bloom'")
  end)

  it("can make passes of its own", function()
    local game = test.start(function()
      brasa.effect("quarter", {
        apply = function(frame, source, target)
          local small = frame:canvas("small", 4)
          frame:pass(gfx.new_shader(HALVE), source, small)
          frame:pass(gfx.new_shader(HALVE), small, target)
        end,
      })
      brasa.scene("level", { background = "#808080", enter = function(self) self:spawn("quarter") end })
    end)
    assert.equal("#202020", game:picture():color(8, 8))
  end)

  it("is added and reordered by a reload", function()
    local main = ([[
      local brasa = require("brasa")
      brasa.setup { width = 8, height = 8 }
      -- more
      brasa.effect("halve", { shader = brasa.gfx.new_shader(%q) })
      brasa.scene("level", { background = "#666", enter = function(self) self:spawn("halve") end })]]):format(HALVE)
    local game = test.start { ["main.lua"] = main, ["add.glsl"] = ADD }
    game:edit(
      "main.lua",
      "-- more",
      'brasa.effect("add", { shader = "add.glsl", fields = { amount = 0.4 }, before = "halve" })'
    )
    game:scene():spawn("add")
    assert.equal("#666666", game:picture():color(4, 4))
    game:edit("main.lua", "before =", "after =")
    assert.equal("#999999", game:picture():color(4, 4))
  end)
end)
