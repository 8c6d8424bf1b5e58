local brasa, sheets, test = require("brasa"), require("spec.support.sheets"), require("brasa.test")

local color = sheets.color

local function start(define)
  local game = test.start(function()
    brasa.setup { width = 800, height = 600 }
    brasa.sprites.sheet(
      "hero",
      { image = "hero.png", w = 4, animations = { walk = "0-3", die = { frames = "4-5", loop = false } } }
    )
    brasa.scene("level", define and define() or {})
  end, { files = { ["hero.png"] = sheets.strip(12), ["wide.png"] = sheets.strip(2, 20) } })
  game:resize(800, 600)
  game:step()
  game:press("alt+d")
  return game
end

local function is_open(game) return game:widgets()[1] == "Sprite viewer" end

local function listed(game) return (table.concat(game:widgets(), ", "):match("Close, (.*), [^,]*×")) end

-- The cell that shows up and left of the middle of the picture.
local function previewed(game)
  local x, y, w, h = game:widget("Preview")
  return (game:picture():rgba(x + w / 2 - 20, y + h / 2 - 20)) - 1
end

local function click_slider_end(game, text)
  local x, y, w, h = game:widget(text)
  game:point(x + w * 0.7, y + h / 2)
  game:hold("mouse:left")
  game:step()
  game:point(799, y)
  game:step()
  game:release("mouse:left")
  game:step()
end

describe("the sprite viewer", function()
  it("lists animations by group and sprites in natural order, and filters them", function()
    local game = start()
    assert.matches(
      "^hero, die, walk, Sprites, hero#0, hero#1, hero#2, .*hero#9, hero#10, hero#11, hero.png$",
      listed(game)
    )
    game:click("Filter")
    game:type("#1 HERO")
    assert.equal("Sprites, hero#1, hero#10, hero#11", listed(game))
  end)

  it("lists what the game loads while it is open, and a slot's own animations", function()
    local game = start()
    brasa.entity(
      "knight",
      { sprite = { slots = { arm = { group = { image = "wide.png", w = 4 }, animations = { wave = "0-1" } } } } }
    )
    game:scene():spawn("knight")
    game:step(61)
    assert.matches("walk, knight: arm, wave, wide.png, default, Sprites.*wide.png#1$", listed(game))
  end)

  it("shows a sprite 256 pixels large, and turns it", function()
    local game = start(function() brasa.gfx.image("wide.png") end)
    game:click("wide.png")
    local x, y, w, h = game:widget("Preview")
    local left, top = math.floor(x + w / 2 - 128), math.floor(y + h / 2 - 64)
    assert.same({ left, top, 128, 128 }, game:picture():bounds(color(20)))
    assert.same({ x, top + 64, w, 1 }, game:picture():bounds("#ff5050"))
    local slider_x, slider_y, slider_w, slider_h = game:widget("Rotation (°)")
    game:click_at(slider_x + slider_w * 0.7, slider_y + slider_h / 2)
    assert.is_true(game:picture():bounds("#ff5050")[4] > 10)
  end)

  it("plays, pauses, seeks, speeds up and loops an animation", function()
    local game = start()
    game:click("walk")
    game:step(7)
    assert.equal(1, previewed(game))
    game:click("Pause")
    game:step(30)
    assert.equal(1, previewed(game))
    click_slider_end(game, "Frame")
    assert.equal(3, previewed(game))
    click_slider_end(game, "Speed (fps)")
    game:click("Loop")
    game:click("Play")
    game:step(8)
    assert.equal(3, previewed(game))
    game:step(3)
    assert.equal(3, previewed(game))
    game:click("Loop")
    game:click("Play")
    game:step(3)
    assert.is_true(previewed(game) < 3)
  end)

  for how, close in pairs {
    ["Alt+D"] = function(game) game:press("alt+d") end,
    ["Escape"] = function(game) game:press("escape") end,
    ["its button"] = function(game) game:click("Close") end,
    ["a click outside"] = function(game) game:click_at(2, 2) end,
  } do
    it("keeps all input from the game until it is closed by " .. how, function()
      local seen = {}
      local function note()
        for _, name in ipairs { "d", "space", "escape", "mouse:left" } do
          if brasa.input.pressed(name) then table.insert(seen, name) end
        end
      end
      local game = start(function() return { update = note } end)
      game:press("space")
      game:click("Preview")
      assert.is_true(is_open(game))
      close(game)
      game:step()
      assert.same({ false, {} }, { is_open(game), seen })
      game:press("space")
      assert.same({ "space" }, seen)
    end)
  end

  it("pages a long list", function()
    local game = start(function()
      brasa.sprites.sheet("dots", { image = brasa.gfx.new_image(20, 20, function() return "#fff" end), w = 1 })
    end)
    game:click("Next")
    game:step()
    assert.matches("^Sprites, dots#197, .*dots#396, Previous, 201 to 400 of 416, Next$", listed(game))
  end)

  it("goes on when the game frees the image that it shows", function()
    local game = start(function() brasa.gfx.image("wide.png") end)
    game:click("wide.png")
    brasa.gfx.image("wide.png"):release()
    game:step()
    assert.matches("hero.png$", listed(game))
  end)

  it("shows one file alone, follows its edits, and quits when it is closed", function()
    local files = { ["art/hero.json"] = sheets.aseprite { 9000 }, ["art/hero.png"] = sheets.strip(12) }
    local game = test.start(
      function() require("brasa.sprites.viewer").open_file("art/hero.json") end,
      { files = files }
    )
    game:resize(800, 600)
    game:step()
    assert.same({ "Sprites, hero.json#hero 0.aseprite, hero.png", 0 }, { listed(game), previewed(game) })
    game:write("art/hero.json", (files["art/hero.json"]:gsub('"x": 0', '"x": 8')))
    game:step()
    assert.equal(2, previewed(game))
    game:press("escape")
    assert.equal(0, game:exit_code())
  end)
end)
