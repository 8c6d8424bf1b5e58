-- The test kit's eyes.

local course = require("brasa.course")
local image = require("brasa.host.image")
local mistake = require("brasa.mistake")
local places = require("brasa.test.places")
local render = require("brasa.host.render")
local supervisor = require("brasa.supervisor")

---@class brasa.test
local test = require("brasa.test")

---@class brasa.TestGame
local Game = test.Game

---The pixels of one frame.
---@class brasa.Picture
---@field width integer
---@field height integer
---@field bytes string Red, green, blue and alpha, row by row from the top.
local Picture = require("brasa.test.class")("picture")

---A pixel's parts, from 0 to 255.
---@param x integer
---@param y integer
---@return integer r, integer g, integer b, integer a
function Picture:rgba(x, y)
  mistake.expect("argument 'x' of picture:rgba", "number", x)
  mistake.expect("argument 'y' of picture:rgba", "number", y)
  if x < 0 or y < 0 or x >= self.width or y >= self.height then mistake.raise("the pixel lies outside the picture") end
  local first = (math.floor(y) * self.width + math.floor(x)) * 4 + 1
  local r, g, b, a = self.bytes:byte(first, first + 3)
  return r, g, b, a
end

---A pixel as "#rrggbb".
---@param x integer
---@param y integer
---@return string
function Picture:color(x, y) return ("#%02x%02x%02x"):format(self:rgba(x, y)) end

---How many pixels have each "#rrggbb" colour.
---@return table<string, integer>
function Picture:histogram()
  local counts, named = {}, {}
  for first = 1, #self.bytes, 4 do
    local r, g, b = self.bytes:byte(first, first + 2)
    counts[r * 65536 + g * 256 + b] = (counts[r * 65536 + g * 256 + b] or 0) + 1
  end
  for value, count in pairs(counts) do
    named[("#%06x"):format(value)] = count
  end
  return named
end

---The smallest rectangle that holds every pixel of a "#rrggbb" colour, as `{ x, y, w, h }`, or `nil` if there is none.
---Without a colour, every pixel that is not black counts.
---@param color? string
---@return integer[]?
function Picture:bounds(color)
  mistake.expect("argument 'color' of picture:bounds", "string", color or "")
  local wanted, left, top, right, bottom = color and tonumber(color:sub(2), 16), math.huge, math.huge, -1, -1
  for index = 0, self.width * self.height - 1 do
    local r, g, b = self.bytes:byte(index * 4 + 1, index * 4 + 3)
    local value = r * 65536 + g * 256 + b
    if value == wanted or (not wanted and value ~= 0) then
      local x, y = index % self.width, math.floor(index / self.width)
      left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), y
    end
  end
  return right >= 0 and { left, top, right - left + 1, bottom - top + 1 } or nil
end

---Writes a PNG file at a real path.
---@param path string
function Picture:save(path) image.write(path, self.width, self.height, self.bytes) end

---How many pixels differ by more than `tolerance`, and a picture that shows them in red over the rest, dimmed.
---@return integer, string
local function difference(first, second, tolerance)
  local count, pixels = 0, {}
  for at = 1, #first, 4 do
    local worst = 0
    for part = at, at + 3 do
      worst = math.max(worst, math.abs(first:byte(part) - second:byte(part)))
    end
    local grey = math.floor((first:byte(at) + first:byte(at + 1) + first:byte(at + 2)) / 9)
    count = count + (worst > tolerance and 1 or 0)
    pixels[#pixels + 1] = worst > tolerance and "\255\0\0\255" or string.char(grey, grey, grey, 255)
  end
  return count, table.concat(pixels)
end

---Raises unless the picture is the same as the PNG file at `path`, from the spec's own folder. It then writes itself
---beside that file as NAME.failed.png, and the pixels that differ as NAME.difference.failed.png. If there is no such file
---yet it is written, and the spec fails once so that someone looks at it.
---@param path string
---@param tolerance? integer By how much, of 255, a colour may differ; 2 by default.
function Picture:compare(path, tolerance)
  mistake.expect("argument 'path' of picture:compare", "string", path)
  mistake.expect("argument 'tolerance' of picture:compare", "number", tolerance or 0)
  local paths = require("pl.path")
  path = places.beside_spec(path)
  local stem, stored = path:gsub("%.png$", ""), require("pl.utils").readfile(path, true)
  os.remove(stem .. ".failed.png")
  os.remove(stem .. ".difference.failed.png")
  if not stored then
    assert(require("pl.dir").makepath(paths.dirname(path)))
    self:save(path)
    mistake.raise("%s did not exist and has been written: check it, and run the spec again", path)
  end
  local bytes, width, height = image.decode(stored)
  local problem = ("it is %dx%d, not %dx%d"):format(self.width, self.height, width, height)
  if width == self.width and height == self.height then
    if bytes == self.bytes then return end
    local count, marked = difference(bytes, self.bytes, tolerance or 2)
    if count == 0 then return end
    image.write(stem .. ".difference.failed.png", width, height, marked)
    problem = ("%d pixels differ; see %s.difference.failed.png"):format(count, stem)
  end
  self:save(stem .. ".failed.png")
  mistake.raise("the picture is not %s: %s", path, problem)
end

---Draws the game as it stands and returns the picture: at the game's own size, or as the whole window shows it.
---@param target? "picture"|"window"
---@return brasa.Picture
function Game:picture(target)
  local driver = supervisor.active and supervisor or course
  driver.draw(target or "picture")
  local bytes, width, height = render.read()
  return setmetatable({ bytes = bytes, width = width, height = height }, Picture)
end

local function bytes_of(hex)
  if type(hex) ~= "string" or not hex:find("^#%x%x%x%x%x%x%x?%x?$") then
    mistake.wrong("pixel", '"#rrggbb" or "#rrggbbaa"', hex)
  end
  return ((hex .. "ff"):sub(2, 9):gsub("..", function(pair) return string.char(tonumber(pair, 16)) end))
end

---The contents of a PNG file in which `paint(x, y)` gives each pixel's "#rrggbb" or "#rrggbbaa" colour.
---@param width integer
---@param height integer
---@param paint string|fun(x: integer, y: integer): string One colour fills it.
---@return string
function test.png(width, height, paint)
  mistake.expect("argument 'width' of test.png", "number", width)
  mistake.expect("argument 'height' of test.png", "number", height)
  if math.max(width, height, width * height / 1024) > 16384 then
    mistake.raise("test.png makes at most 16777216 pixels, and 16384 on a side")
  end
  if type(paint) ~= "function" then mistake.expect("argument 'paint' of test.png", "string", paint) end
  local pixels, known, path = {}, {}, os.tmpname()
  for index = 0, width * height - 1 do
    local hex = type(paint) == "string" and paint or paint(index % width, math.floor(index / width))
    pixels[index + 1] = known[hex] or bytes_of(hex)
    known[hex] = pixels[index + 1]
  end
  image.write(path, width, height, table.concat(pixels))
  local contents = require("pl.utils").readfile(path, true)
  os.remove(path)
  return contents
end
