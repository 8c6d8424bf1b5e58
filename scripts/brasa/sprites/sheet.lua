-- A sheet as it is built from a file or a definition: named frames, and the animations that can be made of them.

local checks = require("brasa.sprites.checks")
local cuts = require("brasa.sprites.cuts")
local mistake = require("brasa.mistake")
local natural = require("brasa.sprites.natural")
local ranges = require("brasa.sprites.ranges")

---An animation as a game defines it. Its `frames` alone may stand for it.
---@class brasa.AnimationDefinition
---@field frames? brasa.Frames By default, those that the sheet's file gives this name.
---@field speed? number Frames a second; 10 by default, or what the file's durations come to.
---@field loop? boolean True by default.
---@field durations? number[] Each frame's seconds.
---@field on_complete? fun(entity: brasa.Entity) When it ends, and after each round of a loop.
---@field events? table<integer, fun(entity: brasa.Entity, frame: integer)> Called as these frames begin, from 1.

---@class brasa.AnimationRecipe: brasa.AnimationDefinition
---@field sequence? fun(): integer[] Where its frames lie in the sheet's list, for one that a file defines.

---An animation that is ready to play.
---@class brasa.Animation
---@field name string
---@field frames brasa.Frame[]
---@field beats number[]
---@field clip brasa.host.Clip
---@field speed number
---@field loop boolean
---@field on_complete? function
---@field events? table<integer, function>

---@class brasa.Sheet
---@field title string
---@field frames brasa.Frame[]
---@field count integer How many of them have numbers. Slices follow those.
---@field by_name table<string, brasa.Frame>
---@field recipes table<string, brasa.AnimationRecipe>
---@field start? string What plays first.
---@field original? brasa.Sheet The one that it is a copy of.
---@field package built table<brasa.Frames, table<string, brasa.Animation|false>> By frames and by name.
local Sheet = { FRAME_LIMIT = 65536 }
Sheet.__index = Sheet

local DEFAULT_SPEED = 10
local WEAK_KEYS = { __mode = "k" }
local ANIMATION = {
  frames = checks.ANY,
  speed = checks.AMOUNT,
  loop = checks.BOOLEAN,
  durations = checks.TABLE,
  on_complete = checks.FUNCTION,
  events = checks.TABLE,
}

---@param title string
---@return brasa.Sheet
function Sheet.new(title)
  local built = setmetatable({}, WEAK_KEYS)
  return setmetatable({ title = title, frames = {}, count = 0, by_name = {}, recipes = {}, built = built }, Sheet)
end

---Adds a frame and makes its image. Of two with one name, the first keeps it.
---@param frame table A `brasa.Frame` without its image.
---@param unnumbered? boolean
function Sheet:add(frame, unnumbered)
  if #self.frames == Sheet.FRAME_LIMIT then mistake.raise("a sheet has at most %d frames", Sheet.FRAME_LIMIT) end
  frame.image = frame.image or checks.about(("frame '%s'"):format(frame.name), cuts.image, frame.source, frame.cut)
  table.insert(self.frames, frame)
  self.by_name[frame.name] = self.by_name[frame.name] or frame
  self.count = unnumbered and self.count or #self.frames
end

---A sheet with the same frames, to which animations can be added.
---@return brasa.Sheet
function Sheet:copy()
  local copy = Sheet.new(self.title)
  copy.frames, copy.count, copy.by_name, copy.start = self.frames, self.count, self.by_name, self.start
  copy.original = self
  for name, recipe in pairs(self.recipes) do
    copy.recipes[name] = recipe
  end
  return copy
end

---The frame with this name, or with this name and a packer's ".png", or with this number.
---@param name string
---@return brasa.Frame?
function Sheet:frame(name)
  local frame = self.by_name[name] or self.by_name[name .. ".png"]
  if frame then return frame end
  local number = tonumber(name:match("^%d+$"))
  return number and number < self.count and self.frames[number + 1] or nil
end

---A bare range is tried with the prefix and then without. What is missing is told of the try that got further.
---@param frames brasa.Frames
---@param prefix string
---@return brasa.Frame[]? found
---@return string? missing
function Sheet:find_frames(frames, prefix)
  local missing, furthest = nil, -1
  for _, tried in ipairs { prefix, prefix ~= "" and "" or nil } do
    local names, found = ranges.expand(frames, tried, self.by_name), {}
    for index, name in ipairs(names) do
      found[index] = self:frame(name)
      if not found[index] then break end
    end
    if #found == #names then return found end
    if #found > furthest then
      missing, furthest = names[#found + 1], #found
    end
  end
  return nil, missing
end

---@param frames brasa.Frame[]
---@param durations? number[]
---@return number[] beats
---@return number speed
local function measure(frames, durations)
  if durations and #durations ~= #frames then
    mistake.raise("it has %d durations for %d frames", #durations, #frames)
  end
  local beats, total = {}, 0
  for index, frame in ipairs(frames) do
    beats[index] = durations and checks.value("duration", checks.POSITIVE, durations[index])
      or frame.duration
      or 1 / DEFAULT_SPEED
    total = total + beats[index]
  end
  -- Rounded, so that frames of a tenth of a second come to exactly 10 a second.
  local speed = tonumber(("%.12g"):format(#frames / total)) --[[@as number]]
  for index = 1, #beats do
    beats[index] = beats[index] * speed
  end
  return beats, speed
end

---@param sheet brasa.Sheet
---@param name string
---@param recipe brasa.AnimationRecipe
---@return brasa.Animation? animation
---@return string? missing
local function build(sheet, name, recipe)
  local frames = {}
  if recipe.frames ~= nil then
    local found, missing = sheet:find_frames(recipe.frames, name)
    if not found then return nil, missing end
    frames = found
  else
    for index, place in ipairs(recipe.sequence()) do
      frames[index] = sheet.frames[place]
    end
  end
  for number, callback in pairs(recipe.events or {}) do
    if not frames[number] then mistake.wrong("key in 'events'", ("a frame from 1 to %d"):format(#frames), number) end
    checks.value("event", checks.FUNCTION, callback)
  end
  local beats, speed = measure(frames, recipe.durations)
  return {
    name = name,
    frames = frames,
    beats = beats,
    clip = cuts.clip(frames, beats),
    speed = recipe.speed or speed,
    loop = recipe.loop ~= false,
    on_complete = recipe.on_complete,
    events = recipe.events,
  }
end

---@param sheet brasa.Sheet
---@param name string
---@param given any
local function define(sheet, name, given)
  local recipe = {}
  if type(given) ~= "table" or given[1] ~= nil then given = { frames = given } end
  checks.fields("animation option", given, ANIMATION)
  for _, fields in ipairs { given.frames == nil and sheet.recipes[name] or {}, given } do
    for key, value in pairs(fields) do
      recipe[key] = value
    end
  end
  if recipe.frames == nil and not recipe.sequence then
    mistake.raise("it has no 'frames': %s", mistake.unknown_text("animation", name, sheet.recipes))
  end
  local animation, missing = build(sheet, name, recipe)
  if not animation then mistake.unknown("frame", missing, sheet.by_name) end
  sheet.recipes[name] = recipe
end

---Adds a game's animations. One without frames changes the one of that name.
---@param animations table<string, brasa.AnimationDefinition|brasa.Frames>
function Sheet:define(animations)
  local names = natural.keys(animations, "animation")
  for _, name in ipairs(names) do
    checks.about(("animation '%s'"):format(name), define, self, name, animations[name])
  end
  local start = self.start ~= "default" and self.start
  self.start = self.recipes.idle and "idle" or start or #names == 1 and names[1] or nil
end

---The animation of that name, or else one made of those frames, or `nil` if a frame is missing.
---@param frames brasa.Frames
---@param name string The name of one that is made, and the prefix of its bare ranges.
---@return brasa.Animation?
function Sheet:find(frames, name)
  if frames ~= frames then mistake.wrong("frames", "a name, a range or a list", frames) end
  local by_name, recipe = self.built[frames], self.recipes[frames]
  if recipe then
    name = frames --[[@as string]]
  end
  if not by_name then
    by_name = {}
    self.built[frames] = by_name
  end
  if by_name[name] == nil then by_name[name] = build(self, name, recipe or { frames = frames }) or false end
  return by_name[name] or nil
end

---Raises that none of these sheets has `frames`.
---@param sheets brasa.Sheet[]
---@param frames brasa.Frames
---@param name string
function Sheet.refuse(sheets, frames, name)
  local _, missing = sheets[1]:find_frames(frames, name == frames and "" or name)
  local noun, names, titles = "frame", {}, {}
  for _, sheet in ipairs(sheets) do
    if missing == frames and next(sheet.recipes) then noun = "animation" end
    if not titles[sheet.title] then table.insert(titles, sheet.title) end
    titles[sheet.title] = true
  end
  for _, sheet in ipairs(sheets) do
    for known in pairs(noun == "animation" and sheet.recipes or sheet.by_name) do
      names[known] = true
    end
  end
  mistake.raise("%s: %s", table.concat(titles, ", "), mistake.unknown_text(noun, missing, names))
end

---The same as `find`, but a missing frame is an error.
---@param frames brasa.Frames
---@param name string
---@return brasa.Animation
function Sheet:get(frames, name)
  return self:find(frames, name) or Sheet.refuse({ self }, frames, name) --[[@as brasa.Animation]]
end

---If the sheet has no animation, gives it one of all its frames, named "default".
function Sheet:animate_all()
  if next(self.recipes) or self.count < 2 or self.count > ranges.FRAME_LIMIT then return end
  local places = {}
  for place = 1, self.count do
    places[place] = place
  end
  self.recipes.default, self.start = { sequence = function() return places end }, "default"
end

return Sheet
