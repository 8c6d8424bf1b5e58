-- Turns typed characters into text, and steps through it.

---@class brasa.utf8
local utf8 = {}

local char, floor = string.char, math.floor

---A character as text. Control characters, such as pasted line ends, and what Unicode lacks give "".
---@param code integer
---@return string
function utf8.encode(code)
  if code < 32 or (code >= 127 and code < 160) or (code >= 0xd800 and code < 0xe000) or code > 0x10ffff then
    return ""
  end
  if code < 0x80 then return char(code) end
  local tail, lead, room = "", 0x80, 0x40
  repeat
    tail, code, lead, room = char(0x80 + code % 0x40) .. tail, floor(code / 0x40), lead + room, room / 2
  until code < room
  return char(lead + code) .. tail
end

local gathered, count = {}, 0

---Adds a character to the text that `take` returns.
---@param code integer
function utf8.add(code)
  count = count + 1
  gathered[count] = utf8.encode(code)
end

---@return string
function utf8.take()
  if count == 0 then return "" end
  local text = table.concat(gathered, "", 1, count)
  count = 0
  return text
end

---The offset of the character boundary one character after (`direction` 1) or before (-1) an offset.
---@param text string
---@param offset integer Bytes before the boundary.
---@param direction 1|-1
---@return integer
function utf8.step(text, offset, direction)
  repeat
    offset = offset + direction
  until offset <= 0 or offset >= #text or bit.band(text:byte(offset + 1), 0xc0) ~= 0x80
  return math.max(0, math.min(offset, #text))
end

---How many characters the text has.
---@param text string
---@return integer
function utf8.length(text) return (select(2, text:gsub("[^\128-\191]", ""))) end

return utf8
