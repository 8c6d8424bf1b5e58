-- Text is compared with what Pango draws in the same font.
local canvas, gfx = require("spec.support.canvas"), require("brasa.gfx")
local lettering, utils = require("spec.support.lettering"), require("pl.utils")

local SIZE = 100 -- so large that both put glyphs on whole pixels, and neither fits them to rows

local function output_of(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read("*a")
  pipe:close()
  return output
end

local function installed(family)
  local path = output_of(("fc-list -f '%%{file}\\n' '%s'"):format(family)):match("[^\n]+")
  return assert(utils.readfile(assert(path, family .. " is not installed"), true))
end

-- Pango's picture as rows of grey bytes, and its size.
local function pango(family, words)
  local path = os.tmpname()
  utils.writefile(path, words, true)
  local picture = output_of(
    ("pango-view -q --font='%s %dpx' --hinting=none --hint-metrics=off --subpixel-positions --antialias=gray"):format(
      family,
      SIZE
    )
      .. (" --margin=0 --foreground=white --background=black -o %s.png %s && convert %s.png -depth 8 pgm:-"):format(
        path,
        path,
        path
      )
  )
  os.remove(path)
  os.remove(path .. ".png")
  local width, height, grey = picture:match("^P5%s(%d+) (%d+)%s255%s(.*)")
  return assert(grey, "pango-view drew nothing"), tonumber(width), tonumber(height)
end

-- The ink by which the two differ, as a share of Pango's, where their lines' tops fit best.
local function difference(picture, family, words)
  local grey, width, height = pango(family, words)
  local least = math.huge
  assert(width <= picture.width, "the text is too wide")
  for top = 0, 6 do
    local total, differing = 0, 0
    for y = 0, picture.height - 1 do
      for x = 0, picture.width - 1 do
        local theirs = x < width and y >= top and y - top < height and grey:byte((y - top) * width + x + 1) or 0
        total, differing =
          total + theirs, differing + math.abs(theirs - picture.bytes:byte((y * picture.width + x) * 4 + 1))
      end
    end
    least = math.min(least, differing / total)
  end
  return least
end

local function drawn(words, font, files)
  return canvas.draw(function()
    gfx.use_font(gfx.font(font or "sans", SIZE))
    gfx.text(words, 0, 3)
  end, { files = files, settings = { width = 640, height = 160 } })
end

describe("languages", function()
  for _, case in ipairs {
    { "kerned Latin", "AVATAR To." },
    { "Greek and Cyrillic", "Γειά, Тогда" },
    { "combining accents", "e\u{301}q\u{303}\u{323} Z\u{30c}g\u{308}" },
    { "joined Arabic", "مرحبا بالعالم" },
    { "Arabic with vowels and a ligature", "السَّلَامُ" },
    { "Arabic among Latin and digits", "a سلام 12 b" },
    { "Latin, digits and brackets among Hebrew", "אב (ab) 12!" },
    { "Devanagari", "क्षत्रिय किताब", "Lohit Devanagari" },
    { "Japanese", "吾輩は猫。", "VL PGothic" },
  } do
    it("draws " .. case[1] .. " as Pango does", function()
      local words, family = case[2], case[3]
      local picture = drawn(words, family and "font.ttf", family and { ["font.ttf"] = installed(family) })
      local found = difference(picture, family or "DejaVu Sans", words)
      assert.is_true(found < 0.02, found)
    end)
  end

  it("would tell unjoined Arabic from Pango's", function()
    local apart = ("مرحبا"):gsub("..", "%0\u{200c}")
    assert.is_true(difference(drawn(apart), "DejaVu Sans", "مرحبا") > 0.5)
  end)

  it("falls back on a style's fonts, then the game's, then the built-in one", function()
    lettering.start(nil, { ["hindi.ttf"] = installed("Lohit Devanagari"), ["japanese.ttf"] = installed("VL PGothic") })
    local hindi, japanese = gfx.font("hindi.ttf"):measure("किताब"), gfx.font("japanese.ttf"):measure("猫")
    local inuktitut, mark = gfx.measure("ᐃ"), gfx.font("mono"):measure("\u{fffd}")
    local font = gfx.style { font = "mono", fallbacks = { "hindi.ttf" } }
    assert.near(hindi + mark + inuktitut, font:measure("किताब猫ᐃ"), 1e-3)
    gfx.fallback_fonts { "japanese.ttf" }
    assert.near(hindi + japanese + inuktitut, font:measure("किताब猫ᐃ"), 1e-3)
    assert.near(14, gfx.measure("猫"), 1e-3)
  end)

  it("sets a right-to-left paragraph against the right edge, with its first words on the first line", function()
    local draw = lettering.easel()
    local wrapped = draw(function() gfx.paragraph("אחת שתיים abc def שלוש", 100, 0, 100) end)
    local by_hand = draw(function()
      gfx.text("אחת שתיים abc", 200, 0, "right")
      gfx.text("\u{200f}def שלוש", 200, 17, "right")
    end)
    assert.is_true(wrapped.bytes == by_hand.bytes)
  end)
end)
