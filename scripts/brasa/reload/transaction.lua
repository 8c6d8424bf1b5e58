-- A reload from start to end: compile the saved files, stage the old and the new world, and commit what differs.

local collector = require("brasa.collector")
local commit = require("brasa.reload.commit")
local dependents = require("brasa.reload.dependents")
local heap = require("brasa.reload.heap")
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

-- Collecting garbage does not take the closures that only copies of the past hold.
local function forget_dead_closures(leftovers)
  collectgarbage()
  local region_of = heap.survey({ leftovers, revision.histories }, {}).region_of
  for _, leftover in ipairs(leftovers) do
    for closure in next, leftover.closures or {} do
      leftover.closures[closure] = region_of[closure] and true
    end
  end
end

-- Whether a closure that could not be replaced is still held shows only once the engine has let go of what was
-- removed, so this is asked a frame later.
local function reporter(leftovers, warning)
  return function()
    local lines, collected = {}, false
    for index = 1, #leftovers do
      if leftovers[index].closures and not collected then forget_dead_closures(leftovers) end
      local leftover = leftovers[index]
      collected = collected or leftover.closures ~= nil
      if leftover.reason and (not leftover.closures or next(leftover.closures)) then
        lines[#lines + 1] = ("%s:%d: %s"):format(leftover.path, leftover.line, leftover.reason)
      end
    end
    table.sort(lines)
    lines[#lines + 1] = warning
    return lines[1] and table.concat(lines, "\n")
  end
end

local function run(sources)
  local revisions = {}
  for index, saved in ipairs(sources) do
    local entry, problem = revision.new(saved.file, saved.source)
    if not entry then return nil, problem end
    revisions[index] = entry
  end
  local scope = scope_module.new(revisions)
  -- A top level may make any amount of garbage.
  collector.put_off()
  -- Compiled code would call the game's functions unseen by the checkpoint.
  jit.flush()
  local worlds, warning = stage(scope)
  scope.checkpoint.copy:release()
  staging.flush_output(worlds.new)
  local problem = worlds.new.problem or worlds.old.problem
  if problem then return nil, problem end
  local leftovers, failure = commit.run(worlds)
  if not leftovers then return nil, failure end
  return reporter(leftovers, warning)
end

---Reloads files together.
---@param sources { file: brasa.File, source: string }[]
---@return (fun(): string?)? report After a commit: tells what could not be replaced.
---@return string? problem Why nothing was changed.
function transaction.run(sources)
  -- Collecting the survey's large tables while they are in use would take as long as the reload itself.
  local collecting = collector.is_running()
  collectgarbage("stop")
  local ok, report, problem = xpcall(run, debug.traceback, sources)
  collectgarbage("restart")
  if not collecting then collectgarbage("stop") end
  if not ok then error(report, 0) end
  return report, problem
end

return transaction
