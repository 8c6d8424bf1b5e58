-- What both forms of tween share: where one stands in time, and reading and writing the field that it moves.

local components = require("brasa.components")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local timing = require("brasa.timing")

---@class brasa.Stage
---@field steered? brasa.Entity[] The kinematic bodies to which tweens gave a velocity in the last tick.

---@class brasa.tween.course
local course = {}

---Ticks add up to a whole number of seconds only this nearly.
local ROUNDING = 1e-9
local VELOCITIES, slots, is_path, floor = { x = "vx", y = "vy" }, fields.slots, entities.is_attribute, math.floor

---@param elapsed number Seconds since its delay ended.
---@param seconds number Of one pass.
---@param repeats number Passes after the first; below 0 for no end.
---@param yoyo boolean
---@param curve fun(share: number): number
---@return number share Of the way from its start to its goal.
---@return boolean finished
function course.at(elapsed, seconds, repeats, yoyo, curve)
  if seconds <= 0 or (repeats >= 0 and elapsed + ROUNDING >= seconds * (repeats + 1)) then
    return yoyo and repeats % 2 == 1 and 0 or 1, true
  end
  local pass = floor((elapsed + ROUNDING) / seconds)
  local share = math.min(math.max(elapsed / seconds - pass, 0), 1)
  return curve(yoyo and pass % 2 == 1 and 1 - share or share), false
end

---@param from number
---@param to number
---@param share number
---@return number
function course.mix(from, to, share) return share == 1 and to or from + (to - from) * share end

---@param subject table
---@param key string
---@return any
function course.read(subject, key)
  if slots[subject] and is_path[key] then return (components.get(subject, key)) end
  return subject[key]
end

---A kinematic body is sent to its place by its velocity, so that it pushes and carries what it meets.
---@param stage brasa.Stage
---@param subject table
---@param key string
---@param value any
function course.write(stage, subject, key, value)
  if not slots[subject] then
    subject[key] = value
  elseif is_path[key] then
    local rules = components.field(key).rules
    if rules.whole then value = math.min(math.max(floor(value + 0.5), rules.low), rules.high) end
    components.set(subject, key, value)
  elseif VELOCITIES[key] and subject.body and subject.body.type == "kinematic" then
    subject[VELOCITIES[key]] = (value - subject[key]) * timing.rate
    stage.steered = stage.steered or {}
    stage.steered[#stage.steered + 1] = subject
    stage.steered[#stage.steered + 1] = VELOCITIES[key] --[[@as any]]
  else
    subject[key] = value
  end
end

---Stops the bodies that were sent somewhere, which have now arrived.
---@param stage brasa.Stage
function course.halt(stage)
  local steered = stage.steered
  if not steered then return end
  for index = #steered - 1, 1, -2 do
    steered[index][steered[index + 1]], steered[index], steered[index + 1] = 0, nil, nil
  end
end

return course
