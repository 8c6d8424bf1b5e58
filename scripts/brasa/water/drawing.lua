-- Drawing a water.

local components = require("brasa.components")
local gfx = require("brasa.gfx")
local ribbons = require("brasa.ribbons")
local shaders = require("brasa.shaders")
local surface = require("brasa.water.surface")

---@class brasa.water.drawing
local drawing = {}

local water = components.handle("water")

---The most pixels that one straight piece of the surface spans.
local STEP = 6

local ribbon = { meshes = {} }

function ribbon:top(point) return self.level + surface.dip(self.slot, (point - self.last / 2) * self.step, self.time) end

---@param entity brasa.Entity
function drawing.draw(entity)
  local slot, shader = surface.slot_of(entity), shaders.built_in("water")
  local w, h = water.w[slot], water.h[slot]
  ribbon.x, ribbon.level, ribbon.bottom = entity.x - w / 2, entity.y - h / 2, entity.y + h / 2
  ribbon.slot, ribbon.time, ribbon.last = slot, water.time[slot], math.ceil(w / STEP)
  ribbon.step = w / ribbon.last
  shader:set("color", water.color[slot])
  shader:set("surface_color", water.surface_color[slot])
  shader:set("clarity", water.clarity[slot])
  shader:set("reflection", water.reflection[slot])
  shader:set("sway", math.min(water.wave_height[slot], 2))
  shader:set("level", ribbon.level)
  shader:set("time", ribbon.time)
  gfx.push()
  gfx.use_shader(shader)
  ribbons.draw(entity, ribbon)
  gfx.pop()
end

function drawing.reset() ribbon.meshes = {} end

return drawing
