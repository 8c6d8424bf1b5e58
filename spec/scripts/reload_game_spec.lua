local brasa, editor, test = require("brasa"), require("spec.support.editor"), require("brasa.test")
local loading = require("brasa.loading")

local PRELUDE = 'local brasa, log = require("brasa"), require("log")\n'

local LEVEL = [[
brasa.setup { width = 64, height = 64 }
local Hero = brasa.entity("hero", { speed = 60, bag = { size = 2, coins = 0 } })
function Hero:setup() log("setup") end
function Hero:update() self.vx = self.speed end
local Level = brasa.scene("level", { score = 0, rules = { goal = 5, tries = 0 } })
function Level:enter()
  log("enter")
  self.hero = self:spawn("hero")
end
]]

describe("reloading", function()
  local game, log

  -- The game's main.lua starts at line 2, after the prelude. It can call log(text).
  local function start(main, files)
    files = files or {}
    files["log.lua"] = "return setmetatable({}, { __call = function(self, text) table.insert(self, text) end })"
    files["main.lua"] = main
    for path, source in pairs(files) do
      files[path] = path ~= "log.lua" and path:find("%.lua$") and PRELUDE .. source or source
    end
    game = test.start(files)
    log = require("log")
    return game:scene()
  end

  local function edit(...)
    editor.replace(game, "main.lua", ...)
    assert.equal("", editor.step(game))
  end

  local function logged()
    local text = table.concat(log, " ")
    for index = #log, 1, -1 do
      log[index] = nil
    end
    return text
  end

  describe("scenes and entities", function()
    it("runs new methods on the same instances, without `enter` or `setup`", function()
      local level = start(LEVEL)
      game:step(10)
      level.score = 7
      edit("self.vx = self.speed", "self.vx = -2 * self.speed")
      assert.equal(level, game:scene())
      assert.near(8, level.hero.x, 1e-4)
      assert.same({ 7, "enter setup" }, { level.score, logged() })
    end)

    it("gives an edited field to the instances that have not written it", function()
      local level = start(LEVEL)
      local other = level:spawn("hero", { speed = 5 })
      edit("speed = 60", "speed = 90, armor = 1")
      assert.same({ 90, 5, 1 }, { level.hero.speed, other.speed, other.armor })
    end)

    it("carries an edit inside a table to each instance's copy, beside its state", function()
      local level = start(LEVEL)
      level.hero.bag.coins, level.rules.tries = 3, 4
      edit("size = 2", "size = 8, slots = { 1 }", "goal = 5", "goal = 6")
      assert.same({ size = 8, coins = 3, slots = { 1 } }, level.hero.bag)
      assert.same({ goal = 6, tries = 4 }, level.rules)
      level.hero.bag.slots[1] = 9
      assert.same({ size = 8, coins = 0, slots = { 1 } }, level:spawn("hero").bag)
      edit("{ size = 8, slots = { 1 }, coins = 0 }", "12")
      assert.equal(12, level.hero.bag)
    end)

    it("shows an edited drawing and image in the next picture", function()
      start(
        'brasa.scene("level", { draw = function() brasa.gfx.draw(brasa.gfx.image("a.png"), 1, 2) end })',
        { ["a.png"] = test.png(2, 2, "#ff0000") }
      )
      game:step()
      game:write("a.png", test.png(3, 3, "#00ff00"))
      edit("1, 2", "10, 20")
      assert.same({ 10, 20, 3, 3 }, game:picture():bounds("#00ff00"))
    end)

    it("calls an added callback and stops calling a removed one", function()
      local level = start(LEVEL)
      game:step()
      edit("function Hero:update() self.vx = self.speed end", 'function Hero:draw() log("draw") end')
      assert.same({ nil, "enter setup draw" }, { level.hero.update, logged() })
    end)

    it("adds a kind, removes it while its entities live on, and takes them up again", function()
      local level, BAT = start(LEVEL), 'brasa.entity("bat", { wings = 2 })'
      edit("local Level", BAT .. "\nlocal Level")
      local bat = level:spawn("bat")
      edit(BAT, "-- bat")
      assert.error_matches(function() level:spawn("bat") end, "unknown")
      assert.equal(2, bat.wings)
      edit("-- bat", (BAT:gsub("2", "4")))
      assert.same({ 4, 1 }, { bat.wings, level:count("bat") })
    end)

    it("does not turn live entities into the kind that their definition is renamed to", function()
      local level = start(LEVEL .. "function Hero:me() return Hero end")
      edit('entity("hero", { speed = 60', 'entity("knight", { speed = 1')
      assert.same({ 60, 1 }, { level.hero.speed, level:spawn("knight").speed })
    end)

    it("follows a kind and a listener into a renamed file", function()
      local bat_source = 'brasa.entity("bat", { wings = 2 })\nbrasa.events.on("ping", function() log("pong") end)'
      local level = start('require("bat")\nbrasa.scene("level")', { ["bat.lua"] = bat_source })
      local bat = level:spawn("bat")
      assert(os.remove(game.folder .. "/bat.lua"))
      game:write("foes/bat.lua", PRELUDE .. bat_source:gsub("2", "4"))
      edit('require("bat")', 'require("foes.bat")')
      brasa.events.emit("ping")
      assert.same({ 4, "pong" }, { bat.wings, logged() })
    end)

    it("switches off a file that is no longer required, and on again with its state", function()
      local source = 'local n = 0\nbrasa.entity("bat")\nbrasa.events.on("ping", function() n = n + 1 log(n) end)'
      local level = start('require("bat")\nbrasa.scene("level")', { ["bat.lua"] = source })
      brasa.events.emit("ping")
      edit('require("bat")', "-- off")
      brasa.events.emit("ping")
      assert.error_matches(function() level:spawn("bat") end, "unknown")
      edit("-- off", 'require("bat")')
      brasa.events.emit("ping")
      assert.same({ "bat", "1 2" }, { level:spawn("bat").kind, logged() })
    end)
  end)

  describe("what is registered", function()
    it("gives a waiting timer and a scene's listener their new bodies", function()
      start([[brasa.scene("level", { enter = function(self)
        local name = "fuse"
        self:after(0.1, function() log("old " .. name) end)
        brasa.events.on("ping", function() log("pong") end)
      end })]])
      game:step(4)
      edit('"old "', '"new "', "pong", "PONG")
      brasa.events.emit("ping")
      game:step()
      assert.equal("PONG new fuse", logged())
    end)

    it("doubles no listener, timer or system of a top level", function()
      start([[brasa.scene("level")
        brasa.events.on("ping", function() log("pong") end)
        local beat = brasa.timer.every(0.05, function() log("beat") end)
        brasa.events.on("stop", function() beat:cancel() end)
        brasa.system { name = "count", group = "fixed", n = 0, update = function(self) self.n = self.n + 1 log(self.n) end }
        -- 0]])
      edit("-- 0", "-- 1")
      edit("-- 1", "-- 2")
      edit('"beat"', '"BEAT"')
      brasa.events.emit("ping")
      assert.equal("1 2 3 BEAT pong", logged())
      brasa.events.emit("stop")
      edit("-- 2", "-- 3")
      game:step(3)
      assert.equal("4 5 6 7", logged())
    end)

    it("drops a removed listener and system without a warning", function()
      local removed =
        'brasa.events.on("ping", function() log(1) end) brasa.system { name = "s", update = function() log(2) end }'
      start('brasa.scene("level")\n' .. removed)
      edit(removed, "")
      brasa.events.emit("ping")
      assert.equal("", logged())
    end)

    it("applies edited bindings, and keeps a save that the top level read and the game changed", function()
      start([[brasa.setup { id = "reload-spec" }
        brasa.input.bind { jump = { "a" } }
        local best = brasa.save.read("best") or { score = 0 }
        brasa.scene("level", { update = function()
          if brasa.input.pressed("jump") then
            best.score = best.score + 1
            brasa.save.write("best", { score = 50 })
            log(best.score)
          end
        end })]])
      game:press("a")
      game:step()
      edit('"a"', '"b"')
      game:press("a")
      game:step(2)
      game:press("b")
      game:step()
      assert.equal("1 2", logged())
    end)

    it("applies edited settings", function()
      start(LEVEL)
      edit("width = 64", "width = 32")
      assert.equal(32, game:picture().width)
    end)

    it("repeats a top level's random numbers and leaves the game's own sequence alone", function()
      local source = 'brasa.scene("level", { luck = math.random(1000000) }) -- 0'
      local luck = start(source).luck
      local following = math.random()
      start(source)
      edit("-- 0", "-- 1")
      assert.same({ luck, following }, { game:scene().luck, math.random() })
    end)
  end)

  describe("all or nothing", function()
    it("leaves definitions and listeners as they were after an error half-way, and says where it is", function()
      local level = start(LEVEL .. 'brasa.events.on("ping", function() log("old") end)\n-- end')
      editor.replace(
        game,
        "main.lua",
        "speed = 60",
        "speed = 1",
        '"old"',
        '"new"',
        "-- end",
        'brasa.entity("bat")\nboom()'
      )
      assert.equal("main.lua:13: attempt to call global 'boom' (a nil value)", editor.step(game))
      brasa.events.emit("ping")
      assert.same({ 60, "enter setup old" }, { level.hero.speed, logged() })
      assert.error_matches(function() level:spawn("bat") end, "unknown")
      edit("boom()", "")
      assert.same({ 1, "bat" }, { level.hero.speed, level:spawn("bat").kind })
    end)

    it("holds back a good file that was saved with a broken one, until that is mended", function()
      start(
        'brasa.scene("level", { a = require("a"), b = require("b") })',
        { ["a.lua"] = "return function() return 1 end", ["b.lua"] = "return function() return 2 end" }
      )
      editor.replace(game, "a.lua", "1", "10")
      editor.replace(game, "b.lua", "2", "20 +")
      assert.equal("b.lua:2: unexpected symbol near 'end'", editor.step(game))
      assert.same({ 1, 2 }, { game:scene().a(), game:scene().b() })
      editor.replace(game, "b.lua", "20 +", "20")
      assert.equal("", editor.step(game))
      assert.same({ 10, 20 }, { game:scene().a(), game:scene().b() })
    end)

    it("clears the message when a broken save is undone", function()
      start(LEVEL)
      editor.replace(game, "main.lua", "60", "60 60")
      assert.matches("^main.lua:3: ", editor.step(game))
      edit("60 60", "60")
    end)

    it("waits for a required file that does not exist yet, and suggests the nearest", function()
      start('brasa.scene("level", { n = 1 })', { ["foes/cat.lua"] = "" })
      editor.replace(game, "main.lua", "1", 'require("foes.new.bat")')
      assert.equal(
        "main.lua:2: module 'foes.new.bat' not found: foes/new/bat.lua: no such file; did you mean 'foes.cat'?",
        editor.step(game)
      )
      game:write("foes/new/bat.lua", "return 5")
      assert.same({ "", 5 }, { editor.step(game), game:scene().n })
    end)

    it("never takes a closure that an earlier game left behind for one of this game's", function()
      local main = "local count = 0\nfunction bump() count = count + 1 return count end"
      local kept = {}
      for round = 1, 8 do
        start(main)
        kept[round] = _G.bump
        _G.bump()
        edit("+ 1", "+ 10")
        assert.equal(11, _G.bump())
      end
      assert.equal(8, #kept)
    end)

    it("takes everything back when a registration fails at the commit", function()
      local level = start(LEVEL .. 'local n = 1\nbrasa.events.on("ping", function() log(n) end)\n-- end')
      local failing = 'require("brasa.loading").register(function() error("refused") end)'
      editor.replace(
        game,
        "main.lua",
        "= self.speed",
        "= 0",
        "60",
        "1",
        "n = 1",
        "n = 2",
        "log(n)",
        "log(-n)",
        "-- end",
        failing
      )
      assert.equal("main.lua:13: refused", editor.step(game, 2))
      brasa.events.emit("ping")
      assert.same({ 60, "enter setup 1" }, { level.hero.vx, logged() })
      edit(failing, "")
      brasa.events.emit("ping")
      assert.same({ 0, "-2" }, { level.hero.vx, logged() })
    end)
  end)

  describe("over several saves", function()
    local MAKER = [[local total = 0
      brasa.scene("level", { make = function(spare) return function() total = total + 1 return total end end })]]

    it("keeps a local's value while no function uses it", function()
      local stored = start(MAKER).make()
      stored()
      game:scene().stored = stored
      edit("total = total + 1 return total", "return 0")
      edit("return 0", "total = total + 1 return total")
      assert.equal(2, game:scene().stored())
    end)

    it("keeps a table's state while no function uses it, and applies what was edited meanwhile", function()
      local level =
        start('local rules = { goal = 5, tries = 0 }\nbrasa.scene("level", { get = function() return rules end })')
      level.get().tries = 2
      edit("return rules", "return nil")
      edit("goal = 5", "goal = 6")
      edit("return nil", "return rules")
      assert.same({ goal = 6, tries = 2 }, level.get())
    end)

    it("replaces a stored closure that had to be left, once it can be", function()
      local level = start(MAKER)
      level.stored = level.make(1)
      editor.replace(game, "main.lua", "+ 1", "+ spare")
      assert.matches("needs 'spare'", editor.step(game))
      edit("+ spare", "+ 5")
      assert.equal(5, level.stored())
    end)

    it("replaces functions, and says what it cannot do, when the last version no longer runs", function()
      local level = start([[assert(not log.closed, "too late")
        brasa.scene("level", { n = 1, get = function() return "old" end })]])
      log.closed = true
      editor.replace(game, "main.lua", "not log.closed", "true", "n = 1", "n = 2, m = 3", "old", "new")
      -- The file that it requires is staged afresh instead, so this still works.
      assert.same({ "", 2, 3, "new" }, { editor.step(game), level.n, level.m, level.get() })
      level = start(
        [[assert(require("brasa.files").resolve("data.txt"), "no data")
        brasa.scene("level", { n = 1, get = function() return "old" end })]],
        { ["data.txt"] = "x" }
      )
      assert(os.remove(game.folder .. "/data.txt"))
      editor.replace(game, "main.lua", "data.txt", "main.lua", "n = 1", "n = 2, m = 3", "old", "new")
      assert.equal(
        "main.lua:2: no data\nThe last version no longer runs, so edited initial values wait for a restart",
        editor.step(game)
      )
      assert.same({ 1, 3, "new" }, { level.n, level.m, level.get() })
    end)

    it("tells top levels, and nothing else, that they are being reloaded", function()
      local level = start('brasa.scene("level", { again = require("brasa.loading").reloading() and 1 })')
      assert.is_false(level.again)
      edit("and 1", "and 2")
      assert.same({ 2, false }, { level.again, loading.reloading() })
    end)
  end)
end)
