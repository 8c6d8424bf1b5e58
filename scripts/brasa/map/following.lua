-- Moves an entity along a list of points.

local entities = require("brasa.entities")
local mistake = require("brasa.mistake")
local timing = require("brasa.timing")

local function check_amount(what, value)
  if type(value) ~= "number" or not (value >= 0 and value < math.huge) then
    mistake.wrong(what, "a finite number that is 0 or more", value)
  end
end

---@param entity brasa.Entity
---@param path? { x: number, y: number }[]
---@param speed number
---@param within number
---@return boolean arrived
return function(entity, path, speed, within)
  entities.slot_of(entity)
  check_amount("argument 'speed' of entity:follow_path", speed)
  check_amount("argument 'within' of entity:follow_path", within)
  if path ~= nil then mistake.expect("argument 'path' of entity:follow_path", "table", path) end
  local step = path and rawequal(entity.followed_path, path) and entity.followed_step or 1
  while path and path[step] and entity:distance_to(path[step]) <= within do
    step = step + 1
  end
  local arrived, x, y, left = path ~= nil and not path[step], entity.x, entity.y, speed * timing.dt
  -- What is left of a tick's travel at one point goes towards the next, so that the speed is even.
  while path and path[step] and left > 0 do
    local point = path[step]
    entity:distance_to(point) -- checks it
    local distance = math.sqrt((point.x - x) ^ 2 + (point.y - y) ^ 2)
    local share = distance > left and left / distance or 1
    x, y, left = x + (point.x - x) * share, y + (point.y - y) * share, left - distance
    if share == 1 then step = step + 1 end
  end
  entity.vx, entity.vy = (x - entity.x) * timing.rate, (y - entity.y) * timing.rate
  entity.followed_path, entity.followed_step = path, step
  return arrived
end
