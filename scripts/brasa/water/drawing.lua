-- Drawing the part of a water that can be seen.

local components = require("brasa.components")
local gfx = require("brasa.gfx")
local sight = require("brasa.sight")
local surface = require("brasa.water.surface")

---@class brasa.water.drawing
local drawing = {}

local water, corners = components.handle("water"), {}

---@param entity brasa.Entity
function drawing.draw(entity)
  local slot = surface.slot_of(entity)
  local x, y, w, h, time = entity.x, entity.y, water.w[slot], water.h[slot], water.time[slot]
  local left, right = sight.span(entity.scene, entity.layer)
  left, right = math.max(left, x - w / 2), math.min(right, x + w / 2)
  local step = math.max(6, (right - left) / 512)
  gfx.color(water.color[slot])
  for from = left, right, step do
    local to = math.min(from + step, right)
    corners[1], corners[2] = from, y - h / 2 + surface.dip(slot, from - x, time)
    corners[3], corners[4] = to, y - h / 2 + surface.dip(slot, to - x, time)
    corners[5], corners[6], corners[7], corners[8] = to, y + h / 2, from, y + h / 2
    gfx.polygon(corners)
  end
end

return drawing
