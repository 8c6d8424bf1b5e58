local canvas, sheets = require("spec.support.canvas"), require("spec.support.sheets")
local sprites = require("brasa").sprites

describe("sprites.frames", function()
  for range, names in pairs {
    ["walk{0-3}"] = "walk0 walk1 walk2 walk3",
    ["walk{1,4,6-9}"] = "walk1 walk4 walk6 walk7 walk8 walk9",
    ["walk{ 1, 3 - 4 }"] = "walk1 walk3 walk4",
    ["walk0-3"] = "walk0 walk1 walk2 walk3",
    ["orc2-walk9-11"] = "orc2-walk9 orc2-walk10 orc2-walk11",
    ["0-3"] = "run0 run1 run2 run3",
    ["1,4,6-9"] = "run1 run4 run6 run7 run8 run9",
    ["walk{3-0}"] = "walk3 walk2 walk1 walk0",
    ["walk{08-11}"] = "walk08 walk09 walk10 walk11",
    ["walk010-008"] = "walk010 walk009 walk008",
    ["walk{0-10}"] = "walk0 walk1 walk2 walk3 walk4 walk5 walk6 walk7 walk8 walk9 walk10",
    ["100%d{1-2}.png"] = "100%d1.png 100%d2.png",
    ["walk7"] = "walk7",
    ["walk-1"] = "walk-1",
    ["idle"] = "idle",
  } do
    it("expands " .. range, function() assert.equal(names, table.concat(sprites.frames(range, "run"), " ")) end)
  end

  it(
    "expands each item of a list",
    function() assert.same({ "a", "b1", "b2", "run5" }, sprites.frames({ "a", "b1-2", 5 }, "run")) end
  )

  it("lets a real frame win over the range that it looks like", function()
    local sheet = { image = "hero.png", frames = { ["sign1-3"] = { x = 20, w = 4 } } }
    local game, hero = sheets.start { sprite = sheet }
    assert.same({ "sign1-3" }, sprites.frames("sign1-3", nil, sheet))
    hero:play("sign1-3")
    assert.equal(5, sheets.shown(game))
  end)

  it("names a malformed range", function()
    for _, range in ipairs {
      "walk{",
      "walk}",
      "walk{}",
      "walk{1-}",
      "walk{a-b}",
      "walk{1,,2}",
      "w{1}{2}",
      "1-2-3",
      "w1-",
    } do
      local message = canvas.mistake(function() sprites.frames(range) end)
      assert.equal(('the range "%s" is malformed: expected a form such as walk{1,4,6-9}'):format(range), message)
    end
  end)

  it("refuses an enormous range at once", function()
    assert.equal(10000, #sprites.frames("1-10000"))
    for _, range in ipairs { "walk{0-10000}", "walk0-999999999", "{1-6000,1-6000}", "w{99999999999999999999}" } do
      local message = canvas.mistake(function() sprites.frames(range) end)
      assert.equal(('the range "%s" is too large: the limit is 10000 frames'):format(range), message)
    end
  end)
end)
