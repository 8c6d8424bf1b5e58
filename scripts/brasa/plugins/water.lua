-- Water that bodies float and swim in.

local entities = require("brasa.entities")
local mistake = require("brasa.mistake")
local plugins = require("brasa.plugin")

---@class brasa.Entity
---@field on_water_enter? fun(self: brasa.Entity, water: brasa.Entity) When its body first touches water.
---@field on_water_exit? fun(self: brasa.Entity, water?: brasa.Entity) When it is out again, or the water has gone.
local Entity = entities.Entity

---Starts a ripple on the surface of its component `water`. Bodies make their own.
---@param x number
---@param height? number In pixels; 6 by default.
function Entity:splash(x, height)
  mistake.expect("argument 'x' of entity:splash", "number", x)
  mistake.expect("argument 'height' of entity:splash", "number", height or 6)
  plugins.use("water")
  require("brasa.water.surface").splash(self, x, height or 6)
end

---Draws its component `water`. It is the `draw` of the recipe "water".
function Entity:draw_water()
  plugins.use("water")
  require("brasa.water.drawing").draw(self)
end

---@type brasa.Manifest
return {
  module = "brasa.water.plugin",
  components = { "water", "buoyant", "submerged" },
  recipes = { "water" },
  systems = { "water" },
}
