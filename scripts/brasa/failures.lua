-- Describes an error in a game as the developer needs it: the game's own line, calls and locals, without the engine's.

local hints = require("brasa.hints")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")

---@class brasa.FailedCall
---@field path string
---@field line integer
---@field name string
---@field locals { name: string, value: any }[]

---@class brasa.Failure
---@field message string `file:line: text`
---@field calls brasa.FailedCall[] Innermost first.

---@class brasa.failures
---@field on_report? fun() Called after each failure that is reported.
local failures = {}

local CALL_LIMIT, LEVEL_LIMIT = 20, 500

---@param thread? thread
---@param level integer As the caller counts it.
---@param frame debuginfo
---@return brasa.FailedCall
local function read_call(thread, level, frame)
  local name = frame.what == "main" and "the file's top level" or frame.name and ("'%s'"):format(frame.name)
  local call = { path = frame.source:match("^@(.*)") or frame.short_src, line = frame.currentline, locals = {} }
  call.name = name or ("the function at line %d"):format(frame.linedefined)
  for index = 1, math.huge do
    local variable, value
    if thread then
      variable, value = debug.getlocal(thread, level, index)
    else
      variable, value = debug.getlocal(level + 1, index)
    end
    if not variable then break end
    if not variable:find("^%(") then table.insert(call.locals, { name = variable, value = value }) end
  end
  return call
end

---The game's calls on a coroutine's stack, innermost first.
---@param thread? thread By default the running one.
---@return brasa.FailedCall[]
local function read_calls(thread)
  local calls = {}
  for level = 0, LEVEL_LIMIT do
    local frame = thread and debug.getinfo(thread, level, "Slnf") or not thread and debug.getinfo(level, "Slnf")
    if not frame or frame.func == failures.attempt or #calls == CALL_LIMIT then break end
    if mistake.is_in_game(frame) then table.insert(calls, read_call(thread, level, frame)) end
  end
  return calls
end

---Coroutines that an earlier failure has shown.
local shown = setmetatable({}, { __mode = "k" })

---An error in a coroutine is raised again by whoever resumed it, but the dead coroutine keeps its stack. It is known by
---the line that the message names.
---@param message string
---@param raiser? debuginfo Its function may be all that holds the coroutine, if `coroutine.wrap` made it.
---@return brasa.FailedCall[]
local function calls_of_failed_coroutine(message, raiser)
  for _, thread in ipairs(require("brasa.reload.heap").survey({}, { raiser and raiser.func }).live.threads) do
    local calls = not shown[thread] and coroutine.status(thread) == "dead" and read_calls(thread) or {}
    for _, call in ipairs(calls) do
      shown[thread] = shown[thread] or message:find(("%s:%d: "):format(call.path, call.line), 1, true) and true
    end
    if calls[1] and shown[thread] then return calls end
  end
  return {}
end

---The failure that was last caught, and what was raised. `require` catches an error and raises it again from higher up,
---where the calls that caused it are gone.
---@type brasa.Failure?, any
local last, last_problem

---@param problem any
---@return brasa.Failure
local function capture(problem)
  if last and problem == last_problem then return last end
  local printable, message = pcall(tostring, problem)
  message = printable and message or "an error that cannot be shown"
  if message:find("^brasa/") or not message:find("^[^\n]-:%d+: ") then
    local place = mistake.place()
    message = (place ~= "" and place or require("brasa.plugin.culprit")()) .. message
  end
  message = message:gsub("brasa/%S+:%d+: stack overflow", "stack overflow")
  local calls, own = calls_of_failed_coroutine(message, debug.getinfo(2, "f")), read_calls()
  return { message = hints.for_call(message), calls = table.move(own, 1, #own, #calls + 1, calls) }
end

local function capture_in_file(problem)
  last, last_problem = capture(problem), problem
  return problem
end

---Calls `action(...)`, and returns its failure, or nothing and its first result.
---@param action function
---@param ... any
---@return brasa.Failure?
---@return any
function failures.attempt(action, ...)
  loading.on_error(capture_in_file)
  local ok, result = xpcall(action, capture, ...)
  last, last_problem = nil, nil
  if ok then return nil, result end
  -- When memory or the stack has run out, the handler may not have been able to run.
  if type(result) == "table" then return result end
  return { message = (result == "stack overflow" and hints.recursion() or "") .. tostring(result), calls = {} }
end

---`file:line: text` and, under it, the game's calls that led there.
---@param failure brasa.Failure
---@return string
function failures.describe(failure)
  local lines = { failure.message .. "\n" }
  for _, call in ipairs(#failure.calls > 1 and failure.calls or {}) do
    table.insert(lines, ("  %s:%d: in %s\n"):format(call.path, call.line, call.name))
  end
  return table.concat(lines)
end

---@param failure brasa.Failure
function failures.report(failure)
  io.stderr:write(failures.describe(failure))
  if failures.on_report then failures.on_report() end
end

return failures
