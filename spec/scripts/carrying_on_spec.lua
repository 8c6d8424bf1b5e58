local brasa, notices, test = require("brasa"), require("brasa.notices"), require("brasa.test")
local path, process, utils = require("pl.path"), require("spec.support.process"), require("pl.utils")

local game

-- `define` gets the definition of the scene "level", which carries on, and runs at each start.
local function start(define)
  game = test.start(function()
    brasa.setup { id = "carry", width = 64, height = 64 }
    brasa.scene("title")
    brasa.scene("pause")
    define(brasa.scene("level", { carry_on = true, score = 0 }))
  end)
  brasa.switch("level", "cellar", { depth = 3 })
  game:step()
  return game:scene()
end

local function restart()
  game:restart()
  return game:scene()
end

describe("a scene that carries on", function()
  it("resumes with its fields, arguments, camera and entities", function()
    local entered
    local level = start(function(Level)
      brasa.entity("hero", { speed = 5 })
      brasa.entity("coin")
      function Level:enter(name, options)
        entered = { name, options.depth, self:is_resuming() }
        self.camera:follow(self:spawn("hero", { fresh = true }))
        for x = 1, 3 do
          self:spawn("coin", { x = x })
        end
      end
      function Level:on_resume() self.greeted = self.score end
    end)
    assert.same({ "cellar", 3, false }, entered)
    local hero = level:first("hero")
    hero.x, hero.vy, hero.angle, hero.layer, hero.tags, hero.fresh = 100, 60, 1, "effect", { "good" }, nil
    level.score, level.camera.zoom = 12, 2
    level:first("coin"):die()
    level:spawn("coin", { x = 9 })
    game:step(30)
    level = restart()
    hero = level:first_tagged("good")
    assert.same({ "cellar", 3, true }, entered)
    assert.same({ "level", 12, 12, 2 }, { level.name, level.score, level.greeted, level.camera.zoom })
    assert.same({ 100, 30, 60, 1, "effect" }, { hero.x, hero.y, hero.vy, hero.angle, hero.layer })
    assert.same({ hero, 100 }, { level.camera.target, level.camera.x })
    assert.is_nil(hero.fresh)
    assert.is_nil(rawget(hero, "speed"))
    for _ = 1, 2 do
      local places = {}
      for coin in level:each("coin") do
        table.insert(places, coin.x)
      end
      assert.same({ 2, 3, 9 }, places)
      level = restart()
    end
  end)

  it("keeps references between entities, to the scene, to the dead and to shared tables", function()
    local level = start(function() brasa.entity("bat") end)
    local first, second, ghost = level:spawn("bat"), level:spawn("bat"), level:spawn("bat", { x = 7, name = "Bo" })
    first.friend, second.friend, second.prey, second.home = second, first, ghost, level
    first.flock = { [first] = 1, members = { first, second } }
    level.flock = first.flock
    ghost:die()
    level = restart()
    first = level:first("bat")
    second = first.friend
    assert.equal(2, level:count("bat"))
    assert.is_true(second.friend == first and second ~= first and second.home == level)
    assert.is_true(level.flock == first.flock and level.flock[first] == 1 and level.flock.members[2] == second)
    assert.same({ false, 7, "Bo" }, { second.prey:is_alive(), second.prey.x, second.prey.name })
  end)

  it("gets timers and closures back from `enter` and `setup`, with no extra entities or sounds", function()
    local level = start(function(Level)
      brasa.entity("hero", { beats = 0 })
      brasa.entity("barrel")
      local Tank = brasa.entity("tank")
      function Tank:setup()
        self.health, self.barrel, self.moves = self.size * 10, self.scene:spawn("barrel"), { { run = function() end } }
        self:every(1, function() self.health = self.health + 1 end)
        brasa.audio.play(brasa.audio.synth("hit"))
      end
      function Level:enter()
        local hero = self:spawn("hero")
        self:every(1, function() hero.beats = hero.beats + 1 end)
      end
    end)
    local tank = level:spawn("tank", { size = 2 })
    tank.moves[1].uses, tank.barrel.angle = 4, 2
    game:step(120)
    level = restart()
    game:step(60)
    tank = level:first("tank")
    assert.same({ 3, 23, 3 }, { level:first("hero").beats, tank.health, level:count() })
    assert.is_true(tank.barrel == level:first("barrel") and tank.barrel.angle == 2)
    assert.same({ "function", 4 }, { type(tank.moves[1].run), tank.moves[1].uses })
    assert.same({}, game:sounds())
    assert.same({}, notices.list)
  end)

  it("keeps methods, objects and generators, and names what it cannot", function()
    game = test.start {
      ["vector.lua"] = "local V = {} V.__index = V function V:sum() return self[1] + self[2] end return V",
      ["main.lua"] = [[
        local brasa, _ = require("brasa"), require("vector")
        brasa.setup { id = "carry" }
        brasa.scene("level", { carry_on = true })
        brasa.entity("bat", { flee = function() end })
      ]],
    }
    local level = game:scene()
    level.dice, level.walls = brasa.random.new(4), brasa.grid.new { columns = 2, rows = 2, cell = 5 }
    level.dice:number()
    local aim = setmetatable({ 1, 2 }, require("vector"))
    level.walls:place(level:spawn("bat", { aim = aim, trick = coroutine.create(print) }), 2, 1)
    level:first("bat").plan = level:first("bat").flee
    level = restart()
    local bat, dice = level:first("bat"), brasa.random.new(4)
    dice:number()
    assert.same({ dice:number(), 3 }, { level.dice:number(), bat.aim:sum() })
    assert.equal(bat, level.walls:objects(2, 1)[1])
    assert.equal(bat.flee, bat.plan)
    assert.is_nil(bat.trick)
    assert.matches("resumed without bat.trick, which", notices.list[1].message)
  end)

  it("draws and runs on exactly as if the game had not stopped", function()
    local function play(interrupted)
      local level = start(function(Level)
        for kind, color in pairs { red = "#f00", blue = "#00f" } do
          brasa.entity(kind, {
            update = function(self) self.scene.score = (self.scene.score * 3 + self.x) % 1000 end,
            draw = function(self)
              brasa.gfx.color(color)
              brasa.gfx.rect(self.x, self.y, 20, 20)
            end,
          })
        end
        function Level:enter() self.dice = brasa.random.new(1) end
        function Level:update()
          local kind = self.dice:choice { "red", "blue" }
          self:spawn(kind, { x = self.dice:number(64), vx = self.dice:number(-9, 9), vy = 30 })
          if self.dice:chance(0.4) then self:first(kind):die() end
        end
      end)
      for _ = 1, 4 do
        game:step(15)
        if interrupted then level = restart() end
      end
      return { level.score, level:count(), game:picture().bytes }
    end
    assert.same(play(false), play(true))
  end)

  it("comes back without the pause over it, and with the scenes under it", function()
    start(function() end)
    brasa.switch("title")
    brasa.push("level")
    brasa.push("pause")
    game:step()
    assert.equal("level", restart().name)
    brasa.pop()
    game:step()
    assert.equal("title", game:scene().name)
  end)

  it("is saved when the game is minimised, and forgotten when it ends or opts out", function()
    start(function() end)
    local file = game:save_folder() .. "carry-on"
    game:minimise()
    game:step()
    assert.truthy(path.exists(file))
    brasa.switch("title")
    game:step()
    assert.falsy(path.exists(file))
    brasa.switch("level")
    game:step()
    restart().carry_on = false
    assert.equal("title", restart().name)
  end)

  it("is forgotten when the game is abandoned to start afresh", function()
    start(function() end)
    assert.equal("level", restart().name)
    require("brasa.game").abandoned = true
    assert.equal("title", restart().name)
  end)

  it("keeps bodies, which go on colliding", function()
    local level = start(function(Level)
      Level.gravity = 600
      brasa.entity("floor", { body = { w = 100, h = 10, type = "static" } })
      brasa.entity("box")
      function Level:enter() self:spawn("floor", { y = 50 }) end
    end)
    level:spawn("box", { body = { w = 10, h = 20 } })
    game:step(10)
    local box = restart():first("box")
    assert.near(100, box.vy, 1e-9)
    game:step(60)
    assert.same({ 35, true }, { box.y, box.on_floor })
  end)

  it("brings back the fonts and sounds of a scene that it skips", function()
    game = test.start {
      ["a.wav"] = require("spec.support.sounds").tone(440, 0.25),
      ["main.lua"] = [[local brasa, font, sound = require("brasa"), nil, nil
        brasa.setup { id = "skipped", width = 8, height = 8 }
        brasa.scene("loading", { update = function()
          font = brasa.gfx.font("mono", 20):with { stroke = {}, letter_spacing = 3, fallbacks = { "bold" } }
          sound = brasa.audio.load("a.wav")
          brasa.switch("level")
        end })
        brasa.scene("level", { carry_on = true, report = function() return { font:measure("ii"), sound:duration() } end })]],
    }
    game:step()
    local before = game:scene().report()
    assert.same({ before, {} }, { restart().report(), notices.list })
  end)

  it("is tried twice if an error follows, and then waits for an update of the game", function()
    local main = [[local brasa, steps = require("brasa"), nil
      brasa.setup { id = "failing", width = 8, height = 8 }
      brasa.scene("title", { enter = function()
        print("title")
        steps = coroutine.create(print)
        if brasa.args[1] then brasa.switch("level", 7) else brasa.quit() end
      end })
      brasa.scene("level", { carry_on = true, enter = function(self, gold) self.gold = gold end, update = function(self)
        print(self.gold, coroutine.status(steps))
        brasa.quit()
      end })]]
    process.with_folder({ ["main.lua"] = main }, function(folder)
      local function run(arguments)
        local line = "XDG_DATA_HOME=%s/saves '%s' %s --headless -- %s"
        return process.shell(line:format(folder, process.binary, folder, arguments or ""))
      end
      assert.equal("title\n7\tsuspended\n", run("play").output)
      assert.matches("without .*steps.*the next start tries it again", run().errors)
      assert.matches("the next start begins afresh", run().errors)
      assert.same({ code = 0, output = "title\n", errors = "" }, run())
      utils.writefile(folder .. "/main.lua", (main:gsub("coroutine.status%(steps%)", "steps")))
      assert.equal("7\tnil\n", run().output)
    end)
  end)

  it("leaves out kinds that are gone, and starts afresh with another version or after failing twice", function()
    local release = 1
    local level = start(function(Level)
      if release == 1 then brasa.entity("old") end
      if release == 3 then brasa.save.set_version(2) end
      if release == 4 then Level.enter = function() error("broken") end end
    end)
    level.score, level.pet = 5, level:spawn("old")
    release = 2
    level = restart()
    assert.same({ 5, 0 }, { level.score, level:count() })
    assert.is_nil(level.pet)
    release = 4
    assert.error_matches(restart, "broken")
    release = 2
    assert.equal(5, restart().score)
    release = 4
    assert.error_matches(restart, "broken")
    assert.error_matches(restart, "broken")
    release = 2
    assert.equal("title", restart().name)
    brasa.switch("level")
    game:step()
    release = 3
    assert.equal("title", restart().name)
  end)

  it("resumes from a file of layout 1, with the preferences beside it, as if it had never stopped", function()
    process.with_folder({}, function(folder)
      local line = "XDG_DATA_HOME=%s/%s '%s' spec/fixtures/carry-on --headless --frames %d"
      local unbroken = process.shell(line:format(folder, "new", process.binary, 45))
      process.shell("cp -r spec/fixtures/carry-on/data " .. folder)
      assert.same(unbroken, process.shell(line:format(folder, "data", process.binary, 15)))
      assert.matches("^40\t7\t%d+\tAda brave 8.0\trope\t%d+\n0.25\t18\t52\t86\t255\n$", unbroken.output)
    end)
  end)

  it("resumes in the real binary", function()
    local main = [[
      local brasa = require("brasa")
      brasa.setup { id = "carry" }
      brasa.scene("level", { carry_on = true, ticks = 0, update = function(self) self.ticks = self.ticks + 1 end,
        exit = function(self) print(self.ticks) end })
    ]]
    process.with_folder({ ["main.lua"] = main }, function(folder)
      local command = ("XDG_DATA_HOME=%s %s %s --headless --frames 3"):format(
        folder,
        utils.quote_arg(process.binary),
        folder
      )
      assert.equal("3\n6\n", process.shell(command .. " && " .. command).output)
    end)
  end)
end)
