-- Meshes as a game sees them.

local assets = require("brasa.assets")
local color = require("brasa.color")
local host = require("brasa.host.mesh")
local mistake = require("brasa.mistake")
local types = require("brasa.host.types")

---@class brasa.meshes
local meshes = {}

---@class brasa.host.Mesh
local Mesh = types.classes.Mesh

---@alias brasa.Mesh brasa.host.Mesh

---@class brasa.MeshDefinition
---@field vertices any[][] Each is `{ x, y, [u, v, color] }`.
---@field indices? integer[] The numbers of the vertices, in the order in which they are joined; all of them by default.
---@field mode? "triangles"|"strip"|"fan" How they are joined; "triangles" by default.
---@field image? brasa.Image

local PARTS = { vertices = true, indices = true, mode = true, image = true }
local MODES = { triangles = true, strip = true, fan = true }

---@param image? brasa.Image
---@param what string
---@return integer
local function number_of(image, what)
  if image == nil then return 0 end
  if getmetatable(image) ~= types.classes.Image then mistake.wrong(what, "an image", image) end
  return image[1]
end

---@param order integer[]
---@param mode string
---@return integer[]
local function triangles(order, mode)
  if mode == "triangles" then return order end
  local corners = {}
  for last = 3, #order do
    local place = (last - 3) * 3
    corners[place + 1] = order[mode == "fan" and 1 or last - 2]
    corners[place + 2], corners[place + 3] = order[last - 1], order[last]
  end
  return corners
end

---Sets a vertex: its place, the point of the image that it shows, from 0 to 1, and its colour.
---@param index integer
---@param x number
---@param y number
---@param u? number
---@param v? number
---@param tint? brasa.Color
function Mesh:set_vertex(index, x, y, u, v, tint)
  host.place(self, index, x, y, u or 0, v or 0, color.pack(tint or "#fff", "colour of a vertex"))
end

---Makes the mesh show another image, or none.
---@param image? brasa.Image
function Mesh:set_image(image) host.dress(self, number_of(image, "image of a mesh")) end

local function fill(mesh, definition)
  mesh:set_image(definition.image)
  for index = 1, #definition.vertices do
    local vertex = definition.vertices[index]
    if type(vertex) ~= "table" or type(vertex[1]) ~= "number" or type(vertex[2]) ~= "number" then
      mistake.wrong(("vertex %d of the mesh"):format(index), "{ x, y, [u, v, color] }", vertex)
    end
    mesh:set_vertex(index, vertex[1], vertex[2], vertex[3], vertex[4], vertex[5])
  end
end

---Gives the mesh that an earlier run of this top level made from the same definition, if there is one.
---@param mesh brasa.Mesh
---@param definition brasa.MeshDefinition
---@param corners integer[]
---@return brasa.Mesh
local function made_before(mesh, definition, corners)
  local parts = { "mesh", number_of(definition.image, "image"), table.concat(corners, ",") }
  for index = 1, #definition.vertices do
    local x, y, u, v, tint = unpack(definition.vertices[index], 1, 5)
    parts[#parts + 1] = ("%a %a %a %a %.0f"):format(x, y, u or 0, v or 0, color.pack(tint or "#fff", "colour"))
  end
  return (assets.made(mesh, table.concat(parts, " "), host.check))
end

---@param definition brasa.MeshDefinition
---@return brasa.Mesh
function meshes.new(definition)
  mistake.expect("argument of gfx.new_mesh", "table", definition)
  mistake.check_keys("part of a mesh", definition, PARTS)
  local vertices, order, mode = definition.vertices, definition.indices or {}, definition.mode or "triangles"
  mistake.expect("'vertices' of a mesh", "table", vertices)
  mistake.expect("'indices' of a mesh", "table", order)
  if not MODES[mode] then mistake.unknown("mode", mode, MODES) end
  for index = 1, definition.indices and 0 or #vertices do
    order[index] = index
  end
  local corners = triangles(order, mode)
  local mesh = host.create(#vertices, corners)
  local ok, problem = pcall(fill, mesh, definition)
  if ok then return assets.is_top_level() and made_before(mesh, definition, corners) or mesh end
  mesh:release()
  error(problem, 0)
end

---@param image? brasa.Image
function meshes.cover(image) host.cover(number_of(image, "argument 'image' of gfx.cover")) end

return meshes
