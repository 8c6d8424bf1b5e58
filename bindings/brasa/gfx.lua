-- The module brasa.gfx: the host's drawing calls, and the few that Lua adds to them.

local canvases = require("brasa.canvases")
local color = require("brasa.color")
local host = require("brasa.host.gfx")
local host_font = require("brasa.host.font")
local host_text = require("brasa.host.text")
local images = require("brasa.images")
local meshes = require("brasa.meshes")
local mistake = require("brasa.mistake")
local shaders = require("brasa.shaders")
local styles = require("brasa.text.styles")
local text = require("brasa.text")
local typefaces = require("brasa.text.typefaces")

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

---Makes a transparent image that can be drawn into with its `render`.
---@param width number
---@param height number
---@param options? brasa.CanvasOptions
---@return brasa.Image
function gfx.new_canvas(width, height, options) return (canvases.new(width, height, options)) end

---Makes a mesh: triangles with an image and a colour at each corner.
---@param definition brasa.MeshDefinition
---@return brasa.Mesh
function gfx.new_mesh(definition) return (meshes.new(definition)) end

---Fills the whole of each camera's view, whatever the transform, with the current colour or with an image.
---@param image? brasa.Image
function gfx.cover(image) meshes.cover(image) end

---Loads a GLSL file. Asking again gives the same shader, which changes when its file is saved.
---@param path string
---@return brasa.Shader
function gfx.shader(path) return (shaders.load(path)) end

---Compiles a shader from its text. Equal texts give the same shader.
---@param source string
---@return brasa.Shader
function gfx.new_shader(source) return (shaders.of_text(source)) end

---Chooses the shader of what follows. Each `draw` callback starts with none.
---@param shader? brasa.Shader
function gfx.use_shader(shader) shaders.use(shader) end

---The font "sans", "bold" or "mono", or that of a TrueType, OpenType or BMFont file or a grid, at a size in game pixels.
---Asking again gives the same font, which changes when its file is saved.
---@param source brasa.FontSource
---@param size? number A bitmap font's own by default, or else 14.
---@return brasa.Font
function gfx.font(source, size) return (styles.sized(source, size)) end

---The font that has a style: a fill, a stroke, a shadow, spacing and more. Equal tables give the same font.
---@param style brasa.Style
---@return brasa.Font
function gfx.style(style) return (styles.make(style)) end

---Chooses the font of the text that follows. Each `draw` callback starts with the default one.
---@param font? brasa.Font
function gfx.use_font(font)
  host_font.use(font == nil and 0 or text.font_number(font, "argument 'font' of gfx.use_font"))
  if font then styles.keep(font) end
end

---Sets the fonts that every font tries, in order, for a character that it lacks.
---@param sources brasa.FontSource[]
function gfx.fallback_fonts(sources)
  mistake.expect("argument 'sources' of gfx.fallback_fonts", "table", sources)
  local faces = {}
  for index, source in ipairs(sources) do
    faces[index] = typefaces.find(source, "fallback font")
  end
  host_font.set_fallbacks(faces)
end

local read_text, number, draw_text, ENDLESS = text.read, text.number, host_text.draw, math.huge

---Draws text with its top-left corner at `x, y`, or with the point that `align` and `valign` name there.
---@param value brasa.Text
---@param x number
---@param y number
---@param align? brasa.Align
---@param valign? brasa.Valign
---@param letters? number Shows only the first so many, each where it lies in the whole text.
function gfx.text(value, x, y, align, valign, letters)
  local bytes, spanned = read_text(value, "text of gfx.text")
  x, y = number(x, "argument 'x' of gfx.text"), number(y, "argument 'y' of gfx.text")
  letters = number(letters, "argument 'letters' of gfx.text", ENDLESS)
  draw_text(bytes, spanned, x, y, ENDLESS, align or "auto", valign or "top", letters)
end

---Draws text wrapped and aligned in a column that starts at `x` and is `wrap_width` wide.
---@param value brasa.Text
---@param x number
---@param y number
---@param wrap_width number
---@param align? brasa.Align
---@param valign? brasa.Valign
---@param letters? number Shows only the first so many, each where it lies in the whole text.
function gfx.paragraph(value, x, y, wrap_width, align, valign, letters)
  local bytes, spanned = read_text(value, "text of gfx.paragraph")
  x, y = number(x, "argument 'x' of gfx.paragraph"), number(y, "argument 'y' of gfx.paragraph")
  wrap_width = number(wrap_width, "argument 'wrap_width' of gfx.paragraph")
  letters = number(letters, "argument 'letters' of gfx.paragraph", ENDLESS)
  draw_text(bytes, spanned, x, y, wrap_width, align or "auto", valign or "top", letters)
end

---The width and height that a text takes up in the current font, without its stroke or shadow.
---@param value brasa.Text
---@param wrap_width? number
---@return number width
---@return number height
function gfx.measure(value, wrap_width)
  local width, height = text.measure(0, value, wrap_width)
  return width, height
end

return gfx
