local drawing = require("drawing")
local gfx, drawn = drawing.gfx, drawing.drawn

local WORDS, LETTERS = "Pack my box with five dozen liquor jugs. ", { 10, 200, 20000 }
local STYLE, SOURCES, RED, WHITE = { size = 20, fill = "#f80" }, { "mono" }, { 1, 0, 0 }, { 1, 1, 1 }

local function font(size) return love and gfx.newFont(size) or gfx.font("sans", size) end

-- Texts of so many letters: one that stays, or a list of more different ones than any cache holds.
local function steady(letters, words)
  gfx[love and "setFont" or "use_font"](font(14))
  return (words or WORDS):rep(letters):sub(1, letters), font(14)
end

local function changing(letters, words)
  local texts, text, face, number = {}, steady(letters, words)
  for index = 0, 4095 do
    texts[index] = (index .. " " .. text):sub(1, letters - letters % 2)
  end
  return function()
    number = (number or 0) + 1
    return texts[number % 4096]
  end, face
end

local function cyrillic(letters) return (steady(letters * 2, "Съешьжеещёэтих")) end
local function spans()
  return love and { WHITE, "You found ", RED, "a key", WHITE, "!" } or { "You found ", { "a key", color = RED }, "!" }
end

local function text(i, value) gfx.text(value, i % 1200, 5) end
local function print(i, value) gfx.print(value, i % 1200, 5) end

return {
  drawn("gfx.text", text, print, steady, LETTERS),
  drawn(
    "gfx.text (changing)",
    function(i, next) text(i, next()) end,
    function(i, next) print(i, next()) end,
    changing,
    LETTERS
  ),
  drawn("gfx.text (a number)", function(i) text(i, i) end, function(i) print(i, i) end),
  drawn("gfx.text (Cyrillic)", text, print, cyrillic, { 10, 200 }),
  drawn("gfx.text (spans)", text, print, spans),
  drawn(
    "gfx.paragraph",
    function(_, value) gfx.paragraph(value, 0, 0, 300, "center") end,
    function(_, value) gfx.printf(value, 0, 0, 300, "center") end,
    steady,
    LETTERS
  ),
  drawn(
    "gfx.paragraph (changing)",
    function(_, next) gfx.paragraph(next(), 0, 0, 300) end,
    function(_, next) gfx.printf(next(), 0, 0, 300) end,
    changing,
    LETTERS
  ),
  drawn(
    "gfx.measure",
    function(_, next) return gfx.measure(next()) end,
    function(_, next, face) return face:getWidth(next()) end,
    changing,
    LETTERS
  ),
  drawn(
    "font:measure (wrapped)",
    function(_, next, face) return face:measure(next(), 300) end,
    function(_, next, face) return face:getWrap(next(), 300) end,
    changing,
    LETTERS
  ),
  drawn("font:letters", function(_, value, face) return face:letters(value) end, nil, steady, LETTERS),
  drawn("font:caret", function(i, value, face) return face:caret(value, i % #value, 300) end, nil, steady, LETTERS),
  drawn(
    "font:offset_at",
    function(i, value, face) return face:offset_at(value, i % 300, i % 900, 300) end,
    nil,
    steady,
    LETTERS
  ),
  drawn(
    "font:move_caret",
    function(i, value, face) return face:move_caret(value, i % #value, 1) end,
    nil,
    steady,
    LETTERS
  ),
  drawn(
    "font:line_height",
    function(_, face) return face:line_height() end,
    function(_, face) return face:getHeight() end,
    font
  ),
  drawn(
    "font:baseline",
    function(_, face) return face:baseline() end,
    function(_, face) return face:getBaseline() end,
    font
  ),
  drawn("font:size", function(_, face) return face:size() end, nil, font),
  drawn("font:with", function(_, face) return face:with(STYLE) end, nil, font),
  drawn("gfx.style", function() return gfx.style(STYLE) end),
  drawn("gfx.font (loaded)", function() return gfx.font("sans", 20) end),
  drawn("gfx.font (a new size, drawn)", function(_, sizes)
    sizes.last = sizes.last % 60 + 10.37
    gfx.use_font(font(sizes.last))
    text(0, WORDS)
  end, function(_, sizes)
    sizes.last = sizes.last % 60 + 10.37
    gfx.setFont(font(sizes.last))
    print(0, WORDS)
  end, function() return { last = 0 } end, nil, 4),
  drawn("gfx.use_font", function(_, face) gfx.use_font(face) end, function(_, face) gfx.setFont(face) end, font),
  drawn("gfx.fallback_fonts", function() gfx.fallback_fonts(SOURCES) end),
}
