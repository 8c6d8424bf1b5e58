-- Keeps the checkpoint one step ahead of the running top levels. Most top levels only name fields, define functions
-- and call the engine, so they reach little of the game's state however much there is. The checkpoint is deepened
-- before one can go further: by a computed key, or in a call to the game's code or the standard library.

local bytecode = require("brasa.reload.bytecode")

---@class brasa.reload.reach
local reach = {}

local function classify(callee)
  local info = debug.getinfo(callee, "S")
  if info.source:find("^@brasa/") then return "engine" end
  if info.what == "main" then return "top level" end
  return (info.what == "C" or info.short_src:find("^%[builtin:")) and "standard" or "game"
end

---Standard functions that return no table that they were not given, and change none but an argument.
local HARMLESS = {}
for _, harmless in ipairs({ assert, error, pcall, select, setmetatable, tonumber, tostring, type, xpcall }) do
  HARMLESS[harmless] = true
end
for _, library in ipairs({ math, os, string, require("bit") }) do
  for _, harmless in pairs(library) do
    HARMLESS[harmless] = type(harmless) == "function" and classify(harmless) == "standard" or nil
  end
end

---Covers what a top level that is about to run can reach by itself.
---@param checkpoint brasa.Checkpoint
---@param main brasa.Prototype
function reach.prepare(checkpoint, main)
  if bytecode.reads_unnamed_fields(main) then checkpoint:deepen() end
  checkpoint:add_names(main.strings)
end

---Deepens the checkpoint at the first call that may reach further.
---@param checkpoint brasa.Checkpoint
---@return function stop
function reach.watch(checkpoint)
  local outer, kinds = { debug.gethook() }, {}
  local function kind_at(level)
    local frame = debug.getinfo(level + 1, "f")
    local callee = frame and frame.func or print
    kinds[callee] = kinds[callee] or HARMLESS[callee] and "harmless" or classify(callee)
    return kinds[callee]
  end
  local function on_call()
    local kind = kind_at(2)
    if kind == "game" or kind == "standard" and kind_at(3) ~= "engine" then checkpoint:deepen() end
    if checkpoint.deep then debug.sethook() end
  end
  if not checkpoint.deep then debug.sethook(on_call, "c") end
  return function()
    if type(outer[1]) == "function" then return debug.sethook(unpack(outer)) end
    debug.sethook()
  end
end

return reach
