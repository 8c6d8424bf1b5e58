-- The module brasa.events.

local carried = require("brasa.save.carried")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")

---The event bus. A listener ends with the scene that added it; one added at a file's top level belongs to the file.
---@class brasa.events
local events = {}

---@class brasa.Listener
---@field callback function|false False once it has been removed.
---@field once { heard: boolean? }|false
---@field stage? brasa.Stage

---An event's listeners, oldest first. Removing one makes a new list, at most when half are gone, so that an `emit`
---under way is never disturbed.
---@class brasa.Listeners
---@field [integer] brasa.Listener
---@field live integer

---@type table<string, brasa.Listeners>
local by_event = {}

---@param name string
---@param listener brasa.Listener
local function remove(name, listener)
  if not listener.callback then return end
  local list = by_event[name]
  listener.callback, list.live = false, list.live - 1
  if list.live * 2 > #list then return end
  if list.live == 0 then
    by_event[name] = nil
    return
  end
  local kept = { live = list.live }
  for _, other in ipairs(list) do
    if other.callback then table.insert(kept, other) end
  end
  by_event[name] = kept
end

---Removes the listeners of `name`, or of every event, whose `field` is `value`, or all of them.
local function remove_where(name, field, value)
  if not name then
    for event in pairs(by_event) do
      remove_where(event, field, value)
    end
  end
  local list = by_event[name]
  for index = 1, list and #list or 0 do
    if not field or list[index][field] == value then remove(name, list[index]) end
  end
end

local function add(name, callback, once, stage)
  local list, listener = by_event[name] or { live = 0 }, { callback = callback, once = once, stage = stage }
  by_event[name], list[#list + 1], list.live = list, listener, list.live + 1
  return listener
end

---A file's `once` that has been heard stays heard when the file reloads.
local function add_for_file(name, callback, once)
  local memory = once and loading.repeatable("once " .. name, function() return setmetatable({}, {}) end)
  loading.register(function()
    if memory and memory.heard then return end
    local listener = add(name, callback, memory)
    return function() remove(name, listener) end
  end)
end

local function listen(name, callback, once)
  mistake.expect("event name", "string", name)
  mistake.expect("listener", "function", callback)
  if loading.file() then
    add_for_file(name, callback, once)
  else
    add(name, callback, once and { heard = false }, stages.current)
  end
  return callback
end

---Calls `callback` with the arguments of each `emit` of the event, after the listeners added before it.
---@generic F: function
---@param name string
---@param callback F
---@return F callback For `off`.
function events.on(name, callback) return (listen(name, callback, false)) end

---The same as `on`, for the next `emit` only.
---@generic F: function
---@param name string
---@param callback F
---@return F callback
function events.once(name, callback) return (listen(name, callback, true)) end

---Removes a listener.
---@param name string
---@param callback function
function events.off(name, callback)
  mistake.expect("event name", "string", name)
  mistake.expect("listener", "function", callback)
  remove_where(name, "callback", callback)
end

---Removes every listener of the event, or of all events.
---@param name? string
function events.clear(name)
  if name ~= nil then mistake.expect("event name", "string", name) end
  remove_where(name)
end

---Whether anything listens to the event.
---@param name string
---@return boolean
function events.is_heard(name) return by_event[name] ~= nil end

---By the number of arguments. LuaJIT cannot compile a loop that passes `...` on, so `emit` passes them by name.
local CALLERS = {
  [0] = function(callback) callback() end,
  function(callback, a) callback(a) end,
  function(callback, a, b) callback(a, b) end,
  function(callback, a, b, c) callback(a, b, c) end,
  function(callback, a, b, c, d) callback(a, b, c, d) end,
}

local function call_with_list(callback, arguments, count) callback(unpack(arguments, 1, count)) end

local function deliver(name, list, call, a, b, c, d)
  local outer = stages.current
  for index = 1, #list do
    local listener = list[index]
    local callback = listener.callback
    if callback then
      if listener.once then
        listener.once.heard = true
        remove(name, listener)
      end
      stages.current = listener.stage or outer
      call(callback, a, b, c, d)
    end
  end
  stages.current = outer
end

---Calls the event's listeners at once. One that is added meanwhile waits for the next `emit`.
---@param name string
---@param ... any
function events.emit(name, ...)
  local list, count = by_event[name], select("#", ...)
  if not list then return mistake.expect("event name", "string", name) end
  if CALLERS[count] then
    deliver(name, list, CALLERS[count], ...)
  else
    deliver(name, list, call_with_list, { ... }, count)
  end
end

local Carried = { __name = "listener" }

carried.pending.listener = {
  class = function() return Carried end,
  list = function(stage)
    local all = {}
    for name, list in pairs(by_event) do
      for rank, listener in ipairs(list) do
        local one = { name = name, rank = rank, callback = listener.callback, once = listener.once and true }
        if listener.callback and listener.stage == stage then table.insert(all, setmetatable(one, Carried)) end
      end
    end
    return all
  end,
  identify = function(one) return nil, one.name, one.callback end,
  install = function(stage, list, _, newcomers)
    remove_where(nil, "stage", stage)
    table.sort(list, function(first, second) return first.rank < second.rank end)
    for _, one in ipairs(table.move(newcomers, 1, #newcomers, #list + 1, list)) do
      if one.callback then listen(one.name, one.callback, one.once) end
    end
  end,
}

schedule.add {
  name = "events",
  group = "setup",
  exit = function(_, scene) remove_where(nil, "stage", stages.of(scene)) end,
}

return events
