local canvas, gfx = require("spec.support.canvas"), require("brasa.gfx")
local mistake = canvas.mistake

describe("a binding", function()
  local image
  before_each(function()
    image = gfx.new_image(2, 2, function() return 1, 1, 1 end)
  end)

  it("works from a spec with no game and no window", function() assert.same({ 2, 2 }, { image:size() }) end)

  it("raises a wrong type or a missing argument at the caller's line", function()
    assert.equal(
      "bad argument 'x' of gfx.draw: expected a number, got \"1\"",
      mistake(function() gfx.draw(image, "1", 2) end)
    )
    assert.equal("bad argument 'h' of gfx.rect: expected a number, got nil", mistake(function() gfx.rect(1, 2, 3) end))
    assert.equal(
      "bad argument 'r' of gfx.circle: expected a number, got true",
      mistake(function() gfx.circle(1, 2, true) end)
    )
    assert.equal(
      "bad argument 'image' of gfx.draw: expected an image, got a table",
      mistake(function() gfx.draw({ 1 }, 1, 2) end)
    )
    assert.equal(
      "bad argument 'x' of gfx.clip: expected a finite number, got inf",
      mistake(function() gfx.clip(1 / 0, 0, 0, 0) end)
    )
    assert.equal(
      "bad item in 'points' of gfx.polygon: expected a finite number, got an image",
      mistake(function() gfx.polygon { 1, image } end)
    )
    assert.matches('expected a colour such as .* got "#ff"', mistake(function() gfx.color("#ff") end))
  end)

  it("reads a hex colour of each length, and no other text", function()
    local color = require("brasa.color")
    local packed =
      { ["#f80"] = 0xff0088ff, ["#F80c"] = 0xcc0088ff, ["#0a1B2c"] = 0xff2c1b0a, ["#0a1b2c3D"] = 0x3d2c1b0a }
    for text, expected in pairs(packed) do
      assert.equal(expected, color.pack(text, "colour"))
    end
    for _, text in ipairs { "", "#", "ffff", "#fffff", "#fg0", "#fff ", "#ffff-f", "#fffffffg", "#ff\0", "#fé" } do
      assert.matches("expected a colour such as", mistake(function() color.pack(text, "colour") end))
    end
  end)

  it("still raises once the call is compiled", function()
    assert.matches(
      "^bad argument 'y'",
      mistake(function()
        for index = 1, 1000 do
          gfx.translate(0, index < 1000 and 0 or nil)
        end
      end)
    )
  end)

  it("suggests the nearest name", function()
    assert.equal("unknown layer 'wrold'; did you mean 'world'?", mistake(function() gfx.layer("wrold") end))
    assert.equal(
      "unknown blend 'x'; expected one of 'add', 'alpha', 'multiply', 'replace'",
      mistake(function() gfx.blend("x") end)
    )
  end)

  it("raises the host's failures", function()
    assert.equal("gfx.pop has no gfx.push to undo", mistake(function() gfx.pop() end))
    assert.equal(
      "the rectangle 1, 1, 2x2 does not lie inside the 2x2 image",
      mistake(function() image:region(1, 1, 2, 2) end)
    )
    assert.matches("^100000x1 pixels is past the limit", mistake(function() gfx.new_image(100000, 1, error) end))
  end)

  it("raises on a stale handle, even when another has taken its place", function()
    local region = image:region(0, 0, 1, 1)
    image:release()
    gfx.new_image(1, 1, function() return "#fff" end)
    assert.equal("this image no longer exists", mistake(function() gfx.draw(image, 0, 0) end))
    assert.equal("this image no longer exists", mistake(function() region:size() end))
  end)
end)
