-- Declared scenes: loading a file into a scene, and following it when it is saved.

local assets = require("brasa.assets")
local change = require("brasa.declared.change")
local elements = require("brasa.declared.elements")
local files = require("brasa.files")
local loading = require("brasa.loading")
local notices = require("brasa.notices")
local plan = require("brasa.declared.plan")
local stages = require("brasa.scenes.stages")

---@class brasa.DeclaredFile
---@field root brasa.DeclaredElement
---@field refused? boolean Whether its last save could not be applied.

---One file in one scene.
---@class brasa.Declared
---@field stage brasa.Stage
---@field file brasa.DeclaredFile
---@field plan? brasa.Plan

---@class brasa.Stage
---@field declared? brasa.Declared[]

---@class brasa.declared
local declared = {}

---@param list brasa.Declared[]
---@param root brasa.DeclaredElement
---@param undo function[]
---@return brasa.Change[]
local function begin(list, root, undo)
  local plans, changes = {}, {}
  for index, loaded in ipairs(list) do
    plans[index] = plan.make(root, loaded.stage)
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
local function apply(list, root)
  local undo, current = {}, stages.current
  local ok, changes = pcall(begin, list, root, undo)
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
  load = function(path) return { root = parse(path) } end,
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

-- A file may have been refused for naming something that the edited code now defines.
loading.on_commit("declared scenes", function()
  for _, asset in ipairs(assets.list("scene")) do
    if asset.value.refused then notices.set("asset " .. asset.path, (select(2, assets.changed(asset.path)))) end
  end
end)

---@param stage brasa.Stage
---@param path string
---@return table<string|integer, brasa.Entity>
function declared.load(stage, path)
  local loaded, made = { stage = stage, file = file_at(path) }, {}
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

return declared
