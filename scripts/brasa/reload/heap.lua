-- Walks everything that Lua can reach, notes where functions are held, and swaps references there.

local bytecode = require("brasa.reload.bytecode")
local new_table = require("table.new")

local getinfo, getupvalue, metatable_of = debug.getinfo, debug.getupvalue, debug.getmetatable
local next, type = require("brasa.compiler").next, type

---@type fun(region_of: table, stack: table[], count: integer, region: brasa.Region, holders: table[], listed?: table[])
local walk_tables = require("brasa.native.walk")

jit.off(true, true) -- Each reload drops all compiled code, and this runs too briefly to repay compiling again.

---What one walk found.
---@class brasa.Region
---@field tables? table[] Every table, where the region lists them.
---@field holders table[] The tables with a function as a key or value.
---@field functions function[] Those that capture a function; all of them, where the region lists its tables.
---@field closures table<string, function[]> The functions, by their chunk's name.
---@field threads thread[]
---@field running { [1]: function, [2]: thread? }[] The functions that have a frame, with their coroutine.

---@class brasa.Heap
---@field region_of table<any, brasa.Region|brasa.Checkpoint> Every object that has been walked.
---@field live brasa.Region What was alive when the reload began.
---@field tables table[] A stack of those that wait to be walked.
---@field table_count integer
---@field others any[] Likewise the functions, coroutines and userdata.
---@field other_count integer
local Heap = {}
Heap.__index = Heap

---@class brasa.reload.heap
---@field hidden table<table, boolean> Tables that no walk enters: copies of the past, whose functions are not live.
local heap = { hidden = setmetatable({}, { __mode = "k" }) }

local OTHER = { ["function"] = true, thread = true, userdata = true }
local PLAIN = { string = true, number = true, boolean = true, cdata = true }
local OWN_CHUNKS = "^@brasa/reload/"

---@param tables? table[] A list to receive every table of the region.
---@return brasa.Region
function heap.region(tables)
  return { tables = tables, holders = {}, functions = {}, closures = {}, threads = {}, running = {} }
end

-- Calls `visit(value)` for each local of a coroutine, or of the running one, and stores what it returns, if anything.
local function each_local(thread, visit, running)
  local function on(call, level, ...)
    if thread then return call(thread, level, ...) end
    local first, second = call(level + 1, ...)
    return first, second
  end
  for level = thread and 0 or 2, math.huge do
    local frame = on(getinfo, level, "Sf")
    if not frame then return end
    if not frame.source:find(OWN_CHUNKS) and (thread or frame.what ~= "C") then
      if running then table.insert(running, { frame.func, thread }) end
      for step = 1, -1, -2 do -- Negative indices are the varargs.
        for index = step, step * math.huge, step do
          local name, value = on(debug.getlocal, level, index)
          if not name then break end
          local replacement = visit(value)
          if replacement then on(debug.setlocal, level, index, replacement) end
        end
      end
    end
  end
end

local function add(self, region, value)
  local kind = type(value)
  if kind == "table" and not self.region_of[value] then
    self.table_count = self.table_count + 1
    self.region_of[value], self.tables[self.table_count] = region, value
  elseif OTHER[kind] and not self.region_of[value] then
    self.other_count = self.other_count + 1
    self.region_of[value], self.others[self.other_count] = region, value
  end
end

local function add_stack(self, region, thread)
  local first = #region.running + 1
  each_local(thread, function(value) add(self, region, value) end, region.running)
  for frame = first, #region.running do
    add(self, region, region.running[frame][1])
  end
end

-- The rarer fields are left to this second look, which keeps the loop over all tables small.
local function walk_holders(self, region, first)
  local holders, kept = region.holders, first - 1
  for index = first, #holders do
    local object, holds = holders[index], false
    for key, value in next, object do
      if not PLAIN[type(key)] then add(self, region, key) end
      if OTHER[type(value)] then add(self, region, value) end
      holds = holds or type(key) == "function" or type(value) == "function"
    end
    holders[index] = nil
    if holds then
      kept = kept + 1
      holders[kept] = object
    end
  end
end

local function walk_function(self, region, closure)
  local source, functions, holds = bytecode.source_of(closure), region.functions, region.tables ~= nil
  local closures = region.closures[source] or {}
  region.closures[source], closures[#closures + 1] = closures, closure
  for index = 1, 255 do
    local name, value = getupvalue(closure, index)
    if not name then break end
    holds = holds or type(value) == "function"
    add(self, region, value)
  end
  if holds then functions[#functions + 1] = closure end
  add(self, region, debug.getfenv(closure))
end

local function walk_others(self, region)
  while self.other_count > 0 do
    local object = self.others[self.other_count]
    self.other_count = self.other_count - 1
    if type(object) == "function" then
      walk_function(self, region, object)
    elseif type(object) == "userdata" then
      add(self, region, metatable_of(object))
    elseif object ~= coroutine.running() then
      table.insert(region.threads, object)
      add_stack(self, region, object)
    end
  end
end

---Adds to `region` all that the roots lead to and that has not been walked yet.
---@param roots any[]
---@param region brasa.Region
function Heap:walk(roots, region)
  for _, root in ipairs(roots) do
    add(self, region, root)
  end
  while self.table_count + self.other_count > 0 do
    local first_holder = #region.holders + 1
    walk_tables(self.region_of, self.tables, self.table_count, region, region.holders, region.tables)
    self.table_count = 0
    walk_holders(self, region, first_holder)
    walk_others(self, region)
  end
end

---Walks all that is alive.
---@param hidden table[] Tables that no walk is to enter.
---@param first any[] Roots to start from, so that what they lead to comes first.
---@return brasa.Heap
function heap.survey(hidden, first)
  -- Growing the set would cost more than filling it. A table with a few fields takes about 200 bytes.
  local region_of = new_table(0, math.min(5 * collectgarbage("count"), 2 ^ 17))
  local self = { region_of = region_of, live = heap.region() }
  self.tables, self.table_count, self.others, self.other_count = {}, 0, {}, 0
  setmetatable(self, Heap)
  for _, object in ipairs(hidden) do
    region_of[object] = heap.region()
  end
  for object in next, heap.hidden do
    region_of[object] = heap.region()
  end
  self:walk(first, self.live)
  add_stack(self, self.live, nil)
  self:walk({ _G, debug.getregistry(), metatable_of("") }, self.live)
  return self
end

local function swap_in_table(object, swaps, functions_only)
  local moved
  for key, value in next, object do
    if (not functions_only or type(value) == "function") and swaps[value] then rawset(object, key, swaps[value]) end
    if (not functions_only or type(key) == "function") and swaps[key] then
      moved = moved or {}
      moved[#moved + 1] = key
    end
  end
  for index = 1, moved and #moved or 0 do
    local value = rawget(object, moved[index])
    rawset(object, moved[index], nil)
    rawset(object, swaps[moved[index]], value)
  end
end

---Replaces what the upvalues of these functions refer to.
---@param functions function[]
---@param swaps table
function heap.swap_upvalues(functions, swaps)
  for _, closure in ipairs(functions) do
    for index = 1, 255 do
      local name, value = getupvalue(closure, index)
      if not name then break end
      if swaps[value] then debug.setupvalue(closure, index, swaps[value]) end
    end
  end
end

---Replaces each reference in the region to a key of `swaps` by its value.
---@param region brasa.Region
---@param swaps table
function heap.swap(region, swaps)
  -- Only a staged region, which lists its tables, can refer to a table that is swapped.
  local tables_too = region.tables ~= nil
  for _, object in ipairs(region.tables or region.holders) do
    swap_in_table(object, swaps, not tables_too)
    if tables_too and swaps[metatable_of(object)] then debug.setmetatable(object, swaps[metatable_of(object)]) end
  end
  for _, closure in ipairs(tables_too and region.functions or {}) do
    if swaps[debug.getfenv(closure)] then debug.setfenv(closure, swaps[debug.getfenv(closure)]) end
  end
  heap.swap_upvalues(region.functions, swaps)
  local function replacement(value) return swaps[value] end
  for _, thread in ipairs(region.threads) do
    each_local(thread, replacement)
  end
  each_local(nil, replacement)
end

return heap
