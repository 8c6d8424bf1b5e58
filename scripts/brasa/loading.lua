-- What engine features call so that a file's top level is safe to run again. Each execution of a top level is a
-- run, which owns what was defined and registered during it. A reload's runs are staged: they change nothing
-- until the reload commits them.

---@class brasa.loading
local loading = {}

---@class brasa.Registration
---@field apply fun(): function?
---@field undo? function

---@class brasa.Declaration
---@field registry table
---@field name any
---@field definition table

---@class brasa.Run
---@field path string
---@field staged boolean
---@field registrations brasa.Registration[]
---@field declarations brasa.Declaration[]
---@field results table<string, table[]> What `repeatable` produced, by call. All runs of one file share it.
---@field replayed table<string, integer> How many of each call's results this run has used.

---@type brasa.Run?
local current

local function pass(problem) return problem end

local on_error = pass

---@type { name: string, callback: function }[]
local commit_listeners = {}

---The path of the file whose top level is running.
---@return string?
function loading.file() return current and current.path end

---The top level that is running.
---@return brasa.Run?
function loading.run() return current end

---Whether a reload is running top levels again, in which case sounds and writes are to be skipped.
---@return boolean
function loading.reloading() return current ~= nil and current.staged end

---Names a definition. In a reload it is merged into the live one, whose identity never changes.
---@generic T: table
---@param registry table
---@param name any
---@param definition T
---@return T definition The table that the file goes on to fill.
function loading.define(registry, name, definition)
  if current then table.insert(current.declarations, { registry = registry, name = name, definition = definition }) end
  if not loading.reloading() then registry[name] = definition end
  return definition
end

---Makes a registration that belongs to the running file. A reload calls `apply` only when it commits, after undoing
---the file's previous registrations. Check arguments before calling this, so that a mistake names the game's line.
---@param apply fun(): function? Performs the registration and returns what undoes it.
function loading.register(apply)
  local run = current
  if not run then
    apply()
  elseif run.staged then
    table.insert(run.registrations, { apply = apply })
  else
    local undo = apply()
    table.insert(run.registrations, { apply = apply, undo = undo })
  end
end

local function is_plain_table(value) return type(value) == "table" and getmetatable(value) == nil end

---Copies plain tables at any depth. Tables with a metatable, and all other values, are shared.
---@generic T
---@param value T
---@return T
function loading.copy(value)
  if not is_plain_table(value) then return value end
  -- Most hold no other table, and need neither of these.
  local result, copies, waiting = {}, nil, nil
  local source, copy = value, result
  while source do
    for key, field in next, source do
      if is_plain_table(field) then
        copies, waiting = copies or { [value] = result }, waiting or {}
        if not copies[field] then
          copies[field], waiting[#waiting + 1] = {}, field
        end
        field = copies[field]
      end
      copy[key] = field
    end
    source = waiting and table.remove(waiting)
    copy = source and assert(copies)[source]
  end
  return result
end

local function pack(...) return { n = select("#", ...), ... } end

---Returns what the same call gave in an earlier run with the same results, or else `produce(...)`.
---@param run brasa.Run
---@param key string
---@param produce function
---@return any ...
function loading.replay(run, key, produce, ...)
  for index = 1, select("#", ...) do
    local argument = select(index, ...)
    local kind = type(argument)
    key = key .. "\0" .. ((kind == "table" or kind == "function") and kind or tostring(argument))
  end
  local results, index = run.results[key] or {}, (run.replayed[key] or 0) + 1
  results[index] = results[index] or pack(produce(...))
  run.results[key], run.replayed[key] = results, index
  return unpack(loading.copy(results[index]), 1, results[index].n)
end

---Returns `produce(...)`. At a file's top level the results are recorded, and a reload that makes the same call
---(the same key, strings and numbers) gets them again: plain tables as fresh copies, handles as they are.
---@param key string
---@param produce function
---@return any ...
function loading.repeatable(key, produce, ...)
  if current then return loading.replay(current, key, produce, ...) end
  return produce(...)
end

---Calls `callback(carry)` after each successful reload, replacing the callback that had this name.
---`carry(definition)` tells whether a plain table in the definition was edited, and `carry(definition, instance)`
---makes those edits in the instance's own copies. It also gets the slots that the reload has set.
---@param name string
---@param callback fun(carry: (fun(definition: table, instance?: table): boolean), edits: brasa.Edit[])
function loading.on_commit(name, callback)
  for _, listener in ipairs(commit_listeners) do
    if listener.name == name then
      listener.callback = callback
      return
    end
  end
  table.insert(commit_listeners, { name = name, callback = callback })
end

---Sets the message handler of top levels. An error in one is caught and raised again by `require`, so only this
---handler sees the frames that raised it. What it returns is what is raised.
---@param handler? fun(problem: any): any
function loading.on_error(handler) on_error = handler or pass end

-- The rest is for brasa.modules and brasa.reload.

---@param path string
---@param staged boolean
---@param results? table<string, table[]> The results of the file's earlier run.
---@return brasa.Run
function loading.new_run(path, staged, results)
  return { path = path, staged = staged, registrations = {}, declarations = {}, results = results or {}, replayed = {} }
end

---Calls a file's chunk as `run`.
---@param run? brasa.Run Nil for code that belongs to no file.
---@param chunk function
---@param name? string The module's name, which the chunk receives.
---@param handler? fun(problem: any): any
---@return boolean ok
---@return any value_or_problem
function loading.execute(run, chunk, name, handler)
  local outer = current
  current = run
  local ok, value = xpcall(chunk, handler or on_error, name)
  current = outer
  return ok, value
end

---Performs a run's registrations.
---@param run brasa.Run
function loading.apply(run)
  for _, registration in ipairs(run.registrations) do
    registration.undo = registration.apply()
  end
end

---Undoes those of a run's registrations that are in force, last first.
---@param run brasa.Run
function loading.undo(run)
  for index = #run.registrations, 1, -1 do
    local registration = run.registrations[index]
    local undo = registration.undo
    registration.undo = nil
    if undo then undo() end
  end
end

---Makes a staged run the file's own, and forgets the results that it did not ask for.
---@param run brasa.Run
function loading.settle(run)
  run.staged = false
  for key in next, run.results do
    if not run.replayed[key] then run.results[key] = nil end
  end
end

---@param carry fun(definition: table, instance?: table): boolean
---@param edits brasa.Edit[]
function loading.announce_commit(carry, edits)
  for _, listener in ipairs(commit_listeners) do
    listener.callback(carry, edits)
  end
end

return loading
