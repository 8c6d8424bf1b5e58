-- Keeps the checkpoint one step ahead of the running top levels. Most of them, and of the game's functions that they
-- call, only name fields, define functions and call the engine, so they reach little of the game's state however much
-- there is. The checkpoint is deepened before one can go further: by a computed key, or through the standard library.

local bytecode = require("brasa.reload.bytecode")
local slots = require("brasa.reload.slots")

---@class brasa.reload.reach
local reach = {}

---Watching more calls than this would take longer than deepening.
local CALL_LIMIT = 5000

local function classify(callee)
  local info = debug.getinfo(callee, "S")
  if info.source:find("^@brasa/") then return "engine" end
  if info.what == "main" then return "top level" end
  return info.source:find("^@") and "game" or "other"
end

---Standard functions that return no table that they were not given, and change none but an argument.
local HARMLESS = {}
for _, harmless in ipairs({ assert, error, pcall, select, setmetatable, tonumber, tostring, type, xpcall }) do
  HARMLESS[harmless] = true
end
for _, library in ipairs({ math, os, string, require("bit") }) do
  for _, harmless in pairs(library) do
    HARMLESS[harmless] = type(harmless) == "function" and classify(harmless) == "other" or nil
  end
end

---Covers what a top level or a function that is about to run can reach by itself.
---@param checkpoint brasa.Checkpoint
---@param prototype brasa.Prototype
function reach.prepare(checkpoint, prototype)
  if bytecode.reads_unnamed_fields(prototype) then checkpoint:deepen() end
  checkpoint:add_names(prototype.strings)
end

local function prepare_call(checkpoint, callee)
  checkpoint:add(callee)
  checkpoint:add(debug.getfenv(callee))
  for index = 1, debug.getinfo(callee, "u").nups do
    checkpoint:add(slots.get(callee, index))
  end
  reach.prepare(checkpoint, bytecode.parse(string.dump(callee)))
end

---Covers what each of the game's functions can reach as it is called.
---@param checkpoint brasa.Checkpoint
---@return function stop
function reach.watch(checkpoint)
  local outer, kinds, calls = { debug.gethook() }, {}, 0
  local function kind_at(level)
    local frame = debug.getinfo(level + 1, "f")
    local callee = frame and frame.func or print
    if not kinds[callee] then
      kinds[callee] = HARMLESS[callee] and "harmless" or classify(callee)
      if kinds[callee] == "game" then prepare_call(checkpoint, callee) end
    end
    return kinds[callee]
  end
  local function on_call()
    local kind = kind_at(2)
    calls = calls + (kind == "game" and 1 or 0)
    if calls > CALL_LIMIT or kind == "other" and kind_at(3) ~= "engine" then checkpoint:deepen() end
    if checkpoint.deep then debug.sethook() end
  end
  if not checkpoint.deep then debug.sethook(on_call, "c") end
  return function()
    if type(outer[1]) == "function" then return debug.sethook(unpack(outer)) end
    debug.sethook()
  end
end

return reach
