local brasa = require("brasa")
local test = require("brasa.test")

describe("the shooter's menus", function()
  local game

  ---Presses gamepad buttons in turn, leaving time for a fade after each.
  local function pad(buttons)
    for button in buttons:gmatch("%S+") do
      game:press("pad:" .. button)
      game:step(15)
    end
  end

  local function lose(score)
    local play = game:scene()
    play.score, play.lives = score, 1
    play:spawn("comet", { x = play.ship.x, y = play.ship.y })
    game:step_until(function() return brasa.status() == "game_over" end, 130)
  end

  local function music() return select(2, brasa.audio.current_music()) end

  before_each(function()
    game = test.start()
    game:step()
  end)

  it("open on a title over drifting rocks", function()
    assert.same({ "EMBERFALL", "Break the rocks. Keep the combo.", "Play", "Options", "Quit" }, game:widgets())
    assert.equal("music/title.ogg", music())
    local rock = game:scene():first_tagged("hazard")
    local y = rock.y
    game:step(60)
    assert.near(y + rock.vy, rock.y, 0.01)
    game:click("Quit")
    assert.equal(0, game:exit_code())
  end)

  it("go through play, pause and game over, and back, by gamepad alone", function()
    pad("a")
    assert.same({ "playing", "music/flight.ogg" }, { brasa.status(), music() })
    local play = game:scene()
    pad("start")
    local time = play.wave_time
    game:step(60)
    assert.same({ "paused", time }, { brasa.status(), play.wave_time })
    pad("b")
    lose(70)
    pad("a")
    assert.same({ 0, 3 }, { game:scene().score, game:scene().lives })
    lose(20)
    assert.equal("Best score 70", game:widgets()[3])
    pad("down a")
    assert.equal("title", game:scene().name)
  end)

  it("change and keep the volume, fullscreen and controls by gamepad alone", function()
    pad("down a left left down down down a down")
    assert.equal("Controls", game:focused())
    pad("a right right down down down down")
    assert.equal("A", game:focused())
    pad("a x b b")
    assert.equal("title", game:scene().name)
    game:restart()
    assert.near(0.9, brasa.audio.volume("master"), 1e-6)
    assert.is_true(brasa.window.is_fullscreen())
    pad("a a")
    assert.equal(0, game:scene():count("bolt"))
    pad("x")
    assert.equal(1, game:scene():count("bolt"))
  end)

  it("pause at a tap on the corner, which neither moves the ship nor fires", function()
    game:click("Play")
    game:step(30)
    local play = game:scene()
    game:touch(926, 506)
    game:step(5)
    game:lift()
    game:step(2)
    assert.same({ "paused", 480, 0 }, { brasa.status(), play.ship.x, play:count("bolt") })
  end)

  it("pause when the gamepad is unplugged", function()
    pad("a")
    game:unplug()
    game:step(2)
    assert.equal("paused", brasa.status())
  end)

  it("keep the best score, and do not carry a lost run on", function()
    pad("a")
    lose(1234)
    assert.same({ "Game over", "1234", "A new best score!" }, { unpack(game:widgets(), 1, 3) })
    game:restart()
    assert.equal("Best score 1234", game:widgets()[2])
  end)

  it("keep the score of a run that is given up", function()
    pad("a")
    game:scene().score = 90
    pad("start down down down a")
    game:restart()
    assert.equal("Best score 90", game:widgets()[2])
  end)
end)
