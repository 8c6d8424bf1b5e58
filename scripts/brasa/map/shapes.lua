-- The outlines of objects.

local reading = require("brasa.map.reading")

---@class brasa.map.shapes
local shapes = {}

local ROUND_CORNERS = 16

---@param node table
---@return string
function shapes.name(node)
  if node.gid then return "tile" end
  for _, name in ipairs { "polygon", "polyline", "point", "ellipse", "text" } do
    if node[name] then return name end
  end
  return node.capsule and "ellipse" or "rectangle"
end

---The corners of a rectangle, clockwise from its top left.
---@return { x: number, y: number }[]
function shapes.rectangle(x, y, w, h)
  return { { x = x, y = y }, { x = x + w, y = y }, { x = x + w, y = y + h }, { x = x, y = y + h } }
end

---@return { x: number, y: number }[]
local function flat_outline(node)
  local shape, points = shapes.name(node), {}
  local w, h = reading.number(node, "width", 0), reading.number(node, "height", 0)
  if shape == "point" then return { { x = 0, y = 0 } } end
  if shape == "ellipse" then
    local radius_x, radius_y = (node.capsule and math.min(w, h) or w) / 2, (node.capsule and math.min(w, h) or h) / 2
    for index = 1, ROUND_CORNERS do
      local cosine, sine = math.cos(index / ROUND_CORNERS * 2 * math.pi), math.sin(index / ROUND_CORNERS * 2 * math.pi)
      local x, y = cosine > 0 and w - radius_x or radius_x, sine > 0 and h - radius_y or radius_y
      points[index] = { x = x + cosine * radius_x, y = y + sine * radius_y }
    end
    return points
  end
  if shape ~= "polygon" and shape ~= "polyline" then return shapes.rectangle(0, 0, w, h) end
  for index, point in ipairs(reading.list(node, shape)) do
    points[index] = { x = reading.number(point, "x"), y = reading.number(point, "y") }
  end
  return points
end

---On an isometric grid, objects are stored along its axes, with a cell as wide as it is high.
---@param grid brasa.MapGrid
local function project(grid, x, y)
  if grid.orientation ~= "isometric" then return x, y end
  return (x - y) * grid.tile_width / grid.tile_height / 2, (x + y) / 2
end

---Where an object lies, from the top-left corner of the box around its grid.
---@param grid brasa.MapGrid
---@param node table
---@return number x
---@return number y
function shapes.position(grid, node)
  local x, y = project(grid, reading.number(node, "x", 0), reading.number(node, "y", 0))
  return grid.orientation == "isometric" and x + math.floor(grid.rows * grid.tile_width / 2) or x, y
end

---An object's outline from its own position, before it is turned.
---@param grid brasa.MapGrid
---@param node table
---@return { x: number, y: number }[]
function shapes.outline(grid, node)
  local points = flat_outline(node)
  for _, point in ipairs(node.text and {} or points) do
    point.x, point.y = project(grid, point.x, point.y)
  end
  return points
end

---Turns points around 0, 0 and then moves them by `x, y`.
---@param points { x: number, y: number }[]
---@return { x: number, y: number }[] points
function shapes.place(points, x, y, angle)
  local cosine, sine = math.cos(angle), math.sin(angle)
  cosine, sine = math.abs(cosine) < 1e-12 and 0 or cosine, math.abs(sine) < 1e-12 and 0 or sine
  for _, point in ipairs(points) do
    point.x, point.y = x + point.x * cosine - point.y * sine, y + point.x * sine + point.y * cosine
  end
  return points
end

---The centre and size of the box around points.
---@param points { x: number, y: number }[]
---@return { x: number, y: number } centre
---@return number w
---@return number h
function shapes.extent(points)
  local first = points[1] or { x = 0, y = 0 }
  local left, top, right, bottom = first.x, first.y, first.x, first.y
  for _, point in ipairs(points) do
    left, top = math.min(left, point.x), math.min(top, point.y)
    right, bottom = math.max(right, point.x), math.max(bottom, point.y)
  end
  return { x = (left + right) / 2, y = (top + bottom) / 2 }, right - left, bottom - top
end

return shapes
