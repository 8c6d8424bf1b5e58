-- The module brasa.timer, and the timers of scenes and entities.

local carried = require("brasa.save.carried")
local entities = require("brasa.entities")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local scenes = require("brasa.scenes")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")
local timing = require("brasa.timing")

---Calls functions later. Timers count ticks, stop while their scene is covered, and end with it.
---@class brasa.timer
local timer = {}

local SHORTEST_INTERVAL = 0.001

---A call that is waiting.
---@class brasa.Timer
---@field package callback function|false
---@field package owner? table What the callback gets: a scene or an entity.
---@field package mortal boolean Whether the owner is an entity.
---@field package seconds number
---@field package repeats boolean
---@field package start integer The tick at which it was made.
---@field package round integer Which call is next.
---@field package due integer
---@field package serial integer
local Timer = { __name = "timer" }
Timer.__index = Timer

---Stops the timer. Doing so again, or after its last call, is harmless.
function Timer:cancel()
  mistake.expect_self(self, Timer)
  self.callback = false
end

---A binary heap of timers, soonest and then oldest first.
---@class brasa.TimerQueue
---@field [integer] brasa.Timer
---@field calling? brasa.Timer One whose only call has not returned. If an error cut it short, it is made again.
---@field serial integer
---@field prune_at integer The size at which timers that will never be called are next cleared out.

---@class brasa.Stage
---@field timers brasa.TimerQueue

local function new_queue() return { serial = 0, prune_at = 64 } end

---The timers of files' top levels, which run whatever the scene.
local of_files = new_queue()

local function sooner(first, second)
  return first.due < second.due or (first.due == second.due and first.serial < second.serial)
end

local function is_live(waiting) return waiting.callback and (not waiting.mortal or entities.is_alive(waiting.owner)) end

local function insert(queue, waiting)
  local index = #queue + 1
  while index > 1 and sooner(waiting, queue[bit.rshift(index, 1)]) do
    queue[index], index = queue[bit.rshift(index, 1)], bit.rshift(index, 1)
  end
  queue[index] = waiting
end

local function take_first(queue)
  local first, count = queue[1], #queue - 1
  local last, index = queue[count + 1], 1
  queue[count + 1] = nil
  while index * 2 <= count do
    local child = index * 2
    if child < count and sooner(queue[child + 1], queue[child]) then child = child + 1 end
    if not sooner(queue[child], last) then break end
    queue[index], index = queue[child], child
  end
  if count > 0 then queue[index] = last end
  return first
end

local function prune(queue, unwanted)
  local all = {}
  for index = #queue, 1, -1 do
    all[index], queue[index] = queue[index], nil
  end
  for _, waiting in ipairs(all) do
    if is_live(waiting) and waiting ~= unwanted then insert(queue, waiting) end
  end
  queue.prune_at = #queue * 2 + 64
end

---Each call is timed from the start, so a repeating timer never drifts.
local function set_round(waiting, round)
  waiting.round, waiting.due = round, waiting.start + math.max(timing.ticks_in(waiting.seconds * round), 1)
end

local function enqueue(queue, waiting)
  if #queue >= queue.prune_at then prune(queue) end
  queue.serial = queue.serial + 1
  waiting.serial = queue.serial
  insert(queue, waiting)
end

local function call(queue, waiting)
  queue.calling = not waiting.repeats and waiting or nil
  waiting.callback(waiting.owner)
  queue.calling = nil
end

local function run(queue, now)
  if queue.calling and is_live(queue.calling) then call(queue, queue.calling) end
  while queue[1] and queue[1].due <= now do
    local waiting = take_first(queue)
    if is_live(waiting) then
      if waiting.repeats then
        set_round(waiting, waiting.round + 1)
        insert(queue, waiting)
      end
      call(queue, waiting)
    end
  end
end

local function ticks_now() return timing.ticks end

---A file's timer keeps its start through reloads, so that it neither begins again nor repeats a call.
local function register(waiting)
  waiting.start = loading.repeatable("timer", ticks_now, waiting.seconds)
  loading.register(function()
    set_round(
      waiting,
      waiting.repeats and math.max(math.floor((timing.ticks - waiting.start) / timing.rate / waiting.seconds), 1) or 1
    )
    while waiting.repeats and waiting.due <= timing.ticks do
      set_round(waiting, waiting.round + 1)
    end
    if waiting.due > timing.ticks then enqueue(of_files, waiting) end
    return function() prune(of_files, waiting) end
  end)
end

---@param stage? brasa.Stage
---@param owner? table
---@return brasa.Timer
local function start(stage, owner, repeats, seconds, callback)
  mistake.expect("argument 'seconds' of a timer", "number", seconds)
  mistake.expect("argument 'callback' of a timer", "function", callback)
  if repeats and seconds < SHORTEST_INTERVAL then
    mistake.wrong("interval of a timer", SHORTEST_INTERVAL .. " seconds or more", seconds)
  end
  local waiting = setmetatable({
    callback = callback,
    owner = owner,
    mortal = owner ~= nil and owner ~= (stage and stage.scene),
    seconds = seconds,
    repeats = repeats,
    start = stage and stage.ticks or 0,
    round = 1,
    due = 0,
    serial = 0,
  }, Timer)
  if stage then
    set_round(waiting, 1)
    enqueue(stage.timers, waiting)
  elseif not owner then
    register(waiting)
  end
  return waiting
end

---Calls `callback` once, on the tick that completes `seconds`.
---@param seconds number
---@param callback fun()
---@return brasa.Timer
function timer.after(seconds, callback) return (start(stages.owner(), nil, false, seconds, callback)) end

---Calls `callback` each time that another `seconds` have passed.
---@param seconds number
---@param callback fun()
---@return brasa.Timer
function timer.every(seconds, callback) return (start(stages.owner(), nil, true, seconds, callback)) end

---@class brasa.Scene
local Scene = scenes.Scene

---Calls `callback(self)` once, after `seconds`.
---@param seconds number
---@param callback fun(self: brasa.Scene)
---@return brasa.Timer
function Scene:after(seconds, callback) return (start(stages.of(self), self, false, seconds, callback)) end

---Calls `callback(self)` every `seconds`.
---@param seconds number
---@param callback fun(self: brasa.Scene)
---@return brasa.Timer
function Scene:every(seconds, callback) return (start(stages.of(self), self, true, seconds, callback)) end

---@class brasa.Entity
local Entity = entities.Entity

---Calls `callback(self)` once, after `seconds`, unless the entity dies first.
---@param seconds number
---@param callback fun(self: brasa.Entity)
---@return brasa.Timer
function Entity:after(seconds, callback) return (start(entities.stage_of(self), self, false, seconds, callback)) end

---Calls `callback(self)` every `seconds` until the entity dies.
---@param seconds number
---@param callback fun(self: brasa.Entity)
---@return brasa.Timer
function Entity:every(seconds, callback) return (start(entities.stage_of(self), self, true, seconds, callback)) end

carried.pending.timer = {
  class = function() return Timer end,
  list = function(stage)
    local list = {}
    if stage.timers.calling and is_live(stage.timers.calling) then table.insert(list, stage.timers.calling) end
    for _, waiting in ipairs(stage.timers) do
      if is_live(waiting) then table.insert(list, waiting) end
    end
    table.sort(list, function(first, second) return first.serial < second.serial end)
    return list
  end,
  identify = function(waiting)
    return waiting.owner, ("%s %.17g"):format(waiting.repeats and "every" or "after", waiting.seconds), waiting.callback
  end,
  install = function(stage, list, shift, newcomers)
    local queue = new_queue()
    for _, waiting in ipairs(list) do
      waiting.start, waiting.due = waiting.start + shift, waiting.due + shift
      queue.serial = math.max(queue.serial, waiting.serial)
      insert(queue, waiting)
    end
    for _, waiting in ipairs(newcomers) do
      enqueue(queue, waiting)
    end
    stage.timers = queue
  end,
}

schedule.add {
  name = "timers",
  group = "simulation",
  enter = function(_, scene) stages.of(scene).timers = new_queue() end,
  update = function(_, _, scene)
    local stage = stages.of(scene)
    run(of_files, timing.ticks)
    run(stage.timers, stage.ticks)
  end,
  destroy = function() of_files = new_queue() end,
}

return timer
