local brasa = require("brasa")
local test = require("brasa.test")

describe("a run of the shooter", function()
  local game, play, ship

  ---Steps with nothing new falling, so that only what the spec placed is in the sky.
  local function step(ticks)
    for _ = 1, ticks or 1 do
      play.due = {}
      game:step()
    end
  end

  local function above_ship(kind, distance) return play:spawn(kind, { x = ship.x, y = ship.y - distance }) end

  local function crash()
    above_ship("orb", 0)
    step()
  end

  local function remove(entities, cursor)
    for entity in entities, cursor do
      entity:die()
    end
  end

  before_each(function()
    game = test.start()
    game:press("enter")
    game:step(40)
    play = game:scene()
    ship, play.due = play.ship, {}
    remove(play:each_tagged("hazard"))
    game:sounds()
  end)

  it("drags the ship by where the pointer holds it, and fires until it lets go", function()
    game:point(490, 470)
    game:hold("mouse:left")
    step()
    assert.same({ 480, 450, 1 }, { ship.x, ship.y, play:count("bolt") })
    game:point(210, 320)
    step(40)
    assert.near(200, ship.x, 0.01)
    assert.near(300, ship.y, 0.01)
    assert.equal(5, #game:sounds())
    game:release("mouse:left")
    game:point(700, 100)
    step(40)
    assert.near(200, ship.x, 0.01)
    assert.equal(0, play:count("bolt"))
  end)

  it("follows a finger", function()
    game:touch(480, 500)
    step()
    game:touch(700, 400)
    step(40)
    assert.near(700, ship.x, 0.01)
    assert.near(350, ship.y, 0.01)
    assert.equal("sound/shot.wav", game:sounds()[1])
  end)

  it("steers by keys and by stick, and stays on the screen", function()
    game:hold("a")
    game:hold("up")
    step(150)
    assert.near(30, ship.x, 0.01)
    assert.near(40, ship.y, 0.01)
    game:release("a")
    game:release("up")
    game:tilt("left", 1, 1)
    step(240)
    assert.near(930, ship.x, 0.01)
    assert.near(505, ship.y, 0.01)
  end)

  it("breaks a rock in two with an explosion, and counts it", function()
    local rock = above_ship("rock", 200)
    game:press("space")
    step(20)
    assert.equal(1, rock.health)
    game:press("pad:a")
    step(12)
    assert.is_false(rock:is_alive())
    assert.same({ 2, 1, 20, 1 }, { play:count("pebble"), play.combo, play.score, play:count("explosion") })
    assert.same({ "sound/shot.wav", "sound/hit.wav", "sound/shot.wav", "sound/boom.ogg" }, game:sounds())
    assert.equal(16, play:first("explosion"):animator():frame_count())
    step(33)
    assert.equal(0, play:count("explosion"))
  end)

  it("doubles the points and the guns at a combo of ten", function()
    play.combo = 9
    for _, score in ipairs { 10, 30 } do
      above_ship("pebble", 100)
      game:press("fire")
      step(10)
      assert.equal(score, play.score)
      remove(play:each("ember"))
    end
    step(30)
    game:press("fire")
    assert.equal(2, play:count("bolt"))
    assert.matches("COMBO|11|POINTS ×2|60 fps", table.concat(game:texts(), "|"))
  end)

  it("takes a ship and the combo for a hit, and shields the next for three seconds", function()
    game:plug()
    play.combo = 25
    crash()
    assert.same({ 2, 0, 1 }, { play.lives, play.combo, game:rumble() })
    step(170)
    crash()
    assert.equal(2, play.lives)
    step(10)
    crash()
    assert.equal(1, play.lives)
  end)

  it("charges the nova with sixteen embers, and clears the sky when fire is let go", function()
    for _ = 1, 15 do
      above_ship("ember", 100)
    end
    step(60)
    game:press("fire")
    assert.same({ 15, 0 }, { play.embers, play:count("nova") })
    above_ship("ember", 100)
    game:hold("fire")
    step(60)
    play:spawn("boulder", { x = 100, y = 100 })
    play:spawn("orb", { x = 900, y = 100 })
    game:release("fire")
    step(2)
    assert.same({ 0, 1 }, { play.embers, play:count("nova") })
    step(60)
    assert.same({ 0, 0 }, { play:count("boulder"), play:count("orb") })
  end)

  it("warns of a comet for a second before it falls", function()
    local comet = play:spawn("comet", { x = ship.x, y = -60 })
    step(59)
    assert.equal(-60, comet.y)
    step(45)
    assert.equal(2, play.lives)
  end)

  it("holds the fourth wave until its titan is destroyed, which wins a ship", function()
    step(3 * 22 * 60)
    assert.same({ 4, 1 }, { play.wave, play:count("titan") })
    ship.shield = 60
    step(30 * 60)
    assert.equal(4, play.wave)
    play:first("titan").health = 1
    game:hold("fire")
    step(8 * 60)
    assert.same({ 5, 4 }, { play.wave, play.lives })
  end)

  it("goes on falling without piling up", function()
    ship.shield, play.wave = math.huge, 20
    local most = 0
    for _ = 1, 60 do
      game:step(60)
      most = math.max(most, play:count())
    end
    assert.is_true(play:count_tagged("hazard") > 20)
    assert.is_true(most < 400)
  end)

  it("draws the ship's orange nose where the ship is, over a sky that fills the screen even in a shake", function()
    local r, g, b = game:picture():rgba(479, 423)
    assert.is_true(r > 200 and g > 80 and g < 170 and b < 110)
    play.background = "#0f0"
    for _ = 1, 3 do
      play.camera:shake(16, 1)
      step()
      assert.is_nil(game:picture():histogram()["#00ff00"])
    end
  end)

  it("loops its music with no gap or click", function()
    local music = brasa.audio.current_music()
    music:seek(3360000 / 44100 - 1.5)
    brasa.audio.set_volume("effects", 0)
    game:listen(60)
    local join = game:listen(60):part(0.49, 0.51)
    local steepest, longest_quiet, quiet = 0, 0, 0
    for index = 2, #join.left do
      steepest = math.max(steepest, math.abs(join.left[index] - join.left[index - 1]))
      quiet = math.abs(join.left[index]) < 0.001 and quiet + 1 or 0
      longest_quiet = math.max(longest_quiet, quiet)
    end
    assert.near(0.5, music:position(), 0.02)
    assert.is_true(steepest < 0.15 and longest_quiet < 5)
  end)

  it("carries on after quitting, paused, with everything in its place", function()
    local function state(scene)
      local list = {}
      for entity in scene:each() do
        table.insert(list, ("%s %.3f %.3f %s"):format(entity.kind, entity.x, entity.y, entity.health))
      end
      table.sort(list)
      return { list, scene.score, scene.combo, scene.lives, scene.wave_time }
    end
    game:hold("fire")
    game:step(400)
    game:release("fire")
    game:press("pause")
    local before = state(play)
    game:restart()
    game:step(30)
    assert.equal("pause", game:scene().name)
    game:hold("pause")
    game:step()
    assert.same(before, state(game:scene()))
  end)
end)
