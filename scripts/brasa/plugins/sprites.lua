-- An entity's sprite and its animation. The modules behind them load when a game first needs more than a picture.

local carried = require("brasa.save.carried")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local images = require("brasa.images")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")

---@class brasa.Entity
---@field sprite? brasa.Sprite|false What the engine draws for it.
local Entity = entities.Entity

local looks, slot_of = require("brasa.host.entities").looks(), entities.slot_of

---@type brasa.rigs, brasa.composite, brasa.animators
local rigs, composite, animators

local function load_rigs()
  rigs = require("brasa.sprites.rigs")
  composite, animators = require("brasa.sprites.composite"), require("brasa.sprites.animator")
  return rigs
end

---@type table<any, boolean>
local is_picture = setmetatable({}, {
  __index = function(known, sprite)
    if type(sprite) ~= "string" then return false end
    known[sprite] = sprite:find("^[^#]*%.png$") ~= nil
    return known[sprite]
  end,
})

fields.define {
  name = "sprite",
  follows = true,
  set = function(slot, sprite, entity)
    if not rigs and is_picture[sprite] then
      looks[slot].image = images.load(sprite)[1]
    else
      (rigs or load_rigs()).set(slot, sprite, entity)
    end
  end,
}

---Plays an animation, a frame or a range; in a composition, on each slot that has it. The current one goes on.
---@param name string
---@param options? brasa.PlayOptions
function Entity:play(name, options)
  local slot = slot_of(self)
  if not slot then return end
  local rig = (rigs or load_rigs()).of(slot, self)
  if rig.layers then
    composite.play(rig, name, options)
  else
    if name == nil then mistake.wrong("animation", "a name", name) end
    rig:play(name, options)
  end
end

---What controls the entity's animation, or one slot's. A dead entity's does nothing.
---@param slot_name? string Without one, a composition's controls all its slots together.
---@return brasa.Animator
function Entity:animator(slot_name)
  local slot = slot_of(self)
  if not rigs then load_rigs() end
  if slot and slot_name ~= nil then return (composite.layer(rigs.composite_of(slot, self), slot_name)) end
  local rig = slot and rigs.of(slot, self) or animators.new(self, 0)
  return rig.layers and (rig.ensemble or require("brasa.sprites.ensemble").of(rig)) or rig
end

---Mirrors the sprite, by the signs of `scale_x` and `scale_y`. `nil` leaves a direction as it is.
---@param horizontally? boolean
---@param vertically? boolean
function Entity:flip(horizontally, vertically)
  slot_of(self)
  if horizontally ~= nil then
    mistake.expect("argument 'horizontally' of entity:flip", "boolean", horizontally)
    if (self.scale_x < 0) ~= horizontally then self.scale_x = -self.scale_x end
  end
  if vertically ~= nil then
    mistake.expect("argument 'vertically' of entity:flip", "boolean", vertically)
    if (self.scale_y < 0) ~= vertically then self.scale_y = -self.scale_y end
  end
end

---@param entity brasa.Entity
---@return brasa.Composite? composite None if it is dead.
local function composite_of(entity)
  local slot = slot_of(entity)
  return slot and (rigs or load_rigs()).composite_of(slot, entity)
end

---Plays an animation on each of several slots, as in `{ body = "walk", head = "blink" }`.
---@param animations table<string, string>
function Entity:play_slots(animations)
  local found = composite_of(self)
  mistake.expect("argument of entity:play_slots", "table", animations)
  if found then composite.play_slots(found, animations) end
end

---Changes what one slot shows on this entity. `false` empties it, and `nil` goes back to the definition's.
---@param slot_name string
---@param sprite? brasa.Sprite|false A frame or an animation of the slot's group, or any other sprite.
function Entity:set_slot(slot_name, sprite)
  local found = composite_of(self)
  if found then composite.set_sprite(found, slot_name, sprite) end
end

---Moves one slot on this entity. What is left out goes back to the definition's.
---@param slot_name string
---@param x? number
---@param y? number
---@param z? number
function Entity:move_slot(slot_name, x, y, z)
  local found = composite_of(self)
  if found then composite.move(found, slot_name, x, y, z) end
end

---The names of its composition's slots, back to front.
---@return string[]
function Entity:slot_names()
  local found = composite_of(self)
  return found and composite.names(found) or {}
end

---A copy of a slot's definition, with what this entity has changed.
---@param slot_name string
---@return brasa.SlotDefinition?
function Entity:slot_definition(slot_name)
  local found = composite_of(self)
  if not found then return nil end
  local layer = composite.layer(found, slot_name)
  local copy = loading.copy(layer.slot.definition)
  copy.x, copy.y, copy.z = layer.own_x or copy.x or 0, layer.own_y or copy.y or 0, layer.own_z or copy.z or 0
  if layer.own_sprite ~= nil then copy.sprite = layer.own_sprite end
  return copy
end

carried.add {
  name = "animation",
  of = "entity",
  save = function(entity) return rigs and require("brasa.sprites.carrying").save(fields.slots[entity]) end,
  restore = function(entity, data) require("brasa.sprites.carrying").restore(fields.slots[entity], data) end,
}

schedule.add {
  name = "follow_sprites",
  group = "setup",
  after = "begin_entities",
  update = function()
    if rigs then rigs.follow_edits() end
  end,
  destroy = function()
    local library = package.loaded["brasa.sprites.library"]
    if library then library.clear() end
    local loaded_rigs = package.loaded["brasa.sprites.rigs"]
    if loaded_rigs then loaded_rigs.clear() end
  end,
}

schedule.add {
  name = "animation",
  group = "simulation",
  update = function(_, dt, scene)
    if rigs then rigs.advance(stages.of(scene), dt) end
  end,
}
