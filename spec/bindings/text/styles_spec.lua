local canvas, gfx, lettering = require("spec.support.canvas"), require("brasa.gfx"), require("spec.support.lettering")

describe("styles", function()
  local draw
  before_each(function() draw = lettering.easel() end)

  local function styled(style, words, background)
    return draw(function()
      gfx.color(background or "#000")
      gfx.rect(0, 0, 240, 120)
      gfx.color(1, 1, 1)
      gfx.use_font(gfx.style(style))
      gfx.text(words or "I", 20, 80, "auto", "baseline")
    end)
  end

  it("gives one font for equal tables, and derives others from it", function()
    local font = gfx.style { size = 20, fill = "#f00", stroke = { thickness = 3 } }
    assert.equal(font, gfx.style { stroke = { thickness = 3, color = "#000" }, fill = { 1, 0, 0 }, size = 20 })
    assert.equal(font, gfx.font("sans", 20):with { fill = "#f00", stroke = { thickness = 3 } })
    assert.equal(gfx.font("sans", 20), gfx.style { size = 20 })
    assert.equal(font:with { italic = true }, gfx.style { font = font, italic = true })
    assert.is_true(styled({ size = 20, fill = "#f00" }).bytes == draw(function()
      gfx.use_font(font:with { stroke = false })
      gfx.text("I", 20, 80, "left", "baseline")
    end).bytes)
  end)

  it("uses a family's own bold, and otherwise thickens the letters", function()
    assert.is_true(styled({ bold = true }, "Bold").bytes == styled({ font = "bold" }, "Bold").bytes)
    assert.is_true(
      styled({ font = { regular = "sans", bold = "mono" }, bold = true }).bytes == styled({ font = "mono" }).bytes
    )
    for _, size in ipairs { 14, 60 } do
      local regular = lettering.ink(styled({ font = "mono", size = size }, "Hill"))
      assert.near(1.45, lettering.ink(styled({ font = "mono", size = size, bold = true }, "Hill")) / regular, 0.2)
    end
  end)

  it("leans italics by a fifth of their height", function()
    local upright, italic = styled { size = 70 }, styled { size = 70, italic = true }
    assert.near(10, italic:bounds()[3] - upright:bounds()[3], 1)
    assert.near(lettering.ink(upright), lettering.ink(italic), 1)
  end)

  it("runs a gradient from the top of capitals to the baseline", function()
    local picture = styled { size = 70, bold = true, fill = { "#ff0000", "#00ff00", "#0000ff" } }
    for y, expected in pairs { [29] = { 250, 5, 0 }, [54] = { 0, 255, 0 }, [79] = { 0, 5, 250 } } do
      for index, part in ipairs(expected) do
        assert.near(part, select(index, picture:rgba(33, y)), 2)
      end
    end
  end)

  it("shows half of a stroke's thickness, with round corners, behind every letter", function()
    local style = { size = 70, bold = true, stroke = { color = "#ff0000", thickness = 12 } }
    local bare, stroked = styled({ size = 70, bold = true }), styled(style)
    local box = bare:bounds()
    assert.same({ box[1] - 6, box[2] - 6, box[3] + 12, box[4] + 12 }, stroked:bounds())
    local width, height = 385 / 2048 * 70, 1493 / 2048 * 70
    assert.near((width + 12) * (height + 12) - (144 - math.pi * 36), lettering.ink(stroked), 25)
    style.stroke.thickness = 40
    assert.equal(
      styled({ size = 70, bold = true }, "III"):histogram()["#ffffff"],
      styled(style, "III"):histogram()["#ffffff"]
    )
  end)

  it("casts a shadow at its angle and distance, and blurs it without losing any", function()
    local function shadow(blur)
      return styled {
        size = 40,
        fill = "#0000",
        shadow = { color = "#fff", angle = math.pi / 6, distance = 12, blur = blur },
      }
    end
    local box, sharp, soft = styled({ size = 40 }):bounds(), shadow(0), shadow(8)
    assert.same({ box[1] + 10, box[2] + 6, box[3], box[4] }, sharp:bounds())
    local ink, middle = lettering.ink(sharp)
    assert.near(ink, lettering.ink(soft), 1)
    assert.near(middle, select(2, lettering.ink(soft)), 0.05)
    -- The middle of a stem 3.95 px wide, under a Gaussian whose deviation is 4.
    assert.near(0.378 * 255, soft:rgba(middle, 72), 6)
  end)

  it("keeps a stroke out from under a fill that is translucent or clear", function()
    local stroke = { color = "#0000ff", thickness = 12 }
    local left, top, width, height = unpack(styled({ size = 70, bold = true }):bounds())
    local x, y = left + width / 2, top + height / 2
    for fill, inside in pairs { ["#ff000080"] = { 128, 0, 0, 255 }, ["#0000"] = { 0, 0, 0, 255 } } do
      local picture = styled { size = 70, bold = true, fill = fill, stroke = stroke }
      assert.same({ inside, { 0, 0, 255, 255 } }, { { picture:rgba(x, y) }, { picture:rgba(left - 3, y) } })
    end
  end)

  it("draws a bold italic title with a gradient, a stroke and a soft shadow", function()
    local picture = styled({
      size = 22,
      bold = true,
      italic = true,
      fill = { "#ffffff", "#F8A9F9" },
      stroke = { color = "#4a1850", thickness = 5 },
      shadow = { color = "#000000", blur = 4, angle = math.pi / 6, distance = 6 },
      wrap = 440,
    }, "Start", "#00ff00")
    assert.same({ 20, 62, 66, 20 }, picture:bounds("#4a1850"))
    assert.near(247, select(2, picture:rgba(30, 65)), 2)
    assert.near(171, select(2, picture:rgba(28, 79)), 2)
    local red, green = picture:rgba(60, 85)
    assert.is_true(red == 0 and green > 40 and green < 200)
    assert.equal("#00ff00", picture:color(60, 58))
  end)

  it("spaces letters and lines", function()
    local plain, spaced = gfx.font("sans"), gfx.style { letter_spacing = 3, line_height = 2 }
    assert.near(plain:measure("abcd") + 9, spaced:measure("abcd"), 1e-4)
    assert.near(plain:measure("ab\u{301}cd") + 9, spaced:measure("ab\u{301}cd"), 1e-4)
    assert.near(plain:measure("مرحبا"), spaced:measure("مرحبا"), 1e-4)
    assert.equal(68, select(2, spaced:measure("a\nb")))
    assert.equal(21, spaced:baseline())
  end)

  it("wraps and aligns by the style's own fields", function()
    local by_style = styled({ wrap = 40, align = "center" }, "one two")
    assert.is_true(by_style.bytes == draw(function() gfx.text("one\ntwo", 20, 80, "center", "baseline") end).bytes)
  end)

  it("forms ligatures only when asked", function()
    assert.equal(6, gfx.font("sans"):letters("office"))
    assert.equal(4, gfx.style({ ligatures = true }):letters("office"))
  end)

  it("draws a pixel style in whole game pixels at any scale", function()
    local function pixels(scale)
      return draw(function()
        gfx.scale(scale)
        gfx.use_font(gfx.style { size = 12, pixel = true })
        gfx.text("Pixels", 2, 2)
      end):histogram()
    end
    local white = pixels(1)["#ffffff"]
    assert.same({ ["#ffffff"] = white * 9, ["#000000"] = 240 * 120 - white * 9 }, pixels(3))
  end)

  describe("spans", function()
    it("colour their part without changing the layout", function()
      local plain = styled({ size = 40 }, "AVAV")
      local colored = styled({ size = 40 }, { "A", { "V", color = "#f00" }, "AV" })
      assert.near(lettering.ink(plain), lettering.ink(colored), 0.01)
      assert.same(plain:bounds(), colored:bounds())
      assert.near(46, colored:bounds("#ff0000")[1], 1)
      assert.near(gfx.measure("مرحبا"), gfx.measure { "مر", { "حبا", color = "#f00" } }, 1e-4)
    end)

    it("change the font, on one baseline in a line that fits them all", function()
      local big = gfx.font("mono", 40)
      local spans = { "a", { "H", font = big }, { 7, bold = true } }
      local width, height = gfx.measure(spans)
      assert.near(gfx.measure("a") + big:measure("H") + gfx.font("bold"):measure("7"), width, 1e-3)
      assert.equal(big:line_height(), height)
      local ink = styled({}, spans):bounds()
      assert.equal(80, ink[2] + ink[4])
    end)

    it("never read a string as markup", function()
      local name = "<b>[red]%s{1}</b>"
      assert.near(#name * 1233 / 2048 * 14, gfx.font("mono"):measure { { name, color = "#0f0" } }, 1e-3)
    end)
  end)

  it("names a mistake and the nearest valid name, at the caller's line", function()
    local cases = {
      ["unknown style field 'itallic'; did you mean 'italic'?"] = function() gfx.style { itallic = true } end,
      ["unknown stroke field 'thicknes'; did you mean 'thickness'?"] = function()
        gfx.style { stroke = { thicknes = 1 } }
      end,
      ["unknown span field 'colour'; did you mean 'color'?"] = function() gfx.measure { "a", colour = "#f00" } end,
      ["unknown align 'centre'; did you mean 'center'?"] = function() gfx.text("a", 0, 0, "centre") end,
      ["unknown built-in font 'mon'; did you mean 'mono'?"] = function() gfx.font("mon") end,
      ["bad size of a font: expected a number above 0 and up to 4096, got 0"] = function() gfx.font("sans", 0) end,
      ["bad style field 'size': expected a number above 0 and up to 4096, got nan"] = function()
        gfx.style { size = 0 / 0 }
      end,
      ["bad style field 'fill': expected a colour"] = function() gfx.style { fill = "#ggg" } end,
      ["a fill has from 1 to 8 colours, not 0"] = function() gfx.style { fill = {} } end,
      ["bad text of gfx.text: expected a string or a number, got nil"] = function() gfx.text(nil, 0, 0) end,
      ["bad argument 'y' of gfx.text: expected a number, got nil"] = function() gfx.text("a", 0) end,
      ["bad argument 'font' of gfx.use_font: expected a font, got \"mono\""] = function() gfx.use_font("mono") end,
    }
    for expected, action in pairs(cases) do
      assert.equal(expected, canvas.mistake(action):sub(1, #expected))
    end
  end)
end)
