-- What a field of each type takes, and what it keeps for it.

local columns = require("brasa.columns")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local ids = require("brasa.entities.ids")
local mistake = require("brasa.mistake")

---@class brasa.components.values
local values = {}

---@class brasa.ValueType
---@field expected string
---@field zero any
---@field low? number
---@field high? number
---@field whole? boolean
---@field lua? type

local function whole(name, low, high)
  local expected = ("a whole number from %.0f to %.0f (%s)"):format(low, high, name)
  return { expected = expected, zero = 0, low = low, high = high, whole = true }
end

local LARGEST_F32, LARGEST_F64 = 3.4028234663852886e38, 1.7976931348623157e308

---@type table<string, brasa.ValueType>
values.TYPES = {
  f32 = { expected = "a number from -3.4e38 to 3.4e38 (f32)", zero = 0, low = -LARGEST_F32, high = LARGEST_F32 },
  f64 = { expected = "a finite number", zero = 0, low = -LARGEST_F64, high = LARGEST_F64 },
  i8 = whole("i8", -2 ^ 7, 2 ^ 7 - 1),
  u8 = whole("u8", 0, 2 ^ 8 - 1),
  i16 = whole("i16", -2 ^ 15, 2 ^ 15 - 1),
  u16 = whole("u16", 0, 2 ^ 16 - 1),
  i32 = whole("i32", -2 ^ 31, 2 ^ 31 - 1),
  u32 = whole("u32", 0, 2 ^ 32 - 1),
  entity = { expected = "an entity or nil", zero = 0 },
  bool = { expected = "true or false", zero = false, lua = "boolean" },
  string = { expected = "a string", zero = "", lua = "string" },
  any = { expected = "a value", zero = false },
}

local type, floor = type, math.floor

---@param field brasa.ComponentField
---@param value any
local function refuse(field, value) mistake.wrong(("'%s'"):format(field.path), field.rules.expected, value) end

---Checks a game's value, and returns it as the field's array holds it.
---@param field brasa.ComponentField
---@param value any
---@return any
function values.pack(field, value)
  local rules = field.rules
  if rules.low then
    if field.words and type(value) == "string" then
      return field.words[value] or mistake.unknown(("word for '%s'"):format(field.path), value, field.words)
    end
    local fits = type(value) == "number" and value >= rules.low and value <= rules.high
    if not fits or (rules.whole and floor(value) ~= value) then refuse(field, value) end
  elseif field.type == "entity" then
    if not value then return 0 end
    if not entities.is_entity(value) then refuse(field, value) end
    return fields.slots[value] and ids.of(fields.slots[value]) or 0
  elseif rules.lua and type(value) ~= rules.lua then
    refuse(field, value)
  end
  return value or false
end

---What a game reads for an array's item.
---@param field brasa.ComponentField
---@param item any
---@return any
function values.unpack(field, item)
  if field.type == "entity" then return (ids.entity(item)) end
  return item
end

---An item as it reads after the array has held it.
---@param field brasa.ComponentField
---@param item any
---@return any
function values.rounded(field, item) return field.type == "f32" and not field.get and columns.to_f32(item) or item end

---The nearest that a field can hold to an item of another type, or its default if nothing is near.
---@param field brasa.ComponentField
---@param item any
---@param from brasa.FieldType
---@return any
function values.convert(field, item, from)
  local rules = field.rules
  if from == field.type then return item end
  if from == "entity" and field.type == "any" then return ids.entity(item) or false end
  if field.type == "entity" and fields.slots[item] then return ids.of(fields.slots[item]) end
  if from == "entity" or field.type == "entity" then return field.default end
  if rules.low and type(item) == "boolean" then return item and 1 or 0 end
  if rules.low and type(item) == "number" and item == item then
    return math.min(math.max(rules.whole and floor(item + 0.5) or item, rules.low), rules.high)
  end
  if field.type == "bool" and type(item) == "number" then return item ~= 0 end
  if field.type == "any" or type(item) == rules.lua then return item end
  return field.default
end

---The number that a text spells in decimal, if it does.
---@param text string
---@return number?
function values.number(text) return text:find("^%s*[-+]?[%d.][%d.eE+-]*%s*$") and tonumber(text) or nil end

local BOOLEANS = { ["true"] = true, ["false"] = false }

---What a text in a declared scene means as a value of a Lua type. One that means nothing stays a text.
---@param text any
---@param wanted? type By default, whatever it looks like.
---@return any
function values.parse(text, wanted)
  if type(text) ~= "string" or wanted == "string" then return text end
  if wanted ~= "number" and BOOLEANS[text] ~= nil then return BOOLEANS[text] end
  return wanted ~= "boolean" and values.number(text) or text
end

---The words or numbers in a text, which spaces or commas separate.
---@param text string
---@return any[]
function values.split(text)
  local list = {}
  for word in text:gmatch("[^%s,]+") do
    list[#list + 1] = values.parse(word)
  end
  return list
end

return values
