-- Collision groups: names, each of which gets a bit when a game first uses it.

local entities = require("brasa.entities")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local notices = require("brasa.notices")
local types = require("brasa.host.types")

---@class brasa.physics.groups
local groups = { ALL = -1, BODIES = bit.bnot(types.TILE_GROUP) }

local LIMIT, NONE = 32, {}

---@type table<string, integer>, integer
local bits, count

---The groups that a body has been put in. Of the others, where each was first looked for, and those that are yet to be reported.
---@type table<string, boolean>, table<string, string>, string[]
local joined, places, doubtful

function groups.reset()
  bits, count = { tile = types.TILE_GROUP, default = 2 }, 2
  joined, places, doubtful = { tile = true, default = true }, {}, {}
end
groups.reset()

---@param what string Its place, for a message.
---@param name any
---@return integer
local function bit_of(what, name)
  local known = bits[name]
  if known then return known end
  if type(name) ~= "string" then mistake.wrong(what, "a group's name", name) end
  if count == LIMIT then mistake.raise("'%s' is one collision group too many: the limit is %d", name, LIMIT) end
  bits[name], count = bit.lshift(1, count), count + 1
  return bits[name]
end

---The bit of a body's own group.
---@param what string
---@param name any
---@return integer
function groups.join(what, name)
  local own = bit_of(what, name)
  if places[name] then notices.set("group " .. name, nil) end
  joined[name], places[name] = true, nil
  return own
end

local function look_for(what, name)
  local wanted = bit_of(what, name)
  if not joined[name] and not places[name] then
    places[name], doubtful[#doubtful + 1] = mistake.place(), name
  end
  return wanted
end

---The bits of a name or of a list of names.
---@param what string
---@param names any
---@return integer
function groups.mask(what, names)
  if type(names) == "string" then return (look_for(what, names)) end
  if type(names) ~= "table" or getmetatable(names) or (names[1] == nil and next(names) ~= nil) then
    mistake.wrong(what, "a group's name or a list of them", names)
  end
  local mask = 0
  for index = 1, #names do
    mask = bit.bor(mask, look_for(what, names[index]))
  end
  return mask
end

---The groups that bodies are in, or that a kind would put them in.
---@return table<string, boolean>
local function known_groups()
  local known = loading.copy(joined)
  for _, definition in pairs(entities.registry.by_name) do
    local body, overrides = definition.body, type(definition.overrides) == "table" and definition.overrides or NONE
    for _, name in pairs { type(body) == "table" and body.group, overrides["body.group"], overrides["rigid.group"] } do
      if type(name) == "string" then known[name] = true end
    end
  end
  return known
end

---Tells the developer of each group that has been looked for and that nothing is in. It is no error, since a later map or
---spawn may bring the group.
function groups.report_unknown()
  if not doubtful[1] then return end
  local known = known_groups()
  for _, name in ipairs(doubtful) do
    if not known[name] then
      notices.set("group " .. name, places[name] .. mistake.unknown_text("collision group", name, known))
    end
  end
  doubtful = {}
end

-- An edit may have mended a name. One that is still in use is found again.
loading.on_commit("collision groups", function()
  for name in pairs(places) do
    notices.set("group " .. name, nil)
  end
  places, doubtful = {}, {}
end)

return groups
