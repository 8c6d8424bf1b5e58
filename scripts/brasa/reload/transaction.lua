-- A reload from start to end: compile the saved files, stage the old and the new world, and commit what differs.

local commit = require("brasa.reload.commit")
local dependents = require("brasa.reload.dependents")
local likeness = require("brasa.reload.likeness")
local revision = require("brasa.reload.revision")
local scope_module = require("brasa.reload.scope")
local staging = require("brasa.reload.staging")

---@class brasa.reload.transaction
local transaction = {}

local NO_OLD_WORLD = "%s\nThe last version no longer runs, so edited initial values wait for a restart"
local NO_READERS = "%s\nThis file cannot run again, so what it copied from the edited one waits for a restart"

-- A top level may only run beside fresh copies of what it requires, as when it registers a name there that must be
-- unique.
local function stage_old(scope)
  local world, revisions = staging.run(scope, "old"), scope.revisions
  if not world.problem or not scope:widen(dependents.required(scope)) then return world end
  local wider = staging.run(scope, "old")
  if not wider.problem then return wider end
  scope:set_revisions(revisions)
  return world
end

---@return brasa.Likeness
---@return string? warning
local function stage(scope)
  local old = stage_old(scope)
  if old.problem then
    return likeness.new(scope, staging.run(scope, "new"), staging.run(scope, "new"), "new"),
      NO_OLD_WORLD:format(old.problem)
  end
  while true do
    local worlds, revisions = likeness.new(scope, old, staging.run(scope, "new"), "old"), scope.revisions
    if worlds.new.problem or not scope:widen(dependents.readers(worlds)) then return worlds end
    old = stage_old(scope)
    if old.problem then
      scope:set_revisions(revisions)
      return worlds, NO_READERS:format(old.problem)
    end
  end
end

local function run(sources)
  local revisions = {}
  for index, saved in ipairs(sources) do
    local entry, problem = revision.new(saved.file, saved.source)
    if not entry then return false, problem end
    revisions[index] = entry
  end
  local scope = scope_module.new(revisions)
  -- Compiled code would call the game's functions unseen by the checkpoint.
  jit.flush()
  local worlds, warning = stage(scope)
  staging.flush_output(worlds.new)
  local problem = worlds.new.problem or worlds.old.problem
  if problem then return false, problem end
  local warnings, failure = commit.run(worlds)
  if not warnings then return false, failure end
  warnings[#warnings + 1] = warning
  return true, warnings[1] and table.concat(warnings, "\n")
end

---Reloads files together.
---@param sources { file: brasa.File, source: string }[]
---@return boolean committed
---@return string? message Why not; or, after a commit, what could not be replaced.
function transaction.run(sources)
  -- Collecting the survey's large tables while they are in use would take as long as the reload itself.
  local collecting = collectgarbage("isrunning")
  collectgarbage("stop")
  local ok, committed, message = xpcall(run, debug.traceback, sources)
  if collecting then collectgarbage("restart") end
  if not ok then error(committed, 0) end
  return committed, message
end

return transaction
