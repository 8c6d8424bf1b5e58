-- Canvases: images that a game draws into.

local assets = require("brasa.assets")
local host = require("brasa.host.canvas")
local mistake = require("brasa.mistake")
local types = require("brasa.host.types")

---@class brasa.canvases
---@field target fun(canvas: brasa.Image): brasa.Image Where drawing into a canvas goes. The framework diverts a reload's.
---@field on_change fun(canvas: brasa.Image) Hears that a canvas is drawn into or cleared.
local canvases = { target = function(canvas) return canvas end, on_change = function() end }

---@class brasa.host.Image
local Image = types.classes.Image

---@class brasa.CanvasOptions
---@field scale? number Its pixels for each of the game's; 1 by default.
---@field hdr? boolean Whether it keeps colours above 1, and finer steps between them.

local OPTIONS, NONE = { scale = true, hdr = true }, {}

---@param width number
---@param height number
---@param options? brasa.CanvasOptions
---@return brasa.Image
function canvases.new(width, height, options)
  options = options == nil and NONE or options --[[@as brasa.CanvasOptions]]
  mistake.expect("argument 'width' of gfx.new_canvas", "number", width)
  mistake.expect("argument 'height' of gfx.new_canvas", "number", height)
  mistake.expect("argument 'options' of gfx.new_canvas", "table", options)
  mistake.check_keys("option", options, OPTIONS)
  local scale = options.scale or 1
  mistake.expect("option 'scale' of gfx.new_canvas", "number", scale)
  local hdr = options.hdr or false
  local canvas = host.create(math.ceil(width * scale - 1e-6), math.ceil(height * scale - 1e-6), scale, hdr)
  if not assets.is_top_level() then return canvas end
  return (assets.made(canvas, ("canvas %a %a %a %s"):format(width, height, scale, hdr), Image.size, true))
end

local function finish(ok, problem)
  host.finish(ok)
  if not ok then error(problem, 0) end
end

---Calls `draw(...)` and adds what that draws to this canvas at once, with no camera. It may be called at any time.
---@param draw fun(...: any)
---@param ... any
function Image:render(draw, ...)
  mistake.expect("argument 'draw' of canvas:render", "function", draw)
  host.begin(canvases.target(self))
  canvases.on_change(self)
  finish(pcall(draw, ...))
end

---The same for the frame's own picture.
---@param draw fun(...: any)
---@param ... any
function canvases.render_picture(draw, ...)
  host.begin_picture()
  finish(pcall(draw, ...))
end

---Fills this canvas with a colour, by default a transparent one.
---@param color? brasa.Color
function Image:clear(color)
  host.clear(canvases.target(self), color == nil and "#0000" or color --[[@as brasa.Color]])
  canvases.on_change(self)
end

---This canvas's pixels: rows of red, green, blue and alpha bytes from the top. It waits for the GPU.
---@return string bytes
---@return integer width
---@return integer height
function Image:read()
  local bytes, width, height = host.read(canvases.target(self))
  return bytes, width, height
end

return canvases
