-- Moving any field to a value over time.

local carried = require("brasa.save.carried")
local entities = require("brasa.entities")
local plugins = require("brasa.plugin")
local scenes = require("brasa.scenes")
local stages = require("brasa.scenes.stages")

---@class brasa.Entity
local Entity = entities.Entity

---@class brasa.Scene
local Scene = scenes.Scene

---@return brasa.tween
local function tweens()
  plugins.use("tweening")
  return require("brasa.tween")
end

---Moves its fields, or its components', to these numbers or colours. It stops if the entity dies.
---@param goals table<string, number|brasa.Color>
---@param seconds number
---@param options? brasa.TweenOptions
---@return brasa.Tween
function Entity:tween(goals, seconds, options)
  return (tweens().start(entities.stage_of(self), self, goals, seconds, options))
end

---Moves the fields of any table, such as the scene or its camera, to these numbers or colours.
---@param subject table
---@param goals table<string, number|brasa.Color>
---@param seconds number
---@param options? brasa.TweenOptions
---@return brasa.Tween
function Scene:tween(subject, goals, seconds, options)
  return (tweens().start(stages.of(self), subject, goals, seconds, options))
end

carried.pending.tween = {
  class = function() return tweens().Tween end,
  list = function(stage)
    local list = {}
    for _, tween in ipairs(stage.tweens or {}) do
      if tween:is_running() then table.insert(list, tween) end
    end
    return list
  end,
  identify = function(tween) return tweens().identify(tween) end,
  install = function(stage, list)
    if list[1] or stage.tweens then tweens().install(stage, list) end
  end,
}

-- A kinematic body that a tween has just sent somewhere must still stop there.
carried.add {
  name = "steered",
  of = "scene",
  save = function(scene) return stages.of(scene).steered end,
  restore = function(scene, saved)
    local steered = {}
    for index = 1, table.maxn(saved), 2 do
      if saved[index] then
        steered[#steered + 1], steered[#steered + 2] = saved[index], saved[index + 1]
        tweens()
      end
    end
    stages.of(scene).steered = steered
  end,
}

---@type brasa.Manifest
return { module = "brasa.tween.plugin", components = { "tween" }, recipes = { "tween" }, systems = { "tweens" } }
