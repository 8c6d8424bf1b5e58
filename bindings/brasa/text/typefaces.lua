-- The typefaces that a game names: built in, or loaded once from its files and reloaded in place.

local assets = require("brasa.assets")
local host = require("brasa.host.typeface")
local mistake = require("brasa.mistake")
local types = require("brasa.host.types")

---An image cut into cells of one size, each a character.
---@class brasa.FontGrid
---@field image string
---@field width integer A cell's width.
---@field height integer A cell's height.
---@field characters? string The cells' characters, row by row. By default ASCII, from the space on.
---@field baseline? integer From the top of a cell; its height by default.

---"sans", "bold" or "mono"; the path of a TrueType, OpenType or BMFont (`.fnt`) file; or a grid.
---@alias brasa.FontSource string|brasa.FontGrid

---A font with files for its variants. Those that it lacks are made from the others.
---@class brasa.FontFamily
---@field regular brasa.FontSource
---@field bold? brasa.FontSource
---@field italic? brasa.FontSource
---@field bold_italic? brasa.FontSource

---@class brasa.text.typefaces
local typefaces = {}

local BUILT_IN = types.enums.BuiltInFont
local FAMILY_FIELDS = { regular = true, bold = true, italic = true, bold_italic = true }

---@param path string
---@param grid? string
---@return brasa.host.Typeface
local function read(path, grid)
  if grid then return require("brasa.text.bitmaps").read_grid(path, grid) end
  if path:lower():find("%.fnt$") then return require("brasa.text.bitmaps").read_bmfont(path) end
  return (host.load(path))
end

local load = assets.define {
  name = "font",
  load = read,
  reload = function(face, path, grid) host.replace(face, read(path, grid)) end,
}

---@param source brasa.FontSource
---@param what string What a message calls it.
---@return brasa.host.Typeface
function typefaces.find(source, what)
  if BUILT_IN.values[source] then
    return (
      host.built_in(source --[[@as brasa.BuiltInFont]])
    )
  end
  if type(source) == "table" and not getmetatable(source) then
    local grid = require("brasa.text.bitmaps").describe_grid(source)
    return (load(source.image, grid))
  end
  if type(source) ~= "string" then mistake.wrong(what, "a font's path or name, or a grid", source) end
  ---@cast source string
  if not source:find(".", 1, true) then mistake.unknown("built-in font", source, BUILT_IN.names) end
  return (load(source))
end

---The regular, bold, italic and bold italic typefaces of a font.
---@param source brasa.FontSource|brasa.FontFamily
---@param what string
---@return brasa.host.Typeface[]
function typefaces.family(source, what)
  local family = source == "sans" and { regular = "sans", bold = "bold" } or { regular = source }
  if type(source) == "table" and (source.regular or source.bold or source.italic or source.bold_italic) then
    mistake.check_keys("family field", source, FAMILY_FIELDS)
    family = source
  end
  local regular, bold, italic = family.regular, family.bold, family.italic
  return {
    typefaces.find(regular, what),
    typefaces.find(bold or regular, what),
    typefaces.find(italic or regular, what),
    typefaces.find(family.bold_italic or bold or italic or regular, what),
  }
end

return typefaces
