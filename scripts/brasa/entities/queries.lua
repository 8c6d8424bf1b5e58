-- Finding a scene's entities by kind and by tag.

local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local mistake = require("brasa.mistake")
local scenes = require("brasa.scenes")
local slots = require("brasa.entities.slots")
local stages = require("brasa.scenes.stages")

---@class brasa.Entity
---@field tags string[] Names by which queries find entities of several kinds. Assign a new list to change them.
local Entity = entities.Entity

---@class brasa.Scene
local Scene = scenes.Scene

---@class brasa.Group
---@field retagged? boolean Whether a member has had tags of its own.
---@field checked_tags? string[] The list that was last found sound.

local focus, getmetatable, NONE = slots.focus, getmetatable, {}

---@param tags table
local function check_tags(tags)
  for key, tag in pairs(tags) do
    mistake.expect("tag", "string", tag)
    if type(key) ~= "number" then mistake.wrong("field 'tags'", "a list of names", tags) end
  end
end

fields.define {
  name = "tags",
  follows = true,
  default = NONE,
  set = function(_, tags, entity)
    mistake.expect("field 'tags'", "table", tags)
    local group = getmetatable(entity)
    if tags ~= group.checked_tags then check_tags(tags) end
    group.checked_tags = tags
    group.retagged = group.retagged or tags ~= group.definition.tags
  end,
}

local function contains(tags, tag)
  for index = 1, #tags do
    if tags[index] == tag then return true end
  end
  return false
end

---Whether `tags` holds this one.
---@param tag string
---@return boolean
function Entity:has_tag(tag)
  entities.slot_of(self)
  return (contains(self.tags, tag))
end

---Where a loop over entities stands. It sees those that were spawned before it reached their kind.
---@class brasa.Cursor
---@field groups brasa.Group[] Those still to come, after `group_index`.
---@field group_index integer
---@field group brasa.Group|false
---@field index integer
---@field limit integer
---@field tag string|false
---@field checks boolean Whether each member's tags must be looked at.

---Cursors whose loops ran to their end, so that the next loop allocates nothing.
---@type brasa.Cursor[]
local spare = {}

---@param cursor brasa.Cursor
local function release(cursor)
  cursor.groups, cursor.group, cursor.limit = NONE, false, 0
  spare[#spare + 1] = cursor
end

---@param cursor brasa.Cursor
---@return brasa.Entity?
local function step(cursor)
  ::next_member::
  local index = cursor.index + 1
  if index <= cursor.limit then
    local group = cursor.group --[[@as brasa.Group]]
    local entity = group.members[index]
    cursor.index = index
    if getmetatable(entity) == group then
      focus(entity, group.member_slots[index])
      if not cursor.checks or contains(entity.tags, cursor.tag) then return entity end
    end
    goto next_member
  end
  cursor.group_index = cursor.group_index + 1
  local group = cursor.groups[cursor.group_index]
  if not group then return release(cursor) end
  local tag = cursor.tag
  if not tag then entities.embody_crowd(group) end
  cursor.checks = tag and group.retagged or false
  if not tag or group.retagged or contains(group.definition.tags or NONE, tag) then
    cursor.group, cursor.index, cursor.limit = group, 0, #group.members
  end
  goto next_member
end

---@return brasa.Cursor
local function open(groups, group, tag)
  local cursor = spare[#spare] or {}
  spare[#spare] = nil
  cursor.groups, cursor.group_index, cursor.tag, cursor.checks = groups, 0, tag, false
  cursor.group, cursor.index, cursor.limit = group, 0, group and #group.members or 0
  return cursor
end

---@return brasa.Group?
local function group_of(scene, kind)
  local group = stages.of(scene).groups_by_kind[kind]
  if not group then entities.registry:get(kind) end
  return group
end

---@param limit? integer How many of a crowd the loop needs.
local function open_kind(scene, kind, limit)
  if kind == nil then return (open(stages.of(scene).groups, false, false)) end
  local group = group_of(scene, kind)
  if group then entities.embody_crowd(group, limit) end
  return (open(NONE, group or false, false))
end

local function open_tag(scene, tag)
  mistake.expect("tag", "string", tag)
  return (open(stages.of(scene).groups, false, tag))
end

local function first(cursor)
  local entity = step(cursor)
  if entity then release(cursor) end
  return entity
end

---@param group brasa.Group
---@param tag string
---@return integer
local function count_tagged(group, tag)
  if not group.retagged then return contains(group.definition.tags or NONE, tag) and group.living or 0 end
  local total = 0
  for _, entity in ipairs(group.members) do
    if getmetatable(entity) == group and contains(entity.tags, tag) then total = total + 1 end
  end
  return total
end

---Loops over the living entities of a kind in spawn order, or over all of them kind by kind.
---@param kind? string
---@return fun(cursor: any): brasa.Entity
---@return any
function Scene:each(kind) return step, (open_kind(self, kind)) end

---The oldest living entity of a kind, if there is one.
---@param kind string
---@return brasa.Entity?
function Scene:first(kind) return first(open_kind(self, kind, 0)) or (first(open_kind(self, kind, 1))) end

---How many entities of a kind, or of all kinds, are alive.
---@param kind? string
---@return integer
function Scene:count(kind)
  if kind ~= nil then
    local group = group_of(self, kind)
    return group and group.living + group.idle or 0
  end
  local total = 0
  for _, group in ipairs(stages.of(self).groups) do
    total = total + group.living + group.idle
  end
  return total
end

---Loops over the living entities that have a tag, kind by kind.
---@param tag string
---@return fun(cursor: any): brasa.Entity
---@return any
function Scene:each_tagged(tag) return step, (open_tag(self, tag)) end

---The first entity that `each_tagged` would give.
---@param tag string
---@return brasa.Entity?
function Scene:first_tagged(tag) return (first(open_tag(self, tag))) end

---How many living entities have a tag.
---@param tag string
---@return integer
function Scene:count_tagged(tag)
  mistake.expect("tag", "string", tag)
  local total = 0
  for _, group in ipairs(stages.of(self).groups) do
    total = total + count_tagged(group, tag)
  end
  return total
end
