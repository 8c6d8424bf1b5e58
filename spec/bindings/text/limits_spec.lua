local brasa, canvas, gfx = require("brasa"), require("spec.support.canvas"), require("brasa.gfx")
local host, lettering = require("brasa.host.text"), require("spec.support.lettering")

describe("text at its limits", function()
  it("lays out a megabyte of words, of one word, of marks, of brackets and of lines", function()
    lettering.start()
    local font, MEGABYTE = gfx.font("mono", 2048 * 10 / 1233), 2 ^ 20
    assert.equal(MEGABYTE / 8 * 20, select(2, font:measure(("seven77 "):rep(MEGABYTE / 8), 100)))
    assert.equal(MEGABYTE * 20, select(2, font:measure(("x"):rep(MEGABYTE), 1)))
    assert.equal((MEGABYTE + 1) * 20, select(2, font:measure(("\n"):rep(MEGABYTE))))
    assert.equal(20, select(2, font:measure("e" .. ("\u{301}"):rep(MEGABYTE / 2))))
    assert.equal(MEGABYTE / 8 * 6, font:letters(("ب(a ب)"):rep(MEGABYTE / 8)))
  end)

  it("draws a megabyte", function()
    local words = ("word "):rep(2 ^ 20 / 5)
    local game = lettering.start(function() gfx.paragraph(words, 0, 0, 200) end)
    assert.is_true(game:texts()[1] == words)
  end)

  it("refuses more than four", function()
    lettering.start()
    local long = ("x"):rep(2 ^ 22)
    assert.equal("the text is longer than 4 MiB", canvas.mistake(function() gfx.measure(long .. "x") end))
    assert.equal("the text is longer than 4 MiB", canvas.mistake(function() gfx.measure { long, "x" } end))
  end)

  it("keeps its glyphs within a budget through thousands of glyphs and sizes, and still draws the same", function()
    local draw = lettering.easel()
    local function sample()
      gfx.use_font()
      gfx.text("Still the same", 0, 0)
    end
    local first, most, drops = draw(sample).bytes, 0, 0
    for frame = 1, 70 do
      local before = host.glyph_memory()
      local picture = draw(function()
        sample()
        gfx.use_font(gfx.font("sans", 60 + frame * 1.5))
        gfx.text("ABCDEFGHIJKLMNOPQRSTUVWXYZ@%&БДЖЩЮΘΞΨΩ0123456789", 0, 500)
      end)
      most, drops = math.max(most, host.glyph_memory()), drops + (host.glyph_memory() < before and 1 or 0)
      assert.is_true(first == picture.bytes)
    end
    assert.is_true(drops >= 1)
    assert.is_true(most <= 20 * 2 ^ 20, most)
  end)

  it("makes few glyphs for a styled title whose scale is animated", function()
    local draw, before = lettering.easel(), nil
    for frame = 0, 60 do
      draw(function()
        gfx.use_font(gfx.style { size = 80, stroke = { thickness = 6 } })
        gfx.scale(1.01 + frame / 201)
        gfx.text("Title", 0, 0)
      end)
      before = before or host.glyph_memory()
    end
    assert.is_true(host.glyph_memory() - before < 2 ^ 16)
  end)

  it("frees the fonts that nothing refers to, and keeps the others", function()
    lettering.start()
    local kept, dropped = gfx.font("sans", 28), { gfx.font("sans", 29)[1] }
    for index = 1, 2100 do
      gfx.font("sans", 30 + index / 64)
    end
    collectgarbage()
    collectgarbage()
    assert.equal(kept, gfx.font("sans", 28))
    assert.equal(33, kept:line_height())
    assert.error_matches(function() require("brasa.host.font").use(dropped[1]) end, "this font no longer exists")
  end)

  it("takes any number anywhere, and draws normally afterwards", function()
    local draw = lettering.easel()
    local function sample() gfx.text("Fine", 0, 0) end
    local first = draw(sample).bytes
    local fonts = {
      gfx.font("sans", 1e-30),
      gfx.style { size = 4096, pixel = true, letter_spacing = -4096, line_height = 0 },
      gfx.style { size = 1, bold = true, italic = true, stroke = { thickness = 4096 }, shadow = { blur = 4096 } },
    }
    for _, number in ipairs { 0 / 0, math.huge, -math.huge, 1e30, -1e30, 1e-30, 0, -1 } do
      draw(function()
        for _, font in ipairs(fonts) do
          gfx.push()
          gfx.use_font(font)
          gfx.paragraph(".\t.", number, number, number, "center", "middle", number)
          gfx.text(".", 0, 5000)
          gfx.scale(number, 1)
          gfx.text(".", 0, 5000)
          gfx.pop()
        end
      end)
    end
    assert.is_true(first == draw(sample).bytes)
  end)

  it("finds a caret for every letter of random bytes", function()
    local draw, random = lettering.easel(), brasa.random.new(11)
    local parts = {
      "a",
      " ",
      "\n",
      "\r",
      "\t",
      "\0",
      "\246",
      "\217",
      "ب",
      "ש",
      "\u{301}",
      "\u{200d}",
      "\u{202e}",
      "\u{2067}",
      "(",
      "1",
      "猫",
      "क",
      "्",
      "ि",
    }
    local font = gfx.font("sans")
    for _ = 1, 200 do
      local words = ""
      for _ = 1, random:integer(0, 20) do
        words = words .. parts[random:integer(1, #parts)]
      end
      local offset, wrap = 0, random:integer(0, 60)
      for _ = 1, font:letters(words) do
        local following = font:move_caret(words, offset, 1)
        assert.is_true(following > offset, words)
        assert.equal(offset, font:move_caret(words, following, -1))
        local x, y = font:caret(words, following, wrap)
        assert.is_true(font:offset_at(words, x, y, wrap) <= #words)
        offset = following
      end
      assert.equal(#words, offset)
      draw(function() gfx.paragraph({ words:sub(1, 5), { words:sub(6), bold = true } }, 0, 0, wrap) end)
    end
  end)

  it("either uses or refuses by name a font with damaged bytes", function()
    local draw, game = lettering.easel()
    local whole, random, used = lettering.font_file("DejaVuSansMono"), brasa.random.new(5), 0
    for round = 1, 40 do
      local bytes, path = whole, round .. ".ttf"
      for _ = 1, 20 do
        local at = random:integer(1, round % 4 == 0 and 400 or round % 4 == 1 and #bytes or 40000)
        bytes = bytes:sub(1, at - 1) .. string.char(random:integer(0, 255)) .. bytes:sub(at + 1)
      end
      game:write(path, bytes)
      local ok, font = pcall(gfx.font, path)
      if ok then
        used = used + 1
        draw(function()
          gfx.use_font(font)
          gfx.paragraph("The quick brown fox, 0123456789 e\u{301} مرحبا", 0, 0, 200)
        end)
      else
        assert.matches(path .. ": ", font, 1, true)
      end
    end
    assert.is_true(used > 10 and used < 40, used)
  end)
end)
