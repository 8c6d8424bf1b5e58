-- Rounded boxes and nine-patch images. Neither overlaps itself, so see-through colours stay even.

local gfx = require("brasa.host.gfx")
local host = require("brasa.host.ui")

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

---One of three bands across an image: where it starts and how long it is, in the image and on the screen.
local function band(index, first, last, source, start, length)
  local shrink = first + last > length and length / (first + last) or 1
  if index == 1 then return 0, first, start, first * shrink end
  if index == 3 then return source - last, last, start + length - last * shrink, last * shrink end
  return first, source - first - last, start + first * shrink, length - (first + last) * shrink
end

---Stretches an image over a rectangle, all but its borders.
---@param image brasa.Image
---@param slices number[] The left, top, right and bottom borders.
function boxes.nine_patch(image, slices, x, y, w, h)
  local width, height = image:size()
  if slices[1] + slices[2] + slices[3] + slices[4] == 0 then return gfx.draw(image, x, y, 0, w / width, h / height) end
  for cell = 0, 8 do
    local from_x, from_w, to_x, to_w = band(cell % 3 + 1, slices[1], slices[3], width, x, w)
    local from_y, from_h, to_y, to_h = band(floor(cell / 3) + 1, slices[2], slices[4], height, y, h)
    if from_w > 0 and from_h > 0 then
      gfx.draw(image:region(from_x, from_y, from_w, from_h), to_x, to_y, 0, to_w / from_w, to_h / from_h)
    end
  end
end

return boxes
