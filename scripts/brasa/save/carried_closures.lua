-- Finds again the code of a function that a running game made, such as a timer's callback. A save only describes that
-- code: what runs is always taken from the game's own files.

local bytecode = require("brasa.reload.bytecode")
local names = require("brasa.save.carried_names")
local storage = require("brasa.host.storage")

---@class brasa.save.carried_closures
local closures = {}

---@class brasa.CodeMark
---@field path string
---@field line integer For messages.
---@field code string Equal for functions that behave the same, wherever they stand in the file.
---@field place? string Which of how many it is in the functions around it, by which it is known after an edit.

---@class brasa.Codes
---@field package index brasa.NameIndex
---@field package files table<string, { by_code: table, by_place: table, places: table }>
---@field package marks table<string, brasa.CodeMark> By dump.
---@field package factories table<brasa.Prototype, fun(): function>
local Codes = {}
Codes.__index = Codes

---@param index brasa.NameIndex
---@return brasa.Codes
function closures.codes(index) return setmetatable({ index = index, files = {}, marks = {}, factories = {} }, Codes) end

---@param self brasa.Codes
---@param path string
local function file_at(self, path)
  if self.files[path] then return self.files[path] end
  local file, seen = { by_code = {}, by_place = {}, places = {} }, {}
  local function add(prototype, place)
    file.by_code[prototype.code], file.by_place[place] = prototype, prototype
    file.places[prototype.code] = file.places[prototype.code] or place
    for number, child in ipairs(prototype.children) do
      add(child, ("%s %d/%d"):format(place, number, #prototype.children))
    end
  end
  for _, outer in ipairs(self.index.functions[path] or {}) do
    local dump = string.dump(outer)
    if not seen[dump] then
      seen[dump] = true
      add(bytecode.parse(dump), self.index.of[outer].name)
    end
  end
  self.files[path] = file
  return file
end

---@param value any
---@return brasa.CodeMark? mark Nil unless it is one of the game's functions.
function Codes:mark(value)
  local path = names.path_of(value)
  if not path then return nil end
  local dump = string.dump(value)
  if not self.marks[dump] then
    local prototype = bytecode.parse(dump)
    local code = prototype.code
    self.marks[dump] =
      { path = path, line = prototype.first_line, code = code, place = file_at(self, path).places[code] }
  end
  return self.marks[dump]
end

---Checksums of the code and of the place of each of the game's functions.
---@return table<integer, boolean>
function Codes:checksums()
  local known = {}
  for path in pairs(self.index.functions) do
    for place, prototype in pairs(file_at(self, path).by_place) do
      known[storage.checksum(place, 0)], known[storage.checksum(prototype.code, 0)] = true, true
    end
  end
  return known
end

---Whether a value is a function that an update has added, or has edited from one that could not come back.
---@param value any
---@param known table<integer, boolean> The checksums from before the update.
---@param lost_places table<string, boolean>
---@return boolean
function Codes:is_new(value, known, lost_places)
  local mark = self:mark(value) or {}
  if not mark.place or known[storage.checksum(mark.code, 0)] then return false end
  return lost_places[mark.place] or not known[storage.checksum(mark.place, 0)]
end

---Whether a value is a function with that very code.
---@param value any
---@param mark brasa.CodeMark
---@return boolean
function Codes:matches(value, mark)
  local own = self:mark(value)
  return own ~= nil and own.path == mark.path and own.code == mark.code
end

---A new function with that code, or with what an edit has made of it. The caller must join all of its upvalues.
---@param mark brasa.CodeMark
---@return function?
function Codes:make(mark)
  local file = file_at(self, mark.path)
  local prototype = file.by_code[mark.code] or file.by_place[mark.place or false]
  if not prototype then return nil end
  self.factories[prototype] = self.factories[prototype] or bytecode.factory(prototype)
  return (self.factories[prototype]())
end

---The names of the variables that a function captures, in order.
---@param closure function
---@return string[]
function closures.captured(closure)
  local list = {}
  for place = 1, debug.getinfo(closure, "u").nups do
    list[place] = debug.getupvalue(closure, place)
  end
  return list
end

---@return brasa.CapturedVariable
function closures.new_variable()
  local value
  return { function(given) value = given or value end, 1 }
end

return closures
