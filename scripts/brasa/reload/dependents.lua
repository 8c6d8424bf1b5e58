-- Which other files a reload has to run again.

local modules = require("brasa.modules")
local revision = require("brasa.reload.revision")

---@class brasa.reload.dependents
local dependents = {}

local function line_of(source, number)
  for line in (source:gsub("\r\n?", "\n") .. "\n"):gmatch("(.-)\n") do
    number = number - 1
    if number == 0 then return line end
  end
  return ""
end

-- A line that is nothing but a call of `require` drops the module's value.
local function takes_value(file, path)
  for _, number in ipairs(file.uses[path] or {}) do
    local before, line = line_of(file.source, number - 1), line_of(file.source, number):gsub("%s*%-%-.*", "")
    local alone = line:find("^%s*require%s*%b()%s*$") or line:find("^%s*require%s*[\"'][^\"']*[\"']%s*$")
    if not alone or before:find("[=,({]%s*$") or before:find("return%s*$") then return true end
  end
  return false
end

local function names_global(file, name)
  return type(name) == "string"
    and file.source:find(name, 1, true) ~= nil
    and revision.history(file).version.main.strings[name]
end

local function edited_globals(likeness)
  local old, names = likeness.old.writes.tables[_G] or {}, {}
  for name, box in next, likeness.new.writes.tables[_G] or {} do
    local before = old[name] or { rawget(_G, name) }
    if not likeness:equal(before[1], box[1]) then names[#names + 1] = name end
  end
  return names
end

---The files whose top level may have read a value that the edit changes.
---@param likeness brasa.Likeness
---@return brasa.File[]
function dependents.readers(likeness)
  local edited, globals, readers = {}, edited_globals(likeness), {}
  for path in pairs(likeness.scope.by_path) do
    if not likeness:equal(likeness.old.by_path[path].value, likeness.new.by_path[path].value) then
      edited[#edited + 1] = path
    end
  end
  for _, file in ipairs(modules.files) do
    local reads = false
    for _, path in ipairs(edited) do
      reads = reads or takes_value(file, path)
    end
    for _, name in ipairs(globals) do
      reads = reads or names_global(file, name)
    end
    if reads then readers[#readers + 1] = file end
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

return dependents
