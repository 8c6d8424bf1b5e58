-- The methods of an entity that has a rigid body.

local components = require("brasa.components")
local entities = require("brasa.entities")
local host = require("brasa.host.rigid")
local mistake = require("brasa.mistake")
local timing = require("brasa.timing")

---@class brasa.rigid.forces
local forces = {}

local rigid, expect = components.handle("rigid"), mistake.expect

---@param method string
---@param ... string
local function words_for(method, ...)
  local words = {}
  for index, name in ipairs { ... } do
    words[index] = ("argument '%s' of entity:%s"):format(name, method)
  end
  return words
end

local WORDS = {
  force = words_for("apply_force", "fx", "fy", "x", "y"),
  impulse = words_for("apply_impulse", "jx", "jy", "x", "y"),
}

---@param entity brasa.Entity
---@param how "force"|"impulse"
---@param along_x number
---@param along_y number
---@param x? number
---@param y? number
function forces.push(entity, how, along_x, along_y, x, y)
  local slot, words, centred = entities.slot_of(entity), WORDS[how], x == nil and y == nil
  expect(words[1], "number", along_x)
  expect(words[2], "number", along_y)
  if not centred then
    expect(words[3], "number", x)
    expect(words[4], "number", y)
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
