-- Builds a sheet from the JSON that Aseprite or TexturePacker writes.

local Sheet = require("brasa.sprites.sheet")
local assets = require("brasa.assets")
local checks = require("brasa.sprites.checks")
local cuts = require("brasa.sprites.cuts")
local files = require("brasa.files")
local images = require("brasa.images")
local json = require("brasa.json")
local mistake = require("brasa.mistake")
local ranges = require("brasa.sprites.ranges")

---@class brasa.sprites.file
local file = {}

local PACK_LIMIT = 256
local NONE, ORDERED = {}, { frames = true, animations = true }
local OBJECT = checks.rule("an object", json.is_object)
local LIST = checks.rule("a list", json.is_list)
local DIRECTIONS = {
  forward = {},
  reverse = { backward = true },
  pingpong = { bounces = true },
  pingpong_reverse = { backward = true, bounces = true },
}

---A checked field of a JSON object. One with no default is required.
local function field(object, key, rule, default)
  local value = object[key]
  if value == nil and default ~= nil then return default end
  return rule.accepts(value) and value or checks.value(("'%s'"):format(key), rule, value)
end

local function rectangle(object, key)
  local box = field(object, key, OBJECT)
  local x, y = field(box, "x", checks.WHOLE), field(box, "y", checks.WHOLE)
  return x, y, field(box, "w", checks.OFFSET), field(box, "h", checks.OFFSET)
end

---The path of a file that `path` names. Some exporters write a whole path of their own machine.
local function beside(path, name)
  local folder = path:match("^.*/") or ""
  local relative, bare = folder .. name, folder .. name:reverse():match("^[^/\\]*"):reverse()
  if name:find("^[/\\]") or name:find("^%a:") or (not files.resolve(relative) and files.resolve(bare)) then
    return bare
  end
  return relative
end

local function read_frame(name, entry, source)
  checks.value("frame", OBJECT, entry)
  local x, y, w, h = rectangle(entry, "frame")
  if w == 0 or h == 0 then mistake.raise("it is %dx%d pixels, and so shows nothing", w, h) end
  local cut = { x = x, y = y, w = w, h = h, turned = field(entry, "rotated", checks.BOOLEAN, false) }
  if entry.spriteSourceSize ~= nil then
    cut.left, cut.top = rectangle(entry, "spriteSourceSize")
  end
  local size = field(entry, "sourceSize", OBJECT, NONE)
  cut.full_w, cut.full_h = field(size, "w", checks.COUNT, w), field(size, "h", checks.COUNT, h)
  local pivot = field(entry, entry.anchor and "anchor" or "pivot", OBJECT, NONE)
  cut.pivot_x, cut.pivot_y = field(pivot, "x", checks.NUMBER, 0.5), field(pivot, "y", checks.NUMBER, 0.5)
  local frame = { name = name, source = source, cut = cut }
  if entry.duration ~= nil then frame.duration = math.max(field(entry, "duration", checks.OFFSET), 1) / 1000 end
  if entry.scale9Borders ~= nil then frame.center = { rectangle(entry, "scale9Borders") } end
  if entry.borders ~= nil then
    local borders = field(entry, "borders", OBJECT)
    local left, top = field(borders, "left", checks.OFFSET), field(borders, "top", checks.OFFSET)
    local right, bottom = field(borders, "right", checks.OFFSET), field(borders, "bottom", checks.OFFSET)
    frame.center = { left, top, cut.full_w - left - right, cut.full_h - top - bottom }
  end
  return frame
end

---Aseprite's tags count frames in the file's order, which a tool that sorts keys upsets: it puts "hero 10" before
---"hero 2". Names that differ only in a number that counts from 0 or 1 are therefore ordered by it.
---@param names string[]
---@return string[]
local function in_frame_order(names)
  local by_number, shared = {}, nil
  for _, name in ipairs(names) do
    local suffix, digits, prefix = name:reverse():match("^(%D*)(%d+)(.*)")
    shared = shared or (digits and prefix .. "/" .. suffix)
    if not digits or prefix .. "/" .. suffix ~= shared then return names end
    by_number[tonumber(digits:reverse())] = name
  end
  local ordered = {}
  for place = 1, #names do
    ordered[place] = by_number[by_number[0] and place - 1 or place]
    if not ordered[place] then return names end
  end
  return ordered
end

---Appends the frames of one image, from the hash form or the array form.
local function read_page(frames, path, page, about)
  local entries, image_name = field(page, "frames", checks.TABLE), field(about, "image", checks.STRING, "")
  local image_path = image_name == "" and path:gsub("%.[^./]*$", "") .. ".png" or beside(path, image_name)
  assets.depend(files.resolve(image_path) or image_path)
  local source, names = images.load(image_path), json.keys(entries)
  if names then names = in_frame_order(names) end
  for index = 1, #(names or entries) do
    local entry = entries[names and names[index] or index]
    local name = names and names[index] or type(entry) == "table" and entry.filename
    if type(name) ~= "string" or name == "" then name = tostring(#frames) end
    if #frames == Sheet.FRAME_LIMIT then mistake.raise("a sheet has at most %d frames", Sheet.FRAME_LIMIT) end
    table.insert(frames, checks.about(("frame '%s'"):format(name), read_frame, name, entry, source))
  end
end

---@return table document
---@return table meta
local function read_document(frames, path)
  assets.depend(path)
  local document = json.decode(files.read(path), path, ORDERED)
  if not json.is_object(document) or (document.frames == nil and document.textures == nil) then
    mistake.raise("it is no sprite sheet: it has no 'frames'")
  end
  local meta = field(document, "meta", OBJECT, NONE)
  if document.frames ~= nil then read_page(frames, path, document, meta) end
  for _, page in ipairs(field(document, "textures", LIST, NONE)) do
    read_page(frames, path, checks.value("texture", OBJECT, page), page)
  end
  return document, meta
end

---Each pass of a ping-pong is one repeat, and shares the frame at which it turns with the next.
local function tag_sequence(first, last, direction, repeats)
  local places, backward = {}, direction.backward
  for pass = 1, repeats > 0 and repeats or direction.bounces and 2 or 1 do
    local step, turned = backward and -1 or 1, direction.bounces and pass > 1 and first < last
    for place = (backward and last or first) + (turned and step or 0), backward and first or last, step do
      table.insert(places, place)
    end
    if direction.bounces then backward = not backward end
  end
  if repeats == 0 and direction.bounces then table.remove(places) end
  return places
end

local function read_tag(tag, count)
  local first, last = field(tag, "from", checks.OFFSET) + 1, field(tag, "to", checks.OFFSET) + 1
  if first > last or last > count then
    mistake.raise("its frames %d to %d are not among the sheet's %d", first - 1, last - 1, count)
  end
  local name = field(tag, "direction", checks.STRING, "forward")
  local direction = DIRECTIONS[name] or mistake.unknown("direction", name, DIRECTIONS)
  local repeats = checks.value("'repeat'", checks.OFFSET, tonumber(tag["repeat"]) or tag["repeat"] or 0)
  if (last - first + 1) * math.max(repeats, 1) > ranges.FRAME_LIMIT then
    mistake.raise("it is too long: the limit is %d frames, repeats included", ranges.FRAME_LIMIT)
  end
  return { loop = repeats == 0, sequence = function() return tag_sequence(first, last, direction, repeats) end }
end

local function read_list(names, sheet)
  for _, name in ipairs(checks.value("frames", LIST, names)) do
    if not sheet.by_name[name] then mistake.unknown("frame", name, sheet.by_name) end
  end
  ranges.expand(names, "", sheet.by_name)
  return { frames = names }
end

local function add_animation(sheet, name, read, ...)
  local recipe = checks.about(("animation '%s'"):format(name), read, ...)
  sheet.recipes[name], sheet.start = sheet.recipes[name] or recipe, name == "idle" and name or sheet.start or name
end

---@return table[] keys Each holds from its frame on.
local function read_keys(slice)
  local keys = {}
  for index, entry in ipairs(field(slice, "keys", LIST)) do
    checks.value("key", OBJECT, entry)
    local key = { place = field(entry, "frame", checks.OFFSET, 0) + 1, rectangle(entry, "bounds") }
    if index > 1 and key.place < keys[index - 1].place then mistake.raise("its keys are out of order") end
    if entry.center ~= nil then key.center = { rectangle(entry, "center") } end
    if entry.pivot ~= nil then
      local pivot = field(entry, "pivot", OBJECT)
      key.pivot_x, key.pivot_y = field(pivot, "x", checks.NUMBER), field(pivot, "y", checks.NUMBER)
    end
    keys[index] = key
  end
  return keys
end

---The slice named "pivot", or else the first that has a pivot, gives the frames theirs.
local function apply_pivots(frames, slices)
  local chosen
  for _, slice in ipairs(slices) do
    local has_pivot = slice.keys[1] and slice.keys[1].pivot_x
    if slice.name:lower() == "pivot" or (has_pivot and not chosen) then chosen = slice end
  end
  for index, key in ipairs(chosen and chosen.keys or NONE) do
    local following = chosen.keys[index + 1]
    for place = key.place, math.min(following and following.place - 1 or #frames, #frames) do
      local cut = frames[place].cut
      cut.pivot_x = (key[1] + (key.pivot_x or key[3] / 2)) / cut.full_w
      cut.pivot_y = (key[2] + (key.pivot_y or key[4] / 2)) / cut.full_h
    end
  end
end

local function add_slice(sheet, slice)
  local key = slice.keys[1]
  if not key or key.place > sheet.count then return end
  local frame = sheet.frames[key.place]
  local cut = cuts.crop(frame.cut, key[1], key[2], key[3], key[4])
  if not cut then return end
  if key.pivot_x then
    cut.pivot_x, cut.pivot_y = key.pivot_x / key[3], key.pivot_y / key[4]
  end
  sheet:add({ name = slice.name, source = frame.source, cut = cut, center = key.center }, true)
end

local function name_of(noun, index, entry)
  return checks.about(("%s %d"):format(noun, index), field, checks.value(noun, OBJECT, entry), "name", checks.STRING)
end

local function build(path)
  local sheet, frames, slices, seen = Sheet.new(path), {}, {}, { [path] = true }
  local document, meta = read_document(frames, path)
  local packs, documents = field(meta, "related_multi_packs", LIST, NONE), { document }
  if #packs > PACK_LIMIT then mistake.raise("it has more than %d related packs", PACK_LIMIT) end
  for _, name in ipairs(packs) do
    local pack = beside(path, checks.value("related pack", checks.STRING, name))
    assets.depend(pack)
    pack = files.find(pack)
    if not seen[pack] then table.insert(documents, (checks.about(pack, read_document, frames, pack))) end
    seen[pack] = true
  end
  if not frames[1] then mistake.raise("it has no frames") end
  for index, entry in ipairs(field(meta, "slices", LIST, NONE)) do
    local name = name_of("slice", index, entry)
    slices[index] = { name = name, keys = checks.about(("slice '%s'"):format(name), read_keys, entry) }
  end
  apply_pivots(frames, slices)
  for _, frame in ipairs(frames) do
    sheet:add(frame)
  end
  for _, slice in ipairs(slices) do
    add_slice(sheet, slice)
  end
  for index, tag in ipairs(field(meta, "frameTags", LIST, NONE)) do
    add_animation(sheet, name_of("tag", index, tag), read_tag, tag, sheet.count)
  end
  for _, each in ipairs(documents) do
    local lists = field(each, "animations", OBJECT, NONE)
    for _, name in ipairs(json.keys(lists) or NONE) do
      add_animation(sheet, name, read_list, lists[name], sheet)
    end
  end
  if frames[1].duration then sheet:animate_all() end
  return sheet
end

---@param path string
---@return brasa.Sheet
function file.build(path) return (checks.about(path, build, path)) end

return file
