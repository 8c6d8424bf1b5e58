-- The classes of a Tiled project. A map stores only the values that differ from their defaults.

local files = require("brasa.files")
local json = require("brasa.json")
local mistake = require("brasa.mistake")
local properties = require("brasa.map.tiled.properties")
local reading = require("brasa.map.reading")
local xml = require("brasa.xml")

---@class brasa.map.tiled.project
local project = {}

---@class brasa.TiledClass
---@field file brasa.MapFile
---@field members table[] As the nodes of properties.
---@field by_name table<string, table> The same.
---@field uses? table<string, boolean> What it may be the class of; by default, anything.
---@field size? number How many values its defaults come to.

local VALUE_LIMIT, DEPTH_LIMIT = 4096, 16

---The project in a file's folder, or else in the nearest folder above that has one.
---@param path string
---@return string?
local function find(path)
  local folder = path:match("^(.*/).") or ""
  for _, name in ipairs(files.list(folder)) do
    if name:lower():find("^[^.].*%.tiled%-project$") then return folder .. name end
  end
  return folder ~= "" and find(folder) or nil
end

---@param file brasa.MapFile
---@param members table[]
---@return brasa.TiledClass
local function new_class(file, members)
  local class = { file = file, members = members, by_name = {} }
  for _, member in ipairs(members) do
    member.propertytype = member.propertyType or member.propertytype
    class.by_name[reading.string(member, "name")] = member
  end
  return class
end

---Before Tiled 1.9, the classes of objects and tiles were kept in a file of their own.
---@param file brasa.MapFile
local function read_object_types(file, classes)
  local nodes = {}
  reading.place, file.classes = nil, classes
  if reading.is_json(file) then
    nodes = json.decode(file.text, file.path)
  else
    for index, element in ipairs(xml.parse(file.text, file.path)) do
      nodes[index] = { name = element.attributes.name, properties = {} }
      for place, child in ipairs(element) do
        nodes[index].properties[place], child.attributes.value = child.attributes, child.attributes.default
      end
    end
  end
  reading.place = file.path
  for _, node in ipairs(reading.list({ contents = nodes }, "contents")) do
    classes[reading.string(node, "name")] = new_class(file, reading.list(node, "properties"))
  end
end

---How many values a member comes to, with those of every class in it.
local function count(node, classes, depth)
  if depth > DEPTH_LIMIT then mistake.raise("classes cannot hold each other, or be over %d deep", DEPTH_LIMIT) end
  local class, total = classes[node.propertytype], 1
  if class and not class.size then
    local size = 0
    for _, member in ipairs(class.members) do
      size = size + count(member, classes, depth + 1)
    end
    class.size = size
  end
  for _, item in ipairs(node.type == "list" and reading.list(node, "value") or {}) do
    total = total + count(item, classes, depth + 1)
  end
  return total + (class and class.size or 0)
end

---Reads the project that a map belongs to.
---@param map_file brasa.MapFile
---@return table<string, brasa.TiledClass> classes None if it has no project.
function project.classes(map_file)
  local path, classes, names = find(map_file.path), {}, {}
  if not path then return classes end
  local file = reading.file(path)
  local root = reading.json(file, "data")
  file.classes = classes
  local types_path = reading.string(root, "objectTypesFile", "")
  if types_path ~= "" and files.resolve(reading.path(file, types_path)) then
    read_object_types(reading.file(reading.path(file, types_path)), classes)
  end
  reading.place = path
  for _, node in ipairs(reading.list(root, "propertyTypes")) do
    if reading.choice(node, "type", { class = true, enum = false }, "enum") then
      local class = new_class(file, reading.list(node, "members"))
      classes[reading.string(node, "name")], class.uses = class, node.useAs and {}
      for _, use in ipairs(reading.table(node, "useAs")) do
        class.uses[use] = true
      end
    end
  end
  for name in pairs(classes) do
    table.insert(names, name)
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local value = { name = name, type = "class", propertytype = name }
    reading.place = ("%s: class '%s'"):format(classes[name].file.path, name)
    if count(value, classes, 0) > VALUE_LIMIT then mistake.raise("it holds over %d values", VALUE_LIMIT) end
    properties.apply({}, file, { properties = { value } }) -- so that a fault in it is told of this file
  end
  return classes
end

return project
