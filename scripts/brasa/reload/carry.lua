-- Instances have their own copies of a definition's plain tables. This carries a reload's edits to those copies.

local loading = require("brasa.loading")
local slots = require("brasa.reload.slots")

---@class brasa.reload.carry
local carry = {}

---What was edited in a table: `true` for a value that was replaced, or the edits inside it.
---@alias brasa.Changes table<any, true|brasa.Changes>

-- The key under which a change of the list part is noted, as the list's old length.
local ITEMS = {}

local function is_plain(value) return type(value) == "table" and debug.getmetatable(value) == nil end

local function find_changes(likeness, old, new, open)
  local changes, old_length, new_length = {}, slots.length(old), slots.length(new)
  if old_length ~= new_length then changes[ITEMS] = old_length end
  open[old] = true
  for _, fields in ipairs({ old, new }) do
    for key in next, fields do
      local before, after = rawget(old, key), rawget(new, key)
      if
        changes[key] == nil
        and not likeness:is_staged(key)
        and not open[before]
        and not likeness:equal(before, after)
      then
        changes[key] = not (is_plain(before) and is_plain(after)) or find_changes(likeness, before, after, open)
      end
    end
  end
  open[old] = nil
  return changes
end

local function apply_changes(changes, source, copy)
  local length, listed = slots.length(source), 0
  if changes[ITEMS] then
    listed = math.max(length, changes[ITEMS], slots.length(copy))
    for index = 1, listed do
      rawset(copy, index, loading.copy(rawget(source, index)))
    end
  end
  for key, change in next, changes do
    local value, own = rawget(source, key), rawget(copy, key)
    if key ~= ITEMS and not (type(key) == "number" and key >= 1 and key <= listed) then
      if change ~= true and is_plain(value) and is_plain(own) then
        apply_changes(change, value, own)
      else
        rawset(copy, key, loading.copy(value))
      end
    end
  end
end

---Works out the edits to definitions, before the merge is committed.
---@param merge brasa.Merge
---@return fun(definition: table, instance?: table): boolean
function carry.prepare(merge)
  local likeness, edited = merge.likeness, {}
  for _, pair in ipairs(merge.pairing.pairs) do
    for key, old in next, merge.pairing.reserved[pair.new] and pair.old or {} do
      local new = slots.get(pair.new, key)
      if is_plain(old) and not likeness:equal(old, new) then
        edited[pair.live] = edited[pair.live] or {}
        edited[pair.live][key] = not is_plain(new) or find_changes(likeness, old, new, {})
      end
    end
  end
  return function(definition, instance)
    for key, changes in next, instance and edited[definition] or {} do
      local own, value = rawget(instance, key), rawget(definition, key)
      if is_plain(own) and changes ~= true and is_plain(value) then
        apply_changes(changes, value, own)
      elseif is_plain(own) then
        rawset(instance, key, nil)
      end
    end
    return edited[definition] ~= nil
  end
end

return carry
