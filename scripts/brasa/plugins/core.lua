-- Scenes, entities, events, timers, and loading in the background.

local mistake = require("brasa.mistake")
local preload = require("brasa.preload")
local schedule = require("brasa.schedule")

schedule.add {
  name = "preload",
  group = "setup",
  update = function() preload.advance() end,
  destroy = function() preload.clear() end,
}

schedule.add {
  name = "scene",
  group = "fixed",
  update = function(_, dt, scene)
    local update = mistake.callback(scene, "update")
    if update then update(scene, dt) end
  end,
}

schedule.add {
  name = "draw_scene",
  group = "draw",
  covered = true,
  update = function(_, _, scene)
    local draw = mistake.callback(scene, "draw")
    if draw then draw(scene) end
  end,
}

require("brasa.entities.motion")
require("brasa.entities.ticking")
require("brasa.entities.updating")
require("brasa.entities.look")
require("brasa.entities.queries")
require("brasa.entities.components")
require("brasa.events")
require("brasa.timer")
require("brasa.cameras")
