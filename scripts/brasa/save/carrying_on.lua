-- Saves the scenes that have `carry_on` when the game ends or is hidden, and enters them again at the next start.

local director = require("brasa.scenes.director")
local game = require("brasa.game")
local notices = require("brasa.notices")
local random_state = require("brasa.random_state")
local scenes = require("brasa.scenes")
local session = require("brasa.audio.session")
local settings = require("brasa.settings")
local stages = require("brasa.scenes.stages")

---@class brasa.save.carrying_on
local carrying_on = {}

---@class brasa.Scene
---@field carry_on? boolean Whether it is saved with its entities on quitting or being hidden, and resumed at the next start.
---@field on_resume? fun(self: brasa.Scene) When it has been resumed.
local Scene = scenes.Scene

---@class brasa.Stage
---@field stored? boolean Whether the file holds it.
---@field random? integer[] The state of brasa.random as it was entered.

local FILE = "carry-on"

-- Loaded only when they are needed.
local function store() return require("brasa.save.store") end
local function snapshot() return require("brasa.save.snapshot") end
local function graph() return require("brasa.save.graph") end
local function names() return require("brasa.save.carried_names") end

local function nothing() end

---@param words integer[]
local function set_random(words)
  for index, word in ipairs(words) do
    random_state[index] = word
  end
end

---The saved scenes that are not yet back, by the arguments with which they are entered.
---@type table<table, { snapshot: brasa.Snapshot?, random: integer[] }>
local waiting = {}

---The file's table, until its last scene is back.
---@type table?
local resumed

local function forget()
  for _, stage in ipairs(stages.stack) do
    stage.stored = nil
  end
  store().delete(FILE)
end

---The scenes up to the topmost that carries on. Those below it that do not are entered afresh.
function carrying_on.save()
  local list, depth, stored = {}, 0, false
  for index, stage in ipairs(stages.stack) do
    if stage.entering then return end
    depth, stored = stage.scene.carry_on and index or depth, stored or stage.stored == true
  end
  if depth == 0 then return stored and forget() end
  local pack, stand_ins = graph().packer(nothing)
  for index = 1, depth do
    local stage = stages.stack[index]
    local saved = stage.scene.carry_on and snapshot().take(stage) or nil
    list[index] = { name = stage.name, arguments = pack(stage.entered_with), snapshot = saved, random = stage.random }
    stage.stored = true
  end
  local data = { scenes = list, stand_ins = stand_ins, random = { unpack(random_state) } }
  store().write(FILE, data, store().version, "the scene")
end

---@return brasa.SceneChange[]?
function director.first()
  carrying_on.reset() -- a game that failed to start has not done so
  if not settings.current.id then return nil end
  for _, definition in pairs(scenes.registry.by_name) do
    if definition.carry_on then names().note() end
  end
  local data, _, version = store().read(FILE, store().version)
  if not data or version ~= store().version then return nil end
  -- It is written again once it is back, so that a scene which fails to resume cannot stop the game starting twice.
  forget()
  local changes, unpack_data = {}, graph().unpacker(data.stand_ins, {}, nothing)
  for index, saved in ipairs(data.scenes) do
    if not scenes.registry.by_name[saved.name] then return nil end
    local arguments = unpack_data(saved.arguments)
    changes[index] =
      { action = index == 1 and "switch" or "push", name = saved.name, arguments = arguments, place = "" }
    waiting[arguments] = saved
  end
  resumed = data
  return changes
end

---@param stage brasa.Stage
---@param saved brasa.Snapshot
---@return boolean whole
local function resume(stage, saved)
  local lost, broken = snapshot().restore(stage, saved)
  if broken then
    local message = "brasa: the scene '%s' begins afresh, since one of its %ss cannot go on without %s"
    notices.set("carry on", message:format(stage.name, broken, table.concat(lost, ", ")))
    return false
  end
  if lost[1] then
    local message =
      "brasa: the scene '%s' resumed without %s, which neither a save nor `enter` or `setup` could give back"
    notices.set("carry on", message:format(stage.name, table.concat(lost, ", ")))
  end
  stage.stored = true
  return true
end

---What a resumed scene's `enter` plays has been heard before, and the scenes that it asks for have been seen. It gets the
---same random numbers as the first time, so that it makes the same map.
---@param stage brasa.Stage
function carrying_on.enter(stage)
  local saved = waiting[stage.entered_with]
  session.hushed, director.muted = saved ~= nil and saved.snapshot ~= nil, saved ~= nil
  if saved then set_random(saved.random) end
  stage.random = { unpack(random_state) }
end

---@param stage brasa.Stage
---@param arguments table
function director.entered(stage, arguments)
  local saved = waiting[arguments]
  if saved and saved.snapshot or stage.scene.carry_on then
    store().folder() -- a missing id is better found out now than on quitting
    names().note()
    snapshot().note_founders(stage)
  end
  if not saved then return end
  local whole = not saved.snapshot or resume(stage, saved.snapshot)
  waiting[arguments], session.hushed, director.muted = nil, false, false
  if not whole then
    resumed = nil
    return director.restart()
  end
  if resumed and not next(waiting) then
    set_random(resumed.random)
    store().write(FILE, resumed, store().version, "the scene")
    resumed = nil
  end
  if saved.snapshot and stage.scene.on_resume then stage.scene:on_resume() end
end

---Whether the scene's `enter`, or an entity's `setup`, is running because the scene is being resumed.
---@return boolean
function Scene:is_resuming()
  local saved = waiting[stages.of(self).entered_with]
  return saved ~= nil and saved.snapshot ~= nil
end

local stopping = false

function director.before_stop()
  if stopping or game.abandoned then return end
  stopping = true
  carrying_on.save()
end

---A scene that the game itself ends is over, and must not come back if the process is killed later.
---@param stage brasa.Stage
function carrying_on.leave(stage)
  if stage.stored and not stopping then forget() end
end

function carrying_on.reset()
  waiting, resumed, stopping, director.muted = {}, nil, false, false
  if package.loaded["brasa.save.carried_names"] then names().forget() end
end

return carrying_on
