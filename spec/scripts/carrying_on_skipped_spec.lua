local brasa, notices, test = require("brasa"), require("brasa.notices"), require("brasa.test")

local HEAD = [[
  local brasa = require("brasa")
  local gfx, save = brasa.gfx, brasa.save
  brasa.setup { id = "carry", width = 32, height = 8 }
  local Title, Level = brasa.scene("title"), brasa.scene("level", { carry_on = true })
  local Box = brasa.entity("box", { hp = 3 })
]]

local game

local function start(main, files)
  files = files or {}
  files["main.lua"] = HEAD .. main
  game = test.start(files)
  game:step()
  return game:scene()
end

local function restart()
  game:restart()
  assert.same({}, notices.list)
  return game:scene()
end

-- Edits main.lua between two runs.
local function update(old, new)
  local text = require("brasa.files").read("main.lua")
  local first, last = text:find(old, 1, true)
  game:write("main.lua", text:sub(1, first - 1) .. new .. text:sub(last + 1))
  return restart()
end

describe("a resumed `enter`", function()
  it("has the variables, tables and arguments that it had the first time, and then the saved ones", function()
    local level = start([[
      local run, settings = nil, { width = 1 }
      function Title:update()
        run, settings.width, HEIGHT = { depth = 1 }, 3, 2
        brasa.switch("level", { extra = 1 })
      end
      function Level:enter(options)
        run.depth = run.depth + 1
        local row = ("#"):rep(run.depth * settings.width + options.extra)
        self:load_map { tile = HEIGHT, rows = { row }, legend = { ["#"] = { solid = true } } }
        self.options = options
      end
      function Level:play() run.depth, settings.width, HEIGHT, self.options.extra = run.depth + 10, 9, 8, 5 end
      function Level:report() return { self.map.bounds.w, self.map.bounds.h, run.depth, settings.width, HEIGHT, self.options.extra } end
    ]])
    level:play()
    assert.same({ 14, 2, 12, 9, 8, 5 }, restart():report())
    assert.same({ 14, 2, 12, 9, 8, 5 }, restart():report())
  end)

  it("does not bring back what the game has used up since, even after an update", function()
    local level = start([[
      local prize
      function Title:update() prize = 10 brasa.switch("level") end
      function Level:take() local taken = prize prize = nil return taken end
    ]])
    assert.equal(10, level:take())
    assert.is_nil(update("10", "20"):take())
  end)

  it("shares those tables with the resumed game, in what is not saved too", function()
    start([[
      local run
      function Title:update() run = { jumps = 0 } brasa.switch("level", run) end
      function Level:enter(given) brasa.input.button("space", { press = function() given.jumps = given.jumps + 1 end }) end
      function Level:jumps() return run.jumps end
    ]])
    game:press("space")
    local level = restart()
    game:press("space")
    assert.equal(2, level:jumps())
  end)

  it("gets the same answers from the clock and the saves, and does not write again", function()
    local time = os.time
    start([[
      function Title:update() save.write("progress", { depth = 2 }) brasa.switch("level") end
      function Level:enter()
        local progress = save.read("progress")
        local seen = { progress.depth, #save.list(), os.clock(), os.time(), os.date("%Y") }
        self.seen = coroutine.wrap(function() coroutine.yield(seen) end) -- which no save replaces
        save.write("progress", { depth = progress.depth + 1 })
      end
    ]])
    local first = game:scene().seen()
    brasa.save.write("progress", { depth = 9 })
    brasa.save.write("other", {})
    assert.same({ first, 9, time }, { restart().seen(), brasa.save.read("progress").depth, os.time })
  end)

  it("can read the scene that it came from, and that one's entities", function()
    start([[
      function Title:update()
        self.hero, self.coins = self:spawn("box", { x = 5, mana = 4 }), 6
        brasa.switch("level", self, self.hero)
      end
      function Level:enter(title, hero)
        local seen = { title.name, title.coins, hero.kind, hero.x, hero.hp, hero.mana, hero.scene == title }
        self.steps, self.title = coroutine.wrap(function() coroutine.yield(seen) end), title
      end
    ]])
    restart()
    local level = restart()
    assert.same({ "title", 6, "box", 5, 3, 4, true }, level.steps())
    assert.equal(4, level.title.hero.mana)
  end)

  it("gets the scene under it and its entities, and shares tables with that one", function()
    start([[
      local purse
      function Title:update() purse = { gold = 5 } brasa.switch("level") end
      function Level:update()
        self:spawn("box")
        self.purse, self.keeper = purse, self:spawn("box", { hp = 8 })
        brasa.push("shop", self, self.keeper)
      end
      brasa.scene("shop", { carry_on = true, enter = function(self, level, keeper)
        self.level, self.keeper, self.hp, purse.gold = level, keeper, keeper.hp, purse.gold - 1
      end, purse = function() return purse end })
    ]])
    game:step()
    local shop = restart()
    assert.same({ "level", 4 }, { shop.level.name, shop.level.purse.gold })
    assert.is_true(shop.keeper == shop.level.keeper and shop.purse() == shop.level.purse)
  end)
end)

describe("a resumed scene's pictures", function()
  local function colors(count)
    local picture, list = game:picture(), {}
    for index = 1, count do
      list[index] = picture:color(index * 4 - 2, 2)
    end
    return list
  end

  local FILL = [[local function fill(color, x) gfx.color(color) gfx.rect(x or 0, 0, 4, 4) end
  ]]

  it("include the canvases, images, regions, meshes and shaders of a scene that it skips", function()
    start(FILL .. [[
      local canvas, bright, painted, region, mesh, tint, dim
      function Title:update()
        canvas, bright = gfx.new_canvas(8, 4, { scale = 2 }), gfx.new_canvas(4, 4, { hdr = true })
        canvas:render(function() fill("#f00") fill("#0f0", 4) end)
        bright:render(function() gfx.blend("add") for _ = 1, 4 do fill("#f00") end end)
        painted = gfx.new_image(4, 4, function(_, y) return 0, 0, y < 3 and 1 or 0 end)
        region = canvas:region(8, 0, 8, 8)
        mesh = gfx.new_mesh { mode = "fan", image = gfx.new_image(1, 1, function() return 1, 1, 0 end),
          vertices = { { 0, 0 }, { 4, 0 }, { 4, 4 }, { 0, 4 } } }
        tint = gfx.new_shader("uniform vec3 tint; vec4 shade(vec2 uv) { return vec4(tint, 1.0); }")
        tint:set("tint", { 0, 1, 1 })
        dim = gfx.shader("dim.glsl")
        dim:set("source", bright)
        brasa.switch("level")
      end
      function Level:draw()
        gfx.draw(canvas, 0, 0) gfx.draw(painted, 8, 0) gfx.draw(region, 12, 0) mesh:draw(16, 0)
        gfx.use_shader(tint) gfx.rect(20, 0, 4, 4)
        gfx.use_shader(dim) gfx.rect(24, 0, 4, 4)
      end
    ]], {
      ["dim.glsl"] = "uniform sampler2D source; vec4 shade(vec2 uv) { return vec4(texture(source, uv).rgb * 0.2, 1.0); }",
    })
    local expected = { "#ff0000", "#00ff00", "#0000ff", "#00ff00", "#ffff00", "#00ffff", "#cc0000" }
    assert.same(expected, colors(7))
    restart()
    assert.same(expected, colors(7))
    restart()
    assert.same(expected, colors(7))
  end)

  it("do not include a shader whose text only the save holds", function()
    start([[
      function Title:update()
        brasa.switch("level")
        Tint = gfx.new_shader(("vec4 shade(vec2 uv) { return vec4(%d.0); }"):format(1))
      end
      function Level:on_resume(lost) self.lost = lost end
      function Level:update() self.tint, Tint = Tint or self.tint, nil end
    ]])
    game:step()
    assert.truthy(game:scene().tint)
    game:restart()
    assert.is_nil(game:scene().tint)
    assert.matches("level.tint", table.concat(game:scene().lost, " "))
  end)

  local PAINTING = FILL
    .. [[
    local still, loaded, atlas = gfx.new_canvas(4, 4), gfx.new_canvas(4, 4), nil
    still:clear("#100")
    function Title:update()
      loaded:clear("#200")
      atlas = gfx.new_canvas(4, 4)
      atlas:clear("#300")
      brasa.switch("level")
    end
    function Level:enter()
      self.floor, self.fog, self.copy = gfx.new_canvas(4, 4), gfx.new_canvas(4, 4), gfx.new_canvas(4, 4)
      self.floor:clear("#400")
      self.fog:clear("#000")
      self.copy:render(gfx.draw, atlas, 0, 0)
    end
    function Level:explore() self.fog:render(fill, "#500") end
    function Level:draw()
      for place, canvas in ipairs { still, loaded, self.copy, self.floor, self.fog } do gfx.draw(canvas, place * 4 - 4, 0) end
    end
  ]]

  it("keep what was drawn into the canvases that a top level or `enter` makes again", function()
    start(PAINTING):explore()
    restart()
    restart()
    assert.same({ "#110000", "#220000", "#330000", "#440000", "#550000" }, colors(5))
  end)

  it("take what an update draws, except where the game has drawn as it played", function()
    start(PAINTING):explore()
    update("#100", "#010")
    update("#400", "#040")
    assert.same({ "#001100", "#220000", "#330000", "#004400", "#550000" }, colors(5))
  end)

  it("are saved although one has been released", function()
    start([[
      local canvas
      function Title:update() canvas = gfx.new_canvas(4, 4) brasa.switch("level") end
      function Level:enter() self.width = canvas:size() canvas:release() canvas = nil end
    ]])
    assert.equal(4, restart().width)
  end)
end)

describe("what scenes told the engine", function()
  it("comes back as the last binding of each action and player", function()
    local level = start([[
      local input = brasa.input
      input.bind { fire = "f", jump = "j" }
      function Title:update()
        input.bind { jump = "space", move = input.directions() }
        brasa.switch("level")
      end
      function Level:enter()
        input.bind { duck = "c" }
        input.button("jump").press = function() self.jumps = (self.jumps or 0) + 1 end
      end
      function Box:setup() self.key = input.label("wave", 2) end
      function Level:play()
        input.bind { duck = "v" }
        input.bind({ wave = "k" }, 2)
        self:spawn("box")
      end
    ]])
    level:play()
    for jumps = 1, 2 do
      level = restart()
      game:press("space")
      local bindings = brasa.input.bindings
      assert.same({ { "v" }, { "k" }, { "f" } }, { bindings("duck"), bindings("wave", 2), bindings("fire") })
      assert.same({ jumps, { "left", "a", "pad:left" } }, { level.jumps, bindings("move.left") })
    end
    update('fire = "f"', 'fire = "g"')
    assert.same({ "g" }, brasa.input.bindings("fire"))
  end)

  it("comes back as the theme, with its font", function()
    start([[
      local ui = brasa.ui
      brasa.setup { width = 160, height = 90 }
      function Title:update()
        ui.theme { color = "#f00", font = gfx.font("bold", 8), label = { fill = "#00f" } }
        brasa.switch("level")
      end
      function Level:ui() ui.label("ab") end
    ]])
    game:step(2)
    local before = game:picture():histogram()
    assert.is_truthy(before["#0000ff"])
    for _ = 1, 2 do
      restart()
      game:step(2)
      assert.same(before, game:picture():histogram())
    end
  end)
end)
