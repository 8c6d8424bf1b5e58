-- Colours, as games write them and as the host takes them.

local mistake = require("brasa.mistake")

---A CSS hex string (`#f00`, `#f008`, `#ff0000`, `#ff000080`), or `{ r, g, b, [a] }` with each part from 0 to 1.
---@alias brasa.Color string|number[]

---@class brasa.color
local color = {}

local CACHE_LIMIT = 4096
local EXPECTED = 'a colour such as "#ff8000" or { 1, 0.5, 0 }'
local bor, lshift, tobit, min, max = bit.bor, bit.lshift, bit.tobit, math.min, math.max

---@type table<string, number[]>
local parsed, parsed_count = {}, 0

---By the length of a text, how many digits each part has.
local WIDTHS = { [4] = 1, [5] = 1, [7] = 2, [9] = 2 }

---By byte. What is no digit makes a part negative.
local DIGITS = {}
for byte = 0, 255 do
  DIGITS[byte] = tonumber(string.char(byte), 16) or -256
end

local function part_at(text, index, width)
  local first = 2 + index * width
  return first > #text and 1 or (DIGITS[text:byte(first)] * 16 + DIGITS[text:byte(first + width - 1)]) / 255
end

---It has no pattern and no loop. Were `color.parts` first compiled on its way through either, every trace that calls it
---afterwards would end there.
---@param text string
---@return number[]?
local function parse(text)
  local width = WIDTHS[#text]
  if not width or text:sub(1, 1) ~= "#" then return nil end
  local parts = { part_at(text, 0, width), part_at(text, 1, width), part_at(text, 2, width), part_at(text, 3, width) }
  if min(parts[1], parts[2], parts[3], parts[4]) < 0 then return nil end
  if parsed_count == CACHE_LIMIT then
    parsed, parsed_count = {}, 0
  end
  parsed[text], parsed_count = parts, parsed_count + 1
  return parts
end

local function are_parts(r, g, b, a)
  local numbers = type(r) == "number" and type(g) == "number" and type(b) == "number" and type(a) == "number"
  return numbers and (r + g + b + a) * 0 == 0
end

---A colour's parts, from 0 to 1.
---@param value brasa.Color
---@param what string What a message calls the value, such as "field 'tint'".
---@return number r, number g, number b, number a
function color.parts(value, what)
  local parts = type(value) == "string" and (parsed[value] or parse(value)) or value
  if type(parts) ~= "table" then mistake.wrong(what, EXPECTED, value) end
  local r, g, b, a = parts[1], parts[2], parts[3], parts[4] or 1
  if not are_parts(r, g, b, a) then mistake.wrong(what, EXPECTED, value) end
  return r, g, b, a
end

-- `tobit` rounds to the nearest whole number, and the nudge sends halves up.
local function to_byte(part) return (tobit(min(max(part, 0), 1) * 255 + 1e-9)) end

local function pack_hue(r, g, b) return (bor(to_byte(r), lshift(to_byte(g), 8), lshift(to_byte(b), 16))) end

---Parts as the host's `brasa_color`.
---@param r number
---@param g number
---@param b number
---@param a number
---@return integer
function color.pack_parts(r, g, b, a) return pack_hue(r, g, b) + to_byte(a) * 0x1000000 end

---A colour as the host's `brasa_color`.
---@param value brasa.Color
---@param what string
---@return integer
function color.pack(value, what) return (color.pack_parts(color.parts(value, what))) end

---The same bits, perhaps as a negative number, for what a function returned: a hex string, or parts.
---@param what string
---@param r number|string
---@param g? number
---@param b? number
---@param a? number
---@return integer
function color.pack_results(what, r, g, b, a)
  if not are_parts(r, g, b, a or 1) then return (color.pack(type(r) == "string" and r or { r, g, b, a }, what)) end
  return (bor(pack_hue(r, g, b), lshift(to_byte(a or 1), 24)))
end

return color
