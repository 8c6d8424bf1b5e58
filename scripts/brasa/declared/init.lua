-- Declared scenes: loading a file into a scene, and following it when it is saved.

local assets = require("brasa.assets")
local change = require("brasa.declared.change")
local elements = require("brasa.declared.elements")
local files = require("brasa.files")
local loading = require("brasa.loading")
local notices = require("brasa.notices")
local plan = require("brasa.declared.plan")
local plugins = require("brasa.plugin")
local random_state = require("brasa.random_state")
local stages = require("brasa.scenes.stages")

---@class brasa.DeclaredFile
---@field path string
---@field root brasa.DeclaredElement
---@field refused? boolean Whether its last save could not be applied.

---One file in one scene.
---@class brasa.Declared
---@field stage brasa.Stage
---@field file brasa.DeclaredFile
---@field plan? brasa.Plan
---@field by_enter? boolean Whether the scene's `enter` loaded it.

---@class brasa.Stage
---@field declared? brasa.Declared[]

---@class brasa.declared
local declared = {}

---@param list brasa.Declared[]
---@param root brasa.DeclaredElement
---@param plans brasa.Plan[] Those that have been made already.
---@param undo function[]
---@return brasa.Change[]
local function begin(list, root, plans, undo)
  local changes = {}
  for index, loaded in ipairs(list) do
    plans[index] = plans[index] or plan.make(root, loaded.stage)
  end
  for index, loaded in ipairs(list) do
    stages.current = loaded.stage
    changes[index] = change.begin(loaded.stage, plans[index], loaded.plan, undo)
  end
  return changes
end

---Makes all of the scenes follow `root`, or none.
---@param list brasa.Declared[]
---@param root brasa.DeclaredElement
---@param plans? brasa.Plan[]
local function apply(list, root, plans)
  local undo, current = {}, stages.current
  local ok, changes = pcall(begin, list, root, plans or {}, undo)
  for index = ok and 0 or #undo, 1, -1 do
    pcall(undo[index]) -- the first mistake is the one to report
  end
  stages.current = current
  if not ok then error(changes, 0) end
  for index, loaded in ipairs(list) do
    loaded.plan, loaded.file.root = changes[index].new, root
  end
  for index, loaded in ipairs(list) do
    stages.current = loaded.stage
    change.finish(changes[index])
  end
  stages.current = current
end

local function parse(path) return elements.parse(files.read(path), path) end

local file_at = assets.define {
  name = "scene",
  load = function(path) return { path = path, root = parse(path) } end,
  reload = function(file, path)
    local list = {}
    for _, stage in ipairs(stages.stack) do
      for _, loaded in ipairs(stage.declared or {}) do
        if loaded.file == file then table.insert(list, loaded) end
      end
    end
    file.refused = true
    local root = parse(path)
    apply(list, root)
    file.root, file.refused = root, nil
  end,
}

---Calls `action(loaded, ...)`. A mistake is shown, and the file is tried again when it or the code is next saved.
---@param loaded brasa.Declared
local function attempt(action, loaded, ...)
  local ok, problem = pcall(action, loaded, ...)
  if ok then return end
  loaded.file.refused = true
  notices.set("asset " .. loaded.file.path, tostring(problem))
end

---Whether the game's own code has a say in what a file means.
local function has_own_words()
  for _, plugin in ipairs(plugins.active) do
    local config = plugins.places[plugin.name] and plugin.config
    if config and (config.parsers or config.enums or config.adapters or config.shorthands) then return true end
  end
  return false
end

---Follows what edited code makes of a file, unless its parsers draw random numbers and so differ every time.
---@param loaded brasa.Declared
local function reinterpret(loaded)
  local before = random_state.copy()
  local new = plan.make(loaded.file.root, loaded.stage)
  if table.concat(before, " ") == table.concat(random_state.copy(), " ") then
    apply({ loaded }, loaded.file.root, { new })
  else
    random_state.restore(before)
  end
end

-- A file may have been refused for naming something that the edited code now defines, or may mean something else now.
loading.on_commit("declared scenes", function()
  for _, stage in ipairs(stages.stack) do
    for _, loaded in ipairs(stage.declared or {}) do
      plugins.components()
      if has_own_words() and not loaded.file.refused then attempt(reinterpret, loaded) end
    end
  end
  for _, asset in ipairs(assets.list("scene")) do
    if asset.value.refused then notices.set("asset " .. asset.path, (select(2, assets.changed(asset.path)))) end
  end
end)

---@param stage brasa.Stage
---@param path string
---@return table<string|integer, brasa.Entity>
function declared.load(stage, path)
  local loaded, made = { stage = stage, file = file_at(path), by_enter = stage.entering }, {}
  if loaded.file.refused then loaded.file.root = parse(files.find(path)) end
  apply({ loaded }, loaded.file.root)
  stage.declared = stage.declared or {}
  table.insert(stage.declared, loaded)
  for _, node in ipairs(loaded.plan.list) do
    for _, entity in ipairs(node.built or { node.entity }) do
      table.insert(made, entity)
    end
    if node.name then made[node.name] = node.entity end
  end
  return made
end

---Follows a file again in a scene that has been resumed. If it cannot be read, its entities stay as they were saved.
---@param stage brasa.Stage
---@param saved brasa.SavedDeclared
---@param new? brasa.Plan
function declared.resume(stage, saved, new)
  local readable, file = pcall(file_at, saved.path)
  if not readable then
    notices.set("asset " .. saved.path, tostring(file))
    return
  end
  local loaded = { stage = stage, file = file, plan = saved.plan, by_enter = saved.by_enter }
  table.insert(stage.declared, loaded)
  attempt(function() apply({ loaded }, file.root, { new }) end, loaded)
end

return declared
