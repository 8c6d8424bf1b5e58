-- Errors that a game's code caused. Each is raised at the game's own line, however deep in the engine it is found.

---@class brasa.mistake
local mistake = {}

local LONGEST_COMPARED_NAME, LONGEST_LIST, MOST_COMPARED_LETTERS = 256, 16, 3e7

---Whether a stack frame runs the game's code, not the engine's or C.
---@param frame debuginfo
---@return boolean
function mistake.is_in_game(frame) return frame.currentline > 0 and not frame.source:find("^@brasa/") end

---The `file:line: ` at which the game called into the engine, or "" if it did not.
---@return string
function mistake.place()
  local level, frame = 2, debug.getinfo(2, "Sl")
  while frame and not mistake.is_in_game(frame) do
    level = level + 1
    frame = debug.getinfo(level, "Sl")
  end
  return frame and ("%s:%d: "):format(frame.source:match("^@(.*)") or frame.short_src, frame.currentline) or ""
end

---Raises `format:format(...)` at the game's line. Text from a game or a file goes in the arguments, never in `format`.
---@param format string
---@param ... any
function mistake.raise(format, ...) error(mistake.place() .. format:format(...), 0) end

---A value as a message shows it.
---@param value any
---@return string
function mistake.describe(value)
  local kind = type(value)
  if kind == "string" then return '"' .. value:sub(1, 60):gsub("%c", "?") .. (#value > 60 and '..."' or '"') end
  if kind == "nil" or kind == "boolean" or kind == "number" then return tostring(value) end
  local class = getmetatable(value)
  kind = type(class) == "table" and rawget(class, "__name") or kind
  return (kind:find("^[aeio]") and "an " or "a ") .. kind
end

---Raises "bad WHAT: expected EXPECTED, got VALUE".
---@param what string Such as "argument 'x' of gfx.draw".
---@param expected string
---@param value any
function mistake.wrong(what, expected, value)
  mistake.raise("bad %s: expected %s, got %s", what, expected, mistake.describe(value))
end

---Raises unless `value` has the Lua type `kind`. A number must also be finite.
---@param what string
---@param kind type
---@param value any
function mistake.expect(what, kind, value)
  if type(value) ~= kind or (kind == "number" and value - value ~= 0) then
    mistake.wrong(what, kind == "number" and "a finite number" or "a " .. kind, value)
  end
end

---Raises unless a method was called on an object of its class, which has a `__name`.
---@param self any
---@param class table
function mistake.expect_self(self, class)
  if getmetatable(self) == class then return end
  mistake.wrong(class.__name, mistake.describe(setmetatable({}, class)) .. " (call its methods with a colon)", self)
end

---The callback that a scene or an entity has under a name, if it has one. What cannot be called is an error.
---@param owner table
---@param name string
---@return function?
function mistake.callback(owner, name)
  local value = owner[name]
  if value and type(value) ~= "function" and not (type(value) == "table" and (getmetatable(value) or {}).__call) then
    mistake.wrong(("field '%s'"):format(name), "a function", value)
  end
  return value or nil
end

---The fewest insertions, deletions, changes and swaps of neighbours that turn one name into the other.
---@param first string
---@param second string
---@return integer
local function distance(first, second)
  local earlier, previous = {}, {}
  for column = 0, #second do
    previous[column] = column
  end
  for row = 1, #first do
    local current = { [0] = row }
    for column = 1, #second do
      local change = previous[column - 1] + (first:byte(row) == second:byte(column) and 0 or 1)
      current[column] = math.min(change, previous[column] + 1, current[column - 1] + 1)
      local swapped = row > 1 and column > 1 and first:sub(row - 1, row) == second:sub(column - 1, column):reverse()
      if swapped then current[column] = math.min(current[column], earlier[column - 2] + 1) end
    end
    earlier, previous = previous, current
  end
  return previous[#second]
end

---@param names table A list of names, or a table whose keys are names.
---@return string[]
local function sorted_names(names)
  local list = {}
  for key, value in pairs(names) do
    local name = type(key) == "string" and key or value
    if type(name) == "string" then table.insert(list, name) end
  end
  table.sort(list)
  return list
end

---The valid name that is nearest to `name`, and how many edits away it is.
---@param name string
---@param names table A list of names, or a table whose keys are names.
---@return string? nearest
---@return number edits
function mistake.nearest(name, names)
  local best, least, compared = nil, math.huge, 0
  name = name:sub(1, LONGEST_COMPARED_NAME):lower()
  for _, candidate in ipairs(sorted_names(names)) do
    local text = candidate:sub(1, LONGEST_COMPARED_NAME):lower()
    if math.abs(#text - #name) < least then
      local edits = distance(name, text)
      best, least, compared = edits < least and candidate or best, math.min(edits, least), compared + #text * #name
    end
    if compared > MOST_COMPARED_LETTERS then break end
  end
  return best, least
end

---The words "unknown WHAT 'NAME'" with the nearest valid name, or with all of them if they are few and none is close.
---@param what string
---@param name any
---@param names table A list of names, or a table whose keys are names.
---@return string
function mistake.unknown_text(what, name, names)
  if type(name) ~= "string" then return ("bad %s: expected a name, got %s"):format(what, mistake.describe(name)) end
  local nearest, edits = mistake.nearest(name, names)
  local list, advice = sorted_names(names), "none is defined"
  if nearest and edits * 2 > #name and #list > 1 and #list <= LONGEST_LIST then
    advice = ("expected one of '%s'"):format(table.concat(list, "', '"))
  elseif nearest then
    advice = ("did you mean '%s'?"):format(nearest)
  end
  return ("unknown %s '%s'; %s"):format(what, name:sub(1, LONGEST_COMPARED_NAME), advice)
end

---Raises `unknown_text`.
---@param what string
---@param name any
---@param names table
function mistake.unknown(what, name, names) mistake.raise("%s", mistake.unknown_text(what, name, names)) end

---Raises if `given` has a key that `known` lacks.
---@param what string What a key is called, such as "option".
---@param given table
---@param known table<string, any>
function mistake.check_keys(what, given, known)
  for key in pairs(given) do
    if known[key] == nil then mistake.unknown(what, key, known) end
  end
end

return mistake
