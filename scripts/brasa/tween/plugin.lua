-- The plugin "tweening", with the tween that is a component, which can be declared.

local components = require("brasa.components")
local course = require("brasa.tween.course")
local easings = require("brasa.tween.easings")
local entities = require("brasa.entities")
local ids = require("brasa.entities.ids")
local mistake = require("brasa.mistake")
local stages = require("brasa.scenes.stages")
local store = require("brasa.components.store")
local tweens = require("brasa.tween")

local tween = components.handle("tween")
local WAITING, RUNNING, DONE = 0, 1, 2

---@param entity brasa.Entity
---@param slot integer
---@return brasa.Entity?
local function subject_of(entity, slot)
  if tween.target[slot] ~= 0 then return (ids.entity(tween.target[slot])) end
  return entity.kind == "tween" and store.by_name.transform_link and entities.Entity.get_parent(entity) or entity
end

local function read_start(subject, slot)
  local key = tween.field[slot]
  local value = course.read(subject, key)
  if type(value) ~= "number" then
    mistake.raise("cannot tween '%s' of a '%s': expected a number, got %s", key, subject.kind, mistake.describe(value))
  end
  return value
end

---@class brasa.Stage
---@field component_movers? table<brasa.Entity, table<string, brasa.Entity>> The component that last began on each field.

local WEAK_KEYS, WEAK_VALUES = { __mode = "k" }, { __mode = "v" }

---@param stage brasa.Stage
---@param subject table
---@param key string
function tweens.on_claim(stage, subject, key)
  local movers = stage.component_movers and stage.component_movers[subject]
  local holder = movers and movers[key]
  if not holder then return end
  movers[key] = nil
  local slot = holder:is_alive() and holder:has_component("tween") and entities.slot_of(holder)
  if not slot or tween.state[slot] ~= RUNNING or tween.field[slot] ~= key then return end
  if subject_of(holder, slot) == subject then tween.state[slot] = DONE end
end

---@param stage brasa.Stage
---@param entity brasa.Entity
---@param subject brasa.Entity
---@param key string
local function hold(stage, entity, subject, key)
  stage.component_movers = stage.component_movers or setmetatable({}, WEAK_KEYS)
  local movers = stage.component_movers[subject] or setmetatable({}, WEAK_VALUES)
  if movers[key] == entity then return end
  tweens.take_over(stage, subject, key)
  tweens.on_claim(stage, subject, key)
  stage.component_movers[subject], movers[key] = movers, entity
end

---@param slot integer
---@return boolean
local function is_due(slot)
  local earlier = ids.slot(tween.after[slot])
  return not earlier or components.get(entities.at(earlier), "tween.state") == DONE
end

---@param stage brasa.Stage
---@param entity brasa.Entity
---@param slot integer
---@param dt number
local function advance(stage, entity, slot, dt)
  local subject, elapsed = subject_of(entity, slot), tween.elapsed[slot] + dt
  tween.elapsed[slot] = elapsed
  if not subject then tween.state[slot] = DONE end
  if not subject or elapsed < tween.delay[slot] then return end
  hold(stage, entity, subject, tween.field[slot])
  if tween.state[slot] == WAITING then
    tween.start[slot], tween.state[slot] = tween.from[slot] or read_start(subject, slot), RUNNING
  end
  local start, curve = tween.start[slot], easings.curves[tween.easing[slot]]
  local share, finished =
    course.at(elapsed - tween.delay[slot], tween.seconds[slot], tween.repeats[slot], tween.yoyo[slot], curve)
  local goal = (tween.to[slot] or start) + tween.by[slot]
  course.write(stage, subject, tween.field[slot], course.mix(start, goal, share))
  if finished then tween.state[slot] = DONE end
end

local due = {}

local function update(_, dt, scene)
  local stage, count = stages.of(scene), 0
  course.halt(stage)
  tweens.update(stage, dt)
  for _, slot in scene:query("tween"):each() do
    if tween.state[slot] ~= DONE and is_due(slot) then
      count = count + 1
      due[count] = slot
    end
  end
  for index = 1, count do
    local entity = ids.entity(due[index])
    if entity and tween.state[due[index]] ~= DONE then advance(stage, entity, due[index], dt) end
  end
end

local function validate(values)
  if values.field == "" then return "it needs the 'field' to move" end
  if values.seconds < 0 or values.delay < 0 then return "its 'seconds' and 'delay' cannot be below 0" end
  if not easings.curves[values.easing] then return "it has no such easing" end
  for _, value in ipairs { values.from or 0, values.to or 0 } do
    if type(value) ~= "number" or value - value ~= 0 then return "its 'from' and 'to' must be numbers" end
  end
end

---A plain field may be one that the subject's `setup` has yet to give it.
local function check_field(_, slot)
  if entities.is_attribute[tween.field[slot]] then components.field(tween.field[slot]) end
end

local shorthands = {}
for name in ("target field from to by seconds delay easing repeats yoyo after"):gmatch("%S+") do
  shorthands[name] = name
end

---@type brasa.Plugin
return {
  components = {
    tween = {
      target = "entity",
      field = "string",
      from = "any",
      to = "any",
      by = "f64",
      seconds = "f64",
      delay = "f64",
      easing = "u8",
      repeats = "i32",
      yoyo = "bool",
      after = "entity",
      state = "u8",
      elapsed = "f64",
      start = "f64",
    },
  },
  recipes = { tween = { components = { "tween" } } },
  systems = { { name = "tweens", after = "states", before = { "transforms", "cameras" }, update = update } },
  config = {
    defaults = { tween = { seconds = 1 } },
    enums = {
      tween = {
        easing = easings.numbers,
        repeats = { forever = -1 },
        state = { waiting = WAITING, running = RUNNING, done = DONE },
      },
    },
    shorthands = { tween = shorthands },
    validations = { tween = validate },
    hooks = { tween = { add = check_field } },
  },
}
