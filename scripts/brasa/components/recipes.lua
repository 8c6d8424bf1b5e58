-- What a kind's `components` and `overrides` give its entities: when they spawn, and when those are edited.

local blame = require("brasa.plugin.blame")
local drafts = require("brasa.components.drafts")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local loading = require("brasa.loading")
local members = require("brasa.components.members")
local mistake = require("brasa.mistake")
local sift = require("brasa.native.sift")
local stages = require("brasa.scenes.stages")
local store = require("brasa.components.store")
local unrolled = require("brasa.traces.unrolled")
local values = require("brasa.components.values")

---@class brasa.Recipe: brasa.Draft
---@field plain table<string, any> The overrides that are fields of the entity itself.
---@field spreads boolean Whether a plain name in a spawn's fields may be an adapter's or a shorthand's.
---@field verdicts table For `sift`: it reports each key of a spawn's fields that adds to the recipe.
---@field stamp? false|fun(stage: brasa.Stage, slot: integer)
---@field valid? boolean Whether its own values have passed the validations.

---@class brasa.Group
---@field recipe? brasa.Recipe As its members were given it.

---@class brasa.components.recipes
local recipes = {}

local NONE, MOST_ENTRIES, is_path = {}, 16, entities.is_attribute

---@type table<table, brasa.Recipe>
local by_definition = setmetatable({}, { __mode = "k" })

---@param recipe brasa.Recipe
---@param definition table
---@param heirs table<table, boolean> Those that extend it.
local function gather(recipe, definition, heirs)
  local parent, overrides = entities.registry:parent(definition), rawget(definition, "overrides") or NONE
  heirs[definition] = true
  if heirs[parent] then mistake.raise("the kind '%s' extends itself", definition.extends) end
  if parent then gather(recipe, parent, heirs) end
  mistake.expect("'overrides'", "table", overrides)
  overrides = loading.copy(overrides) -- a reload edits the definition's tables in place, and these are compared with them
  drafts.include_all(recipe, rawget(definition, "components") or NONE)
  drafts.take(recipe, overrides, is_path)
  for key, value in pairs(overrides) do
    if not is_path[key] and not drafts.spreader(recipe, key) then recipe.plain[key] = value end
  end
end

---@param kind string
---@return brasa.Recipe
function recipes.of(kind)
  local definition = entities.registry:get(kind)
  if by_definition[definition] then return by_definition[definition] end
  local recipe = { names = {}, items = {}, plain = {}, spreads = false }
  blame(entities.registry.places[kind] or "", gather, recipe, definition, {})
  for _, name in ipairs(recipe.names) do
    recipe.spreads = recipe.spreads or next(store.by_name[name].spreads) ~= nil
  end
  recipe.verdicts = setmetatable({}, {
    __index = function(known, key)
      if type(key) ~= "string" then return false end
      known[key] = (is_path[key] or drafts.spreader(recipe, key) ~= nil) and "component"
      return known[key]
    end,
  })
  by_definition[definition] = recipe
  return recipe
end

---@param recipe brasa.Recipe
---@param given table
---@return boolean
local function adds_to(recipe, given) return (sift(given, NONE, recipe.verdicts)) end

---The checked draft for a new entity. Unless it is the recipe itself, release it.
---@param recipe brasa.Recipe
---@param given table
---@return brasa.Draft
function recipes.draft(recipe, given)
  local draft = recipe ---@type brasa.Draft
  if adds_to(recipe, given) then
    draft = drafts.new(recipe)
    drafts.take(draft, given, is_path)
  end
  if draft ~= recipe or not recipe.valid then drafts.validate(draft) end
  recipe.valid = recipe.valid or draft == recipe
  return draft
end

---Gives a new entity the overrides that are its own fields, apart from those that it was spawned with.
---@param recipe brasa.Recipe
---@param entity brasa.Entity
---@param given table
function recipes.give_plain(recipe, entity, given)
  getmetatable(entity).recipe = recipe
  for key, value in pairs(recipe.plain) do
    if given[key] == nil then entity[key] = loading.copy(value) end
  end
end

local function equip(entity, slot, group, given)
  local recipe = by_definition[group.definition] or recipes.of(group.kind)
  local draft = recipes.draft(recipe, given)
  recipes.give_plain(recipe, entity, given)
  for key in pairs(draft == recipe and NONE or given) do
    if not is_path[key] and drafts.spreader(draft, key) then rawset(entity, key, nil) end
  end
  drafts.apply(draft, group.stage, slot)
  if draft ~= recipe then drafts.release(draft) end
end

---Does what `drafts.apply` would, for an entity that has no component yet.
local STAMP_STEP = [[
  local step = ITEM
  if step.field then
    store.write(step.field, slot, step.item)
  elseif step.into then
    step.into[slot][step.key] = step.item
  elseif step.empties then
    step.empties[slot] = {}
  elseif step.joins then
    store.join(stage, step.joins, slot)
  elseif has(step.tells.members, slot) then
    store.tell(step.tells, "add", slot)
  end
]]

---A flat table is written entry by entry, since copying it would leave compiled code.
---@param steps table[]
---@param field brasa.ComponentField
---@param item any
local function add_writes(steps, field, item)
  local entries = type(item) == "table" and not getmetatable(item) and { { empties = field.items } }
  for key, value in pairs(entries and item or NONE) do
    entries = entries and type(value) ~= "table" and #entries <= MOST_ENTRIES and entries
    if entries then table.insert(entries, { into = field.items, key = key, item = value }) end
  end
  for _, step in ipairs(entries or { { field = field, item = item } }) do
    table.insert(steps, step)
  end
end

---Makes the function that gives a recipe to an entity, unless that writes to the entity itself.
---@param recipe brasa.Recipe
local function make_stamp(recipe)
  local steps = {}
  for _, name in ipairs(recipe.names) do
    for _, field in ipairs(store.by_name[name].fields) do
      local item = recipe.items[field.path]
      if item == nil then item = field.default end
      if field.get and item ~= nil then return false end
      if item ~= nil then add_writes(steps, field, item) end
    end
    table.insert(steps, { joins = store.by_name[name] })
  end
  for _, name in ipairs(recipe.names) do
    if store.by_name[name].hooks[1] then table.insert(steps, { tells = store.by_name[name] }) end
  end
  return not next(recipe.plain) and unrolled("stage, slot", STAMP_STEP, steps, { store = store, has = members.has })
end

---Gives a new entity its components. After a mistake the entity is gone.
---@param entity brasa.Entity
---@param slot integer
---@param group brasa.Group
---@param given table
---@param named boolean Whether `given` names a component.
function recipes.equip(entity, slot, group, given, named)
  local recipe = by_definition[group.definition]
  local as_defined = recipe and recipe.valid and not named and not (recipe.spreads and adds_to(recipe, given))
  if as_defined and recipe.stamp == nil then recipe.stamp = make_stamp(recipe) end
  local ok, problem
  if as_defined and recipe.stamp then
    group.recipe = recipe
    ok, problem = pcall(recipe.stamp, group.stage, slot)
  else
    ok, problem = pcall(equip, entity, slot, group, given)
  end
  if not ok then entities.abandon(entity, problem) end
end

local function same(first, second)
  if type(first) ~= "table" or type(second) ~= "table" then return first == second end
  for key, value in pairs(first) do
    if not same(value, second[key]) then return false end
  end
  for key in pairs(second) do
    if first[key] == nil then return false end
  end
  return true
end
recipes.same = same

---The fields whose first value an edit has changed, each with the old value and the new.
---@param old brasa.Draft
---@param new brasa.Draft
---@param old_fields table<string, brasa.ComponentField>
---@return { field: brasa.ComponentField, from: any, to: any }[]
local function changed_starts(old, new, old_fields)
  local changes = {}
  for _, component in ipairs(store.list) do
    for _, field in ipairs(component.fields) do
      local was, from, to = old_fields[field.path], old.items[field.path], new.items[field.path]
      if from == nil or not was then from = (was or field).default end
      if to == nil then to = field.default end
      if was and from ~= nil then from = values.convert(field, values.rounded(was, from), was.type) end
      if to ~= nil and not same(from, values.rounded(field, to)) then
        table.insert(changes, { field = field, from = from and values.rounded(field, from), to = to })
      end
    end
  end
  return changes
end

---@param group brasa.Group
---@param old_fields table<string, brasa.ComponentField>
local function follow(group, old_fields)
  local old, new = group.recipe or { names = {}, items = {}, plain = {} }, recipes.of(group.kind)
  local changes, had, wanted = changed_starts(old, new, old_fields), {}, {}
  for _, name in ipairs(old.names) do
    had[name] = true
  end
  for _, name in ipairs(new.names) do
    wanted[name] = true
  end
  group.recipe = new
  if not changes[1] and same(had, wanted) and same(old.plain, new.plain) then return end
  for _, slot in ipairs(entities.slots_in(group)) do
    local draft = drafts.new()
    for _, name in ipairs(old.names) do
      if not wanted[name] then store.disown(name, slot) end
    end
    for _, component in ipairs(store.list) do
      if had[component.name] and not wanted[component.name] then store.leave(component, slot) end
      if wanted[component.name] and not had[component.name] then drafts.include(draft, component.name) end
    end
    for _, change in ipairs(changes) do
      local field, held = change.field, members.has(change.field.component.members, slot)
      local untouched = held and (change.from == nil or same(store.read(field, slot), change.from))
      if untouched or (not held and wanted[field.component.name] and not had[field.component.name]) then
        drafts.include(draft, field.component.name)
        draft.items[field.path] = change.to
      end
    end
    for _, name in ipairs(draft.names) do
      for _, field in ipairs(not store.has(name, slot) and store.by_name[name].fields or NONE) do
        draft.items[field.path] = new.items[field.path]
      end
    end
    drafts.apply(draft, group.stage, slot)
    drafts.release(draft)
    for key, value in pairs(new.plain) do
      local entity = entities.at(slot)
      local untouched = old.plain[key] == nil or same(entity[key], old.plain[key])
      if fields.slots[entity] and untouched and not same(value, old.plain[key]) then
        entity[key] = loading.copy(value)
      end
    end
  end
end

---After an edit, gives each live entity what is new in its recipe and the defaults, where it has changed nothing itself.
---@param old_fields table<string, brasa.ComponentField>
function recipes.follow_edits(old_fields)
  for _, stage in ipairs(stages.stack) do
    for _, group in ipairs(stage.groups or NONE) do
      local definition = group.definition
      local known = entities.registry.by_name[group.kind]
      if known and (group.recipe or definition.components or definition.overrides) then follow(group, old_fields) end
    end
  end
end

function recipes.reset() by_definition = setmetatable({}, { __mode = "k" }) end

return recipes
