local test = require("brasa.test")

describe("the castle", function()
  local game, brasa, level, hero

  local function look()
    level = game:scene()
    hero = level.hero
  end

  local function remove_monsters()
    for monster in level:each_tagged("monster") do
      if monster.kind ~= "king" then monster:die() end
    end
  end

  local function enter_keep(seed)
    level.quest.seed = seed
    brasa.switch("keep", level.quest)
    game:step()
    look()
  end

  ---The hero starts facing down, on open road.
  local function ahead(kind, distance, fields)
    fields = fields or {}
    fields.x, fields.y = hero.x, hero.y + distance
    return level:spawn(kind, fields)
  end

  local function walk(key, ticks)
    game:hold(key)
    game:step(ticks)
    game:release(key)
  end

  local function shows(text)
    for _, shown in ipairs(game:texts()) do
      if shown == text then return true end
    end
    return false
  end

  before_each(function()
    game = test.start()
    brasa = require("brasa")
    game:step()
    game:click("New quest")
    game:step(40)
    look()
    remove_monsters()
    hero:teleport(816, 340)
    game:sounds()
  end)

  it("walks at 200 px/s, and no faster on a diagonal", function()
    walk("s", 15)
    assert.near(390, hero.y, 1e-6)
    game:hold("w")
    walk("d", 6)
    assert.near(20, hero:distance_to { x = 816, y = 390 }, 1e-6)
  end)

  it("stops the hero at the castle's wall and at the river", function()
    hero:teleport(656, 280)
    walk("w", 30)
    assert.near(256 + 9, hero.y, 1e-6)
    hero:teleport(720, 690)
    walk("s", 30)
    assert.near(720 - 9, hero.y, 1e-6)
  end)

  it("scores and heals with food, and shows score, status and fps", function()
    hero.health = 5
    ahead("food", 30, { dish = "bread" })
    walk("s", 10)
    assert.equal(7, hero.health)
    assert.same({ "sound/eat.wav" }, game:sounds())
    assert.is_true(shows("Score 20") and shows("playing") and shows("60 fps"))
  end)

  it("pauses on Escape, and reaches the options with a gamepad", function()
    local slime = ahead("slime", 150)
    game:press("escape")
    local y = slime.y
    game:step(30)
    assert.equal(y, slime.y)
    assert.is_true(shows("paused"))
    game:press("pad:down")
    game:press("pad:a")
    game:press("pad:left")
    assert.is_true(brasa.audio.volume("master") < 1)
    game:press("pad:b")
    game:press("pad:start")
    assert.equal("playing", brasa.status())
  end)

  it("cuts what is ahead with the sword, and not what is behind", function()
    local front, back = ahead("skeleton", 40), ahead("skeleton", -40)
    game:press("j")
    assert.same({ 6, 8 }, { front.health, back.health })
  end)

  it("shoots only with the bow, and the arrow flies, bursts and is gone", function()
    game:press("k")
    assert.equal(0, level:count("arrow"))
    hero:take("bow")
    local slime = ahead("slime", 150)
    game:press("k")
    local arrow = level:first("arrow")
    assert.equal("fly", arrow:current_state())
    game:step(18)
    assert.same({ "burst", 3 }, { arrow:current_state(), slime.health })
    game:step(15)
    assert.is_false(arrow:is_alive())
  end)

  it("casts the spell for 3 mana, and not with less", function()
    hero:take("tome")
    hero.mana = 4
    game:press("l")
    assert.equal(12, level:count("flame"))
    assert.near(1, hero.mana, 0.01)
    game:step(60)
    game:press("l")
    assert.equal(0, level:count("flame"))
  end)

  it("sounds one hit when several flames land at once", function()
    local skeleton = ahead("skeleton", 100)
    skeleton:hurt(1, hero)
    skeleton:hurt(1, hero)
    assert.same({ "sound/hit.wav" }, game:sounds())
  end)

  it("wears what is in a chest, which changes the hero's picture and figures", function()
    ahead("chest", 30, { item = "helm" })
    walk("s", 10)
    game:step(90)
    local x, y = level.camera:to_screen(hero.x, hero.y)
    assert.equal("#c23645", game:picture():color(math.floor(x), math.floor(y) - 21)) -- the plume
    hero:hurt(3, { x = 0, y = 0 })
    assert.equal(8, hero.health)
  end)

  it("opens the castle's door only to the key", function()
    walk("w", 70)
    assert.equal("meadow", game:scene().name)
    hero:take("key")
    walk("w", 70)
    assert.equal("keep", game:scene().name)
  end)

  it("builds mazes in which every chest and the captive can be reached", function()
    for seed = 1, 20 do
      enter_keep(seed)
      assert.equal(4, level:count("chest"))
      for _, kind in ipairs { "chest", "captive" } do
        for goal in level:each(kind) do
          assert.is_table(level.map:find_path(hero.x, hero.y, goal.x, goal.y))
        end
      end
    end
  end)

  it("has monsters chase around the maze's walls", function()
    enter_keep(1)
    remove_monsters()
    local x, y = level.grid:position(3, 3)
    assert.is_false(level.map:line_of_sight(x, y, hero.x, hero.y))
    level:spawn("skeleton", { x = x, y = y }):set_state("chase")
    for _ = 1, 600 do
      if hero.health == 10 then game:step() end
    end
    assert.equal(7, hero.health)
  end)

  it("is lost with the last heart, and tried again with the equipment and half the score", function()
    hero:take("boots")
    hero.health, level.quest.score = 1, 300
    ahead("slime", 40)
    game:step(150)
    assert.same({ "lost", "game_over" }, { game:scene().name, brasa.status() })
    game:press("pad:a")
    game:step(40)
    look()
    assert.same({ 10, 230, 150 }, { hero.health, hero:figure("speed"), level.quest.score })
    assert.equal("music/meadow.ogg", select(2, brasa.audio.current_music()))
  end)

  it("continues from the title with what the chests gave", function()
    ahead("chest", 30, { item = "bow" })
    walk("s", 10)
    game:press("escape")
    game:click("Back to the title")
    game:step(40)
    game:restart()
    game:step()
    game:click("Continue")
    game:step(40)
    assert.same({ "sword", "bow" }, game:scene().hero.gear)
  end)

  it("carries on in the maze after quitting", function()
    enter_keep(5)
    hero:take("mail")
    walk("w", 8)
    game:step()
    hero.health = 3
    local before = { hero.x, hero.y, hero.health, level:count() }
    game:restart()
    game:step()
    assert.equal("paused", brasa.status())
    game:press("escape")
    look()
    assert.same(before, { hero.x, hero.y, hero.health, level:count() })
    hero:take("brand")
    assert.same({ "sword", "mail", "brand" }, level.quest.gear)
  end)
end)
