-- A crowd that is only a position and a velocity, moved by one system.
local brasa, stock = require("brasa"), require("stock")

return function(count, move)
  brasa.plugin {
    name = "movers",
    components = { position = { x = "f32", y = "f32" }, velocity = { x = "f32", y = "f32" } },
    recipes = { mover = { components = { "position", "velocity" } } },
    systems = {
      {
        group = "fixed",
        update = function(_, dt, scene)
          local position, velocity = brasa.component("position"), brasa.component("velocity")
          local slots, found = scene:query("position velocity"):slots()
          move(slots, found, position.x, position.y, velocity.x, velocity.y, dt)
        end,
      },
    },
  }
  return {
    enter = function(self)
      local slots, velocity = self:spawn_many("mover", count), brasa.component("velocity")
      for index = 1, count do
        velocity.x[slots[index]], velocity.y[slots[index]] = stock.random() * 200 - 100, stock.random() * 200 - 100
      end
    end,
  }
end
