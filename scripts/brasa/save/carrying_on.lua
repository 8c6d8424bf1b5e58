-- Saves the scenes that have `carry_on` when the game ends or is hidden, and enters them again at the next start.

local director = require("brasa.scenes.director")
local game = require("brasa.game")
local notices = require("brasa.notices")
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

local FILE = "carry-on"

-- Loaded only when they are needed.
local function store() return require("brasa.save.store") end
local function snapshot() return require("brasa.save.snapshot") end
local function graph() return require("brasa.save.graph") end

local function nothing() end

---The snapshots that wait for their scenes, by the arguments with which those are entered.
---@type table<table, brasa.Snapshot>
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
    list[index], stage.stored = { name = stage.name, arguments = pack(stage.entered_with), snapshot = saved }, true
  end
  store().write(FILE, { scenes = list, stand_ins = stand_ins }, store().version, "the scene")
end

---@return brasa.SceneChange[]?
function director.first()
  if not settings.current.id then return nil end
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
    waiting[arguments] = saved.snapshot
  end
  resumed = data
  return changes
end

---@param stage brasa.Stage
---@param saved brasa.Snapshot
local function resume(stage, saved)
  local lost = snapshot().restore(stage, saved)
  if lost[1] then
    local message =
      "brasa: the scene '%s' resumed without %s, which neither a save nor `enter` or `setup` could give back"
    notices.set("carry on", message:format(stage.name, table.concat(lost, ", ")))
  end
  stage.stored = true
end

---What a resumed scene spawns has been heard before.
---@param stage brasa.Stage
function carrying_on.enter(stage) session.hushed = waiting[stage.entered_with] ~= nil end

---@param stage brasa.Stage
---@param arguments table
function director.entered(stage, arguments)
  local saved = waiting[arguments]
  if not saved and not stage.scene.carry_on then return end
  store().folder() -- a missing id is better found out now than on quitting
  snapshot().note_founders(stage)
  if not saved then return end
  resume(stage, saved)
  waiting[arguments], session.hushed = nil, false
  if resumed and not next(waiting) then
    store().write(FILE, resumed, store().version, "the scene")
    resumed = nil
  end
  if stage.scene.on_resume then stage.scene:on_resume() end
end

---Whether the scene's `enter`, or an entity's `setup`, is running because the scene is being resumed.
---@return boolean
function Scene:is_resuming() return waiting[stages.of(self).entered_with] ~= nil end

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
  waiting, resumed, stopping = {}, nil, false
end

return carrying_on
