-- Rounded boxes and nine-patch images. Neither overlaps itself, so see-through colours stay even.

local gfx = require("brasa.host.gfx")
local host = require("brasa.host.ui")
local stretch = require("brasa.stretch")

---@class brasa.boxes
local boxes = {}

local floor = math.floor

---@param parts number[]
function boxes.color(parts) gfx.color(parts[1], parts[2], parts[3], parts[4]) end

---Fills a rounded box.
---@param parts number[] Its colour.
---@param opacity? number
function boxes.fill(parts, x, y, w, h, radius, opacity)
  if parts[4] <= 0 then return end
  gfx.color(parts[1], parts[2], parts[3], parts[4] * (opacity or 1))
  host.box(x, y, w, h, radius, 0)
end

---Outlines a rounded box.
---@param parts number[] Its colour.
function boxes.outline(parts, x, y, w, h, radius, width)
  if parts[4] <= 0 or width <= 0 then return end
  boxes.color(parts)
  host.box(x, y, w, h, radius, width)
end

---Stretches an image over a rectangle, all but its borders.
---@param patch brasa.Patch
function boxes.nine_patch(patch, x, y, w, h)
  local across, down = patch.across, patch.down
  for cell = 0, 8 do
    if patch[cell + 1] then
      local left, sx = stretch(cell % 3, w, across[1], across[2], across[3])
      local top, sy = stretch(floor(cell / 3), h, down[1], down[2], down[3])
      gfx.draw(patch[cell + 1], x + left, y + top, 0, sx, sy)
    end
  end
end

return boxes
