local brasa, test = require("brasa"), require("brasa.test")
local history, notices = require("brasa.rewind.history"), require("brasa.notices")
local rewind, supervisor = require("brasa.rewind"), require("brasa.supervisor")
local sounds = require("spec.support.sounds")

local ON = { tools = true, rewind = true }

local MAIN = [[
local brasa = require("brasa")
brasa.setup { id = "jumps", width = 800, height = 600 }
local presses = 0
local Hero = brasa.entity("hero", { body = { w = 10, h = 10 }, jump = 200, stats = { level = 1 } })
function Hero:update()
  if brasa.input.pressed("space") then
    presses = presses + 1
    self.vy, self.scene.presses = -self.jump, presses
    brasa.audio.play("jump.wav")
    brasa.save.write("jumps", { count = presses })
  end
  if brasa.input.held("right") then self.x = self.x + 1 end
  self.scene.highest = math.min(self.scene.highest, self.y)
end
local Level = brasa.scene("level", { gravity = 400, highest = 1000, presses = 0 })
function Level:enter()
  self:load_map { tile = 100, rows = { "...", "...", "###" }, legend = { ["#"] = { solid = true }, ["."] = {} } }
  self.hero = self:spawn("hero", { x = 50, y = 195 })
  brasa.timer.every(0.5, function() self.chime = "first" end)
end
function Level:update()
  self.luck, self.clock = math.random(), os.clock()
  if brasa.input.pressed("m") then self.late = require("late") end
  if brasa.input.pressed("n") then brasa.switch("level") end
  if brasa.input.pressed("x") then error("boom") end
end
return Hero
]]

describe("rewinding", function()
  local game, stderr
  local function start(more)
    local files = { ["main.lua"] = MAIN .. "", ["jump.wav"] = sounds.tone(440, 0.2), ["late.lua"] = "return { 1 }" }
    game = test.start(more or files, ON)
    game:step(30)
    return game:scene()
  end
  -- A tool's key takes effect in the next frame, and seeking may take several.
  local function key(name)
    game:hold(name)
    game:step()
    game:release(name)
    game:step_until(function() return not supervisor.task end)
  end
  local function go_to(tick)
    rewind.seek(tick)
    game:step_until(function() return not supervisor.task end)
    assert.is_nil(supervisor.failure)
  end
  local function showing() return table.concat(game:texts(), "\n") end

  before_each(function()
    stderr = io.stderr
    rawset(io, "stderr", io.tmpfile())
  end)
  after_each(function() rawset(io, "stderr", stderr) end)

  it("goes back three seconds with one key, and the player goes on from there with nothing held", function()
    local level = start()
    game:hold("right")
    game:step(70)
    local luck, clock = level.luck, level.clock
    game:press("space")
    game:step(177)
    key("f10")
    assert.same(
      { 100, 120, 0, luck, clock },
      { brasa.time.ticks(), level.hero.x, level.presses, level.luck, level.clock }
    )
    game:step(10)
    assert.same({ 110, 120, 0 }, { brasa.time.ticks(), level.hero.x, level.presses })
    game:press("space")
    assert.equal(1, level.presses)
  end)

  it("comes back through a change of scene, to the same tables, and loads a module afresh", function()
    local level = start()
    game:press("m")
    local late = level.late
    game:press("n")
    game:step(100)
    assert.not_equal(level, game:scene())
    go_to(30)
    assert.same({ true, true }, { level == game:scene(), level.hero:is_alive() })
    assert.is_nil(level.late)
    game:step(2)
    assert.same({ 1 }, level.late)
    assert.not_equal(late, level.late)
    assert.is_true(level.hero.on_floor)
  end)

  it("loops a jump with the same input, starts over on each save, and writes no saves meanwhile", function()
    local level = start()
    key("f11")
    game:step(5)
    game:press("space")
    game:step(100)
    local first_height = 195 - level.highest
    key("f11")
    assert.matches("Looping", showing())
    local function height_of_next_jump()
      game:step_until(function() return level.presses == 0 end)
      game:step_until(function() return brasa.time.ticks() == rewind.loop_end end)
      return 195 - level.highest
    end
    os.remove(game:save_folder() .. "jumps.save")
    assert.equal(first_height, height_of_next_jump())
    assert.near(50, first_height, 2)
    game:step(20)
    game:edit("main.lua", "jump = 200", "jump = 300")
    assert.equal(rewind.loop_start() + 1, brasa.time.ticks())
    assert.near(112.5, height_of_next_jump(), 3)
    assert.near(112.5, height_of_next_jump(), 3)
    game:edit("main.lua", "-self.jump", "-self.jump / 3")
    assert.near(12.5, height_of_next_jump(), 1)
    assert.equal(1, level.presses)
    assert.is_nil(io.open(game:save_folder() .. "jumps.save"))
    game:step(20)
    key("f11")
    game:press("space")
    assert.same({ count = 2 }, brasa.save.read("jumps"))
  end)

  it("keeps edits to functions, stored closures and copied tables, even when the file no longer loads", function()
    local level = start()
    game:step(170)
    game:edit("main.lua", '"first"', '"second"')
    game:edit("main.lua", "level = 1", "level = 7")
    game:edit("main.lua", "self.x + 1", "self.x + 2")
    game:edit("main.lua", "return Hero", "return (")
    for _, tick in ipairs { 150, 5, 100, 5 } do
      go_to(tick)
    end
    rewind.take_over()
    game:hold("right")
    game:step(30)
    assert.same({ "second", 7, 110 }, { level.chime, level.hero.stats.level, level.hero.x })
  end)

  it("keeps an edit to an image and to a map, and loads neither twice", function()
    local function picture(color)
      return test.png(4, 4, function() return color end)
    end
    local map =
      '{"type":"map","orientation":"orthogonal","width":%d,"height":1,"tilewidth":8,"tileheight":8,"layers":[]}'
    start {
      ["a.png"] = picture("#ff0000"),
      ["a.tmj"] = map:format(2),
      ["main.lua"] = [[local brasa = require("brasa")
        brasa.scene("one", { enter = function(self) self:load_map("a.tmj") end,
          update = function() if brasa.time.ticks() == 20 then brasa.switch("two") end end })
        brasa.scene("two", { enter = function(self) self:load_map("a.tmj") self.image = brasa.gfx.image("a.png") end,
          draw = function(self) brasa.gfx.draw(self.image, 0, 0) end })]],
    }
    local image = game:scene().image
    game:write("a.png", picture("#00ff00"))
    game:write("a.tmj", map:format(5))
    game:step()
    go_to(10)
    assert.equal(5, game:scene().map.columns)
    game:step(15)
    assert.same({ 5, "#00ff00" }, { game:scene().map.columns, game:picture():color(1, 1) })
    assert.equal(image, game:scene().image)
  end)

  it("keeps an edit to a data file that a top level read", function()
    local level = start {
      ["speed.txt"] = "1",
      ["main.lua"] = 'local brasa = require("brasa") brasa.scene("a", { speed = brasa.files.read("speed.txt") })',
    }
    game:edit("speed.txt", "1", "2")
    go_to(5)
    assert.equal("2", level.speed)
  end)

  it("does not take a removed function that only a snapshot holds for a stored one", function()
    start()
    game:step(60)
    game:edit(
      "main.lua",
      "function Level:update()",
      "function Level:draw() return function() end end function Level:update()"
    )
    game:step(70)
    game:edit("main.lua", "function Level:draw() return function() end end", "")
    game:step(3)
    assert.same({}, notices.list)
  end)

  it("meets the same triggers again, though the host's list of contacts has moved", function()
    local level = start {
      ["main.lua"] = [[local brasa = require("brasa")
        brasa.entity("coin", { body = { w = 2, h = 2, trigger = true }, on_trigger_enter = brasa.Entity.die })
        brasa.entity("hero", { body = { w = 2, h = 2 }, vx = 60 })
        brasa.scene("level", { enter = function(self)
          self:spawn("hero")
          for index = 1, 20 do self:spawn("coin", { x = index * 10 }) end
        end })]],
    }
    game:step(170)
    for tick = 195, 65, -10 do
      go_to(tick)
      assert.equal(20 - (tick - 5) / 10, level:count("coin"))
    end
  end)

  it("leaves an error", function()
    start()
    game:step(200)
    game:press("x")
    assert.matches("boom", showing())
    key("f10")
    game:step(300)
    assert.same({ 351, nil }, { brasa.time.ticks(), supervisor.failure })
  end)

  it("is unheard while it seeks", function()
    start()
    game:press("space")
    game:step(100)
    game:listen(1)
    rewind.seek(35)
    assert.equal(0, (game:listen(1):peak()))
    game:step_until(function() return not supervisor.task end)
    assert.near(0.5, game:listen(2):peak(), 0.01)
  end)

  it("is scrubbed in the timeline by dragging and by keys, and goes on from where it is closed", function()
    local level = start()
    game:hold("right")
    game:step(170)
    key("f12")
    assert.matches("Tick 201, 0.00 s before the end, paused. 4 snapshots", showing(), 1, true)
    game:click_at(400, 575)
    game:step_until(function() return not supervisor.task end)
    assert.same({ 101, 121 }, { brasa.time.ticks(), level.hero.x })
    key("shift+right")
    key("left")
    assert.same({ 160, 180 }, { brasa.time.ticks(), level.hero.x })
    key("return")
    game:step(5)
    assert.same({ 165, 180, 165 }, { brasa.time.ticks(), level.hero.x, (select(2, rewind.span())) })
  end)

  it("keeps at most 64 snapshots within its memory, and lets go of what only the dropped ones held", function()
    start { ["main.lua"] = 'local brasa = require("brasa") brasa.setup { tick_rate = 2 } big = {}' }
    local held = setmetatable({ _G.big }, { __mode = "v" })
    _G.big = nil
    game:step(140)
    collectgarbage()
    assert.same({ 64, 0 }, { #history.moments, #held })
    local limit = history.memory_limit
    finally(function() history.memory_limit = limit end)
    game:step(2) -- for a snapshot with no garbage in its weak tables
    history.memory_limit = history.moments[64].size * 10.5
    game:step(24)
    assert.equal(10, #history.moments)
    _G.big = {}
    for index = 1, history.memory_limit / 16 / 3 do
      _G.big[index] = index
    end
    game:step(10)
    assert.equal(0, #history.moments)
    assert.matches("rewinding is off, except for a loop", showing())
    key("f11")
    game:step(3)
    key("f11")
    assert.equal(rewind.loop_start(), brasa.time.ticks())
  end)

  it("drops the past when an image is released", function()
    start()
    game:step(100)
    brasa.gfx.new_image(1, 1, function() return "#fff" end):release()
    game:step(5)
    assert.same({ 131, 135 }, { rewind.span() })
  end)

  for _, folder in ipairs(require("pl.dir").getdirectories("games")) do
    it("gives the same pixels as the straight run of " .. folder, function()
      local random, pictures, held = brasa.random.new(5), {}, {}
      game = test.start(folder, ON)
      game:step(5)
      game:press("return")
      while brasa.time.ticks() < 600 do
        local name = random:choice { "left", "right", "right", "up", "down", "space", "x" }
        held[name] = not held[name]
        game[held[name] and "hold" or "release"](game, name)
        game:step(random:integer(1, 12))
        if random:chance(0.1) then table.insert(pictures, { brasa.time.ticks(), game:picture() }) end
      end
      assert.is_nil(supervisor.failure)
      assert.is_true(#pictures > 4 and pictures[1][2].bytes ~= pictures[#pictures][2].bytes)
      for _, straight in ipairs(random:shuffle(pictures)) do
        go_to(2)
        history.drop_after(history.before(random:integer(2, straight[1])).at)
        go_to(straight[1])
        assert(game:picture().bytes == straight[2].bytes, "the picture differs at tick " .. straight[1])
      end
    end)
  end
end)
