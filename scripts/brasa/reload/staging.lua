-- Runs the top levels of a set of files without touching the game. A reload stages two worlds from the same live
-- state, one from the old sources and one from the new: what differs between them is what the edit means.

local bytecode = require("brasa.reload.bytecode")
local heap = require("brasa.reload.heap")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local modules = require("brasa.modules")
local reach = require("brasa.reload.reach")

---@class brasa.World
---@field files brasa.File[] The staged files, in the order in which they finished.
---@field by_path table<string, brasa.File>
---@field region brasa.Region All that the top levels made.
---@field writes brasa.Writes
---@field output { [1]: function, [2]: table }[] Printing that waits for the outcome.
---@field stand_ins table<function, function> What a top level may have kept in place of a standard function.
---@field is_old? boolean
---@field problem? string

---@class brasa.reload.staging
local staging = {}

local loaded = package.loaded

-- The two worlds must not differ by the time of day.
local UNSTEADY = { { os, "time" }, { os, "clock" }, { os, "date" }, { os, "tmpname" } }
local PRINTING = { { _G, "print" }, { io, "write" } }

local function with_place(problem)
  if type(problem) == "string" and problem:find("^[^\n]-:%d+: ") and not problem:find("^brasa/") then return problem end
  for level = 2, math.huge do
    local frame = debug.getinfo(level, "Sl")
    if not frame then return tostring(problem) end
    if frame.source == "@" .. tostring(loading.file()) then
      return ("%s:%d: %s"):format(loading.file(), frame.currentline, tostring(problem))
    end
  end
end

local function install_stand_ins(world, checkpoint, prints)
  local installed = {}
  local function install(place, stand_in)
    local owner, key = place[1], place[2]
    local real = rawget(owner, key)
    checkpoint:add(owner)
    local function replacement(...)
      if not loading.reloading() then return real(...) end
      return stand_in(real, ...)
    end
    world.stand_ins[replacement] = real
    table.insert(installed, { owner, key, replacement })
    rawset(owner, key, replacement)
  end
  for _, place in ipairs(UNSTEADY) do
    install(place, function(real, ...) return loading.repeatable("staged " .. place[2], real, ...) end)
  end
  for _, place in ipairs(PRINTING) do
    install(place, function(real, ...)
      if prints(loading.file()) then table.insert(world.output, { real, { n = select("#", ...), ... } }) end
      return io.stdout
    end)
  end
  return function()
    for _, entry in ipairs(installed) do
      local owner, key, replacement = unpack(entry)
      if rawget(owner, key) == replacement then rawset(owner, key, world.stand_ins[replacement]) end
    end
  end
end

local function run_file(world, path, name, source, chunk)
  local live = modules.by_path[path]
  local run = loading.new_run(path, true, live and live.run.results)
  run.earlier_reads = world.is_old and live and live.run.reads or nil
  local file = { path = path, names = { name }, source = source, run = run, uses = {} }
  local before = loaded[name]
  world.by_path[path], loaded[name] = file, nil
  local ok, value = loading.execute(run, setfenv(chunk, _G), name, with_place)
  if ok and value == nil then value = loaded[name] end
  loaded[name] = before
  if not ok then
    world.by_path[path] = nil
    error(value, 0)
  end
  file.value = value == nil or value
  table.insert(world.files, file)
  return file
end

local function run_new_file(world, checkpoint, path, name)
  local chunk, source = modules.open(path)
  reach.prepare(checkpoint, bytecode.parse(string.dump(chunk)))
  return run_file(world, path, name, source, chunk)
end

local function is_assigned(scope, name)
  for _, file in ipairs(modules.files) do
    local source = scope.by_path[file.path] and scope.by_path[file.path].new.source or file.source
    if
      source:find(name, 1, true) and source:gsub("%-%-[^\n]*", ""):find("%f[%w_]" .. name .. "%f[^%w_][%w_, \t]*=[^=]")
    then
      return true
    end
  end
  return false
end

-- A top level that no longer sets a global leaves no write that would show it, so this makes one.
local function clear_dropped_globals(scope)
  for _, revision in ipairs(scope.revisions) do
    local was = revision.edited and bytecode.globals_set(revision.old.main) or {}
    local is = next(was) and bytecode.globals_set(revision.new.main) or {}
    for name in pairs(was) do
      local is_value = type(rawget(_G, name)) ~= "function"
      if is_value and not is[name] and not is_assigned(scope, name) then rawset(_G, name, nil) end
    end
  end
end

local function roots_of(world, scope, side)
  local roots = { world.files }
  for _, revision in ipairs(side == "old" and scope.revisions or {}) do
    for _, box in pairs(revision.history.initial) do
      -- An earlier old world stands in for the locals that this one does not capture.
      roots[#roots + 1] = { box[1] }
    end
  end
  for _, written in pairs(world.writes.tables) do
    roots[#roots + 1] = written
  end
  for _, box in pairs(world.writes.cells) do
    roots[#roots + 1] = box
  end
  return roots
end

---Runs one version of each file, and whatever new files they require, then takes back all that they wrote.
---@param scope brasa.Scope
---@param side "old"|"new"
---@return brasa.World
function staging.run(scope, side)
  local world = { files = {}, by_path = {}, region = heap.region({}), output = {}, stand_ins = {} }
  world.is_old = side == "old"

  local function stage(revision)
    local file, version = revision.file, revision[side]
    if world.by_path[file.path] then return world.by_path[file.path] end
    reach.prepare(scope.checkpoint, version.main)
    return run_file(world, file.path, file.names[1], version.source, version.chunk)
  end

  local function staged_require(name)
    local live = scope.by_name[name] or modules.by_name[name]
    local path = live and live.path or loaded[name] == nil and modules.locate(name)
    if not path then return scope:expose(name, modules.require_other(name)) end
    local user, revision = world.by_path[loading.file()], scope.by_path[path]
    if user then modules.note_use(user, path) end
    if not revision and modules.by_path[path] then return scope:expose(name, modules.by_path[path].value) end
    local file = revision and stage(revision)
      or world.by_path[path]
      or run_new_file(world, scope.checkpoint, path, name)
    if file.value ~= nil then return file.value end
    return loaded[name] or mistake.raise(modules.REQUIRE_LOOP, name)
  end

  local remove_stand_ins = install_stand_ins(world, scope.checkpoint, function(path)
    local revision = scope.by_path[path]
    return not revision or revision.edited
  end)
  if side == "new" then clear_dropped_globals(scope) end
  local stop_watching = reach.watch(scope.checkpoint)
  modules.stage = staged_require
  local ok, problem = pcall(function()
    for _, revision in ipairs(scope.revisions) do
      stage(revision)
    end
  end)
  modules.stage = nil
  stop_watching()
  remove_stand_ins()
  world.problem = not ok and tostring(problem) or nil
  world.writes = scope.checkpoint:restore()
  for stand_in in pairs(world.stand_ins) do
    scope.heap.region_of[stand_in] = scope.heap.live
  end
  scope.heap:walk(roots_of(world, scope, side), world.region)
  return world
end

---Prints what the edited files' top levels printed.
---@param world brasa.World
function staging.flush_output(world)
  for _, call in ipairs(world.output) do
    pcall(call[1], unpack(call[2], 1, call[2].n))
  end
end

return staging
