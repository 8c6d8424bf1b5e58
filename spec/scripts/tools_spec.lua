local brasa, process, test = require("brasa"), require("spec.support.process"), require("brasa.test")
local supervisor = require("brasa.supervisor")

local MAIN = [[
local brasa = require("brasa")
brasa.setup { width = 800, height = 600 }
local Hero = brasa.entity("hero", { speed = 60, stats = { level = 1 } })
function Hero:update()
  local goal = 20
  self.vx = self.speed
  if self.x >= goal - 0.5 then %s end
end
local Level = brasa.scene("level", { ticks = 0 })
function Level:enter(name) self.hero, self.given = self:spawn("hero", { y = 300 }), name end
function Level:update() self.ticks, self.space = self.ticks + 1, self.space or brasa.input.pressed("space") end
function Level:draw() brasa.gfx.rect(0, 590, 10, 10) %s end
]]

describe("the developer's tools", function()
  local game, errors, stderr
  local function start(update, draw)
    game = test.start({ ["main.lua"] = MAIN:format(update or "", draw or "") }, { tools = true })
    game:step()
    return game:scene()
  end
  local function save(update, draw)
    game:write("main.lua", MAIN:format(update or "", draw or ""))
    game:step()
  end
  local function showing() return table.concat(game:texts(), "\n") end
  local function enter(text)
    game:type(text)
    game:press("return")
  end

  before_each(function()
    stderr, errors = io.stderr, io.tmpfile()
    rawset(io, "stderr", errors)
  end)
  after_each(function() rawset(io, "stderr", stderr) end)

  describe("after an error", function()
    it("freeze the game under its message, source and locals, and resume it from the same state on a fix", function()
      local level = start("self.missing.field = 1")
      game:step(60)
      assert.same({ 21, 20 }, { level.ticks, math.floor(level.hero.x + 0.5) })
      for _, part in ipairs {
        "main.lua:7: attempt to index field 'missing'",
        ">    7    if self.x",
        "goal = 20",
        "self = entity 'hero'",
      } do
        assert.matches(part, showing(), 1, true)
      end
      assert.equal("#ffffff", game:picture():color(5, 595))
      errors:seek("set")
      assert.equal("main.lua:7: attempt to index field 'missing' (a nil value)\n", errors:read("*a"))
      save("(")
      assert.equal(21, level.ticks)
      save()
      assert.same({ level, 22, "" }, { game:scene(), level.ticks, showing() })
    end)

    for name, resume in pairs {
      wrap = "coroutine.wrap(act)()",
      resume = "local c = coroutine.create(act) assert(coroutine.resume(c))",
    } do
      it("in a coroutine, show its locals too, through " .. name, function()
        start("local function act() local mood = 'grim' error('no') end " .. resume)
        game:step(30)
        assert.matches('mood = "grim".*goal = 20', showing())
      end)
    end

    it("in draw, show it once and go on after a fix", function()
      local level = start("", "brasa.gfx.layer('hdu')")
      game:step(5)
      assert.matches("main.lua:12: unknown layer 'hdu'; did you mean 'hud'?", showing(), 1, true)
      save()
      assert.same({ 2, "#ffffff" }, { level.ticks, game:picture():color(5, 595) })
    end)

    it("in a timer's one call or in setup, remove the half-made entity and make the call again", function()
      local main = [[local brasa = require("brasa")
        brasa.entity("bat", { setup = function(self) self.hp = %s end, update = function(self) assert(self.hp > 0) end })
        brasa.scene("cave", { enter = function(self) self:after(0, function() self:spawn("bat") end) end })]]
      game = test.start({ ["main.lua"] = main:format("nothing.hp") }, { tools = true })
      game:step(3)
      game:write("main.lua", main:format("3"))
      game:step(3)
      assert.same({ 1, 3 }, { game:scene():count("bat"), game:scene():first("bat").hp, supervisor.failure })
    end)

    it("go on when a missing file appears", function()
      local level = start("brasa.gfx.image('art/late.png')")
      game:step(30)
      game:write("art/late.png", test.png(1, 1, "#ffffff"))
      game:step(2)
      assert.same({ 23 }, { level.ticks, supervisor.failure })
    end)

    it("at start-up, show the locals of a required file, and start the game when it is mended", function()
      game = test.start(
        { ["main.lua"] = 'require("part")', ["part.lua"] = "local depth = 3\nerror('no')" },
        { tools = true }
      )
      game:step()
      assert.matches("part.lua:2: no.*depth = 3.*main.lua:1, in", showing())
      game:write("part.lua", "(")
      game:step(2)
      assert.matches("part.lua:1: unexpected symbol", showing())
      game:write("part.lua", 'require("brasa").scene("mended")')
      game:step()
      assert.equal("mended", game:scene().name)
    end)
  end)

  it("show a failed reload over the game, which runs on", function()
    local level = start()
    save("(")
    game:step(3)
    assert.equal(5, level.ticks)
    assert.matches("^main.lua:7: ", showing())
    save("-- mended\n")
    assert.equal("", showing())
  end)

  it("pause, step and slow the game", function()
    local level = start()
    game:press("f7")
    local paused_at = level.ticks
    game:step(10)
    game:press("f8")
    assert.equal(paused_at + 1, level.ticks)
    game:press("f9")
    game:press("f7")
    local slowed_at = level.ticks
    game:frame(0.2)
    assert.equal(slowed_at + 3, level.ticks)
  end)

  it("restart the scene with its arguments, or the whole game", function()
    start()
    brasa.switch("level", "again")
    game:step(10)
    rawset(_G, "leftover", true)
    game:press("f5")
    assert.same({ 1, "again", true }, { game:scene().ticks, game:scene().given, rawget(_G, "leftover") })
    game:press("f6")
    assert.same({ 1, 1 }, { game:scene().ticks, brasa.time.ticks(), game:scene().given, rawget(_G, "leftover") })
  end)

  it("have a console that evaluates, completes and recalls, and keeps its keys from the game", function()
    local level = start()
    game:press("f1")
    game:step()
    enter("scene.hero.speed = 5")
    game:press("space")
    assert.same({ 5, false }, { level.hero.speed, level.space })
    game:type("scene:fi")
    game:press("tab")
    assert.matches("scene:first$", showing())
    enter('("hero").stats, 1 + 1')
    assert.matches("\n{ level = 1 }  2\n", showing())
    enter("oops(")
    assert.matches("console:1: unexpected symbol", showing())
    level.hero.speed = 0
    for _ = 1, 3 do
      game:press("up")
    end
    game:press("return")
    assert.equal(5, level.hero.speed)
  end)

  it("have an overlay with the game's figures", function()
    start()
    game:press("f2")
    assert.matches("60 fps +16.7 ms\n +1 draw calls\n +1 things drawn\n.* MB of Lua\n +1 entities\n +1 hero", showing())
  end)

  it("have an inspector that picks an entity and edits its fields", function()
    local hero = start().hero
    hero.speed = 0
    hero:teleport(200, 300)
    game:press("f3")
    game:click_at(203, 297)
    assert.matches("^hero\n", showing())
    game:click("angle")
    game:press("ctrl+a")
    enter("math.pi / 2")
    assert.equal(math.pi / 2, hero.angle)
    game:click("angle")
    game:press("ctrl+a")
    enter("'left'")
    assert.matches("bad field 'angle'", showing())
  end)

  it("have a profiler that names the hot system and function, and the line that does not compile", function()
    start("local kept; for i = 1, 3e4 do kept = function() return i end end", "")
    game:press("f4")
    game:step(60)
    assert.matches("Systems\n.* ms  .*\n *[%d.]+ %%   main.lua:%w+\n.*x   main.lua:7  NYI: bytecode FNEW", showing())
    game:step(5)
    local timings = require("brasa.schedule").timings
    assert.is_true(timings.entities > 0)
    timings.timers, timings.entities = 1000, 2000 -- real times depend on what else the machine is doing
    local systems = require("brasa.tools.sampler").report(10)
    assert.same({ { name = "entities", value = 2e5 }, { name = "timers", value = 1e5 } }, { systems[1], systems[2] })
  end)
end)

describe("in a real window", function()
  local function play(update, before, ...)
    local main = ('local brasa = require("brasa")\nlocal function f(n) return f(n + 1) end\nbrasa.scene("a", { update = function() %s end })'):format(
      update
    )
    local options = table.concat({ ... }, " ")
    return process.with_folder(
      { ["main.lua"] = main },
      function(folder)
        return process.shell(("SDL_VIDEODRIVER=offscreen %s %s %s %s"):format(before, process.binary, folder, options))
      end
    )
  end

  it("an endless loop is an error at its line, even compiled, recursive or inside pcall", function()
    local loops = {
      ["while true do end"] = 3,
      ["f(1)"] = 2,
      ["repeat pcall(function() for _ = 1, 1 / 0 do end end) until false"] = 3,
    }
    for loop, line in pairs(loops) do
      local result = play(loop, "timeout -s KILL 60", "--loop-limit 1 --frames 5")
      assert.equal(1, result.code)
      assert.matches(
        ("main.lua:%d: this has run for more than 1 seconds: is it an endless loop?"):format(line),
        result.errors,
        1,
        true
      )
    end
  end)

  it("Ctrl+C quits a game in good order, and ends one that is stuck", function()
    local interrupt = "if brasa.time.ticks() == 2 then io.popen('kill -INT $PPID'):read('*a') %s end"
    assert.equal(0, play(interrupt:format(""), "timeout -s KILL 60").code)
    assert.equal(130, play(interrupt:format("while true do end"), "timeout -s KILL 60", "--loop-limit 0").code)
  end)
end)
