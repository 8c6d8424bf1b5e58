local canvas, sheets = require("spec.support.canvas"), require("spec.support.sheets")
local brasa = require("brasa")

local film, shown = sheets.film, sheets.shown

local function start(animations) return sheets.start { sprite = { image = "hero.png", w = 4, animations = animations } } end

local function counter()
  local calls = {}
  return calls, function(_, frame) table.insert(calls, frame or brasa.time.ticks()) end
end

describe("an animation", function()
  it("loops at 10 frames a second", function()
    local game = start { walk = "0-3" }
    assert.same({ 0, 0, 0, 0, 0, 0, 1 }, film(game, 7, 1))
    assert.same({ 1, 2, 3, 0, 1 }, film(game, 5))
  end)

  it("does not drift in ten minutes", function()
    local _, hero = start { walk = "0-3" }
    local animator = hero:animator()
    for tick = 1, 36000 do
      animator:step(1 / 60)
      assert(animator:frame() == math.floor(tick / 6) % 4 + 1)
    end
  end)

  it("takes a list, one name or a range, and starts with idle", function()
    local game, hero = start { attack = { "7", "2", "9-10" }, idle = "5" }
    assert.same({ 5, 5 }, film(game, 2))
    hero:play("attack")
    assert.same({ 7, 2, 9, 10, 7 }, film(game, 5))
    hero:play("3-2")
    assert.same({ 3, 2, 3 }, film(game, 3))
    assert.equal("3-2", hero:animator():animation())
  end)

  it("holds its last frame if it does not loop, and completes once", function()
    local calls, count = counter()
    local game, hero = start { die = { frames = "0-2", loop = false, speed = 20, on_complete = count } }
    assert.same({ 0, 1, 2, 2, 2 }, film(game, 5, 3))
    hero:play("die")
    game:step(30)
    local animator = hero:animator()
    assert.same({ 9 }, calls)
    assert.same(
      { 2, 1, true, false },
      { shown(game), animator:progress(), animator:is_complete(), animator:is_playing() }
    )
    hero:play("die", { restart = true })
    assert.same({ 0, 1 }, film(game, 2, 3))
  end)

  it("goes on when it is played again", function()
    local game = sheets.start {
      sprite = { image = "hero.png", w = 4, animations = { idle = "9", walk = "0-3" } },
      update = function(self) self:play("walk") end,
    }
    assert.same({ 9, 1, 2, 3, 0 }, film(game, 5))
  end)

  it("shows frame 3 next when its loop callback jumps there", function()
    local game = start { walk = { frames = "0-3", on_complete = function(self) self:animator():seek(3) end } }
    assert.same({ 0, 1, 2, 3, 2, 3, 2 }, film(game, 7))
  end)

  it("completes once in a step that is longer than all of it", function()
    for _, loop in ipairs { true, false } do
      for _, seconds in ipairs { 0.55, 1000.15, 1e308 } do
        local calls, count = counter()
        local _, hero = start { walk = { frames = "0-3", loop = loop, on_complete = count } }
        hero:animator():step(seconds)
        assert.equal(1, #calls)
        if seconds < 1e9 then assert.equal(loop and 2 or 4, hero:animator():frame()) end
      end
    end
  end)

  it("lets each entity override speed, loop and on_complete, each alone", function()
    local defined, count_defined = counter()
    local own, count_own = counter()
    local game, plain = start { walk = { frames = "0-3", speed = 20, on_complete = count_defined } }
    local slow, once, other = game:scene():spawn("hero"), game:scene():spawn("hero"), game:scene():spawn("hero")
    slow:animator():set_speed(5)
    once:play("walk", { loop = false })
    other:animator():set_on_complete(count_own)
    game:step(15)
    local frames = {}
    for index, hero in ipairs { plain, slow, once, other } do
      frames[index] = hero:animator():frame()
    end
    assert.same({ { 2, 2, 4, 2 }, { 12, 12 }, { 12 } }, { frames, defined, own })
    slow:animator():set_speed(nil)
    assert.equal(20, slow:animator():speed())
  end)

  it("pauses, steps by hand, seeks, resets and tells its progress", function()
    local game, hero = start { walk = "4-7" }
    local animator = hero:animator()
    animator:pause()
    assert.same({ 4, 4 }, film(game, 2))
    animator:step(0.15)
    assert.same({ 5, 2, "5", 4 }, { shown(game), animator:frame(), animator:frame_name(), animator:frame_count() })
    assert.near(0.375, animator:progress(), 1e-9)
    animator:seek(4)
    animator:play()
    assert.same({ 7, 4, 5 }, film(game, 3))
    animator:reset()
    assert.same({ 4, 0 }, { shown(game), animator:progress() })
  end)

  it("gives frames their own durations", function()
    local game = start { walk = { frames = "0-1", durations = { 0.05, 0.15 } } }
    assert.same({ 0, 1, 1, 1, 0 }, film(game, 5, 3))
  end)

  it("calls events as their frames begin, even those that a step passes over", function()
    local calls, count = counter()
    local game, hero = start { walk = { frames = "0-3", events = { [1] = count, [3] = count } } }
    game:step(11)
    assert.same({ 1 }, calls)
    game:step()
    assert.same({ 1, 3 }, calls)
    hero:animator():step(0.3)
    assert.same({ 1, 3, 1 }, calls)
  end)

  it("drops the events of an entity that an earlier callback killed or gave another animation", function()
    local calls = 0
    local function finish(self)
      calls = calls + 1
      self.victim:die()
      self.scene:spawn("hero")
      self.other:play("5")
    end
    local game, hero = start { walk = { frames = "0", on_complete = finish } }
    hero.victim, hero.other = game:scene():spawn("hero"), game:scene():spawn("hero")
    game:step(6)
    assert.equal(1, calls)
    hero.victim:play("walk")
    assert.is_nil(hero.victim:animator():animation())
  end)

  it("does not hang when a callback steps it again", function()
    local calls = 0
    local function again(self)
      calls = calls + 1
      self:animator():step(1)
    end
    start({ walk = { frames = "0", on_complete = again } }):step(8)
    assert.equal(3, calls)
  end)

  it("stands still under a pushed scene", function()
    local game = start { walk = "0-3" }
    brasa.push("level")
    game:step(30)
    assert.equal(0, shown(game))
  end)

  it("goes on in another sheet that has it", function()
    local game, hero = sheets.start(
      { sprite = { image = "hero.png", w = 4, animations = { idle = "9", walk = "0-3" } } },
      { ["gold.png"] = sheets.strip(4, 20) }
    )
    hero:play("walk")
    game:step(9)
    hero.sprite = { image = "gold.png", w = 4, animations = { idle = "0", walk = "0-3" } }
    assert.same({ 21, 22, 22, 23 }, film(game, 4, 3))
    hero.sprite = "gold.png"
    assert.same({ 22, 22 }, film(game, 2))
    hero.sprite = false
    assert.equal(-1, shown(game))
  end)

  it("is flipped, resized and tinted on one entity alone", function()
    local game, hero = sheets.start { sprite = { image = "hero.png", w = 8, h = 4 } }
    game:scene():spawn("hero", { x = 4, y = 2 })
    hero.scale, hero.tint = 2, "#f00"
    hero:flip(true)
    hero:flip(true)
    local picture = game:picture()
    assert.same({ { 8, 12, 8, 8 }, { 16, 12, 8, 8 } }, { picture:bounds("#020000"), picture:bounds("#010000") })
    assert.same({ 0, 0, 4, 4 }, picture:bounds(sheets.color(0)))
  end)

  it("is at the same frame however its time is divided", function()
    local game = start { walk = { frames = "0-4", durations = { 0.5, 0.125, 0.25, 1, 0.125 } } }
    for _ = 1, 200 do
      local whole, parts, total = game:scene():spawn("hero"):animator(), game:scene():spawn("hero"):animator(), 0
      for _ = 1, brasa.random.integer(1, 8) do
        local seconds = brasa.random.integer(0, 200) / 64
        parts:step(seconds)
        total = total + seconds
      end
      whole:step(total)
      assert.equal(whole:frame(), parts:frame())
      assert.near(total % 2 / 2, parts:progress(), 1e-6)
    end
  end)

  it("names what is wrong", function()
    local game, hero = start { walk = "0-3" }
    local animator, still = hero:animator(), game:scene():spawn("hero", { sprite = "hero.png" })
    for expected, action in
      brasa.pairs {
        ["hero.png: unknown animation 'wlak'; did you mean 'walk'?"] = function() hero:play("wlak") end,
        ["hero.png: unknown frame '12'; did you mean '1'?"] = function() hero:play("10-13") end,
        ["bad animation: expected a name, got nil"] = function() hero:play() end,
        ["unknown option 'sped'; did you mean 'speed'?"] = function() hero:play("walk", { sped = 1 }) end,
        ["bad frame: expected a whole number from 1 to 4, got 5"] = function() animator:seek(5) end,
        ["bad speed: expected a finite number from 0, got -1"] = function() animator:set_speed(-1) end,
        ["this 'hero' cannot be animated: its sprite is \"hero.png\", not a sheet or a composition"] = function()
          still:play("walk")
        end,
      }
    do
      assert.equal(expected, canvas.mistake(action))
    end
  end)
end)
