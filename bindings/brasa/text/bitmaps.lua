-- Reads bitmap fonts: BMFont descriptions in their text, XML and binary forms, and images cut into a grid.

local assets = require("brasa.assets")
local files = require("brasa.files")
local host = require("brasa.host.typeface")
local mistake = require("brasa.mistake")
local xml = require("brasa.xml")

---@class brasa.text.bitmaps
local bitmaps = {}

local DESCRIPTION_LIMIT = 32 * 2 ^ 20
local GRID_FIELDS = { image = true, width = true, height = true, characters = true, baseline = true }
local ASCII = [[ !"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstuvwxyz{|}~]]

---The fields of each kind of entry that the host needs, in its order. After a field's name come its place and size in the
---binary form, where a negative size is signed.
local ENTRIES = {
  info = { { "size", 0, -2 } },
  common = { { "lineHeight", 0, 2 }, { "base", 2, 2 } },
  char = {
    { "id", 0, -4 },
    { "page", 18, 1 },
    { "x", 4, 2 },
    { "y", 6, 2 },
    { "width", 8, 2 },
    { "height", 10, 2 },
    { "xoffset", 12, -2 },
    { "yoffset", 14, -2 },
    { "xadvance", 16, -2 },
  },
  kerning = { { "first", 0, -4 }, { "second", 4, -4 }, { "amount", 8, -2 } },
}
local OPTIONAL = { page = 0, size = 0 }

---Each block of the binary form: what it holds, and the size of one entry if it has many.
local BLOCKS = { { "info" }, { "common" }, { "page" }, { "char", 20 }, { "kerning", 10 } }

---@alias brasa.text.Visitor fun(name: string, fields: table<string, string|number>, line?: integer)

---@param contents string
---@param visit brasa.text.Visitor
local function read_lines(contents, _, visit)
  local number = 0
  for line in contents:gsub("\r\n?", "\n"):gmatch("([^\n]*)\n?") do
    local fields, at, name = {}, line:match("^%s*()(%a*)")
    local last_quote = line:match('^.*()"%f[%s%z]') or 0
    number, at = number + 1, at + #name
    while true do
      local key, start = line:match("^%s*(%w+)=()", at)
      if not key then break end
      local quoted = start < last_quote and line:byte(start) == ('"'):byte()
      fields[key], at = line:match(quoted and '^"(.-)"%f[%s%z]()' or "^(%S*)()", start)
    end
    visit(name, fields, number)
  end
end

---@param contents string
---@param path string
---@param visit brasa.text.Visitor
local function read_xml(contents, path, visit)
  for _, element in ipairs(xml.parse(contents, path)) do
    visit(element.name, element.attributes, element.line)
    for _, child in ipairs(element) do
      visit(child.name, child.attributes, child.line)
    end
  end
end

---A little-endian integer, or nothing if it runs past the end.
---@return integer?
local function integer_at(bytes, first, size)
  local count, value = math.abs(size), 0
  if first + count - 1 > #bytes then return nil end
  for at = first + count - 1, first, -1 do
    value = value * 256 + bytes:byte(at)
  end
  return size < 0 and value * 2 >= 256 ^ count and value - 256 ^ count or value
end

---@param contents string
---@param path string
---@param visit brasa.text.Visitor
local function read_binary(contents, path, visit)
  if contents:byte(4) ~= 3 then mistake.raise("%s: only version 3 of BMFont's binary form can be read", path) end
  local at = 5
  while at <= #contents do
    local kind, size = BLOCKS[contents:byte(at)], integer_at(contents, at + 1, 4) or #contents
    if not kind or at + 4 + size > #contents then mistake.raise("%s: the block at byte %d is damaged", path, at - 1) end
    local name, block, id = kind[1], contents:sub(at + 5, at + 4 + size), 0
    for file in (name == "page" and block or ""):gmatch("%Z+") do
      visit(name, { id = id, file = file })
      id = id + 1
    end
    for first = 1, ENTRIES[name] and size or 0, kind[2] or math.max(size, 1) do
      local fields = {}
      for _, field in ipairs(ENTRIES[name]) do
        fields[field[1]] = integer_at(block, first + field[2], field[3])
      end
      visit(name, fields)
    end
    at = at + 5 + size
  end
end

---Calls the host, and puts the font's file before its complaint.
---@param path string
---@return brasa.host.Typeface
local function load_sheet(path, ...)
  local ok, face = pcall(host.load_sheet, ...)
  if not ok then mistake.raise("%s: %s", path, tostring(face):sub(#mistake.place() + 1)) end
  return face
end

---@param path string
---@return brasa.host.Typeface
function bitmaps.read_bmfont(path)
  local contents = files.read(path):gsub("^\239\187\191", "")
  if #contents > DESCRIPTION_LIMIT then
    mistake.raise("%s: it is larger than %d MiB", path, DESCRIPTION_LIMIT / 2 ^ 20)
  end
  local numbers, page_files = { info = {}, common = {}, char = {}, kerning = {} }, {}

  ---@type brasa.text.Visitor
  local function visit(name, fields, line)
    if name == "page" then page_files[tostring(fields.id or 0)] = fields.file end
    if name == "common" and tonumber(fields.packed) == 1 then
      mistake.raise("%s: glyphs packed into colour channels cannot be read; export them unpacked", path)
    end
    for _, field in ipairs(ENTRIES[name] or {}) do
      local value = tonumber(fields[field[1]] or OPTIONAL[field[1]])
      if not value or not (math.abs(value) < 2 ^ 31 - 1) then
        mistake.raise("%s%s: '%s' needs a number for '%s'", path, line and ":" .. line or "", name, field[1])
      end
      table.insert(numbers[name], math.floor(value + 0.5))
    end
  end
  local read = contents:find("^BMF") and read_binary or contents:find("^%s*<") and read_xml or read_lines
  read(contents, path, visit)

  local line_height, baseline, size = numbers.common[1], numbers.common[2], math.abs(numbers.info[1] or 0)
  if not line_height then mistake.raise("%s: not a BMFont file: it has no 'common' entry", path) end
  local pages = {}
  while page_files[tostring(#pages)] do
    local page = path:gsub("[^/]*$", "") .. page_files[tostring(#pages)]:gsub("%z", "")
    assets.depend(files.resolve(page) or page)
    table.insert(pages, page .. "\0")
  end
  local metrics = { size = size > 0 and size or line_height, line_height = line_height, baseline = baseline }
  return load_sheet(path, metrics, table.concat(pages), numbers.char, numbers.kerning)
end

---Checks a grid, and gives the string that tells it from other grids of the same image.
---@param grid brasa.FontGrid
---@return string
function bitmaps.describe_grid(grid)
  mistake.check_keys("grid field", grid, GRID_FIELDS)
  mistake.expect("grid field 'image'", "string", grid.image)
  mistake.expect("grid field 'characters'", "string", grid.characters or ASCII)
  for _, name in ipairs { "width", "height", "baseline" } do
    local value = grid[name] or (name == "baseline" and grid.height or nil)
    if type(value) ~= "number" or value % 1 ~= 0 or value < 1 or value > 1024 then
      mistake.wrong(("grid field '%s'"):format(name), "a whole number from 1 to 1024", value)
    end
  end
  return ("%d %d %d %s"):format(grid.width, grid.height, grid.baseline or grid.height, grid.characters or ASCII)
end

---@param character string In UTF-8.
---@return integer
local function code_point(character)
  local code = #character == 1 and character:byte() or character:byte() % 2 ^ (7 - #character)
  for index = 2, #character do
    code = code * 64 + character:byte(index) % 64
  end
  return code
end

---@param path string
---@param description string From `describe_grid`.
---@return brasa.host.Typeface
function bitmaps.read_grid(path, description)
  local across, down, baseline, characters = description:match("^(%d+) (%d+) (%d+) (.*)")
  local width, height = assert(tonumber(across)), assert(tonumber(down))
  local image_width, image_height = host.page_size(path)
  local columns, cell, glyphs = math.floor(image_width / width), 0, {}
  local function add(code, x, y, shown_width)
    for _, value in ipairs { code, 0, x, y, shown_width, height, 0, 0, width } do
      table.insert(glyphs, value)
    end
  end
  for character in characters:gmatch("[^\r\n\128-\191][\128-\191]?[\128-\191]?[\128-\191]?") do
    if cell < columns * math.floor(image_height / height) then
      add(code_point(character), cell % columns * width, math.floor(cell / columns) * height, width)
    elseif characters ~= ASCII then
      mistake.raise(
        "%s: the image has only %d cells of %dx%d, which is too few for its characters",
        path,
        cell,
        width,
        height
      )
    end
    cell = cell + 1
  end
  if not characters:find(" ", 1, true) then add((" "):byte(), 0, 0, 0) end
  return load_sheet(
    path,
    { size = height, line_height = height, baseline = tonumber(baseline) },
    path .. "\0",
    glyphs,
    {}
  )
end

return bitmaps
