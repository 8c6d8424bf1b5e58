local brasa, canvas = require("brasa"), require("spec.support.canvas")
local random = brasa.random

describe("random numbers", function()
  it("follow the game's seed, through math.random too", function()
    local function draw(seed)
      canvas.start({}, { seed = seed })
      return { random.number(), math.random(), math.random(1000), random.integer(5, 5000) }
    end
    assert.same(draw(7), draw(7))
    assert.are_not.same(draw(7), draw(8))
  end)

  it("are xoshiro128++'s", function()
    local generator = random.new(0)
    require("brasa.random_state").write(generator, 1, 2, 3, 4)
    -- From that state its first two words are 641 and 1573767, of which 27 and 26 bits make a fraction.
    assert.equal((math.floor(641 / 32) * 2 ^ 26 + math.floor(1573767 / 64)) / 2 ^ 53, generator:number())
  end)

  it("start from the same state for a seed of any sign and size", function()
    local first = { [0] = 809705451, [-1] = 1067091004, [0.3] = 580098714, [1e300] = 1977122847, [5e-324] = 821482718 }
    for seed, expected in pairs(first) do
      assert.equal(expected, random.new(seed):integer(1, 2 ^ 31))
    end
  end)

  it("are spread evenly, also over the first number of neighbouring seeds", function()
    local generator, running, first = random.new(1), { 0, 0, 0, 0, 0, 0 }, { 0, 0, 0, 0, 0, 0 }
    for seed = 1, 6000 do
      local roll, first_roll = generator:integer(6), random.new(seed):integer(1, 6)
      running[roll], first[first_roll] = running[roll] + 1, first[first_roll] + 1
    end
    for face = 1, 6 do
      assert.near(1000, running[face], 120)
      assert.near(1000, first[face], 120)
    end
  end)

  it("shuffle and choose", function()
    local list = random.new(3):shuffle { 1, 2, 3, 4, 5, 6, 7, 8 }
    assert.are_not.same({ 1, 2, 3, 4, 5, 6, 7, 8 }, list)
    table.sort(list)
    assert.same({ 1, 2, 3, 4, 5, 6, 7, 8 }, list)
    assert.same({ "only" }, { random.choice { "only" }, random.choice {} })
    assert.equal("there is no whole number from 1 to 0", canvas.mistake(function() math.random(0) end))
  end)
end)
