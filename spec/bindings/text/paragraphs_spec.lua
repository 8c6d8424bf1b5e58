local brasa, gfx, lettering = require("brasa"), require("brasa.gfx"), require("spec.support.lettering")

describe("paragraphs", function()
  local draw, font
  before_each(function()
    draw = lettering.easel()
    font = gfx.font("mono", 2048 * 10 / 1233) -- every letter is 10 px wide, and a line 20 px high
  end)

  -- The text of each line, found through carets.
  local function lines_of(words, width, chosen)
    local lines, offset = {}, 0
    chosen = chosen or font
    while offset < #words do
      local _, y, height = chosen:caret(words, offset, width)
      local line, following = y / height + 1, chosen:move_caret(words, offset, 1)
      lines[line], offset = (lines[line] or "") .. words:sub(offset + 1, following), following
    end
    return lines
  end

  it("wraps at spaces, which hang past the edge", function()
    assert.same({ "one two  ", "three ", "four" }, lines_of("one two  three four", 70))
    local width, height = font:measure("one two  three four", 70)
    assert.near(70, width, 1e-3)
    assert.equal(60, height)
  end)

  it("wraps after hyphens, but not in a negative number, at a no-break space or before punctuation", function()
    assert.same({ "well-", "known" }, lines_of("well-known", 80))
    assert.same({ "at ", "-120" }, lines_of("at -120", 50))
    assert.same({ "a ", "10\u{a0}kg" }, lines_of("a 10\u{a0}kg", 60))
    assert.same({ "ah ", "oui !" }, lines_of("ah oui !", 60))
  end)

  it("cuts a word that is wider than the column, and keeps one letter on a line however narrow it is", function()
    assert.same({ "abc", "def", "g" }, lines_of("abcdefg", 35))
    for _, width in ipairs { 3, 0, -5 } do
      assert.same({ "a", "e\u{301} ", "c" }, lines_of("ae\u{301} c", width))
    end
  end)

  it("aligns each line in its column", function()
    for align, indents in pairs { left = { 0, 0 }, center = { 10, 25 }, right = { 20, 50 } } do
      local wrapped = draw(function()
        gfx.use_font(font)
        gfx.paragraph("hello to", 30, 10, 70, align)
      end)
      local by_hand = draw(function()
        gfx.use_font(font)
        gfx.text("hello", 30 + indents[1], 10)
        gfx.text("to", 30 + indents[2], 30)
      end)
      assert.is_true(wrapped.bytes == by_hand.bytes, align)
    end
  end)

  it("stays inside what it measures, and does not wrap at its own width", function()
    local random = brasa.random.new(3)
    local words = { "a", "Hello", "un-der", "שלום", "été", "TAVERN", "\n", "10.5", "مرحبا" }
    for _ = 1, 30 do
      local style = gfx.style { size = random:integer(8, 13), letter_spacing = random:integer(0, 2) }
      local text, column = "H", random:integer(90, 200)
      for _ = 1, 7 do
        text = text .. " " .. words[random:integer(1, #words)]
      end
      text = text .. " H"
      local width, height = style:measure(text, column)
      local ink = draw(function()
        gfx.use_font(style)
        gfx.paragraph(text, 5, 0, column, "left")
      end):bounds()
      assert.is_true(width <= column + 0.01)
      assert.is_true(ink[1] >= 4 and ink[1] + ink[3] <= 5 + width + 2, text)
      assert.near(height - style:line_height() + style:baseline(), ink[2] + ink[4], style:size() / 3)
      assert.same({ style:measure(text) }, { style:measure(text, (style:measure(text))) })
    end
  end)

  it("reveals letter by letter without moving any", function()
    local function revealed(letters)
      return draw(function()
        gfx.use_font(font)
        gfx.paragraph("one e\u{301}leven", 0, 0, 80, "right", "top", letters)
      end)
    end
    local by_hand = draw(function()
      gfx.use_font(font)
      gfx.text("one", 50, 0)
      gfx.text("é", 20, 20)
    end)
    assert.is_nil(revealed(0):bounds())
    assert.is_true(by_hand.bytes == revealed(5.9).bytes)
    assert.equal(10, font:letters("one e\u{301}leven"))
    assert.is_true(revealed(10).bytes == revealed(nil).bytes)
    assert.is_false(revealed(9).bytes == revealed(nil).bytes)
  end)

  describe("carets", function()
    local function place(...)
      local x, y, height = font:caret(...)
      return { math.floor(x + 0.5), y, height }
    end

    it("lie before the letter at an offset, or at the end of its line", function()
      assert.same({ 0, 0, 20 }, place("", 0))
      assert.same({ 20, 0, 20 }, place("aéb", 3))
      assert.same({ 10, 0, 20 }, place("aéb", 2))
      assert.same({ 40, 0, 20 }, place("ab  ", 99))
      assert.same({ 20, 0, 20 }, place("ab\ncd", 2))
      assert.same({ 0, 20, 20 }, place("ab\n", 3))
      assert.same({ 40, 20, 20 }, place("abcd ef", 6, 50, "right"))
    end)

    it("are found from a point", function()
      assert.equal(1, font:offset_at("aéb", 14, 5))
      assert.equal(3, font:offset_at("aéb", 16, 5))
      assert.equal(4, font:offset_at("aéb", 1e30, 1e30))
      assert.equal(0, font:offset_at("aéb", -9, -9))
      assert.equal(4, font:offset_at("ab\ncd", 11, 30))
      assert.equal(4, font:offset_at("abcd ef", 500, 0, 50))
    end)

    it("move by whole letters", function()
      local words, stops = "ae\u{301}\r\n\u{1f600}b", { 0, 1, 4, 6, 10, 11 }
      for index, stop in ipairs(stops) do
        assert.equal(stops[index + 1] or stop, font:move_caret(words, stop, 1))
        assert.equal(stops[index - 1] or stop, font:move_caret(words, stop, -1))
      end
    end)

    it("run from the right in Hebrew", function()
      local sans, word = gfx.font("sans"), "שלום"
      assert.near(sans:measure(word), sans:caret(word, 0), 1e-3)
      assert.near(0, sans:caret(word, #word), 1e-3)
      for offset = 0, #word, 2 do
        assert.equal(offset, sans:offset_at(word, sans:caret(word, offset), 0))
      end
    end)
  end)

  it("wraps Japanese between any two characters, but keeps punctuation with its neighbour", function()
    local size = gfx.font("sans"):measure("\u{fffd}") -- each is as wide as this in a font that lacks them
    assert.same(
      { "吾輩は", "猫だ。", "「名", "前」は" },
      lines_of("吾輩は猫だ。「名前」は", size * 3, gfx.font("sans"))
    )
    assert.same({ "猫", "だ。" }, lines_of("猫だ。", size * 2, gfx.font("sans")))
  end)
end)
