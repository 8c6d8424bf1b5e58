local brasa, canvas, test = require("brasa"), require("spec.support.canvas"), require("brasa.test")
local input, ui = brasa.input, brasa.ui

local function start(widgets, fields, files)
  fields = fields or {}
  fields.ui = widgets
  return canvas.start(fields, { settings = { width = 320, height = 180 }, files = files })
end

-- Starts a menu of buttons, and returns the list of those that are clicked.
local function menu(names, styles)
  local clicks = {}
  local game = start(function()
    for _, name in ipairs(names) do
      if ui.button(name, styles and styles[name]) then table.insert(clicks, name) end
    end
  end)
  return game, clicks
end

local function middle(game, text)
  local x, y, w, h = game:widget(text)
  return x + w / 2, y + h / 2
end

local function press_all(game, names)
  for name in names:gmatch("%S+") do
    game:press(name)
  end
end

describe("a menu of plain buttons", function()
  it("is a centred column", function()
    local game = menu { "Play", "Quit" }
    assert.same({ { 114, 70, 91, 18 }, { 114, 91, 91, 18 } }, { { game:widget("Play") }, { game:widget("Quit") } })
    local picture = game:picture()
    assert.same({ 114, 70, 91, 39 }, picture:bounds())
    assert.same({ "#ff9a3d", "#2a2d3e" }, { picture:color(160, 70), picture:color(120, 99) })
  end)

  for device, choose in pairs {
    mouse = function(game) game:click("Quit") end,
    keyboard = function(game) press_all(game, "down enter") end,
    ["Tab and Space"] = function(game) press_all(game, "shift+tab space") end,
    gamepad = function(game) press_all(game, "pad:up pad:a") end,
    stick = function(game)
      for _, y in ipairs { 0.6, 0.8, 1, 0.9, 0 } do
        game:step()
        game:tilt("left", 0, y)
      end
      game:press("pad:a")
    end,
    touch = function(game)
      game:touch(middle(game, "Quit"))
      game:lift()
      game:step()
    end,
  } do
    it("works by " .. device, function()
      local game, clicks = menu { "Play", "Quit" }
      choose(game)
      assert.same({ "Quit" }, clicks)
    end)
  end

  it("takes a click only if it goes down and up inside", function()
    local game, clicks = menu { "Play", "Quit" }
    for _, path in ipairs { { 80, 100 }, { 80, 5 }, { 5, 80 } } do
      game:point(160, path[1])
      game:hold("mouse:left")
      game:step()
      game:point(160, path[2])
      game:release("mouse:left")
      game:step()
    end
    assert.same({}, clicks)
  end)

  it("keeps a click from the game, but not one beside it", function()
    local seen = {}
    local game = start(function() ui.button("Play") end, {
      update = function() table.insert(seen, (input.click() or input.tap() or input.released("mouse:left")) or nil) end,
    })
    game:click("Play")
    assert.same({}, seen)
    game:click_at(5, 5)
    assert.same({ 5, 5 }, seen)
  end)

  for _, fps in ipairs { 7, 30, 60, 144, 1000 } do
    it(("sees each press exactly once at %d frames a second"):format(fps), function()
      local game, clicks = menu { "A", "B" }
      local x, y = middle(game, "A")
      for name in ("enter enter down enter space mouse:left mouse:left"):gmatch("%S+") do
        game:point(x, y)
        game:hold(name)
        game:release(name)
        if fps > 30 then game:frame(1 / fps) end
      end
      for _ = 1, math.ceil(fps / 4) do
        game:frame(1 / fps)
      end
      table.sort(clicks)
      assert.same({ "A", "A", "A", "A", "B", "B" }, clicks)
    end)
  end

  it("passes over a disabled button, which no click works", function()
    local game, clicks = menu({ "A", "B", "C" }, { B = { enabled = false } })
    game:click("B")
    press_all(game, "down enter")
    assert.same({ "C" }, clicks)
  end)

  it("repeats a direction that is held, as far as the end", function()
    local game = menu { "A", "B", "C" }
    game:step()
    game:hold("pad:down")
    game:step(23)
    assert.equal("B", game:focused())
    game:step(60)
    assert.equal("C", game:focused())
  end)

  it("has five looks", function()
    local style = { fill = "#100", hover = { fill = "#200" }, pressed = { fill = "#300" } }
    style.focused, style.disabled = { fill = "#400" }, { fill = "#500" }
    local game, looks = menu({ "A", "B" }, { B = style }), {}
    local function look()
      game:step()
      table.insert(looks, game:picture():color(120, 99))
    end
    look()
    game:point(120, 99)
    look()
    game:hold("mouse:left")
    look()
    game:release("mouse:left")
    game:step(10)
    press_all(game, "up down")
    look()
    style.enabled = false
    look()
    assert.same({ "#110000", "#220000", "#330000", "#440000", "#550000" }, looks)
  end)

  it("keeps its focus and a click on the right button while the list changes", function()
    local names = { "A", "B" }
    local game, clicks = menu(names)
    game:press("down")
    game:hold("enter")
    table.insert(names, 1, "New")
    game:step(2)
    assert.same({ { "B" }, "B" }, { clicks, game:focused() })
    names[3] = "Renamed"
    game:step()
    assert.equal("Renamed", game:focused())
    names[3] = nil
    game:step()
    assert.equal("A", game:focused())
  end)

  it("takes a click on a button whose text changes on every tick", function()
    local clicks = 0
    local game = start(function() clicks = clicks + (ui.button("Retry " .. brasa.time.ticks()) and 1 or 0) end)
    game:step()
    game:click_at(160, 90)
    game:step(5)
    assert.equal(1, clicks)
  end)

  it("gives way to a pushed scene, which alone has input and never sees the press that opened it", function()
    local game = start(function()
      if ui.button_at(0, 0, 40, 20, "Pause") or input.pressed("enter") then brasa.push("pause") end
    end)
    brasa.scene("pause", {
      ui = function()
        if ui.button("Resume") or ui.back() then brasa.pop() end
      end,
    })
    game:hold("enter")
    game:step(40)
    game:repeat_key("enter")
    game:click_at(20, 10)
    assert.same({ "Resume" }, game:texts())
    game:press("pad:b")
    assert.same({ "Pause" }, game:texts())
  end)

  it("tells of focus and activation", function()
    local game, log = menu { "A", "B" }, {}
    for _, event in ipairs { "ui:focus", "ui:activate" } do
      brasa.events.on(event, function(text) table.insert(log, event .. " " .. text) end)
    end
    press_all(game, "down enter")
    assert.same({ "ui:focus B", "ui:activate B" }, log)
  end)
end)

describe("values", function()
  local function options()
    return start(function(self)
      self.on = ui.toggle("Shake", self.on)
      self.volume = ui.slider("Volume", self.volume, 0, 1, 0.1)
      self.level = ui.choice("Level", self.level, { "Easy", "Normal", "Hard" })
    end, { volume = 0, level = "Normal" })
  end

  it("change by keys", function()
    local game, scene = options()
    press_all(game, "enter down left right right right down right right")
    assert.same({ true, 0.3, "Easy" }, { scene.on, scene.volume, scene.level })
    assert.same({ "Shake", "Volume", "30%", "Level", "Easy" }, game:texts())
  end)

  it("change by the pointer, and a slider follows it beyond its end", function()
    local game, scene = options()
    game:click("Shake")
    game:point(middle(game, "Volume"))
    game:hold("mouse:left")
    game:point(319, 0)
    game:step()
    assert.equal(1, scene.volume)
    game:point(0, 0)
    game:release("mouse:left")
    local x, y, w, h = game:widget("Level")
    game:click_at(x + w - 10, y + h / 2)
    assert.same({ true, 0, "Hard" }, { scene.on, scene.volume, scene.level })
    game:click_at(x + w - 95, y + h / 2)
    assert.equal("Normal", scene.level)
  end)

  for _, case in ipairs {
    { 0, 360, 1, 3, "3" },
    { 0, 1000, 50, 150, "150" },
    { -0.3, 0.3, 0.1, 0, "0.0" },
    { 0, 2, 0.25, 0.75, "0.75" },
    { 0.5, 9.5, 1, 3.5, "3.5" },
    { 0, 100, false, 15, "15" },
    { 0, 10, false, 1.5, "1.5" },
    { 0, 5, 2, 5, "5" },
  } do
    local low, high, step, value, shown = unpack(case)
    it(
      ("go from %g to %g in three steps of %s, and show %s"):format(low, value, step or "a twentieth", shown),
      function()
        local game, scene = start(
          function(self) self.value = ui.slider("", self.value or low, low, high, step or nil) end
        )
        press_all(game, "right right right")
        assert.same({ value, { shown } }, { scene.value, game:texts() })
      end
    )
  end

  it("fill a bar by their share", function()
    local game = start(function() ui.progress(0.25, nil, { width = 80, height = 4, radius = 0, accent = "#0f0" }) end)
    game:step()
    assert.same({ 120, 88, 20, 4 }, game:picture():bounds("#00ff00"))
  end)
end)

describe("a text field", function()
  local function field(text, style)
    return start(function(self)
      local submitted
      self.text, submitted = ui.text_field("Name", self.text, style)
      self.submitted = submitted and self.text or self.submitted
      ui.button("OK")
    end, { text = text, update = function(self) self.leaked = self.leaked or input.any_pressed() end })
  end

  it("takes typing and editing keys, which the game does not see", function()
    local game, scene = field("")
    game:type("añb 日本")
    press_all(game, "backspace home right delete w space")
    game:type("e\204\129")
    press_all(game, "left delete end enter")
    assert.same({ "ab 日", "ab 日" }, { scene.text, scene.submitted, scene.leaked })
    game:press("down")
    assert.equal("OK", game:focused())
  end)

  it("cuts, copies and pastes through the system's clipboard", function()
    local game, scene = field("one two")
    press_all(game, "ctrl+shift+left ctrl+x home ctrl+v")
    assert.equal("twoone ", scene.text)
    press_all(game, "ctrl+a ctrl+c end shift+insert")
    assert.equal("twoone twoone ", scene.text)
  end)

  it("keeps to its limit and to one line when a megabyte is pasted", function()
    local game, scene = field("", { limit = 5 })
    game:step()
    require("brasa.host.input").set_clipboard(("é\n"):rep(350000))
    game:press("ctrl+v")
    assert.equal("ééééé", scene.text)
  end)

  it("shows an input method's unfinished text without giving it to the game", function()
    local game, scene = field("a")
    game:step()
    game:compose("にほ")
    game:press("backspace")
    assert.same({ "a", { "Name", "aにほ", "OK" } }, { scene.text, game:texts() })
    game:type("日本")
    assert.same({ "a日本", { "Name", "a日本", "OK" } }, { scene.text, game:texts() })
  end)

  it("is filled in with a gamepad alone", function()
    local game, scene = field("")
    press_all(game, "pad:a pad:up pad:right pad:right pad:left pad:up pad:up pad:a pad:down")
    assert.same({ "Bc", "OK" }, { scene.submitted, game:focused() })
  end)

  it("selects by dragging", function()
    local game, scene = field("word")
    local x, y, w, h = game:widget("Name")
    game:point(x + w - 10, y + h / 2)
    game:hold("mouse:left")
    game:point(x, y)
    game:release("mouse:left")
    game:type("!")
    assert.equal("!", scene.text)
  end)
end)

describe("containers", function()
  local BOX = { width = 40, height = 20 }

  it("put anchors at the screen's edges and a row's children side by side", function()
    local game = start(function()
      ui.anchor("bottom_right", { margin = 2 })
      ui.row { gap = 4 }
      ui.button("A", BOX)
      ui.button("B", BOX)
      ui.done()
      ui.done()
      ui.at(7, 9)
      ui.panel { padding = 3 }
      ui.button("C", BOX)
    end)
    local places = { { game:widget("A") }, { game:widget("B") }, { game:widget("C") } }
    assert.same({ { 234, 158, 40, 20 }, { 278, 158, 40, 20 }, { 10, 12, 40, 20 } }, places)
  end)

  it("move the focus through a grid by rows and columns", function()
    local game = start(function()
      for row = 1, 3 do
        ui.row()
        for column = 1, 3 do
          ui.button(row .. column, BOX)
        end
        ui.done()
      end
    end)
    local path = {}
    for direction in ("right down right right down down left"):gmatch("%S+") do
      game:press(direction)
      table.insert(path, game:focused())
    end
    assert.same({ "12", "22", "23", "23", "33", "13", "12" }, path)
  end)

  it("stretch a nine-patch's middle and not its corners", function()
    local frame = test.png(6, 6, function(x, y)
      local edges = ((x < 2 or x > 3) and 1 or 0) + ((y < 2 or y > 3) and 1 or 0)
      return ({ [0] = "#0000ff", "#00ff00", "#ff0000" })[edges]
    end)
    local style = { image = "frame.png", slice = 2, width = 50, height = 30 }
    local game = start(function() ui.panel(style) end, nil, { ["frame.png"] = frame })
    game:step()
    local counts = game:picture():histogram()
    assert.same({ 16, 4 * (46 + 26), 46 * 26 }, { counts["#ff0000"], counts["#00ff00"], counts["#0000ff"] })
  end)

  it("fill a see-through rounded box evenly", function()
    local game = start(function() ui.column { fill = "#ffffff80", width = 40, height = 40, radius = 10 } end)
    game:step()
    local picture = game:picture()
    for color in pairs(picture:histogram()) do
      assert.is_true(color <= "#808080")
    end
    assert.same({ "#000000", "#808080" }, { picture:color(140, 70), picture:color(145, 75) })
  end)

  it("scale an image in proportion, and let a canvas draw inside its own room", function()
    local game = start(function()
      ui.image("red.png", { width = 16 })
      ui.canvas(function() brasa.gfx.rect(-50, -50, 500, 500) end, 30, 10)
    end, nil, { ["red.png"] = test.png(4, 2, "#ff0000") })
    game:step()
    local picture = game:picture()
    assert.same({ { 152, 79, 16, 8 }, { 145, 90, 30, 10 } }, { picture:bounds("#ff0000"), picture:bounds("#ffffff") })
  end)
end)

describe("a list", function()
  local function list(widget)
    local clicks = {}
    local game = start(function()
      ui.list { height = 60, gap = 0 }
      for index = 1, 50 do
        if (widget or ui.item)("Row " .. index) then table.insert(clicks, index) end
      end
      ui.done()
      ui.button("Back")
    end)
    game:step()
    return game, clicks
  end

  it("draws only the rows that show, and follows the focus", function()
    local game = list()
    assert.same({ "Row 1", "Row 2", "Row 3", "Row 4", "Row 5", "Back" }, game:texts())
    press_all(game, "up up")
    assert.same({ "Row 46", "Row 47", "Row 48", "Row 49", "Row 50", "Back" }, game:texts())
  end)

  it("scrolls by the wheel", function()
    local game = list()
    local _, before = game:widget("Row 1")
    game:point(middle(game, "Row 2"))
    game:scroll(1)
    game:step()
    assert.same({ before - 36, 0 }, { select(2, game:widget("Row 1")), (select(2, input.wheel())) })
  end)

  it("scrolls under a finger, which then clicks nothing", function()
    local game, clicks = list()
    local x, y = middle(game, "Row 4")
    game:touch(x, y)
    game:touch(x, y - 26)
    game:lift()
    game:step()
    assert.same({ x, y - 26 }, { middle(game, "Row 4") })
    game:click("Row 40")
    assert.same({ 40 }, clicks)
  end)

  it("scrolls by its bar", function()
    local game = list()
    local x, y, w = game:widget("Row 1")
    game:point(x + w + 4, y + 2)
    game:hold("mouse:left")
    game:point(x + w + 4, 179)
    game:step()
    assert.equal("Row 50", game:texts()[5])
  end)

  it("of plain text scrolls by keys, which then move on", function()
    local game = list(ui.label)
    game:hold("down")
    game:step(200)
    assert.same({ "Row 50", "Back" }, { game:texts()[5], game:focused() })
  end)

  it("is what a menu becomes when it is too long for the screen", function()
    local names = {}
    for index = 1, 30 do
      names[index] = "Level " .. index
    end
    local game, clicks = menu(names)
    press_all(game, "up enter")
    assert.same({ { "Level 30" }, 157 }, { clicks, (select(2, game:widget("Level 30"))) })
  end)
end)

describe("on-screen controls", function()
  local function pad()
    local game = start(function()
      ui.stick("move", 40, 140, 20)
      ui.button_at(240, 140, 30, 30, "A", { action = "jump" })
      ui.button_at(280, 140, 30, 30, "B", { action = "fire" })
    end)
    input.bind { move = { left = "a", right = "d" }, jump = "space", fire = "mouse:left" }
    game:step()
    return game
  end

  it("stand in for actions under several fingers at once", function()
    local game = pad()
    game:touch(50, 140, 1)
    game:touch(250, 150, 2)
    game:step()
    assert.same(
      { true, false, 0, 0.5, 0 },
      { input.pressed("jump"), input.held("fire"), input.touch_count(), input.axis("move") }
    )
    game:touch(40, 0, 1)
    game:touch(290, 150, 2)
    game:step()
    assert.same({ true, true, 0, -1 }, { input.released("jump"), input.pressed("fire"), input.axis("move") })
    game:lift(1)
    game:lift(2)
    game:step()
    assert.same({ false, 0, 0 }, { input.held("fire"), input.axis("move") })
  end)

  it("let go when their scene is covered or the focus is lost", function()
    local game = pad()
    brasa.scene("pause")
    for _, interrupt in ipairs { function() game:lose_focus() end, function() brasa.push("pause") end } do
      game:touch(50, 140, 1)
      game:touch(60, 140, 1)
      game:touch(250, 150, 2)
      game:step()
      assert.same({ true, 1, 0 }, { input.held("jump"), input.axis("move") })
      interrupt()
      game:step()
      assert.same({ false, 0, 0 }, { input.held("jump"), input.axis("move") })
    end
  end)

  it("leave the keys to the game", function()
    local game = pad()
    game:hold("space")
    game:step()
    assert.same({ true, false }, { input.pressed("jump"), input.held("fire"), game:focused() })
  end)
end)

describe("a label", function()
  it("wraps at its width and pushes down what follows", function()
    local game = start(function()
      ui.at(0, 0, { gap = 0 })
      ui.label("one two three", { width = 30 })
      ui.button("Next")
    end)
    local _, _, _, height = game:widget("one two three")
    local _, wrapped = brasa.gfx.font("sans", 9):measure("one\ntwo\nthree")
    assert.same({ math.ceil(wrapped), height }, { height, (select(2, game:widget("Next"))) })
  end)

  it("is measured again when its font is saved", function()
    local read = require("spec.support.lettering").font_file
    local style, files = { font = "face.ttf" }, { ["face.ttf"] = read("DejaVuSans") }
    local game = start(function() ui.label("iiiiiiii", style) end, nil, files)
    local _, _, before = game:widget("iiiiiiii")
    game:write("face.ttf", read("DejaVuSansMono"))
    game:step()
    local _, _, after = game:widget("iiiiiiii")
    assert.equal(math.ceil((brasa.gfx.font("mono", 9):measure("iiiiiiii"))), after)
    assert.is_true(after > before)
  end)

  it("takes spans, and follows a change in them", function()
    local name = { "█", color = "#f00" }
    local game = start(function() ui.label({ "Hi ", name }, { color = "#fff" }) end)
    game:step()
    assert.is_table(game:picture():bounds("#ff0000"))
    name.color = "#0f0"
    game:step()
    assert.is_table(game:picture():bounds("#00ff00"))
    assert.same({ "Hi █" }, game:widgets())
  end)
end)

describe("a theme", function()
  it("restyles every widget from one table, and follows an edit", function()
    local MAIN = [[
      local brasa = require("brasa")
      brasa.setup { width = 320, height = 180 }
      %s
      brasa.scene("menu", { ui = function() brasa.ui.button("A") brasa.ui.button("B") end })
    ]]
    local theme = 'brasa.ui.theme { surface = "#123", accent = "#0f0", radius = 0, gap = 0, button = { height = 30 } }'
    local game = test.start { ["main.lua"] = MAIN:format(theme) }
    game:step()
    assert.same(
      { { 114, 60, 91, 30 }, "#112233" },
      { game:picture():bounds("#00ff00"), game:picture():color(120, 100) }
    )
    game:write("main.lua", MAIN:format(""))
    game:step()
    assert.equal("#2a2d3e", game:picture():color(120, 100))
  end)
end)

describe("a fade", function()
  it("darkens the old scene, which stands still, and then reveals the new one", function()
    local updates, shades = 0, {}
    local game = canvas.start {
      background = "#fff",
      update = function()
        updates = updates + 1
        ui.fade(0.1)
        brasa.push("next")
      end,
    }
    brasa.scene("next", { background = "#f00" })
    for tick = 1, 8 do
      game:step()
      shades[tick] = game:picture():color(0, 0)
    end
    assert.same({ "#ffffff", "#aaaaaa", "#555555", "#000000", "#550000", "#aa0000", "#ff0000", "#ff0000" }, shades)
    assert.equal(1, updates)
  end)

  it("only comes in from its colour when no scene changes", function()
    local game, shades = canvas.start { background = "#fff" }, {}
    game:scene():after(0, function() ui.fade(0.1) end)
    for tick = 1, 5 do
      game:step()
      shades[tick] = game:picture():color(0, 0)
    end
    assert.same({ "#000000", "#555555", "#aaaaaa", "#ffffff", "#ffffff" }, shades)
  end)

  it("goes to a scene with its arguments, in the theme's time", function()
    local game, got = canvas.start {}, nil
    brasa.scene("next", { enter = function(_, given) got = given end })
    ui.theme { fade = 1 }
    ui.fade_to("next", 7)
    assert.same({ 30, 7 }, { game:step_until(function() return got end), got })
  end)

  it("takes no second press while it fades out", function()
    local game = start(function()
      if ui.button("Open") then
        ui.fade(0.2)
        brasa.push("next")
      end
    end)
    brasa.scene("next")
    press_all(game, "enter enter enter")
    game:step(20)
    brasa.pop()
    game:step(20)
    assert.equal("level", game:scene().name)
  end)

  it("is harmless before the first scene", function()
    local game = test.start(function()
      ui.fade()
      brasa.scene("first")
    end)
    assert.equal("first", game:scene().name)
  end)

  it("does not touch a later change", function()
    local game = canvas.start {}
    brasa.scene("next")
    ui.fade()
    game:step(2)
    brasa.switch("next")
    game:step()
    assert.equal("next", game:scene().name)
  end)
end)

describe("the ready-made scenes", function()
  local function open(scene, options)
    local game = test.start(function()
      brasa.setup { id = "ready" }
      input.bind { move = { left = "a", right = "d", stick = "left" }, jump = { "space", "pad:a" }, fire = "f" }
      brasa.scene("level")
    end)
    scene(options)
    game:step()
    return game
  end

  it("list each action with its keys and its button", function()
    local game = open(ui.rebind, { actions = { "jump", "move" }, words = { jump = "Saltar" } })
    assert.equal(
      "Controls|Keys|Gamepad|Saltar|Space|–|A|Move left|A|–|LS left|Move right|D|–|LS right|Reset|Back",
      table.concat(game:widgets(), "|")
    )
  end)

  it("rebind a key, swap it with the action that had it, and keep that", function()
    local game = open(ui.rebind)
    game:click("Space")
    game:press("f")
    game:click("D")
    game:press("escape")
    game:click("Back")
    assert.equal("level", game:scene().name)
    game:restart()
    local bound = { input.bindings("jump"), input.bindings("fire"), input.bindings("move.right") }
    assert.same({ { "f", "pad:a" }, { "space" }, { "d" } }, bound)
  end)

  it("rebind by gamepad alone, even to the buttons that work the menu", function()
    local game = open(ui.rebind, { actions = { "jump" } })
    press_all(game, "pad:right pad:right pad:a pad:b")
    assert.same({ "space", "pad:b" }, input.bindings("jump"))
    press_all(game, "pad:a pad:left_stick_down")
    assert.same({ { "space", "pad:left_stick_down" }, "LS down" }, { input.bindings("jump"), game:focused() })
    press_all(game, "pad:down pad:left pad:a pad:b")
    assert.same({ { "space", "pad:a" }, "level" }, { input.bindings("jump"), game:scene().name })
  end)

  it("clear a key with Backspace, and give up waiting after five seconds", function()
    local game = open(ui.rebind, { actions = { "jump" } })
    press_all(game, "enter backspace enter")
    game:step(301)
    game:press("x")
    assert.same({ "pad:a" }, input.bindings("jump"))
  end)

  it("set the volumes and lead to the controls", function()
    local game = open(ui.options)
    press_all(game, "down left left")
    assert.equal(0.9, brasa.audio.volume("music"))
    game:click("Controls")
    press_all(game, "escape escape")
    assert.equal("level", game:scene().name)
  end)
end)

describe("a mistake in a menu", function()
  for expected, widgets in pairs {
    ["unknown style field 'colour'; did you mean 'color'?"] = function() ui.button("A", { colour = "#fff" }) end,
    ["unknown hover look field 'fil'; did you mean 'fill'?"] = function() ui.label("A", { hover = { fil = "#fff" } }) end,
    ["unknown theme field 'buton'; did you mean 'button'?"] = function() ui.theme { buton = {} } end,
    ["unknown anchor 'topleft'; did you mean 'top_left'?"] = function() ui.anchor("topleft") end,
    ["unknown action or key 'spce'; did you mean 'space'?"] = function() ui.button("A", { action = "spce" }) end,
    ["bad style field 'fill': expected a colour"] = function() ui.panel { fill = "#12" } end,
    ["bad style field 'size': expected a number from 1 to 1024, got 0"] = function() ui.label("A", { size = 0 }) end,
    ["bad style field 'width': expected a number from 0"] = function() ui.row { width = 0 / 0 } end,
    ["bad text of ui.button: expected a string, got nil"] = function() ui.button() end,
    ["bad value of ui.slider: expected a finite number, got nil"] = function() ui.slider("A") end,
    ["bad highest value of ui.slider: expected a number above"] = function() ui.slider("A", 1, 1, 1) end,
    ["bad options of ui.choice: expected a list with at least"] = function() ui.choice("A", 1, {}) end,
    ["ui.done has no row, column, panel, list or anchor to end"] = function() ui.done() end,
    ["containers are nested 64 deep"] = function()
      while true do
        ui.row()
      end
    end,
  } do
    it("says: " .. expected, function()
      local game, scene = start(widgets)
      assert.matches(expected, canvas.mistake(function() game:step() end), 1, true)
      game:picture()
      scene.ui = function() ui.button("Mended") end
      game:step()
      assert.equal("Mended", game:focused())
    end)
  end

  it("says where widgets belong", function()
    start(function() end):step()
    assert.equal(
      "ui.button can only be called from a scene's ui callback",
      canvas.mistake(function() ui.button("A") end)
    )
  end)

  it("is not made by a megabyte of text or a width below one letter", function()
    local long = ("word "):rep(200000)
    local game = start(function()
      ui.label("Narrow", { width = 0 })
      ui.text_field("", long, { width = 1 })
      ui.label(long)
    end)
    game:type("x")
    game:press("backspace")
    assert.equal(320, game:picture().width)
  end)
end)

describe("any menu", function()
  it("allocates nothing in a steady frame, even before it is compiled", function()
    local STYLE, OPTIONS, used = { padding = { 2, 2 }, hover = { fill = "#f00" } }, { "A", "B" }, {}
    local function widgets()
      ui.text_field("Name", "text")
      ui.panel(STYLE)
      ui.label(42)
      ui.button("Play", STYLE)
      ui.toggle("On", true)
      ui.slider("Volume", 0.5)
      ui.choice("Level", "B", OPTIONS)
      ui.list()
      for _ = 1, 30 do
        ui.item("Row")
      end
      input.axis("move")
      input.label("move")
    end
    local function measure(game)
      game:point(160, 60)
      table.insert(used, require("spec.support.allocation").bytes(function() game:step(20) end))
    end
    measure(start(nil))
    local game = start(widgets)
    input.bind { move = { left = "a", stick = "left" } }
    game:tilt("left", 0.3, 0)
    measure(game)
    assert.equal(used[1], used[2])
  end)

  it("survives any widgets and any input, and keeps its focus on a control that exists", function()
    local MAKERS = {
      function(text, style) ui.button(text, style) end,
      function(text, style) ui.item(text, true, style) end,
      function(text, style) ui.label(text, style) end,
      function(text, style) ui.toggle(text, true, style) end,
      function(text, style) ui.slider(text, 3, 0, 7, nil, style) end,
      function(text, style) ui.choice(text, 1, { 1, 2 }, style) end,
      function(text, style) ui.text_field(text, "ab", style) end,
      function(text, style) ui.button_at(9, 9, 60, 60, text, style) end,
      function(_, style) ui.stick("move", 160, 90, 30, style) end,
      function(_, style) ui.row(style) end,
      function(_, style) ui.list(style) end,
      function(_, style) ui.panel(style) end,
      function(_, style) ui.anchor("left", style) end,
      function() pcall(ui.done) end,
      function() pcall(ui.done) end,
      ui.focus,
    }
    local STYLES = { { height = 30 }, { width = 0 }, { enabled = false }, { grow = true }, { action = "x" } }
    local KEYS =
      { "up", "down", "left", "right", "enter", "tab", "pad:a", "pad:up", "pad:b", "backspace", "mouse:left" }
    local plan = {}
    local game = start(function()
      for _, step in ipairs(plan) do
        MAKERS[step[1]](step[2], STYLES[step[3]])
      end
    end)
    input.bind { move = { stick = "left" } }
    math.randomseed(11)
    local random = math.random
    for _ = 1, 600 do
      if random(3) == 1 then
        table.insert(plan, random(#plan + 1), { random(#MAKERS), "W" .. random(9), random(15) })
      end
      if #plan > random(10, 60) then table.remove(plan, random(#plan)) end
      game:point(random(320), random(180))
      game[random(2) == 1 and "hold" or "release"](game, KEYS[random(#KEYS)])
      if random(9) == 1 then game:scroll(random(-3, 3)) end
      if random(9) == 1 then game:touch(random(320), random(180), random(3)) end
      if random(60) == 1 then game:lose_focus() end
      game:step()
      local focused = game:focused()
      assert.is_true(not focused or focused == "" or table.concat(game:widgets(), " "):find(focused, 1, true) ~= nil)
    end
    game:lose_focus()
    game:step()
    assert.same({ false, 0, 0 }, { input.held("x"), input.axis("move") })
  end)
end)

describe("a covered scene's widgets", function()
  local function cover(wish, over)
    local game = test.start(function()
      brasa.setup { width = 320, height = 180, scaling = "expand", background = "#000" }
      brasa.scene("level", {
        ui_when_covered = wish,
        ui = function()
          ui.anchor("bottom_right")
          ui.button("B", { fill = "#f00" })
        end,
      })
      brasa.scene("over", over)
    end)
    game:step()
    brasa.push("over")
    game:step(2)
    return game
  end

  local function shows(wish, over)
    local area = cover(wish, over):picture():bounds()
    return area ~= nil and area[1] + area[3] > 300
  end

  it("keep to their anchors when the window is resized", function()
    local game = cover(nil, {})
    game:resize(1000, 300)
    game:step(2)
    local covered = game:picture():bounds()
    brasa.pop()
    game:step(2)
    assert.same(game:picture():bounds(), covered)
  end)

  it("are hidden under a menu, unless the scene says otherwise", function()
    local function paused() ui.label("Paused") end
    assert.same({ true, false }, { shows(nil, {}), shows(nil, { ui = paused }) })
    assert.same({ false, true }, { shows(false, {}), shows(true, { ui = paused }) })
  end)
end)

describe("a theme's sounds", function()
  local FILES = { ["a.wav"] = require("spec.support.sounds").tone(500, 0.1) }

  it("play with their options as the focus moves and a control is pressed", function()
    local game = start(function() return ui.button("One"), ui.button("Two") end, nil, FILES)
    ui.theme { sounds = { focus = "a.wav", activate = { path = "a.wav", pitch = 2 } } }
    game:step()
    game:hold("down")
    assert.near(500, game:listen(5):frequency(), 1)
    game:step(5)
    game:hold("enter")
    assert.near(1000, game:listen(2):frequency(), 1)
    assert.same({ "a.wav", "a.wav" }, game:sounds())
  end)

  it("are checked where the theme is given", function()
    start(nil, nil, FILES)
    assert.equal(
      "unknown option 'pich'; did you mean 'pitch'?",
      canvas.mistake(function() ui.theme { sounds = { focus = { path = "a.wav", pich = 2 } } } end)
    )
    assert.matches("b.wav", canvas.mistake(function() ui.theme { sounds = { activate = "b.wav" } } end), 1, true)
  end)
end)

describe("a text field that loses the focus while an input method is composing", function()
  it("takes keys again when it gets it back", function()
    local text = "abc"
    local game = start(function() text = ui.text_field("Name", text) end)
    game:step()
    game:compose("ni")
    game:click_at(1, 1)
    game:step(3)
    press_all(game, "tab backspace")
    assert.equal("ab", text)
  end)
end)

describe("ui.pause_buttons", function()
  it("check their options before anyone clicks Options", function()
    local game = canvas.start({ ui = function() ui.pause_buttons { actions = { "jmup" } } end })
    brasa.input.bind { jump = "space" }
    assert.error_matches(function() game:step() end, "unknown action 'jmup'; did you mean 'jump'")
  end)

  it("resume, open the options and quit, in the game's words", function()
    local game, level = canvas.start({}, { settings = { id = "pausing", width = 320, height = 180 } })
    brasa.scene("pause", { ui = function() ui.pause_buttons { words = { resume = "Weiter" } } end })
    brasa.push("pause")
    game:step()
    assert.same({ "Weiter", "Options", "Quit" }, game:widgets())
    game:click("Options")
    assert.equal("Volume", game:widgets()[2])
    press_all(game, "escape escape")
    assert.equal(level, game:scene())
    level.carry_on = true
    brasa.push("pause")
    game:step()
    game:click("Save and quit")
    assert.equal(0, game:exit_code())
  end)
end)
