-- Reads one map of a Tiled world. As with an LDtk level, its top-left corner becomes 0, 0.

local files = require("brasa.files")
local levels = require("brasa.map.levels")
local mistake = require("brasa.mistake")
local reading = require("brasa.map.reading")
local tiled = require("brasa.map.tiled")

---@class brasa.map.tiled.world
local world = {}

-- More repeats could take for ever to fail on a long name.
local REPEAT_LIMIT, PATTERN_LIMIT = 8, 64
local SETS = { d = "%d", D = "%D", s = "%s", S = "%S", w = "[%w_]" }

---A regular expression as a Lua pattern, if it has no more than characters, sets, simple repeats and groups.
---@param expression string
---@return string
local function as_pattern(expression)
  local function refuse(what) mistake.raise("the pattern %s cannot be read: %s", mistake.describe(expression), what) end
  local pattern, at, repeats, repeatable = "", 1, 0, false
  while at <= #expression do
    local token = expression:match("^\\.", at) or expression:match("^%[[^]\\%%[]+%]", at) or expression:sub(at, at)
    local is_repeat, escaped = token:find("^[*+?]$"), token:match("^\\(.)")
    if
      token:find("^[{|[\\]$")
      or (is_repeat and not repeatable)
      or (escaped and escaped:find("%w") and not SETS[escaped])
    then
      refuse(("it has '%s' at character %d"):format(token, at))
    end
    at, repeats, repeatable = at + #token, repeats + (is_repeat and 1 or 0), not token:find("^[*+?()^$]$")
    pattern = pattern .. (SETS[escaped] or escaped and "%" .. escaped or token:gsub("^[%%%]-]$", "%%%0"))
  end
  if repeats > REPEAT_LIMIT then refuse(("it has over %d repeats"):format(REPEAT_LIMIT)) end
  return pattern
end

---@param file brasa.MapFile
---@return brasa.MapLevel
local function level_at(file, reference, x, y, w, h)
  local path = reading.path(file, reference)
  local name, world_name = path:gsub("^.*/", ""):gsub("%.%w+$", ""), file.path:match("([^/]*)%.%w+$")
  if w <= 0 or h <= 0 then
    w, h = tiled.measure(reading.file(path))
    reading.place = file.path
  end
  return { name = name, id = path, world = world_name, x = x, y = y, w = w, h = h, depth = 0 }
end

---Adds the files beside the world whose names say where they lie.
---@param file brasa.MapFile
---@param list brasa.MapLevel[]
local function add_matches(file, node, list)
  local expression = reading.string(node, "regexp")
  local pattern, step_x, step_y =
    as_pattern(expression), reading.number(node, "multiplierX", 1), reading.number(node, "multiplierY", 1)
  local w, h = reading.number(node, "mapWidth", math.abs(step_x)), reading.number(node, "mapHeight", math.abs(step_y))
  for _, name in ipairs(files.list(file.path:match("^.*/"))) do
    local ok, column, row = pcall(string.match, name, pattern)
    if not ok or (column and not row) then
      mistake.raise("the pattern %s needs two groups, for x and y", mistake.describe(expression))
    end
    if column and not name:find("/$") then
      local place = { x = column, y = row }
      local x = reading.number(place, "x") * step_x + reading.number(node, "offsetX", 0)
      local y = reading.number(place, "y") * step_y + reading.number(node, "offsetY", 0)
      table.insert(list, level_at(file, name, x, y, w, h))
    end
  end
end

---@param map brasa.MapBuilder
---@param file brasa.MapFile
---@param options brasa.MapOptions
function world.read(map, file, options)
  local root, list = reading.json(file, "data"), {}
  for index, node in ipairs(reading.list(root, "maps")) do
    local x, y = reading.number(node, "x", 0), reading.number(node, "y", 0)
    local w, h = reading.number(node, "width", 0), reading.number(node, "height", 0)
    list[index] = level_at(file, reading.string(node, "fileName"), x, y, w, h)
  end
  local patterns = reading.list(root, "patterns")
  if #patterns > PATTERN_LIMIT then mistake.raise("it has over %d patterns", PATTERN_LIMIT) end
  for _, node in ipairs(patterns) do
    add_matches(file, node, list)
  end
  local chosen = list[levels.choose(list, options)]
  tiled.read(map, reading.file(chosen.id))
  map.extras = { level = chosen, levels = list, neighbours = levels.touching(list, chosen) }
end

return world
