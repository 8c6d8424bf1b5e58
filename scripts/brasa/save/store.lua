-- Tables kept in files of the game's data folder, each with its previous good copy. Slots, preferences and scenes
-- that carry on are all kept through here.

local core = require("brasa.host.core")
local format = require("brasa.save.format")
local mistake = require("brasa.mistake")
local notices = require("brasa.notices")
local settings = require("brasa.settings")
local storage = require("brasa.host.storage")

---@class brasa.save.store
---@field sandbox? fun(): string If set, gives the folder in place of the player's own, as specs and replays need.
---@field version integer The game's version of its data.
---@field migrations table<integer, function>
local store = { version = 1, migrations = {} }

local PREVIOUS = ".previous"

---Calls the host, whose failures are the disk's and not the game's.
---@return any result
---@return string? reason
local function try(action, ...)
  local ok, result = pcall(action, ...)
  if ok then return result or true end
  return nil, core.error()
end

---The real folder, with a trailing slash.
---@return string? folder
---@return string? reason
function store.folder()
  local id = settings.current.id
  if not id then mistake.raise('saves need a folder: first call brasa.setup { id = "my_game" }') end
  if store.sandbox then return store.sandbox() end
  return try(storage.folder, id)
end

---@param file string
---@param message? string
---@return nil
---@return string? message
local function report(file, message)
  notices.set("save " .. file, message and "brasa: " .. message)
  return nil, message
end

---@alias brasa.save.State "good"|"missing"|"damaged"|"newer"

---@param folder string
---@param file string
---@param version integer The latest that the caller understands.
---@param decode? boolean
---@return brasa.save.State state
---@return any data_or_problem
---@return integer? version
local function examine(folder, file, version, decode)
  local path = folder .. file
  if not storage.exists(folder, file) then return "missing", path .. " is missing" end
  local contents, reason = try(storage.read, folder, file)
  if not contents then return "damaged", reason end
  local found, damage = format.check(contents)
  if not found then return "damaged", ("%s is damaged: %s"):format(path, damage) end
  if found > version then return "newer", path .. " was written by a later version of the game" end
  local data = not decode or format.decode(contents)
  if not data then return "damaged", path .. " is damaged: its contents are malformed" end
  return "good", data, found
end

---Files whose checksum is right but which did not decode, by real path. They must not displace a good copy.
---@type table<string, boolean>
local undecodable = {}

---@param file string
---@param version integer The latest that the caller understands.
---@return table? data
---@return string? problem Why there is none, unless it was never written; or why it is the previous copy.
---@return integer? version
function store.read(file, version)
  local folder, reason = store.folder()
  if not folder then return nil, reason end
  local state, result, found = examine(folder, file, version, true)
  undecodable[folder .. file] = state == "damaged" or nil
  if state == "good" then return result, nil, found end
  if state == "newer" then return report(file, result) end
  local previous_state, previous, previous_found = examine(folder, file .. PREVIOUS, version, true)
  if previous_state == "good" then
    return previous, select(2, report(file, result .. "; its previous copy was read instead")), previous_found
  end
  if state ~= "missing" then return report(file, result) end
  if previous_state ~= "missing" then return report(file, previous) end
  return nil
end

---@param folder string
---@param file string
---@return string
local function unused_name(folder, file)
  local number = 1
  while number < 1000 and storage.exists(folder, ("%s.kept-%d"):format(file, number)) do
    number = number + 1
  end
  return ("%s.kept-%d"):format(file, number)
end

---@param file string
---@param data table
---@param version integer
---@param name string What a message calls `data`.
---@return true? ok
---@return string? reason
function store.write(file, data, version, name)
  local contents = format.encode(data, version, name)
  local folder, reason = store.folder()
  if not folder then return report(file, reason) end
  local state = undecodable[folder .. file] and "damaged" or examine(folder, file, version)
  local spoilt = state == "damaged" or state == "newer"
  if state ~= "good" and examine(folder, file .. PREVIOUS, version) ~= "good" then
    try(storage.move, folder, file .. PREVIOUS, unused_name(folder, file))
  end
  local displaced = spoilt and unused_name(folder, file) or file .. PREVIOUS
  local ok, problem = try(storage.replace, folder, file, displaced, contents)
  if not ok then return report(file, "cannot save: " .. problem) end
  undecodable[folder .. file] = nil
  report(file, spoilt and ("%s%s could not be read, and is kept as %s"):format(folder, file, displaced) or nil)
  return true
end

---@param file string
---@return true? ok
---@return string? reason
function store.delete(file)
  local folder, reason = store.folder()
  if not folder then return nil, reason end
  -- The previous copy goes first, or a kill in between would bring it back.
  for _, name in ipairs { file .. PREVIOUS, file } do
    if storage.exists(folder, name) and not try(storage.move, folder, name, "") then return nil, core.error() end
  end
  undecodable[folder .. file] = nil
  return true
end

---The names in the folder, each followed by a zero byte.
---@return string
function store.list()
  local folder = store.folder()
  return folder and try(storage.list, folder) or ""
end

return store
