-- Drawing what lies under a long curve, as ground and water do. Only the part that the cameras see is made into a mesh.

local camera = require("brasa.camera")
local entities = require("brasa.entities")
local meshes = require("brasa.meshes")
local stages = require("brasa.scenes.stages")

---@class brasa.ribbons
local ribbons = {}

local abs, floor, min, max = math.abs, math.floor, math.min, math.max

---A mesh has a power of two of columns. Seen from farther away than the most allow, points are skipped.
local FEWEST_COLUMNS, MOST_COLUMNS = 32, 2048

---The mesh reaches this far above the curve, for a shader to make a smooth edge in.
local MARGIN = 8

---The range of x that holds all that a scene's cameras show of a layer.
---@param scene brasa.Scene
---@param layer brasa.Layer
---@return number left
---@return number right
local function visible_span(scene, layer)
  local share = type(scene.parallax) == "table" and scene.parallax[layer] or 1
  if type(share) == "table" then share = share[1] end
  local left, right, cameras = math.huge, -math.huge, stages.of(scene).cameras
  for index = 1, #cameras do
    local x, _, zoom, angle = camera.view(cameras[index])
    local _, _, width, height = camera.viewport(cameras[index])
    local centre = width / 2 + (x - width / 2) * (tonumber(share) or 1)
    local reach = (abs(math.cos(angle)) * width + abs(math.sin(angle)) * height) / 2 / zoom + 1
    left, right = min(left, centre - reach), max(right, centre + reach)
  end
  return left, right
end

---@param columns integer
---@return brasa.Mesh
local function new_mesh(columns)
  local vertices = {}
  for index = 1, columns * 2 + 2 do
    vertices[index] = { 0, 0 }
  end
  return (meshes.new { mode = "strip", vertices = vertices })
end

---An entity's mesh among those of one size. It inherits that of one that has died.
local function mesh_of(entity, kept, columns)
  local free = #kept + 1
  for index = 1, #kept do
    if kept[index].owner == entity then return kept[index].mesh end
    if not entities.is_alive(kept[index].owner) then free = index end
  end
  kept[free] = { owner = entity, mesh = kept[free] and kept[free].mesh or new_mesh(columns) }
  return kept[free].mesh
end

---@class brasa.Ribbon
---@field x number Of point 0.
---@field step number From one point to the next.
---@field last integer The number of the last point.
---@field bottom number
---@field top fun(ribbon: brasa.Ribbon, point: integer): number The curve's y.
---@field meshes table<integer, { owner: brasa.Entity, mesh: brasa.Mesh }[]> By columns. Empty it when a game ends.

---Draws with the current shader, whose `uv` is the distance from the left end and the depth under the curve.
---@param entity brasa.Entity
---@param ribbon brasa.Ribbon
function ribbons.draw(entity, ribbon)
  local left, right = visible_span(entity.scene, entity.layer)
  local first = max(floor((left - ribbon.x) / ribbon.step), 0)
  local last = min(floor((right - ribbon.x) / ribbon.step) + 1, ribbon.last)
  if first >= last then return end
  local columns = max(2 ^ math.ceil(math.log(last - first + 1, 2)), FEWEST_COLUMNS)
  local stride = columns > MOST_COLUMNS and columns * 2 / MOST_COLUMNS or 1
  columns, first = min(columns, MOST_COLUMNS), first - first % stride

  ribbon.meshes[columns] = ribbon.meshes[columns] or {}
  local mesh, origin = mesh_of(entity, ribbon.meshes[columns], columns), first * ribbon.step
  for column = 0, columns do
    local point = min(first + column * stride, last)
    local along, y = point * ribbon.step, ribbon.top(ribbon, point)
    mesh:set_vertex(column * 2 + 1, along - origin, y - MARGIN, along, -MARGIN)
    mesh:set_vertex(column * 2 + 2, along - origin, max(ribbon.bottom, y), along, max(ribbon.bottom - y, 0))
  end
  mesh:draw(ribbon.x + origin, 0)
end

return ribbons
