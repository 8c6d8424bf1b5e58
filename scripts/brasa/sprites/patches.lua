-- Nine-patches: frames that stretch to any size and keep their corners.

local cuts = require("brasa.sprites.cuts")
local gfx = require("brasa.host.gfx")
local stretch = require("brasa.stretch")

---@class brasa.patches
local patches = {}

---@param frame brasa.Frame
---@return (brasa.Image|false)[]
local function cut_up(frame)
  local cut, center, pieces = frame.cut, assert(frame.center), {}
  local across = { 0, center[1], center[1] + center[3], cut.full_w }
  local down = { 0, center[2], center[2] + center[4], cut.full_h }
  for row = 1, 3 do
    for column = 1, 3 do
      local piece =
        cuts.crop(cut, across[column], down[row], across[column + 1] - across[column], down[row + 1] - down[row])
      table.insert(pieces, piece and cuts.image(frame.source, piece) or false)
    end
  end
  return pieces
end

---@param frame brasa.Frame One with a `center`.
---@param x number
---@param y number
---@param w number
---@param h number
function patches.draw(frame, x, y, w, h)
  frame.patches = frame.patches or cut_up(frame)
  local cut, center = frame.cut, assert(frame.center)
  local scale = cut.scale --[[@as number]]
  local left, top, middle_w, middle_h = center[1] * scale, center[2] * scale, center[3] * scale, center[4] * scale
  local right, bottom = cut.full_w * scale - left - middle_w, cut.full_h * scale - top - middle_h
  for index = 0, 8 do
    local piece = frame.patches[index + 1]
    if piece then
      local across, sx = stretch(index % 3, math.max(w, 0), left, middle_w, right)
      local down, sy = stretch(math.floor(index / 3), math.max(h, 0), top, middle_h, bottom)
      gfx.draw(piece, x + across, y + down, 0, sx, sy)
    end
  end
end

return patches
