-- Three short hashes of the game after a tick, by which a replay finds the first tick that differs. Replays name the
-- method that made theirs, so a method never changes: add another.

local host = require("brasa.host.fingerprint")
local random_state = require("brasa.random_state")
local stages = require("brasa.scenes.stages")
local storage = require("brasa.host.storage")

---@class brasa.replay.checks
local checks = { NONE = 0, LIGHT = 1, THOROUGH = 2 }

checks.PARTS = { "the random numbers", "the entities' number, places or velocities", "the scene's or entities' fields" }

---By method: how many entities' motions are hashed, how many of each kind have their fields hashed, and how many
---levels of the scene's plain tables are.
local METHODS = { { motions = 32, members = 0, depth = 0 }, { motions = 0, members = 16, depth = 1 } }
local FIELD_LIMIT, TEXT_LIMIT = 128, 256

local mix, next, type = host.mix, next, type

---@param value any
---@return number number Finite, and 0 for what has no value of its own.
local function number_for(value)
  local kind = type(value)
  if kind == "number" then return value - value == 0 and value or 0 end
  if kind == "string" then return #value <= TEXT_LIMIT and storage.checksum(value, 0) or #value end
  return value == true and 1 or 0
end

---A sum, so that the order of the keys does not matter. A table with too many fields counts for nothing.
---@param object table
---@param depth integer
---@param implied? string The name of an object that counts as one of its fields, though the table does not hold it.
---@return number
local function sum_fields(object, depth, implied)
  local sum, count = implied and mix(mix(0, number_for(implied)), 0) or 0, implied and 1 or 0
  for key, value in next, object do
    count = count + 1
    if count > FIELD_LIMIT then return 0 end
    local nested = depth > 0 and type(value) == "table" and getmetatable(value) == nil
    sum = sum + mix(mix(0, number_for(key)), nested and sum_fields(value, depth - 1) or number_for(value))
  end
  return sum
end

---The hashes, in the order of `PARTS`, or nothing if there is no such method.
---@param number integer
---@return integer?, integer?, integer?
function checks.take(number)
  local method, stage = METHODS[number], stages.top
  if not method or not stage then return nil end
  local a, b, c, d = random_state.read(random_state.shared)
  local random = mix(mix(mix(mix(0, a), b), c), d)
  local fields = mix(mix(#stages.stack, number_for(stage.name)), sum_fields(stage.scene, method.depth, "camera"))
  for _, group in ipairs(stage.groups) do
    for index = 1, math.min(#group.members, method.members) do
      fields = mix(fields, sum_fields(group.members[index], 0))
    end
  end
  return random % 65536, host.entities(stage.world, method.motions) % 65536, fields % 65536
end

---What a replay notes of a script, to tell later whether it has been edited.
---@param source string
---@return string
function checks.of_script(source) return ("%08x"):format(storage.checksum((source:gsub("\r\n", "\n")), 0)) end

return checks
