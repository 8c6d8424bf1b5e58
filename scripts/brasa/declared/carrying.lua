-- The files that a scene which carries on has loaded. Each one's plan is saved, and the file as it is at the next start
-- is an edit of that plan.

local change = require("brasa.declared.change")
local declared = require("brasa.declared")
local fields = require("brasa.entities.fields")
local files = require("brasa.files")
local matching = require("brasa.declared.matching")

---@class brasa.declared.carrying
local carrying = {}

---@class brasa.SavedDeclared
---@field path string
---@field plan brasa.Plan As plain data.
---@field by_enter? boolean

local NONE = {}

local function if_alive(entity) return fields.slots[entity or false] and entity or nil end

---@param list? brasa.Entity[]
local function save_list(list)
  if not list then return nil end
  local saved = {}
  for index, entity in ipairs(list) do
    saved[index] = if_alive(entity) or false
  end
  return saved
end

---@param node brasa.Node
local function save_node(node)
  local element = node.element
  local saved = { name = node.name, plain = node.plain, draft = node.draft, references = node.references }
  saved.element = { name = element.name, file = element.file, line = element.line }
  saved.signature, saved.entity, saved.children = matching.signature(node), if_alive(node.entity), {}
  saved.build, saved.built, saved.offspring = node.build and true, save_list(node.built), save_list(node.offspring)
  for index, child in ipairs(node.children) do
    saved.children[index] = save_node(child)
  end
  return saved
end

---@param stage brasa.Stage
---@return brasa.SavedDeclared[]
function carrying.save(stage)
  local list = {}
  for index, loaded in ipairs(stage.declared) do
    list[index] = { path = loaded.file.path, plan = save_node(loaded.plan), by_enter = loaded.by_enter }
  end
  return list
end

---The entities that the scene's files have made.
---@param stage brasa.Stage
---@param found table<brasa.Entity, boolean>
function carrying.own(stage, found)
  for _, loaded in ipairs(stage.declared) do
    for _, node in ipairs(loaded.plan.list) do
      for _, list in ipairs { node.built or { node.entity }, node.offspring } do
        for _, entity in ipairs(list) do
          found[entity] = true
        end
      end
    end
  end
end

---Calls `visit(node, old)` for each node of a new plan that was in a saved one.
---@param new brasa.Plan
---@param old brasa.Plan
---@param visit fun(node: brasa.Node, old: brasa.Node)
local function each_pair(new, old, visit)
  matching.pair(new, old)
  for _, node in ipairs(new.list) do
    if node.old then visit(node, node.old) end
    node.old = nil
  end
end

---For each saved file, the same one among those that `enter` has loaded again. One that is gone has been renamed.
---@param stage brasa.Stage
---@param list brasa.SavedDeclared[]
---@return table<integer, brasa.Declared> again
---@return brasa.Declared[] added Those that are new to the scene. There are none if `enter` has chosen them over a saved one.
local function loaded_again(stage, list)
  local again, waiting, replaced = {}, { unpack(stage.declared or NONE) }, false
  for index, saved in ipairs(list) do
    for place, loaded in ipairs(waiting) do
      if loaded.file.path:lower() == saved.path:lower() then
        again[index] = table.remove(waiting, place)
        break
      end
    end
  end
  for index, saved in ipairs(list) do
    if saved.by_enter and not again[index] then
      if pcall(files.find, saved.path) then
        replaced = true
      else
        again[index] = table.remove(waiting, 1)
      end
    end
  end
  return again, replaced and {} or waiting
end

---Says which of the entities that `enter` has loaded again each saved one is.
---@param stage brasa.Stage
---@param list brasa.SavedDeclared[] With records in the place of entities.
---@param claimed table<brasa.Record, brasa.Entity>
function carrying.claim(stage, list, claimed)
  local again = loaded_again(stage, list)
  local function claim_all(made, records)
    for index, record in ipairs(records) do
      local entity = if_alive(made[index])
      if record and entity and entity.kind == record.kind then claimed[record] = entity end
    end
  end
  local function claim(node, old)
    claim_all(node.built or { node.entity }, old.built or { old.entity })
    claim_all(node.offspring or NONE, old.entity and old.offspring or NONE)
  end
  for index, saved in ipairs(list) do
    if again[index] then each_pair(again[index].plan, saved.plan, claim) end
  end
end

---Gives a saved plan what is worked out from its nodes.
---@param root table
---@return brasa.Plan
local function complete(root)
  root.list, root.by_name = {}, {}
  local function add(owner)
    for _, node in ipairs(owner.children) do
      table.insert(root.list, node)
      if node.name then root.by_name[node.name] = node end
      add(node)
    end
  end
  add(root)
  for _, node in ipairs(root.list) do
    change.note_targets(node, root)
  end
  return root
end

---Makes a plan that `enter` has applied ready to be applied as an edit.
---@param new brasa.Plan
local function renew(new)
  for _, node in ipairs(new.list) do
    if node.undo then node.undo() end
    node.entity, node.built, node.offspring, node.undo = nil, nil, nil, nil
  end
  return new
end

local function hand_over(node, old)
  old.undo, node.undo = node.undo, nil
end

---Follows each saved file again, and gives the scene what has been edited in it since.
---@param stage brasa.Stage
---@param list brasa.SavedDeclared[]
function carrying.resume(stage, list)
  local again, added = loaded_again(stage, list)
  stage.declared = {}
  for index, saved in ipairs(list) do
    local old, loaded = complete(saved.plan), again[index]
    if loaded then each_pair(loaded.plan, old, hand_over) end
    local path = loaded and loaded.file.path or saved.path
    declared.resume(stage, { path = path, plan = old, by_enter = saved.by_enter }, loaded and renew(loaded.plan))
  end
  for _, loaded in ipairs(added) do
    local nothing = complete { element = loaded.plan.element, plain = {}, children = {} }
    declared.resume(stage, { path = loaded.file.path, plan = nothing, by_enter = true }, renew(loaded.plan))
  end
end

return carrying
