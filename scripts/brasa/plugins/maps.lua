-- A scene's tile map. The modules in brasa.map are loaded only when a game has one.

local carried = require("brasa.save.carried")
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
