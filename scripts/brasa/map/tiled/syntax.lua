-- Reads any of Tiled's files into the shape that its JSON has, so that their meaning is written once. The values that
-- come from XML stay strings, and each node has its "@line".

local map_text = require("brasa.host.map_text")
local mistake = require("brasa.mistake")
local reading = require("brasa.map.reading")
local xml = require("brasa.xml")

---@class brasa.map.tiled.syntax
local syntax = {}

---What each element does to the node of its parent.
---@type table<string, fun(parent: table, element: brasa.Element, parent_name: string)>
local READERS = {}

---@param element brasa.Element
---@return table
local function convert(element)
  local node = element.attributes --[[@as table]]
  node["@line"] = element.line
  for _, child in ipairs(element) do
    if READERS[child.name] then READERS[child.name](node, child, element.name) end
  end
  return node
end

local function append(parent, key, node)
  if type(parent[key]) ~= "table" then parent[key] = {} end
  table.insert(parent[key], node)
end

for name, kind in pairs { layer = "tilelayer", objectgroup = "objectgroup", imagelayer = "imagelayer", group = "group" } do
  READERS[name] = function(parent, element, parent_name)
    local layer = convert(element)
    layer.type = kind
    if parent_name ~= "tile" then return append(parent, "layers", layer) end
    parent.objectgroup = layer
  end
end

for name, key in pairs { tileset = "tilesets", object = "objects" } do
  READERS[name] = function(parent, element, parent_name)
    if parent_name ~= "template" then return append(parent, key, convert(element)) end
    parent[name] = convert(element)
  end
end

for _, name in ipairs { "ellipse", "point", "capsule" } do
  READERS[name] = function(parent) parent[name] = true end
end

for _, name in ipairs { "polygon", "polyline" } do
  READERS[name] = function(parent, element)
    local points = {}
    for pair in (element.attributes.points or ""):gmatch("%S+") do
      local x, y = pair:match("^([^,]*),?(.*)$")
      table.insert(points, { x = x, y = y })
    end
    parent[name] = points
  end
end

function READERS.tile(parent, element) append(parent, "tiles", convert(element)) end

for _, name in ipairs { "tileoffset", "grid" } do
  READERS[name] = function(parent, element) parent[name] = element.attributes end
end

function READERS.frame(parent, element) append(parent, "frames", element.attributes) end

function READERS.animation(parent, element) parent.animation = convert(element).frames end

function READERS.text(parent, element)
  parent.text = element.attributes
  parent.text.text = element.text
end

function READERS.image(parent, element)
  parent.image, parent.transparentcolor = element.attributes.source, element.attributes.trans
  parent["@embedded"] = not parent.image and element[1] and convert(element) or nil
end

function READERS.properties(parent, element) parent.properties = convert(element).properties end

for name, key in pairs { property = "properties", item = "items" } do
  READERS[name] = function(parent, element)
    local property = convert(element)
    if property.type == "list" then property.value = property.items or {} end
    if property.type ~= "class" then property.value = property.value or element.text end
    append(parent, key, property)
  end
end

---@param node table
---@param element brasa.Element
local function read_cells(node, element)
  local start, size = element.text:match("^@(%d+),(%d+)$")
  if start then
    node["data@"] = { start, size }
  elseif element[1] then
    node.data = {}
    for index, tile in ipairs(element) do
      node.data[index] = tile.attributes.gid or 0
    end
  else
    node.data = element.text
  end
end

function READERS.data(layer, element)
  layer.encoding, layer.compression = element.attributes.encoding or "xml", element.attributes.compression
  if not element[1] or element[1].name ~= "chunk" then return read_cells(layer, element) end
  for _, child in ipairs(element) do
    local chunk = child.attributes --[[@as table]]
    chunk["@line"] = child.line
    read_cells(chunk, child)
    append(layer, "chunks", chunk)
  end
end

---Says that a node is being read.
---@param file brasa.MapFile
---@param node table
---@param what? string Such as "layer 'Ground'".
function syntax.at(file, node, what)
  local line = type(node["@line"]) == "number" and ":" .. node["@line"] or ""
  reading.place = file.path .. line .. (what and ": " .. what or "")
end

---The root of a file, which must be of this type.
---@param file brasa.MapFile
---@param expected "map"|"tileset"|"template"
---@return table
function syntax.parse(file, expected)
  local root, found
  if reading.is_json(file) then
    root = reading.json(file, "data")
    found = root.type or (expected == "map" and not root.layers and "JSON file of another kind") or expected
  else
    reading.place = nil
    local element = xml.parse(map_text.lift_xml(file.text), file.path)
    root, found = convert(element), element.name
  end
  syntax.at(file, root)
  if found ~= expected then mistake.raise("expected a Tiled %s, but it is a %s", expected, tostring(found)) end
  return root
end

---The file that `referrer` names, and its root.
---@param referrer brasa.MapFile
---@param path string From the game's folder.
---@param expected "tileset"|"template"
---@return brasa.MapFile, table
function syntax.open(referrer, path, expected)
  local file = reading.file(path)
  file.classes = referrer.classes
  return file, syntax.parse(file, expected)
end

return syntax
