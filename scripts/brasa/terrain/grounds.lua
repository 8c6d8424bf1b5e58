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
---@field top number Downward from the entity's `y`, like `bottom`.
---@field bottom number
---@field solid? brasa.host.Ground
---@field x number Where `solid` was put.
---@field y number

---@class brasa.Stage
---@field ground_edits? integer Goes up whenever a terrain is reshaped or moved.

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

local CHECKS = ranges {
  { 0.01, 1e8, "width", "step", "depth", "wavelength" },
  { 0, 1e8, "amplitude", "map_height" },
  { 0, 1, "roughness" },
  { 0, 12, "octaves" },
}

---What is wrong with a terrain's values, if anything is.
---@param shape table<string, any>
---@return string?
function grounds.check(shape)
  for _, name in ipairs(SHAPING) do
    local problem = CHECKS[name] and CHECKS[name](shape[name])
    if problem then return problem end
  end
  local limit = types.GROUND_COLUMN_LIMIT
  if shape.width / shape.step > limit then return ("'width' must be at most %d times 'step'"):format(limit) end
  if shape.map ~= "" then heights.map(shape.map) end
  return (select(2, heights.points(shape.points)))
end

---@param ground brasa.Ground
---@param x number
---@return number? y
---@return number? slope
local function surface(ground, x)
  if x < ground.x or x > ground.x + ground.shape.width then return nil, nil end
  local list, place = ground.heights, (x - ground.x) / ground.step
  local column = math.min(math.floor(place), #list - 2)
  local fall = list[column + 1] - list[column + 2]
  return ground.y - list[column + 1] + fall * (place - column), fall / ground.step
end

---The y of the surface's highest point between two x, or infinity if it is not there.
---@param ground brasa.Ground
local function peak(ground, left, right)
  local y = math.min(surface(ground, left) or math.huge, surface(ground, right) or math.huge)
  local first, last = math.ceil((left - ground.x) / ground.step), math.floor((right - ground.x) / ground.step)
  for point = math.max(first, 0), math.min(last, #ground.heights - 1) do
    y = math.min(y, ground.y - ground.heights[point + 1])
  end
  return y
end

---Notes a change of the ground, and puts back on the surface the bodies that it would bury.
---@param slot integer
---@param old brasa.Ground
---@param new brasa.Ground
local function follow_edit(slot, old, new)
  local scene = entities.at(slot).scene
  local stage = stages.of(scene)
  stage.ground_edits = (stage.ground_edits or 0) + 1
  if not (old.solid and new.solid) then return end
  for _, entity in ipairs(scene:query_rect(new.x, new.y + new.top, new.shape.width, new.bottom - new.top)) do
    local body = entity.body
    if body and body.type == "dynamic" and not body.trigger then
      local left, right, foot = entity.x - body.w / 2, entity.x + body.w / 2, entity.y + body.h / 2
      local y = peak(new, left, right)
      if foot > y and foot < peak(old, left, right) + 0.01 then entity.y = y - body.h / 2 end
    end
  end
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
  ground.columns = shape.map ~= "" and heights.map(shape.map).columns or nil
  ground.top, ground.bottom = math.huge, -math.huge
  for index = 1, #list do
    ground.top, ground.bottom = math.min(ground.top, -list[index]), math.max(ground.bottom, shape.depth - list[index])
  end
  local old = built[slot]
  grounds.release(slot)
  if shape.solid then
    local world = stages.of(entity.scene).world
    ground.solid = host.create(world, list, step, shape.depth, ground.x, ground.y, FIRST_OWNER + slot)
    tiles.owners[FIRST_OWNER + slot] = entity
  end
  built[slot] = ground
  if old then follow_edit(slot, old, ground) end
  return ground
end

---A terrain's ground, brought up to date.
---@param slot integer
---@return brasa.Ground
function grounds.of(slot)
  local ground, x, y = built[slot], motions[slot].x, motions[slot].y
  if not (ground and is_current(ground, slot)) then return (build(slot)) end
  if ground.x ~= x or ground.y ~= y then
    local old = setmetatable({ x = ground.x, y = ground.y }, { __index = ground })
    ground.x, ground.y = x, y
    if ground.solid then ground.solid:place(x, y) end
    follow_edit(slot, old, ground)
  end
  return ground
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
  if only ~= nil then return surface(grounds.of(grounds.slot_of(only)), x) end
  local top, top_slope
  for index = 1, count do
    if terrain.solid[slots[index]] then
      local y, slope = surface(grounds.of(slots[index]), x)
      if y and not (top and top <= y) then
        top, top_slope = y, slope
      end
    end
  end
  return top, top_slope
end

function grounds.reset() built = {} end

return grounds
