-- The module brasa.gfx: the host's drawing calls, and the few that Lua adds to them.

local color = require("brasa.color")
local host = require("brasa.host.gfx")
local images = require("brasa.images")

---Draws images, shapes and text.
---@class brasa.gfx: brasa.host.gfx
local gfx = {}

for name, call in pairs(host) do
  gfx[name] = call
end

local set_color = host.color

---Sets the colour of shapes and text and the tint of images: parts from 0 to 1, or a hex string or list and an alpha.
---@param r number|brasa.Color
---@param g? number
---@param b? number
---@param a? number
function gfx.color(r, g, b, a)
  if type(r) == "number" then
    set_color(r, g --[[@as number]], b --[[@as number]], a)
  else
    local red, green, blue, alpha = color.parts(r, "argument of gfx.color")
    set_color(red, green, blue, type(g) == "number" and g * alpha or g or alpha)
  end
end

---Loads a PNG, JPEG, BMP or TGA file. Asking again gives the same image, which changes when its file is saved.
---@param path string
---@return brasa.Image
function gfx.image(path) return (images.load(path)) end

---Makes an image by calling `paint(x, y)`, from 0, 0, for each pixel's `r, g, b, [a]` or hex colour.
---@param width integer
---@param height integer
---@param paint fun(x: integer, y: integer): any, number?, number?, number?
---@return brasa.Image
function gfx.new_image(width, height, paint) return (images.paint(width, height, paint)) end

return gfx
