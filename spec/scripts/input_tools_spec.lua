local brasa, canvas = require("brasa"), require("spec.support.canvas")
local loop, surfaces, tools = require("brasa.loop"), require("brasa.ui.tools"), require("brasa.input.tools")
local input, ui = brasa.input, brasa.ui

-- Starts a 320x180 game in a 1280x720 window, with a tool that runs `update` on every frame.
local function start(update, scene)
  local game = canvas.start(scene or {}, { settings = { width = 320, height = 180 } })
  game:resize(1280, 720)
  brasa.system { name = "tool", group = "tools", after = "tool_input", update = update }
  game:step()
  return game
end

local function frame_with_no_tick()
  loop.poll()
  require("brasa.course").draw("none")
end

describe("a tool", function()
  it("sees chords, repeats and typing while no ticks run", function()
    local log = {}
    local game = start(function()
      if tools.pressed("ctrl+k") then table.insert(log, "ctrl+k") end
      if tools.repeated("k") then table.insert(log, "k") end
    end)
    game:hold("ctrl+k")
    game:release("ctrl+k")
    frame_with_no_tick()
    game:hold("k")
    frame_with_no_tick()
    game:repeat_key("k")
    frame_with_no_tick()
    frame_with_no_tick()
    assert.same({ "ctrl+k", "k", "k" }, log)
    assert.is_true(tools.held("k"))
    game:type("é")
    assert.equal("é", tools.typed())
  end)

  it("keeps a reserved chord from the game, but not its key alone", function()
    local opened, presses = 0, 0
    tools.reserve("alt+f19")
    local game = start(
      function() opened = opened + (tools.pressed("alt+f19") and 1 or 0) end,
      { update = function() presses = presses + (input.pressed("f19") and 1 or 0) end }
    )
    game:press("alt+f19")
    assert.same({ 1, 0 }, { opened, presses })
    game:press("f19")
    assert.same({ 1, 1 }, { opened, presses })
  end)

  it("captures input and leaves no key stuck", function()
    local captures = false
    local game = start(function()
      if captures then tools.capture("all") end
    end)
    game:hold("w")
    game:step()
    captures = true
    game:step(2)
    assert.is_true(input.released("w"))
    game:release("w")
    game:hold("s")
    game:hold("mouse:left")
    game:step()
    assert.same({ false, false, true }, { input.held("s"), input.held("mouse:left"), tools.held("s") })
    captures = false
    game:step(2)
    game:hold("d")
    game:step()
    assert.same({ false, false, true }, { input.held("w"), input.held("s"), input.held("d") })
  end)
end)

describe("a tool's surface", function()
  it("is measured in the window's pixels, not the game's", function()
    local surface = surfaces.new()
    local game = start(function()
      surface:show(function() ui.button_at(40, 80, 100, 20, "Step") end)
    end)
    assert.same({ 1280, 720 }, { surface.width, surface.height })
    assert.same({ 10, 20, 25, 5 }, { game:widget("Step") })
  end)

  it("takes clicks and typing that the game then does not see", function()
    local surface, line, entered, seen = surfaces.new(), "", {}, 0
    local game = start(function()
      surface:show(function()
        ui.panel()
        local submitted
        line, submitted = ui.text_field(">", line)
        if submitted then
          table.insert(entered, line)
          line = ""
        end
      end)
    end, { update = function() seen = seen + (input.any_pressed() and 1 or 0) end })
    local x, y, w, h = game:widget(">")
    game:point(x + w / 2, y + h / 2)
    game:step()
    game:press("mouse:left")
    game:type("1+12")
    game:press("backspace")
    game:press("enter")
    assert.same({ { "1+1" }, "", 0 }, { entered, line, seen })
    game:point(1, 1)
    game:step()
    game:press("mouse:left")
    game:press("w")
    assert.equal(2, seen)
  end)
end)
