-- The three-way rule: where a slot's initial value differs between the old and the new source, the new value wins;
-- otherwise the live one stays. A merge only plans. Its edits are made when the reload commits.

local pairing = require("brasa.reload.pairing")
local slots = require("brasa.reload.slots")

---@class brasa.Edit
---@field owner table|function
---@field key any
---@field value any

---@class brasa.Merge
---@field likeness brasa.Likeness
---@field pairing brasa.Pairing
---@field edits brasa.Edit[]
---@field successors table<function, function> Live functions whose slot now holds a function that matched nothing.
---@field decisions function[] What to decide once all pairs are known.
local Merge = {}
Merge.__index = Merge

---@class brasa.reload.merge
local merge = {}

local SMALL_TABLE = 64

---@param likeness brasa.Likeness
---@return brasa.Merge
function merge.new(likeness)
  local self = { likeness = likeness, pairing = pairing.new(likeness), edits = {}, successors = {}, decisions = {} }
  return setmetatable(self, Merge)
end

---Plans to set a slot.
function Merge:edit(owner, key, value)
  if not slots.identical(slots.get(owner, key), value) then
    table.insert(self.edits, { owner = owner, key = key, value = value })
  end
end

local function note_successor(self, old, new, live)
  local likeness = self.likeness
  if type(old) ~= "function" or type(new) ~= "function" or not likeness:same_kind(old, live) then return end
  local code = likeness:code_of(old)
  if code.prototype and not code.target and likeness:is_staged(new) then self.successors[live] = new end
end

local function choose(self, old, new, live)
  -- With no old world to compare with, an addition looks like something that the game removed.
  if live == nil and self.likeness.old_side == "new" then return new end
  local old_pair, new_pair = self.pairing.pair_of[old], self.pairing.pair_of[new]
  if old_pair or new_pair then
    if old_pair == new_pair then return live end
    return new
  end
  if self.likeness:equal(old, new) then return live end
  note_successor(self, old, new, live)
  return new
end

---Merges one slot.
---@param owner table|function
---@param key any
---@param old any
---@param new any
---@param certain? boolean Whether the game cannot have assigned the slot.
function Merge:slot(owner, key, old, new, certain)
  local live = slots.get(owner, key)
  if slots.identical(old, new) and live ~= nil then return end
  self.pairing:offer(old, new, live, certain)
  table.insert(self.decisions, function() self:edit(owner, key, choose(self, old, new, live)) end)
end

local function replace_items(self, list, items)
  for index = 1, math.max(slots.length(list), #items) do
    self:edit(list, index, items[index])
  end
end

local function is_shuffled(old, live, length)
  local balance, moved = {}, false
  for index = 1, length do
    local before, now = rawget(old, index), rawget(live, index)
    if not slots.identical(before, now) then
      if before ~= before or now ~= now then return false end
      balance[before], balance[now], moved = (balance[before] or 0) + 1, (balance[now] or 0) - 1, true
    end
  end
  for _, count in next, balance do
    if count ~= 0 then return false end
  end
  return moved
end

-- An edited list merges item by item while the live one has its first length and order. Otherwise it is replaced.
local function merge_items(self, old, new, live)
  local origins, unedited = self.likeness:align(old, new)
  local old_length, new_length = slots.length(old), slots.length(new)
  local in_step = slots.length(live) == old_length and not is_shuffled(old, live, old_length)
  for index = 1, (unedited or in_step) and new_length or 0 do
    local origin = origins[index]
    if origin then self.pairing:offer(rawget(old, origin), rawget(new, index), rawget(live, origin)) end
  end
  if unedited then return old_length end
  table.insert(self.decisions, function()
    local items = {}
    for index = 1, new_length do
      local origin = in_step and origins[index]
      items[index] = rawget(new, index)
      if origin then items[index] = choose(self, rawget(old, origin), items[index], rawget(live, origin)) end
    end
    replace_items(self, live, items)
  end)
  return math.max(old_length, new_length)
end

---Merges members that have no slot of their own: items appended to another file's list, and staged objects used as
---keys. Each is looked for among the live members by its looks.
---@param olds any[]
---@param news any[]
---@param lives any[]
---@param finish fun(kept: table<integer, { [1]: any, from: integer? }>, added: integer[], origins: integer[])
---Gets what becomes of the live members that were found, by their index; the indices of the new members that have no
---live one; and the old index of each new one.
function Merge:members(olds, news, lives, finish)
  local likeness, found, taken = self.likeness, {}, {}
  local origins = likeness:align(olds, news)
  for index = #olds, 1, -1 do
    found[index] = likeness:closest(olds[index], lives, taken)
    if found[index] then taken[found[index]] = true end
  end
  for index, new in ipairs(news) do
    local at = found[origins[index]]
    if at then self.pairing:offer(olds[origins[index]], new, rawget(lives, at)) end
  end
  table.insert(self.decisions, function()
    local kept, added = {}, {}
    for at in pairs(taken) do
      kept[at] = {}
    end
    for index, new in ipairs(news) do
      local old, at = olds[origins[index]], found[origins[index]]
      if at then
        kept[at] = { choose(self, old, new, rawget(lives, at)), from = index }
      elseif old == nil or not likeness:equal(old, new) then
        added[#added + 1] = index
      end
    end
    finish(kept, added, origins)
  end)
end

---Merges what two worlds appended to a live list.
---@param list table
---@param olds any[]
---@param news any[]
function Merge:appended(list, olds, news)
  self:members(olds, news, list, function(kept, added)
    local items = {}
    for index = 1, slots.length(list) do
      local item = rawget(list, index)
      if kept[index] then item = kept[index][1] end
      items[#items + 1] = item
    end
    for _, index in ipairs(added) do
      items[#items + 1] = news[index]
    end
    replace_items(self, list, items)
  end)
end

local function object_keys(self, fields, staged)
  local keys = {}
  for key in next, fields do
    local kind = type(key)
    if (kind == "table" or kind == "function") and self.likeness:is_staged(key) == staged then keys[#keys + 1] = key end
  end
  return keys
end

---Merges the fields whose keys are staged objects.
---@param live table
---@param old table
---@param new table
function Merge:object_keyed(live, old, new)
  local olds, news = object_keys(self, old, true), object_keys(self, new, true)
  if #olds + #news == 0 then return end
  local lives = object_keys(self, live, false)
  self:members(olds, news, lives, function(kept, added, origins)
    for at, outcome in pairs(kept) do
      local key, value = outcome[1], rawget(live, lives[at])
      if not rawequal(key, lives[at]) then self:edit(live, lives[at], nil) end
      if key then
        local from = outcome.from
        self:edit(live, key, choose(self, rawget(old, olds[origins[from]]), rawget(new, news[from]), value))
      end
    end
    for _, index in ipairs(added) do
      self:edit(live, news[index], rawget(new, news[index]))
    end
  end)
end

local function sorted_keys(self, old, new, listed)
  local keys, others = {}, {}
  for _, fields in ipairs({ old, new }) do
    for key in next, fields do
      local is_item = type(key) == "number" and key >= 1 and key <= listed and key % 1 == 0
      if not (is_item or self.likeness:is_staged(key) or fields == new and old[key] ~= nil) then
        table.insert(type(key) == "string" and keys or others, key)
      end
    end
  end
  table.sort(keys)
  return table.move(others, 1, #others, #keys + 1, keys)
end

-- The parts of a small table are paired even if none was edited, since sure pairs help to settle rival ones.
local function is_large(object)
  local count = 0
  for _ in next, object do
    count = count + 1
    if count > SMALL_TABLE then return true end
  end
  return false
end

local function open_pair(self, pair)
  local likeness, live = self.likeness, pair.live
  if type(live) == "table" and is_large(pair.old) and likeness:same_data(pair.old, pair.new) then return end
  local old, new = likeness:fields_of(pair.old), likeness:fields_of(pair.new)
  if type(live) == "function" then
    local in_old, in_new = likeness:code_of(pair.old).captured, likeness:code_of(pair.new).captured
    for name, index in pairs(likeness:code_of(live).captured) do
      if in_old[name] and in_new[name] then self:slot(live, index, old[name], new[name]) end
    end
    return
  end
  for _, key in ipairs(sorted_keys(self, old, new, merge_items(self, old, new, live))) do
    self:slot(live, key, old[key], new[key])
  end
  self:object_keyed(live, old, new)
end

---Completes the pairs and the edits, after every root has been given.
function Merge:finish()
  self.pairing:settle(function(pair) open_pair(self, pair) end)
  for _, decide in ipairs(self.decisions) do
    decide()
  end
end

return merge
