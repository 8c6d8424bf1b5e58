-- Bodies, their contacts, queries and the debug view.

local bodies = require("brasa.physics.bodies")
local contacts = require("brasa.physics.contacts")
local gravity_of = require("brasa.physics.gravity")
local groups = require("brasa.physics.groups")
local host = require("brasa.host.physics")
local render = require("brasa.host.render")
local scenes = require("brasa.scenes")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")
local tiles = require("brasa.physics.tiles")
local timing = require("brasa.timing")

require("brasa.physics.queries")

---@class brasa.Scene
---@field gravity number Pulls dynamic bodies down, in pixels a second squared; 0 by default.
---@field show_bodies? boolean Whether bodies, contacts and collision tiles are drawn over the world.
local Scene = scenes.Scene

Scene.gravity = 0

schedule.add {
  name = "begin_bodies",
  group = "setup",
  after = "begin_entities",
  update = function(_, _, scene) bodies.follow_definitions(stages.of(scene)) end,
  exit = function(_, scene)
    host.finish(stages.of(scene).world)
    tiles.forget()
  end,
  destroy = groups.reset,
}

schedule.add {
  name = "physics",
  group = "fixed",
  after = "movement",
  update = function(_, dt, scene)
    local stage = stages.of(scene)
    if stage.has_bodies then contacts.step(stage, dt, gravity_of(scene)) end
  end,
}

schedule.add {
  name = "contacts",
  group = "fixed",
  after = "physics",
  update = function(_, _, scene)
    contacts.tell(stages.of(scene))
    groups.report_unknown()
  end,
}

schedule.add {
  name = "draw_bodies",
  group = "draw",
  after = "draw_entities",
  covered = true,
  update = function(_, _, scene)
    if not scene.show_bodies then return end
    local camera = scene.camera
    local x, y, w, h = camera:visible_area()
    render.reset_pen("world_ui")
    host.draw(stages.of(scene).world, x, y, w, h, 1 / camera.zoom, timing.lag)
  end,
}

---@type brasa.Manifest
return { module = "brasa.components.builtin.body", components = { "body" } }
