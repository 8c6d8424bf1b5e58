local brasa, canvas, test = require("brasa"), require("spec.support.canvas"), require("brasa.test")
local clock = require("brasa.host.clock")

describe("the clock", function()
  before_each(function() canvas.start {} end)

  it("gives exactly 6 ticks to each frame of 0.1 s, for an hour", function()
    for _ = 1, 36000 do
      if clock.advance(0.1, 1) ~= 6 then error("a frame had another number of ticks") end
    end
    assert.equal(0, clock.alpha())
  end)

  it(
    "gives one tick to each frame of a 60 Hz display that jitters by a third of a millisecond, at any phase",
    function()
      local random = brasa.random.new(5)
      for phase = 0, 50 do
        clock.advance(1 / 3000 + phase % 2 * 1e-7, 1)
        local previous, odd_frames = 0, 0
        for _ = 1, 3600 do
          local jitter = random:number(-1, 1) / 3000
          odd_frames = odd_frames + math.abs(clock.advance(1 / 60 + jitter - previous, 1) - 1)
          previous = jitter
        end
        odd_frames = odd_frames + math.abs(clock.advance(1 / 60 - previous, 1) - 1)
        assert.equal(0, odd_frames)
      end
    end
  )

  it("keeps real time on displays of other rates", function()
    for _, rate in ipairs { 30, 59.94, 62.5, 75, 144, 240 } do
      local ticks = 0
      for _ = 1, math.floor(rate * 100 + 0.5) do
        ticks = ticks + clock.advance(1 / rate, 1)
      end
      assert.near(6000, ticks, 1)
    end
  end)

  it("catches up at most a quarter of a second", function() assert.equal(15, clock.advance(5, 1)) end)
end)

describe("the loop", function()
  it("ticks at the game's rate", function()
    local steps = {}
    local game = canvas.start(
      { update = function(_, dt) table.insert(steps, dt) end },
      { settings = { tick_rate = 20 } }
    )
    game:frame(0.1)
    assert.same({ 0.05, 0.05 }, steps)
    assert.same({ 0.1, 2 }, { brasa.time.now(), brasa.time.ticks() })
  end)

  it("scales time by running more or fewer ticks", function()
    local game = canvas.start {}
    brasa.time.set_scale(0.5)
    game:frame(0.2)
    assert.equal(6, brasa.time.ticks())
  end)

  it("reads fps and frame time from real frames, and as the tick rate when headless", function()
    local game = canvas.start {}
    game:step(100)
    assert.same({ 60, 1 / 60 }, { brasa.time.fps(), brasa.time.frame_time() })
    for _ = 1, 30 do
      game:frame(0.04)
    end
    assert.same({ 25, 0.04 }, { brasa.time.fps(), brasa.time.frame_time() })
  end)

  it("draws between the last two ticks", function()
    local seen
    local game, scene = canvas.start {}
    brasa.entity("mover", { vx = 600, draw = function(self) seen = { self.x, brasa.alpha } end })
    local mover = scene:spawn("mover")
    game:frame(1.25 / 60)
    assert.near(2.5, seen[1], 1e-6)
    assert.near(0.25, seen[2], 1e-6)
    assert.same({ 10, 1 }, { mover.x, brasa.alpha })
  end)
end)

describe("systems", function()
  local log
  local function system(name, options)
    options.name = name
    for _, callback in ipairs { "init", "update", "destroy" } do
      options[callback] = function() table.insert(log, callback .. " " .. name) end
    end
    brasa.system(options)
  end
  before_each(function() log = {} end)

  it("run by group, then by after and before, then as defined", function()
    local game = test.start(function()
      system("paint", { group = "draw" })
      system("late", { group = "fixed", after = "middle" })
      system("middle", { group = "fixed" })
      system("early", { group = "fixed", before = { "middle", "scene" } })
      system("usual", {})
      system("first", { group = "setup" })
      brasa.scene("level", { update = function() table.insert(log, "scene") end })
    end)
    log = {}
    game:step()
    assert.same(
      { "update first", "update early", "scene", "update middle", "update late", "update usual", "update paint" },
      log
    )
  end)

  it("are set up once, and destroyed last first when the game ends", function()
    local game = test.start(function()
      system("a", {})
      system("b", {})
    end)
    game:stop()
    assert.same({ "init a", "init b", "destroy b", "destroy a" }, log)
  end)

  it("report a cycle and an unknown name", function()
    assert.equal(
      "the systems form a cycle: a after b after a",
      canvas.mistake(function()
        test.start(function()
          system("a", { after = "b" })
          system("b", { after = "a" })
        end)
      end)
    )
    assert.equal(
      "unknown system 'timer'; did you mean 'timers'?",
      canvas.mistake(function()
        test.start(function() system("a", { after = "timer" }) end)
      end)
    )
  end)
end)
