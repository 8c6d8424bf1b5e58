-- What the generated wrappers need while they run: handles, enums, reusable buffers and the host's failures.

local ffi = require("ffi")
local mistake = require("brasa.mistake")

---@class brasa.boundary
local boundary = {}

---Raises the host's last failure.
function boundary.fail() mistake.raise("%s", ffi.string(ffi.C.brasa_core_error())) end

---For each class, the table that stands for each of its handles, so that one handle is always the same table.
---@type table<table, table<integer, table>>
local handles = {}

---Makes the metatable of one type of handle, which also holds its methods.
---@param noun string
---@return table
function boundary.class(noun)
  local class = { __name = noun, __tostring = function(self) return ("%s %d"):format(noun, self[1]) end }
  class.__index = class
  handles[class] = setmetatable({}, { __mode = "v" })
  return class
end

---The table for a handle. Its item 1 is the handle's number.
---@param class table
---@param number integer
---@return any
function boundary.handle(class, number)
  if number == 0 then return nil end
  local known = handles[class]
  local handle = known[number] or setmetatable({ number }, class)
  known[number] = handle
  return handle
end

---@class brasa.Enum
---@field noun string
---@field names string[] By value plus one.
---@field values table<string, integer>

---@param noun string
---@param names string[]
---@return brasa.Enum
function boundary.enum(noun, names)
  local values = {}
  for index, name in ipairs(names) do
    values[name] = index - 1
  end
  return { noun = noun, names = names, values = values }
end

---Raises that `name` is not one of an enum's.
---@param enum brasa.Enum
---@param name any
function boundary.unknown(enum, name) mistake.unknown(enum.noun, name, enum.names) end

---A C array that grows to hold the longest list passed so far.
---@class brasa.Buffer
---@field type ffi.ctype*
---@field capacity integer
---@field items any
local Buffer = {}
Buffer.__index = Buffer

---@param count integer
---@return any items
function Buffer:reserve(count)
  if count > self.capacity then
    self.items, self.capacity = ffi.new(self.type, count * 2), count * 2
  end
  return self.items
end

---@param item_type string
---@return brasa.Buffer
function boundary.buffer(item_type)
  return setmetatable({ type = ffi.typeof(item_type .. "[?]"), capacity = -1 }, Buffer)
end

return boundary
