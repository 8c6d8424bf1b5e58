-- The field `body`, which follows an entity's definition field by field, and the flags that bodies set.

local carried = require("brasa.save.carried")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.physics")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local settings = require("brasa.physics.settings")
local stages = require("brasa.scenes.stages")
local types = require("brasa.host.types")

---@class brasa.Entity
---@field body? brasa.Body|false Makes its movement collide. Writing it, or a field of it, changes this entity alone.
---@field on_floor boolean Whether its body stands on something. Read-only, like the three below.
---@field on_ceiling boolean Whether something above stopped it in the last tick.
---@field on_wall boolean Whether something to one side did.
---@field wall_side integer -1 if that was on its left, 1 if on its right, and otherwise 0.
local Entity = entities.Entity

---@class brasa.Group
---@field body? brasa.BodySettings Its definition's, as its members have it.

---@class brasa.Stage
---@field has_bodies? boolean Whether it has ever had one.

---What one entity has done to its body. Most have none of this.
---@class brasa.OwnBody
---@field base? table|false Replaces the definition's.
---@field overrides? table

---@class brasa.physics.bodies
local bodies = {}

local slots, band, sides = fields.slots, bit.band, host.sides

---By slot. A view is what `entity.body` reads as: an empty table that passes writes on.
---@type table<integer, brasa.BodySettings>, table<integer, brasa.OwnBody>, table<integer, table>
local applied, owned, views = {}, {}, {}

local function set_response(slot, values) host.set_response(slot, values.bounce, values.gravity_scale, values.nudge) end

---@param slot integer
---@param entity brasa.Entity
---@param read? brasa.BodySettings
local function apply(slot, entity, read)
  if read then
    local stage, values = getmetatable(entity).stage, read.values
    settings.check_size(values)
    host.set_body(
      stage.world,
      slot,
      values.w,
      values.h,
      values.type,
      values.trigger,
      values.one_way,
      read.slope,
      read.group,
      read.mask
    )
    set_response(slot, values)
    stage.has_bodies = true
    if views[slot] then getmetatable(views[slot]).__index = values end
  else
    host.remove_body(slot)
    views[slot] = nil
  end
  applied[slot] = read
end

---A `body` as a plain table, or false for none.
---@return table|false
local function plain(body)
  local class = getmetatable(body)
  if type(body) == "table" and class and class.__name == "body" then return class.__index end
  if body and (type(body) ~= "table" or class) then mistake.wrong("field 'body'", "a table or false", body) end
  return body or false
end

---Gives the members of a group their definition's body, if that has been edited.
---@param group brasa.Group
local function follow(group)
  local base = plain(group.definition.body)
  if (base and group.body and settings.is_current(group.body, base)) or not (base or group.body) then return end
  local read = base and settings.read(base) or nil
  for _, entity in ipairs(group.members) do
    local slot = slots[entity]
    local own = owned[slot]
    if slot and not own then
      apply(slot, entity, read)
    elseif own and own.base == nil then
      apply(slot, entity, base and settings.read(base, own.overrides) or nil)
    end
  end
  group.body = read
end

---@param stage brasa.Stage
function bodies.follow_definitions(stage)
  local groups = stage.groups
  for index = 1, #groups do
    local group = groups[index]
    if group.body or group.definition.body then
      local ok, problem = pcall(follow, group)
      if not ok then error((entities.registry.places[group.kind] or "") .. tostring(problem), 0) end
    end
  end
end

local function write_field(view, key, value)
  local slot = getmetatable(view).slot
  settings.check_name(key)
  if views[slot] ~= view then return end
  local own, entity = owned[slot], entities.by_slot[slot] --[[@as brasa.Entity]]
  if own and own.overrides then
    local is_response = key == "bounce" or key == "gravity_scale" or key == "nudge"
    if not is_response and own.overrides[key] == value and type(value) ~= "table" then return end
    if settings.change(applied[slot], key, value) then
      own.overrides[key] = value
      if not is_response then return apply(slot, entity, applied[slot]) end
      set_response(slot, applied[slot].values)
      return
    end
  end
  own = own or {}
  local overrides = loading.copy(own.overrides or {})
  overrides[key] = value
  apply(slot, entity, settings.read(own.base or getmetatable(entity).body.given, overrides))
  owned[slot], own.overrides = own, overrides
end

local function view_of(slot)
  if not views[slot] and applied[slot] then
    local class = { __name = "body", __index = applied[slot].values, __newindex = write_field, slot = slot }
    views[slot] = setmetatable({}, class)
  end
  return views[slot]
end

fields.define {
  name = "body",
  carried = false,
  get = view_of,
  set = function(slot, body, entity)
    local group = getmetatable(entity)
    if body and body == group.definition.body then
      follow(group)
      apply(slot, entity, group.body)
      owned[slot] = nil
      return
    end
    local base = plain(body)
    local read = base and settings.read(base) or nil
    apply(slot, entity, read)
    owned[slot] = { base = read and read.given or false }
  end,
}

entities.on_remove("bodies", function(slot, entity)
  if owned[slot] then rawset(entity, "body", applied[slot] and applied[slot].values or false) end
  if applied[slot] then apply(slot, entity, nil) end
  owned[slot] = nil
end)

carried.add {
  name = "body",
  of = "entity",
  save = function(entity)
    local slot = slots[entity]
    return (applied[slot] or owned[slot]) and { own = owned[slot], sides = sides(slot) } or nil
  end,
  restore = function(entity, saved)
    local slot, own, base = slots[entity], saved.own, plain(getmetatable(entity).definition.body)
    if own and own.base ~= nil then base = own.base end
    -- What was saved may no longer agree with the definition's other fields.
    local ok, read = pcall(settings.read, base, own and own.overrides)
    if base and not (ok and read.values.w) then return end
    apply(slot, entity, base and read or nil)
    owned[slot] = own
    host.restore_sides(slot, saved.sides)
  end,
}

-- A reload may add a field that no body has, which comparing the known ones would not show.
loading.on_commit("bodies", function()
  for _, stage in ipairs(stages.stack) do
    for _, group in ipairs(stage.groups) do
      if group.body then group.body.stale = true end
    end
  end
end)

local FLOOR, CEILING, LEFT, RIGHT = types.SIDE_FLOOR, types.SIDE_CEILING, types.SIDE_LEFT, types.SIDE_RIGHT

fields.define { name = "on_floor", default = false, get = function(slot) return band(sides(slot), FLOOR) ~= 0 end }
fields.define { name = "on_ceiling", default = false, get = function(slot) return band(sides(slot), CEILING) ~= 0 end }
fields.define {
  name = "on_wall",
  default = false,
  get = function(slot) return band(sides(slot), LEFT + RIGHT) ~= 0 end,
}
fields.define {
  name = "wall_side",
  default = 0,
  get = function(slot)
    local stopped = sides(slot)
    return band(stopped, LEFT) ~= 0 and -1 or band(stopped, RIGHT) ~= 0 and 1 or 0
  end,
}

---Lets its body fall through the one-way platform that it stands on. Elsewhere it does nothing.
function Entity:drop_through()
  local slot = entities.slot_of(self)
  if slot then host.drop_through(slot) end
end

return bodies
