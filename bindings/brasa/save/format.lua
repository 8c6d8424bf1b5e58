-- Format 1 of saves, which docs/saves.md lays out. Tables are numbered and stored one after another, so sharing,
-- cycles and any depth come back as they were, and neither direction recurses.

local ffi = require("ffi")
local mistake = require("brasa.mistake")
local new_table = require("table.new")
local storage = require("brasa.host.storage")
local types = require("brasa.host.types")

---@class brasa.save.format
local format = {}

local MAGIC, FORMAT, HEAD_SIZE, TAIL_SIZE = "BRASASAV", 1, 16, 8
local FALSE, TRUE, INTEGER, NUMBER, STRING, EARLIER_STRING, TABLE = 0, 1, 2, 3, 4, 5, 6
local LARGEST_FIXED_VALUE, LONGEST_PATH = 9, 12

assert(ffi.abi("le"), "saves are little-endian")
local BYTES, BUFFER = ffi.typeof("const uint8_t *"), ffi.typeof("uint8_t[?]")
local CELL = ffi.typeof("union __attribute__((packed)) { uint32_t count; int32_t integer; double number; } *")
---@type fun(type: ffi.ctype*, value: any): any
local cast = ffi.cast
local band, tobit, type, next, getmetatable = bit.band, bit.tobit, type, next, getmetatable

---@param key any
---@return string
function format.step_to(key)
  if type(key) == "string" and key:find("^[%a_][%w_]*$") then return "." .. key end
  return ("[%s]"):format(mistake.describe(key))
end

---The way from the first table to `value`, which is in the table numbered `last`.
---@param tables table[]
---@param last integer
---@param value any
---@return string
local function path_to(tables, last, value)
  local parents, steps = {}, {}
  for index = last, 1, -1 do
    for key, item in next, tables[index] do
      if type(key) == "table" or rawequal(key, value) then parents[key] = { tables[index], ".(a key)" } end
      if type(item) == "table" or rawequal(item, value) then parents[item] = { tables[index], format.step_to(key) } end
    end
  end
  while not rawequal(value, tables[1]) do
    steps[#steps + 1], value = parents[value][2], parents[value][1]
  end
  local path = ""
  for index = #steps, 1, -1 do
    path = path .. (index < LONGEST_PATH and steps[index] or index == LONGEST_PATH and "..." or "")
  end
  return path
end

-- The state of the one encoding or decoding in progress.
local bytes, at, size, tables, table_count, strings, string_count, numbers, refused

local function grow(needed)
  if at + needed > types.STORAGE_SIZE_LIMIT then error("too large", 0) end
  size = math.min(math.max(size * 2, at + needed), types.STORAGE_SIZE_LIMIT)
  local larger = ffi.new(BUFFER, size)
  ffi.copy(larger, bytes, at)
  bytes = larger
end

local function put_count(count)
  if at + 4 > size then grow(4) end
  cast(CELL, bytes + at).count, at = count, at + 4
end

local function put_tagged(tag, count)
  bytes[at], cast(CELL, bytes + at + 1).count, at = tag, count, at + 5
end

local function put(value)
  if at + LARGEST_FIXED_VALUE > size then grow(LARGEST_FIXED_VALUE) end
  local kind = type(value)
  if kind == "number" then
    if tobit(value) == value and (value ~= 0 or 1 / value > 0) then
      bytes[at], cast(CELL, bytes + at + 1).integer, at = INTEGER, value, at + 5
    else
      bytes[at], cast(CELL, bytes + at + 1).number, at = NUMBER, value, at + 9
    end
  elseif kind == "string" then
    local number = numbers[value]
    put_tagged(number and EARLIER_STRING or STRING, number or #value)
    if not number then
      if at + #value > size then grow(#value) end
      ffi.copy(bytes + at, value, #value)
      numbers[value], string_count, at = string_count + 1, string_count + 1, at + #value
    end
  elseif kind == "boolean" then
    bytes[at], at = value and TRUE or FALSE, at + 1
  elseif kind == "table" and getmetatable(value) == nil then
    if not numbers[value] then
      table_count = table_count + 1
      numbers[value], tables[table_count] = table_count, value
    end
    put_tagged(TABLE, numbers[value])
  else
    refused = value
    error("refused", 0)
  end
end

---@param source table
---@return integer listed
---@return integer keyed
local function put_table(source)
  local listed, keyed = 0, 0
  while source[listed + 1] ~= nil do
    listed = listed + 1
    put(source[listed])
  end
  for key, value in next, source do
    if type(key) ~= "number" or key < 1 or key > listed or key % 1 ~= 0 then
      keyed = keyed + 1
      put(key)
      put(value)
    end
  end
  return listed, keyed
end

---@param version integer
---@return string
local function put_all(version)
  ffi.copy(bytes, MAGIC)
  put_count(FORMAT)
  put_count(version)
  local shapes, index = {}, 0
  while index < table_count do
    index = index + 1
    shapes[index * 2 - 1], shapes[index * 2] = put_table(tables[index])
  end
  for place = 1, table_count * 2 do
    put_count(shapes[place])
  end
  put_count(table_count)
  put_count(0)
  cast(CELL, bytes + at - 4).count = ffi.C.brasa_storage_checksum(bytes, at, 4)
  return ffi.string(bytes, at)
end

---A whole file. What cannot be saved is an error that names its path, which starts with `name`.
---@param data table
---@param version integer The game's version of its data.
---@param name string
---@return string
function format.encode(data, version, name)
  at, size, table_count, string_count = #MAGIC, 4096, 1, 0
  bytes, tables, numbers, refused = ffi.new(BUFFER, size), { data }, { [data] = 1 }, getmetatable(data) ~= nil and data
  local ok, result = not refused, nil
  if ok then
    ok, result = pcall(put_all, version)
  end
  local culprit, path = refused, refused and name .. path_to(tables, table_count, refused)
  bytes, tables, numbers, refused = nil, nil, nil, nil
  if path then
    local what = mistake.describe(culprit):gsub("^a table$", "a table with a metatable")
    mistake.raise("cannot save %s: it is %s; a save holds plain tables, strings, numbers and booleans", path, what)
  elseif result == "too large" then
    mistake.raise("cannot save %s: it takes more than %d MiB", name, types.STORAGE_SIZE_LIMIT / 2 ^ 20)
  end
  return ok and result or error(result, 0)
end

local function count_in(contents, offset) return cast(CELL, cast(BYTES, contents) + offset).count end

---Checks a file without decoding it.
---@param contents string
---@return integer? version The game's version of its data; infinite if the format itself is a later one.
---@return string? damage
function format.check(contents)
  if contents:sub(1, #MAGIC) ~= MAGIC then return nil, #contents == 0 and "it is empty" or "it is not a save" end
  if #contents < HEAD_SIZE + TAIL_SIZE or storage.checksum(contents, 4) ~= count_in(contents, #contents - 4) then
    return nil, "its checksum is wrong"
  end
  return count_in(contents, #MAGIC) == FORMAT and count_in(contents, #MAGIC + 4) or math.huge
end

local function malformed() error("malformed", 0) end

-- The file's tail follows `size`, so a value's fixed part can be read before its end is checked.
---@return any
local function take()
  if at >= size then malformed() end
  local tag, cell = bytes[at], cast(CELL, bytes + at + 1)
  at = at + 5
  if tag == INTEGER then return cell.integer end
  if tag == EARLIER_STRING then return strings[cell.count] or malformed() end
  if tag == TABLE then return tables[cell.count] or malformed() end
  if tag == NUMBER then
    local high = band(cast(CELL, bytes + at).integer, 0x7fffffff)
    at = at + 4
    -- LuaJIT keeps its pointers in NaNs, so one from a file must never be loaded as it is.
    if high > 0x7ff00000 or (high == 0x7ff00000 and cell.integer ~= 0) then return 0 / 0 end
    return cell.number
  elseif tag == STRING then
    local length = cell.count
    if at + length > size then malformed() end
    local text = ffi.string(bytes + at, length)
    strings[string_count + 1], string_count, at = text, string_count + 1, at + length
    return text
  end
  at = at - 4
  return tag == TRUE or (tag ~= FALSE and malformed())
end

---@param contents string
---@return table
local function take_all(contents)
  local count = count_in(contents, #contents - TAIL_SIZE)
  bytes, at, size = cast(BYTES, contents), HEAD_SIZE, #contents - TAIL_SIZE - count * 8
  if count < 1 or size < at then malformed() end
  tables, strings, string_count = new_table(count, 0), {}, 0
  local shapes, values = cast(CELL, bytes + size), 0
  for index = 1, count do
    local listed, keyed = shapes[index - 1].count, count_in(contents, size + index * 8 - 4)
    -- Each value takes a byte at least, which bounds what a file can make this allocate.
    values = values + listed + keyed * 2
    if values > size then malformed() end
    tables[index] = new_table(listed, keyed)
  end
  for index = 1, count do
    local target = tables[index]
    for place = 1, shapes[index - 1].count do
      target[place] = take()
    end
    for _ = 1, count_in(contents, size + index * 8 - 4) do
      local key = take()
      target[key] = take()
    end
  end
  if at ~= size then malformed() end
  return tables[1]
end

---The table in a file that passed `check`, or `nil` if it breaks the format's rules all the same.
---@param contents string
---@return table?
function format.decode(contents)
  local ok, data = pcall(take_all, contents)
  bytes, tables, strings = nil, nil, nil
  return ok and data or nil
end

return format
