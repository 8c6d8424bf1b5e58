local brasa, canvas, test = require("brasa"), require("spec.support.canvas"), require("brasa.test")
local render = require("brasa.host.render")
local gfx = require("brasa.gfx")

local RED, GREEN, BLUE, WHITE, BLACK = "#ff0000", "#00ff00", "#0000ff", "#ffffff", "#000000"

local function near(expected, ...)
  for index, part in ipairs(expected) do
    assert.near(part, select(index, ...), 1)
  end
end

describe("shapes", function()
  it("fills exactly the pixels of a rectangle, in white by default", function()
    local picture = canvas.draw(function() gfx.rect(4, 6, 10, 20) end)
    assert.same({ 4, 6, 10, 20 }, picture:bounds(WHITE))
    assert.same({ [WHITE] = 200, [BLACK] = 64 * 64 - 200 }, picture:histogram())
  end)

  it("outlines a rectangle inside its edge, with no overlap at the corners", function()
    local picture = canvas.draw(function()
      gfx.color(1, 1, 1, 0.4)
      gfx.line_width(2)
      gfx.rect_outline(10, 10, 20, 10)
    end)
    assert.same({ 10, 10, 20, 10 }, picture:bounds())
    assert.equal(200 - 16 * 6, picture:histogram()["#666666"])
  end)

  it("covers a circle's area, with a smooth edge, and a ring's", function()
    local function area(picture)
      local total = 0
      for color, count in pairs(picture:histogram()) do
        total = total + tonumber(color:sub(2, 3), 16) / 255 * count
      end
      return total
    end
    local disc = canvas.draw(function() gfx.circle(32, 32, 20) end)
    assert.near(math.pi * 400, area(disc), 3)
    assert.same({ 12, 12, 40, 40 }, disc:bounds())
    local ring = canvas.draw(function()
      gfx.line_width(4)
      gfx.circle_outline(32, 32, 20)
    end)
    assert.near(math.pi * (400 - 256), area(ring), 3)
    assert.equal(BLACK, ring:color(32, 32))
  end)

  it("draws lines at their width", function()
    local picture = canvas.draw(function()
      gfx.line_width(4)
      gfx.line(10, 20, 50, 20)
    end)
    assert.same({ 10, 18, 40, 4 }, picture:bounds(WHITE))
    assert.near(
      40 * math.sqrt(2) * 3,
      canvas
        .draw(function()
          gfx.line_width(3)
          gfx.line(10.2, 10, 50.2, 50)
        end)
        :histogram()[WHITE],
      12
    )
  end)

  it("fills a concave polygon in either winding, and leaves its notch", function()
    local shape = { 10, 10, 20, 10, 20, 40, 40, 40, 40, 10, 50, 10, 50, 50, 10, 50 }
    local reversed = {}
    for index = #shape - 1, 1, -2 do
      reversed[#reversed + 1], reversed[#reversed + 2] = shape[index], shape[index + 1]
    end
    for _, points in ipairs { shape, reversed } do
      local picture = canvas.draw(function() gfx.polygon(points) end)
      assert.equal(1600 - 600, picture:histogram()[WHITE])
      assert.equal(BLACK, picture:color(30, 20))
    end
  end)

  it("covers each pixel of random star polygons once, and exactly those inside", function()
    local random, points = brasa.random.new(7), nil
    local game = canvas.start {
      draw = function()
        gfx.color(1, 1, 1, 0.4)
        gfx.polygon(points)
      end,
    }
    for _ = 1, 25 do
      points = {}
      local corners, area = random:integer(4, 40), 0
      for corner = 1, corners do
        local angle, radius = corner / corners * 2 * math.pi, random:number(5, 31)
        points[corner * 2 - 1], points[corner * 2] = 32 + radius * math.cos(angle), 32 + radius * math.sin(angle)
      end
      for index = 1, #points, 2 do
        local following = (index + 1) % #points + 1
        area = area + (points[index] * points[following + 1] - points[following] * points[index + 1]) / 2
      end
      local counts = game:picture():histogram()
      assert.equal(64 * 64, counts["#666666"] + counts[BLACK])
      assert.near(area, counts["#666666"], 25)
    end
  end)

  it("mitres a polygon's outline", function()
    local picture = canvas.draw(function()
      gfx.color(1, 1, 1, 0.4)
      gfx.line_width(4)
      gfx.polygon_outline { 10, 10, 50, 10, 50, 50, 10, 50 }
    end)
    assert.equal(44 * 44 - 36 * 36, picture:histogram()["#666666"])
  end)

  it("draws nothing for a shape with no size, or one that is not a number", function()
    assert.is_nil(canvas
      .draw(function()
        gfx.rect(5, 5, 0, 0)
        gfx.circle(5, 5, -1)
        gfx.line(5, 5, 5, 5)
        gfx.rect(0 / 0, 0, 10, 10)
        gfx.polyline { 1, 1, 1, 1 }
        gfx.polygon { 1, 1, 1, 1, 1, 1 }
      end)
      :bounds())
  end)
end)

describe("the drawing state", function()
  it("reads #f00 as red, in every CSS hex form and as a list", function()
    for _, red in ipairs { "#f00", "#F00F", "#ff0000", "#FF0000ff", { 1, 0, 0 } } do
      assert.equal(
        RED,
        canvas
          .draw(function()
            gfx.color(red)
            gfx.rect(0, 0, 1, 1)
          end)
          :color(0, 0)
      )
    end
  end)

  it("blends by alpha, adding and multiplying", function()
    local picture = canvas.draw(function()
      gfx.color(0.4, 0.4, 0.4)
      gfx.rect(0, 0, 64, 64)
      for index, mode in ipairs { "alpha", "add", "multiply" } do
        gfx.blend(mode)
        gfx.color(1, 0.5, 0, 0.5)
        gfx.rect(index, 0, 1, 1)
      end
    end)
    near({ 179, 115, 51, 255 }, picture:rgba(1, 0))
    near({ 230, 166, 102, 255 }, picture:rgba(2, 0))
    near({ 102, 77, 51, 255 }, picture:rgba(3, 0))
  end)

  it("stacks all 18 layers in their order, whatever the order of drawing", function()
    local names = require("brasa.host.types").enums.Layer.names
    local picture = canvas.draw(function()
      for index = #names, 1, -1 do
        gfx.layer(names[index])
        gfx.color(index / 255, 0, 0)
        gfx.rect(index, 0, 64, 1)
      end
    end)
    assert.equal(18, #names)
    for index = 1, 18 do
      assert.equal(index, (picture:rgba(index, 0)))
    end
  end)

  it("nests transforms and restores everything on pop", function()
    local picture = canvas.draw(function()
      gfx.push()
      gfx.color(RED)
      gfx.translate(30, 10)
      gfx.rotate(math.pi / 2)
      gfx.scale(2)
      gfx.rect(0, 0, 10, 5)
      gfx.pop()
      gfx.rect(0, 0, 2, 2)
    end)
    assert.same({ 20, 10, 10, 20 }, picture:bounds(RED))
    assert.same({ 0, 0, 2, 2 }, picture:bounds(WHITE))
  end)

  it("clips, inside the clip of the last push", function()
    local picture = canvas.draw(function()
      gfx.clip(10, 10, 20, 20)
      gfx.push()
      gfx.translate(20, 20)
      gfx.clip(0, 0, 40, 40)
      gfx.color(RED)
      gfx.rect(-64, -64, 200, 200)
      gfx.pop()
      gfx.color(GREEN)
      gfx.rect(0, 0, 12, 12)
      gfx.unclip()
      gfx.color(BLUE)
      gfx.rect(50, 50, 4, 4)
    end)
    assert.same({ 20, 20, 10, 10 }, picture:bounds(RED))
    assert.same({ 10, 10, 2, 2 }, picture:bounds(GREEN))
    assert.same({ 50, 50, 4, 4 }, picture:bounds(BLUE))
  end)

  it("refuses to draw during a tick", function()
    local game = canvas.start { update = function() gfx.rect(0, 0, 1, 1) end }
    assert.equal(
      "nothing can be drawn during a tick: draw in a `draw` callback",
      canvas.mistake(function() game:step() end)
    )
  end)
end)

describe("images", function()
  local function quarters(x, y) return y < 2 and (x < 4 and RED or GREEN) or (x < 4 and BLUE or WHITE) end
  local options = { files = { ["quarters.png"] = test.png(8, 4, quarters) } }

  it("puts the top-left corner at x, y", function()
    local picture = canvas.draw(function() gfx.draw(gfx.image("quarters.png"), 10, 20) end, options)
    assert.same({ 10, 20, 4, 2 }, picture:bounds(RED))
    assert.same({ 14, 22, 4, 2 }, picture:bounds(WHITE))
  end)

  it("turns, scales and flips around the origin", function()
    local turned = canvas.draw(
      function() gfx.draw(gfx.image("quarters.png"), 32, 32, math.pi / 2, 2, 2, 4, 2) end,
      options
    )
    assert.same({ 32, 24, 4, 8 }, turned:bounds(RED))
    local flipped = canvas.draw(function() gfx.draw(gfx.image("quarters.png"), 32, 32, 0, -1, 1) end, options)
    assert.same({ 28, 32, 4, 2 }, flipped:bounds(RED))
  end)

  it("is tinted by the colour", function()
    local picture = canvas.draw(function()
      gfx.color(0.2, 0.4, 1)
      gfx.draw(gfx.image("quarters.png"), 0, 0)
    end, options)
    assert.same({ "#330000", "#3366ff" }, { picture:color(0, 0), picture:color(7, 3) })
  end)

  it("cuts a grid row by row, and gives the same region twice", function()
    local cells
    local picture = canvas.draw(function()
      cells = gfx.image("quarters.png"):grid(4, 2)
      gfx.draw(cells[3], 0, 0)
    end, options)
    assert.equal(4, #cells)
    assert.same({ 0, 0, 4, 2 }, picture:bounds(BLUE))
    assert.equal(cells[3], gfx.image("quarters.png"):region(0, 2, 4, 2))
  end)

  it("shows none of the border around a region, at any position, angle, scale or filter", function()
    local bordered = test.png(18, 18, function(x, y) return (x % 17 == 0 or y % 17 == 0) and RED or GREEN end)
    local random, place = brasa.random.new(3), {}
    local game = canvas.start({
      draw = function() gfx.draw(gfx.image("bordered.png"):region(1, 1, 16, 16), unpack(place)) end,
    }, { files = { ["bordered.png"] = bordered } })
    for _, filter in ipairs { "nearest", "linear" } do
      gfx.image("bordered.png"):set_filter(filter)
      for round = 0, 127 do
        place = round < 64 and { 20 + round % 8 / 8, 20 + math.floor(round / 8) / 8 }
          or {
            random:number(24, 40),
            random:number(24, 40),
            round % 2 * random:number(7),
            random:number(0.2, 2),
            1.3,
            8,
            8,
          }
        local counts = game:picture():histogram()
        assert.equal(64 * 64, counts[GREEN] + counts[BLACK])
        assert.is_true(round >= 64 or counts[GREEN] == 256)
      end
    end
  end)

  it("blends neighbouring pixels when the filter is linear", function()
    local picture = canvas.draw(function() gfx.draw(gfx.image("quarters.png"), 0, 0, 0, 2) end, {
      files = options.files,
      settings = { width = 64, height = 64, filter = "linear" },
    })
    near({ 191, 64, 0 }, picture:rgba(7, 0))
  end)

  it("draws hundreds of images, shapes and blends in one call", function()
    local game, images = canvas.start {}, {}
    for index = 1, 300 do
      images[index] = gfx.new_image(16, 16, function() return index / 300, 0, 0 end)
    end
    game:scene().draw = function()
      for index, image in ipairs(images) do
        gfx.circle(5, 5, 2)
        gfx.blend(index % 2 == 0 and "alpha" or "add")
        gfx.draw(image, 0, 0)
      end
    end
    assert.equal(RED, game:picture():color(5, 5))
    assert.same({ 1, 600 }, { render.statistics() })
  end)

  it("keeps the order of shapes and an image that is too large for the atlas", function()
    local picture = canvas.draw(function()
      gfx.rect(0, 0, 64, 64)
      gfx.draw(gfx.new_image(2100, 32, function() return RED end), -2090, 0)
      gfx.color(BLUE)
      gfx.rect(0, 0, 5, 32)
    end)
    assert.same({ { 0, 0, 5, 32 }, { 5, 0, 5, 32 } }, { picture:bounds(BLUE), picture:bounds(RED) })
  end)
end)
