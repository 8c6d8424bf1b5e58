-- The arrays that a game indexes: raw ones, or stand-ins that check each use.

local entities = require("brasa.entities")
local highest_slot = require("brasa.host.entities").highest_slot
local ids = require("brasa.entities.ids")
local mistake = require("brasa.mistake")
local plugins = require("brasa.plugin")
local store = require("brasa.components.store")
local values = require("brasa.components.values")

---@class brasa.components.arrays
local arrays = {}

local type, floor = type, math.floor

---By path and type.
---@type table<string, table>
local stand_ins = {}

local function check_index(what, index, highest)
  if type(index) ~= "number" or floor(index) ~= index or index < 1 or index > highest then
    mistake.wrong(("index into %s"):format(what), ("a whole number from 1 to %d"):format(highest), index)
  end
end

---@param path string
---@param items? table<integer, any>
---@return fun(slot: any): brasa.ComponentField
local function guard(path, items)
  local what = ("'%s'"):format(path)
  return function(slot)
    local field = store.fields[path]
    if not field or field.items ~= items then
      mistake.raise("this array is no longer %s: take it from brasa.component again", what)
    end
    check_index(what, slot, highest_slot())
    return field
  end
end

---As a raw array does, a whole type takes any number within its range and drops the fraction.
---@param field brasa.ComponentField
---@param item any
local function check_item(field, item)
  local rules = field.rules
  if field.type == "entity" then
    if type(item) ~= "number" then mistake.wrong(("'%s'"):format(field.path), "an entity's id, or 0", item) end
  elseif rules.whole and type(item) == "number" then
    values.pack(field, item < 0 and math.ceil(item) or floor(item))
  elseif rules.low and type(item) ~= "number" then
    mistake.wrong(("'%s'"):format(field.path), rules.expected, item)
  elseif not rules.low then
    values.pack(field, item)
  end
end

---@param path string
---@param items table<integer, any>
local function checked(path, items)
  local field_at = guard(path, items)
  return setmetatable({}, {
    __name = "array",
    __index = function(_, slot) return field_at(slot) and items[slot] end,
    __newindex = function(_, slot, item)
      check_item(field_at(slot), item)
      items[slot] = item
    end,
  })
end

---A face has no array of its own. One that has died reads as it last was, or as zero.
---@param path string
local function face(path)
  local field_at = guard(path)
  return setmetatable({}, {
    __name = "array",
    __index = function(_, slot)
      local field = field_at(slot)
      if not ids.slot(slot) and not entities.by_slot[slot] then return field.rules.zero end
      return (store.read(field, slot))
    end,
    __newindex = function(_, slot, item)
      local field = field_at(slot)
      if ids.slot(slot) then store.write(field, slot, field.type == "entity" and item or values.pack(field, item)) end
    end,
  })
end

---@param field brasa.ComponentField
---@return table<integer, any>
function arrays.of(field)
  if not field.get and not plugins.checked then return field.items or store.array(field) end
  local key = field.path .. ":" .. (field.get and "face" or field.type)
  stand_ins[key] = stand_ins[key] or field.get and face(field.path) or checked(field.path, store.array(field))
  return stand_ins[key]
end

local CheckedList = {
  __name = "array",
  __newindex = function() mistake.raise("a query's list cannot be changed") end,
  __index = function(self, index)
    check_index("a query's list", index, rawget(self, "count"))
    return rawget(self, "items")[index]
  end,
}

---@param list brasa.SlotList|{ checked: table? }
---@return table<integer, integer>
function arrays.of_list(list)
  if not plugins.checked then return list.items end
  if not list.checked or list.checked.items ~= list.items or list.checked.count ~= list.count then
    list.checked = setmetatable({ items = list.items, count = list.count }, CheckedList)
  end
  return list.checked
end

function arrays.reset() stand_ins = {} end

return arrays
