local brasa, canvas = require("brasa"), require("spec.support.canvas")
local gfx = brasa.gfx

local function shown(scaling, width, height)
  local game = canvas.start({
    background = "#00f",
    draw = function() gfx.rect(0, 0, 1, 1) end,
  }, { settings = { width = 40, height = 20, scaling = scaling } })
  game:resize(width, height)
  return game:picture("window"), game
end

describe("the window", function()
  it("letterboxes the game in black", function()
    local picture = shown("letterbox", 100, 100)
    assert.same({ 0, 25, 100, 50 }, picture:bounds())
    assert.same({ 40, 20 }, { brasa.window.size() })
  end)

  it("scales by whole numbers, with no blurred pixel", function()
    local picture = shown("whole", 150, 100)
    assert.same({ 15, 20, 120, 60 }, picture:bounds())
    assert.same({ ["#000000"] = 15000 - 7200, ["#0000ff"] = 7200 - 9, ["#ffffff"] = 9 }, picture:histogram())
  end)

  it("expands the visible area, keeping the world's 0, 0 at the top left", function()
    local picture = shown("expand", 80, 100)
    assert.same({ 40, 50 }, { brasa.window.size() })
    assert.same({ { 0, 0, 80, 100 }, { 0, 0, 2, 2 } }, { picture:bounds(), picture:bounds("#ffffff") })
  end)

  it("makes pictures at the game's own size, whatever the window's", function()
    local picture = select(2, shown("letterbox", 333, 200)):picture()
    assert.same({ 40, 20, 1 }, { picture.width, picture.height, picture:histogram()["#ffffff"] })
  end)

  it("keeps what an earlier brasa.setup said", function()
    shown("letterbox", 80, 40)
    brasa.setup { title = "More" }
    assert.same({ 40, 20 }, { brasa.window.size() })
  end)

  it("names a setting that is wrong", function()
    assert.equal(
      "unknown setting 'widht'; did you mean 'width'?",
      canvas.mistake(function() brasa.setup { widht = 3 } end)
    )
    assert.equal(
      "bad setting 'width': expected a whole number from 1 to 16384, got 0",
      canvas.mistake(function() brasa.setup { width = 0 } end)
    )
  end)
end)
