-- The names that games give to slots and to their folder, as file systems can take them.

local mistake = require("brasa.mistake")

---@class brasa.save.names
local names = {}

local LENGTH_LIMIT = 64

---Raises unless `id` can name a folder on every system.
---@param what string
---@param id any
function names.check(what, id)
  if type(id) ~= "string" or #id > LENGTH_LIMIT or not id:find('^[^%z%c/\\:*?"<>|.][^%z%c/\\:*?"<>|]*$') then
    mistake.wrong(what, [[a folder's name of 1 to 64 bytes, with none of / \ : * ? " < > | and no dot first]], id)
  end
end

local function escape(character) return ("%%%02X"):format(character:byte()) end

local function unescape(digits) return string.char(tonumber(digits, 16)) end

---Any text names a slot of its own, even where the file system ignores letter case.
---@param slot string
---@return string
function names.file_of(slot)
  if type(slot) ~= "string" or #slot == 0 or #slot > LENGTH_LIMIT then
    mistake.wrong("slot", "a name of 1 to 64 bytes", slot)
  end
  return slot:gsub("[^a-z0-9_-]", escape) .. ".save"
end

---The slot that a file, or its previous copy, belongs to.
---@param file string
---@return string?
function names.slot_of(file)
  file = file:gsub("%.previous$", "")
  local slot = file:gsub("%.save$", ""):gsub("%%(%x%x)", unescape)
  return #slot > 0 and #slot <= LENGTH_LIMIT and names.file_of(slot) == file and slot or nil
end

return names
