-- Checking a `body` table and filling in its defaults.

local groups = require("brasa.physics.groups")
local mistake = require("brasa.mistake")
local new_table = require("table.new")
local types = require("brasa.host.types")
local unrolled = require("brasa.traces.unrolled")

---A box around an entity's `x, y` that makes its movement collide.
---@class brasa.Body
---@field w number
---@field h number
---@field type? brasa.BodyType "dynamic" by default.
---@field trigger? boolean It reports overlaps, and neither stops anything nor is stopped.
---@field one_way? boolean It stops only what comes down on its top.
---@field bounce? number The share of its speed that it keeps in a rebound, from 0 (it slides) to 1.
---@field gravity_scale? number Multiplies the scene's gravity; 1 by default, and 0 for a trigger.
---@field nudge? number It slips round corners, and up steps, that it clips by up to this many pixels.
---@field slope? "up"|"down" Makes a static solid a ramp that rises or falls to the right.
---@field group? string Its collision group; "default" by default.
---@field mask? string|string[] The only groups that it meets. Tiles are the group "tile".
---@field ignore? string|string[] Groups that it does not meet.

---@class brasa.BodySettings
---@field given table A copy of what the game wrote.
---@field values brasa.Body With the defaults.
---@field slope integer
---@field group integer
---@field mask integer
---@field stale? boolean Whether it must be read again in any case.

---@class brasa.physics.settings
local settings = {}

local NAMES =
  { "w", "h", "type", "trigger", "one_way", "bounce", "gravity_scale", "nudge", "slope", "group", "mask", "ignore" }
local KNOWN, TYPES, NONE = {}, types.enums.BodyType, {}
for _, name in ipairs(NAMES) do
  KNOWN[name] = ("body field '%s'"):format(name)
end

local SLOPES = { up = 1, down = -1 }
local SMALLEST, LARGEST = 0.001, types.BODY_SIZE_LIMIT

---The fields that are only a number, with the lowest and the highest.
local RANGES = {
  w = { SMALLEST, LARGEST },
  h = { SMALLEST, LARGEST },
  bounce = { 0, 1 },
  gravity_scale = { -1000000, 1000000 },
  nudge = { 0, LARGEST },
}

local function check_range(name, value)
  local lowest, highest = RANGES[name][1], RANGES[name][2]
  if type(value) ~= "number" or not (value >= lowest and value <= highest) then
    mistake.wrong(KNOWN[name], ("a number from %s to %d"):format(lowest, highest), value)
  end
end

local function copy(value) return type(value) == "table" and not getmetatable(value) and { unpack(value) } or value end

local function default(values, name, value)
  if values[name] == nil then values[name] = value end
end

local ITEMS = {}
for index, name in ipairs(NAMES) do
  ITEMS[index] = { name = name }
end

local gather = unrolled(
  "given, values, base, overrides",
  "local value = overrides.NAME if value == nil then value = base.NAME end "
    .. "if value ~= nil then given.NAME, values.NAME = copy(value), value end",
  ITEMS,
  { copy = copy }
)

---@param key any
function settings.check_name(key)
  if not KNOWN[key] then mistake.unknown("body field", key, NAMES) end
end

---A definition may leave out the size if each entity is given its own body, so this is asked again of those in use.
---@param values table
function settings.check_size(values)
  check_range("w", values.w)
  check_range("h", values.h)
end

---@param base table
---@param overrides? table Fields that replace those of `base`.
---@return brasa.BodySettings
function settings.read(base, overrides)
  mistake.check_keys("body field", base, KNOWN)
  local given, values = new_table(0, 4), new_table(0, #NAMES)
  gather(given, values, base, overrides or NONE)
  default(values, "type", "dynamic")
  default(values, "trigger", false)
  default(values, "one_way", false)
  default(values, "bounce", 0)
  default(values, "gravity_scale", values.trigger and 0 or 1)
  default(values, "nudge", 0)
  default(values, "group", "default")

  if values.w ~= nil or values.h ~= nil then settings.check_size(values) end
  check_range("bounce", values.bounce)
  check_range("gravity_scale", values.gravity_scale)
  check_range("nudge", values.nudge)
  if not TYPES.values[values.type] then mistake.unknown("body type", values.type, TYPES.names) end
  mistake.expect(KNOWN.trigger, "boolean", values.trigger)
  mistake.expect(KNOWN.one_way, "boolean", values.one_way)
  local slope = values.slope and (SLOPES[values.slope] or mistake.unknown("slope", values.slope, SLOPES)) or 0
  if slope ~= 0 and (values.type ~= "static" or values.trigger) then
    mistake.raise("only a static body that is not a trigger can have a slope")
  end
  local group = groups.join(KNOWN.group, values.group)
  local mask = values.mask and groups.mask(KNOWN.mask, values.mask) or groups.ALL
  if values.ignore then mask = bit.band(mask, bit.bnot(groups.mask(KNOWN.ignore, values.ignore))) end
  values.mask, values.ignore = copy(values.mask), copy(values.ignore)
  return { given = given, values = values, slope = slope, group = group, mask = mask }
end

---Changes a field that nothing else depends on, in settings that one entity has to itself.
---@param read brasa.BodySettings
---@param name string
---@param value any
---@return boolean done If not, they must be read again.
function settings.change(read, name, value)
  if not RANGES[name] or value == nil then return false end
  check_range(name, value)
  read.given[name], read.values[name] = value, value
  return true
end

local function same_list(first, second)
  if type(first) ~= "table" or type(second) ~= "table" or #first ~= #second then return false end
  for index = 1, #first do
    if first[index] ~= second[index] then return false end
  end
  return true
end

local differs = unrolled(
  "given, base",
  "if given.NAME ~= base.NAME and not same_list(given.NAME, base.NAME) then return true end",
  ITEMS,
  { same_list = same_list }
)

---Whether a table still says what it did when it was read.
---@param read brasa.BodySettings
---@param base table
---@return boolean
function settings.is_current(read, base) return not read.stale and not differs(read.given, base) end

return settings
