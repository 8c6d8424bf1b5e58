-- Run this with `brasa test`.
local test = require("brasa.test")

describe("the game", function()
  it("scores a coin that the hero walks into", function()
    local game = test.start()
    game:hold("move.right")
    game:step_until(function() return game:scene().score > 0 end, 60)
    assert.same({ "Score 1" }, game:texts())
  end)
end)
