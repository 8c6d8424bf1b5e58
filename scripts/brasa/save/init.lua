-- The module brasa.save.

local answers = require("brasa.save.answers")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local names = require("brasa.save.names")
local schedule = require("brasa.schedule")
local store = require("brasa.save.store")

---Tables that are kept from one run to the next, in the player's data folder under the game's `id`.
---@class brasa.save
local save = {}

local VERSION_LIMIT = 1000000

local function forget_version()
  store.version, store.migrations = 1, {}
end

schedule.add { name = "save_version", destroy = forget_version }

---Gives the game's saves a version, which is 1 until then. Call it before reading any.
---@param version integer
---@param migrations? table<integer, fun(data: table, slot: string): table?> By version: changes the data of the version before it, or returns new data.
function save.set_version(version, migrations)
  if type(version) ~= "number" or version % 1 ~= 0 or version < 1 or version > VERSION_LIMIT then
    mistake.wrong("version", "a whole number from 1 to " .. VERSION_LIMIT, version)
  end
  if migrations ~= nil then mistake.expect("argument 'migrations' of save.set_version", "table", migrations) end
  for step, migrate in pairs(migrations or {}) do
    if type(step) ~= "number" or step % 1 ~= 0 or step < 2 or step > version then
      mistake.wrong("key of a migration", ("the version that it leads to, from 2 to %d"):format(version), step)
    end
    mistake.expect(("migration to version %d"):format(step), "function", migrate)
  end
  loading.register(function()
    store.version, store.migrations = version, migrations or {}
    return forget_version
  end)
end

---Keeps plain data under a name. If the disk fails, it returns `nil` and the reason, and the old save stays.
---@param slot string
---@param data table
---@return true? ok
---@return string? reason
function save.write(slot, data)
  local file = names.file_of(slot)
  mistake.expect("argument 'data' of save.write", "table", data)
  if loading.reloading() or answers.is_repeating then return true end
  return store.write(file, data, store.version, slot)
end

---@param slot string
---@return table? data
---@return string? reason
local function read(slot)
  local data, problem, version = store.read(names.file_of(slot), store.version)
  if not data then return nil, problem or ("there is no save named '%s'"):format(slot) end
  for step = version + 1, store.version do
    local migrated = store.migrations[step] and store.migrations[step](data, slot)
    if migrated ~= nil then
      mistake.expect(("result of the migration to version %d"):format(step), "table", migrated)
    end
    data = migrated or data
  end
  if problem then return data, problem end
  return data
end

---The table that was written, or `nil` and a reason. A reason beside a table says why it is the previous copy.
---@param slot string
---@return table? data
---@return string? reason
function save.read(slot) return answers.ask("save.read", read, slot) end

local function list()
  local slots, seen = {}, {}
  for file in store.list():gmatch("%Z+") do
    local slot = names.slot_of(file)
    if slot and not seen[slot] then
      seen[slot] = true
      table.insert(slots, slot)
    end
  end
  table.sort(slots)
  return slots
end

---The names of the slots, in alphabetical order.
---@return string[]
function save.list() return (answers.ask("save.list", list)) end

---Removes a slot with its previous copy. It need not exist.
---@param slot string
---@return true? ok
---@return string? reason
function save.delete(slot)
  local file = names.file_of(slot)
  if loading.reloading() or answers.is_repeating then return true end
  return store.delete(file)
end

return save
