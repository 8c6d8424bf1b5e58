-- Saves the scenes that have `carry_on` when the game ends or is hidden, and enters them again at the next start.

local answers = require("brasa.save.answers")
local director = require("brasa.scenes.director")
local failures = require("brasa.failures")
local game = require("brasa.game")
local lasting_calls = require("brasa.save.lasting_calls")
local mistake = require("brasa.mistake")
local modules = require("brasa.modules")
local notices = require("brasa.notices")
local random_state = require("brasa.random_state")
local scenes = require("brasa.scenes")
local session = require("brasa.audio.session")
local settings = require("brasa.settings")
local stages = require("brasa.scenes.stages")
local timing = require("brasa.timing")

require("brasa.save.painters")

---@class brasa.save.carrying_on
local carrying_on = {}

---@class brasa.Scene
---@field carry_on? boolean Whether it is saved with its entities on quitting or being hidden, and resumed at the next start.
---@field on_resume? fun(self: brasa.Scene, lost: string[]) When it has been resumed, with the names of any fields that could not come back.
local Scene = scenes.Scene

---@class brasa.Stage
---@field stored? boolean Whether the file holds it.
---@field random? integer[] The state of brasa.random as it was entered.
---@field entry? brasa.TakenEntry If it carried on as it was entered.

---The layout is that of the table in the file. Changing it needs a new number, and a migration from this one.
local FILE, LAYOUT = "carry-on", 1

---Counts how often in a row that file has failed to resume with the game's scripts as they are.
local FAILURES_FILE, FAILURES_ALLOWED = "carry-on-failures", 2

-- Loaded only when they are needed.
local function store() return require("brasa.save.store") end
local function carried_entry() return require("brasa.save.carried_entry") end
local function draws() return require("brasa.save.carried_draws") end
local function graphics() return require("brasa.save.carried_graphics") end
local function carried_scene() return require("brasa.save.carried_scene") end
local function names() return require("brasa.save.carried_names") end
local function values() return require("brasa.save.carried_values") end
local function codes() return require("brasa.save.carried_closures").codes(names().note(true)) end

---The saved scenes that are not yet back, by the arguments with which they are entered.
---@type table<table, { state: brasa.CarriedScene?, entry: brasa.CarriedEntry }>
local waiting = {}

---The file's table, until its last scene is back.
---@type table?
local resumed

---@type brasa.SharedTables
local shared

---What FAILURES_FILE is to hold if this run fails too, and whether it has.
---@type { count: integer, scripts: integer }?, boolean?
local next_failure, has_failed

---While the file is the one that was resumed: the tick until which an error is blamed on it. That is every tick if something
---could not come back.
---@type number?
local blamed_until

local SECONDS_BLAMED = 5

local function forget()
  blamed_until = nil
  for _, stage in ipairs(stages.stack) do
    stage.stored = nil
  end
  store().delete(FILE)
  store().delete(FAILURES_FILE)
end

local function count_failure() store().write(FAILURES_FILE, assert(next_failure), 1, "the count") end

---One checksum of the scripts that a saved game had loaded, as they are now.
---@param data table
---@return integer
local function scripts_now(data)
  local sum, files = 0, require("brasa.files")
  for path in pairs(data.scripts) do
    local source = modules.by_path[path] and modules.by_path[path].source or files.resolve(path) and files.read(path)
    sum = sum + require("brasa.host.storage").checksum(source or "", 0)
  end
  return sum
end

---A checksum of each of the game's loaded scripts, by path.
---@return table<string, integer>
local function script_checksums()
  local checksums = {}
  for _, file in ipairs(modules.files) do
    checksums[file.path] = require("brasa.host.storage").checksum(file.source, 0)
  end
  return checksums
end

---The modules that the game has required while it ran, in that order.
---@return string[]
local function late_modules()
  local list = {}
  for _, file in ipairs(modules.files) do
    if file.pinned then table.insert(list, file.names[1]) end
  end
  return list
end

---Whether the game's code has changed since the save.
---@param data table
---@return boolean
local function is_updated(data)
  for path, checksum in pairs(script_checksums()) do
    if data.scripts[path] ~= checksum then return true end
  end
  return false
end

---If it has, a function that tells whether a callback has been added to it.
---@param data table
---@return (fun(callback: any, lost_places: table): boolean)?
local function find_update(data)
  local known = is_updated(data) and codes()
  return known and function(callback, lost_places) return known:is_new(callback, data.codes, lost_places) end or nil
end

---Whether a scene may carry on, in which case the files' first values must be noted before any scene changes them.
---@return boolean
local function is_wanted()
  for _, definition in pairs(scenes.registry.by_name) do
    if definition.carry_on then return true end
  end
  for _, file in ipairs(modules.files) do
    if file.source:find("carry_on", 1, true) then return true end
  end
  return false
end

---@param packs brasa.Packed[]
---@return table?
local function take_calls(packs)
  if not lasting_calls.made[1] then return nil end
  local pack, packed = values().packer()
  table.insert(packs, packed)
  return { list = pack(lasting_calls.made), stand_ins = packed.stand_ins }
end

---This goes before each resumed `enter`, which may need the calls, and after it, since it may have made earlier ones.
local function restore_calls()
  local calls = assert(resumed).calls
  if calls then lasting_calls.make_again(values().unpacker(calls.stand_ins, shared)(calls.list)) end
end

---The scenes up to the topmost that carries on. Those below it that do not are entered afresh.
function carrying_on.save()
  local list, depth, stored = {}, 0, false
  for index, stage in ipairs(stages.stack) do
    if stage.entering then return end
    depth, stored = stage.scene.carry_on and index or depth, stored or stage.stored == true
  end
  if depth == 0 then return stored and forget() end
  local packs = {}
  for index = 1, depth do
    local stage = stages.stack[index]
    local entry, saved = stage.entry or carried_entry().take(stage), nil
    table.insert(packs, entry.packed)
    if stage.scene.carry_on then
      saved, packs[#packs + 1] = carried_scene().take(stage, entry.changed)
    end
    list[index], stage.stored = { name = stage.name, entry = entry.saved, state = saved }, true
  end
  local calls = take_calls(packs)
  local same, met = values().gather(packs)
  local data =
    { layout = LAYOUT, scenes = list, same = same, graphics = graphics().take(met), random = random_state.copy() }
  data.ticks, data.scale, data.draws = timing.carried + timing.ticks, timing.scale, draws().take()
  data.modules, data.scripts, data.codes, data.calls = late_modules(), script_checksums(), codes():checksums(), calls
  store().write(FILE, data, store().version, "the scene")
  if not has_failed then store().delete(FAILURES_FILE) end
  blamed_until = nil
end

---@return brasa.SceneChange[]?
function director.first()
  carrying_on.reset() -- a game that failed to start has not done so
  if not settings.current.id then return nil end
  if is_wanted() then names().note() end
  local data, _, version = store().read(FILE, store().version)
  if not data or data.layout ~= LAYOUT or version ~= store().version then return nil end
  local scripts, failed = scripts_now(data), store().read(FAILURES_FILE, 1)
  local count = failed and failed.scripts == scripts and tonumber(failed.count) or 0
  if count >= FAILURES_ALLOWED then return nil end
  -- It has failed until it is back, so that not even a crash can stop the game at every start.
  next_failure = { count = count + 1, scripts = scripts }
  count_failure()
  names().note()
  for _, name in ipairs(data.modules) do
    if modules.locate(name) then require(name) end
  end
  local changes = {}
  for index, saved in ipairs(data.scenes) do
    if not scenes.registry.by_name[saved.name] then return nil end
    changes[index] =
      { action = index == 1 and "switch" or "push", name = saved.name, arguments = { n = 0 }, place = "" }
    waiting[changes[index].arguments] = saved
  end
  if data.draws and not is_updated(data) then draws().restore(data.draws) end
  resumed, shared = data, { same = data.same, values = {} }
  for _, record in ipairs(data.graphics) do
    graphics().restore(record)
  end
  graphics().fill(is_updated(data))
  return changes
end

---@param stage brasa.Stage
---@param saved brasa.CarriedScene
---@return string[] lost
local function resume(stage, saved)
  local lost = carried_scene().restore(stage, saved, shared, find_update(assert(resumed)))
  local message =
    "brasa: the scene '%s' resumed without %s, which neither a save nor `enter` or `setup` could give back"
  if lost[1] then notices.set("carry on", message:format(stage.name, table.concat(lost, ", "))) end
  stage.stored, blamed_until =
    true, math.max(blamed_until or 0, lost[1] and math.huge or timing.ticks_in(SECONDS_BLAMED))
  return lost
end

---What a resumed scene's `enter` plays has been heard before, what it writes has been written, and the scenes that it asks
---for have been seen. It begins with what it had the first time, so that it makes the same map.
---@param stage brasa.Stage
function carrying_on.enter(stage)
  local saved = waiting[stage.entered_with]
  session.hushed, director.muted = saved ~= nil and saved.state ~= nil, saved ~= nil
  answers.is_repeating = session.hushed
  answers.finish() -- an `enter` that failed has not done so
  if saved then restore_calls() end
  local given = saved and carried_entry().restore(stage, saved.entry, shared)
  stage.random = random_state.copy()
  if stage.scene.carry_on and settings.current.id then
    names().note()
    stage.entry = carried_entry().take(stage)
    answers.begin(given)
  end
end

---@param stage brasa.Stage
---@param arguments table
function director.entered(stage, arguments)
  local saved = waiting[arguments]
  if stage.entry then carried_entry().finish(stage.entry) end
  if saved and saved.state or stage.scene.carry_on then
    if not settings.current.id then -- which is better found out now than on quitting
      mistake.raise(
        [[the scene '%s' has carry_on, and saves need a folder: first call brasa.setup { id = "my_game" }]],
        stage.name
      )
    end
    names().note()
    carried_scene().note_founders(stage)
  end
  if not saved then return end
  restore_calls()
  local lost = saved.state and resume(stage, saved.state)
  waiting[arguments], session.hushed, director.muted, answers.is_repeating = nil, false, false, false
  if resumed and not next(waiting) then
    random_state.restore(resumed.random)
    timing.carried, timing.scale = resumed.ticks - timing.ticks, resumed.scale
    graphics().fill(is_updated(resumed))
    graphics().finish()
    store().delete(FAILURES_FILE)
    resumed, shared = nil, { same = {}, values = {} }
  end
  if lost and mistake.callback(stage.scene, "on_resume") then stage.scene:on_resume(lost) end
  if lost then director.pause() end
end

---Whether the scene's `enter`, or an entity's `setup`, is running because the scene is being resumed.
---@return boolean
function Scene:is_resuming()
  local saved = waiting[stages.of(self).entered_with]
  return saved ~= nil and saved.state ~= nil
end

-- Without this, a scene that fails once it is back would stop the game at every start.
function failures.on_report()
  if not resumed and not (blamed_until and timing.ticks <= blamed_until) then return end
  local failure = assert(next_failure)
  has_failed = pcall(count_failure)
  io.stderr:write(
    "brasa: this followed the resuming of a saved scene; the next start ",
    failure.count < FAILURES_ALLOWED and "tries it again\n" or "begins afresh, until the game's scripts change\n"
  )
end

local stopping, is_outdated = false, false

function director.before_stop()
  if stopping or game.abandoned then return end
  stopping = true
  carrying_on.save()
end

---A scene that the game itself ends is over, and must not come back if the process is killed later.
---@param stage brasa.Stage
function carrying_on.leave(stage)
  stage.entry = nil
  if stage.stored and not (stopping or resumed or stage.entering) then
    forget()
    is_outdated = true
  end
end

---Saves the scenes that have followed a saved one, so that a crash in the next level does not lose the whole run.
function carrying_on.catch_up()
  if not is_outdated or not stages.top then return end
  is_outdated = false
  carrying_on.save()
end

function carrying_on.reset()
  waiting, resumed, blamed_until, stopping, director.muted = {}, nil, nil, false, false
  next_failure, has_failed, is_outdated, answers.is_repeating = nil, nil, false, false
  answers.finish()
  lasting_calls.reset()
  if package.loaded["brasa.save.carried_graphics"] then graphics().reset() end
  if package.loaded["brasa.save.carried_names"] then names().forget() end
end

return carrying_on
