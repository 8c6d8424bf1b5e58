-- The viewer's chosen sprite or animation. It plays on the viewer's own clock, apart from any scene.

local gfx = require("brasa.gfx")
local types = require("brasa.host.types")

---@class brasa.Preview
---@field entry brasa.CatalogueEntry
---@field animation? brasa.Animation
---@field frame integer From 1.
---@field beats number How long that frame has been shown.
---@field playing boolean
---@field speed number
---@field loop boolean
local Preview = { SIZE = 256 }
Preview.__index = Preview

local SQUARE = 16

---@param entry brasa.CatalogueEntry
---@return brasa.Preview
function Preview.new(entry)
  local self = setmetatable({ frame = 1, beats = 0, playing = true }, Preview)
  self:follow(entry)
  return self
end

---Takes up an entry after an edit. The controls change only where the edit changed the animation.
---@param entry brasa.CatalogueEntry
function Preview:follow(entry)
  local before, animation = self.animation, entry.sheet and entry.sheet:get(entry.label, "")
  self.entry, self.animation = entry, animation
  if not animation then return end
  self.frame = math.min(self.frame, #animation.frames)
  if not before or before.speed ~= animation.speed then self.speed = animation.speed end
  if not before or before.loop ~= animation.loop then self.loop = animation.loop end
end

---Pauses on a frame.
---@param frame integer
function Preview:seek(frame)
  self.frame, self.beats, self.playing = frame, 0, false
end

---Pauses, or plays: from the beginning if it has ended.
function Preview:toggle()
  if not self.playing and not self.loop and self.frame == #self.animation.frames then self:seek(1) end
  self.playing = not self.playing
end

---@param dt number
function Preview:advance(dt)
  if not self.animation or not self.playing then return end
  local beats = self.animation.beats
  self.beats = math.min(self.beats + self.speed * dt, #beats * 2) -- a round is `#beats` long
  while self.playing and self.beats >= beats[self.frame] - 1e-9 do
    if self.frame == #beats and not self.loop then
      self:seek(self.frame)
    else
      self.beats, self.frame = self.beats - beats[self.frame], self.frame % #beats + 1
    end
  end
end

---@return brasa.Image image
---@return brasa.Cut? cut
function Preview:shown()
  local frame = self.animation and self.animation.frames[self.frame] or self.entry
  return assert(frame.image), frame.cut
end

---An image's size, and its pivot in pixels.
local function measure(image, cut)
  local width, height = types.classes.Image.size(image)
  return width, height, width * (cut and cut.pivot_x or 0.5), height * (cut and cut.pivot_y or 0.5)
end

---Whether the game has freed the image that it shows.
---@return boolean
function Preview:is_released() return not pcall(types.classes.Image.size, (self:shown())) end

---The frame's name and size.
---@return string
function Preview:caption()
  local name = self.animation and self.animation.frames[self.frame].name or self.entry.label
  return ("%s  %g×%g"):format(name, measure(self:shown()))
end

---The box that holds every frame, from their pivot.
---@return number left, number top, number right, number bottom
function Preview:bounds()
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, frame in ipairs(self.animation and self.animation.frames or { self.entry }) do
    local width, height, x, y = measure(frame.image, frame.cut)
    left, top = math.min(left, -x), math.min(top, -y)
    right, bottom = math.max(right, width - x), math.max(bottom, height - y)
  end
  return left, top, right, bottom
end

local function draw_checkers(size)
  gfx.color("#30343c")
  gfx.rect(0, 0, size, size)
  gfx.color("#3c414b")
  for row = 0, math.floor(size / SQUARE) do
    for column = row % 2, math.floor(size / SQUARE), 2 do
      gfx.rect(column * SQUARE, row * SQUARE, SQUARE, SQUARE)
    end
  end
end

---Draws it `SIZE` pixels large in the middle of a square, with its own axes through its pivot.
---@param size number The square's side.
---@param angle number
function Preview:draw(size, angle)
  local left, top, right, bottom = self:bounds()
  local zoom, image, cut = Preview.SIZE / math.max(right - left, bottom - top), self:shown()
  local _, _, pivot_x, pivot_y = measure(image, cut)
  gfx.push()
  gfx.clip(0, 0, size, size)
  draw_checkers(size)
  -- The whole turns around the middle, so that it stays in view wherever its pivot is.
  gfx.translate(size / 2, size / 2)
  gfx.rotate(angle)
  gfx.translate(-(left + right) / 2 * zoom, -(top + bottom) / 2 * zoom)
  gfx.color(1, 1, 1)
  gfx.draw(image, 0, 0, 0, zoom, zoom, pivot_x, pivot_y)
  gfx.color("#ff5050")
  gfx.rect(-2 * size, 0, 4 * size, 1)
  gfx.color("#50e050")
  gfx.rect(0, -2 * size, 1, 4 * size)
  gfx.pop()
end

return Preview
