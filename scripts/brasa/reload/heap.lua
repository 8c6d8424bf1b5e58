-- Walks everything that Lua can reach, notes where functions are held, and swaps references there.

local getinfo, getupvalue, metatable_of = debug.getinfo, debug.getupvalue, debug.getmetatable
local new_table = require("table.new")
local next, type = require("brasa.compiler").next, type

---What host/script/walk.h describes.
---@class brasa.native.walk
---@field walk fun(region_of: table, marks: table, roots: any[], region: brasa.Region)
---@field is_marked fun(value: any, marks: table): boolean
---@field swap_body fun(thread: thread, swaps: table)
local native = require("brasa.native.walk")

jit.off(true, true) -- Each reload drops all compiled code, and this runs too briefly to repay compiling again.

---What one walk found.
---@class brasa.Region
---@field tables? table[] Every table, where the region lists them.
---@field kept? any[] Every object, in the live region, whose objects are marked and not entered in `region_of`.
---@field holders table[] The tables with a function as a key or value.
---@field functions function[] Those that capture a function; all of them, where the region lists its tables.
---@field closures table<string, function[]> The functions, by their chunk's name.
---@field threads thread[]
---@field running { [1]: function, [2]: thread? }[] The functions that have a frame, with their coroutine.

---@class brasa.Heap
---@field region_of table<any, brasa.Region> Every object that has been walked.
---@field marks table What host/script/walk.h keeps.
---@field live brasa.Region What was alive when the reload began.
local Heap = {}
Heap.__index = Heap

---@class brasa.reload.heap
local heap = {}

---Earlier games' closures, which no walk enters.
local retired = setmetatable({}, { __mode = "k" })

---How many objects the next survey is likely to find.
local last_count = 0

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

-- Adds to `roots` what a coroutine's stack holds, or the running one's.
local function add_stack(roots, region, thread)
  local first = #region.running + 1
  each_local(thread, function(value) roots[#roots + 1] = value end, region.running)
  for frame = first, #region.running do
    roots[#roots + 1] = region.running[frame][1]
  end
  return roots
end

---Adds to `region` all that the roots lead to and that has not been walked yet.
---@param roots any[]
---@param region brasa.Region
function Heap:walk(roots, region)
  local threads = region.threads
  while #roots > 0 do
    local known = #threads
    native.walk(self.region_of, self.marks, roots, region)
    roots = {}
    for index = #threads, known + 1, -1 do
      if threads[index] == coroutine.running() then
        table.remove(threads, index)
      else
        add_stack(roots, region, threads[index])
      end
    end
  end
end

---Walks all that is alive.
---@param hidden table[] Tables that no walk is to enter.
---@param first any[] Roots to start from, so that what they lead to comes first.
---@return brasa.Heap
function heap.survey(hidden, first)
  local live, marks = heap.region(), {}
  local region_of = setmetatable(
    {},
    { __index = function(_, value) return native.is_marked(value, marks) and live or nil end }
  )
  local self = setmetatable({ region_of = region_of, marks = marks, live = live }, Heap)
  live.kept = new_table(last_count, 0)
  for _, object in ipairs(hidden) do
    region_of[object] = heap.region()
  end
  for object in next, retired do
    region_of[object] = heap.region()
  end
  self:walk(first, self.live)
  self:walk(add_stack({ _G, debug.getregistry(), metatable_of("") }, self.live, nil), self.live)
  last_count = math.floor(#live.kept * 1.05)
  return self
end

---Keeps later walks from the closures that these files have now. Whatever still holds one of an earlier game's, a reload must
---not take it for one of the present game's, whose variables it does not share.
---@param paths string[]
function heap.retire(paths)
  local closures = heap.survey({}, {}).live.closures
  for _, path in ipairs(paths) do
    for _, closure in ipairs(closures["@" .. path] or {}) do
      retired[closure] = true
    end
  end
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
    native.swap_body(thread, swaps)
  end
  each_local(nil, replacement)
end

return heap
