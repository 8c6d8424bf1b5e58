-- Builds a sheet from a game's definition: a file, a grid, named rectangles, and animations.

local Sheet = require("brasa.sprites.sheet")
local checks = require("brasa.sprites.checks")
local mistake = require("brasa.mistake")
local natural = require("brasa.sprites.natural")
local types = require("brasa.host.types")

---A group of named frames and their animations.
---@class brasa.SheetDefinition
---@field file? string An Aseprite or TexturePacker JSON file to start from.
---@field image? string|brasa.Image The picture that the grid and the rectangles are cut from.
---@field w? integer The width of a cell.
---@field h? integer The height of a cell; by default its width.
---@field columns? integer
---@field rows? integer
---@field margin? integer Pixels around the grid.
---@field spacing? integer Pixels between cells.
---@field name? fun(column: integer, row: integer): string? Names each cell, from 0, 0, or skips it. By default they are numbered from 0.
---@field frames? table<string, brasa.FrameDefinition>
---@field scale? number Game pixels for each of the image's.
---@field pivot? number[] The point that lies at an entity's position, as fractions of a frame; `{ 0.5, 0.5 }` by default.
---@field animations? table<string, brasa.AnimationDefinition|brasa.Frames>
---@field start? string What plays first; by default "idle", or the file's first animation, or the only one.

---A rectangle of a sheet's image.
---@class brasa.FrameDefinition
---@field x? integer
---@field y? integer
---@field w? integer By default, all that lies right of `x`.
---@field h? integer
---@field image? string|brasa.Image Another image than the sheet's.
---@field pivot? number[]
---@field border? integer Makes it a nine-patch whose corners are this large.

---Where a definition's files come from.
---@class brasa.SheetSources
---@field image fun(path: string): brasa.Image
---@field file fun(path: string): brasa.Sheet

---@class brasa.definition
local definition = {}

local Image = types.classes.Image
local IMAGE = checks.rule(
  "a path or an image",
  function(value) return type(value) == "string" or getmetatable(value) == Image end
)
local SHEET = {
  file = checks.STRING,
  image = IMAGE,
  w = checks.COUNT,
  h = checks.COUNT,
  columns = checks.COUNT,
  rows = checks.COUNT,
  margin = checks.OFFSET,
  spacing = checks.OFFSET,
  name = checks.FUNCTION,
  frames = checks.TABLE,
  scale = checks.POSITIVE,
  pivot = checks.POINT,
  animations = checks.TABLE,
  start = checks.STRING,
}
local FRAME = {
  x = checks.WHOLE,
  y = checks.WHOLE,
  w = checks.COUNT,
  h = checks.COUNT,
  image = IMAGE,
  pivot = checks.POINT,
  border = checks.OFFSET,
}

local function image_of(given, sources)
  if given == nil then mistake.raise("it needs an 'image' or a 'file'") end
  return type(given) == "string" and sources.image(given) or given
end

---@return brasa.Cut
local function styled(cut, given, pivot)
  pivot = pivot or given.pivot
  if pivot then
    cut.pivot_x, cut.pivot_y = pivot[1], pivot[2]
  end
  cut.scale = given.scale
  return cut
end

---One direction of a grid.
---@return integer size
---@return integer count
local function divide(noun, length, size, count, margin, spacing)
  local room = length - 2 * margin + spacing
  if size then return size, count or math.max(math.floor(room / (size + spacing)), 1) end
  count = count or 1
  if room % count ~= 0 or room / count <= spacing then
    mistake.raise("the image's %d pixels do not divide into %d %s", length, count, noun)
  end
  return room / count - spacing, count
end

local function add_grid(sheet, given, source)
  local margin, spacing, width, height = given.margin or 0, given.spacing or 0, Image.size(source)
  local w, columns = divide("columns", width, given.w or not given.columns and given.h, given.columns, margin, spacing)
  local h, rows = divide("rows", height, given.h or not given.rows and given.w, given.rows, margin, spacing)
  if columns * rows > Sheet.FRAME_LIMIT then
    mistake.raise("a grid of %d by %d cells is too large: the limit is %d frames", columns, rows, Sheet.FRAME_LIMIT)
  end
  for index = 0, columns * rows - 1 do
    local column, row = index % columns, math.floor(index / columns)
    local name = tostring(#sheet.frames)
    if given.name then name = given.name(column, row) end
    if name then
      checks.value("result of the function 'name'", checks.STRING, name)
      if sheet.by_name[name] then mistake.raise("two cells are named '%s'", name) end
      local cut = { x = margin + column * (w + spacing), y = margin + row * (h + spacing), w = w, h = h }
      sheet:add { name = name, source = source, cut = styled(cut, given) }
    end
  end
end

local function rectangle(name, frame, given, sources)
  checks.fields("frame option", frame, FRAME)
  local source = image_of(frame.image or given.image, sources)
  local x, y, width, height = frame.x or 0, frame.y or 0, Image.size(source)
  local w, h, border = frame.w or width - x, frame.h or height - y, frame.border
  if border and border * 2 >= math.min(w, h) then mistake.raise("a border of %d leaves no middle", border) end
  return {
    name = name,
    source = source,
    cut = styled({ x = x, y = y, w = w, h = h }, given, frame.pivot),
    center = border and { border, border, w - 2 * border, h - 2 * border },
  }
end

local function add_file(sheet, given, file)
  for index, frame in ipairs(file.frames) do
    local cut = {}
    for key, value in pairs(frame.cut) do
      cut[key] = value
    end
    sheet:add({
      name = frame.name,
      source = frame.source,
      cut = styled(cut, given),
      duration = frame.duration,
      center = frame.center,
    }, index > file.count)
  end
  sheet.recipes, sheet.start = file:copy().recipes, file.start
end

---@param title string
---@param given brasa.SheetDefinition
---@param sources brasa.SheetSources
---@return brasa.Sheet
function definition.build(title, given, sources)
  checks.fields("sheet option", given, SHEET)
  local sheet, is_grid = Sheet.new(title), given.w or given.h or given.columns or given.rows
  if given.file then add_file(sheet, given, sources.file(given.file)) end
  if is_grid or not (given.file or given.frames) then add_grid(sheet, given, image_of(given.image, sources)) end
  for _, name in ipairs(natural.keys(given.frames or {}, "frame")) do
    if sheet.by_name[name] then mistake.raise("two frames are named '%s'", name) end
    sheet:add(checks.about(("frame '%s'"):format(name), rectangle, name, given.frames[name], given, sources))
  end
  if not sheet.frames[1] then mistake.raise("it has no frames") end
  if given.animations then sheet:define(given.animations) end
  if is_grid and not given.name then sheet:animate_all() end
  if given.start and not sheet:find(given.start, "") then mistake.unknown("animation", given.start, sheet.recipes) end
  sheet.start = given.start or sheet.start
  return sheet
end

return definition
