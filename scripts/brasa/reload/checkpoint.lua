-- The contents of the tables and upvalues that code is about to write to. Afterwards the checkpoint tells what was
-- written and puts everything back. It starts narrow, with the tables that the code can name, and is deepened to all
-- that they lead to only when it might go further.

local slots = require("brasa.reload.slots")

---What host/script/copy.c keeps. With a survey's marks it takes only what is marked. Without them it holds what weak
---tables hold only weakly, or each copy would keep that alive for the next.
---@class brasa.Copy
---@field leave_out fun(self: brasa.Copy, object: table) Keeps a table, and what only it leads to, out of the copy.
---@field add fun(self: brasa.Copy, value: any): boolean Takes one table's or function's contents, and tells whether they are new to it.
---@field complete fun(self: brasa.Copy) Takes all that those lead to.
---@field changed fun(self: brasa.Copy, metatable_key: table): any[] Each object that may differ, followed by what it held.
---@field close fun(self: brasa.Copy): integer, integer Ends the adding, and gives about how many bytes and how many objects it has.
---@field release fun(self: brasa.Copy) Empties it, without waiting for the collector.

---@type fun(left_out_chunks: table<string, boolean>, marks?: table, expected_objects?: integer): brasa.Copy
local new_copy = require("brasa.native.copy")

---@class brasa.Checkpoint
---@field copy brasa.Copy
---@field deep boolean
---@field package tables table[] Those that were added while it was narrow.
---@field package names table<string, boolean> The keys that are followed while it is narrow.
local Checkpoint = {}
Checkpoint.__index = Checkpoint

---What was written to things that the checkpoint covers. Each value is in a box, since it may be nil.
---@class brasa.Writes
---@field tables table<table, table<any, { [1]: any }>>
---@field cells table<userdata, { [1]: any, closure: function, index: integer }> By `debug.upvalueid`.

---@class brasa.reload.checkpoint
local checkpoint = {}

---Asks `leaves_out` once for each chunk whether its functions keep their state out of a checkpoint.
---@param leaves_out fun(source: string): boolean
---@return table<string, boolean>
function checkpoint.chunks(leaves_out)
  local function ask(known, source)
    known[source] = leaves_out(source)
    return known[source]
  end
  return setmetatable({}, { __index = ask })
end

---@param left_out_chunks table<string, boolean>
---@param survey? brasa.Heap With one, it covers only what was alive then.
---@param expected_objects? integer
---@return brasa.Checkpoint
function checkpoint.new(left_out_chunks, survey, expected_objects)
  local copy = new_copy(left_out_chunks, survey and survey.marks, expected_objects)
  return setmetatable(
    { copy = copy, deep = false, tables = {}, names = { __index = true, __newindex = true } },
    Checkpoint
  )
end

local function take(self, value)
  if self.copy:add(value) and type(value) == "table" then table.insert(self.tables, value) end
end

local function follow(self, object, names)
  for name in next, names do
    take(self, rawget(object, name))
  end
end

local function follow_from(self, index)
  while self.tables[index] do
    follow(self, self.tables[index], self.names)
    take(self, debug.getmetatable(self.tables[index]))
    index = index + 1
  end
end

---Covers a value that the code is about to receive.
---@param value any
function Checkpoint:add(value)
  local first = #self.tables + 1
  take(self, value)
  if self.deep then return self.copy:complete() end
  follow_from(self, first)
end

---Covers what can be reached through fields with these names.
---@param names table<string, any>
function Checkpoint:add_names(names)
  if self.deep then return end
  local known, new_names = #self.tables, {}
  for name in next, names do
    new_names[name], self.names[name] = not self.names[name] or nil, true
  end
  for index = 1, next(new_names) and known or 0 do
    follow(self, self.tables[index], new_names)
  end
  follow_from(self, known + 1)
end

---Covers all that can be reached in any way.
function Checkpoint:deepen()
  self.deep = true
  self.copy:complete()
end

local function restore_table(object, before)
  local now, written = slots.of_table(object), {}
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

local function restore_upvalues(closure, before, cells)
  for index = 1, debug.getinfo(closure, "u").nups do
    local value = slots.get(closure, index)
    if not slots.identical(value, before[index]) then
      cells[debug.upvalueid(closure, index)] = { value, closure = closure, index = index }
      slots.set(closure, index, before[index])
    end
  end
end

---Puts back what has been written since it was covered.
---@return brasa.Writes
function Checkpoint:restore()
  local writes, changed = { tables = {}, cells = {} }, self.copy:changed(slots.METATABLE)
  for index = 1, #changed, 2 do
    local object, before = changed[index], changed[index + 1]
    if type(object) == "table" then
      writes.tables[object] = restore_table(object, before)
    else
      restore_upvalues(object, before, writes.cells)
    end
  end
  return writes
end

return checkpoint
