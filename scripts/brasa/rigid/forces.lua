-- The methods of an entity that has a rigid body.

local components = require("brasa.components")
local entities = require("brasa.entities")
local host = require("brasa.host.rigid")
local mistake = require("brasa.mistake")
local timing = require("brasa.timing")
local words_for = require("brasa.physics.arguments")

---@class brasa.rigid.forces
local forces = {}

local rigid, expect = components.handle("rigid"), mistake.expect

local FORCE, IMPULSE = words_for("entity:apply_force"), words_for("entity:apply_impulse")

---@param entity brasa.Entity
---@param how "force"|"impulse"
---@param along_x number
---@param along_y number
---@param x? number
---@param y? number
function forces.push(entity, how, along_x, along_y, x, y)
  local slot, words, centred = entities.slot_of(entity), how == "force" and FORCE or IMPULSE, x == nil and y == nil
  expect(how == "force" and words.fx or words.jx, "number", along_x)
  expect(how == "force" and words.fy or words.jy, "number", along_y)
  if not centred then
    expect(words.x, "number", x)
    expect(words.y, "number", y)
  end
  if not slot then return end
  local before = host.spin(slot)
  host.push(slot, how == "impulse", along_x, along_y, 0, centred, x or 0, y or 0)
  rigid.spin[slot] = rigid.spin[slot] - before + host.spin(slot)
end

---@param entity brasa.Entity
---@param torque number
function forces.twist(entity, torque)
  local slot = entities.slot_of(entity)
  expect("argument 'torque' of entity:apply_torque", "number", torque)
  if slot then host.push(slot, false, 0, 0, torque, true, 0, 0) end
end

---@param entity brasa.Entity
---@return number mass
---@return number area
function forces.measure(entity)
  local slot = entities.slot_of(entity)
  if not slot then return 0, 0 end
  local mass, area = host.measure(slot)
  return mass, area
end

---@param entity brasa.Entity
function forces.fill(entity) host.fill(entities.slot_of(entity) or 0, timing.lag) end

return forces
