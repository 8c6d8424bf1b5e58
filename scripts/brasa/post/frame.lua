-- What an effect makes its passes with.

local canvases = require("brasa.canvases")
local gfx = require("brasa.gfx")
local host = require("brasa.host.canvas")
local mistake = require("brasa.mistake")
local render = require("brasa.host.render")

---The frame that a post effect is working on.
---@class brasa.EffectFrame
local frame = {}

local Image = require("brasa.host.types").classes.Image

local function check(self)
  if self ~= frame then mistake.wrong("frame", "an effect's frame (call its methods with a colon)", self) end
end

---The picture's width and height in the window's pixels, and how many of those make one of the game's.
---@return integer width
---@return integer height
---@return number scale
function frame:size()
  check(self)
  local _, width, height, scale = render.picture()
  return width, height, scale
end

---A smoothly filtered canvas that covers the picture, for use within this frame. Each name gives another.
---@param name string
---@param divisor? number The window's pixels for each of its own; 1 by default.
---@param hdr? boolean
---@return brasa.Image
function frame:canvas(name, divisor, hdr)
  check(self)
  local width, height, scale = self:size()
  mistake.expect("argument 'divisor' of frame:canvas", "number", divisor or 1)
  local across, down = math.ceil(width / (divisor or 1)), math.ceil(height / (divisor or 1))
  return (host.scratch(name, math.max(across, 1), math.max(down, 1), scale * across / width, hdr or false))
end

local function cover(shader, source, share)
  gfx.blend(share and "alpha" or "replace")
  gfx.color(1, 1, 1, share or 1)
  gfx.use_shader(shader)
  gfx.cover(source)
end

---Fills `target` with `source` as a shader shows it.
---@param shader? brasa.Shader
---@param source brasa.Image
---@param target? brasa.Image A canvas, or else the picture itself.
---@param share? number Mixes the result with what `target` holds, from 0 to 1, instead of replacing that.
function frame:pass(shader, source, target, share)
  check(self)
  if target ~= nil and getmetatable(target) ~= Image then
    mistake.wrong("argument 'target' of frame:pass", "a canvas", target)
  end
  if target then
    target:render(cover, shader, source, share)
  else
    canvases.render_picture(cover, shader, source, share)
  end
end

return frame
