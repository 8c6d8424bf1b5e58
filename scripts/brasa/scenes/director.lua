-- Changes of scene. A game asks for them at any time, and they happen at the end of the tick.

local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local scenes = require("brasa.scenes")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")
local status = require("brasa.status")

jit.off(true, true) -- this runs once a tick, so compiling it would only make frames uneven

---@class brasa.director
---@field hold? fun(change: brasa.SceneChange): boolean While it returns true the next change waits, as for a fade.
---@field first? fun(): brasa.SceneChange[]? Gives the changes with which a game starts, in place of its first scene.
---@field entered? fun(stage: brasa.Stage, arguments: table) Called after a scene's `enter`.
---@field before_stop? fun() Called when the game ends, while its scenes are whole. After raising, it must not raise again.
---@field muted? boolean While it is set requests are dropped, as those of a scene that is being resumed.
local director = {}

local DEPTH_LIMIT, CHANGES_PER_TICK_LIMIT = 256, 1000

---@class brasa.SceneChange
---@field action "switch"|"push"|"pop"
---@field name? string
---@field arguments table With their count in `n`.
---@field place string Where the game asked.

---@type brasa.SceneChange[]
local pending = {}

---How many scenes there will be after the pending changes.
---@return integer
local function coming_depth()
  local depth = #stages.stack
  for _, change in ipairs(pending) do
    depth = change.action == "switch" and 1 or depth + (change.action == "push" and 1 or -1)
  end
  return depth
end

local function request(action, name, ...)
  -- Until the game's files have loaded, a scene may be named before it is defined.
  if action ~= "pop" and (stages.top or type(name) ~= "string") then scenes.registry:get(name) end
  if loading.reloading() or director.muted then return end
  if action == "switch" then pending = {} end
  local arguments = { n = select("#", ...), ... }
  table.insert(pending, { action = action, name = name, arguments = arguments, place = mistake.place() })
end

---@param name string
---@param ... any
function director.switch(name, ...) request("switch", name, ...) end

---@param name string
---@param ... any
function director.push(name, ...)
  if coming_depth() >= DEPTH_LIMIT then mistake.raise("scenes are pushed %d deep: is a pop missing?", DEPTH_LIMIT) end
  request("push", name, ...)
end

---@param ... any
function director.pop(...)
  if director.muted then return end
  if coming_depth() > 1 then return request("pop", nil, ...) end
  -- Two inputs in one tick may both close the same scene.
  if #pending == 0 then mistake.raise("brasa.pop has no scene to go back to: use brasa.switch or brasa.quit") end
end

---Raises if the top scene has a `pause_scene` that is not defined. A shipped game may first pause when it is minimised.
function director.check_pause_scene()
  local stage, registry = assert(stages.top), scenes.registry
  local name = stage.scene.pause_scene
  if not name or registry.by_name[name] then return end
  local text = mistake.unknown_text(("pause_scene of the scene '%s':"):format(stage.name), name, registry.by_name)
  error((registry.places[stage.name] or "") .. text, 0)
end

---Pushes the top scene's `pause_scene`, if it has one and no other change is waiting.
function director.pause()
  local scene = assert(stages.top).scene
  if scene.pause_scene and not pending[1] then director.push(scene.pause_scene, scene) end
end

---Pops the top scene, if it is the `pause_scene` of the one below and no other change is waiting.
function director.unpause()
  local below = stages.stack[#stages.stack - 1]
  if below and below.scene.pause_scene == stages.top.name and not pending[1] then director.pop() end
end

---@param stage brasa.Stage
---@param callback string
---@param arguments? table
local function notify(stage, callback, arguments)
  local call = mistake.callback(stage.scene, callback)
  if call then call(stage.scene, unpack(arguments or {}, 1, arguments and arguments.n or 0)) end
end

local function follow_status() status.set(stages.top and (stages.top.scene.status or "playing") or "stopped") end

---Ends the top scene. Each step happens once, even if an error makes this run again.
local function close_top()
  local stage = assert(stages.top)
  if not stage.entering and not stage.exited then
    stage.exited = true
    notify(stage, "exit")
  end
  local ok, problem = pcall(schedule.exit, stage.scene)
  stages.pop()
  if not ok then error(problem, 0) end
end

---@param name string
---@param definition table
---@param arguments table
local function open(name, definition, arguments)
  local stage = scenes.new_stage(name, definition)
  stage.entering, stage.entered_with = true, arguments
  stages.push(stage)
  schedule.enter(stage.scene)
  follow_status()
  notify(stage, "enter", arguments)
  director.check_pause_scene()
  if director.entered then director.entered(stage, arguments) end
  stage.entering = nil
end

---Takes a change off the list, unless a switch in one of its callbacks has replaced the list.
---@param change brasa.SceneChange
local function finish(change)
  if pending[1] == change then table.remove(pending, 1) end
end

---@param change brasa.SceneChange
local function perform(change)
  if change.action == "pop" then
    close_top()
    finish(change)
    follow_status()
    return notify(assert(stages.top), "on_uncover", change.arguments)
  end
  local name, registry = assert(change.name), scenes.registry
  if not registry.by_name[name] then
    finish(change)
    error(change.place .. mistake.unknown_text("scene", name, registry.by_name), 0)
  end
  while change.action == "switch" and stages.top do
    close_top()
  end
  if stages.top then notify(stages.top, "on_cover") end
  finish(change)
  open(name, registry.by_name[name], change.arguments)
end

---Ends the top scene and enters it again with the same arguments, at once.
function director.restart()
  local top = assert(stages.top)
  close_top()
  open(top.name, top.definition, top.entered_with)
end

---Makes the pending changes. If an error stopped a scene's `enter`, that scene begins afresh.
---@return boolean held Whether one is still waiting.
function director.apply()
  if stages.top and stages.top.entering then director.restart() end
  for _ = 1, CHANGES_PER_TICK_LIMIT do
    if not pending[1] or (director.hold and director.hold(pending[1])) then return pending[1] ~= nil end
    perform(pending[1])
  end
  error(table.remove(pending).place .. "the scenes keep changing as they are entered", 0)
end

---Enters the first scene: one that the game's files asked for, or `name`, or the first defined, or an empty one.
---@param name? string
---@param place string Where the game named it.
function director.start(name, place)
  name, pending = name or scenes.registry.first, director.first and director.first() or pending
  if name and not (pending[1] and pending[1].action == "switch") then
    table.insert(pending, 1, { action = "switch", name = name, arguments = { n = 0 }, place = place })
  elseif not pending[1] then
    open("", {}, { n = 0 })
  end
  director.apply()
end

---Ends every scene. After an error it can be called again.
function director.stop()
  if director.before_stop then director.before_stop() end
  while stages.top do
    close_top()
  end
  pending = {}
  follow_status()
  scenes.registry:clear()
end

return director
