-- What the player has chosen, such as volumes, bindings and the window's mode. It is kept as saves are, beside them;
-- a game with no `id` keeps it only until it ends.

local loading = require("brasa.loading")
local settings = require("brasa.settings")

---@class brasa.preferences
local preferences = {}

local FILE, VERSION = "preferences", 1

---A slider sets its value on every tick, and the disk need hear only the last.
local QUIET_FRAMES = 30

---@type table<string, any>, string?, integer?
local values, loaded_id, frames_left = {}, nil, nil

local function load()
  loaded_id = settings.current.id
  local early = values
  values = loaded_id and require("brasa.save.store").read(FILE, VERSION) or {}
  -- What was set before the game gave its id is newer than the file.
  for name, value in pairs(early) do
    values[name] = value
  end
end

---The value that was last set, in this run or an earlier one. It comes from a file, so check it, and do not change it.
---@param name string
---@return any
function preferences.get(name)
  if settings.current.id ~= loaded_id then load() end
  return values[name]
end

---Keeps a copy of plain data, or forgets the name if it is `nil`. A reload's top levels set nothing.
---@param name string
---@param value any
function preferences.set(name, value)
  if loading.reloading() or (preferences.get(name) == value and type(value) ~= "table") then return end
  values[name], frames_left = loading.copy(value), QUIET_FRAMES
end

---Writes any changes now.
function preferences.flush()
  if not frames_left or not settings.current.id then return end
  if settings.current.id ~= loaded_id then load() end
  frames_left = nil
  require("brasa.save.store").write(FILE, values, VERSION, FILE)
end

---Call it once a frame. It writes changes when they have stopped coming.
function preferences.update()
  frames_left = frames_left and frames_left - 1
  if frames_left == 0 then preferences.flush() end
end

---Writes any changes and forgets everything, when a game ends.
function preferences.stop()
  preferences.flush()
  values, loaded_id, frames_left = {}, nil, nil
end

return preferences
