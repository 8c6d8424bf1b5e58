-- Keeps the player's preferences, and the scenes that carry on, from one run to the next.

local background = require("brasa.host.background")
local preferences = require("brasa.preferences")
local schedule = require("brasa.schedule")
local window = require("brasa.host.window")

local begun, hidden = false, false

schedule.add {
  name = "saves",
  group = "tools",
  init = function() background.watch() end,
  enter = function()
    if begun then return end
    begun = true
    local fullscreen = preferences.get("fullscreen")
    if type(fullscreen) == "boolean" and fullscreen ~= window.is_fullscreen() then window.set_fullscreen(fullscreen) end
  end,
  update = function()
    preferences.update()
    if hidden == background.is_hidden() then return end
    hidden = not hidden
    -- A game in the background may be ended with no warning.
    if hidden then preferences.flush() end
  end,
  destroy = function()
    begun, hidden = false, false
    local store = package.loaded["brasa.save.store"]
    if store then
      store.version, store.migrations = 1, {}
    end
    preferences.stop()
  end,
}
