-- An entity's components in a scene that carries on. They may have been defined otherwise when it was saved.

local components = require("brasa.components")
local drafts = require("brasa.components.drafts")
local fields = require("brasa.entities.fields")
local members = require("brasa.components.members")
local plugins = require("brasa.plugin")
local sorted_keys = require("brasa.sorted_keys")
local store = require("brasa.components.store")
local values = require("brasa.components.values")

---@class brasa.components.carrying
local carrying = {}

---By component, its values by field, or `false` for one of its recipe's that it has lost.
---@param entity brasa.Entity
---@return table<string, table<string, any>|false>?
function carrying.save(entity)
  local slot, group, saved = fields.slots[entity], getmetatable(entity), {}
  if not members.has(group.stage.carriers, slot) then return nil end
  for _, name in ipairs(group.recipe and group.recipe.names or {}) do
    saved[name] = false
  end
  for _, component in ipairs(store.list) do
    if members.has(component.members, slot) then
      local own = {}
      for _, field in ipairs(component.fields) do
        if field.items then own[field.name] = values.unpack(field, field.items[slot]) or false end
      end
      saved[component.name] = own
    end
  end
  return saved
end

---@param field brasa.ComponentField
---@param value any
---@return any item
local function item_of(field, value)
  if field.type == "entity" then return fields.slots[value] and values.pack(field, value) or 0 end
  return values.convert(field, value, "any")
end

---@param entity brasa.Entity
---@param saved table<string, table<string, any>|false>
function carrying.restore(entity, saved)
  local slot, group, draft = fields.slots[entity], getmetatable(entity), drafts.new()
  plugins.components()
  for _, name in ipairs(sorted_keys(saved)) do
    if not store.by_name[name] then plugins.use_provider("components", name) end
  end
  local of_recipe = {}
  for _, name in ipairs(group.recipe and group.recipe.names or {}) do
    of_recipe[name] = true
  end
  for _, component in ipairs(store.list) do
    local own = saved[component.name]
    if own then
      drafts.include(draft, component.name)
      for _, field in ipairs(component.fields) do
        if field.items and own[field.name] ~= nil then draft.items[field.path] = item_of(field, own[field.name]) end
      end
    elseif own == false or not of_recipe[component.name] then
      components.remove(entity, component.name)
    end
  end
  if fields.slots[entity] then drafts.apply(draft, group.stage, slot) end
  drafts.release(draft)
end

return carrying
