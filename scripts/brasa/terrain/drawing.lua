-- Drawing a terrain.

local components = require("brasa.components")
local gfx = require("brasa.gfx")
local grounds = require("brasa.terrain.grounds")
local ribbons = require("brasa.ribbons")
local shaders = require("brasa.shaders")

---@class brasa.terrain.drawing
local drawing = {}

local terrain = components.handle("terrain")

local ribbon = { meshes = {}, top = function(self, point) return self.y - self.heights[point + 1] end }

local function offer(shader, name, value)
  if shader:has(name) then shader:set(name, value) end
end

---@param entity brasa.Entity
function drawing.draw(entity)
  local slot = grounds.slot_of(entity)
  local ground, path = grounds.of(slot), terrain.shader[slot]
  local shader = path ~= "" and shaders.load(path) or shaders.built_in("terrain")
  offer(shader, "color", terrain.color[slot])
  offer(shader, "deep_color", terrain.deep_color[slot] or terrain.color[slot])
  offer(shader, "top_color", terrain.top_color[slot])
  offer(shader, "top", terrain.top[slot])
  offer(shader, "fade", terrain.fade[slot])
  ribbon.x, ribbon.y, ribbon.bottom = entity.x, entity.y, entity.y + ground.bottom
  ribbon.heights, ribbon.step, ribbon.last = ground.heights, ground.step, #ground.heights - 1
  gfx.push()
  gfx.use_shader(shader)
  ribbons.draw(entity, ribbon)
  gfx.pop()
end

function drawing.reset()
  ribbon.meshes, ribbon.heights = {}, nil
end

return drawing
