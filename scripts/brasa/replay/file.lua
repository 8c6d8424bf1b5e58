-- Replays on the disk. One is written as the game runs, so whatever ends the process leaves one that plays.

local controls = require("brasa.input.controls")
local core = require("brasa.host.core")
local feed = require("brasa.input.feed")
local format = require("brasa.replay.format")
local storage = require("brasa.host.storage")
local types = require("brasa.host.types")

---@class brasa.replay.file
local file = {}

local IS = feed.HAPPENINGS
local SEAL_EVERY, CLOSING_ROOM, ARGUMENT_LIMIT, SIDE_LIMIT = 1024, 16, 4096, 2 ^ 20

---A replay that has been read and checked.
---@class brasa.Replay
---@field path string
---@field bytes string
---@field seed number
---@field args string[]
---@field engine string The version that wrote it.
---@field method integer How its checks were made.
---@field ticks integer
---@field finished boolean Whether its writer closed it.
---@field failure? string The first error that the game had.
---@field scripts { path: string, checksum: string, tick: integer }[] Each as it was loaded, and again if it was edited.

local function is_finite(value) return type(value) == "number" and value - value == 0 end

local function printable(text) return (text:gsub("[%z\1-\9\11-\31\127]", "?")) end

---@param happening integer
---@return integer lowest_code, integer highest_code, integer highest_device
local function ranges_of(happening)
  if happening == IS.text or happening == IS.composition then return 0, 0x10ffff, 0 end
  if happening == IS.key then return 0, controls.MOUSE - 1, 0 end
  if happening == IS.pad then return controls.PAD, types.CONTROL_COUNT - 1, types.PAD_LIMIT end
  return 0, types.CONTROL_COUNT - 1, math.max(types.PAD_LIMIT, types.FINGER_LIMIT)
end

local function is_text(value) return type(value) == "string" end

local function is_boolean(value) return type(value) == "boolean" end

local function is_text_or_nil(value) return value == nil or is_text(value) end

local function is_outcome(done, reason) return (done == nil or done == true) and is_text_or_nil(reason) end

local function is_side(value) return is_finite(value) and value > 0 and value <= SIDE_LIMIT end

---Whether answers are of the kind that the engine expects, by the first word of what brasa.replay.taps asks.
---@type table<string, fun(first: any, second: any, third: any): boolean>
local ANSWERS = {
  ["os.time"] = function(time) return time == nil or is_finite(time) end,
  ["os.clock"] = is_finite,
  key_label = is_text_or_nil,
  pad_name = is_text_or_nil,
  hidden = is_boolean,
  fullscreen = is_boolean,
  saves = is_text,
  write = is_outcome,
  delete = is_outcome,
  size = function(width, height) return is_side(width) and is_side(height) end,
  read = function(data, problem, version)
    return is_text_or_nil(problem) and (data == nil or type(data) == "table" and is_finite(version) and version >= 0)
  end,
}

---@type table<string, fun(replay: brasa.Replay, fields: any[]): boolean> Whether a record makes sense.
local TAKE = {
  start = function(replay, fields)
    if replay.seed then return false end
    replay.seed, replay.args = fields[1], format.thaw(fields[2])
    replay.engine, replay.method = printable(fields[3]), fields[4]
    if not (is_finite(replay.seed) and pcall(table.concat, replay.args)) then return false end
    return #replay.args <= ARGUMENT_LIMIT or error(("it has more than %d arguments"):format(ARGUMENT_LIMIT), 0)
  end,
  tick = function(replay)
    replay.ticks = replay.ticks + 1
    return true
  end,
  event = function(_, fields)
    local lowest, highest, devices = ranges_of(fields[1])
    local known = fields[1] <= IS.layout_changed and fields[2] >= lowest and fields[2] <= highest
    return known and fields[3] <= devices and is_finite(fields[4]) and is_finite(fields[5])
  end,
  read = function(_, fields)
    local fits, first = ANSWERS[fields[1]:match("^%S*")], format.thaw(fields[3])
    return (first == nil) == (fields[3] == nil) and (not fits or fits(first, fields[4], fields[5]))
  end,
  note = function(replay, fields)
    local path = printable(fields[1]):match("^script (.*)")
    if path then table.insert(replay.scripts, { path = path, checksum = fields[2], tick = replay.ticks }) end
    if fields[1] == "failure" then replay.failure = replay.failure or printable(fields[2]) end
    return true
  end,
}

---Reads a replay. It raises if that cannot be played.
---@param path string A real path.
---@return brasa.Replay
function file.read(path)
  local readable, bytes = pcall(storage.read, "", path)
  if not readable then error("cannot play " .. core.error(), 0) end
  local replay = { path = path, ticks = 0, scripts = {} }
  local sound, whole, finished = pcall(format.walk, bytes, function(name, fields)
    if not replay.seed and name ~= "start" or TAKE[name] and not TAKE[name](replay, fields) then
      error(("a record of the kind '%s' makes no sense"):format(name), 0)
    end
  end)
  if not sound or not replay.seed then
    error(("cannot play %s: %s"):format(path, sound and "it has been cut short" or whole), 0)
  end
  replay.bytes, replay.finished = whole, finished
  return replay
end

---@class brasa.ReplayWriter
---@field path string
---@field package handle? file*
---@field package unsealed string.buffer
---@field package size integer
---@field package is_new boolean
local Writer = {}
Writer.__index = Writer

---Removes the file.
function Writer:discard()
  if self.handle then self.handle:close() end
  self.handle = nil
  -- A device or a pipe reads as empty, and so does a file that took nothing, which only stays if it was there before.
  local _, contents = pcall(storage.read, "", self.path)
  if self.is_new or contents ~= "" then os.remove(self.path) end
end

---@param self brasa.ReplayWriter
local function insist(self, ok, problem)
  if ok then return end
  self:discard()
  error(("cannot record to %s: %s"):format(self.path, problem), 0)
end

---@param self brasa.ReplayWriter
---@param bytes string|string.buffer
local function put(self, bytes)
  self.size = self.size + #bytes
  insist(self, assert(self.handle):write(bytes --[[@as string]]))
end

---@param self brasa.ReplayWriter
local function seal(self)
  format.put(self.unsealed, "seal", storage.checksum(self.unsealed:get(), 0))
  put(self, self.unsealed:get())
end

---Copies a buffer's records to the file. It raises if they cannot be written, and then there is no file.
---@param records string.buffer
function Writer:write(records)
  if not self.handle then return end
  if self.size + #records + CLOSING_ROOM > types.STORAGE_SIZE_LIMIT then
    io.stderr:write(("brasa: %s is as large as a replay may be, and ends here\n"):format(self.path))
    return self:close()
  end
  put(self, records)
  if #self.unsealed:put(records) >= SEAL_EVERY then seal(self) end
  insist(self, self.handle:flush())
end

function Writer:close()
  local handle = self.handle
  if not handle then return end
  seal(self)
  insist(self, handle:flush())
  -- A pipe has no head to go back to, and what went through it reads as unfinished.
  if handle:seek("set", format.LENGTH_AT) then insist(self, handle:write(format.long(self.size))) end
  self.handle = nil
  insist(self, handle:close())
end

---Starts a replay at a real path, where it replaces only another. It raises if it cannot.
---@param path string
---@return brasa.ReplayWriter
function file.create(path)
  local exists, contents = pcall(storage.read, "", path)
  if exists and contents ~= "" and contents:sub(1, #format.MAGIC) ~= format.MAGIC then
    error(("cannot record to %s: it exists, and is not a replay"):format(path), 0)
  end
  local handle, problem = io.open(path, "wb")
  if not handle then error("cannot record to " .. problem, 0) end
  local self = setmetatable({ path = path, handle = handle, unsealed = format.new_buffer(), size = 0 }, Writer)
  self.is_new = not exists
  put(self, format.head())
  insist(self, handle:flush())
  return self
end

return file
