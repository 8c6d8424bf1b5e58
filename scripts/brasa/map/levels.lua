-- The levels of an LDtk project or the maps of a Tiled world: choosing one, and finding those beside it.

local merge = require("brasa.map.merge")
local mistake = require("brasa.mistake")

---@class brasa.map.levels
local levels = {}

---A level of an LDtk project, or a map of a Tiled world.
---@class brasa.MapLevel
---@field name string
---@field id string
---@field world string
---@field x number Where it lies in its world.
---@field y number
---@field w number
---@field h number
---@field depth integer
---@field side? string Of a neighbour: "left", "right", "top", "bottom", a corner such as "top_left", "below", "above" or "over".

---By row and column around a level.
local SIDES =
  { { "top_left", "top", "top_right" }, { "left", "over", "right" }, { "bottom_left", "bottom", "bottom_right" } }

---The place in the list of the level that the options name.
---@param list brasa.MapLevel[]
---@param options brasa.MapOptions
---@return integer index
function levels.choose(list, options)
  local names, worlds, wanted = {}, {}, options.level or 1
  for index, level in ipairs(list) do
    worlds[level.world] = true
    if (options.world or level.world) == level.world then
      table.insert(names, level.name)
      if wanted == level.name or wanted == level.id or wanted == #names then return index end
    end
  end
  if options.world and not worlds[options.world] then mistake.unknown("world", options.world, worlds) end
  if type(wanted) == "number" then mistake.raise("there is no level %s: it has %d", wanted, #names) end
  mistake.unknown("level", wanted, names)
  return 0
end

---Whether a span ends where another starts (1), overlaps it (2) or starts where it ends (3).
---@return integer? part None if there is a gap.
local function meeting(start, size, other_start, other_size)
  if start + size < other_start or start > other_start + other_size then return nil end
  return start + size == other_start and 1 or start == other_start + other_size and 3 or 2
end

---The levels of the same world that touch this one, each with its `side`.
---@param list brasa.MapLevel[]
---@param level brasa.MapLevel
---@return brasa.MapLevel[]
function levels.touching(list, level)
  local found = {}
  for _, other in ipairs(list) do
    local column, row = meeting(other.x, other.w, level.x, level.w), meeting(other.y, other.h, level.y, level.h)
    if column and row and other ~= level and other.world == level.world then
      table.insert(found, merge(other, { side = SIDES[row][column] }))
    end
  end
  return found
end

return levels
