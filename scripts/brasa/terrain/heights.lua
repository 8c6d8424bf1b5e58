-- The heights of a terrain's columns: a curve through points, plus a height map, plus noise.

local assets = require("brasa.assets")
local files = require("brasa.files")
local image = require("brasa.host.image")
local mistake = require("brasa.mistake")
local random = require("brasa.random")
local values = require("brasa.components.values")

---@class brasa.terrain.heights
local heights = {}

local floor, min, bxor, rshift, rol, tobit = math.floor, math.min, bit.bxor, bit.rshift, bit.rol, bit.tobit

local HEIGHT_LIMIT = 1e8

---The mean brightness of each column of an image, from 0 to 1. Transparent counts as black.
---@param path string
---@return number[]
local function read_columns(path)
  local ok, bytes, width, height = pcall(image.decode, files.read(path))
  if not ok then mistake.raise("%s: %s", path, (tostring(bytes):gsub("^.-:%d+: ", ""))) end
  local columns = {}
  for x = 0, width - 1 do
    local sum = 0
    for y = 0, height - 1 do
      local r, g, b, a = bytes:byte((y * width + x) * 4 + 1, (y * width + x) * 4 + 4)
      sum = sum + (r + g + b) * a
    end
    columns[x + 1] = sum / (height * 3 * 255 * 255)
  end
  return columns
end

---A height map's file. Its `columns` is a new list after each save.
---@type fun(path: string): { columns: number[] }
heights.map = assets.define {
  name = "height map",
  load = function(path) return { columns = read_columns(path) } end,
  reload = function(map, path) map.columns = read_columns(path) end,
}

---The numbers of the field `points`, or `nil` and what is wrong with them.
---@param given any
---@return number[]? points
---@return string? problem
function heights.points(given)
  local list = type(given) == "string" and values.split(given) or given or {}
  if type(list) ~= "table" or #list % 2 ~= 0 then return nil, "'points' must be pairs of an x and a height" end
  for index = 1, #list do
    local value = list[index]
    if type(value) ~= "number" or math.abs(value) > HEIGHT_LIMIT or value ~= value then
      return nil, ("'points' must be numbers from -1e8 to 1e8, but one is %s"):format(mistake.describe(value))
    end
    if index > 2 and index % 2 == 1 and value < list[index - 2] + 0.001 then
      return nil, ("'points' must go from left to right, but %s follows %s"):format(value, list[index - 2])
    end
  end
  return list
end

---The curve's gradient at the point whose x is `points[at]`. A harmonic mean never overshoots a neighbour.
local function gradient(points, at)
  if not (points[at - 2] and points[at + 2]) then return 0 end
  local before = (points[at + 1] - points[at - 1]) / (points[at] - points[at - 2])
  local after = (points[at + 3] - points[at + 1]) / (points[at + 2] - points[at])
  return before * after > 0 and 2 * before * after / (before + after) or 0
end

local function add_curve(list, step, points)
  local at = 1
  for index = 1, #list do
    local x = (index - 1) * step
    while points[at + 2] and points[at + 2] <= x do
      at = at + 2
    end
    local height = points[at + 1]
    if points[at + 2] and x > points[at] then
      local run, rise = points[at + 2] - points[at], points[at + 3] - height
      local t, leaving, arriving = (x - points[at]) / run, gradient(points, at), gradient(points, at + 2)
      height = height + rise * t * t * (3 - 2 * t) + run * t * (1 - t) * (leaving * (1 - t) - arriving * t)
    end
    list[index] = list[index] + height
  end
end

local function add_map(list, columns, scale)
  for index = 1, #list do
    local place = (index - 1) / (#list - 1) * (#columns - 1)
    local left = floor(place)
    local from, to = columns[left + 1], columns[min(left + 2, #columns)]
    list[index] = list[index] + (from + (to - from) * (place - left)) * scale
  end
end

---A gradient from -1 to 1 for a whole number. The products stay exact, so it is the same on every machine.
local function hash(key, number)
  local word = bxor(tobit(number), key)
  word = tobit(bxor(word, rshift(word, 16)) * 0x1b873)
  word = tobit(bxor(word, rol(word, 13), key) * 0xcc9e3)
  word = tobit(bxor(word, rshift(word, 15)) * 0x85ebd)
  return bxor(word, rshift(word, 14)) / 2 ^ 31
end

---Adds one octave of gradient noise, which stays within `amplitude` of 0.
local function add_noise(list, step, generator, wavelength, amplitude)
  local key, phase = tobit(generator:integer(2 ^ 32)), generator:number()
  for index = 1, #list do
    local place = (index - 1) * step / wavelength + phase
    local cell = floor(place)
    local t = place - cell
    local from, to = hash(key, cell) * t, hash(key, cell + 1) * (t - 1)
    list[index] = list[index] + (from + (to - from) * t * t * t * (t * (t * 6 - 15) + 10)) * 2 * amplitude
  end
end

---@param shape table<string, any> The values of the component's fields.
---@return number[] heights
---@return number step
function heights.generate(shape)
  local columns, list = math.ceil(shape.width / shape.step), {}
  local step, points = shape.width / columns, assert(heights.points(shape.points))
  for index = 1, columns + 1 do
    list[index] = 0
  end
  if points[1] then add_curve(list, step, points) end
  if shape.map ~= "" then add_map(list, heights.map(shape.map).columns, shape.map_height) end
  local generator, total = random.new(shape.seed), 0
  for octave = 0, shape.octaves - 1 do
    total = total + shape.roughness ^ octave
  end
  for octave = 0, shape.amplitude > 0 and shape.octaves - 1 or -1 do
    local share = shape.roughness ^ octave / total
    add_noise(list, step, generator, shape.wavelength / 2 ^ octave, shape.amplitude * share)
  end
  return list, step
end

return heights
