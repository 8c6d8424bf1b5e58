-- The host's images and clips for frames. Equal ones are shared, so building a sheet again makes only what changed.

local animation = require("brasa.host.animation")
local image = require("brasa.host.image")

---One picture of a sheet.
---@class brasa.Frame
---@field name string
---@field source brasa.Image
---@field cut brasa.Cut With every field set.
---@field image brasa.Image
---@field duration? number Seconds, if its file says.
---@field center? integer[] The x, y, w and h of the part that a nine-patch stretches.
---@field patches? (brasa.Image|false)[] Row by row, once it has been drawn as a nine-patch.

---@class brasa.cuts
local cuts = {}

local KEY = "%d %d %d, %d %d %d %d %s, %d %d %d %d, %.17g %.17g %.17g"

---@type table<string, brasa.Image>, table<string, brasa.host.Clip>
local images, clips = {}, {}

---The image for a cut, whose missing fields this fills in.
---@param source brasa.Image
---@param cut brasa.Cut
---@return brasa.Image
function cuts.image(source, cut)
  cut.turned, cut.left, cut.top, cut.scale = cut.turned or false, cut.left or 0, cut.top or 0, cut.scale or 1
  cut.full_w, cut.full_h = cut.full_w or cut.w, cut.full_h or cut.h
  cut.pivot_x, cut.pivot_y = cut.pivot_x or 0.5, cut.pivot_y or 0.5
  local width, height = source:size() -- a resized source may no longer hold the cut
  -- stylua: ignore
  local key = KEY:format(source[1], width, height, cut.x, cut.y, cut.w, cut.h, cut.turned and "turned" or "",
    cut.left, cut.top, cut.full_w, cut.full_h, cut.pivot_x, cut.pivot_y, cut.scale)
  images[key] = images[key] or image.cut(source, cut)
  return images[key]
end

---The cut for a rectangle of a frame as it was before packing, or `nil` if all of that was trimmed away.
---@param cut brasa.Cut
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@return brasa.Cut?
function cuts.crop(cut, x, y, w, h)
  local left, top = math.max(x - cut.left, 0), math.max(y - cut.top, 0)
  local right, bottom = math.min(x + w - cut.left, cut.w), math.min(y + h - cut.top, cut.h)
  if right <= left or bottom <= top then return nil end
  return {
    x = cut.x + (cut.turned and cut.h - bottom or left),
    y = cut.y + (cut.turned and left or top),
    w = right - left,
    h = bottom - top,
    turned = cut.turned,
    left = cut.left + left - x,
    top = cut.top + top - y,
    full_w = w,
    full_h = h,
    scale = cut.scale,
  }
end

---@param frames brasa.Frame[]
---@param beats number[]
---@return brasa.host.Clip
function cuts.clip(frames, beats)
  local shown, numbers = {}, {}
  for index, frame in ipairs(frames) do
    shown[index], numbers[index] = frame.image, frame.image[1]
  end
  local key = table.concat(numbers, " ") .. ":" .. table.concat(beats, " ")
  clips[key] = clips[key] or animation.new_clip(shown, beats)
  return clips[key]
end

---Forgets them all, when a game ends.
function cuts.clear()
  images, clips = {}, {}
end

return cuts
