-- Particles.

local entities = require("brasa.entities")
local plugins = require("brasa.plugin")

---@class brasa.Entity
local Entity = entities.Entity

---Makes its component `emitter` give off particles at once, whether or not it is active.
---@param count integer
function Entity:emit_particles(count)
  plugins.use("particles")
  require("brasa.particles.emitters").emit(self, count)
end

---@type brasa.Manifest
return {
  module = "brasa.particles.plugin",
  components = { "emitter" },
  recipes = { "emitter", "burst" },
  systems = { "particles", "draw_particles" },
}
