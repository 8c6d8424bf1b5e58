-- Compares values of the old world, the new world and the live game, in which the same table or function is three
-- different objects.

local bytecode = require("brasa.reload.bytecode")
local new_table = require("table.new")
local slots = require("brasa.reload.slots")

---@class brasa.Likeness
---@field scope brasa.Scope
---@field old brasa.World
---@field new brasa.World
---@field old_side "old"|"new" The version that the old world ran.
---@field codes table<function, brasa.Code>
---@field shared table<brasa.Prototype|string, brasa.Code> By prototype, or by dump for other files' functions.
---@field equal_to table Pairs of objects that are known to be equal.
---@field shared_objects table<any, boolean> The staged objects that are in more than one slot.
---@field engine_metatables table<table, boolean>
local Likeness = {}
Likeness.__index = Likeness

---What a closure runs.
---@class brasa.Code
---@field identity any Equal for closures of one function of the source, across the edit.
---@field prototype? brasa.Prototype Only for a file that is being reloaded.
---@field target? brasa.Prototype
---@field captured table<string, integer> The indices of its upvalues, other than a reloaded file's file-level locals.

---@class brasa.reload.likeness
local likeness = {}

local DEEPEST_DATA = 32
local MOST_PAIRS_ALIGNED = 40000
local LEAST_RESEMBLANCE = 0.5

local function find_shared(region_of, region, shared)
  local met = new_table(0, #region.tables)
  local function meet(value)
    if (type(value) == "table" or type(value) == "function") and region_of[value] == region then
      shared[value], met[value] = met[value], true
    end
  end
  for _, object in ipairs(region.tables) do
    meet(debug.getmetatable(object))
    for key, value in next, object do
      meet(key)
      meet(value)
    end
  end
  for _, closure in ipairs(region.functions) do
    for index = 1, debug.getinfo(closure, "u").nups do
      meet(slots.get(closure, index))
    end
  end
end

---@param scope brasa.Scope
---@param old brasa.World
---@param new brasa.World
---@param old_side "old"|"new"
---@return brasa.Likeness
function likeness.new(scope, old, new, old_side)
  local self = { scope = scope, old = old, new = new, old_side = old_side, codes = {}, shared = {}, equal_to = {} }
  self.engine_metatables, self.shared_objects = {}, {}
  find_shared(scope.heap.region_of, old.region, self.shared_objects)
  find_shared(scope.heap.region_of, new.region, self.shared_objects)
  return setmetatable(self, Likeness)
end

---Whether a value is an object that one of the two worlds made.
---@return boolean
function Likeness:is_staged(value)
  local region = self.scope.heap.region_of[value]
  return region == self.old.region or region == self.new.region
end

local function describe(prototype, identity, target)
  local code = { identity = identity, captured = {}, target = target }
  for index, name in ipairs(prototype.upvalue_names) do
    if not (prototype.upvalues[index] and prototype.upvalues[index].file_level) then code.captured[name] = index end
  end
  return code
end

---@param closure function
---@param revision brasa.Revision
---@param side "old"|"new"
---@return brasa.Code? code Nil if the closure is from no known version of the file.
function Likeness:code_in(closure, revision, side)
  local prototype = revision:prototype_of(closure, revision[side])
  if prototype and not self.shared[prototype] then
    local target = revision:target_of(prototype)
    local code = describe(prototype, (target or prototype).key .. revision.file.path, target)
    code.prototype, self.shared[prototype] = prototype, code
  end
  return self.shared[prototype]
end

local function find_code(self, closure)
  local source, region = debug.getinfo(closure, "S").source, self.scope.heap.region_of[closure]
  local revision = self.scope.by_path[source:sub(2)]
  local side = region == self.new.region and "new" or region == self.old.region and self.old_side or "old"
  local code = revision and self:code_in(closure, revision, side)
  if code then return code end
  if not source:find("^@") then
    -- A C function, or one loaded from a string, which is then its source.
    return { identity = self:is_staged(closure) and source or closure, captured = {} }
  end
  local dump = string.dump(closure)
  if not self.shared[dump] then
    local prototype = bytecode.parse(dump)
    self.shared[dump] = describe(prototype, prototype.key .. source)
  end
  return self.shared[dump]
end

---@param closure function
---@return brasa.Code
function Likeness:code_of(closure)
  self.codes[closure] = self.codes[closure] or find_code(self, closure)
  return self.codes[closure]
end

---A table's fields and metatable, or what a closure captures, by name.
---@param object table|function
---@return table
function Likeness:fields_of(object)
  if type(object) == "table" then return slots.of_table(object) end
  local fields = {}
  for name, index in pairs(self:code_of(object).captured) do
    fields[name] = slots.get(object, index)
  end
  return fields
end

---Whether a table is one of the engine's objects, whose fields only the engine may change.
---@param object table
---@return boolean
function Likeness:is_engine_object(object)
  local metatable = debug.getmetatable(object)
  if not metatable or self.scope.engine then return false end
  if self.engine_metatables[metatable] == nil then
    local methods, found = rawget(metatable, "__index"), false
    for _, owner in ipairs({ metatable, type(methods) == "table" and methods or nil }) do
      for _, value in next, owner do
        found = found or type(value) == "function" and debug.getinfo(value, "S").source:find("^@brasa/") ~= nil
      end
    end
    self.engine_metatables[metatable] = found and not self:is_staged(metatable)
  end
  return self.engine_metatables[metatable]
end

---Whether two objects are of a kind whose contents can be merged.
---@return boolean
function Likeness:same_kind(left, right)
  local kind = type(left)
  if kind ~= type(right) then return false end
  return kind == "table" or kind == "function" and self:code_of(left).identity == self:code_of(right).identity
end

-- Nothing shows the contents of these, unless they print as something other than an address.
local function opaque_text(value)
  local _, text = pcall(tostring, value)
  return (tostring(text):gsub("0x%x+", ""))
end

local function compare_shallowly(self, old, new, pending)
  if slots.identical(old, new) then return true end
  local kind = type(old)
  if kind ~= type(new) then return false end
  if kind == "cdata" then return opaque_text(old) == opaque_text(new) end
  if not (self:is_staged(old) and self:is_staged(new)) then
    return self.old.stand_ins[old] ~= nil and self.old.stand_ins[old] == self.new.stand_ins[new]
  end
  if kind == "thread" or kind == "userdata" then return opaque_text(old) == opaque_text(new) end
  pending[#pending + 1] = { old, new }
  return self:same_kind(old, new)
end

---Whether two staged tables hold the same, in tables that nothing else refers to, and no function or class. A level or
---a table of data is settled by this alone, which allocates nothing.
---@param old table
---@param new table
---@param depth? integer
---@return boolean
function Likeness:same_data(old, new, depth)
  depth = depth or 1
  if depth > DEEPEST_DATA or not rawequal(debug.getmetatable(old), debug.getmetatable(new)) then return false end
  local shared, count = self.shared_objects, 0
  for key, value in next, old do
    local other = rawget(new, key)
    count = count + 1
    if not rawequal(value, other) then
      if type(value) ~= "table" or type(other) ~= "table" or shared[value] or shared[other] then return false end
      if not (self:is_staged(value) and self:is_staged(other) and self:same_data(value, other, depth + 1)) then
        return false
      end
    end
  end
  for _ in next, new do
    count = count - 1
  end
  return count == 0
end

local function compare_fields(self, old, new, pending)
  if type(old) == "table" and self:same_data(old, new) then return true end
  local old_fields, new_fields, staged_keys = self:fields_of(old), self:fields_of(new), 0
  local is_table = type(old) == "table"
  for key, value in next, old_fields do
    if self:is_staged(key) then
      staged_keys = staged_keys + 1
    elseif
      (is_table or self:code_of(new).captured[key]) and not compare_shallowly(self, value, new_fields[key], pending)
    then
      return false
    end
  end
  for key in next, new_fields do
    if self:is_staged(key) then
      staged_keys = staged_keys - 1
    elseif old_fields[key] == nil and (is_table or self:code_of(old).captured[key]) then
      return false
    end
  end
  return staged_keys == 0
end

---Whether a value of the old world and one of the new are the same initial value, at any depth. A function whose
---body was edited is still the same function.
---@return boolean
function Likeness:equal(old, new)
  local pending, assumed = {}, {}
  if not compare_shallowly(self, old, new, pending) then return false end
  while #pending > 0 do
    local left, right = unpack(table.remove(pending))
    if not rawequal(self.equal_to[left], right) and not (assumed[left] and assumed[left][right]) then
      assumed[left] = assumed[left] or {}
      assumed[left][right] = true
      if not compare_fields(self, left, right, pending) then return false end
    end
  end
  for left, rights in pairs(assumed) do
    self.equal_to[left] = next(rights)
  end
  return true
end

---How much of a staged value another still shows, from 0 to 1, one level deep.
---@return number
function Likeness:resemblance(staged, other)
  if slots.identical(staged, other) then return 1 end
  if not (self:is_staged(staged) and self:same_kind(staged, other)) then return 0 end
  local others, total, kept = self:fields_of(other), 0, 0
  for key, value in next, self:fields_of(staged) do
    total = total + 1
    if slots.identical(value, others[key]) or self:is_staged(value) and self:same_kind(value, others[key]) then
      kept = kept + 1
    elseif others[key] ~= nil then
      kept = kept + 0.25
    end
  end
  local share = total == 0 and 1 or kept / total
  return type(staged) == "function" and (1 + share) / 2 or share
end

---The index of the candidate that most resembles a staged value, if any does well enough. The last of equals wins.
---@param staged any
---@param candidates any[]
---@param taken table<integer, boolean>
---@return integer?
function Likeness:closest(staged, candidates, taken)
  local found, best = nil, LEAST_RESEMBLANCE
  for index = 1, slots.length(candidates) do
    local value = taken[index] and 0 or self:resemblance(staged, rawget(candidates, index))
    if value >= best then
      found, best = index, value
    end
  end
  return found
end

---For each index of the new list, the index in the old list of the item that it is, edited or not.
---@param olds any[]
---@param news any[]
---@return table<integer, integer> origins
---@return boolean unedited Whether the lists are equal.
function Likeness:align(olds, news)
  local origins, taken, first, old_last, new_last = {}, {}, 1, slots.length(olds), slots.length(news)
  local function try(old_index, new_index)
    if taken[old_index] or not self:equal(rawget(olds, old_index), rawget(news, new_index)) then return false end
    origins[new_index], taken[old_index] = old_index, true
    return true
  end
  while first <= math.min(old_last, new_last) and try(first, first) do
    first = first + 1
  end
  local unedited = old_last == new_last and first > old_last
  while first <= math.min(old_last, new_last) and try(old_last, new_last) do
    old_last, new_last = old_last - 1, new_last - 1
  end
  -- Objects that merely moved keep their state. Numbers and strings have none, and repeat too often to be followed.
  local searchable = (old_last - first) * (new_last - first) <= MOST_PAIRS_ALIGNED
  local old_rest, new_rest = {}, {}
  for new_index = first, new_last do
    if
      searchable
      and self:is_staged(rawget(news, new_index))
      and not (old_last == new_last and try(new_index, new_index))
    then
      for old_index = first, old_last do
        if try(old_index, new_index) then break end
      end
    end
    if not origins[new_index] then new_rest[#new_rest + 1] = new_index end
  end
  for old_index = first, old_last do
    if not taken[old_index] then old_rest[#old_rest + 1] = old_index end
  end
  for index = 1, #old_rest == #new_rest and #new_rest or 0 do
    origins[new_rest[index]] = old_rest[index]
  end
  return origins, unedited
end

return likeness
