-- All that a scene's `enter` began with: its arguments, the files' state, the random numbers, and the answers of the clock
-- and the saves. From those it makes the same map again, whatever the game has changed since.

local answers = require("brasa.save.answers")
local files = require("brasa.save.carried_files")
local random_state = require("brasa.random_state")
local timing = require("brasa.timing")
local values = require("brasa.save.carried_values")

---@class brasa.save.carried_entry
local carried_entry = {}

---@class brasa.CarriedEntry
---@field arguments table
---@field files table<string, table>
---@field random integer[]
---@field ticks integer
---@field answers? table
---@field stand_ins table<table, brasa.StandIn>

---@class brasa.TakenEntry
---@field saved brasa.CarriedEntry
---@field packed brasa.Packed
---@field changed table<string, brasa.Changed>
---@field pack? fun(value: any): any Until `enter` has returned.

---Call it just before a scene's `enter`. Taken later, it has things as they are then.
---@param stage brasa.Stage
---@return brasa.TakenEntry
function carried_entry.take(stage)
  local pack, packed = values.packer()
  local changed = files.take()
  local saved = { arguments = pack(stage.entered_with), files = pack(changed), stand_ins = packed.stand_ins }
  saved.random, saved.ticks = stage.random, timing.carried + timing.ticks
  return { saved = saved, packed = packed, changed = changed, pack = pack }
end

---Call it when `enter` has returned.
---@param taken brasa.TakenEntry
function carried_entry.finish(taken)
  taken.saved.answers, taken.pack = taken.pack(answers.finish()), nil
end

---Puts things as they were, for a scene whose `enter` is about to run.
---@param stage brasa.Stage
---@param saved brasa.CarriedEntry
---@param shared brasa.SharedTables
---@return table? answers
function carried_entry.restore(stage, saved, shared)
  local unpack_data = values.unpacker(saved.stand_ins, shared)
  for key, value in next, unpack_data(saved.arguments) do
    stage.entered_with[key] = value
  end
  files.restore(function(name, live) return saved.files[name] and unpack_data(saved.files[name], live) end, true)
  random_state.restore(saved.random)
  timing.carried = saved.ticks - timing.ticks
  jit.flush() -- compiled code takes a captured variable that is never assigned for a constant
  return unpack_data(saved.answers)
end

return carried_entry
