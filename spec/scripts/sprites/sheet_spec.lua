local canvas, sheets = require("spec.support.canvas"), require("spec.support.sheets")
local brasa, test = require("brasa"), require("brasa.test")

local sprites, color, film, shown = brasa.sprites, sheets.color, sheets.film, sheets.shown

-- 3 by 2 cells of 4x3 pixels, 2 apart, in a margin of 1.
local SPACED = test.png(18, 10, function(x, y)
  local inside = x >= 1 and y >= 1 and (x - 1) % 6 < 4 and (y - 1) % 5 < 3
  return inside and color(math.floor((y - 1) / 5) * 3 + math.floor((x - 1) / 6)) or "#0000ff"
end)

describe("a sprite", function()
  it("may be a picture, centred on its entity", function()
    local game = sheets.start({ sprite = "coin.png" }, { ["coin.png"] = test.png(6, 4, "#ffff00") })
    assert.same({ 13, 14, 6, 4 }, game:picture():bounds("#ffff00"))
  end)

  it("may be one frame of a named sheet", function()
    local game, hero = sheets.start(function()
      sprites.sheet(
        "items",
        { image = "hero.png", frames = { axe = { x = 8, w = 4 }, key = { x = 12, w = 4, h = 2 } } }
      )
      return { sprite = "items#axe" }
    end)
    assert.equal(2, shown(game))
    hero.sprite = "items#key"
    assert.same({ 14, 15, 4, 2 }, game:picture():bounds(color(3)))
    assert.equal(sprites.image("items#key"), sprites.image("items", "key"))
  end)
end)

describe("a grid", function()
  for how, size in pairs { ["cell size"] = { w = 4, h = 3 }, ["columns and rows"] = { columns = 3, rows = 2 } } do
    it("is cut by " .. how .. ", with margin and spacing, and plays all its cells", function()
      size.image, size.margin, size.spacing = "hero.png", 1, 2
      local game = sheets.start({ sprite = size }, { ["hero.png"] = SPACED })
      for cell = 0, 5 do
        assert.same({ [color(cell)] = 12, ["#000000"] = 1012 }, game:picture():histogram())
        game:step(6)
      end
    end)
  end

  it("names its cells by a function, and bare ranges take their animation's name", function()
    local function name(column, row) return column > 0 and ({ [0] = "walk", "jump" })[row] .. column or nil end
    local sprite = { image = "hero.png", w = 4, h = 3, margin = 1, spacing = 2, name = name }
    sprite.animations = { jump = "2-1" }
    assert.same({ 5, 4, 5 }, film(sheets.start({ sprite = sprite }, { ["hero.png"] = SPACED }), 3))
  end)

  it("has a scale and a pivot", function()
    local game = sheets.start { sprite = { image = "hero.png", w = 4, scale = 3, pivot = { 0.5, 1 } } }
    assert.same({ 10, 4, 12, 12 }, game:picture():bounds())
  end)
end)

describe("a nine-patch", function()
  local PANEL = test.png(6, 6, function(x, y) return color(math.floor(y / 2) * 3 + math.floor(x / 2)) end)

  local function draw(w, h)
    return canvas.draw(
      function() sprites.draw_patch({ image = "panel.png", frames = { panel = { border = 2 } } }, 1, 1, w, h) end,
      { files = { ["panel.png"] = PANEL } }
    )
  end

  it("keeps its corners and stretches the rest", function()
    local picture = draw(20, 10)
    assert.same({ 1, 1, 2, 2 }, picture:bounds(color(0)))
    assert.same({ 3, 1, 16, 2 }, picture:bounds(color(1)))
    assert.same({ 3, 3, 16, 6 }, picture:bounds(color(4)))
    assert.same({ 19, 9, 2, 2 }, picture:bounds(color(8)))
  end)

  it("shrinks its corners if they do not fit", function()
    local picture = draw(2, 10)
    assert.same({ 2, 9, 1, 2 }, picture:bounds(color(8)))
    assert.is_nil(picture:bounds(color(4)))
  end)
end)

describe("a mistake in a sheet", function()
  for expected, definition in pairs {
    ["frame 'axe': the rectangle 46, 0, 4x4 does not lie inside the 48x4 image"] = {
      frames = { axe = { x = 46, w = 4 } },
    },
    ["frame '0': the rectangle 0, 0, 5x5 does not lie inside the 48x4 image"] = { w = 5 },
    ["the image's 48 pixels do not divide into 5 columns"] = { columns = 5 },
    ["a grid of 100000 by 4 cells is too large: the limit is 65536 frames"] = { w = 1, h = 1, columns = 100000 },
    ["unknown sheet option 'colums'; did you mean 'columns'?"] = { colums = 5 },
    ["bad sheet option 'w': expected a whole number from 1, got 0"] = { w = 0 },
    ["two cells are named 'a'"] = { w = 4, name = function() return "a" end },
    ["animation 'walk': unknown frame 'ax'; did you mean 'axe'?"] = {
      frames = { axe = {} },
      animations = { walk = "ax" },
    },
    ["animation 'walk': bad key in 'events': expected a frame from 1 to 2, got 3"] = {
      w = 4,
      animations = { walk = { frames = "0-1", events = { [3] = print } } },
    },
    ["unknown animation 'wlk'; did you mean 'walk'?"] = { w = 4, animations = { walk = "0" }, start = "wlk" },
  } do
    it("is named: " .. expected, function()
      sheets.start {}
      definition.image = "hero.png"
      assert.equal("sheet 'hero': " .. expected, canvas.mistake(function() sprites.sheet("hero", definition) end))
    end)
  end

  it("leaves the entity's sprite as it was", function()
    local game, hero = sheets.start(
      function() return { sprite = sprites.sheet("hero", { image = "hero.png", w = 4 }) } end
    )
    assert.equal("unknown sprite 'heor'; did you mean 'hero'?", canvas.mistake(function() hero.sprite = "heor" end))
    assert.matches("did you mean 'hero.png'", canvas.mistake(function() hero.sprite = "heor.png" end))
    assert.matches("bad sprite: expected a path", canvas.mistake(function() hero.sprite = 0 / 0 end))
    assert.same({ 0, 1 }, film(game, 2))
  end)
end)
