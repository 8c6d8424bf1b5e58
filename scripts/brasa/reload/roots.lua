-- The places from which a merge starts: definitions, file-level locals, modules' values, and whatever the top levels
-- wrote to globals and to other files' tables.

local slots = require("brasa.reload.slots")

---@class brasa.reload.roots
local roots = {}

-- Definitions that left their registry. Instances may still use one, so it is taken up again if its name returns.
local retired = setmetatable({}, { __mode = "k" })

local function declared(files)
  local by_registry, list = {}, {}
  for _, file in ipairs(files) do
    for _, declaration in ipairs(file.run.declarations) do
      local registry = declaration.registry
      by_registry[registry] = by_registry[registry] or {}
      by_registry[registry][declaration.name] = declaration.definition
      list[#list + 1] = declaration
    end
  end
  return list,
    function(declaration)
      local names = by_registry[declaration.registry]
      return names and names[declaration.name]
    end
end

local function shallow_copy(definition) return setmetatable(slots.copy(definition), debug.getmetatable(definition)) end

local function merge_definition(merge, declaration, old)
  local registry, name, new = declaration.registry, declaration.name, declaration.definition
  local live = rawget(registry, name) or retired[registry] and retired[registry][name]
  if live and merge.likeness:is_staged(new) and not merge.pairing.pair_of[live] then
    merge.pairing:link({ old = merge.likeness:is_staged(old) and old or shallow_copy(live), new = new, live = live })
  end
end

---@param merge brasa.Merge
---@param roll brasa.Roll
function roots.definitions(merge, roll)
  local likeness, reserved = merge.likeness, merge.pairing.reserved
  local olds, in_old = declared(likeness.old.files)
  local news, in_new = declared(likeness.new.files)
  for _, declaration in ipairs(olds) do
    reserved[declaration.definition] = true
  end
  for _, declaration in ipairs(news) do
    reserved[declaration.definition] = true
    if in_new(declaration) == declaration.definition then merge_definition(merge, declaration, in_old(declaration)) end
  end
  local _, still_defined = declared(roll.required)
  for _, declaration in ipairs((declared(roll.leaving))) do
    local registry, name = declaration.registry, declaration.name
    if not still_defined(declaration) then
      retired[registry] = retired[registry] or setmetatable({}, { __mode = "v" })
      retired[registry][name] = rawget(registry, name)
      merge:edit(registry, name, nil)
    end
  end
  for _, declaration in ipairs((declared(roll.entering))) do
    merge:edit(declaration.registry, declaration.name, declaration.definition)
  end
end

---Takes the methods of definitions that are gone out of the leftovers: that instances keep those is no surprise.
---@param leftovers brasa.Leftover[]
function roots.excuse_retired(leftovers)
  for registry, definitions in pairs(retired) do
    for name, definition in pairs(definitions) do
      for _, value in next, rawget(registry, name) == nil and definition or {} do
        for _, leftover in ipairs(type(value) == "function" and leftovers or {}) do
          if leftover.closures then leftover.closures[value] = nil end
        end
      end
    end
  end
end

---Merges a file's file-level locals.
---@param merge brasa.Merge
---@param upgrade brasa.Upgrade
---@param revision brasa.Revision
---@return table<brasa.Variable, brasa.Cell> cells Where each local of the new version will live.
---@return table<brasa.Variable, { [1]: any }> initial The first values of those that nothing captures now.
function roots.locals(merge, upgrade, revision)
  local likeness, chunk_name, history = merge.likeness, "@" .. revision.file.path, revision.history
  local olds = revision:cells_of(likeness.old.region.closures[chunk_name] or {}, revision[likeness.old_side])
  local cells, initial = revision:cells_of(likeness.new.region.closures[chunk_name] or {}, revision.new), {}
  for _, variable in ipairs(revision.old.main.locals) do
    local target, live = revision.targets[variable], history.cells[variable]
    if target and live then
      local old_cell, new_cell = olds[variable] or olds[target], cells[target]
      local old = old_cell and { slots.get(old_cell, 1) } or history.initial[variable]
      if new_cell then
        if old then merge:slot(live, 1, old[1], slots.get(new_cell, 1), not variable.assigned) end
        upgrade:share(new_cell, 1, target, live, 1, variable)
      end
      -- A local that nothing captures for now may hold state. Only a constant can be found again from the source.
      if new_cell or old then
        cells[target], initial[target] = live, not new_cell and old or nil
      end
    end
  end
  return cells, initial
end

---@param merge brasa.Merge
---@param revision brasa.Revision
function roots.value(merge, revision)
  local likeness, path = merge.likeness, revision.file.path
  merge:slot(revision.file, "value", likeness.old.by_path[path].value, likeness.new.by_path[path].value, true)
end

local function merge_written_slot(merge, owner, key, old, new)
  local live = slots.get(owner, key)
  if old and new then
    merge:slot(owner, key, old[1], new[1])
  elseif new then
    merge:edit(owner, key, new[1])
  elseif type(live) == "function" and merge.likeness:is_staged(old[1]) and merge.likeness:same_kind(old[1], live) then
    -- Any other value that the new source did not change may be one that it wrote as it was, so it stays.
    merge:edit(owner, key, nil)
  end
end

local function split_writes(merge, owner, written)
  local appended, keyed, fields = {}, {}, {}
  for key, box in next, written or {} do
    if merge.likeness:is_staged(key) then
      keyed[key] = box[1]
    else
      fields[key] = box
    end
  end
  local index = slots.length(owner) + 1
  while fields[index] do
    appended[#appended + 1], fields[index], index = fields[index][1], nil, index + 1
  end
  return appended, keyed, fields
end

local function each_key(old, new, visit)
  for key, value in next, old do
    visit(key, value, new[key])
  end
  for key, value in next, new do
    if old[key] == nil then visit(key, nil, value) end
  end
end

---Merges what the top levels wrote to tables and upvalues that were there before.
---@param merge brasa.Merge
function roots.writes(merge)
  local old_writes, new_writes = merge.likeness.old.writes, merge.likeness.new.writes
  each_key(old_writes.tables, new_writes.tables, function(owner, old_written, new_written)
    local old_appended, old_keyed, old_fields = split_writes(merge, owner, old_written)
    local new_appended, new_keyed, new_fields = split_writes(merge, owner, new_written)
    if #old_appended + #new_appended > 0 then merge:appended(owner, old_appended, new_appended) end
    merge:object_keyed(owner, old_keyed, new_keyed)
    each_key(old_fields, new_fields, function(key, old, new) merge_written_slot(merge, owner, key, old, new) end)
  end)
  each_key(old_writes.cells, new_writes.cells, function(_, old, new)
    local place = old or new
    merge_written_slot(merge, place.closure, place.index, old, new)
  end)
end

return roots
