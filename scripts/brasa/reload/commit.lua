-- Turns two staged worlds into changes to the live game, and makes them: all, or none if a registration fails.

local carry = require("brasa.reload.carry")
local dependents = require("brasa.reload.dependents")
local heap = require("brasa.reload.heap")
local loading = require("brasa.loading")
local merge_module = require("brasa.reload.merge")
local modules = require("brasa.modules")
local revision_module = require("brasa.reload.revision")
local roots = require("brasa.reload.roots")
local slots = require("brasa.reload.slots")
local upgrade_module = require("brasa.reload.upgrade")

---@class brasa.reload.commit
local commit = {}

local function make_plan(likeness)
  local merge, upgrade, revisions = merge_module.new(likeness), upgrade_module.new(likeness), likeness.scope.revisions
  local plan = { likeness = likeness, merge = merge, upgrade = upgrade, cells = {}, initial = {} }
  plan.roll = dependents.roll(likeness.new)
  roots.definitions(merge, plan.roll)
  for _, revision in ipairs(revisions) do
    plan.cells[revision], plan.initial[revision] = roots.locals(merge, upgrade, revision)
  end
  for _, revision in ipairs(revisions) do
    roots.value(merge, revision)
  end
  roots.writes(merge)
  merge:finish()
  upgrade:adopt(merge)
  for _, revision in ipairs(revisions) do
    upgrade:rebuild(revision, plan.cells[revision])
  end
  plan.carry = carry.prepare(merge)
  return plan
end

local function all_cells(plan)
  local list = {}
  for revision, cells in pairs(plan.cells) do
    for _, kept in ipairs({ cells, revision.history.cells }) do
      for _, cell in pairs(kept) do
        list[#list + 1] = cell
      end
    end
  end
  return list
end

-- Returns what takes the changes back.
local function change_heap(plan)
  local scope, upgrade, edits = plan.likeness.scope, plan.upgrade, plan.merge.edits
  local swaps, cells = upgrade.swaps, all_cells(plan)
  upgrade:join(cells)
  for _, edit in ipairs(edits) do
    edit.key = swaps[edit.key] or edit.key
    edit.previous = slots.get(edit.owner, edit.key)
    slots.set(edit.owner, edit.key, swaps[edit.value] or edit.value)
  end
  heap.swap(scope.heap.live, swaps)
  heap.swap(plan.likeness.new.region, swaps)
  heap.swap_upvalues(cells, swaps)
  return function()
    for index = #edits, 1, -1 do
      slots.set(edits[index].owner, edits[index].key, edits[index].previous)
    end
    local originals = {}
    for original, replacement in pairs(swaps) do
      if not plan.likeness:is_staged(original) and not plan.likeness.new.stand_ins[original] then
        originals[replacement] = original
      end
    end
    heap.swap(heap.survey({ revision_module.histories }, {}).live, originals)
    heap.swap_upvalues(cells, originals)
  end
end

local function game_runs(files)
  local runs = {}
  for _, file in ipairs(files) do
    -- What an engine script registered as it first loaded was not recorded, so it stays as it is.
    if not modules.is_engine_path(file.path) then runs[#runs + 1] = file.run end
  end
  return runs
end

local function switch_registrations(from, to)
  for index = #from, 1, -1 do
    loading.undo(from[index])
  end
  for _, run in ipairs(to) do
    local ok, problem = pcall(loading.apply, run)
    if not ok then
      problem = tostring(problem)
      return problem:find("^[^\n]-:%d+: ") and problem or run.path .. ":1: " .. problem
    end
  end
end

local function record(plan)
  local likeness = plan.likeness
  for _, staged in ipairs(likeness.new.files) do
    local revision = likeness.scope.by_path[staged.path]
    local file = revision and revision.file or modules.add(staged)
    if revision then
      local still_held = {}
      for _, leftover in ipairs(plan.upgrade.leftovers) do
        if leftover.path == file.path then still_held[#still_held + 1] = leftover.prototype end
      end
      revision:commit(plan.cells[revision], plan.initial[revision], still_held)
      file.run, file.uses = staged.run, staged.uses
    end
    loading.settle(file.run)
    for _, name in ipairs(file.names) do
      package.loaded[name] = file.value
    end
  end
  for _, file in ipairs(modules.files) do
    file.dormant = not plan.roll.is_required[file.path]
  end
end

---@param likeness brasa.Likeness
---@return brasa.Leftover[]? leftovers Nil if nothing was changed.
---@return string? problem
function commit.run(likeness)
  local plan = make_plan(likeness)
  local old_runs, new_runs = game_runs(plan.roll.leaving), game_runs(plan.roll.entering)
  local take_back = change_heap(plan)
  local problem = switch_registrations(old_runs, new_runs)
  if problem then
    switch_registrations(new_runs, {})
    take_back()
    switch_registrations({}, old_runs)
  else
    record(plan)
  end
  -- Compiled traces have the old functions and constants built in.
  jit.flush()
  if problem then return nil, problem end
  roots.excuse_retired(plan.upgrade.leftovers)
  loading.announce_commit(plan.carry, plan.merge.edits)
  return plan.upgrade.leftovers
end

return commit
