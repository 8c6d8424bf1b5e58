-- Tiled's objects and their templates.

local builder = require("brasa.map.builder")
local merge = require("brasa.map.merge")
local mistake = require("brasa.mistake")
local properties = require("brasa.map.tiled.properties")
local reading = require("brasa.map.reading")
local shapes = require("brasa.map.shapes")
local syntax = require("brasa.map.tiled.syntax")
local tilesets = require("brasa.map.tiled.tilesets")
local types = require("brasa.host.types")

---@class brasa.map.tiled.objects
local objects = {}

---An object with all that its template gives it.
---@class brasa.TiledObject
---@field node table
---@field sources { file: brasa.MapFile, node: table }[] The templates and then the object, which give it properties in turn.
---@field set? brasa.Tileset That of its tile.
---@field value? integer Its tile's number and flags.

local NUMBER_SPAN, TEMPLATE_DEPTH_LIMIT = builder.NUMBER_SPAN, 16
local ALIGNMENTS = { left = "left", justify = "left", center = "center", right = "right" }
local SHAPE_KEYS = { "gid", "polygon", "polyline", "point", "ellipse", "capsule", "text" }

---@param tiled brasa.TiledMap
local function tile_in_map(tiled, gid)
  local found
  for _, set in ipairs(tiled.sets) do
    if set.first <= gid % NUMBER_SPAN then found = set end
  end
  if not found or gid % NUMBER_SPAN >= found.first + found.count then
    mistake.raise("the tile %d is in none of the map's tilesets", gid % NUMBER_SPAN)
  end
  return found, gid
end

---A template numbers its tiles by a tileset of its own, which the map may number differently or lack.
---@param tiled brasa.TiledMap
local function tile_in_template(tiled, file, root, gid)
  local node = reading.table(root, "tileset")
  local path, id = reading.path(file, reading.string(node, "source")):lower(), gid % NUMBER_SPAN
  tiled.sets_by_path[path] = tiled.sets_by_path[path] or tilesets.open(file, node)
  local set = tilesets.whole(tiled.map, tiled.sets_by_path[path])
  syntax.at(file, root.object)
  local offset = id - reading.whole(node, "firstgid", 1)
  if offset < 0 or offset >= set.count then mistake.raise("the tile %d is not in the template's tileset", id) end
  return set, gid - id + set.first + offset
end

local complete

---@param tiled brasa.TiledMap
---@return brasa.TiledObject
local function template_at(tiled, path, depth)
  local key = path:lower()
  if tiled.templates[key] == false then mistake.raise("the template %s includes itself", path) end
  if depth > TEMPLATE_DEPTH_LIMIT then mistake.raise("templates cannot be over %d deep", TEMPLATE_DEPTH_LIMIT) end
  if not tiled.templates[key] then
    tiled.templates[key] = false
    local place, file, root = reading.place, syntax.open(tiled.file, path, "template")
    if type(root.object) ~= "table" then mistake.raise("the template holds no object") end
    syntax.at(file, root.object)
    properties.apply({}, file, root.object) -- so that a fault in them is told of this file
    tiled.templates[key] = complete(tiled, file, root.object, root, depth + 1)
    reading.place = place
  end
  return tiled.templates[key] --[[@as brasa.TiledObject]]
end

---@param tiled brasa.TiledMap
---@param template_root? table Set if the node is a template's.
---@return brasa.TiledObject
function complete(tiled, file, node, template_root, depth)
  local base = node.template and template_at(tiled, reading.path(file, reading.string(node, "template")), depth)
  local whole = { node = node, sources = base and { unpack(base.sources) } or {} }
  table.insert(whole.sources, { file = file, node = node })
  if base then
    whole.node = merge(base.node)
    for _, key in ipairs(shapes.name(node) ~= "rectangle" and SHAPE_KEYS or {}) do
      whole.node[key] = nil
    end
    for key, value in pairs(node) do
      if value ~= "" then whole.node[key] = value end
    end
    whole.set, whole.value = base.set, base.value
  end
  local gid = reading.whole(node, "gid", 0, 0, 2 ^ 32 - 1)
  if gid % NUMBER_SPAN == 0 then
    if node.gid or not whole.node.gid then
      whole.node.gid, whole.set, whole.value = nil, nil, nil
    end
  elseif template_root then
    whole.set, whole.value = tile_in_template(tiled, file, template_root, gid)
  else
    whole.set, whole.value = tile_in_map(tiled, gid)
  end
  return whole
end

---@param tiled brasa.TiledMap
---@param whole brasa.TiledObject
---@return brasa.ObjectPicture
---@return { x: number, y: number }[] outline
local function picture_of(tiled, whole, x, y, angle)
  local node, image, sheet = whole.node, tiled.map:picture_of(whole.value % NUMBER_SPAN)
  local align = whole.set.align or { tiled.map.grid.orientation == "isometric" and 0.5 or 0, 1 }
  local w, h = reading.number(node, "width", 0), reading.number(node, "height", 0)
  w, h = w ~= 0 and w or sheet.w, h ~= 0 and h or sheet.h
  local stamp = { value = whole.value, x = x, y = y, w = w, h = h, align_x = align[1], align_y = align[2] }
  stamp.angle, stamp.opacity = angle, reading.number(node, "opacity", 1)
  local left, top = sheet.offset_x * w / sheet.w - align[1] * w, sheet.offset_y * h / sheet.h - align[2] * h
  local function look()
    local mirrored, upside_down = whole.value >= 2 ^ 31, whole.value % 2 ^ 31 >= 2 ^ 30
    local scale_x, scale_y = (mirrored and -w or w) / sheet.w, (upside_down and -h or h) / sheet.h
    local sprite = tilesets.animation(tiled.map, whole.set, whole.value % NUMBER_SPAN - whole.set.first)
    return { sprite = sprite or image:region(sheet.x, sheet.y, sheet.w, sheet.h), scale_x = scale_x, scale_y = scale_y }
  end
  return { stamps = { stamp }, look = look }, shapes.rectangle(left, top, w, h)
end

---Gives an object its class, and the properties of that, of its tile, of its templates and its own, each over the last.
---@param tiled brasa.TiledMap
---@param whole brasa.TiledObject
local function describe(tiled, whole, object)
  local tile = whole.set and whole.set.by_id[whole.value % NUMBER_SPAN - whole.set.first]
  object.class = properties.class_of(whole.node, "object")
  if tile and object.class == "" then object.class = properties.class_of(tile, "tile") end
  object.properties = properties.defaults(tiled.file, object.class, "object")
  if tile then properties.apply(object.properties, whole.set.file, tile) end
  for _, source in ipairs(whole.sources) do
    properties.apply(object.properties, source.file, source.node)
  end
end

local function style_of(text)
  return {
    font = {
      size = reading.whole(text, "pixelsize", 16, 1, types.FONT_SIZE_LIMIT),
      fill = properties.color(text, "color") or "#000",
      bold = reading.boolean(text, "bold", false),
      italic = reading.boolean(text, "italic", false),
    },
    wrap = reading.boolean(text, "wrap", false),
    align = reading.choice(text, "halign", ALIGNMENTS, "left"),
    valign = reading.choice(text, "valign", { top = "top", center = "middle", bottom = "bottom" }, "top"),
  }
end

---@param tiled brasa.TiledMap
---@param entry brasa.LayerEntry
local function read_object(tiled, entry, given)
  local map, whole = tiled.map, complete(tiled, tiled.file, given, nil, 0)
  local node, grid = whole.node, map.grid
  local object =
    { id = reading.whole(given, "id", 0), shape = shapes.name(node), name = reading.string(node, "name", "") }
  describe(tiled, whole, object)
  object.angle, object.visible = math.rad(reading.number(node, "rotation", 0)), reading.boolean(node, "visible", true)
  local x, y = shapes.position(grid, node)

  local picture, points
  if whole.set then
    picture, points = picture_of(tiled, whole, x, y, object.angle)
    object.tile = whole.value % NUMBER_SPAN
  else
    points = shapes.outline(grid, node)
  end
  local centre, w, h = shapes.extent(points)
  x, y = x + entry.options.x, y + entry.options.y
  shapes.place({ centre }, x, y, object.angle)
  object.x, object.y, object.w, object.h = centre.x, centre.y, w, h
  object.points = object.shape ~= "point" and shapes.place(points, x, y, object.angle) or nil
  object.text = object.shape == "text" and reading.string(reading.table(node, "text"), "text", "") or nil
  if not map:object(entry, object, picture) and object.text then
    entry.texts = entry.texts or {}
    table.insert(entry.texts, { object = object, style = style_of(node.text) })
  end
end

---Reads an object layer's objects in the order in which they are drawn.
---@param tiled brasa.TiledMap
---@param entry brasa.LayerEntry
---@param layer table
function objects.read(tiled, entry, layer)
  local by_y, order = reading.choice(layer, "draworder", { topdown = true, index = false }, "topdown"), {}
  for index, node in ipairs(reading.list(layer, "objects")) do
    local what = ("object %s"):format(tostring(node.id or index))
    syntax.at(tiled.file, node, what)
    local _, y = shapes.position(tiled.map.grid, node)
    order[index] = { node = node, index = index, what = what, y = by_y and y or 0 }
  end
  table.sort(order, function(a, b) return a.y < b.y or (a.y == b.y and a.index < b.index) end)
  for _, item in ipairs(order) do
    syntax.at(tiled.file, item.node, item.what)
    read_object(tiled, entry, item.node)
  end
end

return objects
