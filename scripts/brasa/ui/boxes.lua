-- Rounded boxes and nine-patch images. Neither overlaps itself, so see-through colours stay even.

local gfx = require("brasa.host.gfx")
local host = require("brasa.host.ui")
local images = require("brasa.images")

---@class brasa.boxes
local boxes = {}

local floor, min, max = math.floor, math.min, math.max
local RADIUS_LIMIT, THICKNESS_LIMIT = 96, 16

---Device pixels for each unit.
local scale = 1

---Pictures of a top-left corner, made at the size in device pixels at which they show.
---@type table<integer, brasa.Image>
local corners = {}

local function snap(value) return floor(value * scale + 0.5) / scale end

local function new_corner(radius, thickness)
  local corner = images.paint(radius, radius, function(x, y)
    local depth = radius - math.sqrt((radius - x - 0.5) ^ 2 + (radius - y - 0.5) ^ 2) + 0.5
    return 1, 1, 1, max(0, min(depth, 1)) - (thickness > 0 and max(0, min(depth - thickness, 1)) or 0)
  end)
  corner:set_filter("nearest")
  corners[thickness * (RADIUS_LIMIT + 1) + radius] = corner
  return corner
end

---Call it before drawing, once the layer and transform are set.
function boxes.begin() scale = host.pixel_scale() end

---@param parts number[]
function boxes.color(parts) gfx.color(parts[1], parts[2], parts[3], parts[4]) end

---@return number radius What it came to, in units.
local function draw_corners(left, top, right, bottom, radius, thickness)
  local pixels = floor(min(radius * scale + 0.5, min(right - left, bottom - top) * scale / 2 + 0.01, RADIUS_LIMIT))
  if pixels < 1 or pixels < thickness or thickness > THICKNESS_LIMIT then return 0 end
  local corner, unit = corners[thickness * (RADIUS_LIMIT + 1) + pixels] or new_corner(pixels, thickness), 1 / scale
  gfx.draw(corner, left, top, 0, unit, unit)
  gfx.draw(corner, right, top, 0, -unit, unit)
  gfx.draw(corner, left, bottom, 0, unit, -unit)
  gfx.draw(corner, right, bottom, 0, -unit, -unit)
  return pixels * unit
end

---Fills a rounded box.
---@param parts number[] Its colour.
---@param opacity? number
function boxes.fill(parts, x, y, w, h, radius, opacity)
  if parts[4] <= 0 or w <= 0 or h <= 0 then return end
  local left, top, right, bottom = snap(x), snap(y), snap(x + w), snap(y + h)
  gfx.color(parts[1], parts[2], parts[3], parts[4] * (opacity or 1))
  radius = draw_corners(left, top, right, bottom, radius, 0)
  gfx.rect(left, top + radius, right - left, bottom - top - 2 * radius)
  if radius == 0 then return end
  gfx.rect(left + radius, top, right - left - 2 * radius, radius)
  gfx.rect(left + radius, bottom - radius, right - left - 2 * radius, radius)
end

---Outlines a rounded box, inside its edge and at least one device pixel thick.
---@param parts number[] Its colour.
function boxes.outline(parts, x, y, w, h, radius, width)
  if parts[4] <= 0 or width <= 0 then return end
  local left, top, right, bottom = snap(x), snap(y), snap(x + w), snap(y + h)
  local thickness = max(1, floor(min(width, w / 2, h / 2) * scale + 0.5))
  boxes.color(parts)
  radius, width = draw_corners(left, top, right, bottom, radius, thickness), thickness / scale
  local inset = max(radius, width)
  gfx.rect(left + radius, top, right - left - 2 * radius, width)
  gfx.rect(left + radius, bottom - width, right - left - 2 * radius, width)
  gfx.rect(left, top + inset, width, bottom - top - 2 * inset)
  gfx.rect(right - width, top + inset, width, bottom - top - 2 * inset)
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

---Forgets the pictures, which end with the game.
function boxes.reset() corners = {} end

return boxes
