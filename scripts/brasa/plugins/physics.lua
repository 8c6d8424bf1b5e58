-- Bodies, their contacts, queries and the debug view.

local bodies = require("brasa.physics.bodies")
local contacts = require("brasa.physics.contacts")
local groups = require("brasa.physics.groups")
local host = require("brasa.host.physics")
local mistake = require("brasa.mistake")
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

local GRAVITY_LIMIT = 1e9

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
    if not stage.has_bodies then return end
    local gravity = scene.gravity
    if type(gravity) ~= "number" or not (gravity >= -GRAVITY_LIMIT and gravity <= GRAVITY_LIMIT) then
      local place, shown = scenes.registry.places[stage.name] or "", mistake.describe(gravity)
      error(("%sbad scene field 'gravity': expected a number from -1e9 to 1e9, got %s"):format(place, shown), 0)
    end
    contacts.step(stage, dt, gravity)
  end,
}

schedule.add {
  name = "contacts",
  group = "fixed",
  after = "physics",
  update = function(_, _, scene) contacts.tell(stages.of(scene)) end,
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
