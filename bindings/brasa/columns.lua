-- The typed arrays of components, and the lists of slots that queries give.

local ffi = require("ffi")
local host = require("brasa.host.components")

---@class brasa.columns
local columns = {}

local C_TYPES = {
  f32 = "float",
  f64 = "double",
  i8 = "int8_t",
  u8 = "uint8_t",
  i16 = "int16_t",
  u16 = "uint16_t",
  i32 = "int32_t",
  u32 = "uint32_t",
  bool = "bool",
  entity = "double",
}
local List, narrow = ffi.typeof("int32_t[?]"), ffi.new("float[1]")

---An array by slot. Strings and other Lua values lie in a plain table.
---@param type_name string
---@return table<integer, any>
function columns.new(type_name)
  local item = C_TYPES[type_name]
  return item and ffi.cast(item .. " *", host.new_column(assert(ffi.sizeof(item))):bytes()) or {} --[[@as any]]
end

---A number as an `f32` keeps it.
---@param number number
---@return number
function columns.to_f32(number)
  narrow[0] = number
  return narrow[0]
end

---@class brasa.SlotList
---@field items? table<integer, integer> From 1. The garbage collector owns it, so it lasts while anything holds it.
---@field count integer
---@field capacity integer

---Fills a list with a set's slots.
---@param list brasa.SlotList
---@param set brasa.host.SlotSet
---@param in_use boolean Whether a loop may still be reading the list's items, which are then left as they are.
function columns.fill(list, set, in_use)
  local slots, count = set:list()
  if in_use or not list.items or count > list.capacity then
    list.capacity = count + math.floor(count / 2) + 8
    list.items = List(list.capacity + 1) --[[@as any]]
  end
  ffi.copy(list.items --[[@as any]] + 1, slots, count * 4)
  list.count = count
end

return columns
