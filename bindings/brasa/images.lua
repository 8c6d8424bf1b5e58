-- Images as a game sees them: loaded once, cut into regions, or painted by a function.

local assets = require("brasa.assets")
local boundary = require("brasa.boundary")
local color = require("brasa.color")
local ffi = require("ffi")
local host = require("brasa.host.image")
local mistake = require("brasa.mistake")
local storage = require("brasa.host.storage")
local types = require("brasa.host.types")

---@class brasa.images
local images = {}

---@class brasa.host.Image
local Image = types.classes.Image

---@alias brasa.Image brasa.host.Image

---The image of a file. Pixels of the hex colour `transparent` become transparent.
---@type fun(path: string, transparent?: string): brasa.Image
images.load = assets.define { name = "image", load = host.load, reload = host.reload }

---Images are painted in strips of about so many pixels, which stay in the processor's cache.
local STRIP = types.IMAGE_SIDE_LIMIT
local BYTES = ffi.typeof("const char *")

---A strip that no painting is using.
---@type any
local spare_strip

---@param recipe? any[] Gets a checksum of each strip.
local function fill(image, width, height, paint, recipe)
  local rows = math.min(math.floor(STRIP / width), height)
  local pixels = spare_strip or ffi.new("uint32_t[?]", STRIP)
  spare_strip = nil -- `paint` may make an image of its own
  for top = 0, height - 1, rows do
    local count = math.min(rows, height - top)
    for row = 0, count - 1 do
      local start, y = row * width, top + row
      for x = 0, width - 1 do
        pixels[start + x] = color.pack_results("result of the paint function", paint(x, y))
      end
    end
    -- The wrapper takes only a string, and collecting those would take a third of the time.
    if ffi.C.brasa_image_fill(image[1], top, ffi.cast(BYTES, pixels), width * count * 4) == 0 then boundary.fail() end
    if recipe then table.insert(recipe, storage.checksum(ffi.string(pixels, width * count * 4), 0)) end
  end
  spare_strip = pixels
end

---@param width integer
---@param height integer
---@param paint fun(x: integer, y: integer): number, number, number, number?
---@return brasa.Image
function images.paint(width, height, paint)
  mistake.expect("argument 'width' of gfx.new_image", "number", width)
  mistake.expect("argument 'height' of gfx.new_image", "number", height)
  mistake.expect("argument 'paint' of gfx.new_image", "function", paint)
  local image = host.create(width, height)
  local recipe = assets.is_top_level() and { "image", width, height } or nil
  local ok, problem = pcall(fill, image, width, height, paint, recipe)
  if ok then return recipe and assets.made(image, table.concat(recipe, " "), Image.size) or image end
  host.destroy(image)
  error(problem, 0)
end

---Each image's regions, by x, y, w and h.
---@type table<brasa.Image, table>
local regions = setmetatable({}, { __mode = "k" })

local function branch(tree, key)
  tree[key] = tree[key] or {}
  return tree[key]
end

---The image that shows a rectangle of this one. It shares its pixels, and asking again gives the same image.
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@return brasa.Image
function Image:region(x, y, w, h)
  Image.size(self)
  mistake.expect("argument 'x' of image:region", "number", x)
  mistake.expect("argument 'y' of image:region", "number", y)
  mistake.expect("argument 'w' of image:region", "number", w)
  local by_height = branch(branch(branch(branch(regions, self), x), y), w)
  if not by_height[h] then by_height[h] = host.cut(self, { x = x, y = y, w = w, h = h }) end
  return by_height[h]
end

---Cuts the image into cells of `w` by `h` pixels, and lists them row by row.
---@param w integer
---@param h integer
---@return brasa.Image[]
function Image:grid(w, h)
  local cells, width, height = { Image.region(self, 0, 0, w, h) }, Image.size(self)
  local columns, rows = math.floor(width / w), math.floor(height / h)
  for index = 1, columns * rows - 1 do
    cells[index + 1] = self:region(index % columns * w, math.floor(index / columns) * h, w, h)
  end
  return cells
end

---Frees the pixels of the image and of all regions of the same file. Using one afterwards is an error.
function Image:release() assets.forget(host.destroy(self)) end

return images
