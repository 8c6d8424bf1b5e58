-- Format 1 of replays, which docs/replays.md lays out: a head, and then records of a tag and up to five fields.

local buffer = require("string.buffer")
local ffi = require("ffi")
local saves = require("brasa.save.format")
local storage = require("brasa.host.storage")

---@class brasa.replay.format
local format = { MAGIC = "BRASAREP", HEAD_SIZE = 16, LENGTH_AT = 12, FIRST = 17 }

local VERSION = 1

---In the order of their tags, from 1.
local RECORDS = {
  { "start", "value", "value", "text", "count" }, -- seed, arguments, the engine's version, the method of its checks
  { "frame", "count", "count" }, -- its length, fps
  { "tick" },
  { "event", "count", "count", "count", "value", "value" }, -- what happened, code, device, x, y
  { "read", "text", "count", "value", "value", "value" }, -- what was asked, which call of the step, the answers
  { "check", "short", "short", "short" },
  { "draw", "count" }, -- how far the clock stands between two ticks
  { "restart" },
  { "stop" },
  { "note", "text", "text" },
  { "seal", "long" },
}
local TAGS = {}
for tag, record in ipairs(RECORDS) do
  TAGS[record[1]] = tag
end

local NIL, FALSE, TRUE, COUNT, NUMBER, TEXT, TABLE = 0, 1, 2, 3, 4, 5, 6
local cell = ffi.new("union { double number; int32_t words[2]; }") --[[@as any]]
local byte, char, floor = string.byte, string.char, math.floor

---@return string.buffer
function format.new_buffer() return (buffer.new()) end

---A value as a record holds it: a table is frozen, as the bytes of a save in a box.
---@param value any
---@return any
function format.freeze(value) return type(value) == "table" and { saves.encode(value, 1, "a replay's data") } or value end

---@param value any
---@return any
function format.thaw(value)
  if type(value) ~= "table" then return value end
  return saves.check(value[1]) == 1 and saves.decode(value[1]) or nil
end

local put = {}

function put.count(into, number)
  while number >= 128 do
    into:put(char(number % 128 + 128))
    number = floor(number / 128)
  end
  into:put(char(number))
end

function put.short(into, number) into:put(char(number % 256), char(floor(number / 256) % 256)) end

function put.long(into, number)
  put.short(into, number)
  put.short(into, floor(number / 65536))
end

function put.text(into, text)
  put.count(into, #text)
  into:put(text)
end

function put.value(into, value)
  local kind = type(value)
  if kind == "number" and value < 2 ^ 49 and 1 / value > 0 and value % 1 == 0 then
    put.count(into:put(char(COUNT)), value)
  elseif kind == "number" then
    cell.number = value
    into:put(char(NUMBER)):putcdata(cell, 8)
  elseif kind == "string" or kind == "table" then
    put.text(into:put(char(kind == "table" and TABLE or TEXT)), kind == "table" and value[1] or value)
  else
    into:put(char(value == nil and NIL or value and TRUE or FALSE))
  end
end

---Appends a record.
---@param into string.buffer
---@param name string
function format.put(into, name, a, b, c, d, e)
  local record = RECORDS[TAGS[name]]
  into:put(char(TAGS[name]))
  for field = 2, #record do
    put[record[field]](into, a)
    a, b, c, d = b, c, d, e
  end
end

---Four bytes, as the head and seals hold a number.
---@param number integer
---@return string
function format.long(number)
  local into = buffer.new()
  put.long(into, number)
  return into:get()
end

---The head of a file that is still being written.
---@return string
function format.head() return format.MAGIC .. format.long(VERSION) .. format.long(0) end

-- Each reader gives a field and where the next begins. Past the end of the bytes, that place says that it was cut.
local take, CUT = {}, math.huge

function take.count(bytes, at)
  local number = 0
  for place = 0, 6 do
    if at + place > #bytes then return 0, CUT end
    local part = byte(bytes, at + place)
    number = number + part % 128 * 128 ^ place
    if part < 128 then return number, at + place + 1 end
  end
  error("a number is too long", 0)
end

function take.short(bytes, at)
  if at + 1 > #bytes then return 0, CUT end
  return byte(bytes, at) + byte(bytes, at + 1) * 256, at + 2
end

function take.long(bytes, at) return take.short(bytes, at) + take.short(bytes, at + 2) * 65536, at + 4 end

function take.text(bytes, at)
  local length, first = take.count(bytes, at)
  if first + length - 1 > #bytes then return "", CUT end
  return bytes:sub(first, first + length - 1), first + length
end

function take.value(bytes, at)
  if at > #bytes then return nil, CUT end
  local kind = byte(bytes, at)
  if kind == NIL then return nil, at + 1 end
  if kind <= TRUE then return kind == TRUE, at + 1 end
  if kind == COUNT then return take.count(bytes, at + 1) end
  if kind == NUMBER then
    local low, high = take.long(bytes, at + 1), take.long(bytes, at + 5)
    -- LuaJIT keeps its pointers in NaNs, so one from a file must never be loaded as it is.
    if high % 2 ^ 31 + math.min(low, 1) > 0x7ff00000 then return 0 / 0, at + 9 end
    cell.words[0], cell.words[1] = bit.tobit(low), bit.tobit(high)
    return cell.number, at + 9
  end
  if kind > TABLE then error("a value is of no known type", 0) end
  local text, after = take.text(bytes, at + 1)
  return kind == TABLE and { text } or text, after
end

---Reads the record at `at` into a list of its fields. It raises if that breaks the format's rules.
---@param bytes string
---@param at integer
---@param fields any[]
---@return string? name Nil if the bytes end first.
---@return integer after
function format.take(bytes, at, fields)
  if at > #bytes then return nil, at end
  local record, after = RECORDS[byte(bytes, at)] or error("a record is of no known kind", 0), at + 1
  for field = 2, #record do
    fields[field - 1], after = take[record[field]](bytes, after)
  end
  if after > #bytes + 1 then return nil, at end
  return record[1], after
end

---Checks a file's head and seals, and calls `visit(name, fields)` with each whole record. It raises what is wrong.
---@param bytes string
---@param visit fun(name: string, fields: any[])
---@return string whole The bytes up to the end of the last whole record.
---@return boolean finished Whether its writer closed it.
function format.walk(bytes, visit)
  if bytes:sub(1, #format.MAGIC) ~= format.MAGIC then
    error(bytes == "" and "it is empty" or "it is not a replay", 0)
  end
  if #bytes < format.HEAD_SIZE then error("it has been cut short", 0) end
  local version, length = take.long(bytes, #format.MAGIC + 1), take.long(bytes, format.LENGTH_AT + 1)
  if version ~= VERSION then error(("it has format %d, and this brasa reads up to %d"):format(version, VERSION), 0) end
  if length ~= 0 and length ~= #bytes then error(("it has %d bytes of the %d written"):format(#bytes, length), 0) end
  local at, unsealed, fields = format.FIRST, format.FIRST, {}
  while true do
    local name, after = format.take(bytes, at, fields)
    if not name then break end
    if name == "seal" then
      if fields[1] ~= storage.checksum(bytes:sub(unsealed, at - 1), 0) then error("its checksum is wrong", 0) end
      unsealed = after
    end
    visit(name, fields)
    at = after
  end
  if length ~= 0 and unsealed ~= #bytes + 1 then error("its checksum is wrong", 0) end
  return bytes:sub(1, at - 1), length ~= 0
end

return format
