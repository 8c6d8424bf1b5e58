local brasa, canvas = require("brasa"), require("spec.support.canvas")
local input = brasa.input

local MOVE = { left = { "a", "left" }, right = { "d", "right" }, up = { "w", "up" }, down = "s", stick = "left" }

-- Starts a game whose scene logs, for each tick, P, H and R for the action's pressed, held and released.
local function watch(action, player)
  local log = {}
  local game = canvas.start {
    update = function()
      local pressed, held = input.pressed(action, player) and "P" or "", input.held(action, player) and "H" or ""
      local marks = pressed .. held .. (input.released(action, player) and "R" or "")
      table.insert(log, marks == "" and "-" or marks)
    end,
  }
  input.bind { move = MOVE, jump = { "space", "up", "w", "pad:a" }, save = "ctrl+s", fire = "pad:right_trigger" }
  return game, function() return table.concat(log, " ") end
end

describe("an action", function()
  it("is pressed for one tick, held until it is let go, and then released for one", function()
    local game, log = watch("jump")
    game:step()
    game:hold("space")
    game:step(2)
    game:repeat_key("space")
    game:step()
    game:release("space")
    game:step(2)
    assert.equal("- PH H H R -", log())
  end)

  for _, name in ipairs { "jump", "space", "mouse:right", "pad:b", "wheel:up", "save", "alt+x", "move.down" } do
    it(("%s is one press when it goes down and up between two ticks"):format(name), function()
      local game, log = watch(name)
      game:hold(name)
      game:release(name)
      game:step(2)
      assert.equal("PR -", log())
    end)
  end

  it("loses none of three presses in one slow frame", function()
    local game, log = watch("jump")
    for _ = 1, 3 do
      game:hold("jump")
      game:release("jump")
    end
    game:frame(4.5 / 60)
    assert.equal("PR PR PR -", log())
  end)

  it("is held until both W and Up are up", function()
    local game, log = watch("jump")
    for _, move in ipairs { { "hold", "w" }, { "hold", "up" }, { "release", "w" }, { "release", "up" } } do
      game[move[1]](game, move[2])
      game:step()
    end
    assert.equal("PH H H R", log())
  end)

  it("reads as up once the window loses the focus", function()
    local game, log = watch("jump")
    game:hold("space")
    game:hold("mouse:left")
    game:step()
    game:lose_focus()
    game:step(2)
    assert.equal("PH R -", log())
    assert.is_false(input.held("mouse:left"))
  end)

  it("follows a trigger", function()
    local game, log = watch("fire")
    for _, value in ipairs { 0.3, 0.6, 0.45, 0.3 } do
      game:hold("fire", 1, value)
      game:step()
      assert.near(value, input.axis("fire"), 1e-4)
    end
    assert.equal("- PH H R", log())
  end)
end)

describe("an axis", function()
  it("is as long on a diagonal as straight ahead", function()
    local game = watch("move")
    game:hold("a")
    game:step()
    assert.same({ -1, 0 }, { input.axis("move") })
    game:hold("s")
    game:step()
    local x, y = input.axis("move")
    assert.near(-math.sqrt(0.5), x, 1e-12)
    assert.near(math.sqrt(0.5), y, 1e-12)
  end)

  it("has a round dead zone, and grows from 0 at its edge", function()
    local game = watch("move")
    game:tilt("left", 0.14, -0.14)
    game:step()
    assert.same({ 0, 0 }, { input.axis("move") })
    game:tilt("left", 0.36, -0.48)
    game:step()
    local x, y = input.axis("move")
    assert.near(0.3, x, 1e-4)
    assert.near(-0.4, y, 1e-4)
  end)
end)

describe("the pointer", function()
  it("is at 0, 0 in the picture's corner in a letterboxed window", function()
    local game = canvas.start {}
    game:resize(328, 128)
    game:point(0, 0)
    game:step()
    assert.same({ 0, 0 }, { input.pointer() })
  end)

  it("keeps the place of a click after it moves on", function()
    local game = canvas.start {}
    game:point(10, 20)
    game:hold("mouse:left")
    game:point(30, 40)
    game:step()
    assert.same({ 10, 20 }, { input.click() })
    assert.same({ 30, 40 }, { input.pointer() })
  end)

  it("follows the first finger", function()
    local game = canvas.start {}
    game:touch(16, 32)
    game:touch(8, 8, 2)
    game:step()
    assert.same({ 16, 32 }, { input.pointer() })
    assert.is_true(input.pressed("mouse:left"))
  end)
end)
