local brasa, test = require("brasa"), require("brasa.test")

local game, scene, hero, log

local function start(gravity, component)
  log = {}
  game = test.start(function()
    brasa.input.bind { move = { left = "left", right = "right", up = "up", down = "down" }, jump = "space" }
    brasa.entity("block")
    brasa.entity("hero", {
      body = { w = 10, h = 20 },
      components = { component },
      on_jump = function() table.insert(log, "jump") end,
      on_land = function(_, speed) table.insert(log, math.floor(speed + 0.5)) end,
    })
    brasa.scene("level", { gravity = gravity })
  end)
  scene = game:scene()
  hero = scene:spawn("hero", { y = -10 })
end

local function floor(y, w, one_way)
  return scene:spawn("block", { y = y + 5, body = { w = w, h = 10, type = "static", one_way = one_way } })
end

-- How high it gets, while the jump is held for so many ticks.
local function jump_height(ticks)
  local top, from = hero.y, hero.y
  game:hold("jump")
  for tick = 1, 90 do
    if tick == ticks + 1 then game:release("jump") end
    game:step()
    top = math.min(top, hero.y)
  end
  return from - top
end

describe("a platformer", function()
  local ground
  before_each(function()
    start(1500, "platformer")
    ground = floor(0, 2000)
    game:step(2)
  end)

  it("speeds up, runs and brakes at its rates", function()
    game:hold("right")
    game:step(3)
    assert.near(90, hero.vx, 1e-9)
    game:hold("up")
    game:step(10)
    assert.near(210, hero.vx, 1e-6)
    assert.equal(1, hero:get("platformer.state"))
    game:release("right")
    game:step(2)
    assert.near(130, hero.vx, 1e-6)
    game:hold("left")
    game:step()
    assert.equal(-1, hero:get("platformer.facing"))
  end)

  it("jumps its full height when held, its least when tapped, and more the longer it is held", function()
    local last = jump_height(1)
    assert.near(24, last, 0.5)
    for ticks = 4, 13, 3 do
      local height = jump_height(ticks)
      assert.is_true(height > last)
      last = height
    end
    assert.near(84, jump_height(60), 0.5)
  end)

  it("falls no faster than its limit, and reports the landing", function()
    hero:teleport(0, -900)
    game:step(120)
    assert.same({ 720 }, log)
  end)

  for wait, jumps in pairs { [6] = true, [7] = false } do
    it(("%s %d ticks after its floor has gone"):format(jumps and "jumps" or "cannot jump", wait), function()
      ground:die()
      game:step(wait)
      game:press("jump")
      assert.equal(jumps, log[1] == "jump")
    end)

    it(("%s a jump pressed %d ticks before it lands"):format(jumps and "makes" or "forgets", wait), function()
      hero:teleport(0, -100)
      game:step()
      local falling = game:step_until(function() return hero.on_floor end)
      hero:teleport(0, -100)
      game:step(1 + falling - wait)
      log = {}
      game:press("jump")
      game:step(10)
      assert.equal(jumps, log[2] == "jump")
    end)
  end

  it("jumps in the air only as often as it may", function()
    hero:set("platformer.air_jumps", 1)
    for _ = 1, 3 do
      game:press("jump")
    end
    assert.same({ "jump", "jump" }, log)
  end)

  it("drops through a one-way platform with down and jump, and jumps on any other floor", function()
    floor(-60, 100, true)
    hero:teleport(0, -70)
    game:hold("down")
    game:step(2)
    game:press("jump")
    game:step(40)
    assert.equal(-10, hero.y)
    assert.equal(1, #log)
    game:press("jump")
    assert.equal("jump", log[2])
  end)

  it("jumps down from a ceiling when its gravity is upward", function()
    hero.body.gravity_scale = -1
    hero:teleport(0, 20)
    game:step(2)
    game:hold("jump")
    game:step(20)
    assert.near(104, hero.y, 1)
  end)

  it("obeys its wishes when it has no actions", function()
    hero:add_component("platformer", { move = "", jump = "", wish_x = -5, wish_jump = true })
    game:step(90)
    assert.equal(-210, hero.vx)
    assert.equal(2, #log)
  end)

  it("says that it needs a body", function()
    hero.body = nil
    assert.error_matches(function() game:step() end, "a 'hero' has the component 'platformer', so it needs a body")
  end)
end)

describe("a top-down controller", function()
  it("goes no faster on a diagonal, keeps its heading and stops", function()
    start(0, "top_down")
    game:hold("right")
    game:step(2)
    assert.near(50, hero.vx, 1e-9)
    game:hold("down")
    game:step(30)
    assert.near(180, math.sqrt(hero.vx ^ 2 + hero.vy ^ 2), 1e-4)
    game:release("right")
    game:release("down")
    game:step(7)
    assert.same({ 0, 0 }, { hero.vx, hero.vy })
    assert.near(math.pi / 4, hero:get("top_down.heading"), 1e-6)
  end)

  it("listens only to its own player", function()
    start(0, "top_down")
    hero:set("top_down.player", 2)
    game:press("right")
    assert.equal(0, hero.x)
  end)
end)
