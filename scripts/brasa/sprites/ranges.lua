-- Ranges of frame names, such as "walk{1,4,6-9}".

local mistake = require("brasa.mistake")

---The frames of an animation: a name, a range or a frame's number, or a list of those.
---@alias brasa.Frames string|integer|(string|integer)[]

---@class brasa.ranges
local ranges = { FRAME_LIMIT = 10000 }

local LONGEST_TEXT, MOST_DIGITS = 1024, 9

---@param text string
---@param bare_prefix string
---@return string? prefix Nothing if `text` is a plain name.
---@return string numbers
---@return string suffix
local function split(text, bare_prefix)
  if text:find("[{}]") then
    local prefix, numbers, suffix = text:match("^([^{}]*){([^{}]*)}([^{}]*)$")
    return prefix or "", numbers or "", suffix or ""
  end
  if text:find("^[%d,%s-]+$") then return bare_prefix, text, "" end
  local prefix, numbers = text:match("^(.-)(%d[%d,-]*)$")
  return numbers and numbers:find("[,-]") and prefix or nil, numbers, ""
end

local function padding(digits) return digits:find("^0%d") and #digits or 1 end

---@param names string[]
---@param text string
---@param count number
local function check_room(names, text, count)
  if #names + count > ranges.FRAME_LIMIT then
    mistake.raise("the range %s is too large: the limit is %d frames", mistake.describe(text), ranges.FRAME_LIMIT)
  end
end

---@param names string[]
---@param text string
---@param bare_prefix string
local function append(names, text, bare_prefix)
  local prefix, numbers, suffix = split(text, bare_prefix)
  if not prefix then return table.insert(names, text) end
  for part in (numbers .. ","):gmatch("([^,]*),") do
    local first, last = part:match("^%s*(%d+)%s*%-%s*(%d+)%s*$")
    first = first or part:match("^%s*(%d+)%s*$")
    last = last or first
    if not first then
      mistake.raise("the range %s is malformed: expected a form such as walk{1,4,6-9}", mistake.describe(text))
    end
    local from, to = tonumber(first), tonumber(last)
    check_room(names, text, math.max(#first, #last) > MOST_DIGITS and math.huge or math.abs(to - from) + 1)
    local format = "%0" .. math.max(padding(first), padding(last)) .. "d"
    for number = from, to, from <= to and 1 or -1 do
      table.insert(names, prefix .. format:format(number) .. suffix)
    end
  end
end

---The names that `frames` stands for.
---@param frames brasa.Frames
---@param bare_prefix string What goes before the numbers of a range that has no name of its own.
---@param real? table<string, any> Names that stand for themselves, whatever they look like.
---@return string[]
function ranges.expand(frames, bare_prefix, real)
  local names, items = {}, type(frames) == "table" and frames or { frames }
  if items[1] == nil then mistake.wrong("frames", "a name, a range or a list of them that is not empty", frames) end
  for _, item in ipairs(items) do
    local text = type(item) == "number" and tostring(item) or item --[[@as any]]
    if type(text) ~= "string" or text == "" or #text > LONGEST_TEXT then
      mistake.wrong("frame", ("a name or a range of 1 to %d bytes"):format(LONGEST_TEXT), item)
    end
    check_room(names, text, 1)
    if real and real[text] then
      table.insert(names, text)
    else
      append(names, text, bare_prefix)
    end
  end
  return names
end

return ranges
