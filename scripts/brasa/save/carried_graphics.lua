-- Images, canvases, meshes and shaders as plain data, so that a resumed scene has those that no top level or `enter` makes
-- again, and what the game has put in the others. Each has one record in a file, however many values refer to it.

local assets = require("brasa.assets")
local boundary = require("brasa.boundary")
local canvas_host = require("brasa.host.canvas")
local host = require("brasa.host.readback")
local image_host = require("brasa.host.image")
local images = require("brasa.images")
local loading = require("brasa.loading")
local mesh_host = require("brasa.host.mesh")
local modules = require("brasa.modules")
local names = require("brasa.save.carried_names")
local painters = require("brasa.save.painters")
local shaders = require("brasa.shaders")
local types = require("brasa.host.types")

---@class brasa.save.carried_graphics
local graphics = {}

local Image = types.classes.Image

---@class brasa.GraphicRecord
---@field sort? "file"|"region"|"canvas"|"painted"|"mesh"|"shader" None if it had been released.
---@field name? string If a file made it as it loaded.
---@field [string] any What its sort needs.

---@class brasa.GraphicSort
---@field form string[] The fields in which one that this run has made must agree with the record, to stand for it.
---@field make fun(record: brasa.GraphicRecord): any
---@field read? fun(value: any, record: brasa.GraphicRecord, keep: fun(value: any): brasa.GraphicRecord) Adds what it holds now.
---@field fill? fun(value: any, record: brasa.GraphicRecord, keeps_own: boolean) With `keeps_own`, what an update gave it stays.

local HANDLES = { image = true, mesh = true, shader = true }
local CUT = { "x", "y", "w", "h", "turned", "left", "top", "full_w", "full_h", "pivot_x", "pivot_y", "scale" }

---@type table<any, brasa.GraphicRecord>
local records = setmetatable({}, { __mode = "k" })

---While a file is being resumed: what stands for each record, and whether each of those was made from its record.
---@type table<brasa.GraphicRecord, any>, table<any, boolean>
local restored, is_bare = {}, {}

---@param value any
---@return boolean
function graphics.is_one(value) return HANDLES[names.handle_of(value) or ""] == true end

---@param value any
---@param type_name string
---@return brasa.Asset?
local function asset_of(value, type_name)
  for _, asset in ipairs(assets.list(type_name)) do
    if asset.value == value then return asset end
  end
end

---@param image brasa.Image
---@return brasa.GraphicRecord
local function describe_image(image)
  local whole, _, is_canvas, hdr = host.whole(image)
  local cut = host.cut(image)[0]
  if whole ~= image then
    local copy = {}
    for _, field in ipairs(CUT) do
      copy[field] = cut[field]
    end
    copy.scale = copy.scale / host.cut(whole)[0].scale
    local record = graphics.record(whole)
    local place = ("%s %d %d %d %d"):format(record.path or record.name or "", copy.x, copy.y, copy.w, copy.h)
    return { sort = "region", whole = record, cut = copy, place = place }
  end
  local asset = not is_canvas and asset_of(image, "image")
  if asset then return { sort = "file", path = asset.path, variant = asset.variant } end
  return { sort = is_canvas and "canvas" or "painted", w = cut.w, h = cut.h, scale = 1 / cut.scale, hdr = hdr }
end

---@param value any
---@return brasa.GraphicRecord
local function describe(value)
  local handle = names.handle_of(value)
  if handle == "image" then return describe_image(value) end
  if handle == "mesh" then return { sort = "mesh", count = select(2, host.vertices(value)) } end
  local asset, text = asset_of(value, "shader"), shaders.recipe(value)
  return (asset or text) and { sort = "shader", path = asset and asset.path, text = text } or {}
end

---The record of an image, a mesh or a shader. `graphics.take` adds what that holds.
---@param value any
---@return brasa.GraphicRecord
function graphics.record(value)
  if not records[value] then
    local exists, record = pcall(describe, value)
    records[value] = exists and record or {}
  end
  local named = names.note(true).of[value]
  records[value].name = named and named.name
  return records[value]
end

local function read_image(image, record)
  record.filter, record.painter = select(2, host.whole(image)), painters.of[image]
  record.pixels = (record.painter or not record.name) and host.pixels(image) or nil
end

local function fill_image(image, record, keeps_own)
  if keeps_own and record.painter ~= "play" then return end
  if record.pixels then host.put_pixels(image, record.pixels) end
  if record.filter then image:set_filter(record.filter) end
  painters.of[image] = record.painter
end

local function read_mesh(mesh, record, keep)
  local vertices, _, picture = host.vertices(mesh)
  local indices, count = host.indices(mesh)
  record.vertices, record.indices = vertices, {}
  for index = 1, count do
    record.indices[index] = indices[index - 1]
  end
  record.image = picture ~= 0 and keep(boundary.handle(Image, picture)) or nil
end

local function fill_mesh(mesh, record, keeps_own)
  if keeps_own then return end
  host.put_vertices(mesh, record.vertices)
  mesh:set_image(record.image and graphics.restore(record.image))
end

---A save is not trusted with code, so a text is compiled only if one of the game's scripts holds it.
local function make_shader(record)
  if record.path then return shaders.load(record.path) end
  for _, file in ipairs(modules.files) do
    if file.source:gsub("\r\n?", "\n"):find(record.text, 1, true) then return shaders.of_text(record.text) end
  end
end

local function read_shader(shader, record, keep)
  record.uniforms = {}
  for name, uniform in pairs(select(2, shaders.recipe(shader))) do
    local first = uniform.given[1]
    if first ~= nil and uniform.index then
      record.uniforms[name] = graphics.is_one(first) and { image = keep(first) } or loading.copy(uniform.given)
    end
  end
end

local function fill_shader(shader, record, keeps_own)
  local _, own = shaders.recipe(shader)
  for name, given in pairs(record.uniforms or {}) do
    if own[name] and not (keeps_own and own[name].given[1] ~= nil) then
      local first = given.image and graphics.restore(given.image) or given[1]
      pcall(shader.set, shader, name, first, given[2], given[3], given[4]) -- an update may have changed its type
    end
  end
end

---@type table<string, brasa.GraphicSort>
local SORTS = {
  file = { form = { "path", "variant" }, make = function(record) return images.load(record.path, record.variant) end },
  region = {
    form = { "place" },
    make = function(record) return image_host.cut(graphics.restore(record.whole), record.cut) end,
    read = function(region, _, keep) keep((host.whole(region))) end,
  },
  canvas = {
    form = { "w", "h", "hdr" },
    make = function(record) return canvas_host.create(record.w, record.h, record.scale, record.hdr) end,
    read = read_image,
    fill = fill_image,
  },
  painted = {
    form = { "w", "h" },
    make = function(record) return image_host.create(record.w, record.h) end,
    read = read_image,
    fill = fill_image,
  },
  mesh = {
    form = { "count" },
    make = function(record) return mesh_host.create(record.count, record.indices) end,
    read = read_mesh,
    fill = fill_mesh,
  },
  shader = {
    form = { "path", "text" },
    make = make_shader,
    read = read_shader,
    fill = fill_shader,
  },
}

---Adds what they hold now to the records of these values, of those that the files made, and of the shaders of files.
---@param values any[]
---@return brasa.GraphicRecord[] lasting Those that the next run has whether or not the save refers to them.
function graphics.take(values)
  local list, kept, lasting = {}, {}, {}
  local function keep(value)
    if not kept[value] then table.insert(list, value) end
    kept[value] = true
    return graphics.record(value)
  end
  for _, value in names.in_order(names.note(true).values) do
    if graphics.is_one(value) and (painters.of[value] or names.handle_of(value) ~= "image") then
      table.insert(lasting, keep(value))
    end
  end
  for _, asset in ipairs(assets.list("shader")) do
    table.insert(lasting, keep(asset.value))
  end
  for _, value in ipairs(values) do
    keep(value)
  end
  for _, value in ipairs(list) do
    local sort = SORTS[records[value].sort or ""]
    if sort and sort.read then pcall(sort.read, value, records[value], keep) end -- it may have been released since
  end
  return lasting
end

---@param record brasa.GraphicRecord
---@param value any
---@return boolean
local function has_form(record, value)
  local own = graphics.record(value)
  for _, field in ipairs(own.sort == record.sort and SORTS[own.sort].form or { "sort" }) do
    if own[field] ~= record[field] then return false end
  end
  return true
end

---What stands for a record: what a file has made under its name, or `live` if that has its form, or a new one.
---@param record brasa.GraphicRecord
---@param live? any What the restarted game has in the same place.
---@return any value Nil if it cannot be made, as when its file has gone.
function graphics.restore(record, live)
  local sort, index = SORTS[record.sort or ""], names.note()
  if restored[record] or not sort then return restored[record] end
  local value = index.values[record.name or ""]
  if not graphics.is_one(value) then
    local is_free = graphics.is_one(live) and is_bare[live] == nil and not index.of[live]
    value = is_free and has_form(record, live) and live or nil
  end
  local ok, made = pcall(function() return value or sort.make(record) end)
  if not ok or not made then return nil end
  restored[record], is_bare[made] = made, not value and record.sort ~= "shader"
  if sort.fill and is_bare[made] then sort.fill(made, record, false) end
  return made
end

---Gives all that has been restored what it held. `enter` may change that, so call it both before and after.
---@param is_updated boolean Whether the game's code has changed since. What a top level or `enter` makes may have too.
function graphics.fill(is_updated)
  local list = {}
  for record in pairs(restored) do
    table.insert(list, record)
  end
  for _, record in ipairs(list) do
    local value, fill = restored[record], SORTS[record.sort].fill
    if fill and has_form(record, value) then pcall(fill, value, record, is_updated and not is_bare[value]) end
  end
end

---Lets go of a file that has been resumed.
function graphics.finish()
  restored, is_bare = {}, {}
end

function graphics.reset()
  graphics.finish()
  records = setmetatable({}, { __mode = "k" })
end

return graphics
