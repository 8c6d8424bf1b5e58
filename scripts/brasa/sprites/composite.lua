-- One entity's composition: an animator for each slot, and playing on all of them as one.

local Sheet = require("brasa.sprites.sheet")
local animators = require("brasa.sprites.animator")
local host = require("brasa.host.animation")
local library = require("brasa.sprites.library")
local mistake = require("brasa.mistake")

---@class brasa.SlotAnimator: brasa.AnimatorState
---@field slot brasa.Slot
---@field own_sprite? brasa.Sprite|false
---@field own_x? number
---@field own_y? number
---@field own_z? number
---@field rank integer Its place in the definition, which settles a tie of `z`.

---@class brasa.Composite
---@field entity brasa.Entity
---@field entity_slot integer
---@field layers brasa.SlotAnimator[] Back to front.
---@field by_name table<string, brasa.SlotAnimator>
---@field frames? brasa.Frames What the whole was last told to play.
---@field prefix string
---@field options brasa.PlayOptions
---@field machine? brasa.StateListener
---@field leader? brasa.SlotAnimator The slot whose completion stands for the whole's: the one with the most frames.
---@field settled boolean Whether playing `frames` again would change nothing.

---@class brasa.composite
local composite = {}

---@param entity brasa.Entity
---@param entity_slot integer
---@return brasa.Composite
function composite.new(entity, entity_slot)
  return {
    entity = entity,
    entity_slot = entity_slot,
    layers = {},
    by_name = {},
    options = {},
    prefix = "",
    settled = false,
  }
end

---@param self brasa.Composite
function composite.free(self)
  for _, layer in ipairs(self.layers) do
    animators.free(layer)
  end
end

local function depth(layer) return layer.own_z or layer.slot.definition.z or 0 end

local function lies_behind(first, second)
  if depth(first) ~= depth(second) then return depth(first) < depth(second) end
  return first.rank < second.rank
end

---@param layer brasa.SlotAnimator
local function place(layer)
  local given = layer.slot.definition
  layer.head.x, layer.head.y = layer.own_x or given.x or 0, layer.own_y or given.y or 0
end

---Gives the host each slot's place and order.
---@param self brasa.Composite
local function arrange(self)
  local layers = self.layers
  for index = 2, #layers do
    local at = index
    while at > 1 and lies_behind(layers[at], layers[at - 1]) do
      layers[at], layers[at - 1], at = layers[at - 1], layers[at], at - 1
    end
  end
  for _, layer in ipairs(layers) do
    place(layer)
    host.raise(layer.playhead)
  end
end

---Makes the slots that follow the whole play what it was told to, in step with one that already does.
---@param self brasa.Composite
---@param everyone boolean Whether those that were told something else do too.
local function gather(self, everyone)
  local frames, prefix, layers = self.frames, self.prefix, self.layers
  local running ---@type brasa.SlotAnimator?
  if not frames then return end
  for _, layer in ipairs(layers) do
    local is_running = layer.current and layer.current == layer.sheet:find(frames, prefix)
    if is_running and not self.options.restart then running = running or layer end
  end
  self.leader = nil
  for _, layer in ipairs(layers) do
    local animation = (everyone or layer.following) and layer.sheet and layer.sheet:find(frames, prefix)
    layer.following = animation and true or false
    if animation then
      local joins = animation ~= layer.current
      animators.perform(layer, animation, frames, prefix, self.options, self.machine)
      if running and joins then animators.align(layer, running) end
      if not self.leader or #animation.frames > #self.leader.current.frames then self.leader = layer end
    elseif everyone and layer.machine then
      layer.machine = nil
    end
  end
end

composite.gather = gather

---Shows a sheet in a slot. If that begins an animation that another slot is playing, it falls into step.
---@param self brasa.Composite
---@param layer brasa.SlotAnimator
---@param shown brasa.Resolved
local function show(self, layer, shown)
  local before = layer.current and layer.current.name
  animators.bind(layer, shown.sheet, shown.start)
  local name = layer.current and layer.current.name
  if not name or name == "" or name == before then return end
  for _, other in ipairs(self.layers) do
    if other ~= layer and other.current and other.current.name == name then
      animators.align(layer, other)
      break
    end
  end
end

---Gives the entity these slots. Those that it had keep their animations and its own settings.
---@param self brasa.Composite
---@param slots brasa.Slot[]
function composite.bind(self, slots)
  local shown, layers, by_name = {}, {}, {}
  for index, slot in ipairs(slots) do
    local layer = self.by_name[slot.name]
    shown[index] = library.resolve_slot(slot, layer and layer.own_sprite)
  end
  for index, slot in ipairs(slots) do
    local layer = self.by_name[slot.name]
    if not layer then
      layer = animators.new(self.entity, host.add(self.entity_slot, true)) --[[@as brasa.SlotAnimator]]
      layer.composite, layer.following = self, self.frames ~= nil
    end
    layer.slot, layer.rank, layers[index], by_name[slot.name] = slot, index, layer, layer
    show(self, layer, shown[index])
  end
  for _, layer in ipairs(self.layers) do
    if not by_name[layer.slot.name] then animators.free(layer) end
  end
  self.layers, self.by_name, self.settled = layers, by_name, false
  arrange(self)
  gather(self, false)
end

---@param self brasa.Composite
---@param name string
---@return brasa.SlotAnimator
function composite.layer(self, name) return self.by_name[name] or mistake.unknown("slot", name, self.by_name) or {} end

---@param self brasa.Composite
---@return string[] names Of its slots, back to front.
function composite.names(self)
  local names = {}
  for index, layer in ipairs(self.layers) do
    names[index] = layer.slot.name
  end
  return names
end

---@param self brasa.Composite
---@param frames brasa.Frames
---@param prefix string
local function check_playable(self, frames, prefix)
  for _, layer in ipairs(self.layers) do
    if layer.sheet and layer.sheet:find(frames, prefix) then return end
  end
  local sheets = {}
  for _, layer in ipairs(self.layers) do
    sheets[#sheets + 1] = layer.sheet
  end
  if sheets[1] then Sheet.refuse(sheets, frames, prefix) end
end

---Plays on every slot that has `frames`. The arguments are those of `animators.perform`.
---@param self brasa.Composite
---@param frames brasa.Frames
---@param prefix string
---@param options? brasa.PlayOptions
---@param machine? brasa.StateListener
function composite.perform(self, frames, prefix, options, machine)
  check_playable(self, frames, prefix)
  local kept = self.options
  if machine or frames ~= self.frames or (options and options.restart) then
    kept.speed, kept.loop, kept.on_complete, self.machine = nil, nil, nil, machine
  end
  if options then
    kept.speed, kept.on_complete = options.speed or kept.speed, options.on_complete or kept.on_complete
    kept.restart = options.restart
    if options.loop ~= nil then kept.loop = options.loop end
  end
  self.frames, self.prefix = frames, prefix
  gather(self, true)
  kept.restart = nil
end

---@param self brasa.Composite
---@param name string
---@param options? brasa.PlayOptions
function composite.play(self, name, options)
  if self.settled and name == self.frames and options == nil then return end
  if type(name) ~= "string" then mistake.wrong("animation", "a name", name) end
  animators.check_options(options)
  composite.perform(self, name, "", options)
  for _, layer in ipairs(self.layers) do
    if layer.following then layer.head.paused = false end
  end
  self.settled = true
end

---@param self brasa.Composite
---@param animations table<string, string> By slot. A mistake in one leaves every slot as it was.
function composite.play_slots(self, animations)
  for slot_name, name in pairs(animations) do
    local sheet = composite.layer(self, slot_name).sheet
    if type(name) ~= "string" then mistake.wrong("animation", "a name", name) end
    if sheet then sheet:get(name, "") end
  end
  for _, layer in ipairs(self.layers) do
    if animations[layer.slot.name] then layer:play(animations[layer.slot.name]) end
  end
end

---@param self brasa.Composite
---@param name string
---@param sprite? brasa.Sprite|false
function composite.set_sprite(self, name, sprite)
  local layer = composite.layer(self, name)
  if sprite == layer.own_sprite then return end
  local shown = library.resolve_slot(layer.slot, sprite)
  layer.own_sprite, layer.following = sprite, not shown.start and (layer.following or not layer.frames)
  show(self, layer, shown)
  self.settled = false
  gather(self, false)
end

---@param self brasa.Composite
---@param name string
---@param x? number
---@param y? number
---@param z? number
function composite.move(self, name, x, y, z)
  local layer = composite.layer(self, name)
  if x == layer.own_x and y == layer.own_y and z == layer.own_z then return end
  if x ~= nil then mistake.expect("argument 'x' of entity:move_slot", "number", x) end
  if y ~= nil then mistake.expect("argument 'y' of entity:move_slot", "number", y) end
  if z ~= nil then mistake.expect("argument 'z' of entity:move_slot", "number", z) end
  local changes_depth = z ~= layer.own_z
  layer.own_x, layer.own_y, layer.own_z = x, y, z
  place(layer)
  if changes_depth then arrange(self) end
end

return composite
