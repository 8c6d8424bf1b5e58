-- What a packed game leaves when it crashes: a log and a replay, beside the player's saves. The replay is written all
-- along and removed when the game ends well, so even a process that is killed leaves one.

local checks = require("brasa.replay.checks")
local core = require("brasa.host.core")
local course = require("brasa.course")
local failures = require("brasa.failures")
local file = require("brasa.replay.file")
local host = require("brasa.host.crash")
local output = require("brasa.host.output")
local recorder = require("brasa.replay.recorder")
local settings = require("brasa.settings")
local storage = require("brasa.host.storage")
local timing = require("brasa.timing")

---@class brasa.replay.crashes
local crashes = {}

local KEPT = 10
local date, started = os.date, os.date()

---The real path of this run's files without their ending, and the replay that the player asked for instead, if any.
---@type string?, string?
local stem, chosen

---@type brasa.ReplayWriter?
local writer

local function heading()
  return ("%s, on brasa %s, started %s\n"):format(settings.current.title, core.version(), started)
end

local function advice()
  local text = "%s has crashed. To report it, please send these files to its maker:\n%s.log\n%s\n"
  return text:format(settings.current.title, stem, chosen or stem .. ".replay")
end

---@param folder string
local function remove_oldest(folder)
  local stems = {}
  for name in storage.list(folder):gmatch("%Z+") do
    stems[#stems + 1] = name:match("^(crash%-[%d-]+)%.replay$")
  end
  table.sort(stems)
  for index = 1, #stems - KEPT + 1 do
    os.remove(folder .. stems[index] .. ".replay")
    os.remove(folder .. stems[index] .. ".log")
  end
end

local function choose_place()
  local folder = storage.folder(settings.current.id or output.binary():match("[^/]*$"))
  remove_oldest(folder)
  stem = ("%scrash-%s-%d"):format(folder, date("%Y%m%d-%H%M%S"), host.process())
  host.watch(stem .. ".log", heading(), advice())
end

---Has the next game that starts recorded.
---@param path? string Where it is already to be.
function crashes.watch(path)
  chosen = path
  if path then return end
  course.current, recorder.method, recorder.optional = recorder, checks.LIGHT, true
  function recorder.open()
    choose_place()
    writer = file.create(stem .. ".replay")
    return writer
  end
end

---Writes the log, and tells the player. The recording must have been finished.
---@param failure brasa.Failure
---@param attended boolean Whether someone is there to close a message box.
function crashes.report(failure, attended)
  if not stem then pcall(choose_place) end
  local log = ("%sIn tick %d:\n%s"):format(heading(), timing.ticks, failures.describe(failure))
  local has_files = stem and pcall(output.create, stem .. ".log", log)
  if has_files then io.stderr:write(advice()) end
  if not attended then return end
  host.show(
    settings.current.title,
    ("%s\n\n%s"):format(failure.message:sub(1, 400):gsub("%z", ""), has_files and advice() or "")
  )
end

---The game has ended well.
function crashes.dismiss()
  if writer then writer:discard() end
end

return crashes
