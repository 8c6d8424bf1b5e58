-- Collision groups: names, each of which gets a bit when a game first uses it.

local mistake = require("brasa.mistake")
local types = require("brasa.host.types")

---@class brasa.physics.groups
local groups = { ALL = -1, BODIES = bit.bnot(types.TILE_GROUP) }

local LIMIT = 32

---@type table<string, integer>, integer
local bits, count

function groups.reset()
  bits, count = { tile = types.TILE_GROUP, default = 2 }, 2
end
groups.reset()

---@param what string Its place, for a message.
---@param name any
---@return integer
function groups.bit(what, name)
  local known = bits[name]
  if known then return known end
  if type(name) ~= "string" then mistake.wrong(what, "a group's name", name) end
  if count == LIMIT then mistake.raise("'%s' is one collision group too many: the limit is %d", name, LIMIT) end
  bits[name], count = bit.lshift(1, count), count + 1
  return bits[name]
end

---The bits of a name or of a list of names.
---@param what string
---@param names any
---@return integer
function groups.mask(what, names)
  if type(names) == "string" then return (groups.bit(what, names)) end
  if type(names) ~= "table" or getmetatable(names) or (names[1] == nil and next(names) ~= nil) then
    mistake.wrong(what, "a group's name or a list of them", names)
  end
  local mask = 0
  for index = 1, #names do
    mask = bit.bor(mask, groups.bit(what, names[index]))
  end
  return mask
end

return groups
