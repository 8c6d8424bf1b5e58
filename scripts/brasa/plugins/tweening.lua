-- Moving any field to a value over time.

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

---@type brasa.Manifest
return { module = "brasa.tween.plugin", components = { "tween" }, recipes = { "tween" }, systems = { "tweens" } }
