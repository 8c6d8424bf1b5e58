-- Checking the component `rigid`, and giving it to the host.

local components = require("brasa.components")
local groups = require("brasa.physics.groups")
local host = require("brasa.host.rigid")
local ranges = require("brasa.plugin.ranges")
local types = require("brasa.host.types")
local values = require("brasa.components.values")

---@class brasa.rigid.shapes
local shapes = { TYPES = { dynamic = 1, static = 2, kinematic = 3 } }

local rigid = components.handle("rigid")
local SIZE, CORNERS, TYPE_NAMES = types.RIGID_SIZE_LIMIT, types.RIGID_CORNER_LIMIT, { "dynamic", "static", "kinematic" }

---@param points any
---@return string? problem
local function check_points(points)
  local count = type(points) == "table" and #points or 0
  if count % 2 == 1 or count < 6 or count > CORNERS * 2 then
    return ("'points' must be the x and y of 3 to %d corners"):format(CORNERS)
  end
  for index = 1, count do
    if type(points[index]) ~= "number" or not (math.abs(points[index]) <= SIZE) then
      return ("'points' must be numbers from -%d to %d"):format(SIZE, SIZE)
    end
  end
  local left, right = 0, 0
  for from = 1, count, 2 do
    local x, y, to = points[from], points[from + 1], (from + 1) % count + 1
    local dx, dy = points[to] - x, points[to + 1] - y
    local length = math.sqrt(dx * dx + dy * dy)
    for corner = 1, length > 0 and count or 0, 2 do
      local side = (dx * (points[corner + 1] - y) - dy * (points[corner] - x)) / length
      left, right = math.max(left, -side), math.max(right, side)
    end
  end
  if math.min(left, right) > 1e-6 then
    return "'points' must go round a convex polygon: weld several for another shape"
  end
  return math.max(left, right) < 0.2 and "'points' must enclose an area" or nil
end

---@param names any
---@param what string
---@param default integer
---@return integer
local function mask_of(names, what, default) return names and groups.mask(what, names) or default end

shapes.validations = ranges {
  { 0.2, SIZE, "w", "h" },
  { 1e-6, 1e6, "density" },
  { 0, 1e15, "mass" },
  { 0, 1e6, "friction", "damping", "spin_damping" },
  { 0, 1, "bounce" },
  { -1e6, 1e6, "gravity_scale" },
  { 1, 3, "type" },
  radius = function(radius)
    if radius ~= 0 and not (radius >= 0.1 and radius <= SIZE) then
      return ("'radius' must be 0, or from 0.1 to %d"):format(SIZE)
    end
  end,
  points = function(points) return points and check_points(points) or nil end,
  mask = function(names) mask_of(names, "'rigid.mask'", 0) end,
  ignore = function(names) mask_of(names, "'rigid.ignore'", 0) end,
}

---Makes the adapter of a field that is a list, so that a scene file can write it as words.
---@param name string
---@return fun(value: any): table
function shapes.list(name)
  return function(value) return { [name] = type(value) == "string" and values.split(value) or value } end
end

local box = { 0, 0, 0, 0, 0, 0, 0, 0 }

local MATERIAL = { friction = true, bounce = true, gravity_scale = true, damping = true, spin_damping = true }

---@param entity brasa.Entity
---@param slot integer
local function set_body(entity, slot)
  local stage, x, y, points = getmetatable(entity).stage, rigid.w[slot] / 2, rigid.h[slot] / 2, rigid.points[slot]
  box[1], box[2], box[3], box[4], box[5], box[6], box[7], box[8] = -x, -y, x, -y, x, y, -x, y
  local ignored = mask_of(rigid.ignore[slot], "'rigid.ignore'", 0)
  host.set_body(
    stage.world,
    slot,
    TYPE_NAMES[rigid.type[slot]],
    points and 0 or rigid.radius[slot],
    points or box,
    rigid.density[slot],
    rigid.mass[slot],
    rigid.fixed_rotation[slot],
    rigid.sensor[slot],
    groups.join("'rigid.group'", rigid.group[slot]),
    bit.band(mask_of(rigid.mask[slot], "'rigid.mask'", groups.ALL), bit.bnot(ignored))
  )
  stage.has_bodies = true
end

---@param entity brasa.Entity
---@param slot integer
---@param only string|false The one field that has changed.
function shapes.apply(entity, slot, only)
  if only == "spin" then return end -- it is handed over on each tick
  if not MATERIAL[only] then set_body(entity, slot) end
  host.set_material(
    slot,
    rigid.friction[slot],
    rigid.bounce[slot],
    rigid.gravity_scale[slot],
    rigid.damping[slot],
    rigid.spin_damping[slot]
  )
end

return shapes
