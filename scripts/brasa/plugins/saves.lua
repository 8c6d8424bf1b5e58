-- Keeps the player's preferences, and the scenes that carry on, from one run to the next, and tells the game when
-- it is hidden.

local background = require("brasa.host.background")
local carrying_on = require("brasa.save.carrying_on")
local events = require("brasa.events")
local preferences = require("brasa.preferences")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")
local window = require("brasa.host.window")

local begun, hidden, announced_hidden = false, false, false

schedule.add {
  name = "background",
  group = "setup",
  after = "input",
  update = function()
    if announced_hidden == background.is_hidden() then return end
    announced_hidden = not announced_hidden
    events.emit(announced_hidden and "game:hidden" or "game:shown")
  end,
  destroy = function() announced_hidden = false end,
}

schedule.add {
  name = "saves",
  group = "tools",
  init = function() background.watch() end,
  enter = function(_, scene)
    carrying_on.enter(stages.of(scene))
    if begun then return end
    begun = true
    local fullscreen = preferences.get("fullscreen")
    if type(fullscreen) == "boolean" and fullscreen ~= window.is_fullscreen() then window.set_fullscreen(fullscreen) end
  end,
  update = function()
    preferences.update()
    carrying_on.catch_up()
    if hidden == background.is_hidden() then return end
    hidden = not hidden
    -- A game in the background may be ended with no warning.
    if hidden then
      preferences.flush()
      carrying_on.save()
    end
  end,
  exit = function(_, scene) carrying_on.leave(stages.of(scene)) end,
  destroy = function()
    begun, hidden = false, false
    carrying_on.reset()
    preferences.stop()
  end,
}
