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

  it("needs every key of a chord, and takes a modifier on either side", function()
    local game, log = watch("save")
    for _, move in ipairs { { "press", "s" }, { "hold", "right_ctrl" }, { "hold", "s" }, { "release", "right_ctrl" } } do
      game[move[1]](game, move[2])
      game:step()
    end
    assert.equal("- - - - PH R", log())
  end)

  it("is buffered for a tenth of a second, once", function()
    local game = watch("jump")
    game:press("jump")
    game:step(5)
    assert.same({ true, false }, { input.buffered("jump"), input.buffered("jump") })
    game:press("jump")
    game:step(6)
    assert.same({ false, true }, { input.buffered("jump"), input.buffered("jump", 0.2) })
  end)

  it("hides a key that has its name", function()
    local game, log = watch("left")
    input.bind { left = "a" }
    game:hold("a")
    game:step()
    assert.equal("PH", log())
  end)

  it("is not pressed in the scene that the press opened, nor in the one that it went back to", function()
    local seen = {}
    local function note(scene) table.insert(seen, input.pressed("p") and scene.name or nil) end
    local game = canvas.start {
      on_uncover = note,
      update = function()
        if input.buffered("p") then brasa.push("pause") end
      end,
    }
    brasa.scene("pause", {
      enter = note,
      update = function()
        if input.buffered("p") then brasa.pop() end
      end,
    })
    for _, expected in ipairs { "pause", "level", "pause" } do
      game:press("p")
      game:step(3)
      assert.equal(expected, game:scene().name)
    end
    assert.same({}, seen)
  end)

  it("counts every press and agrees with the keys, however the frames fall", function()
    local presses, expected, down, names = 0, 0, {}, { "space", "w", "pad:a" }
    local game = canvas.start { update = function() presses = presses + (input.pressed("space") and 1 or 0) end }
    input.bind { jump = names }
    math.randomseed(7)
    for _ = 1, 200 do
      for _ = 1, math.random(0, 4) do
        local name = names[math.random(3)]
        down[name] = not down[name]
        expected = expected + (name == "space" and down[name] and 1 or 0)
        game[down[name] and "hold" or "release"](game, name)
      end
      game:frame(math.random() * 0.04)
      if math.random(5) == 1 then
        game:step(8)
        assert.equal(down.space or down.w or down["pad:a"] or false, input.held("jump"))
      end
    end
    game:step(8)
    assert.equal(expected, presses)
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

  it("is never longer than 1, whatever keys and sticks do together", function()
    local game = watch("move")
    math.randomseed(3)
    for _ = 1, 300 do
      game:tilt("left", math.random() * 2 - 1, math.random() * 2 - 1, math.random(2))
      game[math.random(2) == 1 and "hold" or "release"](game, ({ "w", "a", "s", "d" })[math.random(4)])
      game:step()
      local x, y = input.axis("move")
      assert.is_true(x * x + y * y <= 1)
    end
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
  it("adds up the wheel's turns", function()
    local game = canvas.start {}
    game:scroll(1)
    game:scroll(2, -0.5)
    game:step()
    assert.same({ -0.5, 3, true }, { input.wheel(), select(2, input.wheel()), input.pressed("wheel:down") })
    game:step()
    assert.same({ 0, 0 }, { input.wheel() })
  end)

  it("is at 0, 0 in the picture's corner in a letterboxed window", function()
    local game = canvas.start {}
    game:resize(328, 128)
    game:point(5, 5)
    game:step()
    game:point(0, 0)
    game:step()
    assert.same({ 0, 0 }, { input.pointer() })
    game:point(-50, 0)
    game:step()
    assert.same({ -50, 0 }, { input.pointer() })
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

describe("fingers", function()
  it("go down, move and lift, each with its own id", function()
    local game = canvas.start {}
    game:resize(256, 128)
    game:touch(8, 8)
    game:step()
    assert.same({ 8, 8, "down", 1 }, { input.touch(1) })
    game:touch(16, 8)
    game:touch(32, 48, 2)
    game:step()
    assert.same({ { 16, 8, "move", 1 }, { 32, 48, "down", 2 } }, { { input.touch(1) }, { input.touch(2) } })
    game:lift(1)
    game:step()
    assert.same({ { 16, 8, "up", 1 }, { 32, 48, "still", 2 } }, { { input.touch(1) }, { input.touch(2) } })
    game:step()
    assert.same({ 1, 2 }, { input.touch_count(), (select(4, input.touch(1))) })
  end)

  it("show down and then up when they come and go between two ticks, and tap", function()
    local game = canvas.start {}
    game:touch(8, 16)
    game:lift()
    game:step()
    assert.same({ "down", 8, 16 }, { select(3, input.touch(1)), input.tap() })
    game:step()
    assert.same({ "up" }, { select(3, input.touch(1)), input.tap() })
    game:step()
    assert.equal(0, input.touch_count())
  end)

  it("do not tap after a drag or a long press", function()
    local game = canvas.start {}
    game:touch(8, 8)
    game:step()
    assert.is_nil(input.drag())
    game:touch(24, 12)
    game:step()
    assert.same({ 16, 4, 8, 8 }, { input.drag() })
    game:lift()
    game:step()
    assert.is_nil(input.tap())
    game:touch(8, 8)
    game:step(30)
    game:lift()
    game:step()
    assert.is_nil(input.tap())
  end)

  it("pinch", function()
    local game = canvas.start {}
    game:touch(24, 32)
    game:touch(40, 32, 2)
    game:step()
    game:touch(16, 32)
    game:touch(48, 32, 2)
    game:step()
    assert.same({ 2, 32, 32 }, { input.pinch() })
    assert.is_nil(input.drag())
  end)
end)

describe("players", function()
  local function held(action) return { input.held(action), input.held(action, 1), input.held(action, 2) } end

  it("each have a gamepad, and the first has the keys", function()
    local game = watch("jump")
    game:hold("pad:a", 2)
    game:step()
    assert.same({ true, false, true }, held("jump"))
    game:release("pad:a", 2)
    game:hold("space")
    game:step()
    assert.same({ true, true, false }, held("jump"))
  end)

  it("can share a keyboard", function()
    local game = watch("jump")
    input.bind({ jump = "right_shift" }, 2)
    game:hold("jump", 2)
    game:step()
    assert.same({ true, false, true }, held("jump"))
  end)

  it("get no keys of the first's by changing a button", function()
    watch("jump")
    assert.same({ "pad:a" }, input.bindings("jump", 2))
  end)

  it("let go when a gamepad is pulled out, and get their number back", function()
    local game, log = watch("jump"), {}
    for _, event in ipairs { "pad:connected", "pad:disconnected" } do
      brasa.events.on(event, function(player) table.insert(log, event .. player) end)
    end
    assert.same({ 1, 2 }, { game:plug(), game:plug() })
    game:hold("pad:a", 1)
    game:step()
    assert.equal("Imaginary gamepad", input.pad(1))
    game:unplug(1)
    game:step()
    assert.same({ false }, { input.held("jump"), input.pad(1) })
    assert.equal(1, game:plug())
    game:step()
    assert.same({ "pad:connected1", "pad:connected2", "pad:disconnected1", "pad:connected1" }, log)
  end)

  it("feel their own rumble, which is harmless with no gamepad", function()
    local game = watch("jump")
    input.rumble(1)
    game:plug()
    game:plug()
    input.rumble(0.6, 5, 2)
    assert.same({ 0, 0.6 }, { game:rumble(1), game:rumble(2) })
    input.rumble(0)
    assert.equal(0, game:rumble(2))
  end)

  it("see prompts for the device that they used last", function()
    local game = watch("jump")
    local function labels()
      return { input.label("jump"), input.label("move"), input.label("save"), input.label("fire") }
    end
    assert.same({ "Space", "W/A/S/D", "Ctrl+S", "RT" }, labels())
    game:press("pad:y")
    assert.same({ "A", "LS", "Ctrl+S", "RT" }, labels())
    assert.equal("pad", input.device())
  end)
end)

describe("a logical button", function()
  local function logged(name)
    local log, button = {}, input.button(name)
    for _, handler in ipairs { "press", "hold", "release" } do
      button[handler] = function() table.insert(log, handler) end
    end
    return log, button
  end

  it("calls press, hold on each tick, and release", function()
    local game = canvas.start {}
    local log = logged("left")
    game:hold("left")
    game:step(2)
    game:release("left")
    game:step(2)
    game:hold("left")
    game:release("left")
    game:step()
    assert.same({ "press", "hold", "hold", "release", "press", "release" }, log)
  end)

  it("is silent under another scene, and then tells of a release that it missed", function()
    local game = canvas.start {}
    local log = logged("x")
    brasa.scene("pause")
    game:hold("x")
    game:step()
    brasa.push("pause")
    game:release("x")
    game:step(3)
    assert.same({ "press", "hold" }, log)
    brasa.pop()
    game:step()
    assert.same({ "press", "hold", "release" }, log)
  end)

  it("ends with its scene, or when it is removed", function()
    local game = canvas.start {}
    local first = logged("x")
    brasa.switch("level")
    game:step()
    local second, button = logged("x")
    button:remove()
    game:press("x")
    assert.same({ {}, {} }, { first, second })
  end)
end)

describe("bindings", function()
  local MAIN = [[
    local brasa = require("brasa")
    brasa.setup { id = "bindings" }
    brasa.input.bind { %s }
    local Level = brasa.scene("level", { presses = 0 })
    brasa.input.button("x", { press = function() PRESSES = PRESSES + 1 end })
  ]]
  local test = require("brasa.test")

  it("keep a player's changes for the next start, until they are reset", function()
    local game = test.start { ["main.lua"] = MAIN:format('jump = "space", move = { left = "a" }') }
    input.rebind("jump", { "j", "pad:x" })
    input.rebind("move.left", "h")
    game:restart()
    game:hold("h")
    game:hold("space")
    game:step()
    assert.same({ { "j", "pad:x" }, false, -1 }, { input.bindings("jump"), input.held("jump"), (input.axis("move")) })
    input.reset_bindings()
    game:restart()
    assert.same({ "space" }, input.bindings("jump"))
  end)

  it("fall back on the game's when the saved ones make no sense", function()
    local game = test.start { ["main.lua"] = MAIN:format('jump = "space", fire = "f", duck = "c"') }
    require("brasa.preferences").set("bindings", { jump = { "warp" }, fire = 3, duck = { "v" }, gone = { "g" }, 7 })
    game:restart()
    assert.same(
      { { "space" }, { "f" }, { "v" } },
      { input.bindings("jump"), input.bindings("fire"), input.bindings("duck") }
    )
  end)

  it("follow an edit, with no new press and no second button", function()
    local game = test.start { ["main.lua"] = MAIN:format('jump = "space", fire = "f"') }
    game:hold("space")
    game:step()
    game:write("main.lua", MAIN:format('jump = { "j", "space" }'))
    game:step()
    assert.same({ true, false }, { input.held("jump"), input.pressed("jump") })
    assert.matches("unknown action or key 'fire'", canvas.mistake(function() input.held("fire") end))
    rawset(_G, "PRESSES", 0)
    game:press("x")
    assert.equal(1, rawget(_G, "PRESSES"))
    rawset(_G, "PRESSES", nil)
  end)
end)

describe("a mistake in input", function()
  for expected, action in pairs {
    ["unknown action or key 'jmup'; did you mean 'jump'?"] = function() input.pressed("jmup") end,
    ["unknown action or key 'escpe'; did you mean 'escape'?"] = function() input.button("escpe") end,
    ["unknown key or button 'pad:strat'; did you mean 'pad:start'?"] = function() input.bind { a = "pad:strat" } end,
    ["unknown key or button 'crtl'; did you mean 'ctrl'?"] = function() input.held("crtl+s") end,
    ["unknown key or button 'W'; did you mean 'w'?"] = function() input.bind { a = { "W" } } end,
    ["unknown field of an axis 'stik'; did you mean 'stick'?"] = function() input.bind { a = { stik = "left" } } end,
    ["unknown stick 'rigth'; did you mean 'right'?"] = function() input.bind { a = { stick = "rigth" } } end,
    ["unknown handler 'pres'; did you mean 'press'?"] = function() input.button("x", { pres = print }) end,
    ["bad binding of 'a': expected a key or a list of keys, got 5"] = function() input.bind { a = 5 } end,
    ["bad action or key: expected a name, got nil"] = function() input.axis() end,
    ["bad player: expected a whole number from 1 to 8, got 0"] = function() input.held("jump", 0) end,
    ["bad player: expected a whole number from 1 to 8, got nan"] = function() input.held("jump", 0 / 0) end,
    ["'move' is an axis: rebind a direction, such as 'move.left'"] = function() input.rebind("move", "x") end,
  } do
    it("says: " .. expected, function()
      watch("jump"):step()
      assert.equal(expected, canvas.mistake(action))
    end)
  end
end)

describe("input.directions", function()
  it("is an axis of the arrows, WASD, the D-pad and the left stick", function()
    local game, pushes = canvas.start {}, {}
    input.bind { move = input.directions() }
    for _, name in ipairs { "left", "d", "pad:up", "pad:left_stick_down" } do
      game:hold(name)
      game:step()
      table.insert(pushes, { input.axis("move") })
      game:release(name)
    end
    assert.same({ { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }, pushes)
  end)
end)

describe("a wheel that turns smoothly", function()
  it("presses once for each whole notch in one direction", function()
    local game, log = watch("wheel:down")
    for _, notches in ipairs { 0.5, 0.25, 0.25, 0.75, -0.1, 0.5, 0.5 } do
      game:scroll(notches)
      game:step()
    end
    assert.equal("- - PR - - - PR", log())
  end)
end)
