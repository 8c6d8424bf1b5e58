-- The tweens that a game starts by a call.

local color = require("brasa.color")
local course = require("brasa.tween.course")
local easings = require("brasa.tween.easings")
local entities = require("brasa.entities")
local mistake = require("brasa.mistake")
local new_table = require("table.new")
local sift = require("brasa.sift")
local sorted_keys = require("brasa.sorted_keys")

---@class brasa.TweenOptions
---@field easing? string|fun(share: number): number Such as "quad_out"; "linear" by default.
---@field delay? number Seconds before it begins.
---@field repeats? number How many more times it runs; `math.huge` for ever.
---@field yoyo? boolean Whether every other run goes backwards.
---@field on_complete? fun(subject: any)

---@class brasa.TweenStep
---@field keys string[]
---@field goals any[] Numbers, and colours as four parts.
---@field starts? any[]
---@field seconds number
---@field easing string|fun(share: number): number
---@field delay number
---@field repeats number
---@field yoyo boolean
---@field on_complete? function

---A tween, or a sequence of them, that is under way.
---@class brasa.Tween
---@field package subject table
---@field package mortal boolean
---@field package steps brasa.TweenStep[]
---@field package index integer
---@field package elapsed number
---@field package born integer
---@field package serial integer Higher for one that was started later.
---@field package loops boolean
---@field package ended boolean
local Tween = { __name = "tween" }
Tween.__index = Tween

---@class brasa.Stage
---@field tweens? brasa.Tween[] Oldest first.
---@field movers? table<table, table<string, brasa.Tween>> The one that last began to move each field, by subject.

---@class brasa.tween
---@field on_claim fun(stage: brasa.Stage, subject: table, key: string) Ends the components that move this field.
local tween = {}

local NONE, OPTIONS = {}, { easing = 1, delay = 1, repeats = 1, yoyo = 1, on_complete = 1 }

local WEAK_KEYS, WEAK_VALUES = { __mode = "k" }, { __mode = "v" }

local function check_amount(what, value)
  if type(value) ~= "number" or not (value >= 0) then mistake.wrong(what, "a number that is 0 or more", value) end
  return value
end

---A number as it is, or a colour's parts.
---@param what string What a message calls it, with "%s" for the key.
local function read_value(what, key, value, like)
  if type(like) ~= "number" then return { color.parts(value, what:format(key)) } end
  if type(value) ~= "number" or value - value ~= 0 then mistake.expect(what:format(key), "number", value) end
  return value
end

local function read_start(subject, step, index)
  local key = step.keys[index]
  return (read_value("field '%s' to tween", key, course.read(subject, key), step.goals[index]))
end

---@param subject table
---@param step brasa.TweenStep
local function read_starts(subject, step)
  local starts = new_table(#step.keys, 0)
  for index = 1, #step.keys do
    starts[index] = read_start(subject, step, index)
  end
  return starts
end

---@return brasa.TweenStep
local function new_step(subject, goals, seconds, options)
  mistake.expect("argument 'goals' of a tween", "table", goals)
  if options ~= nil then
    mistake.expect("argument 'options' of a tween", "table", options)
    mistake.check_keys("option", options, OPTIONS)
  end
  options = options or NONE
  local easing, keys = options.easing or "linear", sorted_keys(goals)
  if type(easing) ~= "function" and not easings.numbers[easing] then
    mistake.unknown("easing", easing, easings.numbers)
  end
  local step = {
    keys = keys,
    goals = new_table(#keys, 0),
    easing = easing,
    seconds = check_amount("argument 'seconds' of a tween", seconds),
    delay = check_amount("option 'delay'", options.delay or 0),
    repeats = math.floor(check_amount("option 'repeats'", options.repeats or 0)),
    yoyo = options.yoyo or false,
    on_complete = options.on_complete,
    calls_back = options.on_complete ~= nil,
  }
  mistake.expect("option 'yoyo'", "boolean", step.yoyo)
  if step.on_complete then mistake.expect("option 'on_complete'", "function", step.on_complete) end
  local is_there = not entities.is_entity(subject) or entities.is_alive(subject)
  for index, key in ipairs(keys) do
    step.goals[index] = read_value("goal '%s'", key, goals[key], goals[key])
    if is_there then read_start(subject, step, index) end -- so that a mistake names the game's line
  end
  return step
end

local function check(self)
  if getmetatable(self) ~= Tween then mistake.wrong("tween", "a tween (call its methods with a colon)", self) end
end

---Adds a tween of the same subject, which begins when the last has ended.
---@param goals table<string, number|brasa.Color>
---@param seconds number
---@param options? brasa.TweenOptions
---@return brasa.Tween self
function Tween:next(goals, seconds, options)
  check(self)
  table.insert(self.steps, new_step(self.subject, goals, seconds, options))
  return self
end

---Makes the whole sequence start again each time that it ends.
---@return brasa.Tween self
function Tween:loop()
  check(self)
  self.loops = true
  return self
end

---Stops it where it is.
function Tween:cancel()
  check(self)
  self.ended = true
end

---Whether it has not yet ended or been cancelled.
---@return boolean
function Tween:is_running()
  check(self)
  return not self.ended and (not self.mortal or entities.is_alive(self.subject))
end

---Takes a field from a tween for good. One that is left with nothing to move ends.
---@param self brasa.Tween
---@param key string
local function release(self, key)
  local moves = false
  for number, step in ipairs(self.steps) do
    for index = #step.keys, 1, -1 do
      if step.keys[index] == key then
        table.remove(step.keys, index)
        table.remove(step.goals, index)
        if step.starts then table.remove(step.starts, index) end
      end
    end
    moves = moves or step.keys[1] ~= nil and (self.loops or number >= self.index)
  end
  self.ended = self.ended or not moves
end

---@param self brasa.Tween
---@param key string
local function is_moving(self, key)
  for _, own in ipairs(not self.ended and (self.steps[self.index] or NONE).keys or NONE) do
    if own == key then return true end
  end
  return false
end

---Takes a field from the tween that is moving it, if there is one, for another or for a component.
---@param stage brasa.Stage
---@param subject table
---@param key string
---@param taker? brasa.Tween
function tween.take_over(stage, subject, key, taker)
  stage.movers = stage.movers or setmetatable({}, WEAK_KEYS)
  local movers = stage.movers[subject] or setmetatable({}, WEAK_VALUES)
  local holder = movers[key]
  if holder and holder ~= taker and is_moving(holder, key) then release(holder, key) end
  stage.movers[subject], movers[key] = movers, taker
end

---Begins a step. Of two tweens that want one field, the one that was started later keeps it.
---@param stage brasa.Stage
---@param self brasa.Tween
---@param step brasa.TweenStep
local function claim(stage, self, step)
  for index = #step.keys, 1, -1 do
    local key = step.keys[index]
    local holder = ((stage.movers or NONE)[self.subject] or NONE)[key]
    if holder and holder.serial > self.serial and is_moving(holder, key) then
      release(self, key)
    else
      tween.take_over(stage, self.subject, key, self)
      tween.on_claim(stage, self.subject, key)
    end
  end
end

---@param stage? brasa.Stage None for an entity that has died.
---@param subject table
---@param goals table
---@param seconds number
---@param options? brasa.TweenOptions
---@return brasa.Tween
function tween.start(stage, subject, goals, seconds, options)
  mistake.expect("subject of a tween", "table", subject)
  local self = {
    subject = subject,
    mortal = entities.is_entity(subject),
    steps = { new_step(subject, goals, seconds, options) },
    index = 1,
    elapsed = 0,
    born = stage and stage.ticks or 0,
    serial = 0,
    loops = false,
    ended = false,
  }
  if stage then
    stage.tweens = stage.tweens or {}
    self.serial = stage.tweens[1] and stage.tweens[#stage.tweens].serial + 1 or 1
    table.insert(stage.tweens, self)
    if self.steps[1].delay == 0 then claim(stage, self, self.steps[1]) end
  end
  return setmetatable(self, Tween)
end

---@param stage brasa.Stage
---@param subject table
---@param step brasa.TweenStep
---@param share number
local function place(stage, subject, step, share)
  for index = 1, #step.keys do
    local from, to = step.starts[index], step.goals[index]
    local value = type(to) == "number" and course.mix(from, to, share) or from.shown or {}
    if type(value) == "table" then
      from.shown = value
      for part = 1, 4 do
        value[part] = course.mix(from[part], to[part], share)
      end
    end
    course.write(stage, subject, step.keys[index], value)
  end
end

---@param stage brasa.Stage
---@param self brasa.Tween
---@param dt number
local function advance(stage, self, dt)
  local step = self.steps[self.index]
  self.elapsed = self.elapsed + dt
  if self.elapsed < step.delay then return end
  if not step.starts then claim(stage, self, step) end
  if self.ended then return end
  self.ended = true -- so that an error in it is raised only once
  step.starts = step.starts or read_starts(self.subject, step)
  local curve = easings.curves[step.easing] or step.easing --[[@as function]]
  local share, finished = course.at(self.elapsed - step.delay, step.seconds, step.repeats, step.yoyo, curve)
  place(stage, self.subject, step, share)
  self.ended = false
  if not finished then return end
  self.elapsed = step.seconds > 0 and self.elapsed - step.delay - step.seconds * (step.repeats + 1) or 0
  self.index, self.elapsed, step.starts = self.index + 1, math.max(self.elapsed, 0), nil
  if self.loops and not self.steps[self.index] then self.index = 1 end
  if step.on_complete then step.on_complete(self.subject) end
end

---@param stage brasa.Stage
---@param dt number
function tween.update(stage, dt)
  local list, any_ended = stage.tweens or NONE, false
  for index = 1, #list do
    local self = list[index]
    if self.steps[self.index] and self.born < stage.ticks and Tween.is_running(self) then advance(stage, self, dt) end
    self.ended = self.ended or not self.steps[self.index]
    any_ended = any_ended or not Tween.is_running(self)
  end
  if any_ended then sift(list, Tween.is_running) end
end

tween.Tween = Tween

---@param self brasa.Tween
---@return brasa.Entity? owner
---@return string key
function tween.identify(self) return self.mortal and self.subject or nil, ("%.17g"):format(self.steps[1].seconds) end

---Makes saved tweens the scene's. One whose subject is gone is left out, and an easing that is gone is linear.
---@param stage brasa.Stage
---@param list brasa.Tween[]
function tween.install(stage, list)
  table.sort(list, function(first, second) return first.serial < second.serial end)
  stage.tweens, stage.movers = {}, nil
  for _, self in ipairs(list) do
    for _, step in ipairs(self.steps) do
      step.easing = step.easing or "linear"
    end
    self.born, self.ended = stage.ticks, self.ended or not self.subject
    local step = not self.ended and self.steps[self.index]
    if step then table.insert(stage.tweens, self) end
    for _, key in ipairs(step and step.starts and step.keys or NONE) do
      tween.take_over(stage, self.subject, key, self)
    end
  end
end

return tween
