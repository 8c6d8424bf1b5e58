-- A draft is the components and values that an entity is about to get. All of it is checked before any is applied.
-- It holds names and paths, since waking a plugin replaces every description.

local clear = require("table.clear")
local looks = require("brasa.host.entities").looks()
local members = require("brasa.components.members")
local mistake = require("brasa.mistake")
local schema = require("brasa.components.schema")
local store = require("brasa.components.store")
local values = require("brasa.components.values")

---@class brasa.Draft
---@field names string[] Its components, by rank.
---@field items table<string, any> By path, as the arrays hold them.
---@field convert? fun(field: brasa.ComponentField, value: any): any Sees each value before it is checked.

---@class brasa.components.drafts
local drafts = {}

local has = members.has

---@type brasa.Draft[], table<string, any>[]
local spare, spare_values = {}, {}

---An empty draft, or a copy of one.
---@param base? brasa.Draft
---@return brasa.Draft
function drafts.new(base)
  local draft = spare[#spare] or { names = {}, items = {} }
  spare[#spare] = nil
  if not base then return draft end
  for index = 1, #base.names do
    draft.names[index] = base.names[index]
  end
  for path, item in pairs(base.items) do
    draft.items[path] = item
  end
  return draft
end

---@param draft brasa.Draft
function drafts.release(draft)
  clear(draft.names)
  clear(draft.items)
  draft.convert, spare[#spare + 1] = nil, draft
end

---@param draft brasa.Draft
---@param name any
---@return brasa.Component
function drafts.include(draft, name)
  local component, names = store.component(name), draft.names
  for index = 1, #names do
    if names[index] == name then return component end
  end
  local place = #names + 1
  while place > 1 and store.by_name[names[place - 1]].rank > component.rank do
    names[place], place = names[place - 1], place - 1
  end
  names[place] = name
  return component
end

---@param draft brasa.Draft
---@param names any
function drafts.include_all(draft, names)
  if type(names) ~= "table" or (next(names) and not names[1]) then
    mistake.wrong("'components'", "a list of names", names)
  end
  for index = 1, #names do
    drafts.include(draft, names[index])
  end
end

---@param draft brasa.Draft
---@param field brasa.ComponentField
---@param value any
local function put(draft, field, value)
  if field.get and not field.set then mistake.raise("'%s' cannot be set", field.path) end
  if draft.convert then value = draft.convert(field, value) end
  draft.items[field.path] = values.pack(field, value)
end

---The attributes of a component, with or without its name before them.
---@param component brasa.Component
---@param prefix string
---@param list string[]
function drafts.list_attributes(component, prefix, list)
  for _, named in ipairs { component.by_name, component.spreads } do
    for name in pairs(named) do
      table.insert(list, prefix .. name)
    end
  end
end

---The component that a path names, and the name of its field, adapter or shorthand.
---@param path any
---@return brasa.Component
---@return string
function drafts.parse(path)
  local field = store.fields[path]
  if field then return field.component, field.name end
  local first, second = (type(path) == "string" and path or ""):match("^([^.]*)%.(.*)$")
  if not first then mistake.wrong("field", 'a name such as "component.field"', path) end
  local component = store.component(first)
  if not component.by_name[second] and not component.spreads[second] then
    local known = {}
    drafts.list_attributes(component, first .. ".", known)
    mistake.unknown("field", path, known)
  end
  return component, second
end

---The draft's component that has an adapter or a shorthand of that name.
---@param draft brasa.Draft
---@param name any
---@return brasa.Component?
function drafts.spreader(draft, name)
  for index = 1, #draft.names do
    local component = store.by_name[draft.names[index]]
    if component.spreads[name] then return component end
  end
  return nil
end

---Sets a field, or those that an adapter or a shorthand gives.
---@param draft brasa.Draft
---@param component brasa.Component
---@param name string
---@param value any
function drafts.set(draft, component, name, value)
  drafts.include(draft, component.name)
  if not component.spreads[name] then return put(draft, schema.field(component, name), value) end
  local spread = component.spreads[name](value)
  if type(spread) ~= "table" then
    mistake.wrong(("'%s.%s'"):format(component.name, name), "a value that its adapter takes", value)
  end
  for part, given in pairs(spread) do
    put(draft, schema.field(component, part), given)
  end
end

---Takes from a table what speaks of components. A field that is named itself beats an adapter or a shorthand.
---@param draft brasa.Draft
---@param given table
---@param is_path table<any, boolean>
function drafts.take(draft, given, is_path)
  if given.components ~= nil then drafts.include_all(draft, given.components) end
  local spread
  for key in pairs(given) do
    local field = store.fields[key]
    if field then
      drafts.include(draft, field.component.name)
    elseif is_path[key] and key ~= "components" then
      drafts.include(draft, drafts.parse(key).name)
    end
  end
  for key in pairs(given) do
    local field = store.fields[key]
    local direct = field and not field.component.spreads[field.name]
    if not direct and key ~= "components" and (is_path[key] or drafts.spreader(draft, key)) then
      spread = spread or {}
      spread[#spread + 1] = key
    end
  end
  if spread then table.sort(spread) end
  for index = 1, spread and #spread or 0 do
    local key = spread[index]
    local component, name = drafts.spreader(draft, key), key
    if not component then
      component, name = drafts.parse(key)
    end
    drafts.set(draft, component, name, given[key])
  end
  for key, value in pairs(given) do
    local field = store.fields[key]
    if field and not field.component.spreads[field.name] then put(draft, field, value) end
  end
end

---Raises if a validation's results refuse the values.
---@param component brasa.Component
---@param verdict any
---@param message any
function drafts.judge(component, verdict, message)
  if verdict == false or type(verdict) == "string" or (verdict == nil and message) then
    mistake.raise("bad '%s': %s", component.name, tostring(verdict or message or "its validation refuses it"))
  end
end

---@param draft brasa.Draft
---@param component brasa.Component
---@param slot? integer
local function validate(draft, component, slot)
  local shown, held = spare_values[#spare_values] or {}, slot and has(component.members, slot)
  spare_values[#spare_values] = nil
  for index = 1, #component.validations do
    local validation = component.validations[index]
    local list = validation.fields or component.fields
    if not validation.fields then clear(shown) end
    for place = 1, #list do
      local field = list[place]
      local item = draft.items[field.path]
      if item == nil and slot and held then item = store.read(field, slot) end
      if item == nil then item = field.default end
      shown[validation.fields and place or field.name] = values.unpack(field, item)
    end
    if not validation.fields then
      drafts.judge(component, validation.check(shown))
    elseif #list == 1 then
      drafts.judge(component, validation.check(shown[1]))
    else
      drafts.judge(component, validation.check(unpack(shown, 1, #list)))
    end
  end
  clear(shown)
  spare_values[#spare_values + 1] = shown
end

---Raises unless each component accepts the values that it would have.
---@param draft brasa.Draft
---@param slot? integer The entity whose other values count.
function drafts.validate(draft, slot)
  for index = 1, #draft.names do
    local component = store.by_name[draft.names[index]]
    if component.validations[1] then validate(draft, component, slot) end
  end
end

---@param draft brasa.Draft
---@param component brasa.Component
---@param slot integer
---@param is_fresh boolean
---@param faces boolean Faces go second, since they may read the stored fields.
local function write_values(draft, component, slot, is_fresh, faces)
  local list, items = component.fields, draft.items
  for index = 1, #list do
    local field = list[index]
    local item = items[field.path]
    if item == nil and is_fresh then item = field.default end
    if item ~= nil and (field.get ~= nil) == faces then store.write(field, slot, item) end
  end
end

---Gives an entity the draft's components and values, and then calls their hooks.
---@param draft brasa.Draft
---@param stage brasa.Stage
---@param slot integer
function drafts.apply(draft, stage, slot)
  local names, fresh = draft.names, nil
  for index = 1, #names do
    local component = store.by_name[names[index]]
    local is_fresh = not has(component.members, slot)
    write_values(draft, component, slot, is_fresh, false)
    if component.has_faces then write_values(draft, component, slot, is_fresh, true) end
    if is_fresh then store.join(stage, component, slot) end
    if component.hooks[1] then
      fresh = fresh or drafts.new()
      fresh.items[component.name] = is_fresh and "add" or "change"
    end
  end
  if not fresh then return end
  for index = 1, #names do
    local component, event = store.by_name[names[index]], fresh.items[names[index]]
    if event and has(component.members, slot) and not looks[slot].dead then store.tell(component, event, slot) end
  end
  drafts.release(fresh)
end

return drafts
