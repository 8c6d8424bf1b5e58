-- Measures where a game's time goes: in which systems, in which Lua functions, and which lines LuaJIT cannot compile.

local guard = require("brasa.guard")
local jit_util = require("jit.util")
local profile = require("jit.profile")
local schedule = require("brasa.schedule")

---@class brasa.tools.sampler
local sampler = {}

---@type fun(listener: function, event?: string)
local attach = rawget(jit, "attach") -- which LuaLS does not know

---@class brasa.tools.Row
---@field name string
---@field value number

---@type table<string, integer>, table<string, integer>
local samples, aborts = {}, {}

---The game's line that the trace being recorded has last passed.
---@type string?
local recording_at

local function is_game(place) return not place:find("^brasa/") and not place:find("^%[") end

---Time in the engine's Lua, and in what it calls, counts for the game's function that called it.
local function on_sample(thread, count)
  local stack = profile.dumpstack(thread, "pF\n", 12)
  local chosen = "(the engine)"
  for place in stack:gmatch("[^\n]+") do
    if is_game(place) and place:find(":") then
      chosen = place
      break
    end
  end
  samples[chosen] = (samples[chosen] or 0) + count
end

local function on_record(_, running, position)
  local info = jit_util.funcinfo(running, position)
  local path = info.source and info.source:match("^@(.*)")
  if path and is_game(path) then recording_at = path .. ":" .. info.currentline end
end

---LuaJIT's words for why it gave up. Their list lies in a module that only comes with its command line.
local function reason(code, detail)
  local found, names = pcall(require, "jit.vmdef")
  if type(code) ~= "number" or not found then return tostring(code) end
  local text = names.traceerr[code]
  if text:find("bytecode") then
    return "NYI: bytecode " .. names.bcnames:sub(detail * 6 + 1, detail * 6 + 6):gsub(" ", "")
  end
  return text:format(type(detail) == "function" and names.ffnames[jit_util.funcinfo(detail).ffid] or detail)
end

local function on_trace(event, _, _, _, code, detail)
  -- The other reasons are part of finding the right trace, and pass by themselves.
  local why = event == "abort" and recording_at and reason(code, detail)
  if why and (why:find("^NYI") or why:find("too ") or why:find("blacklisted")) then
    aborts[recording_at .. "  " .. why] = (aborts[recording_at .. "  " .. why] or 0) + 1
  end
  recording_at = nil
end

---Starts afresh. All traces are made again, so that those which fail are seen.
function sampler.start()
  samples, aborts, schedule.timings = {}, {}, {}
  guard.sample(on_sample)
  attach(on_record, "record")
  attach(on_trace, "trace")
end

function sampler.stop()
  if not schedule.timings then return end
  attach(on_record)
  attach(on_trace)
  guard.sample(nil)
  schedule.timings = nil
end

---@param totals table<string, number>
---@param unit number
---@return brasa.tools.Row[]
local function ranked(totals, unit)
  local rows = {}
  for name, total in pairs(totals) do
    table.insert(rows, { name = name, value = total * unit })
  end
  table.sort(
    rows,
    function(first, second)
      return first.value > second.value or (first.value == second.value and first.name < second.name)
    end
  )
  return rows
end

---What was measured since the last report, which was `frames` frames ago. Each list has the largest first.
---@param frames integer
---@return brasa.tools.Row[] systems Milliseconds in a frame.
---@return brasa.tools.Row[] functions Per cent of the samples.
---@return brasa.tools.Row[] lines How often compiling failed there since the start.
function sampler.report(frames)
  local total = 0
  for _, count in pairs(samples) do
    total = total + count
  end
  local systems, functions = ranked(schedule.timings or {}, 1000 / frames), ranked(samples, 100 / total)
  samples, schedule.timings = {}, {}
  return systems, functions, ranked(aborts, 1)
end

return sampler
