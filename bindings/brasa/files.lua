-- The game's files. A path is relative to the game's folder and cannot leave it; its letter case need not match.

local core = require("brasa.host.core")
local host = require("brasa.host.files")
local mistake = require("brasa.mistake")

---Reads the game's own files.
---@class brasa.files
---@field package on_read? fun(path: string, bytes: string): string
local files = {}

---How many folders a search for a missing file's nearest name looks into.
local SEARCHED_FOLDERS = 200

---The names in a folder, in alphabetical order. Those of folders end in a slash.
---@param folder? string The game's own by default.
---@return string[]
function files.list(folder)
  local names = {}
  for name in host.list(folder or ""):gmatch("%Z+") do
    table.insert(names, name)
  end
  table.sort(names)
  return names
end

---@param path string
---@return string?
local function nearest_file(path)
  local folders, paths, same_name = { "" }, {}, nil
  local wanted = path:lower():match("[^/\\]*$")
  for index = 1, SEARCHED_FOLDERS do
    for _, name in ipairs(folders[index] and files.list(folders[index]) or {}) do
      if not name:find("^%.") then table.insert(name:find("/$") and folders or paths, folders[index] .. name) end
      same_name = same_name or (name:lower() == wanted and folders[index] .. name)
    end
  end
  local nearest, edits = mistake.nearest(path, paths)
  return same_name or (edits * 2 <= #path:gsub("%.%w+$", "") + 1 and nearest) or nil
end

---The path of a file as it is spelled on disk, or `nil` and the reason why there is none.
---@param path string
---@return string? path
---@return string? reason
function files.resolve(path)
  local found = host.resolve(path)
  if found then return found end
  return nil, core.error()
end

---The same as `resolve`, but a file that is missing is an error that suggests the nearest name.
---@param path string
---@return string
function files.find(path)
  local found, reason = files.resolve(path)
  if found then return found end
  local nearest = reason and reason:find(": no such file$") and nearest_file(path)
  mistake.raise("%s%s", reason, nearest and ("; did you mean '%s'?"):format(nearest) or "")
  return path
end

---A file's contents. When a file that a script's top level read is saved, that script reloads.
---@param path string
---@return string
function files.read(path)
  local found = files.find(path)
  local bytes = host.read(found)
  return files.on_read and files.on_read(found, bytes) or bytes
end

---The real path of the game's folder.
---@return string?
function files.root() return host.root() end

return files
