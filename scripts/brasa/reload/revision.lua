-- One file's step from the version that is running to the one that was saved: which new function each closure
-- stands for, and where the file-level locals live.

local bytecode = require("brasa.reload.bytecode")
local matching = require("brasa.reload.matching")
local modules = require("brasa.modules")

---A variable's storage, held as the only upvalue of a closure.
---@alias brasa.Cell function

---@class brasa.Version
---@field source string
---@field chunk function
---@field main brasa.Prototype
---@field by_key table<string, brasa.Prototype>

---A function of an earlier version that closures or coroutines go on running.
---@class brasa.Stray
---@field prototype brasa.Prototype
---@field current? brasa.Prototype What stands for it in the running version.
---@field sought_in? string The source in which it was last looked for.
---@field found? string|false The key of the only function there with the same code.

---What is remembered of a file between reloads.
---@class brasa.History
---@field version brasa.Version
---@field cells? table<brasa.Variable, brasa.Cell> The live file-level locals that closures have captured.
---@field initial table<brasa.Variable, { [1]: any }> The first values of those that none captures any longer.
---@field strays table<string, brasa.Stray> By their prototypes' keys.

---@class brasa.Revision
---@field file brasa.File
---@field history brasa.History
---@field old brasa.Version
---@field new brasa.Version
---@field edited boolean
---@field targets table<table, table> From the old version's prototypes and variables to the new one's.
---@field by_dump table<string, string> The keys of the prototypes of closures, by their dump.
local Revision = {}
Revision.__index = Revision

---@class brasa.reload.revision
local revision = {}

---@type table<brasa.File, brasa.History>
revision.histories = setmetatable({}, { __mode = "k" })

local function each_prototype(prototype, visit)
  visit(prototype)
  for _, child in ipairs(prototype.children) do
    each_prototype(child, visit)
  end
end

---@return brasa.Version?
---@return string? problem
local function compile(path, source)
  local chunk, problem = modules.compile(path, source)
  if not chunk then return nil, problem end
  local version = { source = source, chunk = chunk, main = bytecode.tree(chunk), by_key = {} }
  each_prototype(version.main, function(prototype) version.by_key[prototype.key] = prototype end)
  return version
end

---@param file brasa.File
---@return brasa.History
function revision.history(file)
  local history = revision.histories[file]
  if not history then
    history = { version = assert(compile(file.path, file.source)), initial = {}, strays = {} }
    revision.histories[file] = history
  end
  return history
end

---@param file brasa.File
---@param source string
---@return brasa.Revision?
---@return string? problem A syntax error.
function revision.new(file, source)
  local history, edited = revision.history(file), source ~= file.source
  ---@type brasa.Version?, string?
  local new, problem = history.version, nil
  if edited then
    new, problem = compile(file.path, source)
  end
  if not new then return nil, problem end
  local self = { file = file, history = history, old = history.version, new = new, edited = edited, by_dump = {} }
  self.targets = matching.match(self.old, new)
  return setmetatable(self, Revision), nil
end

---A cell that shares a closure's upvalue, or a new one that may be assigned.
---@param closure? function
---@param index? integer
---@return brasa.Cell
function revision.cell(closure, index)
  local value
  local function cell(replacement)
    value = replacement
    return value
  end
  if closure and index then debug.upvaluejoin(cell, 1, closure, index) end
  return cell
end

---The prototype of a closure from this file, if it is from a known version.
---@param closure function
---@param version brasa.Version The version to look in. For the old one, the strays count too.
---@return brasa.Prototype?
function Revision:prototype_of(closure, version)
  local dump = string.dump(closure)
  local key = self.by_dump[dump] or bytecode.parse(dump).key
  self.by_dump[dump] = key
  local stray = version == self.old and self.history.strays[key]
  return version.by_key[key] or stray and stray.prototype or nil
end

---The new version's prototype that stands for an older one.
---@param prototype brasa.Prototype
---@return brasa.Prototype?
function Revision:target_of(prototype)
  if self.targets[prototype] then return self.targets[prototype] end
  if self.new.by_key[prototype.key] == prototype then return prototype end
  local stray = self.history.strays[prototype.key]
  if not stray or stray.prototype ~= prototype then return nil end
  if stray.current then return self.targets[stray.current] end
  -- It was taken out of the file, and may have been put back as it was.
  if stray.sought_in ~= self.new.source then
    stray.sought_in, stray.found = self.new.source, nil
    each_prototype(self.new.main, function(candidate)
      if candidate.code == prototype.code then stray.found = stray.found == nil and candidate.key end
    end)
  end
  return stray.found and self.new.by_key[stray.found] or nil
end

---The file-level locals that these closures capture.
---@param closures function[]
---@param version brasa.Version
---@return table<brasa.Variable, brasa.Cell>
function Revision:cells_of(closures, version)
  local cells = {}
  for _, closure in ipairs(closures) do
    local prototype = self:prototype_of(closure, version)
    for index, variable in ipairs(prototype and prototype.upvalues or {}) do
      if variable.file_level and not cells[variable] then cells[variable] = revision.cell(closure, index) end
    end
  end
  return cells
end

---Makes the new version the running one.
---@param cells table<brasa.Variable, brasa.Cell> By the new version's variables, as is `initial`.
---@param initial table<brasa.Variable, { [1]: any }>
---@param still_held brasa.Prototype[] Older code that closures or coroutines go on running.
function Revision:commit(cells, initial, still_held)
  local strays = {}
  for _, held in ipairs(still_held) do
    each_prototype(
      held,
      function(prototype) strays[prototype.key] = { prototype = prototype, current = self:target_of(prototype) } end
    )
  end
  self.file.source = self.new.source
  revision.histories[self.file] = { version = self.new, cells = cells, initial = initial, strays = strays }
end

return revision
