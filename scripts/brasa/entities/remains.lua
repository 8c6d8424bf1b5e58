-- What is left of a dead entity: a plain table, whose metatable keeps the last values of the engine's fields.

local definitions = require("brasa.definitions")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.entities")

---@class brasa.entities.remains
local remains = {}

local motions, poses, written, NONE = host.motions(), host.poses(), fields.written, {}

---Where in the metatable each number is kept.
local PLACES = { x = 1, y = 2, vx = 3, vy = 4, angle = 5 }

---@param entity brasa.Entity
---@param key any
---@return any
local function index(entity, key)
  local class, field = getmetatable(entity), fields.by_name[key]
  if not field then return (definitions.read(entity, key, class.definition, fields.methods)) end
  if PLACES[key] then return class[PLACES[key]] or 0 end
  if key == "kind" or key == "scene" then return class[key] end
  local value = (class.own or NONE)[key]
  if value == nil then value = definitions.read(entity, key, class.definition, NONE) end
  if value == nil then value = field.default end
  return value
end

---The metatable of a kind's dead that have nothing to keep. Those of the others read through to it.
---@param kind string
---@param scene brasa.Scene
---@return table
function remains.class(kind, scene)
  local class = { __name = "entity", __index = index, kind = kind, scene = scene }
  class.link = { __index = class }
  return class
end

---Parts an entity from the host's arrays.
---@param entity brasa.Entity
---@param slot integer
---@param shared table From `remains.class`.
function remains.leave(entity, slot, shared)
  local motion, angle, own = motions[slot], poses[slot].angle, written[slot]
  local x, y, vx, vy = motion.x, motion.y, motion.vx, motion.vy
  if own or x ~= 0 or y ~= 0 or vx ~= 0 or vy ~= 0 or angle ~= 0 then
    local class = { x, y, vx, vy, angle, __name = "entity", __index = index, kind = shared.kind, own = own }
    setmetatable(entity, setmetatable(class, shared.link))
  else
    setmetatable(entity, shared)
  end
end

---Adds the engine's fields that a dead entity keeps to a copy of its table.
---@param entity brasa.Entity
---@param copy table
function remains.add_values(entity, copy)
  local class = getmetatable(entity)
  for name in pairs(fields.by_name) do
    if copy[name] == nil then copy[name] = PLACES[name] and class[PLACES[name]] or (class.own or NONE)[name] end
  end
end

return remains
