-- Keeps an emitter in the host for each entity that has the component, and afterwards until its particles are gone.

local components = require("brasa.components")
local entities = require("brasa.entities")
local gfx = require("brasa.gfx")
local host = require("brasa.host.particles")
local host_entities = require("brasa.host.entities")
local mistake = require("brasa.mistake")
local render = require("brasa.host.render")
local sorted_keys = require("brasa.sorted_keys")
local sprites = require("brasa.sprites")
local stages = require("brasa.scenes.stages")
local timing = require("brasa.timing")
local unrolled = require("brasa.traces.unrolled")

---@class brasa.particles.emitters
local emitters = {}

---@class brasa.ParticleSource
---@field handle brasa.host.Emitter
---@field entity brasa.Entity|false False once it has lost the component.
---@field slot integer
---@field warm_up number Seconds that it is yet to run ahead.
---@field once boolean
---@field layer brasa.Layer
---@field blend brasa.Blend
---@field sprite any
---@field visible boolean
---@field tint brasa.Color
---@field opacity number

---@class brasa.Stage
---@field particles? { list: brasa.ParticleSource[], by_slot: table<integer, brasa.ParticleSource>, made: integer }

local emitter, motions, poses = components.handle("emitter"), host_entities.motions(), host_entities.poses()

---The fields that the host takes as they are, with their types.
emitters.EMISSION = { active = "bool", outward = "bool", attached = "bool", shape = "u8", look = "u8", limit = "u32" }
emitters.EMISSION.burst = "u32"
local NUMBERS = "rate interval duration w h life_min life_max speed_min speed_max direction spread inherit gravity_x "
  .. "gravity_y drag radial swirl spin_min spin_max stretch variation"
for name in NUMBERS:gmatch("%S+") do
  emitters.EMISSION[name] = "f64"
end

local names = {}
for index, name in ipairs(sorted_keys(emitters.EMISSION)) do
  names[index] = { name = name }
end
local copy_emission = unrolled("emission, slot", "emission.NAME = emitter.NAME[slot]", names, { emitter = emitter })

---@param entity brasa.Entity
local function own_of(entity) return getmetatable(entity).stage.particles end

---@param entity brasa.Entity
---@param slot integer
---@param only? string|false The one field that has changed.
function emitters.change(entity, slot, only)
  local source = own_of(entity).by_slot[slot]
  if only and emitters.EMISSION[only] then
    source.handle:emission()[only] = emitter[only][slot]
    source.handle:follow_emission()
    return
  end
  copy_emission(source.handle:emission(), slot)
  source.handle:follow_emission()
  source.handle:set_ramps(emitter.sizes[slot], emitter.colors[slot])
  source.layer, source.blend = emitter.layer[slot], emitter.blend[slot]
  source.sprite, source.once = emitter.sprite[slot], emitter.once[slot]
end

---@param entity brasa.Entity
---@param slot integer
function emitters.add(entity, slot)
  local stage = getmetatable(entity).stage
  local own = stage.particles or { list = {}, by_slot = {}, made = 0 }
  stage.particles, own.made = own, own.made + 1
  local handle = host.new_emitter(own.made % 2 ^ 32, motions[slot].x, motions[slot].y)
  local source = {
    handle = handle,
    entity = entity,
    slot = slot,
    warm_up = emitter.warm_up[slot],
    once = false,
    layer = "particle",
    blend = "alpha",
    sprite = false,
    visible = true,
    tint = "#fff",
    opacity = 1,
  }
  own.list[#own.list + 1], own.by_slot[slot] = source, source
  emitters.change(entity, slot)
end

---@param entity brasa.Entity
---@param slot integer
function emitters.remove(entity, slot)
  local own = own_of(entity)
  local source = own and own.by_slot[slot]
  if not source then return end
  local x, y = motions[slot].x, motions[slot].y
  source.handle:place(x, y, 0, x, y)
  source.entity, own.by_slot[slot] = false, nil
end

---@param source brasa.ParticleSource
local function place(source)
  local motion, pose = motions[source.slot], poses[source.slot]
  source.handle:place(motion.x, motion.y, pose.angle, pose.previous_x, pose.previous_y)
end

---@param entity brasa.Entity
---@param count integer
function emitters.emit(entity, count)
  local slot = entities.slot_of(entity)
  mistake.expect("argument 'count' of entity:emit_particles", "number", count)
  if not slot then return end
  local source = own_of(entity) and own_of(entity).by_slot[slot]
  if not source then mistake.raise("this '%s' has no component 'emitter'", entity.kind) end
  place(source)
  source.handle:emit(math.floor(math.min(math.max(count, 0), 2 ^ 30)))
end

---@param slot integer
---@param entity brasa.Entity
---@return integer
function emitters.count(slot, entity)
  local source = own_of(entity) and own_of(entity).by_slot[slot]
  return source and source.handle:count() or 0
end

---@param source brasa.ParticleSource
local function warm_up(source)
  local motion = motions[source.slot]
  source.handle:place(motion.x, motion.y, poses[source.slot].angle, motion.x, motion.y)
  for _ = 1, timing.ticks_in(source.warm_up) do
    source.handle:step(timing.dt, true)
  end
  source.warm_up = 0
end

---@param scene brasa.Scene
---@param dt number
function emitters.update(scene, dt)
  local own, kept = stages.of(scene).particles, 0
  if not own then return end
  local list = own.list
  for index = 1, #list do
    local source = list[index]
    if source.entity and source.warm_up > 0 then warm_up(source) end
    if source.entity then place(source) end
    source.handle:step(dt, source.entity ~= false)
  end
  for index = 1, #list do
    local source = list[index]
    list[index] = nil
    if source.entity or source.handle:count() > 0 then
      kept = kept + 1
      list[kept] = source
    else
      source.handle:destroy()
    end
  end
  -- Dying runs the game's code, which may add emitters or fail, so it waits until the list is whole again.
  for index = 1, kept do
    local source = list[index]
    if source.once and source.entity then
      local alive, spent = source.handle:count()
      if spent and alive == 0 then source.entity:die() end
    end
  end
end

---@param scene brasa.Scene
function emitters.draw(scene)
  local own = stages.of(scene).particles
  if not own then return end
  for index = 1, #own.list do
    local source = own.list[index]
    local entity = source.entity
    if entity then
      source.visible, source.tint, source.opacity = entity.visible, entity.tint, entity.opacity
    end
    if source.visible then
      local sprite = source.sprite
      render.reset_pen(source.layer)
      gfx.color(source.tint, source.opacity)
      gfx.blend(source.blend)
      source.handle:draw(sprite and sprites.image(sprite)[1] or 0, timing.lag)
    end
  end
end

---@param scene brasa.Scene
function emitters.finish(scene)
  local stage = stages.of(scene)
  for _, source in ipairs(stage.particles and stage.particles.list or {}) do
    source.handle:destroy()
  end
  stage.particles = nil
end

return emitters
