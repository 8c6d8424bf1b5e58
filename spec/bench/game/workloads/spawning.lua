-- Each frame spawns entities that have a component, and removes those of the frame before.
local brasa = require("brasa")

return function(count)
  brasa.plugin {
    name = "heat",
    components = { heat = { value = "f32" } },
    recipes = { stove = { components = { "heat" }, overrides = { ["heat.value"] = 3 } } },
  }
  return {
    update = function(self)
      for stove in self:query("heat"):each() do
        stove:die()
      end
      for _ = 1, count do
        self:spawn("stove")
      end
    end,
  }
end
