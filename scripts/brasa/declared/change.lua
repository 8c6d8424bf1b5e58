-- Makes a scene what a plan says. The first half can fail and be taken back; the second makes it final.

local blame = require("brasa.plugin.blame")
local drafts = require("brasa.components.drafts")
local elements = require("brasa.declared.elements")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local ids = require("brasa.entities.ids")
local loading = require("brasa.loading")
local matching = require("brasa.declared.matching")
local members = require("brasa.components.members")
local plan = require("brasa.declared.plan")
local recipes = require("brasa.components.recipes")
local sorted_keys = require("brasa.sorted_keys")
local store = require("brasa.components.store")

---@class brasa.Change
---@field stage brasa.Stage
---@field new brasa.Plan
---@field old? brasa.Plan
---@field undo function[] Shared by all the changes that one save makes.
---@field fresh table<brasa.Node, boolean>
---@field kept table<brasa.Node, boolean> The old nodes whose entities go on.

---@class brasa.declared.change
local change = {}

local NONE, slots, same, place_of = {}, fields.slots, recipes.same, elements.place

local function remove(entity)
  if slots[entity] then entities.remove(entity, slots[entity]) end
end

---What a field that the file no longer gives goes back to, or `nil` if that is not known.
---@param node brasa.Node
---@param path string
local function first_item(node, path)
  local item, field = recipes.of(node.element.name).items[path], store.fields[path]
  if item == nil and field then item = field.default end
  if item == nil and node.parent and path:find("^transform%.") then return path == "transform.scale" and 1 or 0 end
  return item
end

---@param node brasa.Node
---@return boolean
local function can_follow(node)
  for path in pairs(node.old.draft.items) do
    if node.draft.items[path] == nil and store.fields[path] and first_item(node, path) == nil then return false end
  end
  return true
end

---Decides whether a node goes on with its old entity. One that has died stays dead until its element is edited.
---@param self brasa.Change
---@param node brasa.Node
local function decide(self, node)
  local old, parent = node.old, node.parent
  local orphaned = parent and not self.fresh[parent] and not slots[parent.entity or false]
  local goes_on = old and not self.fresh[parent or false]
  if old and goes_on and not node.build then
    local alive = slots[old.entity or false]
    goes_on = alive and can_follow(node) or not alive and matching.signature(node) == matching.signature(old)
  end
  if old and goes_on then
    node.entity, node.built, node.undo, self.kept[old] = old.entity, old.built, old.undo, true
    node.offspring = old.offspring
  elseif not orphaned then
    self.fresh[node] = true
  end
end

---@param self brasa.Change
---@param node brasa.Node
local function create(self, node)
  local entity = entities.create(self.stage, node.element.name, nil, true)
  table.insert(self.undo, function() remove(entity) end)
  node.entity = entity
  recipes.give_plain(recipes.of(node.element.name), entity, node.plain)
end

local function assign(owner, key, value) owner[key] = loading.copy(value) end

---What a plain field goes back to when the file no longer gives it.
local function first_value(node, owner, key)
  local field, value = slots[owner] and fields.by_name[key], slots[owner] and recipes.of(node.element.name).plain[key]
  if value ~= nil or not field or field.follows then return value end
  return getmetatable(owner).definition[key] or type(owner[key]) == "number" and 0 or nil
end

---Gives an entity or the scene those of a node's plain fields that differ from `old`.
---@param self brasa.Change
---@param node brasa.Node
---@param owner table
---@param old table<string, any>
local function follow_plain(self, node, owner, old)
  local changed = {}
  for _, side in ipairs { old, node.plain } do
    for key in pairs(side) do
      changed[key] = not same(old[key], node.plain[key]) or nil
    end
  end
  for _, key in ipairs(sorted_keys(changed)) do
    local field, value, before = slots[owner] and fields.by_name[key], node.plain[key], rawget(owner, key)
    if value == nil then value = first_value(node, owner, key) end
    if field and field.follows then before = fields.own(owner, key) end
    if field and not field.follows then before = owner[key] end
    blame(place_of(node.element, key), assign, owner, key, value)
    if not self.fresh[node] then table.insert(self.undo, function() owner[key] = before end) end
  end
end

---Adds to a list the entities that a scene has gained since it had `first`.
---@param stage brasa.Stage
---@param first integer
---@param list? brasa.Entity[]
---@return brasa.Entity[]?
local function spawned_since(stage, first, list)
  for place = first, stage.world:count() - 1 do
    list = list or {}
    table.insert(list, entities.at(stage.world:slot_at(place)))
  end
  return list
end

---@param target? brasa.Node
---@return integer
local function id_of(target)
  local slot = target and slots[target.entity or false]
  return slot and ids.of(slot) or 0
end

---@param self brasa.Change
---@param node brasa.Node
local function equip(self, node)
  local draft = plan.whole_draft(node)
  for path, name in pairs(node.references) do
    draft.items[path] = id_of(self.new.by_name[name])
  end
  if node.parent then draft.items["transform.parent"] = id_of(node.parent) end
  local first = self.stage.world:count()
  drafts.apply(draft, self.stage, slots[node.entity])
  node.offspring = spawned_since(self.stage, first)
  drafts.release(draft)
end

---Applies a draft to a live entity, in a way that can be taken back.
---@param self brasa.Change
---@param entity brasa.Entity
---@param draft brasa.Draft
local function amend(self, entity, draft)
  local slot, before, added = slots[entity], { names = {}, items = {} }, {}
  for _, name in ipairs(draft.names) do
    local component = store.by_name[name]
    local held = members.has(component.members, slot)
    table.insert(held and before.names or added, name)
    for _, field in ipairs(held and component.fields or NONE) do
      if draft.items[field.path] ~= nil then before.items[field.path] = store.read(field, slot) end
    end
  end
  table.insert(self.undo, function()
    for _, name in ipairs(added) do
      store.leave(store.by_name[name], slot)
    end
    drafts.apply(before, self.stage, slot)
  end)
  drafts.apply(draft, self.stage, slot)
end

---Gives a live entity what is new in its element's components.
---@param self brasa.Change
---@param node brasa.Node
local function follow_components(self, node)
  local old, draft, had = assert(node.old), { names = {}, items = {} }, {}
  local whole, moved = plan.whole_draft(node), not same(old.plain, node.plain) -- which hooks may need to follow
  for _, name in ipairs(old.draft.names) do
    had[name] = true
  end
  for _, name in ipairs(whole.names) do
    local held = members.has(store.by_name[name].members, slots[node.entity])
    for _, field in ipairs(store.by_name[name].fields) do
      local path, target = field.path, node.references[field.path]
      local item, was = node.draft.items[path], old.draft.items[path]
      if target then item = id_of(self.new.by_name[target]) end
      if old.references[path] then was = old.targets[path] end
      if not same(item, was) then drafts.include(draft, name) end
      if not held or not same(item, was) then
        draft.items[path] = item
        if item == nil and (was ~= nil or whole.items[path] ~= nil) then draft.items[path] = first_item(node, path) end
      end
    end
    if not had[name] or (held and moved) then drafts.include(draft, name) end
  end
  drafts.release(whole)
  amend(self, node.entity, draft)
end

---@param self brasa.Change
---@param node brasa.Node
local function build(self, node)
  local first = self.stage.world:count()
  local function collect() node.built = spawned_since(self.stage, first, {}) end
  table.insert(self.undo, function()
    if not node.built then collect() end
    change.dismantle(node)
  end)
  local undo = node.build(self.stage.scene, node.parent and node.parent.entity)
  node.undo = type(undo) == "function" and undo or nil
  collect()
end

---Takes away what a node made.
---@param node brasa.Node
function change.dismantle(node)
  if node.undo then node.undo() end
  for _, entity in ipairs(node.built or { node.entity }) do
    remove(entity)
  end
end

---@param node brasa.Node
---@param root brasa.Plan
function change.note_targets(node, root)
  node.targets = next(node.references) and {}
  for path, name in pairs(node.references) do
    node.targets[path] = id_of(root.by_name[name])
  end
end

---The half that can fail. Each step leaves in `undo` what takes it back.
---@param stage brasa.Stage
---@param new brasa.Plan
---@param old? brasa.Plan
---@param undo function[]
---@return brasa.Change
function change.begin(stage, new, old, undo)
  local self = { stage = stage, new = new, old = old, undo = undo, fresh = {}, kept = {} }
  if old then matching.pair(new, old) end
  follow_plain(self, new, stage.scene, old and old.plain or NONE)
  for _, node in ipairs(new.list) do
    decide(self, node)
    if self.fresh[node] and not node.build then blame(place_of(node.element), create, self, node) end
    if slots[node.entity or false] then
      follow_plain(self, node, node.entity, self.fresh[node] and NONE or node.old.plain)
    end
  end
  for _, node in ipairs(new.list) do
    local step = self.fresh[node] and (node.build and build or equip) or follow_components
    if step == build or slots[node.entity or false] then blame(place_of(node.element), step, self, node) end
    change.note_targets(node, new)
  end
  return self
end

---@param node brasa.Node
local function drop_components(node)
  local wanted, slot = {}, slots[node.entity or false]
  for _, name in ipairs(node.draft.names) do
    wanted[name] = true
  end
  for _, name in ipairs(slot and node.old.draft.names or NONE) do
    if not wanted[name] and store.by_name[name] then store.leave(store.by_name[name], slot) end
  end
end

---A scene that is covered or paused has no tick to bring an edit into its picture.
---@param stage brasa.Stage
local function show(stage)
  if store.by_name.transform_link then require("brasa.components.builtin.family").update(stage.scene) end
end

---Removes what the file no longer has, and runs the `setup` of what is new.
---@param self brasa.Change
function change.finish(self)
  local old = self.old and self.old.list or NONE
  for index = #old, 1, -1 do
    if not self.kept[old[index]] then change.dismantle(old[index]) end
  end
  for _, node in ipairs(self.new.list) do
    if node.old and not self.fresh[node] then drop_components(node) end
    node.old = nil
  end
  for _, node in ipairs(self.new.list) do
    if self.fresh[node] and node.entity then
      local first = self.stage.world:count()
      entities.set_up(node.entity)
      node.offspring = spawned_since(self.stage, first, node.offspring)
    end
  end
  if self.old then show(self.stage) end
end

return change
