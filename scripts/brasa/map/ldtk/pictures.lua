-- How LDtk fits an image to a rectangle: a level's backdrop, and an entity's tile.

local library = require("brasa.sprites.library")
local mistake = require("brasa.mistake")
local reading = require("brasa.map.reading")
local values = require("brasa.map.ldtk.values")

---@class brasa.map.ldtk.pictures
local pictures = {}

local COPY_LIMIT, SLOT_LIMIT = 65536, library.SLOT_LIMIT

---One side of a piece of an image: where it lies, where it comes from, and its size in the image.
---@alias brasa.Strip { at: number, from: integer, size: integer }

---A rectangle of an image, and how its pieces cover another.
---@class brasa.Fitting
---@field image brasa.Image
---@field x integer
---@field y integer
---@field across brasa.Strip[]
---@field down brasa.Strip[]
---@field scale_x number
---@field scale_y number

local function refuse_copies() mistake.raise("the level's images repeat over %d times", COPY_LIMIT) end

---Adds the strips that cover `length` from `at` with copies of a part of an image, the first of which starts `early`.
---@param strips brasa.Strip[]
local function repeated(strips, at, length, from, size, early)
  if size < 1 then return strips end
  if length / size > COPY_LIMIT then refuse_copies() end
  for start = -(early or 0), length - 1, size do
    local first, last = math.max(start, 0), math.floor(math.min(start + size, length))
    if last > first then table.insert(strips, { at = at + first, from = from + first - start, size = last - first }) end
  end
  return strips
end

---@return brasa.Strip[]
local function sliced(length, size, before, after)
  if before + after > size then mistake.raise("its nine-slice borders are larger than its tile") end
  local strips = repeated({}, 0, math.min(before, length), 0, before)
  repeated(strips, before, length - before - after, before, size - before - after)
  return repeated(strips, math.max(length - after, 0), math.min(after, length), size - after, after)
end

---As much of a scaled image as is `shown`, around the pivot.
---@return brasa.Strip[]
local function cropped(length, size, pivot, scale, shown)
  local kept = math.min(math.max(math.floor(shown / scale + 0.5), 1), size)
  return { { at = (length - kept * scale) * pivot, from = math.floor((size - kept) * pivot), size = kept } }
end

---Calls `visit(x, y, across, down)` with each piece's corner in the image and its strips.
---@param fitting brasa.Fitting
local function each_piece(fitting, visit)
  for _, down in ipairs(fitting.down) do
    for _, across in ipairs(fitting.across) do
      visit(fitting.x + across.from, fitting.y + down.from, across, down)
    end
  end
end

---@param level brasa.LdtkLevel
---@param fitting brasa.Fitting
---@return brasa.Stamp[]
local function stamps_of(level, fitting, left, top, opacity)
  local stamps, scale_x, scale_y = {}, fitting.scale_x, fitting.scale_y
  level.copies = level.copies + #fitting.across * #fitting.down - 1
  if level.copies > COPY_LIMIT then refuse_copies() end
  each_piece(fitting, function(x, y, across, down)
    local stamp = { value = level.map:cut(fitting.image, x, y, across.size, down.size), opacity = opacity }
    stamp.x, stamp.y, stamp.w, stamp.h = left + across.at, top + down.at, across.size * scale_x, down.size * scale_y
    table.insert(stamps, stamp)
  end)
  return stamps
end

---The fields that show an entity of `w` by `h` so: one image if that lies at its centre, or else a slot for each piece.
---@param fitting brasa.Fitting
local function look_of(fitting, w, h)
  local slots, count, last = {}, 0, {}
  each_piece(fitting, function(x, y, across, down)
    last = { sprite = fitting.image:region(x, y, across.size, down.size) }
    last.x = (across.at - w / 2) / fitting.scale_x + across.size / 2
    last.y = (down.at - h / 2) / fitting.scale_y + down.size / 2
    count = count + 1
    slots[tostring(count)] = last
  end)
  local centred = count == 1 and math.abs(last.x) + math.abs(last.y) < 1e-6
  return { sprite = centred and last.sprite or { slots = slots }, scale_x = fitting.scale_x, scale_y = fitting.scale_y }
end

local function pivot_of(holder, key) return math.min(math.max(reading.number(holder, key, 0), 0), 1) end

---What an entity of `w` by `h` shows, with its top-left corner at `left, top` in its layer.
---@param level brasa.LdtkLevel
---@param node table
---@return brasa.ObjectPicture?
function pictures.of_entity(level, node, left, top, w, h)
  if not node.__tile or w < 1 or h < 1 then return nil end
  local image, x, y, tile_w, tile_h = values.rectangle(level, reading.table(node, "__tile"))
  if not image then return nil end
  local definition, pivot = level.definitions.entities[node.defUid] or {}, reading.table(node, "__pivot")

  ---@return brasa.Fitting
  local function fit(mode)
    local fitting = { image = image, x = x, y = y, scale_x = 1, scale_y = 1 }
    if mode == "Repeat" then
      fitting.across, fitting.down = repeated({}, 0, w, 0, tile_w), repeated({}, 0, h, 0, tile_h)
    elseif mode == "NineSlice" then
      local borders = reading.table(definition, "nineSliceBorders")
      local function border(index) return reading.whole(borders, index, 0) end -- clockwise from the top
      fitting.across, fitting.down = sliced(w, tile_w, border(4), border(2)), sliced(h, tile_h, border(1), border(3))
    else
      local wide, high, whole = w / tile_w, h / tile_h, mode == "FullSizeUncropped"
      local scales = { FitInside = math.min(wide, high), Cover = math.max(wide, high), FullSizeCropped = 1 }
      local scale = whole and 1 or scales[mode]
      fitting.scale_x, fitting.scale_y = scale or wide, scale or high
      fitting.across = cropped(w, tile_w, pivot_of(pivot, 1), fitting.scale_x, whole and tile_w or w)
      fitting.down = cropped(h, tile_h, pivot_of(pivot, 2), fitting.scale_y, whole and tile_h or h)
    end
    return fitting
  end

  local fitting = fit(definition.tileRenderMode)
  local stamps = stamps_of(level, fitting, left, top, reading.number(definition, "tileOpacity", 1))
  return {
    stamps = stamps,
    look = function() return look_of(#stamps > SLOT_LIMIT and fit("Stretch") or fitting, w, h) end,
  }
end

---@return brasa.Strip[]
local function tiled_from(pivot, length, size)
  return repeated({}, 0, length, 0, size, -math.floor(pivot * (length - size)) % size)
end

---The part of an image's side that the editor's rectangle, which need not be whole pixels, shows.
---@return brasa.Strip[]
---@return number scale
local function placed(place, axis, size)
  local crop = reading.table(place, "cropRect")
  local from, length = math.floor(reading.number(crop, axis)), reading.number(crop, axis + 2)
  if from < 0 or from >= size or length <= 0 then mistake.raise("its 'cropRect' lies outside the background image") end
  local strip = { at = reading.number(reading.table(place, "topLeftPx"), axis), from = from }
  strip.size = math.min(math.ceil(length), size - from)
  return { strip }, length * reading.number(reading.table(place, "scale"), axis) / strip.size
end

---@param level brasa.LdtkLevel
function pictures.read_backdrop(level)
  local node = level.node
  if not node.bgRelPath or not node.__bgPos then return end
  local image = reading.image(reading.path(level.project, reading.string(node, "bgRelPath")))
  local fitting, width, height = { image = image, x = 0, y = 0, scale_x = 1, scale_y = 1 }, image:size()
  if node.bgPos == "Repeat" then
    fitting.across = tiled_from(pivot_of(node, "bgPivotX"), node.pxWid, width)
    fitting.down = tiled_from(pivot_of(node, "bgPivotY"), node.pxHei, height)
  else
    fitting.across, fitting.scale_x = placed(reading.table(node, "__bgPos"), 1, width)
    fitting.down, fitting.scale_y = placed(reading.table(node, "__bgPos"), 2, height)
  end
  local entry = level.map:layer { kind = "image", name = "Backdrop" }
  for _, stamp in ipairs(stamps_of(level, fitting, 0, 0, 1)) do
    level.map:stamp(entry, stamp)
  end
end

return pictures
