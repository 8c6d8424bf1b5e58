-- Drawing the part of a terrain that can be seen.

local components = require("brasa.components")
local gfx = require("brasa.gfx")
local grounds = require("brasa.terrain.grounds")
local sight = require("brasa.sight")

---@class brasa.terrain.drawing
local drawing = {}

local terrain, floor, min, max = components.handle("terrain"), math.floor, math.min, math.max

---Seen from far away, columns are skipped so that no more than this are drawn.
local COLUMN_LIMIT = 2048

local corners = { 0, 0, 0, 0, 0, 0, 0, 0 }

local function fill(left, right, top_left, top_right, bottom_left, bottom_right)
  corners[1], corners[2], corners[3], corners[4] = left, top_left, right, top_right
  corners[5], corners[6], corners[7], corners[8] = right, bottom_right, left, bottom_left
  gfx.polygon(corners)
end

---@param entity brasa.Entity
function drawing.draw(entity)
  local slot = grounds.slot_of(entity)
  local ground, x, y, top = grounds.of(slot), entity.x, entity.y, terrain.top[slot]
  local heights, step = ground.heights, ground.step
  local left, right = sight.span(entity.scene, entity.layer)
  local first, last = max(floor((left - x) / step), 0), min(floor((right - x) / step) + 1, #heights - 1)
  local stride = max(math.ceil((last - first) / COLUMN_LIMIT), 1)
  for pass = 1, top > 0 and 2 or 1 do
    gfx.color(pass == 1 and terrain.color[slot] or terrain.top_color[slot])
    for from = first, last - 1, stride do
      local to = min(from + stride, last)
      local a, b, bottom = y - heights[from + 1], y - heights[to + 1], y + ground.bottom
      fill(x + from * step, x + to * step, a, b, pass == 1 and bottom or a + top, pass == 1 and bottom or b + top)
    end
  end
end

return drawing
