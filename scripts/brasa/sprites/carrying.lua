-- An entity's animations as plain data, for a scene that carries on.

local animators = require("brasa.sprites.animator")
local checks = require("brasa.sprites.checks")
local composite = require("brasa.sprites.composite")
local host = require("brasa.host.animation")
local rigs = require("brasa.sprites.rigs")

---@class brasa.sprites.carrying
local carrying = {}

local RESTART = { restart = true }

---@param animator brasa.AnimatorState
---@return table
local function save_animator(animator)
  local head = animator.head
  return {
    frames = animator.frames,
    prefix = animator.prefix,
    options = { speed = animator.own_speed, loop = animator.own_loop, on_complete = animator.own_complete },
    frame = head.frame,
    remaining = head.remaining,
    paused = head.paused,
    finished = head.finished,
  }
end

---@param animator brasa.AnimatorState
---@param data table
---@param places_only? boolean
local function restore_animator(animator, data, places_only)
  local sheet, head = animator.sheet, animator.head
  if not sheet then return end
  animators.check_options(data.options)
  if data.frames and not places_only then
    animators.perform(animator, sheet:get(data.frames, data.prefix), data.frames, data.prefix, RESTART)
  elseif not places_only then
    animator.frames, animator.current = nil, nil
    animators.bind(animator, sheet, animator.asked)
  end
  local options = data.options
  animator.own_speed, animator.own_loop, animator.own_complete = options.speed, options.loop, options.on_complete
  animators.configure(animator)
  head.frame = checks.value("frame", checks.OFFSET, data.frame)
  head.remaining = checks.value("time", checks.NUMBER, data.remaining)
  head.paused, head.finished, head.fresh = data.paused == true, data.finished == true and not head.loop, false
  host.replace(animator.playhead, animator.current.clip)
end

---@param rig brasa.Composite
---@param layer brasa.SlotAnimator
---@param data table
---@param places_only? boolean
local function restore_layer(rig, layer, data, places_only)
  composite.move(rig, layer.slot.name, data.x, data.y, data.z)
  composite.set_sprite(rig, layer.slot.name, data.sprite)
  restore_animator(layer, data, places_only and layer.following and data.following)
  layer.following = data.following == true
end

---@param rig brasa.Composite
---@param data table
---@param places_only? boolean
local function restore_composite(rig, data, places_only)
  if not places_only then
    rig.frames, rig.machine, rig.leader = nil, nil, nil
  end
  for _, name in ipairs(composite.names(rig)) do
    pcall(restore_layer, rig, rig.by_name[name], data.slots[name], places_only)
  end
  if data.frames and not places_only then
    animators.check_options(data.options)
    rig.frames, rig.prefix = data.frames, checks.value("prefix", checks.STRING, data.prefix)
    rig.options = { speed = data.options.speed, loop = data.options.loop, on_complete = data.options.on_complete }
  end
  rig.settled = false
  composite.gather(rig, false)
end

---@param slot integer
---@return table?
function carrying.save(slot)
  local rig = rigs.by_slot[slot] --[[@as any]]
  if not rig then return nil end
  if not rig.layers then return (save_animator(rig)) end
  local slots = {}
  for name, layer in pairs(rig.by_name) do
    local data = save_animator(layer)
    data.sprite, data.following = layer.own_sprite, layer.following
    data.x, data.y, data.z, slots[name] = layer.own_x, layer.own_y, layer.own_z, data
  end
  return { frames = rig.frames, prefix = rig.prefix, options = rig.options, slots = slots }
end

---The game may have changed since the data was saved. An animation or a slot that no longer fits stays as it is.
---@param slot integer
---@param data any
---@param places_only? boolean Whether it already plays the right animation.
function carrying.restore(slot, data, places_only)
  local rig = rigs.by_slot[slot] --[[@as any]]
  if rig then pcall(rig.layers and restore_composite or restore_animator, rig, data, places_only) end
end

return carrying
