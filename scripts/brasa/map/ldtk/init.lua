-- Reads one level of an LDtk project. The level's top-left corner becomes the world's 0, 0.

local layers = require("brasa.map.ldtk.layers")
local mistake = require("brasa.mistake")
local outlines = require("brasa.map.outlines")
local reading = require("brasa.map.reading")
local values = require("brasa.map.ldtk.values")

---@class brasa.map.ldtk
local ldtk = {}

---A level of an LDtk project.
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

local SIDES = { w = "left", e = "right", n = "top", s = "bottom", ["<"] = "below", [">"] = "above", o = "over" }
SIDES.nw, SIDES.ne, SIDES.sw, SIDES.se = "top_left", "top_right", "bottom_left", "bottom_right"
local COPY_LIMIT = 65536

---@return brasa.MapLevel[]
---@return table[] nodes
local function list_levels(root)
  local levels, nodes, worlds = {}, {}, reading.list(root, "worlds")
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
      table.insert(levels, level)
      table.insert(nodes, node)
    end
  end
  return levels, nodes
end

---@param levels brasa.MapLevel[]
---@param options brasa.MapOptions
---@return integer index
local function choose_level(levels, options)
  local names, worlds, wanted = {}, {}, options.level or 1
  for index, level in ipairs(levels) do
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

---@param level brasa.LdtkLevel
local function list_neighbours(level)
  local list = {}
  for _, node in ipairs(reading.list(level.node, "__neighbours")) do
    local other = level.levels[tostring(node.levelIid or node.levelUid)]
    if other then table.insert(list, outlines.merge(other, { side = SIDES[node.dir] })) end
  end
  return list
end

---The parts of an image of `size` that cover `length` when it repeats from a pivot: `{ start, from, size }` for each.
local function repeats(length, size, pivot)
  local parts, start = {}, math.floor(pivot * (length - size)) % size - size
  for at = start, length - 1, size do
    local first, last = math.max(at, 0), math.min(at + size, length)
    if last > first then table.insert(parts, { first, first - at, last - first }) end
  end
  return parts
end

---@param level brasa.LdtkLevel
local function read_backdrop(level)
  local node, map = level.node, level.map
  if not node.bgRelPath or not node.__bgPos then return end
  local image = reading.image(reading.path(level.project, reading.string(node, "bgRelPath")))
  local entry, width, height = map:layer { kind = "image", name = "Backdrop" }, image:size()
  if node.bgPos == "Repeat" then
    if
      node.pxWid / width * node.pxHei / height > COPY_LIMIT
      or math.max(node.pxWid / width, node.pxHei / height) > COPY_LIMIT
    then
      mistake.raise("its background image repeats over %d times", COPY_LIMIT)
    end
    for _, down in ipairs(repeats(node.pxHei, height, reading.number(node, "bgPivotY", 0))) do
      for _, across in ipairs(repeats(node.pxWid, width, reading.number(node, "bgPivotX", 0))) do
        local value = map:cut(image, across[2], down[2], across[3], down[3])
        map:stamp(entry, { value = value, x = across[1], y = down[1], w = across[3], h = down[3] })
      end
    end
    return
  end
  local place = reading.table(node, "__bgPos")
  local crop, scale, corner =
    reading.table(place, "cropRect"), reading.table(place, "scale"), reading.table(place, "topLeftPx")
  local x, y, w, h = reading.number(crop, 1), reading.number(crop, 2), reading.number(crop, 3), reading.number(crop, 4)
  local left, top = math.floor(x), math.floor(y)
  map:stamp(entry, {
    value = map:cut(image, left, top, math.min(math.ceil(w), width - left), math.min(math.ceil(h), height - top)),
    x = reading.number(corner, 1),
    y = reading.number(corner, 2),
    w = w * reading.number(scale, 1),
    h = h * reading.number(scale, 2),
  })
end

local function index_definitions(root)
  local definitions = {}
  for _, kind in ipairs { "layers", "entities", "tilesets" } do
    definitions[kind] = {}
    for _, node in ipairs(reading.list(reading.table(root, "defs"), kind)) do
      definitions[kind][reading.number(node, "uid")] = node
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
  local levels, nodes = list_levels(root)
  local index, definitions = choose_level(levels, options), index_definitions(root)
  local chosen, node, file = levels[index], nodes[index], project
  if not node.layerInstances and node.externalRelPath then
    file = reading.file(reading.path(project, reading.string(node, "externalRelPath")))
    node = reading.json(file, "intGridCsv")
    node.pxWid, node.pxHei, node.__neighbours = chosen.w, chosen.h, node.__neighbours or nodes[index].__neighbours
  end
  reading.place = ("%s: level '%s'"):format(file.path, chosen.name)
  local level = { map = map, project = project, file = file, node = node, levels = {}, definitions = definitions }
  level.sets, level.legend = {}, options.legend or {}
  for place, each in ipairs(levels) do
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
  map.extras = { level = chosen, levels = levels, neighbours = list_neighbours(level) }
  map.extras.bounds = { x = 0, y = 0, w = chosen.w, h = chosen.h }
  layers.reserve(level, reading.list(root.defs, "tilesets"))
  read_backdrop(level)
  layers.read(level)
  map:resolve_references()
end

return ldtk
