local brasa, canvas, limits = require("brasa"), require("spec.support.canvas"), require("spec.support.limits")
local input = brasa.input

describe("input", function()
  it(
    "refuses a ninth player",
    function() limits.refuses { lua = "brasa.input.held('a', 9)", message = "from 1 to 8" } end
  )

  it("ignores an eleventh finger", function()
    local game = canvas.start {}
    for finger = 1, 11 do
      game:touch(finger, finger, finger)
    end
    game:step()
    assert.equal(10, input.touch_count())
  end)

  it("takes the first 16,384 characters of a paste", function()
    local typed
    local game = canvas.start { update = function() typed = input.typed() end }
    game:step()
    require("brasa.host.input").set_clipboard(("é"):rep(20000))
    game:hold("ctrl+v")
    game:step()
    assert.equal(("é"):rep(16384), typed)
  end)

  it("lets go of everything once 65,536 events wait for a tick", function()
    local game = canvas.start {}
    game:hold("a")
    game:step()
    for _ = 1, 2 do
      for _ = 1, 33000 do -- SDL's own queue holds 65,535
        game:scroll(1)
      end
      require("brasa.host.window").poll()
    end
    game:step()
    assert.same({ false, 66000 - 65536 }, { input.held("a"), (select(2, input.wheel())) })
  end)
end)
