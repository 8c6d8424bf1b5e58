-- What a reader of any format builds a map with. First it defines the tiles that cells may hold, then the layers.

local entities = require("brasa.entities")
local host = require("brasa.host.map")
local merge = require("brasa.map.merge")
local mistake = require("brasa.mistake")
local outlines = require("brasa.map.outlines")
local reading = require("brasa.map.reading")
local types = require("brasa.host.types")

---One of a map's layers. Its first four fields can be set, and those of a group act on all that it holds.
---@class brasa.MapLayer
---@field visible boolean
---@field opacity number
---@field tint brasa.Color
---@field layer brasa.Layer The draw layer, on which it lies behind the entities. A group's only starts those inside it.
---@field name string
---@field kind "tiles"|"objects"|"image"|"group"
---@field properties table<string, any>

---Something that was placed freely in the editor.
---@class brasa.MapObject
---@field id integer|string
---@field name string
---@field class string
---@field shape "rectangle"|"ellipse"|"point"|"polygon"|"polyline"|"tile"|"text"
---@field x number Its centre.
---@field y number
---@field w number
---@field h number
---@field angle number
---@field visible boolean
---@field points? { x: number, y: number }[] The corners of its outline, in the world.
---@field text? string
---@field tile? integer
---@field layer brasa.MapLayer
---@field properties table<string, any> A reference is the object that it leads to.
---@field entity? brasa.Entity What was spawned for it.

---The engine's side of a layer.
---@class brasa.LayerEntry
---@field public brasa.MapLayer
---@field loaded table Its settable fields as they were loaded.
---@field index? integer In the host. A group has none.
---@field parent? brasa.LayerEntry
---@field options table As the host got them.
---@field hidden? boolean Whether it is only a part of its parent, and not listed.
---@field base integer Its tiles' numbers less this are what a game sees.
---@field last? integer The highest number that a game may set in it, if that is not the map's.
---@field texts? table[]
---@field spawns? boolean

---What an object shows.
---@class brasa.ObjectPicture
---@field stamps brasa.Stamp[] As scenery.
---@field look fun(): table The fields that show it as an entity.

---An object that becomes an entity.
---@class brasa.Spawn
---@field object brasa.MapObject
---@field kind string
---@field fields table Those that its picture gives it.
---@field place? string
---@field nameless boolean Whether only its position tells it from others.

---@class brasa.MapBuilder
---@field host brasa.host.Tilemap
---@field grid brasa.MapGrid
---@field last_number integer The highest that a cell may hold.
---@field entries brasa.LayerEntry[]
---@field objects brasa.MapObject[]
---@field spawns brasa.Spawn[]
---@field idle_classes table<string, boolean> Those of the objects that name no kind.
---@field properties table<string, any>
---@field tile_properties table<integer, table>
---@field names table<integer, string> The character that stands for a tile.
---@field numbers table<string, integer>
---@field tilesets table[] As a game sees them.
---@field background? string
---@field extras table More fields of the map.
---@field by_name? table<string|integer, brasa.MapObject> Made when a game first asks for one.
---@field package next_number integer
---@field package sheets table[]
---@field package singles table<integer, table>
---@field package cuts table<string, integer>
---@field package later { place: string?, run: function }[][]
local Builder = {}
Builder.__index = Builder

---@class brasa.map.builder
---@field is_object table<any, boolean> Objects are plain tables, so that what refers to one can be saved.
---@field NUMBER_SPAN integer A cell's value is a tile's number plus a multiple of this for its flags.
local builder = { is_object = setmetatable({}, { __mode = "k" }), NUMBER_SPAN = 2 ^ 28 }

local REFERENCE = { __name = "reference" }
local LAYERS, PARALLAX_LIMIT = types.enums.Layer, 1000000
-- The map's own tiles are defined only when its cells are filled, so that no cell can hold one by mistake.
local DEFINE, DESCRIBE, PLACE = 1, 2, 3

---@return brasa.MapBuilder
function builder.new()
  local self = { last_number = 0, next_number = 1, entries = {}, objects = {}, spawns = {}, idle_classes = {} }
  self.properties, self.tile_properties, self.names, self.numbers, self.extras = {}, {}, {}, {}, {}
  self.tilesets, self.sheets, self.singles, self.cuts, self.later = {}, {}, {}, {}, { {}, {}, {} }
  return setmetatable(self, Builder)
end

---A property's value that becomes the object with this id, or else `otherwise`.
---@param id integer|string
---@param otherwise? any
---@return table
function builder.reference(id, otherwise) return setmetatable({ id = id, otherwise = otherwise }, REFERENCE) end

---The kind of entity that a class names: as it is, or in lower case with underscores.
---@param class string
---@return string?
function builder.kind_of(class)
  local kinds = entities.registry.by_name
  if kinds[class] or not class:find("%u") then return kinds[class] and class end
  for _, name in ipairs { class:lower(), (class:gsub("(%l)(%u)", "%1_%2"):lower()) } do
    if kinds[name] then return name end
  end
end

---How many tiles of `size` fit in `length` pixels of a sheet. The margin counts only before them, as in Tiled.
---@return integer
function builder.tiles_in(length, size, margin, spacing)
  return (math.max(math.floor((length - margin + spacing) / (size + spacing)), 0))
end

---@package
function Builder:defer(step, run) table.insert(self.later[step], { place = reading.place, run = run }) end

---@param grid brasa.MapGrid
function Builder:start(grid)
  self.grid, self.host = grid, host.new(grid)
end

local function check_number(number)
  if number <= types.MAP_NUMBER_LIMIT then return number end
  mistake.raise("a tile cannot have the number %.0f: the limit is %d", number, types.MAP_NUMBER_LIMIT)
end

---Sets aside the numbers up to `last` for tiles that cells may hold.
---@param last integer
function Builder:reserve(last)
  self.last_number = math.max(self.last_number, check_number(last))
  self.next_number = self.last_number + 1
end

---The first of `count` numbers for tiles that no cell may hold. Call it after every `reserve`.
---@param count integer
---@return integer
function Builder:allocate(count)
  self.next_number = check_number(self.next_number + count - 1) + 1
  return self.next_number - count
end

---@param image brasa.Image
---@param sheet brasa.TileSheet
function Builder:sheet(image, sheet)
  local kept = { image = image, sheet = sheet }
  if (sheet.count or 1) == 1 then
    self.singles[sheet.first] = kept
  else
    table.insert(self.sheets, kept)
  end
  if sheet.first <= self.last_number then return self.host:add_sheet(image, sheet) end
  self:defer(DEFINE, function() self.host:add_sheet(image, sheet) end)
end

---A tile of the map's own that shows a rectangle of an image.
---@return integer number
function Builder:cut(image, x, y, w, h)
  local key = ("%d %d %d %d %d"):format(image[1], x, y, w, h)
  if not self.cuts[key] then
    self.cuts[key] = self:allocate(1)
    self:sheet(image, { first = self.cuts[key], x = x, y = y, w = w, h = h })
  end
  return self.cuts[key]
end

---The image of a tile, and a sheet of that tile alone. A tile that has none is an error.
---@param number integer
---@return brasa.Image
---@return brasa.TileSheet
function Builder:picture_of(number)
  local found = self.singles[number]
  for _, kept in ipairs(found and {} or self.sheets) do
    if number >= kept.sheet.first and number < kept.sheet.first + kept.sheet.count then found = kept end
  end
  if not found then mistake.raise("the tile %d is in none of the map's tilesets", number) end
  local sheet, single = found.sheet, merge(found.sheet)
  local index, columns, spacing = number - sheet.first, sheet.columns or 1, sheet.spacing or 0
  single.x = (sheet.x or 0) + index % columns * (sheet.w + spacing)
  single.y = (sheet.y or 0) + math.floor(index / columns) * (sheet.h + spacing)
  single.first, single.count = number, 1
  return found.image, single
end

---Gives a tile its properties, and the collision that they and its shapes ask for.
---@param number integer
---@param properties table
---@param shapes? brasa.MapShape[]
---@param frames? number[] A tile's number and its seconds for each.
function Builder:describe(number, properties, shapes, frames)
  self.tile_properties[number] = properties
  self:defer(DESCRIBE, function()
    if frames then self.host:animate(number, frames) end
    outlines.add(self.host, number, properties, shapes)
  end)
end

---An invisible tile that has only collision.
---@package
function Builder:collider(properties, shapes)
  local number = self:allocate(1)
  self:defer(DEFINE, function() self.host:add_plain(number, "#0000", 1, 1) end)
  self:describe(number, properties, shapes)
  return number
end

---A property of a layer, or of the nearest group around it that has it.
local function inherited(entry, name)
  while entry and (entry.public.properties[name] == nil or entry.public.properties[name] == "") do
    entry = entry.parent
  end
  return entry and entry.public.properties[name]
end

local function behaviour_of(entry)
  return {
    solid = inherited(entry, "solid"),
    one_way = inherited(entry, "one_way"),
    trigger = inherited(entry, "trigger"),
  }
end

---Adds a layer over those so far. Its offset and parallax are taken from those of its parent.
---@param public table Fields of a `brasa.MapLayer`.
---@param options? table Fields of a `brasa.host.map` layer.
---@param parent? brasa.LayerEntry
---@return brasa.LayerEntry
function Builder:layer(public, options, parent)
  options = options or {}
  public.visible, public.opacity = public.visible ~= false, public.opacity or 1
  public.tint, public.properties = public.tint or "#fff", public.properties or {}
  local entry, outer =
    { public = public, options = options, parent = parent, base = 0 }, parent and parent.options or {}
  options.x, options.y = (options.x or 0) + (outer.x or 0), (options.y or 0) + (outer.y or 0)
  options.parallax_x = (options.parallax_x or 1) * (outer.parallax_x or 1)
  options.parallax_y = (options.parallax_y or 1) * (outer.parallax_y or 1)
  if math.abs(options.parallax_x) + math.abs(options.parallax_y) > PARALLAX_LIMIT then
    mistake.raise("its parallax is more than %d", PARALLAX_LIMIT)
  end
  public.layer = public.layer or inherited(entry, "layer")
  if public.layer and not LAYERS.values[public.layer] then mistake.unknown("layer", public.layer, LAYERS.names) end
  table.insert(self.entries, entry)
  if public.kind == "group" then return entry end

  local behaviour = behaviour_of(entry)
  if outlines.acts(behaviour) then
    options.filler = public.kind ~= "image" and self:collider(behaviour) or nil
  else -- what slides with the camera is scenery
    options.collides = behaviour.solid == nil and options.parallax_x == 1 and options.parallax_y == 1
  end
  entry.index = self.host:add_layer(options)
  return entry
end

---@param entry brasa.LayerEntry
---@param stamp brasa.Stamp
function Builder:stamp(entry, stamp)
  self:defer(PLACE, function() self.host:add_stamp(entry.index, stamp) end)
end

---The fields that show an entity as its object's picture, for a kind that has no look of its own.
local function look_of(entry, object, picture, kind)
  local definition = entities.registry:get(kind)
  if not picture or definition.sprite ~= nil or object.properties.sprite ~= nil then return {} end
  local fields = picture.look()
  fields.visible = object.visible and definition.visible
  fields.blend = entry.options.blend ~= "alpha" and entry.options.blend or nil
  return fields
end

---Adds an object, which is spawned if its class names a kind. Otherwise it is drawn and its outline may collide.
---@param entry brasa.LayerEntry
---@param object table Fields of a `brasa.MapObject`.
---@param picture? brasa.ObjectPicture
---@return boolean spawned
function Builder:object(entry, object, picture)
  object.layer, builder.is_object[object] = entry.public, true
  table.insert(self.objects, object)
  local kind = builder.kind_of(object.class)
  if kind then
    local fields = look_of(entry, object, picture, kind)
    fields.layer, entry.spawns = inherited(entry, "layer"), true
    local nameless = object.id == 0 or entry.public.kind == "tiles"
    table.insert(
      self.spawns,
      { object = object, kind = kind, fields = fields, place = reading.place, nameless = nameless }
    )
    return true
  end
  self.idle_classes[object.class] = true
  for _, stamp in ipairs(picture and picture.stamps or {}) do
    stamp.opacity = object.visible and stamp.opacity or 0
    self:stamp(entry, stamp)
  end
  -- A tile collides as it does in a cell, unless only the object asks for collision.
  local of_tile = picture and self.tile_properties[object.tile] or {}
  local behaviour = merge(picture and {} or behaviour_of(entry), object.properties)
  if object.points and outlines.acts(behaviour) and not outlines.acts(of_tile) then
    local shapes = { { points = object.points, open = object.shape == "polyline", properties = behaviour } }
    self:stamp(entry, { value = self:collider({}, shapes), x = -entry.options.x, y = -entry.options.y, w = 1, h = 1 })
  end
  return false
end

local function resolve(properties, by_id)
  for key, value in pairs(properties) do
    if getmetatable(value) == REFERENCE then
      properties[key] = by_id[value.id] or value.otherwise
      if properties[key] == nil and type(key) == "number" then properties[key] = false end -- a list keeps its length
    elseif type(value) == "table" and not getmetatable(value) and not builder.is_object[value] then
      resolve(value, by_id)
    end
  end
end

---Turns every `builder.reference` into its object.
function Builder:resolve_references()
  local by_id = {}
  for _, object in ipairs(self.objects) do
    by_id[object.id] = by_id[object.id] or object
  end
  for _, object in ipairs(self.objects) do
    resolve(object.properties, by_id)
  end
  for _, entry in ipairs(self.entries) do
    resolve(entry.public.properties, by_id)
  end
  resolve({ self.properties, self.tile_properties, self.tilesets }, by_id)
end

function Builder:finish()
  for _, steps in ipairs(self.later) do
    for _, step in ipairs(steps) do
      reading.place = step.place
      step.run()
    end
  end
  self.later, self.sheets, self.singles, self.cuts = {}, {}, {}, {}
  -- What the editor shows over the last layer of entities is drawn over them.
  local front = #self.entries
  for index, entry in ipairs(self.entries) do
    if entry.spawns then front = index end
  end
  for index, entry in ipairs(self.entries) do
    local public = entry.public
    public.layer = public.layer or (index > front and "world_front" or "ground")
    entry.loaded = { visible = public.visible, opacity = public.opacity, tint = public.tint, layer = public.layer }
  end
end

return builder
