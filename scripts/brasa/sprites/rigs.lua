-- Gives each entity whose sprite is a sheet an animator, and each whose sprite is a composition a composite.

local animators = require("brasa.sprites.animator")
local composite = require("brasa.sprites.composite")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.animation")
local library = require("brasa.sprites.library")
local mistake = require("brasa.mistake")
local stages = require("brasa.scenes.stages")

---@class brasa.rigs
---@field by_slot table<integer, brasa.AnimatorState|brasa.Composite|false>
local rigs = { by_slot = {} }

local by_slot, looks = rigs.by_slot, require("brasa.host.entities").looks()

---What each rig was made from.
---@type table<integer, brasa.Resolved|false>
local sources = {}

---The library's version that every entity has.
local followed = library.version

---@param slot integer
local function free(slot)
  local rig = by_slot[slot]
  if not rig then return end
  by_slot[slot], sources[slot] = false, false
  if rig.layers then
    composite.free(rig --[[@as brasa.Composite]])
  else
    animators.free(rig --[[@as brasa.AnimatorState]])
  end
end

entities.on_remove("sprites", free)

---@param slot integer
---@param sprite? brasa.Sprite|false
---@param entity brasa.Entity
function rigs.set(slot, sprite, entity)
  local found = sprite and library.resolve(sprite)
  if not found or not (found.sheet or found.slots) then
    local image = sprite and library.picture(sprite)
    free(slot)
    looks[slot].image = image and image[1] or 0
    return
  end
  if found == sources[slot] then return end
  if by_slot[slot] and (by_slot[slot].layers == nil) ~= (found.slots == nil) then free(slot) end
  if found.slots then
    by_slot[slot], looks[slot].image = by_slot[slot] or composite.new(entity, slot), 0
    composite.bind(by_slot[slot] --[[@as brasa.Composite]], found.slots)
  else
    by_slot[slot] = by_slot[slot] or animators.new(entity, host.add(slot, false))
    animators.bind(by_slot[slot] --[[@as brasa.AnimatorState]], found.sheet, found.start)
  end
  sources[slot] = found
end

---Shows edits to sheets and compositions on every live entity. After an error it can be called again.
function rigs.follow_edits()
  if followed == library.version then return end
  local version = library.version
  for _, stage in ipairs(stages.stack) do
    for _, group in ipairs(stage.groups) do
      for _, entity in ipairs(group.members) do
        local slot = fields.slots[entity]
        if by_slot[slot] then rigs.set(slot, fields.value(entity, "sprite"), entity) end
      end
    end
  end
  followed = version
end

---A living entity's rig. One without any is an error.
---@param slot integer
---@param entity brasa.Entity
---@return any
function rigs.of(slot, entity)
  return by_slot[slot]
    or mistake.raise(
      "this '%s' cannot be animated: its sprite is %s, not a sheet or a composition",
      getmetatable(entity).kind,
      mistake.describe(fields.value(entity, "sprite"))
    )
end

---A living entity's composite. One without any is an error.
---@param slot integer
---@param entity brasa.Entity
---@return brasa.Composite
function rigs.composite_of(slot, entity)
  local rig = by_slot[slot]
  if not (rig and rig.layers) then
    mistake.raise("this '%s' has no slots: its sprite is not a composition", getmetatable(entity).kind)
  end
  return rig --[[@as brasa.Composite]]
end

---The animator whose completion stands for the entity's whole sprite, if it has one.
---@param slot integer
---@return brasa.AnimatorState?
function rigs.leader(slot)
  local rig = by_slot[slot] --[[@as any]]
  return rig and (rig.leader or not rig.layers and rig) or nil
end

---Plays a machine's state.
---@param slot integer
---@param entity brasa.Entity
---@param frames brasa.Frames
---@param name string
---@param options brasa.PlayOptions
---@param machine brasa.StateListener
function rigs.perform(slot, entity, frames, name, options, machine)
  local rig = rigs.of(slot, entity)
  if rig.layers then
    rig.settled = false
    composite.perform(rig, frames, name, options, machine)
  else
    animators.perform(rig, rig.sheet:get(frames, name), frames, name, options, machine)
  end
end

---Stops telling a machine of the entity's animation, which plays on.
---@param slot integer
function rigs.release(slot)
  local rig = by_slot[slot] --[[@as any]]
  if not rig then return end
  rig.machine = nil
  for index = 1, rig.layers and #rig.layers or 0 do
    rig.layers[index].machine = nil
  end
end

---Advances a scene's animations and runs their callbacks.
---@param stage brasa.Stage
---@param dt number
function rigs.advance(stage, dt)
  host.advance(stage.world, dt)
  animators.dispatch(true)
end

---Forgets the slots of a game that has ended.
function rigs.clear()
  for _, list in ipairs { by_slot, sources, animators.by_playhead } do
    require("table.clear")(list)
  end
end

return rigs
