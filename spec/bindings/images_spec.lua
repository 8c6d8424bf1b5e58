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

describe("an image that is released", function()
  local function square(side, color)
    return gfx.new_image(side, side, function() return color end)
  end

  it("still shows where this frame drew it, though another takes its size", function()
    local picture = canvas.draw(function()
      for index, color in ipairs { "#f00", "#0f0" } do
        local image = square(600, color)
        gfx.draw(image, index * 16, 0, 0, 8 / 600)
        image:release()
      end
    end)
    assert.same({ { 16, 0, 8, 8 }, { 32, 0, 8, 8 } }, { picture:bounds("#ff0000"), picture:bounds("#00ff00") })
  end)

  it("takes its own regions with it, and no others", function()
    canvas.start {}
    local first, second = square(8, "#f00"), square(8, "#0f0")
    local cells, others = first:grid(2, 2), second:grid(4, 4)
    cells[5]:release()
    for index, cell in ipairs(cells) do
      assert.equal("this image no longer exists", canvas.mistake(function() cell:size() end))
      assert.same({ 4, 4 }, { others[index % 4 + 1]:size() })
    end
  end)

  it("is loaded afresh by every spelling of its path", function()
    canvas.start({}, { files = { ["a.png"] = test.png(4, 4, "#ff0000"), ["b.png"] = test.png(2, 2, "#ff0000") } })
    local old, other = gfx.image("A.png"), gfx.image("b.png")
    gfx.image("./a.png"):release()
    assert.same({ true, true, 2 }, { gfx.image("A.png") ~= old, gfx.image("b.png") == other, #assets.list("image") })
  end)
end)

describe("a painted image", function()
  it("keeps its pixels when its function paints another", function()
    local function red() return "#f00" end
    local picture = canvas.draw(function()
      gfx.new_image(2, 1, red):release()
      local image = gfx.new_image(2, 1, function(x)
        if x == 1 then gfx.new_image(2, 1, red):release() end
        return 0, 0, 1
      end)
      gfx.draw(image, 0, 0)
    end)
    assert.same({ 0, 0, 255, 255 }, { picture:rgba(0, 0) })
  end)

  it("has every part at every alpha premultiplied to the nearest byte, in all of its strips", function()
    local image
    local picture = canvas.draw(function()
      image = image or gfx.new_image(256, 256, function(x, y) return x / 255, (255 - x) / 255, x / 255, y / 255 end)
      gfx.draw(image, 0, 0)
    end, { settings = { width = 256, height = 256 } })
    local wrong = 0
    for place = 0, 256 * 256 - 1 do
      local x, y = place % 256, math.floor(place / 256)
      local r, g, b = picture:rgba(x, y)
      if r ~= math.floor(x * y / 255 + 0.5) or g ~= math.floor((255 - x) * y / 255 + 0.5) or b ~= r then
        wrong = wrong + 1
      end
    end
    assert.equal(0, wrong)
  end)
end)
