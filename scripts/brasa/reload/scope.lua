-- What a reload works on: the files whose top levels it runs, and its survey of the live heap.

local checkpoint = require("brasa.reload.checkpoint")
local heap = require("brasa.reload.heap")
local modules = require("brasa.modules")
local revision = require("brasa.reload.revision")

---@class brasa.Scope
---@field revisions brasa.Revision[] In the order in which the files first started to load.
---@field by_path table<string, brasa.Revision>
---@field by_name table<string, brasa.File>
---@field heap brasa.Heap
---@field checkpoint brasa.Checkpoint
---@field engine boolean Whether an engine script is among the files.
local Scope = {}
Scope.__index = Scope

---@class brasa.reload.scope
local scope = {}

local function is_engine_module(name) return tostring(name):find("^brasa%f[.%z]") ~= nil end

local function is_reloader(source) return source:find("^@brasa/reload/") ~= nil or source == "@brasa/modules.lua" end

-- The engine's state mirrors the host's, which no checkpoint can put back, so a game's reload leaves it alone.
local function new_checkpoint(survey, engine)
  local self = checkpoint.new(
    checkpoint.chunks(function(source) return is_reloader(source) or not engine and source:find("^@brasa/") ~= nil end),
    survey
  )
  for _, object in ipairs({ package, package.loaded, modules }) do
    self.copy:leave_out(object)
  end
  for name, value in pairs(package.loaded) do
    if not engine and type(value) == "table" and is_engine_module(name) then self.copy:leave_out(value) end
  end
  self:add(_G)
  return self
end

---@param revisions brasa.Revision[]
---@return brasa.Scope
function scope.new(revisions)
  local self, first = setmetatable({ engine = false }, Scope), {}
  for index, entry in ipairs(revisions) do
    self.engine, first[index] = self.engine or modules.is_engine_path(entry.file.path), entry.file
  end
  for _, history in pairs(revision.histories) do
    first[#first + 1] = history.cells
  end
  self.heap = heap.survey({ revision.histories }, first)
  self.checkpoint = new_checkpoint(self.heap, self.engine)
  if self.engine then self.checkpoint:deepen() end
  self:set_revisions(revisions)
  return self
end

---The live closures of a file.
---@param path string
---@return function[]
function Scope:closures_of(path) return self.heap.live.closures["@" .. path] or {} end

---@param revisions brasa.Revision[]
function Scope:set_revisions(revisions)
  self.revisions, self.by_path, self.by_name = revisions, {}, {}
  table.sort(revisions, function(left, right)
    if left.file.order ~= right.file.order then return left.file.order < right.file.order end
    return left.file.path < right.file.path
  end)
  for _, entry in ipairs(revisions) do
    local file, history = entry.file, entry.history
    self.by_path[file.path], self.by_name[file.names[1]] = entry, file
    history.cells = history.cells or entry:cells_of(self:closures_of(file.path), entry.old)
  end
end

---Has these files run too, unedited.
---@param files brasa.File[]
---@return boolean grew
function Scope:widen(files)
  local revisions, added = table.move(self.revisions, 1, #self.revisions, 1, {}), {}
  for _, file in ipairs(files) do
    if not self.by_path[file.path] and not added[file] then
      added[file] = true
      table.insert(revisions, (revision.new(file, file.source)))
    end
  end
  self:set_revisions(revisions)
  return next(added) ~= nil
end

---Prepares a module for a top level that is about to receive it.
---@generic T
---@param name string
---@param value T
---@return T
function Scope:expose(name, value)
  if not self.heap.region_of[value] then self.heap:walk({ value }, self.heap.live) end
  if self.engine or not is_engine_module(name) then self.checkpoint:add(value) end
  return value
end

return scope
