local editor, test = require("spec.support.editor"), require("brasa.test")

local MAIN = [[local brasa = require("brasa")
local gfx, UNRELATED = brasa.gfx, 1
brasa.setup { width = 8, height = 8 }
local paint = gfx.new_canvas(4, 4)
paint:clear("#00f")
local dot = gfx.new_image(1, 1, function() return "#ff0" end)
local flag = gfx.new_mesh { image = dot, mode = "fan", vertices = { { 0, 6 }, { 2, 6 }, { 2, 8 }, { 0, 8 } } }
brasa.scene("level", {
  enter = function()
    paint:render(function() gfx.rect(0, 0, 1, 1) end)
    flag:set_vertex(2, 4, 6)
    flag:set_vertex(3, 4, 8)
  end,
  made = function() return paint, dot, flag end,
  draw = function()
    gfx.draw(paint, 0, 0)
    flag:draw()
  end,
})]]

describe("what a top level makes to draw with", function()
  local game
  local function after(...)
    editor.replace(game, "main.lua", ...)
    local notice = editor.step(game)
    local counts = game:picture():histogram()
    counts["#000000"] = nil
    return counts, notice
  end
  local FIRST = { ["#0000ff"] = 15, ["#ffffff"] = 1, ["#ffff00"] = 8 }

  before_each(function() game = test.start { ["main.lua"] = MAIN } end)

  it("stays as the game left it through other edits", function()
    local before = { game:scene().made() }
    for number = 1, 3 do
      assert.same({ FIRST, "" }, { after("brasa.gfx, " .. number, "brasa.gfx, " .. number + 1) })
    end
    assert.same(before, { game:scene().made() })
  end)

  it("follows an edit of how it is made or first drawn", function()
    assert.same({ ["#00ff00"] = 16, ["#ffff00"] = 8 }, (after('"#00f"', '"#0f0"')))
    assert.same({ ["#00ff00"] = 20, ["#ffff00"] = 8 }, (after("(4, 4)", "(5, 4)")))
    assert.same({ ["#00ff00"] = 20, ["#00ffff"] = 4 }, (after('"#ff0"', '"#0ff"')))
  end)

  it("is untouched by reloads that fail", function()
    assert.same(FIRST, (after('paint:clear("#00f")', 'paint:clear("#f00") error("oops 1")')))
    assert.same(FIRST, (after("oops 1", "oops 2")))
    assert.same({ FIRST, "" }, { after('paint:clear("#f00") error("oops 2")', 'paint:clear( "#00f")') })
  end)
end)
