local brasa, notices, test = require("brasa"), require("brasa.notices"), require("brasa.test")

local HEAD = [[
  local brasa = require("brasa")
  brasa.setup { id = "carry" }
  local Level, Box = brasa.scene("level", { carry_on = true, n = 0 }), brasa.entity("box")
]]

local game

local function start(main, files)
  files = files or {}
  files["main.lua"] = HEAD .. main
  game = test.start(files)
  return game:scene()
end

local function restart()
  game:restart()
  return game:scene()
end

-- Edits a file between two runs.
local function update(file, old, new)
  local text = require("brasa.files").read(file)
  local first, last = text:find(old, 1, true)
  game:write(file, text:sub(1, first - 1) .. new .. text:sub(last + 1))
  return restart()
end

describe("a resumed scene's references to its files' tables", function()
  local MAIN = [[
    local types, SIZES = require("types"), { { 1 }, { 2 } }
    function Level:build() self.box = self:spawn("box", { type = types.ice, size = SIZES[2], fire = types.all.hot[1] }) end
    function Level:has_size() return self.box.size == SIZES[2] end
  ]]
  local function types() return { ["types.lua"] = "return { ice = { range = 50, cost = 1 }, all = { hot = { {} } } }" } end

  it("are to the same tables, which edits still reach", function()
    start(MAIN, types()):build()
    local level = restart()
    assert.is_true(level.box.type == require("types").ice and level.box.fire == require("types").all.hot[1])
    assert.is_true(level:has_size())
    game:edit("types.lua", "50", "99")
    assert.equal(99, level.box.type.range)
    assert.equal(50, update("types.lua", "99", "50").box.type.range)
  end)

  it("keep what the game wrote in them, unless it has been edited since", function()
    local level = start(MAIN, types())
    level:build()
    local ice = level.box.type
    ice.range, ice.cost, ice.owners = 60, 2, { level.box }
    restart()
    level = update("types.lua", "50", "70")
    assert.same({ 70, 2 }, { level.box.type.range, level.box.type.cost })
    assert.equal(level.box, require("types").ice.owners[1])
  end)

  it("hold what was saved, and not what `enter` writes in them again", function()
    local level = start([[
      local state = { coins = 0 }
      function Level:enter() self.state, state.lives, state.coins, state.fresh = state, 3, 10, true end
    ]])
    level.state.lives, level.state.coins, level.state.fresh = 1, 0, nil
    assert.same({ lives = 1, coins = 0 }, restart().state)
  end)

  it("become copies where the table has gone", function()
    start(MAIN, types()):build()
    assert.same({ range = 50, cost = 1 }, update("types.lua", "ice", "snow").box.type)
  end)

  it("bring back a module that was required late", function()
    start([[function Level:build() self.type = require("types").ice end]], types()):build()
    assert.equal(restart().type, require("types").ice)
  end)
end)

describe("a resumed scene's files", function()
  local MAIN = [[
    local gold, price, visits, hero, bag, seen = 0, 5, 0, nil, { "map" }, {}
    DEPTH = 1
    function Level:enter() visits = visits + 1 end
    function Level:play()
      gold, price, DEPTH, FOUND, Box.size = gold + 3, price * 2, DEPTH + 1, { "key" }, 9
      hero = self:spawn("box", { x = 7 })
      seen[hero] = true
      table.insert(bag, "rope")
    end
    function Level:report() return { gold, price, visits, DEPTH, FOUND, Box.size, seen[hero] and hero.x, bag } end
  ]]

  it("have their variables, globals and tables as they were", function()
    start(MAIN):play()
    restart()
    assert.same({ 3, 10, 1, 2, { "key" }, 9, 7, { "map", "rope" } }, restart():report())
    assert.same({}, notices.list)
  end)

  it("take a first value that has been edited since, whether or not the game was running", function()
    start(MAIN):play()
    game:edit("main.lua", "0, 5, 0", "0, 50, 0")
    game:scene():play()
    assert.same({ 6, 100, 1, 3, { "key" }, 9, 7, { "map", "rope", "rope" } }, restart():report())
    assert.same({ 6, 70 }, { unpack(update("main.lua", "0, 50, 0", "0, 70, 0"):report(), 1, 2) })
  end)

  it("include one that was required late, with its kinds and its state", function()
    start([[function Level:build() require("boss").wake(self) end]], {
      ["boss.lua"] = [[local rage = 0
        require("brasa").entity("boss")
        function RAGE() return rage end
        return { wake = function(level) rage = rage + 2 level:spawn("boss") end }]],
    }):build()
    assert.same({ 1, 2, {} }, { restart():count("boss"), _G.RAGE(), notices.list })
  end)
end)

describe("a resumed scene", function()
  it("does not repeat the tweens, timers and scenes that its `enter` asks for", function()
    local level = start([[
      brasa.scene("intro")
      function Level:enter()
        self.box = self:spawn("box")
        self.box:tween({ x = 100 }, 0.2)
        self:after(0.1, function() self.n = self.n + 1 end)
        brasa.push("intro")
      end
    ]])
    assert.equal("intro", level.name)
    brasa.pop()
    game:step(30)
    game:scene().box.x = 500
    level = restart()
    game:step(30)
    assert.same({ "level", 500, 1 }, { game:scene().name, level.box.x, level.n })
  end)

  local WAITING = [[
    local spawned = 0
    function Level:spawned() return spawned end
    function Level:respawn(x)
      self.wait = self:after(1, function()
        spawned = spawned + 1
        self:spawn("box", { x = x })
      end)
    end
  ]]

  it("calls a timer when its time is up, with what it captured", function()
    start(WAITING):respawn(7)
    game:step(20)
    restart()
    game:step(20)
    local level = restart()
    game:step(19)
    assert.equal(0, level:count())
    game:step()
    assert.same({ 7, 1 }, { level:first("box").x, level:spawned() })
    level:respawn(8)
    restart().wait:cancel()
    game:step(90)
    assert.same({ 1, {} }, { game:scene():count(), notices.list })
  end)

  it("finds a callback that has been moved or edited", function()
    start(WAITING):respawn(7)
    update("main.lua", "function Level:respawn", "\n\nfunction Level:begin")
    update("main.lua", "begin", "respawn")
    local level = update("main.lua", "x = x", "x = x * 2")
    game:step(60)
    assert.equal(14, level:first("box").x)
  end)

  it("reloads a callback that has come back", function()
    start(WAITING):respawn(7)
    local level = restart()
    game:edit("main.lua", "x = x", "x = x + spawned")
    game:step(60)
    assert.equal(8, level:first("box").x)
  end)

  it("finds a callback that a file's listener made, and tweens a map's layer", function()
    start([[
      brasa.events.on("hit", function(level) level:after(0.1, function() level.n = 3 end) end)
      function Level:enter() self:load_map { tile = 8, rows = { "." }, legend = { ["."] = { color = "#fff" } } } end
    ]])
    brasa.events.emit("hit", game:scene())
    game:scene():tween(game:scene().map.layers[1], { opacity = 0.25 }, 0.1)
    game:step(3)
    local level = restart()
    game:step(3)
    assert.same({ 3, 0.25 }, { level.n, level.map.layers[1].opacity })
  end)

  it("goes on without a timer that cannot, and says so to the developer and the game", function()
    local level = start(WAITING .. "function Level:on_resume(lost) self.lost = #lost end")
    level.n = 5
    level:respawn(coroutine.create(print))
    level = restart()
    game:step(90)
    assert.same({ 5, 1, 0 }, { level.n, level.lost, level:count() })
    assert.matches("resumed without level.callback %(the function at main.lua:7,", notices.list[1].message)
    level:respawn(1)
    assert.equal(5, update("main.lua", WAITING, "").n)
  end)

  it("calls a timer that holds a voice, which has ended", function()
    start([[function Level:ring()
      local voice = brasa.audio.play(brasa.audio.synth("hit"))
      self:after(0.1, function() voice:stop() self.n = 1 end)
    end]]):ring()
    local level = restart()
    game:step(6)
    assert.same({ 1, {} }, { level.n, notices.list })
  end)

  it("has the listeners that it had, in their order, and not those that were done with", function()
    local level = start([[
      function Level:listen(digit, how) brasa.events[how]("beat", function() self.n = self.n * 10 + digit end) end
      function Level:enter()
        self:listen(1, "once")
        self:listen(2, "on")
      end
    ]])
    brasa.events.emit("beat")
    level:listen(3, "once")
    level:listen(4, "on")
    restart()
    level = restart()
    brasa.events.emit("beat")
    brasa.events.emit("beat")
    assert.equal(1223424, level.n)
  end)

  it("gains the listeners, timers and variables that an update adds to `enter`", function()
    start([[function Level:enter() self:after(0, function() self.n = self.n + 1 end) end]])
    game:step(2)
    local level = update(
      "main.lua",
      "function Level:enter()",
      [[local step function Level:enter()
      step = 10
      brasa.events.on("beat", function() self.n = self.n + step end)
      self:every(0.1, function() brasa.events.emit("beat") end)
    ]]
    )
    game:step(12)
    assert.equal(21, level.n)
  end)

  it("takes an edited listener from `enter` if the saved one holds what cannot come back", function()
    start([[function Level:enter()
      local count = coroutine.wrap(function() coroutine.yield(1) end)
      brasa.events.on("beat", function() self.n = count() end)
    end]])
    local level = update("main.lua", "= count()", "= count() + 1")
    brasa.events.emit("beat")
    assert.equal(2, level.n)
  end)

  it("keeps the variables that `enter`'s timers share with its listeners", function()
    start([[
      function Level:enter()
        local beats = 0
        local timer = self:every(0.1, function() beats = beats + 1 end)
        brasa.events.on("stop", function() self.n = beats timer:cancel() end)
      end
    ]])
    game:step(33)
    local level = restart()
    game:step(3)
    brasa.events.emit("stop")
    game:step(60)
    brasa.events.emit("stop")
    assert.equal(6, level.n)
  end)

  it("runs on exactly as if it had not stopped, wherever it does", function()
    local function play(period)
      start([[
        local function ease(share) return share * share end
        local function wander(box, steps)
          if steps == 0 then return box:after(0.1, box.die) end
          local goals = { x = math.random(100), tint = brasa.random.choice { "#f00", "#00f" } }
          box:tween(goals, 0.2, { easing = ease, on_complete = function() wander(box, steps - 1) end })
        end
        function Box:setup()
          self.tint = "#fff"
          self:every(0.15, function() self.y = self.y + 1 end)
        end
        function Level:enter()
          local secret, count = math.random(1000), 0
          brasa.events.on("add", function(amount) self.n = (self.n * 3 + secret + amount) % 9973 end)
          self.lift = self:spawn("box", { body = { w = 4, h = 4, type = "kinematic" } })
          self.lift:tween({ x = 50 }, 0.5)
          self:tween(self.camera, { zoom = 2 }, 0.4, { easing = "quad_in" }):next({ zoom = 1 }, 0.3):loop()
          self:every(0.25, function()
            count = count + 1
            wander(self:spawn("box"), count % 3 + 1)
            self:after(0.4, function() brasa.events.emit("add", count) end)
          end)
        end
      ]])
      local seen = {}
      for tick = 1, 120 do
        game:step()
        local level = tick % period == 0 and restart() or game:scene()
        seen[tick] = { level.n, level.camera.zoom }
        for box in level:each("box") do
          table.insert(seen[tick], { box.x, box.y, box.tint[1] })
        end
      end
      return { seen, notices.list }
    end
    local expected = play(math.huge)
    assert.same(expected, play(7))
    assert.same(expected, play(30))
  end)

  it("carries on after a game that failed to start", function()
    assert.has_error(function() test.start { scene = "level" } end)
    start("").n = 10
    assert.equal(10, restart().n)
  end)
end)
