-- The plugin "startup": runs what `brasa.defer` was given.

local deferred = require("brasa.components.builtin.deferred")

---@type brasa.Plugin
return {
  systems = {
    {
      name = "startup",
      group = "setup",
      update = function(_, _, scene) deferred.run(scene) end,
      destroy = deferred.reset,
    },
  },
}
