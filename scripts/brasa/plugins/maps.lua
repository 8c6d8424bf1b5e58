-- A scene's tile map. The modules in brasa.map are loaded only when a game has one.

local carried = require("brasa.save.carried")
local entities = require("brasa.entities")
local scenes = require("brasa.scenes")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")

---@class brasa.Scene
---@field map? brasa.Map What `load_map` last loaded.
local Scene = scenes.Scene

---Loads a Tiled or LDtk file, or a table, and spawns its objects. It replaces the scene's map and what that spawned.
---@param map string|brasa.MapTable
---@param options? brasa.MapOptions
---@return brasa.Map
function Scene:load_map(map, options) return (require("brasa.map").load(stages.of(self), map, options)) end

---@class brasa.Entity
---@field followed_path? { x: number, y: number }[] What `follow_path` was last given.
---@field followed_step? integer The place in it of the point for which the entity is heading.
local Entity = entities.Entity

---Sets its velocity to go along a list of points, such as `map:find_path` gives, at `speed`. Call it on each tick.
---@param path? { x: number, y: number }[] Another list starts from its first point, and `nil` stops the entity.
---@param speed number
---@param within? number How near to a point counts as reaching it, for a body that may be kept from it; 0 by default.
---@return boolean arrived Whether it has reached the last point, and stopped.
function Entity:follow_path(path, speed, within) return (require("brasa.map.following")(self, path, speed, within or 0)) end

schedule.add {
  name = "map",
  group = "fixed",
  before = "physics",
  update = function(_, dt, scene)
    local state = stages.of(scene).map
    if not state then return end
    state.time = state.time + dt
    state.built.host:settle()
  end,
  exit = function(_, scene)
    local stage = stages.of(scene)
    if stage.map then require("brasa.map").unload(stage) end
  end,
}

schedule.add {
  name = "draw_map",
  group = "draw",
  before = "draw_scene",
  covered = true,
  update = function(_, _, scene)
    local state = stages.of(scene).map
    if state then state.draw(state) end
  end,
}

carried.add {
  name = "map",
  of = "scene",
  save = function(scene)
    local state = stages.of(scene).map
    return state and require("brasa.map").save(state)
  end,
  restore = function(scene, saved) require("brasa.map").restore(stages.of(scene), saved) end,
}
