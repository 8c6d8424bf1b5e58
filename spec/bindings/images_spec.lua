local canvas, corpus, process =
  require("spec.support.canvas"), require("spec.support.corpus"), require("spec.support.process")
local assets, gfx, test = require("brasa.assets"), require("brasa.gfx"), require("brasa.test")
local quote, read = require("pl.utils").quote_arg, require("pl.utils").readfile

local function converted(options)
  local result = process.shell("convert -size 16x8 xc:red -fill blue -draw 'rectangle 8,0 15,7' " .. options)
  return assert(result.code == 0 and result.output, result.errors)
end

describe("an image file", function()
  it("may be PNG, JPEG, BMP or TGA, and is refused when it is cut short", function()
    for _, format in ipairs { "png:-", "-quality 100 jpg:-", "bmp3:-", "bmp:-", "tga:-", "-compress RLE tga:-" } do
      local whole = converted("-type TrueColor -orient TopLeft " .. format)
      local picture = canvas.draw(function() gfx.draw(gfx.image("whole"), 0, 0) end, {
        files = { whole = whole, short = whole:sub(1, #whole - math.min(#whole / 3, 40)) },
      })
      assert.same({ 0, 0, 16, 8 }, picture:bounds())
      assert.near(255, picture:rgba(2, 2), 2)
      assert.near(255, select(3, picture:rgba(13, 5)), 2)
      assert.matches("^short: .*damaged", canvas.mistake(function() gfx.image("short") end))
    end
  end)

  it("is named when it is missing, not an image, or absurdly large", function()
    local huge = "\0\0\2" .. ("\0"):rep(9) .. "\255\127\255\127\24\0"
    canvas.start({}, { files = { ["text.png"] = "hello", ["empty.png"] = "", ["huge.tga"] = huge } })
    assert.equal("hero.png: no such file", canvas.mistake(function() gfx.image("hero.png") end))
    assert.matches("^text.png: not a PNG, JPEG, BMP or TGA", canvas.mistake(function() gfx.image("text.png") end))
    assert.matches("^empty.png: not a PNG", canvas.mistake(function() gfx.image("empty.png") end))
    assert.matches(
      "^huge.tga: 32767x32767 pixels is past the limit",
      canvas.mistake(function() gfx.image("huge.tga") end)
    )
  end)

  it("gives one handle, which changes in place with its size and regions, and outlasts a damaged save", function()
    local game = canvas.start({
      draw = function()
        gfx.draw(gfx.image("Hero.png"), 0, 0)
        gfx.draw(gfx.image("Hero.png"):region(2, 0, 2, 2), 20, 0)
      end,
    }, { files = { ["hero.png"] = test.png(4, 4, "#ff0000") } })
    local image = gfx.image("hero.png")
    assert.equal(20, game:picture():histogram()["#ff0000"])
    game:write("hero.png", test.png(3, 9, "#00ff00"):sub(1, 50))
    assert.matches("^.-hero.png: .*damaged", (select(2, assets.changed("hero.png"))))
    assert.equal(20, game:picture():histogram()["#ff0000"])
    game:write("hero.png", test.png(3, 9, "#00ff00"))
    assert.is_true(assets.changed("hero.png"))
    assert.same({ 27 + 2, 3, 9 }, { game:picture():histogram()["#00ff00"], image:size() })
    assert.equal(image, gfx.image("HERO.PNG"))
  end)

  it("of the PNG suite has the pixels that ImageMagick reads", function()
    local folder = corpus.find("png")
    if not folder then return pending("the corpus is absent") end
    local paths = require("pl.dir").getfiles(folder, "*.png")
    -- Naming the colour space keeps ImageMagick from converting the files that declare a gamma of 1.
    local expected = process.shell(("convert %s -set colorspace sRGB -depth 8 rgba:-"):format(quote(paths))).output
    local game, scene = canvas.start {}
    local offset = 1
    for index, path in ipairs(paths) do
      game:write(index .. ".png", read(path, true))
      local image = gfx.image(index .. ".png")
      local width, height = image:size()
      scene.draw = function() gfx.draw(image, 0, 0) end
      -- Over black and over white, which between them show each pixel's colour and alpha.
      for _, behind in ipairs { 0, 255 } do
        scene.background = { behind / 255, behind / 255, behind / 255 }
        local picture, worst = game:picture(), 0
        for pixel = 0, width * height - 1 do
          local source, drawn =
            { expected:byte(offset + pixel * 4, offset + pixel * 4 + 3) },
            { picture:rgba(pixel % width, pixel / width) }
          for part = 1, 3 do
            worst = math.max(worst, math.abs(drawn[part] - (behind + (source[part] - behind) * source[4] / 255)))
          end
        end
        -- A 16-bit sample may round either way, in colour and in alpha.
        assert.is_true(worst <= (path:find("16%.png$") and 2.5 or 1), ("%s is off by %g"):format(path, worst))
      end
      offset = offset + width * height * 4
    end
    assert.equal(#expected + 1, offset)
  end)
end)
