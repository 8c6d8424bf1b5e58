local brasa, test = require("brasa"), require("brasa.test")

describe("a scene with bodies that carries on", function()
  it("keeps edited bodies, footing and overlaps, and reports nothing twice", function()
    local log = {}
    local function logger(verb)
      return function(_, other) table.insert(log, verb .. " " .. other.kind) end
    end
    local game = test.start(function()
      brasa.setup { id = "carry" }
      brasa.entity("floor", { body = { w = 500, h = 10, type = "static" } })
      brasa.entity("pond", { body = { w = 20, h = 20, trigger = true } })
      brasa.entity("hero", {
        body = { w = 10, h = 10 },
        on_collision = logger("hit"),
        on_trigger_enter = logger("enter"),
        on_trigger_exit = logger("exit"),
      })
      brasa.scene("level", {
        carry_on = true,
        gravity = 600,
        enter = function(self)
          self:spawn("floor", { y = 10 })
          self:spawn("pond")
          self:spawn("hero")
        end,
      })
    end)
    game:scene():first("hero").body.w = 14
    game:scene():spawn("floor", { y = 50 }).body = nil
    game:scene():spawn("pond", { x = 300, body = { w = 7, h = 7, type = "static" } })
    game:step(3)
    game:restart()
    assert.equal(7, game:scene():query_point(300, 0)[1].body.w)
    local hero = game:scene():first("hero")
    assert.same({ 14, true, {} }, { hero.body.w, hero.on_floor, game:scene():query_point(0, 50) })
    game:step(3)
    assert.same({ "hit floor", "enter pond" }, log)
    game:restart()
    game:scene():first("hero").x = 100
    game:step(3)
    assert.same({ "hit floor", "enter pond", "exit pond" }, log)
  end)
end)
