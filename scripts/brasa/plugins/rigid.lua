-- Rigid bodies and joints.

local entities = require("brasa.entities")

---@class brasa.Entity
local Entity = entities.Entity

---@type brasa.rigid.forces?
local loaded

---@return brasa.rigid.forces
local function forces()
  loaded = loaded or require("brasa.rigid.forces")
  return loaded
end

---Pushes its rigid body during this tick, at the centre of mass or at the world's point `x, y`.
---@param fx number Mass times pixels a second squared.
---@param fy number
---@param x? number
---@param y? number
function Entity:apply_force(fx, fy, x, y) forces().push(self, "force", fx, fy, x, y) end

---Changes its rigid body's momentum at once, at the centre of mass or at the world's point `x, y`.
---@param jx number Mass times pixels a second.
---@param jy number
---@param x? number
---@param y? number
function Entity:apply_impulse(jx, jy, x, y) forces().push(self, "impulse", jx, jy, x, y) end

---Twists its rigid body clockwise during this tick.
---@param torque number Force times pixels.
function Entity:apply_torque(torque) forces().twist(self, torque) end

---The mass and the area of its rigid body.
---@return number mass
---@return number area In square pixels.
function Entity:get_mass()
  local mass, area = forces().measure(self)
  return mass, area
end

---Fills the shape of its rigid body with the current drawing state.
function Entity:draw_rigid() forces().fill(self) end

---@type brasa.Manifest
return {
  module = "brasa.rigid.plugin",
  dependencies = { "physics" },
  components = { "rigid", "joint", "swept_mass" },
  recipes = { "rigid", "joint" },
  systems = { "rigid", "rigid_results", "draw_rigid" },
}
