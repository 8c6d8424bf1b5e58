-- Hills from noise or a height map.

local entities = require("brasa.entities")
local mistake = require("brasa.mistake")
local plugins = require("brasa.plugin")
local scenes = require("brasa.scenes")

---@class brasa.Entity
local Entity = entities.Entity

---@class brasa.Scene
local Scene = scenes.Scene

---Where the surface of the highest solid terrain, or of a given one, lies at `x`. It is `nil` where there is none.
---@param x number
---@param terrain? brasa.Entity
---@return number? y
---@return number? slope How far it falls for each pixel to the right.
function Scene:ground_at(x, terrain)
  mistake.expect("argument 'x' of scene:ground_at", "number", x)
  plugins.use("terrain")
  local y, slope = require("brasa.terrain.grounds").highest(self, x, terrain)
  return y, slope
end

---Draws its component `terrain` with the current drawing state. It is the `draw` of the recipe "terrain".
function Entity:draw_terrain()
  plugins.use("terrain")
  require("brasa.terrain.drawing").draw(self)
end

---@type brasa.Manifest
return {
  module = "brasa.terrain.plugin",
  components = { "terrain" },
  recipes = { "terrain" },
  systems = { "terrain" },
}
