-- Finds the top levels that called a function whose results an edit may change, so that what they worked out follows.

local modules = require("brasa.modules")
local revision = require("brasa.reload.revision")

---@class brasa.reload.callers
local callers = {}

jit.off(true, true) -- Each reload drops all compiled code, and this runs too briefly to repay compiling again.

---Stands for the name of a function that is a module's whole value, which its users call by names of their own.
local ANY_NAME = "[%w_)]"

local function add_strings(prototype, strings)
  for text in pairs(prototype.strings) do
    strings[text] = true
  end
  for _, child in ipairs(prototype.children) do
    add_strings(child, strings)
  end
  return strings
end

local function captured_by(closure)
  local values = {}
  for index = 1, debug.getinfo(closure, "u").nups do
    local name, value = debug.getupvalue(closure, index)
    values[name] = value
  end
  return values
end

local function written_globals(world)
  local values = {}
  for name, box in next, world.writes.tables[_G] or {} do
    values[name] = box[1]
  end
  return values
end

---Whether a staged function's code differs between the worlds, or anything that it captures or names.
---@param likeness brasa.Likeness
---@param globals table[] What the old and the new world wrote.
local function behaves_differently(likeness, globals, old, new, seen)
  if type(old) ~= "function" or type(new) ~= "function" or seen[new] then return false end
  seen[new] = true
  local before, after = likeness:code_of(old).prototype, likeness:code_of(new).prototype
  if not (before and after) then return false end
  if before.code ~= after.code then return true end
  local olds, owners = captured_by(old), { globals }
  for name, value in pairs(captured_by(new)) do
    if not likeness:equal(olds[name], value) then return true end
    if behaves_differently(likeness, globals, olds[name], value, seen) then return true end
    if type(value) == "table" and likeness:is_staged(value) then table.insert(owners, { olds[name], value }) end
  end
  for name in pairs(add_strings(after, {})) do
    for _, owner in ipairs(owners) do
      if behaves_differently(likeness, globals, rawget(owner[1], name), rawget(owner[2], name), seen) then
        return true
      end
    end
  end
  return false
end

---Patterns for the names of the functions that behave differently, in a module's value or, without a path, among the globals.
---@param likeness brasa.Likeness
---@param path? string
---@return string[]
function callers.edited_names(likeness, path)
  local globals, names = { written_globals(likeness.old), written_globals(likeness.new) }, {}
  local old, new = globals[1], globals[2]
  if path then
    old, new = likeness.old.by_path[path].value, likeness.new.by_path[path].value
  end
  if behaves_differently(likeness, globals, old, new, {}) then return { ANY_NAME } end
  for name, value in next, type(old) == "table" and type(new) == "table" and new or {} do
    local is_name = type(name) == "string" and name:find("^[%w_]+$")
    if is_name and behaves_differently(likeness, globals, rawget(old, name), value, {}) then
      table.insert(names, "%f[%w_]" .. name)
    end
  end
  return names
end

---A file's text without the bodies of its functions, but for their first and last lines, or the names that it requires.
---@param file brasa.File
---@return string
local function top_level_of(file)
  local lines = modules.lines(file.source)
  for _, child in ipairs(revision.history(file).version.main.children) do
    for number = child.first_line + 1, child.last_line - 1 do
      lines[number] = ""
    end
  end
  return (table.concat(lines, "\n"):gsub("function%s+[%w_.:]+", ""):gsub("require%s*%b()", "module"))
end

---The names by which a file may call a module that is a function: the locals of the lines that require it, if that is all
---that those lines do.
---@param file brasa.File
---@param path string
---@return string[]
local function own_names(file, path)
  local names, lines = {}, modules.lines(file.source)
  for _, number in ipairs(file.uses[path]) do
    local locals, values = (lines[number] or ""):match("^%s*local%s+([%w_,%s]+)=(.*)")
    if not locals or values:gsub("require%s*%b()", ""):find("[^%s,]") then return { ANY_NAME } end
    for name in locals:gmatch("[%w_]+") do
      table.insert(names, "%f[%w_]" .. name)
    end
  end
  return names
end

---Whether a file's top level seems to call a function with one of these names.
---@param file brasa.File
---@param names string[]
---@param path? string The module that they belong to.
---@return boolean
function callers.calls(file, names, path)
  for _, name in ipairs(path and names[1] == ANY_NAME and own_names(file, path) or names) do
    local call = name .. "%s*[({\"']"
    if file.source:find(call) and top_level_of(file):find(call) then return true end
  end
  return false
end

return callers
