local brasa, canvas, test = require("brasa"), require("spec.support.canvas"), require("brasa.test")
local assets, gfx = require("brasa.assets"), require("brasa.gfx")
local render = require("brasa.host.render")

local RED, GREEN, BLUE, WHITE, BLACK = "#ff0000", "#00ff00", "#0000ff", "#ffffff", "#000000"
local PAINT = "uniform vec3 paint;\nuniform float unused;\nvec4 shade(vec2 uv) { return vec4(paint, 1.0); }"

local function corners()
  return gfx.new_image(2, 2, function(x, y) return ({ RED, GREEN, BLUE, WHITE })[y * 2 + x + 1] end)
end

local function quarters(picture)
  return { picture:color(16, 16), picture:color(48, 16), picture:color(16, 48), picture:color(48, 48) }
end

local function covered_with(source, set)
  return canvas.draw(function()
    local shader = gfx.new_shader(source)
    if set then set(shader) end
    gfx.use_shader(shader)
    gfx.cover()
  end)
end

describe("a shader", function()
  it("gives each drawing the values that its uniforms had then, through push and pop", function()
    local picture = canvas.draw(function()
      local shader = gfx.new_shader(PAINT)
      shader:set("paint", 1, 0, 0)
      gfx.use_shader(shader)
      gfx.rect(0, 0, 32, 32)
      shader:set("paint", GREEN)
      gfx.rect(32, 0, 32, 32)
      gfx.push()
      gfx.use_shader()
      shader:set("paint", { 0, 0, 1 })
      gfx.rect(32, 32, 32, 32)
      gfx.pop()
      gfx.rect(0, 32, 32, 32)
    end)
    assert.same({ RED, GREEN, BLUE, WHITE }, quarters(picture))
  end)

  it("that only shows its image draws what no shader draws", function()
    local function draw(shader)
      gfx.use_shader(shader)
      gfx.color(1, 0.8, 0.6, 0.7)
      gfx.draw(corners(), 3.3, 4.6, 0, 7)
      gfx.circle(40, 12, 9)
      gfx.circle_outline(12, 40, 9)
      gfx.polygon { 30, 30, 60, 34, 40, 50 }
      gfx.blend("add")
      gfx.text("Hi", 30, 40)
    end
    local plain = canvas.draw(function() draw() end)
    local shaded = canvas.draw(function() draw(gfx.new_shader("vec4 shade(vec2 uv) { return image(uv); }")) end)
    for at = 1, #plain.bytes do
      assert.near(plain.bytes:byte(at), shaded.bytes:byte(at), 1)
    end
  end)

  it("takes every type of uniform, and keeps a value from its source", function()
    local source = [[
      uniform int whole; uniform uvec2 pair; uniform bool on; uniform mat2 turn; uniform vec2 points[3];
      uniform float given = 0.2;
      vec4 shade(vec2 uv) {
        bool right = whole == -3 && pair.y == 4000000000u && on && turn[1].x == 3.0;
        return vec4(right, points[1].y + points[2].x, given, 1.0);
      }]]
    local picture = covered_with(source, function(shader)
      shader:set("whole", -3)
      shader:set("pair", 1, 4e9)
      shader:set("on", true)
      shader:set("turn", { 1, 2, 3, 4 })
      shader:set("points", { 9, 9, 9, 9, 9, 9 })
      shader:set("points", { { 0, 0 }, { 0, 0.4 } })
    end)
    assert.equal("#ff6633", picture:color(5, 5))
  end)

  it("samples an image from an atlas as a texture of its own, which repeats", function()
    local source = "uniform sampler2D other; vec4 shade(vec2 uv) { return texture(other, uv + 1.0); }"
    local picture = covered_with(source, function(shader) shader:set("other", corners()) end)
    assert.same({ RED, GREEN, BLUE, WHITE }, quarters(picture))
  end)

  it("refuses a wrong name, type or count, but not a uniform that is unused", function()
    canvas.start {}
    local shader = gfx.new_shader(PAINT)
    shader:set("unused", 1)
    assert.equal("unknown uniform 'pain'; did you mean 'paint'?", canvas.mistake(function() shader:set("pain", 1) end))
    assert.equal(
      "bad uniform 'paint': expected 3 values, got 2",
      canvas.mistake(function() shader:set("paint", 1, 2) end)
    )
    assert.matches("expected a finite number, got true", canvas.mistake(function() shader:set("paint", true) end))
  end)

  it("mirrors what lies behind it, through a moved camera and in a letterboxed window", function()
    local game, scene = canvas.start {
      draw = function()
        gfx.color(RED)
        gfx.rect(110, 20, 8, 4)
        gfx.color(WHITE)
        gfx.use_shader(gfx.new_shader("vec4 shade(vec2 uv) { return behind(vec2(POSITION.x, 64.0 - POSITION.y)); }"))
        gfx.rect(100, 32, 64, 32)
      end,
    }
    scene.camera:teleport(132, 32)
    assert.same({ 10, 20, 8, 24 }, game:picture():bounds(RED))
    game:resize(128, 200)
    local picture = game:picture("window")
    assert.same({ 20, 76, 16, 48 }, picture:bounds(RED))
    assert.equal(256, picture:histogram()[RED])
  end)

  it("moves corners, and reads the scene's time", function()
    local source = "vec2 move(vec2 at, vec2 uv) { return at + TIME * 10.0; } vec4 shade(vec2 uv) { return vec4(1.0); }"
    local game = canvas.start {
      draw = function()
        gfx.use_shader(gfx.new_shader(source))
        gfx.rect(0, 0, 4, 4)
      end,
    }
    game:step(60)
    assert.same({ 10, 10, 4, 4 }, game:picture():bounds())
  end)

  it("reloads with its values, and when broken stays as it was and names its own line", function()
    local game = canvas.start({
      enter = function() gfx.shader("é a.glsl"):set("paint", RED) end,
      draw = function()
        gfx.use_shader(gfx.shader("é a.glsl"))
        gfx.cover()
      end,
    }, { files = { ["é a.glsl"] = "\239\187\191// año\r\n" .. PAINT:gsub("\n", "\r\n") } })
    assert.equal(RED, game:picture():color(1, 1))
    game:edit("é a.glsl", "vec4(paint,", "vec4(paint.gbr,")
    assert.equal(BLUE, game:picture():color(1, 1))
    game:write("é a.glsl", "/* one\ntwo */\nvec4 shade(vec2 uv) {\n  return missing;\n}")
    assert.matches("é a.glsl:4: .*missing", select(2, assets.changed("é a.glsl")))
    assert.equal(BLUE, game:picture():color(1, 1))
  end)
end)

describe("a canvas", function()
  it("keeps what is drawn into it during ticks, upright and with no camera", function()
    local game, scene = canvas.start {
      enter = function(self) self.sheet = gfx.new_canvas(16, 16) end,
      update = function(self) self.sheet:render(gfx.rect, brasa.time.ticks(), 2, 1, 3) end,
      draw = function(self) gfx.draw(self.sheet, 20, 30) end,
    }
    scene.camera:teleport(42, 32)
    game:step(4)
    assert.same({ 11, 32, 4, 3 }, game:picture():bounds(WHITE))
    local bytes, width, height = scene.sheet:read()
    assert.same({ 16, 16, "\0\0\0\0\255\255\255\255" }, { width, height, bytes:sub(129, 136) })
  end)

  it("is drawn as it was at that moment, as an image or a sampler, and even into itself", function()
    local picture = canvas.draw(function()
      local sheet = gfx.new_canvas(32, 32)
      local shader = gfx.new_shader("uniform sampler2D other; vec4 shade(vec2 uv) { return texture(other, uv); }")
      shader:set("other", sheet)
      sheet:clear(RED)
      gfx.draw(sheet, 0, 0)
      sheet:clear(GREEN)
      gfx.use_shader(shader)
      gfx.rect(32, 0, 32, 32)
      sheet:clear(BLUE)
      gfx.rect(0, 32, 32, 32)
      gfx.use_shader()
      sheet:clear()
      sheet:render(gfx.rect, 0, 0, 16, 16)
      sheet:render(gfx.draw, sheet, 16, 16)
      gfx.draw(sheet, 32, 32)
      sheet:release()
    end)
    assert.same({ RED, GREEN, BLUE, WHITE }, quarters(picture))
    assert.equal(512, picture:histogram()[WHITE])
  end)

  it("leaves the drawing state as it was, also after an error", function()
    local picture = canvas.draw(function()
      gfx.color(RED)
      gfx.translate(4, 4)
      gfx.rect(0, 0, 2, 2)
      local sheet = gfx.new_canvas(8, 8)
      assert.matches("no gfx.push", canvas.mistake(function() sheet:render(gfx.pop) end))
      gfx.rect(2, 0, 2, 2)
    end)
    assert.same({ 4, 4, 4, 2 }, picture:bounds(RED))
  end)

  it("has a scale, erases, and with hdr keeps colours above 1", function()
    local picture = canvas.draw(function()
      local sheet = gfx.new_canvas(64, 64, { scale = 2, hdr = true })
      sheet:clear(WHITE)
      sheet:render(function()
        gfx.blend("add")
        gfx.rect(0, 0, 32, 64)
        gfx.blend("replace")
        gfx.color("#0000")
        gfx.circle(48, 48, 8)
      end)
      gfx.color(0.4, 0.4, 0.4)
      gfx.draw(sheet, 0, 0)
    end)
    assert.same({ "#cccccc", "#666666", "#cccccc", BLACK }, quarters(picture))
    assert.equal("#666666", picture:color(40, 40))
  end)

  it("is the only image that can be drawn into, and nests to a limit", function()
    canvas.start {}
    assert.matches("not a canvas", canvas.mistake(function() corners():clear() end))
    local sheet = gfx.new_canvas(1, 1)
    local function nest() sheet:render(nest) end
    assert.equal("canvases are nested 16 deep", canvas.mistake(nest))
  end)
end)

describe("a mesh", function()
  local SQUARE = { { 0, 0, 0, 0 }, { 32, 0, 1, 0 }, { 32, 32, 1, 1 }, { 0, 32, 0, 1 } }

  it("shows an image over its triangles, in each mode", function()
    for mode, indices in pairs { fan = { 1, 2, 3, 4 }, strip = { 1, 2, 4, 3 }, triangles = { 1, 2, 3, 1, 3, 4 } } do
      local picture = canvas.draw(function()
        gfx.translate(32, 32)
        gfx
          .new_mesh({ vertices = SQUARE, mode = mode, indices = indices, image = corners() })
          :draw(0, 0, 0, 2, 2, 16, 16)
      end)
      assert.same({ [RED] = 1024, [GREEN] = 1024, [BLUE] = 1024, [WHITE] = 1024 }, picture:histogram())
      assert.same({ RED, GREEN, BLUE, WHITE }, quarters(picture))
    end
  end)

  it("is drawn as it was at that moment, with its vertices' colours times the current one", function()
    local picture = canvas.draw(function()
      local mesh = gfx.new_mesh { vertices = SQUARE, mode = "fan" }
      mesh:draw()
      for index, vertex in ipairs(SQUARE) do
        mesh:set_vertex(index, vertex[1] + 32, vertex[2], 0, 0, "#ff0")
      end
      gfx.color("#0ff")
      mesh:draw()
      mesh:release()
    end)
    assert.same({ WHITE, GREEN, BLACK, BLACK }, quarters(picture))
  end)

  it("refuses an index that has no vertex", function()
    test.start(function() brasa.scene("level") end)
    local message = canvas.mistake(function() gfx.new_mesh { vertices = SQUARE, indices = { 1, 2, 5 } } end)
    assert.equal("index 3 of the mesh is 5, and must be from 1 to 4", message)
  end)
end)

describe("canvases, shaders and meshes together", function()
  it("survive being used, nested, released and abandoned in any order, and the next frame is right", function()
    local random, done = brasa.random.new(5), 0
    local MIX = "uniform sampler2D other; vec4 shade(vec2 uv) { return texture(other, uv) + behind(uv) + image(uv); }"
    local game, scene = canvas.start {}
    local images, mesh, actions = { corners(), corners() }, nil, nil
    local function act(count)
      for _ = 1, count do
        done = done + (pcall(random:choice(actions), random:choice(images)) and 1 or 0)
      end
    end
    actions = {
      function() images[random:integer(2)] = gfx.new_canvas(random:integer(20), 9, { hdr = random:chance(0.5) }) end,
      function(image) images[#images > 2 and 3 or #images + 1] = image:region(0, 0, 1, 1) end,
      function(image) return random:chance(0.3) and image:release() end,
      function(image) image:render(act, 4) end,
      function(image) coroutine.wrap(image.render)(image, random:chance(0.1) and coroutine.yield or type, 1) end,
      function(image) image:clear(RED) end,
      function(image) image:read() end,
      function(image) gfx.draw(image, 0, 0) end,
      function(image) gfx.new_shader(MIX):set("other", image) end,
      function() gfx.use_shader(gfx.new_shader(MIX)) end,
      function(image) mesh = gfx.new_mesh { vertices = { { 0, 0 }, { 9, 0 }, { 0, 1e300 } }, image = image } end,
      function() mesh:set_vertex(1, 0 / 0, 3) end,
      function() mesh:draw() end,
      function() mesh:release() end,
      function() gfx.clip(1, 1, 5, 5) end,
      function() gfx.blend(random:choice { "replace", "multiply", "add" }) end,
      gfx.cover,
      gfx.push,
      gfx.pop,
    }
    function scene.update() act(20) end
    function scene.draw() act(40) end
    for _ = 1, 60 do
      pcall(game.step, game)
      pcall(game.picture, game)
    end
    assert.is_true(done > 2000)
    scene.update, scene.draw = nil, function() gfx.rect(0, 0, 8, 8) end
    render.discard()
    assert.same({ [WHITE] = 64, [BLACK] = 4032 }, game:picture():histogram())
  end)
end)
