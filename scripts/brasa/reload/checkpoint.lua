-- The contents of the live tables and upvalues that a top level could write to. After top levels have run, the
-- checkpoint tells what they wrote and puts everything back. It starts narrow, with the tables that a top level can
-- name, and is deepened to all that they lead to only when one might go further.

local bytecode = require("brasa.reload.bytecode")
local heap = require("brasa.reload.heap")
local new_table = require("table.new")
local slots = require("brasa.reload.slots")

local next, rawequal, metatable_of = next, rawequal, debug.getmetatable

---@class brasa.Checkpoint
---@field heap brasa.Heap
---@field tables table[]
---@field recorded integer How many of the tables have their entries.
---@field entries any[] For each table its keys and values in the order of `next`, then its metatable or false.
---@field ends integer[] Where each table's entries end.
---@field cells any[] A closure, an upvalue's index and its value, in turn.
---@field cells_size integer
---@field names table<string, boolean> The keys that are followed while it is narrow.
---@field deep boolean
---@field followed integer How many entries have been followed since it became deep.
---@field leaves_out fun(source: string): boolean
---@field source_of fun(closure: function): string
---@field divert? fun(object: table): table? Gives a table to record in place of one that the caller copies itself.
local Checkpoint = {}
Checkpoint.__index = Checkpoint

---What top levels wrote to things that existed before they ran. Each value is in a box, since it may be nil.
---@class brasa.Writes
---@field tables table<table, table<any, { [1]: any }>>
---@field cells table<userdata, { [1]: any, closure: function, index: integer }> By `debug.upvalueid`.

---@class brasa.reload.checkpoint
local checkpoint = {}

local FIRST_PART = 2000

---Room for the tables and entries of the last checkpoint of everything, which the next is likely to need.
local last_count, last_size = 0, 0

---@param survey brasa.Heap
---@param leaves_out fun(source: string): boolean Whether this chunk's functions keep their state out of it.
---@return brasa.Checkpoint
function checkpoint.new(survey, leaves_out)
  local self = { heap = survey, tables = {}, entries = {}, ends = {}, cells = {}, cells_size = 0, deep = false }
  self.leaves_out, self.recorded, self.followed, self.names = leaves_out, 0, 0, { __index = true, __newindex = true }
  self.source_of = bytecode.source_of
  return setmetatable(self, Checkpoint)
end

---Finding these would take most of the time of a checkpoint that is made again and again.
---@type table<function, string>
local sources = setmetatable({}, { __mode = "k" })

local function remembered_source(closure)
  sources[closure] = sources[closure] or bytecode.source_of(closure)
  return sources[closure]
end

---A deep checkpoint that needs no survey, because it takes whatever it meets for live.
---@param leaves_out fun(source: string): boolean
---@param divert fun(object: table): table?
---@return brasa.Checkpoint
function checkpoint.of_everything(leaves_out, divert)
  heap.hidden[sources] = true
  local no_survey = { region_of = new_table(0, last_count) } ---@type any
  local self = checkpoint.new(no_survey, leaves_out)
  self.deep, self.divert, self.source_of = true, divert, remembered_source
  self.tables, self.ends, self.entries = new_table(last_count, 0), new_table(last_count, 0), new_table(last_size, 0)
  return self
end

---Keeps only what restoring needs, and returns about how many bytes that is.
---@return integer
function Checkpoint:close()
  self.heap, last_count, last_size = nil, math.floor(self.recorded * 1.1), math.floor(self.followed * 1.1)
  return (last_size + last_count * 2 + self.cells_size * 2) * 8
end

---Keeps a table, and what only it leads to, out of the checkpoint.
---@param object table
function Checkpoint:leave_out(object) self.heap.region_of[object] = self end

-- A loop over tables is compiled afresh after the first few, which are unlike the bulk. heap.lua tells why.
local function in_two_parts(loop, first, last, ...)
  local middle = math.min(first + FIRST_PART, last)
  loop(first, middle, ...)
  if middle == last then return end
  jit.flush(loop)
  loop(middle + 1, last, ...)
end

local function enter_function(self, closure, pending)
  local cells = self.cells
  pending[#pending + 1] = debug.getfenv(closure)
  for index = 1, 255 do
    local name, value = debug.getupvalue(closure, index)
    if not name then break end
    local size = self.cells_size
    cells[size + 1], cells[size + 2], cells[size + 3], self.cells_size = closure, index, value, size + 3
    pending[#pending + 1] = value
  end
end

-- Queues a live table, or what a live function captures. `record` then takes the contents of the queued tables.
local function queue(self, value)
  local survey, pending = self.heap, nil
  repeat
    local kind = type(value)
    if (kind == "table" or kind == "function" and self.deep) and survey.region_of[value] == survey.live then
      survey.region_of[value] = self
      if kind == "table" then
        self.tables[#self.tables + 1] = value
      elseif not self.leaves_out(self.source_of(value)) then
        pending = pending or {}
        enter_function(self, value, pending)
      end
    end
    value = pending and table.remove(pending)
  until value == nil
end

local function record(self)
  local first = self.recorded + 1
  self.recorded = #self.tables
  for index = first, self.divert and self.recorded or 0 do
    self.tables[index] = self.divert(self.tables[index]) or self.tables[index]
  end
  in_two_parts(slots.flatten, first, self.recorded, self.tables, self.entries, self.ends)
  return self.ends[self.recorded] or 0
end

local function follow_all(self)
  local entries, tables, region_of, live = self.entries, self.tables, self.heap.region_of, self.heap.live
  while self.followed < record(self) do
    local stop = self.ends[self.recorded]
    for at = self.followed + 1, stop do
      local value = entries[at]
      if type(value) == "table" and region_of[value] == live then
        region_of[value], tables[#tables + 1] = self, value
      elseif type(value) == "function" then
        queue(self, value)
      end
    end
    self.followed = stop
  end
end

local function follow_names(self, index)
  local entries, ends, names = self.entries, self.ends, self.names
  while self.tables[index] do
    record(self)
    for at = (ends[index - 1] or 0) + 1, ends[index] - 1, 2 do
      if type(entries[at]) == "string" and names[entries[at]] then queue(self, entries[at + 1]) end
    end
    queue(self, entries[ends[index]])
    index = index + 1
  end
end

---Covers a value that a top level is about to receive.
---@param value any
function Checkpoint:add(value)
  local first = #self.tables + 1
  queue(self, value)
  if self.deep then return follow_all(self) end
  -- A function is entered only if the checkpoint is deepened, so it waits in a table that is followed then.
  if type(value) == "function" then self.tables[first] = { value } end
  follow_names(self, first)
end

---Covers what can be reached through fields with these names.
---@param names table<string, boolean>
function Checkpoint:add_names(names)
  local grew = false
  for name in next, names do
    grew, self.names[name] = grew or not self.names[name], true
  end
  if grew and not self.deep then follow_names(self, 1) end
end

---Covers all that can be reached in any way.
function Checkpoint:deepen()
  self.deep = true
  follow_all(self)
end

local function find_suspects(first, last, self, found)
  local tables, entries, ends = self.tables, self.entries, self.ends
  local at = (ends[first - 1] or 0) + 1
  for index = first, last do
    local object, same = tables[index], true
    for key, value in next, object do
      if not (rawequal(entries[at], key) and rawequal(entries[at + 1], value)) then same = false end
      at = at + 2
    end
    if not (same and at == ends[index] and rawequal(entries[at], metatable_of(object) or false)) then
      found[#found + 1] = index
    end
    at = ends[index] + 1
  end
end

local function restore_table(self, index)
  local object, entries, stop, written = self.tables[index], self.entries, self.ends[index], {}
  local before = { [slots.METATABLE] = entries[stop] or nil }
  for at = (self.ends[index - 1] or 0) + 1, stop - 1, 2 do
    before[entries[at]] = entries[at + 1]
  end
  local now = slots.of_table(object)
  for _, fields in ipairs({ before, now }) do
    for key in next, fields do
      if not slots.identical(before[key], now[key]) then written[key] = { now[key] } end
    end
  end
  for key in next, written do
    slots.set(object, key, before[key])
  end
  return next(written) ~= nil and written or nil
end

---Puts back what has been written since it was recorded.
---@return brasa.Writes
function Checkpoint:restore()
  local writes, cells, suspects = { tables = {}, cells = {} }, self.cells, {}
  in_two_parts(find_suspects, 1, #self.tables, self, suspects)
  for _, index in ipairs(suspects) do
    writes.tables[self.tables[index]] = restore_table(self, index)
  end
  for at = 1, self.cells_size, 3 do
    local closure, index = cells[at], cells[at + 1]
    local _, value = debug.getupvalue(closure, index)
    if not slots.identical(value, cells[at + 2]) then
      writes.cells[debug.upvalueid(closure, index)] = { value, closure = closure, index = index }
      debug.setupvalue(closure, index, cells[at + 2])
    end
  end
  return writes
end

return checkpoint
