-- The fields that say what and where an entity is.

local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.entities")
local mistake = require("brasa.mistake")
local timing = require("brasa.timing")

---@class brasa.Entity
---@field kind string The name of its definition. Read-only.
---@field scene brasa.Scene Read-only.
---@field x number Its centre. Inside `draw` it reads interpolated.
---@field y number
---@field vx number Its velocity in pixels a second, by which the engine moves it.
---@field vy number
---@field angle number Clockwise, in radians.
local Entity = entities.Entity

local motions, poses, drawn_at, wrong = host.motions(), host.poses(), host.drawn_at, mistake.wrong
local looks, moved = host.looks(), require("brasa.host.physics").moved
local type, select = type, select

fields.define { name = "kind", get = function(_, entity) return getmetatable(entity).kind end }
fields.define { name = "scene", get = function(_, entity) return getmetatable(entity).scene end }

-- Each field has functions of its own text, because a trace treats the upvalues of such functions as constants.

local function finite(value, what)
  if type(value) ~= "number" or value - value ~= 0 then wrong(what, "a finite number", value) end
  return value
end

fields.define {
  name = "x",
  get = function(slot) return timing.lag == 0 and motions[slot].x or (drawn_at(slot, timing.lag)) end,
  set = function(slot, value)
    motions[slot].x = finite(value, "field 'x'")
    if looks[slot].swept then moved(slot) end
  end,
}
fields.define {
  name = "y",
  get = function(slot) return timing.lag == 0 and motions[slot].y or (select(2, drawn_at(slot, timing.lag))) end,
  set = function(slot, value)
    motions[slot].y = finite(value, "field 'y'")
    if looks[slot].swept then moved(slot) end
  end,
}
fields.define {
  name = "angle",
  get = function(slot) return timing.lag == 0 and poses[slot].angle or (select(3, drawn_at(slot, timing.lag))) end,
  set = function(slot, value) poses[slot].angle = finite(value, "field 'angle'") end,
}
fields.define {
  name = "vx",
  get = function(slot) return motions[slot].vx end,
  set = function(slot, value) motions[slot].vx = finite(value, "field 'vx'") end,
}
fields.define {
  name = "vy",
  get = function(slot) return motions[slot].vy end,
  set = function(slot, value) motions[slot].vy = finite(value, "field 'vy'") end,
}

---Puts the entity at `x, y` without drawing it, or a camera that follows it, sliding there.
---@param x number
---@param y number
function Entity:teleport(x, y)
  local slot = entities.slot_of(self)
  self.x, self.y = finite(x, "argument 'x' of entity:teleport"), finite(y, "argument 'y' of entity:teleport")
  if slot then entities.settle(slot) end
end

local function offset(self, target)
  entities.slot_of(self)
  mistake.expect("target", "table", target)
  return finite(target.x, "'x' of the target") - self.x, finite(target.y, "'y' of the target") - self.y
end

---How far it is to an entity, or anything with `x` and `y`.
---@param target { x: number, y: number }
---@return number
function Entity:distance_to(target)
  local x, y = offset(self, target)
  return (math.sqrt(x * x + y * y))
end

---The direction of an entity, or anything with `x` and `y`: 0 is to the right, and it grows clockwise.
---@param target { x: number, y: number }
---@return number
function Entity:angle_to(target)
  local x, y = offset(self, target)
  return (math.atan2(y, x))
end

---Sets its velocity to `speed` in the direction `angle`, where 0 is to the right.
---@param angle number
---@param speed number
function Entity:move_along(angle, speed)
  entities.slot_of(self)
  finite(angle, "argument 'angle' of entity:move_along")
  finite(speed, "argument 'speed' of entity:move_along")
  self.vx, self.vy = math.cos(angle) * speed, math.sin(angle) * speed
end

---Sets its velocity to `speed` towards a target, or to just enough to arrive there in this tick.
---@param target { x: number, y: number }
---@param speed number
---@return boolean arrives
function Entity:move_toward(target, speed)
  local x, y = offset(self, target)
  local distance, reach = math.sqrt(x * x + y * y), finite(speed, "argument 'speed' of entity:move_toward") * timing.dt
  local rate = distance > math.max(reach, 0) and speed / distance or timing.rate
  self.vx, self.vy = x * rate, y * rate
  return distance <= reach
end
