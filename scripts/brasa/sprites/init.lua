-- The module brasa.sprites.

local gfx = require("brasa.host.gfx")
local library = require("brasa.sprites.library")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local natural = require("brasa.sprites.natural")
local patches = require("brasa.sprites.patches")
local ranges = require("brasa.sprites.ranges")
local types = require("brasa.host.types")

---Defines sheets and layered characters, and draws their frames.
---@class brasa.sprites
local sprites = {}

---A layered character's definition.
---@class brasa.Composition
---@field slots table<string, brasa.SlotDefinition>
---@field package order? string[]
local Composition = { __name = "composition" }
Composition.__index = Composition

local SHEET = { __name = "sheet" }

---Names a group of frames and its animations. An entity takes it with `sprite = name`.
---@param name string
---@param definition brasa.SheetDefinition
---@return brasa.SheetDefinition definition
function sprites.sheet(name, definition)
  mistake.expect("sheet name", "string", name)
  mistake.expect(("definition of the sheet '%s'"):format(name), "table", definition)
  library.build_sheet(name, definition) -- so that a mistake in it names this line
  return (library.define(name, setmetatable(definition, SHEET)))
end

---Names a layered character. An entity takes it with `sprite = name`.
---@param name string
---@param slots? table<string, brasa.SlotDefinition>
---@return brasa.Composition
function sprites.composition(name, slots)
  mistake.expect("composition name", "string", name)
  if slots == nil then slots = {} end
  mistake.expect(("slots of the composition '%s'"):format(name), "table", slots)
  for _, slot in ipairs(natural.keys(slots, "slot")) do
    library.check_slot(slot, slots[slot])
  end
  return (library.define(name, setmetatable({ slots = slots }, Composition)))
end

---Adds a slot in front of those with the same `z`, or replaces one. Calls can be chained.
---@param name string
---@param definition brasa.SlotDefinition
---@return brasa.Composition self
function Composition:slot(name, definition)
  if getmetatable(self) ~= Composition then mistake.wrong("composition", "one (call `slot` with a colon)", self) end
  mistake.expect("slot name", "string", name)
  library.check_slot(name, definition)
  self.order = self.order or {}
  if not self.slots[name] then table.insert(self.order, name) end
  self.slots[name] = definition
  if not loading.reloading() then library.outdate() end
  return self
end

---The list of frame names that a range stands for.
---@param frames brasa.Frames
---@param animation_name? string The prefix of a bare range such as "0-3".
---@param sheet? brasa.Sprite A sheet whose real frames win over ranges that look the same.
---@return string[]
function sprites.frames(frames, animation_name, sheet)
  if animation_name ~= nil then mistake.expect("animation name", "string", animation_name) end
  return (ranges.expand(frames, animation_name or "", sheet and library.sheet(sheet).by_name))
end

---@param sprite brasa.Sprite
---@param frame? string
---@return brasa.Frame? frame None for a plain picture.
local function frame_of(sprite, frame)
  local found = library.resolve(sprite)
  if frame == nil and not found.sheet and not found.slots then return nil end
  if frame ~= nil then mistake.expect("frame name", "string", frame) end
  local sheet = found.sheet or library.sheet(sprite)
  return sheet:get(frame or found.start or sheet.start or sheet.frames[1].name, "").frames[1]
end

---The image of a frame, for `gfx.draw` or a widget. An animation stands for its first frame.
---@param sprite brasa.Sprite Such as "items#sword", or a sheet.
---@param frame? string A frame of that sheet.
---@return brasa.Image
function sprites.image(sprite, frame)
  local found = frame_of(sprite, frame)
  return found and found.image or library.picture(sprite)
end

---Fills a rectangle with a frame. A nine-patch keeps its corners; any other frame is stretched whole.
---@param sprite brasa.Sprite Such as "ui.json#panel".
---@param x number
---@param y number
---@param w number
---@param h number
function sprites.draw_patch(sprite, x, y, w, h)
  local frame, what = frame_of(sprite), "argument of sprites.draw_patch"
  mistake.expect(what, "number", x)
  mistake.expect(what, "number", y)
  mistake.expect(what, "number", w)
  mistake.expect(what, "number", h)
  if frame and frame.center then
    patches.draw(frame, x, y, w, h)
  else
    local image = frame and frame.image or library.picture(sprite)
    local width, height = types.classes.Image.size(image)
    gfx.draw(image, x, y, 0, w / width, h / height)
  end
end

return sprites
