local brasa = not love and require("brasa")
local input, window = brasa and brasa.input, brasa and brasa.window
local KEYS, TITLES, JUMP = { "a", "b", "c", "d" }, { "One", "Two" }, { jump = { "space", "pad:a" } }

local function key(index) return KEYS[index % 4 + 1] end

local function love_axis()
  local down = love.keyboard.isScancodeDown
  return (down("d", "right") and 1 or 0) - (down("a", "left") and 1 or 0),
    (down("s", "down") and 1 or 0) - (down("w", "up") and 1 or 0)
end

local function bind_actions(count)
  local actions = { move = input.directions(), jump = JUMP.jump }
  for index = 1, count do
    actions["action" .. index] = key(index)
  end
  input.bind(actions)
end

-- stylua: ignore
return require("family") {
  {
    brasa = function() bind_actions(4) end,
    { "input.held", function(_, i) return input.held(key(i)) end, function(_, i) return love.keyboard.isScancodeDown(key(i)) end },
    { "input.held (the mouse)", function() return input.held("mouse:left") end, function() return love.mouse.isDown(1) end },
    { "input.pressed", function(_, i) return input.pressed(key(i)) end },
    { "input.released", function(_, i) return input.released(key(i)) end },
    { "input.axis", function() return input.axis("move") end, love_axis },
    { "input.buffered", function() return input.buffered("jump") end },
    { "input.any_pressed", function() return input.any_pressed() end },
    { "input.button, button:remove", function() input.button("jump"):remove() end },
    { "input.directions", function() return input.directions() end },
    { "input.pointer", function() return input.pointer() end, function() return love.mouse.getPosition() end },
    { "input.click", function() return input.click() end },
    { "input.wheel", function() return input.wheel() end },
    { "input.show_cursor", function(_, i) input.show_cursor(i % 2 == 0) end, function(_, i) love.mouse.setVisible(i % 2 == 0) end },
    { "input.touch_count", function() return input.touch_count() end, function() return #love.touch.getTouches() end },
    { "input.touch", function() return input.touch(1) end },
    { "input.tap", function() return input.tap() end },
    { "input.drag", function() return input.drag() end },
    { "input.pinch", function() return input.pinch() end },
    { "input.typed", function() return input.typed() end, function() love.keyboard.setTextInput(true, 0, 0, 1, 1) end },
    { "input.device", function() return input.device() end },
    { "input.pad", function() return input.pad() end, function() return love.joystick.getJoysticks()[1] end },
    { "input.rumble", function() input.rumble(0.5) end },
    { "input.label", function(_, i) return input.label(key(i)) end, function(_, i) return love.keyboard.getKeyFromScancode(key(i)) end },
    { "input.bindings", function() return input.bindings("jump") end },
    { "input.rebind, input.reset_bindings", function(_, i) input.rebind("jump", key(i)) input.reset_bindings() end },
  },
  {
    brasa = bind_actions,
    { "input.bind (and a first question, among so many actions)", function() input.bind(JUMP) return input.held("jump") end, sizes = { 20, 200 } },
  },
  {
    { "window.size", function() return window.size() end, function() return love.graphics.getDimensions() end },
    { "window.is_fullscreen", function() return window.is_fullscreen() end, function() return love.window.getFullscreen() end },
    { "window.set_fullscreen", function() window.set_fullscreen(false) end, function() love.window.setFullscreen(false) end },
    { "window.resize", function() window.resize(1280, 720) end },
    { "window.set_title", function(_, i) window.set_title(TITLES[i % 2 + 1]) end, function(_, i) love.window.setTitle(TITLES[i % 2 + 1]) end },
  },
}
