-- What the properties `solid`, `one_way` and `trigger` mean for a tile and its shapes.

local merge = require("brasa.map.merge")
local mistake = require("brasa.mistake")
local reading = require("brasa.map.reading")

---@class brasa.map.outlines
local outlines = {}

---@class brasa.MapShape
---@field points { x: number, y: number }[]
---@field open? boolean A line, not a polygon.
---@field properties? table Which override the tile's.

local LINE_THICKNESS = 1

local function flag(properties, name)
  if properties[name] == nil or properties[name] == "" then return nil end
  return reading.boolean(properties, name, false)
end

---@param properties table
---@param shaped boolean Whether a shape was drawn, which is solid unless it says otherwise.
---@return boolean solid, boolean one_way, string trigger
local function behaviour(properties, shaped)
  local trigger, one_way, solid = properties.trigger, flag(properties, "one_way") or false, flag(properties, "solid")
  if type(trigger) == "table" or type(trigger) == "function" then mistake.wrong("'trigger'", "a name", trigger) end
  trigger = trigger == true and "trigger" or tostring(trigger or "")
  if solid == nil then solid = shaped and trigger == "" end
  return solid or one_way, one_way, trigger
end

---Whether these properties ask for any collision.
---@param properties table
---@return boolean
function outlines.acts(properties)
  local solid, _, trigger = behaviour(properties, false)
  return solid or trigger ~= ""
end

---@param shape brasa.MapShape
---@return number[][]
local function polygons_of(shape)
  local points, polygons = shape.points, { {} }
  for index, point in ipairs(points) do
    local from = points[index - 1]
    if not shape.open then
      polygons[1][index * 2 - 1], polygons[1][index * 2] = point.x, point.y
    elseif from then -- a line becomes a thin band below it, or to its right
      local steep = math.abs(point.y - from.y) > math.abs(point.x - from.x)
      local x, y = steep and LINE_THICKNESS or 0, steep and 0 or LINE_THICKNESS
      polygons[index - 1] = { from.x, from.y, point.x, point.y, point.x + x, point.y + y, from.x + x, from.y + y }
    end
  end
  return polygons
end

---Gives a tile its collision: that of its shapes, or of its whole cell if it has none.
---@param map brasa.host.Tilemap
---@param number integer
---@param properties table
---@param shapes? brasa.MapShape[]
function outlines.add(map, number, properties, shapes)
  if not shapes or #shapes == 0 then
    -- One that says it is not solid gets an outline too, which keeps its layer's from standing in.
    if properties.solid ~= nil or outlines.acts(properties) then
      map:add_outline(number, {}, behaviour(properties, false))
    end
    return
  end
  for _, shape in ipairs(shapes) do
    for _, polygon in ipairs(polygons_of(shape)) do
      if #polygon > 0 then map:add_outline(number, polygon, behaviour(merge(properties, shape.properties), true)) end
    end
  end
end

return outlines
