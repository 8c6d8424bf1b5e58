-- What is built from each terrain's fields: its heights and its solid ground. It follows them however they were written.

local components = require("brasa.components")
local entities = require("brasa.entities")
local heights = require("brasa.terrain.heights")
local host = require("brasa.host.ground")
local mistake = require("brasa.mistake")
local ranges = require("brasa.plugin.ranges")
local scenes = require("brasa.scenes")
local stages = require("brasa.scenes.stages")
local tiles = require("brasa.physics.tiles")
local types = require("brasa.host.types")

---@class brasa.Ground
---@field shape table<string, any> The fields that it was built from.
---@field columns? number[] Those of the height map that it was built from.
---@field heights number[] Upward from the entity's `y`.
---@field step number
---@field bottom number Downward from the entity's `y`.
---@field solid? brasa.host.Ground
---@field x number Where `solid` was put.
---@field y number

---@class brasa.terrain.grounds
local grounds = {}

local terrain, motions = components.handle("terrain"), require("brasa.host.entities").motions()

-- stylua: ignore
local SHAPING = {
  "width", "step", "depth", "seed", "amplitude", "wavelength", "octaves", "roughness", "points", "map", "map_height",
  "solid",
}

---Maps number their grids from 1.
local FIRST_OWNER = 2 ^ 31

---@type table<integer, brasa.Ground>
local built = {}

---@param slot integer
function grounds.release(slot)
  if built[slot] and built[slot].solid then built[slot].solid:destroy() end
  built[slot], tiles.owners[FIRST_OWNER + slot] = nil, nil
end

---@param ground brasa.Ground
---@param slot integer
local function is_current(ground, slot)
  local shape = ground.shape
  for index = 1, #SHAPING do
    if shape[SHAPING[index]] ~= terrain[SHAPING[index]][slot] then return false end
  end
  return not ground.columns or ground.columns == heights.map(shape.map).columns
end

local check_ranges = ranges {
  { 0.01, 1e8, "width", "step", "depth", "wavelength" },
  { 0, 1e8, "amplitude", "map_height" },
  { 0, 1, "roughness" },
  { 0, 12, "octaves" },
}

---What is wrong with a terrain's values, if anything is.
---@param shape table<string, any>
---@return string?
function grounds.check(shape)
  local problem = check_ranges(shape)
  if problem then return problem end
  local limit = types.GROUND_COLUMN_LIMIT
  if shape.width / shape.step > limit then return ("'width' must be at most %d times 'step'"):format(limit) end
  if shape.map ~= "" then heights.map(shape.map) end
  return (select(2, heights.points(shape.points)))
end

---@param slot integer
---@return brasa.Ground
local function build(slot)
  local entity, shape = entities.at(slot), {}
  for _, name in ipairs(SHAPING) do
    shape[name] = terrain[name][slot]
  end
  local problem = grounds.check(shape)
  if problem then mistake.raise("bad terrain: %s", problem) end
  local list, step = heights.generate(shape)
  local ground = { shape = shape, heights = list, step = step, x = motions[slot].x, y = motions[slot].y }
  ground.columns, ground.bottom = shape.map ~= "" and heights.map(shape.map).columns or nil, -math.huge
  for index = 1, #list do
    ground.bottom = math.max(ground.bottom, shape.depth - list[index])
  end
  grounds.release(slot)
  if shape.solid then
    local world = stages.of(entity.scene).world
    ground.solid = host.create(world, list, step, shape.depth, ground.x, ground.y, FIRST_OWNER + slot)
    tiles.owners[FIRST_OWNER + slot] = entity
  end
  built[slot] = ground
  return ground
end

---A terrain's ground, brought up to date.
---@param slot integer
---@return brasa.Ground
function grounds.of(slot)
  local ground, place = built[slot], motions[slot]
  if not (ground and is_current(ground, slot)) then return (build(slot)) end
  if ground.x ~= place.x or ground.y ~= place.y then
    ground.x, ground.y = place.x, place.y
    if ground.solid then ground.solid:place(ground.x, ground.y) end
  end
  return ground
end

---@param slot integer
---@param x number
---@return number? y
---@return number? slope
local function surface(slot, x)
  local ground = grounds.of(slot)
  if x < ground.x or x > ground.x + ground.shape.width then return nil, nil end
  local list, place = ground.heights, (x - ground.x) / ground.step
  local column = math.min(math.floor(place), #list - 2)
  local fall = list[column + 1] - list[column + 2]
  return ground.y - list[column + 1] + fall * (place - column), fall / ground.step
end

---The slot of an entity that must be a terrain.
---@param entity brasa.Entity
---@return integer
function grounds.slot_of(entity)
  if not (entities.is_entity(entity) and components.has(entity, "terrain")) then
    mistake.wrong("terrain", "a living entity with the component 'terrain'", entity)
  end
  return entities.slot_of(entity) --[[@as integer]]
end

---@param scene brasa.Scene
---@param x number
---@param only? brasa.Entity
---@return number? y
---@return number? slope
function grounds.highest(scene, x, only)
  local slots, count = scenes.Scene.query(scene, "terrain"):slots()
  if only ~= nil then return surface(grounds.slot_of(only), x) end
  local top, top_slope
  for index = 1, count do
    if terrain.solid[slots[index]] then
      local y, slope = surface(slots[index], x)
      if y and not (top and top <= y) then
        top, top_slope = y, slope
      end
    end
  end
  return top, top_slope
end

function grounds.reset() built = {} end

return grounds
