-- Makes this process ready to run specs. `brasa test` calls it, and so does a busted helper that has loaded libbrasa.

local embedded = require("brasa.embedded")
local window = require("brasa.host.window")

return function()
  window.set_headless()
  -- busted unloads what a spec file requires, but the engine's modules must each exist once.
  require("brasa.game").load_plugins()
  for _, name in ipairs(embedded.modules("brasa")) do
    require(name)
  end
end
