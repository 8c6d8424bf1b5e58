-- Reads one level of an LDtk project. The level's top-left corner becomes the world's 0, 0.

local layers = require("brasa.map.ldtk.layers")
local levels = require("brasa.map.levels")
local merge = require("brasa.map.merge")
local mistake = require("brasa.mistake")
local pictures = require("brasa.map.ldtk.pictures")
local reading = require("brasa.map.reading")
local values = require("brasa.map.ldtk.values")

---@class brasa.map.ldtk
local ldtk = {}

---A level that is being read.
---@class brasa.LdtkLevel
---@field map brasa.MapBuilder
---@field project brasa.MapFile Paths are relative to it.
---@field file brasa.MapFile The one that holds the level.
---@field node table
---@field levels table<any, brasa.MapLevel> By id.
---@field definitions table<string, table<number, table>> Of layers, entities and tilesets, by uid.
---@field sets table<number, table> The tilesets by uid.
---@field legend table
---@field copies integer How many pieces of repeated images it has.

local SIDES = { w = "left", e = "right", n = "top", s = "bottom", ["<"] = "below", [">"] = "above", o = "over" }
SIDES.nw, SIDES.ne, SIDES.sw, SIDES.se = "top_left", "top_right", "bottom_left", "bottom_right"

---@return brasa.MapLevel[]
---@return table[] nodes
---@return table<brasa.MapLevel, boolean> linear Those that lie in a row, for which the file gives no place or neighbours.
local function list_levels(root)
  local list, nodes, linear, worlds = {}, {}, {}, reading.list(root, "worlds")
  for _, world in ipairs(worlds[1] and worlds or { root }) do
    local layout, reached = world.worldLayout, 0
    for _, node in ipairs(reading.list(world, "levels")) do
      local level = { name = reading.string(node, "identifier"), world = reading.string(world, "identifier", "World") }
      level.id, level.depth = tostring(node.iid or node.uid), reading.number(node, "worldDepth", 0)
      level.x, level.y = reading.number(node, "worldX", 0), reading.number(node, "worldY", 0)
      level.w, level.h = reading.whole(node, "pxWid", nil, 1), reading.whole(node, "pxHei", nil, 1)
      if layout == "LinearHorizontal" then
        level.x, level.y, reached = reached, 0, reached + level.w
      elseif layout == "LinearVertical" then
        level.x, level.y, reached = 0, reached, reached + level.h
      end
      linear[level] = layout == "LinearHorizontal" or layout == "LinearVertical"
      table.insert(list, level)
      table.insert(nodes, node)
    end
  end
  return list, nodes, linear
end

---@param level brasa.LdtkLevel
local function list_neighbours(level)
  local list = {}
  for _, node in ipairs(reading.list(level.node, "__neighbours")) do
    local other = level.levels[tostring(node.levelIid or node.levelUid)]
    if other then table.insert(list, merge(other, { side = SIDES[node.dir] })) end
  end
  return list
end

local function index_definitions(root)
  local definitions = {}
  for _, kind in ipairs { "layers", "entities", "tilesets" } do
    definitions[kind] = {}
    for _, node in ipairs(reading.list(reading.table(root, "defs"), kind)) do
      node.uid = reading.number(node, "uid")
      definitions[kind][node.uid] = node
    end
  end
  return definitions
end

---@param map brasa.MapBuilder
---@param project brasa.MapFile
---@param options brasa.MapOptions
function ldtk.read(map, project, options)
  local root = reading.json(project, "intGridCsv")
  if not root.defs then mistake.raise("it is not an LDtk project") end
  local list, nodes, linear = list_levels(root)
  local index, definitions = levels.choose(list, options), index_definitions(root)
  local chosen, node, file = list[index], nodes[index], project
  if not node.layerInstances and node.externalRelPath then
    file = reading.file(reading.path(project, reading.string(node, "externalRelPath")))
    node = reading.json(file, "intGridCsv")
    node.__neighbours = node.__neighbours or nodes[index].__neighbours
  end
  node.pxWid, node.pxHei = chosen.w, chosen.h
  reading.place = ("%s: level '%s'"):format(file.path, chosen.name)
  local level = { map = map, project = project, file = file, node = node, levels = {}, definitions = definitions }
  level.sets, level.legend, level.copies = {}, options.legend or {}, 0
  for place, each in ipairs(list) do
    level.levels[each.id], level.levels[tostring(nodes[place].uid)] = each, each
  end

  local cell = layers.main_cell(level, reading.whole(root, "defaultGridSize", 16, 1))
  map:start {
    tile_width = cell,
    tile_height = cell,
    columns = math.ceil(chosen.w / cell),
    rows = math.ceil(chosen.h / cell),
  }
  map.background, map.properties = values.color(node, "__bgColor"), values.read(level, node, cell, 0, 0)
  map.extras = { level = chosen, levels = list }
  map.extras.neighbours = linear[chosen] and levels.touching(list, chosen) or list_neighbours(level)
  map.extras.bounds = { x = 0, y = 0, w = chosen.w, h = chosen.h }
  layers.reserve(level, reading.list(root.defs, "tilesets"))
  pictures.read_backdrop(level)
  layers.read(level)
  map:resolve_references()
end

return ldtk
