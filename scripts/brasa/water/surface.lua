-- The shape of a water's surface. It is a function of place and time, so a sea costs no more than a pond.

local components = require("brasa.components")
local entities = require("brasa.entities")
local mistake = require("brasa.mistake")

---@class brasa.water.surface
local surface = {}

local water, abs, sin, exp = components.handle("water"), math.abs, math.sin, math.exp

---A ripple is a packet of waves that runs both ways, in pixels and seconds.
local RIPPLE_LIMIT, RIPPLE_SPEED, RIPPLE_WIDTH, RIPPLE_LIFE = 24, 90, 34, 3

---The slot of an entity that must be water.
---@param entity brasa.Entity
---@return integer
function surface.slot_of(entity)
  if not components.has(entity, "water") then
    mistake.wrong("water", "a living entity with the component 'water'", entity)
  end
  return entities.slot_of(entity) --[[@as integer]]
end

---The field `ripples` lists the place, starting time and height of each. A new one replaces the oldest.
---@param entity brasa.Entity
---@param x number
---@param height number
function surface.splash(entity, x, height)
  local slot = surface.slot_of(entity)
  local ripples = water.ripples[slot] or {}
  local at = math.min(water.next_ripple[slot] % RIPPLE_LIMIT * 3, #ripples)
  ripples[at + 1], ripples[at + 2], ripples[at + 3] = x - entity.x, water.time[slot], height
  water.ripples[slot], water.next_ripple[slot] = ripples, at / 3 + 1
end

---How far the surface lies below its level, at `x` from the water's centre.
---@param slot integer
---@param x number
---@param time number
---@return number
function surface.dip(slot, x, time)
  local phase, ripples = x * 2 * math.pi / water.wave_length[slot], water.ripples[slot]
  local dip = water.wave_height[slot] * (0.6 * sin(phase + time * 1.7) + 0.4 * sin(phase * 2.3 - time * 2.4))
  for at = 1, ripples and #ripples or 0, 3 do
    local age = time - ripples[at + 1]
    local ahead = (abs(x - ripples[at]) - age * RIPPLE_SPEED) / RIPPLE_WIDTH
    if age >= 0 and age < RIPPLE_LIFE and abs(ahead) < 3 then
      local strength = math.min(age * 12, 1) * (1 - age / RIPPLE_LIFE) ^ 3
      dip = dip + ripples[at + 2] * strength * math.cos(ahead * 4) * exp(-ahead * ahead)
    end
  end
  return dip
end

return surface
