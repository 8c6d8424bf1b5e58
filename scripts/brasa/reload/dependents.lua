-- Which other files a reload has to run again.

local callers = require("brasa.reload.callers")
local modules = require("brasa.modules")
local revision = require("brasa.reload.revision")

---@class brasa.reload.dependents
local dependents = {}

jit.off(true, true) -- Each reload drops all compiled code, and this runs too briefly to repay compiling again.

-- A line that is nothing but a call of `require` drops the module's value.
local function takes_value(file, path)
  local lines = modules.lines(file.source)
  for _, number in ipairs(file.uses[path]) do
    local before, line = lines[number - 1] or "", (lines[number] or ""):gsub("%s*%-%-.*", "")
    local alone = line:find("^%s*require%s*%b()%s*$") or line:find("^%s*require%s*[\"'][^\"']*[\"']%s*$")
    if not alone or before:find("[=,({]%s*$") or before:find("return%s*$") then return true end
  end
  return false
end

local function names_global(file, name)
  return type(name) == "string"
    and file.source:find(name, 1, true) ~= nil
    and revision.history(file).version.main.strings[name] ~= nil
end

local function edited_globals(likeness)
  local old, names = likeness.old.writes.tables[_G] or {}, {}
  for name, box in next, likeness.new.writes.tables[_G] or {} do
    local before = old[name] or { rawget(_G, name) }
    if not likeness:equal(before[1], box[1]) then names[#names + 1] = name end
  end
  return names
end

---The files whose top level may have read a value that the edit changes, or called a function that it does.
---@param likeness brasa.Likeness
---@return brasa.File[]
function dependents.readers(likeness)
  local edited, readers, globals = {}, {}, edited_globals(likeness)
  local calling = callers.find(likeness, globals)
  for path in pairs(likeness.scope.by_path) do
    edited[path] = not likeness:equal(likeness.old.by_path[path].value, likeness.new.by_path[path].value) or nil
  end
  for _, file in ipairs(modules.files) do
    local reads = calling[file]
    for path in pairs(edited) do
      reads = reads or file.uses[path] and takes_value(file, path)
    end
    for _, name in ipairs(globals) do
      reads = reads or names_global(file, name)
    end
    if reads and not file.dormant then readers[#readers + 1] = file end
  end
  return readers
end

---All that the scope's files require at their top levels, directly or not.
---@param scope brasa.Scope
---@return brasa.File[]
function dependents.required(scope)
  local found, seen = {}, {}
  local function follow(file)
    for path in pairs(file.uses) do
      local used = modules.by_path[path]
      if used and not seen[used] then
        seen[used], found[#found + 1] = true, used
        follow(used)
      end
    end
  end
  for _, entry in ipairs(scope.revisions) do
    follow(entry.file)
  end
  return found
end

---Whose definitions and registrations a commit takes away and brings in.
---@class brasa.Roll
---@field required brasa.File[] All that the game requires afterwards, in their staged form if they have one.
---@field is_required table<string, boolean> By path.
---@field leaving brasa.File[] Live files: those that were staged, and those that nothing requires any longer.
---@field entering brasa.File[] Staged files, and live ones that are required again.

---@param world brasa.World The new one.
---@return brasa.Roll
function dependents.roll(world)
  local roll = { required = {}, is_required = {}, leaving = {}, entering = {} }
  local function follow(path)
    local file = world.by_path[path] or modules.by_path[path]
    if not file or roll.is_required[path] then return end
    roll.is_required[path], roll.required[#roll.required + 1] = true, file
    for used in pairs(file.uses) do
      follow(used)
    end
  end
  for _, file in ipairs(modules.files) do
    if file.pinned then follow(file.path) end
  end
  for _, file in ipairs(world.files) do
    if modules.is_engine_path(file.path) then follow(file.path) end
  end
  for _, file in ipairs(modules.files) do
    local staged, required = world.by_path[file.path], roll.is_required[file.path]
    if not file.dormant and (staged or not required) then table.insert(roll.leaving, file) end
    if file.dormant and required and not staged then table.insert(roll.entering, file) end
  end
  for _, file in ipairs(world.files) do
    if roll.is_required[file.path] then table.insert(roll.entering, file) end
  end
  return roll
end

return dependents
