local allocation = require("spec.support.allocation")
local brasa, canvas = require("brasa"), require("spec.support.canvas")
local gfx, lettering, render = require("brasa.gfx"), require("spec.support.lettering"), require("brasa.host.render")

describe("text", function()
  local draw, game
  before_each(function()
    draw, game = lettering.easel()
  end)

  local function bytes_of(...)
    local arguments = { ... }
    return draw(function() gfx.text(unpack(arguments)) end).bytes
  end

  it("hangs a 17 px line from its top-left corner, with capitals standing on the baseline at 13", function()
    assert.same({ 11, 23, 9, 10 }, draw(function() gfx.text("H", 10, 20) end):bounds())
    assert.equal(17, gfx.font("sans"):line_height())
    assert.equal(13, gfx.font("sans"):baseline())
    assert.equal(14, gfx.font("sans"):size())
  end)

  it("draws nothing for an empty string, newlines, spaces or control characters", function()
    for _, blank in ipairs { "", "\n\n", "  ", "\0\1\r\t", "\239\187\191", {} } do
      assert.is_nil(draw(function() gfx.text(blank, 10, 10) end):bounds())
    end
    assert.same({ 0, 17 }, { gfx.measure("") })
  end)

  it("draws a replacement mark for the lone byte 246, and for a character that no font has", function()
    assert.same({ 10, 10, 15, 14 }, draw(function() gfx.text("\246", 10, 10) end):bounds())
    assert.is_true(bytes_of("a\246b", 0, 0) == bytes_of("a\u{fffd}b", 0, 0))
    assert.is_true(bytes_of("a\u{4e00}b", 0, 0) == bytes_of("a\u{fffd}b", 0, 0))
    assert.is_true(bytes_of("a\195", 0, 0) == bytes_of("a\u{fffd}", 0, 0))
  end)

  it("takes a number for its digits", function() assert.is_true(bytes_of(12.5, 3, 4) == bytes_of("12.5", 3, 4)) end)

  it("starts a new line at LF or CRLF", function()
    local apart = draw(function()
      gfx.text("one", 5, 5)
      gfx.text("two", 5, 39)
    end)
    assert.is_true(apart.bytes == bytes_of("one\n\ntwo", 5, 5))
    assert.is_true(apart.bytes == bytes_of("one\r\n\r\ntwo", 5, 5))
  end)

  it("moves to the next stop of two ems at a tab", function()
    assert.near(28 + gfx.measure("H"), gfx.measure("i\tH"), 1e-4)
    assert.near(56 + gfx.measure("H"), gfx.measure("iiiiiiii\tH"), 1e-4)
  end)

  it("is tinted by the pen", function()
    local picture = draw(function()
      gfx.use_font(gfx.font("bold", 60))
      gfx.color(1, 0, 0, 0.4)
      gfx.text("I", 0, 0)
    end)
    assert.equal("#660000", picture:color(11, 35))
  end)

  it("measures by the font's own advances and kerning", function()
    local font = gfx.font("sans", 2048) -- one pixel for each of the font's units
    assert.equal(1401, (font:measure("A")))
    assert.equal(1401 + 1401 - 131, (font:measure("AV")))
    assert.equal(1233 * 5, (gfx.font("mono", 2048):measure("AV il")))
  end)

  it("spaces small letters evenly, to a quarter of a pixel", function()
    local advance, previous = gfx.measure("l"), nil
    for count = 1, 8 do
      local _, middle = lettering.ink(draw(function() gfx.text(("l"):rep(count), 0, 0) end))
      local last = count * middle - (count - 1) * (previous or 0)
      assert.near((count - 0.5) * advance, last, 0.2)
      previous = middle
    end
  end)

  it("aligns on a point, across and down", function()
    local width = gfx.measure("HHHH")
    assert.near(42.1, width, 0.05)
    local plain = bytes_of("HHHH", 100, 50)
    assert.is_true(plain == bytes_of("HHHH", 121, 63, "center", "baseline"))
    assert.is_true(plain == bytes_of("HHHH", 142, 67, "right", "bottom"))
    assert.is_true(bytes_of("H\nH", 100, 50) == bytes_of("H\nH", 100, 67, "left", "middle"))
  end)

  it(
    "looks the same wherever it lies between pixels",
    function() assert.is_true(bytes_of("Wavy text", 10, 10) == bytes_of("Wavy text", 10.4, 9.7)) end
  )

  it("lays out and draws a label just as it does the same words after full shaping", function()
    local random, letters = brasa.random.new(7), { "A", "V", "T", "o", "f", "i", ".", " ", "é", "W", "1", "-", "Y" }
    for _ = 1, 40 do
      local words = ""
      for _ = 1, 16 do
        words = words .. letters[random:integer(1, #letters)]
      end
      local shaped = words .. "\u{200c}" -- invisible, and not in the tables
      assert.near(gfx.measure(words), gfx.measure(shaped), 1e-3)
      assert.is_true(bytes_of(words, 3, 3) == bytes_of({ words }, 3, 3), words)
      assert.is_true(bytes_of(words, 3, 3) == bytes_of(shaped, 3, 3), words)
    end
  end)

  it("is made at the window's real resolution, and measures the same at any", function()
    local width = gfx.measure("Sharp")
    local large = draw(function()
      gfx.use_font(gfx.font("sans", 42))
      gfx.text("Sharp", 0, 0, "left", "baseline")
      gfx.text("Sharp", 6, 60, "left", "baseline")
    end)
    game:resize(720, 360)
    local window = draw(function()
      gfx.text("Sharp", 0, 0, "left", "baseline")
      gfx.text("Sharp", 2, 20, "left", "baseline")
    end, "window")
    for y = 0, 119 do
      assert.is_true(large.bytes:sub(y * 960 + 1, y * 960 + 960) == window.bytes:sub(y * 2880 + 1, y * 2880 + 960))
    end
    assert.equal(width, (gfx.measure("Sharp")))
  end)

  it("is as sharp under a camera's zoom or the pen's scale", function()
    local large = draw(function()
      gfx.use_font(gfx.font("sans", 28))
      gfx.text("Zoom", 120, 60, "left", "baseline")
    end)
    local scaled = draw(function()
      gfx.scale(2)
      gfx.text("Zoom", 60, 30, "left", "baseline")
    end)
    game:scene().camera.zoom = 2
    game:step()
    assert.is_true(large.bytes == scaled.bytes)
    assert.is_true(large.bytes == bytes_of("Zoom", 120, 60, "left", "baseline"))
  end)

  it("keeps its weight when it is turned, stretched or larger than glyphs are made", function()
    local function ink(size, transform)
      return (
        lettering.ink(draw(function()
          gfx.use_font(gfx.font("sans", size))
          gfx.translate(120, 90)
          transform()
          gfx.text(size > 100 and "." or "Turn", 0, 0, "center", "baseline")
        end))
      )
    end
    local upright = ink(40, function() end)
    assert.near(1, ink(40, function() gfx.rotate(0.3) end) / upright, 0.02)
    assert.near(2, ink(40, function() gfx.scale(2, 1) end) / upright, 0.04)
    assert.near(4, ink(600, function() end) / ink(300, function() end), 0.1)
  end)

  it("shares one draw call with sprites and shapes", function()
    local image = gfx.new_image(4, 4, function() return 1, 0, 0 end)
    draw(function()
      for index = 1, 10 do
        gfx.draw(image, index, 0)
        gfx.use_font(gfx.style { size = 10 + index, stroke = {}, shadow = { blur = 2 } })
        gfx.text("a b", index, 0)
        gfx.rect(index, 0, 2, 2)
      end
    end)
    assert.same({ 1, 80 }, { render.statistics() })
  end)

  it("saves the font with push, and starts each frame with the default", function()
    local widths = {}
    local function note() table.insert(widths, (gfx.measure("mm"))) end
    for _ = 1, 2 do
      draw(function()
        note()
        gfx.use_font(gfx.font("sans", 28))
        gfx.push()
        gfx.use_font()
        note()
        gfx.pop()
        note()
      end)
    end
    local small = widths[1]
    assert.same({ small, small, small * 2, small, small, small * 2 }, widths)
  end)

  it("can be measured in a tick, but not drawn", function()
    local width, problem
    game = canvas.start {
      update = function()
        width = gfx.measure("H")
        problem = canvas.mistake(function() gfx.text("H", 0, 0) end)
      end,
    }
    game:step()
    assert.near(10.53, width, 0.01)
    assert.matches("nothing can be drawn during a tick", problem)
  end)

  it("is listed by the test kit", function()
    draw(function()
      gfx.text("3:a\0", 0, 0)
      gfx.text(7, 0, 0)
      gfx.paragraph({ "one ", { "two", bold = true } }, 0, 0, 10)
    end)
    assert.same({ "3:a\0", "7", "one two" }, game:texts())
  end)

  it("allocates nothing in a steady frame", function()
    local spans = { "a ", { "b", color = "#f00", bold = true } }
    local function measure_frame()
      for _ = 1, 300 do
        gfx.use_font(gfx.font("mono", 12))
        gfx.text("label", 1, 2, "center")
        gfx.paragraph(spans, 1, 2, 100)
        gfx.measure("שלום", 40)
      end
    end
    local bytes
    draw(function() bytes = allocation.bytes(measure_frame) end)
    assert.equal(0, bytes)
  end)
end)
