-- What water does to the bodies in it.

local components = require("brasa.components")
local events = require("brasa.events")
local gravity_of = require("brasa.physics.gravity")
local hulls = require("brasa.water.hulls")
local ids = require("brasa.entities.ids")
local mistake = require("brasa.mistake")
local surface = require("brasa.water.surface")

---@class brasa.water.floating
local floating = { DENSITY = 0.7 }

local water, submerged, rigid = components.handle("water"), components.handle("submerged"), components.handle("rigid")
local abs, min, max, found = math.abs, math.min, math.max, {}

---Something that moves along the surface starts a ripple each time that it has gone this far.
local WAKE_SPACING = 36

local function splash(pool, entity) surface.splash(pool, entity.x, min(abs(entity.vy) / 50, 9)) end

---Drag acts on the speed that a body will have after this tick's `gain`, so that it comes to rest at its true depth.
---@return number kept The share of its speed that it keeps.
local function drag(entity, slot, share, gain, dt)
  local kept, x, y = math.exp(-water.drag[slot] * share * dt), water.current_x[slot], water.current_y[slot]
  entity.vx, entity.vy = x + (entity.vx - x) * kept, y + (entity.vy + gain - y) * kept - gain
  return kept
end

local function push_swept(entity, slot, share, _, dt)
  local fall = gravity_of(entity.scene) * entity.body.gravity_scale * dt
  entity.vy = entity.vy - fall * share * water.density[slot] / (entity:get("buoyant.density") or floating.DENSITY)
  drag(entity, slot, share, fall, dt)
end

---The lift acts at `x`, the centre of the part that is under, which is what rights a raft.
local function push_rigid(entity, slot, share, x, dt)
  local own, mass, area = entity:get_slot(), entity:get_mass()
  local gravity = gravity_of(entity.scene) * rigid.gravity_scale[own]
  local lift = gravity * share * water.density[slot] / (entity:get("buoyant.density") or mass / area)
  entity:apply_force(0, -lift * mass, x, entity.y)
  rigid.spin[own] = rigid.spin[own] * drag(entity, slot, share, (gravity - lift) * dt, dt)
end

---Acts on an entity of which `share` is in a water, unless another water has in this tick.
local function soak(entity, pool, slot, push, share, x, dt)
  local own, entering = entity:get_slot(), not components.has(entity, "submerged")
  if entering then
    components.add(entity, "submerged")
  elseif submerged.seen[own] then
    return
  end
  submerged.share[own], submerged.water[own], submerged.seen[own] = share, pool:get_id(), true
  submerged.wake[own] = submerged.wake[own] + (share < 1 and abs(entity.vx) * dt or 0)
  if submerged.wake[own] > WAKE_SPACING then
    submerged.wake[own] = 0
    surface.splash(pool, entity.x, 1.5)
  end
  if entering and share < 1 then splash(pool, entity) end
  push(entity, slot, share, x, dt)
  if not entering then return end
  local on_water_enter = mistake.callback(entity, "on_water_enter")
  if on_water_enter then on_water_enter(entity, pool) end
  events.emit("water:enter", entity, pool)
end

local function act(pool, slot, dt)
  local w, h = water.w[slot], water.h[slot]
  local left, top = pool.x - w / 2, pool.y - h / 2
  local list = pool.scene:query_rect(left, top, w, h, nil, found)
  for index = 1, #list do
    local entity = list[index]
    local present = entity:is_alive() and components.has(pool, "water")
    local body = present and entity.body
    if body and body.type == "dynamic" and not body.trigger then
      local under = min(entity.y + body.h / 2, top + h) - max(entity.y - body.h / 2, top)
      soak(entity, pool, slot, push_swept, min(max(under / body.h, 0), 1), entity.x, dt)
    elseif present and hulls.floats(entity) then
      local share, x = hulls.under(entity, entity:get_slot(), top)
      soak(entity, pool, slot, push_rigid, share, x, dt)
    end
    list[index] = nil
  end
end

---@param scene brasa.Scene
---@param dt number
function floating.update(scene, dt)
  for pool, slot in scene:query("water"):each() do
    water.time[slot] = water.time[slot] + dt
    act(pool, slot, dt)
  end
  for entity, slot in scene:query("submerged"):each() do
    local seen, pool = submerged.seen[slot], ids.entity(submerged.water[slot])
    submerged.seen[slot] = false
    if not seen then
      components.remove(entity, "submerged")
      if pool and components.has(pool, "water") and entity.y < pool.y then splash(pool, entity) end
      local on_water_exit = mistake.callback(entity, "on_water_exit")
      if on_water_exit then on_water_exit(entity, pool) end
      events.emit("water:exit", entity, pool)
    end
  end
end

return floating
