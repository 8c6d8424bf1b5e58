-- The component `joint`: fastening it where it first stands, and giving it to the host in each tick.

local components = require("brasa.components")
local entities = require("brasa.entities")
local host = require("brasa.host.rigid")
local ids = require("brasa.entities.ids")
local ranges = require("brasa.plugin.ranges")

---@class brasa.rigid.joints
local joints = { TYPES = { pivot = 1, weld = 2, slider = 3, rod = 4, rope = 5, spring = 6 } }

local joint, fastening = components.handle("joint"), components.handle("joint_fastening")
local TYPE_NAMES, ROD = { "pivot", "weld", "slider", "rod", "rope", "spring" }, joints.TYPES.rod

joints.validations = ranges {
  { 1, 6, "type" },
  { -1e9, 1e9, "a_x", "a_y", "b_x", "b_y", "min", "max", "motor_speed" },
  { 0, 1e9, "length", "frequency", "damping" },
  { 0, 1e30, "motor_torque", "strength" },
  ["a b"] = function(a, b) return a and a == b and "'a' and 'b' must be two entities" or nil end,
  ["min max"] = function(min, max) return min > max and "'min' must not be above 'max'" or nil end,
}

local function turn(x, y, angle)
  local cosine, sine = math.cos(angle), math.sin(angle)
  return x * cosine - y * sine, x * sine + y * cosine
end

local function to_world(entity, x, y)
  x, y = turn(x, y, entity.angle)
  return entity.x + x, entity.y + y
end

---Notes which points of its bodies a joint holds, and how they lie at rest.
---@param entity brasa.Entity
---@param slot integer
---@param a brasa.Entity
---@param b? brasa.Entity
local function fasten(entity, slot, a, b)
  if not components.has(a, "rigid") then
    error(("the joint '%s' holds a '%s' that has no component 'rigid'"):format(entity.name or entity.kind, a.kind), 0)
  end
  components.add(entity, "joint_fastening")
  fastening.a[slot], fastening.b[slot], fastening.type[slot] = joint.a[slot], joint.b[slot], joint.type[slot]
  fastening.x[slot], fastening.y[slot] = entity.x, entity.y
  fastening.angle[slot] = a.angle - (b and b.angle or 0)
  fastening.axis[slot] = entity.angle - (b and b.angle or 0)
  fastening.a_x[slot], fastening.a_y[slot] = turn(entity.x - a.x, entity.y - a.y, -a.angle)
  local to_x, to_y = entity.x, entity.y
  if b then
    fastening.b_x[slot], fastening.b_y[slot] = turn(entity.x - b.x, entity.y - b.y, -b.angle)
    to_x, to_y = to_world(b, joint.b_x[slot], joint.b_y[slot])
  end
  local x, y = to_world(a, joint.a_x[slot], joint.a_y[slot])
  fastening.length[slot] = math.min(math.sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2), 1e9)
end

---@param entity brasa.Entity
---@param slot integer
---@return boolean
local function is_fastened(entity, slot)
  return components.has(entity, "joint_fastening")
    and fastening.a[slot] == joint.a[slot]
    and fastening.b[slot] == joint.b[slot]
    and fastening.type[slot] == joint.type[slot]
end

---@param world brasa.host.World
---@param entity brasa.Entity
---@param slot integer
function joints.apply(world, entity, slot)
  local a, b = ids.entity(joint.a[slot]), ids.entity(joint.b[slot])
  if (not a and joint.a[slot] ~= 0) or (not b and joint.b[slot] ~= 0) then return entities.Entity.die(entity) end
  if not a then return host.remove_joint(slot) end
  local is_moved = b and (fastening.x[slot] ~= entity.x or fastening.y[slot] ~= entity.y)
  if not is_fastened(entity, slot) or (is_moved and joint.type[slot] < ROD) then fasten(entity, slot, a, b) end
  local points = joint.type[slot] < ROD and fastening or joint
  local b_x, b_y, angle, axis = points.b_x[slot], points.b_y[slot], fastening.angle[slot], fastening.axis[slot]
  if not b then
    b_x, b_y = entity.x, entity.y
  elseif not components.has(b, "rigid") then
    b_x, b_y = to_world(b, b_x, b_y)
    angle, axis = angle + b.angle, axis + b.angle
  end
  host.set_joint(
    world,
    slot,
    TYPE_NAMES[joint.type[slot]],
    ids.slot(joint.a[slot]) or 0,
    ids.slot(joint.b[slot]) or 0,
    points.a_x[slot],
    points.a_y[slot],
    b_x,
    b_y,
    angle,
    axis,
    joint.length[slot] > 0 and joint.length[slot] or fastening.length[slot],
    joint.frequency[slot],
    joint.damping[slot],
    joint.collide[slot]
  )
  host.drive_joint(slot, joint.min[slot], joint.max[slot], joint.motor_speed[slot], joint.motor_torque[slot])
end

---@param entity brasa.Entity
---@param slot integer
function joints.break_if_overloaded(entity, slot)
  local strength = joint.strength[slot]
  if strength > 0 and host.joint_force(slot) > strength then entities.Entity.die(entity) end
end

return joints
