local assets, canvas, gfx = require("brasa.assets"), require("spec.support.canvas"), require("brasa.gfx")
local lettering, test = require("spec.support.lettering"), require("brasa.test")

local WHITE, RED = "#ffffff", "#ff0000"

describe("font files", function()
  it("give one font for a path and size, in any letter case", function()
    local draw = lettering.easel { ["Fonts/Côde 1.ttf"] = lettering.font_file("DejaVuSansMono") }
    local function sample(font)
      return draw(function()
        gfx.use_font(font)
        gfx.text("Sample", 0, 0)
      end).bytes
    end
    assert.equal(gfx.font("Fonts/Côde 1.ttf", 20), gfx.font("fonts/côde 1.TTF", 20))
    assert.is_true(sample(gfx.font("mono", 20)) == sample(gfx.font("Fonts/Côde 1.ttf", 20)))
  end)

  it("reload in place, and stay as they were if the new file is damaged", function()
    local draw, game = lettering.easel { ["a.ttf"] = lettering.font_file("DejaVuSansMono") }
    local function sample(font)
      return draw(function()
        gfx.use_font(font)
        gfx.paragraph("Sample text", 0, 0, 100)
      end).bytes
    end
    local font = gfx.font("a.ttf", 20)
    sample(font)
    game:write("a.ttf", lettering.font_file("DejaVuSans-Bold"))
    assert.is_true(assets.changed("a.ttf"))
    assert.is_true(sample(font) == sample(gfx.font("bold", 20)))
    game:write("a.ttf", "not a font")
    assert.matches("a.ttf: not a TrueType or OpenType font", select(2, assets.changed("a.ttf")), 1, true)
    assert.is_true(sample(font) == sample(gfx.font("bold", 20)))
  end)

  it("are named when they are missing, empty or cut short", function()
    lettering.start(nil, { ["empty.ttf"] = "", ["short.ttf"] = lettering.font_file("DejaVuSans"):sub(1, 5000) })
    assert.equal(
      "emty.ttf: no such file; did you mean 'empty.ttf'?",
      canvas.mistake(function() gfx.font("emty.ttf") end)
    )
    for _, path in ipairs { "empty.ttf", "short.ttf" } do
      local expected = path .. ": not a TrueType or OpenType font, or a damaged one"
      assert.equal(expected, canvas.mistake(function() gfx.font(path) end))
    end
  end)
end)

describe("bitmap fonts", function()
  -- Two cells of 4x6: a white block of 3x5, and a red one of 2x2 in the bottom left.
  local PAGE = test.png(
    8,
    6,
    function(x, y) return x < 3 and y < 5 and WHITE or x >= 4 and x < 6 and y >= 4 and RED or "#00000000" end
  )
  local TEXT = [[
info face="Two blocks" size=-6 padding=0,0,0,0
common lineHeight=8 base=6 scaleW=8 scaleH=6 pages=1 packed=0
page id=0 file="my page.png"
chars count=3
char id=65   x=0 y=0 width=3 height=5 xoffset=0 yoffset=1 xadvance=4 page=0 chnl=15 letter="""
char id=233  x=4 y=4 width=2 height=2 xoffset=1 yoffset=4 xadvance=5 page=0 chnl=15
char id=32   x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15
kerning first=65 second=233 amount=-1
]]
  local XML = [[<?xml version="1.0"?>
<font><info size="6"/><common lineHeight="8" base="6"/><pages><page id="0" file="my page.png"/></pages><chars>
<char id="65" x="0" y="0" width="3" height="5" xoffset="0" yoffset="1" xadvance="4"/>
<char id="233" x="4" y="4" width="2" height="2" xoffset="1" yoffset="4" xadvance="5"/>
<char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="2"/>
</chars><kernings><kerning first="65" second="233" amount="-1"/></kernings></font>]]

  local function words(...)
    local bytes = ""
    for _, value in ipairs { ... } do
      bytes = bytes .. string.char(value % 256, math.floor(value / 256) % 256)
    end
    return bytes
  end
  local function block(kind, bytes) return string.char(kind) .. words(#bytes, 0) .. bytes end
  local BINARY = "BMF\3"
    .. block(1, words(-6, 0, 100, 0, 0, 0, 0) .. "Two blocks\0")
    .. block(2, words(8, 6, 8, 6, 1, 0, 0) .. "\0")
    .. block(3, "my page.png\0")
    .. block(4, words(65, 0, 0, 0, 3, 5, 0, 1, 4, 0, 233, 0, 4, 4, 2, 2, 1, 4, 5, 0, 32, 0, 0, 0, 0, 0, 0, 0, 2, 0))
    .. block(5, words(65, 0, 233, 0, -1))

  local draw, game
  local function start(description)
    draw, game = lettering.easel { ["art/f.fnt"] = description, ["art/my page.png"] = PAGE }
  end
  local function written(style, text)
    return draw(function()
      gfx.use_font(gfx.style(style))
      gfx.text(text, 10, 20)
    end)
  end

  local windows = "\239\187\191" .. TEXT:gsub("\n", "\r\n")
  for form, description in pairs { text = TEXT, ["Windows text"] = windows, XML = XML, binary = BINARY } do
    it(("read BMFont's %s form, with its offsets, kerning and colours"):format(form), function()
      start(description)
      local picture = written({ font = "art/f.fnt" }, "A Aé")
      assert.same({ 10, 21, 9, 5 }, picture:bounds(WHITE))
      assert.same({ 20, 24, 2, 2 }, picture:bounds(RED))
      assert.same({ 14, 8 }, { gfx.font("art/f.fnt"):measure("A Aé") })
      assert.is_true(picture.bytes == written({ font = "art/f.fnt" }, "A Ae\u{301}").bytes)
    end)
  end

  it("stay crisp at a multiple of their size, and take a stroke and a shadow", function()
    start(TEXT)
    assert.same(
      { [WHITE] = 135, ["#000000"] = 240 * 120 - 135 },
      written({ font = "art/f.fnt", size = 18 }, "A"):histogram()
    )
    local shadow = { color = "#0000ff", angle = 0, distance = 2 }
    local picture = written({ font = "art/f.fnt", stroke = { color = RED }, shadow = shadow }, "A")
    assert.same({ [WHITE] = 15, [RED] = 20, ["#0000ff"] = 14, ["#000000"] = 240 * 120 - 49 }, picture:histogram())
  end)

  it("follow their description and their image when those are saved", function()
    start(TEXT)
    local font = gfx.font("art/f.fnt")
    game:write("art/f.fnt", (TEXT:gsub("xadvance=4", "xadvance=7")))
    assert.is_true(assets.changed("art/f.fnt"))
    assert.equal(14, (font:measure("AA")))
    game:write("art/my page.png", test.png(8, 6, "#00ff00"))
    assert.is_true(assets.changed("art/my page.png"))
    assert.same({ 10, 21, 3, 5 }, written({ font = "art/f.fnt" }, "A"):bounds("#00ff00"))
  end)

  it("are cut from a grid, with a blank space", function()
    start(TEXT)
    local grid = { image = "art/my page.png", width = 4, height = 6, characters = "A→" }
    local picture = written({ font = grid }, "→ A\nA")
    assert.same({ 10, 24, 2, 2 }, picture:bounds(RED))
    assert.same({ 10, 20, 11, 11 }, picture:bounds(WHITE))
    assert.equal(gfx.font(grid), gfx.style { font = grid })
    assert.same({ 8, 6 }, { gfx.font({ image = "art/my page.png", width = 4, height = 6 }):measure("! ") })
  end)

  it("take black for clear in an image that has no transparency", function()
    draw = lettering.easel { ["grey.png"] = test.png(2, 1, function(x) return x == 0 and "#000000" or WHITE end) }
    local picture = draw(function()
      gfx.color(RED)
      gfx.rect(0, 0, 2, 1)
      gfx.color(WHITE)
      gfx.use_font(gfx.font { image = "grey.png", width = 2, height = 1, characters = "a" })
      gfx.text("a", 0, 0)
    end)
    assert.same({ RED, WHITE }, { picture:color(0, 0), picture:color(1, 0) })
  end)

  it("name the file, the place and the cause of a fault", function()
    for expected, description in pairs {
      ["art/f.fnt:6: 'char' needs a number for 'x'"] = TEXT:gsub("x=4 y", "x=four y"),
      ["art/f.fnt: character 233 does not lie inside its 8x6 image"] = TEXT:gsub("x=4 y", "x=7 y"),
      ["art/f.fnt: character 65 is on page 1, which does not exist"] = TEXT:gsub("page=0", "page=1"),
      ["art/f.fnt: art/lost.png: no such file"] = TEXT:gsub("my page", "lost"),
      ["art/f.fnt: not a BMFont file: it has no 'common' entry"] = "hello",
      ["art/f.fnt: the block at byte 136 is damaged"] = BINARY:sub(1, -2),
    } do
      start(description)
      assert.equal(expected, canvas.mistake(function() gfx.font("art/f.fnt") end))
    end
    local grid = { image = "art/my page.png", width = 4, height = 6, characters = "abc" }
    assert.matches("has only 2 cells of 4x6", canvas.mistake(function() gfx.font(grid) end))
  end)
end)
