-- What the readers of map files share: saying where a fault lies, typed fields, and the files that a map refers to.

local assets = require("brasa.assets")
local files = require("brasa.files")
local images = require("brasa.images")
local json = require("brasa.json")
local map_text = require("brasa.host.map_text")
local mistake = require("brasa.mistake")

---@class brasa.map.reading
---@field place? string What is being read, such as "level.tmx:12". It goes before the message of any error.
local reading = {}

---One file.
---@class brasa.MapFile
---@field path string
---@field text string
---@field classes? table<string, brasa.TiledClass> Those of its Tiled project.

local NONE = {}
local TRUTHS = { [true] = true, [false] = false, ["1"] = true, ["0"] = false, ["true"] = true, ["false"] = false }
TRUTHS[1], TRUTHS[0] = true, false

---Calls `action`, and raises its error again with the place at which it arose. `undo` runs before that.
---@param action fun()
---@param undo? fun()
function reading.guard(action, undo)
  local outer = reading.place
  reading.place = nil
  local ok, problem = pcall(action)
  local place, line = reading.place, mistake.place()
  reading.place = outer
  if ok then return end
  if undo then undo() end
  problem = tostring(problem)
  if problem:sub(1, #line) == line then problem = problem:sub(#line + 1) end
  problem = (place and place .. ": " or "") .. problem
  -- In `brasa view` paths start from the root, and no game is to blame.
  error((files.root() == "/" and "/" or line) .. problem, 0)
end

---@param key any
---@param expected string
---@param value any
local function wrong(key, expected, value) mistake.wrong(("'%s'"):format(key), expected, value) end

---A field that is a number, or the text of one. Without a default it must be there.
---@param node table
---@param key any
---@param default? number
---@return number
function reading.number(node, key, default)
  local value = node[key]
  if value == nil and default then return default end
  local number = tonumber(value)
  if not number or not (math.abs(number) < 1e14) then wrong(key, "a number", value) end
  return number --[[@as number]]
end

---@param node table
---@param key any
---@param default? integer
---@param lowest? integer 0 by default.
---@param highest? integer
---@return integer
function reading.whole(node, key, default, lowest, highest)
  local number = reading.number(node, key, default)
  lowest, highest = lowest or 0, highest or 2 ^ 31 - 1
  if number % 1 ~= 0 or number < lowest or number > highest then
    wrong(key, ("a whole number from %d to %d"):format(lowest, highest), number)
  end
  return number
end

---@param node table
---@param key any
---@param default? string
---@return string
function reading.string(node, key, default)
  local value = node[key]
  if value == nil then value = default end
  if type(value) ~= "string" then wrong(key, "a string", value) end
  return value --[[@as string]]
end

---@param node table
---@param key any
---@param default boolean
---@return boolean
function reading.boolean(node, key, default)
  if node[key] == nil then return default end
  local truth = TRUTHS[node[key]]
  if truth == nil then wrong(key, "true or false", node[key]) end
  return truth == true
end

---A field that is a table, or an empty one if it is absent.
---@param node table
---@param key any
---@return table
function reading.table(node, key)
  if node[key] == nil then return NONE end
  if type(node[key]) ~= "table" then wrong(key, "an object", node[key]) end
  return node[key]
end

---A field that is a list of tables, or an empty one if it is absent.
---@param node table
---@param key any
---@return table[]
function reading.list(node, key)
  local list = node[key]
  if list == nil then return NONE end
  if not json.is_list(list) then wrong(key, "a list", list) end
  for _, item in ipairs(list) do
    if type(item) ~= "table" then wrong(key, "a list of objects", item) end
  end
  return list
end

---What a field's name stands for among `choices`.
---@generic T
---@param node table
---@param key string
---@param choices table<string, T>
---@param default? string
---@return T
function reading.choice(node, key, choices, default)
  local name = reading.string(node, key, default)
  if choices[name] == nil then mistake.unknown(key, name, choices) end
  return choices[name]
end

---The path of what a file refers to, from the game's folder.
---@param file brasa.MapFile
---@param reference string
---@return string
function reading.path(file, reference)
  reference = reference:gsub("\\", "/")
  if reference:find("^/") or reference:find("^%a:") then
    -- Only `brasa view`, whose folder is the root, can follow one of these.
    return files.root() == "/" and reference:gsub("^/+", "") or reference
  end
  local parts = {}
  for part in ((file.path:match("^.*/") or "") .. reference):gmatch("[^/]+") do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      table.remove(parts)
    elseif part ~= "." then
      table.insert(parts, part)
    end
  end
  return table.concat(parts, "/")
end

---Reads a file that the map is made from, so that saving it reloads the map.
---@param path string
---@return brasa.MapFile
function reading.file(path)
  assets.depend(path)
  path = files.find(path)
  return { path = path, text = files.read(path) }
end

---@param path string
---@param transparent? string
---@return brasa.Image
function reading.image(path, transparent)
  assets.depend(path) -- its size decides how its tiles are numbered
  return images.load(path, transparent)
end

---Whether a file holds JSON, not XML, whatever its name.
---@param file brasa.MapFile
---@return boolean
function reading.is_json(file) return file.text:find("^[\239\187\191%s]*[{[/]") ~= nil end

---A JSON file's object. The values of `key` stay in its text, and `KEY@` holds their `{ start, size }` there.
---@param file brasa.MapFile
---@param key string
---@return table
function reading.json(file, key)
  reading.place = nil
  local root = json.decode(map_text.lift_json(file.text, key), file.path)
  reading.place = file.path
  if not json.is_object(root) then mistake.wrong("contents", "a JSON object", root) end
  return root
end

---The text that holds a node's cells, and where they lie in it.
---@param file brasa.MapFile
---@param node table
---@param key string
---@return string text, integer start, integer size
---@return boolean listed Whether they are a list of numbers in JSON.
function reading.cells(file, node, key)
  if node[key .. "@"] then
    local lifted = reading.table(node, key .. "@")
    local start, size = reading.whole(lifted, 1), reading.whole(lifted, 2)
    local opening = file.text:sub(start + 1, start + 1)
    local brackets = (opening == "[" or opening == '"') and 1 or 0
    return file.text, start + brackets, size - brackets * 2, opening == "["
  end
  local listed, numbers = type(node[key]) == "table", {}
  for index = 1, listed and #node[key] or 0 do
    numbers[index] = reading.whole(node[key], index, nil, 0, 2 ^ 32 - 1)
  end
  local text = listed and table.concat(numbers, ",") or reading.string(node, key, "")
  return text, 0, #text, listed
end

return reading
