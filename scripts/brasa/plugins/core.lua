-- Scenes, entities, events and timers.

local schedule = require("brasa.schedule")

schedule.add {
  name = "scene",
  group = "fixed",
  update = function(_, dt, scene)
    if scene.update then scene:update(dt) end
  end,
}

schedule.add {
  name = "draw_scene",
  group = "draw",
  covered = true,
  update = function(_, _, scene)
    if scene.draw then scene:draw() end
  end,
}

require("brasa.entities.motion")
require("brasa.entities.ticking")
require("brasa.entities.look")
require("brasa.entities.queries")
require("brasa.entities.components")
require("brasa.events")
require("brasa.timer")
require("brasa.cameras")
