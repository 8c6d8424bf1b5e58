-- What the value of a `sprite` field stands for. All that is built here is dropped when a script or a file is edited,
-- and built again when it is next needed.

local Sheet = require("brasa.sprites.sheet")
local assets = require("brasa.assets")
local checks = require("brasa.sprites.checks")
local cuts = require("brasa.sprites.cuts")
local definition = require("brasa.sprites.definition")
local images = require("brasa.images")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local natural = require("brasa.sprites.natural")
local types = require("brasa.host.types")

---An image or its path; a JSON sheet's path; a defined name; either of those with "#" and a frame or an animation; or
---a definition.
---@alias brasa.Sprite string|brasa.Image|brasa.SheetDefinition|brasa.Composition|table

---One layer of a composition.
---@class brasa.SlotDefinition
---@field group? brasa.Sprite The sheet that its frames come from.
---@field sprite? brasa.Sprite|false A frame or an animation of its group, or any other sprite; `false` leaves it empty.
---@field x? number Where its pivot lies, from the entity's position.
---@field y? number
---@field z? number Higher ones lie in front.
---@field animations? table<string, brasa.AnimationDefinition|brasa.Frames> Its own, beside its sheet's.

---A sheet or slots.
---@class brasa.Resolved
---@field sheet? brasa.Sheet
---@field start? string The frame or animation that was asked for.
---@field slots? brasa.Slot[]

---@class brasa.Slot
---@field name string
---@field definition brasa.SlotDefinition
---@field variants table<any, brasa.Resolved> By each sprite that it has been given.

---@class brasa.library
---@field defined table<string, table> Sheets and compositions, by name.
---@field version integer Changes when what was built is dropped.
local library = { defined = {}, version = 0, SLOT_LIMIT = 4096 }

local Image, WEAK_KEYS, EMPTY = types.classes.Image, { __mode = "k" }, {}
local COMPOSITION = { slots = checks.TABLE, order = checks.TABLE }
local SLOT = {
  group = checks.ANY,
  sprite = checks.ANY,
  x = checks.NUMBER,
  y = checks.NUMBER,
  z = checks.NUMBER,
  animations = checks.TABLE,
}

---@type table<any, brasa.Resolved>
local resolved = setmetatable({}, WEAK_KEYS)

---What the reload that is under way has defined. Its top levels see these, and the live game does not.
---@type table<string, table>
local staged = {}

function library.outdate()
  resolved, staged, library.version = setmetatable({}, WEAK_KEYS), {}, library.version + 1
end

---Names a sheet or a composition.
---@generic T: table
---@param name string
---@param given T
---@return T
function library.define(name, given)
  if name == "" or name:find("[.#]") then mistake.wrong("name", "one with no '.' or '#'", name) end
  if loading.reloading() then
    staged[name] = given
  else
    library.outdate()
  end
  return (loading.define(library.defined, name, given))
end

local function named(name) return loading.reloading() and staged[name] or library.defined[name] end

loading.on_commit("sprites", library.outdate)

local function build_file(path) return require("brasa.sprites.file").build(path) end

local load_file = assets.define {
  name = "sheet",
  load = function(path) return { sheet = build_file(path) } end,
  reload = function(value, path)
    value.sheet = build_file(path)
    library.outdate()
  end,
}

-- A grid has as many cells as fit its image, so it is cut again when that is saved.
local watch_image = assets.define { name = "sheet image", load = function() return {} end, reload = library.outdate }

---@type brasa.SheetSources
local SOURCES = {
  file = function(path) return load_file(path).sheet end,
  image = function(path)
    local image = images.load(path)
    watch_image(path)
    return image
  end,
}

---@param name? string
---@param given brasa.SheetDefinition
---@return brasa.Sheet
function library.build_sheet(name, given)
  local path = given.file or given.image
  local title = name and ("sheet '%s'"):format(name) or type(path) == "string" and path or "sheet"
  return (checks.about(title, definition.build, title, given, SOURCES))
end

---@param name string
---@param given brasa.SlotDefinition
function library.check_slot(name, given)
  checks.about(("slot '%s'"):format(name), checks.fields, "slot option", given, SLOT)
end

---@return brasa.Slot[] slots Those that were defined at once by name, and then the others as they were added.
local function list_slots(given)
  checks.fields("composition option", given, COMPOSITION)
  local slots, names, added = {}, {}, {}
  for _, name in ipairs(given.order or EMPTY) do
    added[name] = true
  end
  for _, name in ipairs(natural.keys(given.slots, "slot")) do
    if not added[name] then table.insert(names, name) end
  end
  for _, name in ipairs(given.order or EMPTY) do
    if given.slots[name] then table.insert(names, name) end
  end
  if #names > library.SLOT_LIMIT then mistake.raise("a composition has at most %d slots", library.SLOT_LIMIT) end
  for index, name in ipairs(names) do
    library.check_slot(name, given.slots[name])
    slots[index] = { name = name, definition = given.slots[name], variants = setmetatable({}, WEAK_KEYS) }
    library.resolve_slot(slots[index], nil)
  end
  return slots
end

local function is_sheet_path(text) return text:lower():find("%.json$") ~= nil end

---@param text string
---@return brasa.Resolved
local function resolve_text(text)
  if named(text) then return library.resolve(named(text)) end
  if is_sheet_path(text) then return { sheet = load_file(text).sheet:copy() } end
  local group, start = text:match("^([^#]*)#(.*)$")
  if group and (named(group) or is_sheet_path(group)) then
    local sheet = library.sheet(group)
    sheet:get(start, "")
    return { sheet = sheet, start = start }
  end
  if not (group or text):find(".", 1, true) and not text:find("#.*%.%a+$") then
    mistake.unknown("sprite", group or text, library.defined)
  end
  return EMPTY
end

local function name_of(given)
  local found
  for name, each in pairs(library.defined) do
    if each == given and (not found or name < found) then found = name end
  end
  return found
end

---Whether a composition is being built, since one that contains itself would never end.
local composing = false

---@param sprite brasa.Sprite
---@return brasa.Resolved
local function resolve(sprite)
  if type(sprite) == "string" then return resolve_text(sprite) end
  if type(sprite) ~= "table" then mistake.wrong("sprite", "a path, a name, an image or a definition", sprite) end
  if getmetatable(sprite) == Image then return EMPTY end
  if sprite.slots == nil then
    return {
      sheet = library.build_sheet(name_of(sprite), sprite --[[@as table]]),
    }
  end
  if composing then mistake.raise("a slot cannot hold a composition") end
  composing = true
  local name = name_of(sprite)
  local ok, slots = pcall(checks.about, name and ("composition '%s'"):format(name) or "composition", list_slots, sprite)
  composing = false
  if not ok then error(slots, 0) end
  return { slots = slots }
end

---What a sprite is made of. A plain picture has neither `sheet` nor `slots`.
---@param sprite brasa.Sprite
---@return brasa.Resolved
function library.resolve(sprite)
  if loading.reloading() then return (resolve(sprite)) end
  local found = resolved[sprite]
  if not found then
    found = resolve(sprite)
    resolved[sprite] = found
  end
  return found
end

---The image of a sprite that is a plain picture.
---@param sprite brasa.Sprite
---@return brasa.Image
function library.picture(sprite)
  local image = type(sprite) == "string" and images.load(sprite) or sprite --[[@as brasa.Image]]
  Image.size(image)
  return image
end

---The sheet of a sprite. A plain picture is a sheet of one frame.
---@param sprite brasa.Sprite
---@return brasa.Sheet
function library.sheet(sprite)
  local found = library.resolve(sprite)
  if found.slots then mistake.wrong("sheet", "a sheet or an image, not a composition", sprite) end
  if found.sheet then return found.sheet end
  local name = type(sprite) == "string" and sprite or "image"
  local sheet = Sheet.new(name)
  sheet:add { name = name, image = library.picture(sprite) }
  return sheet
end

---@param given brasa.SlotDefinition
---@param sprite? brasa.Sprite
---@return brasa.Resolved
local function resolve_slot(given, sprite)
  local source, start = sprite or given.group, nil ---@type any, string?
  if not source then return EMPTY end
  local function with_own_animations(sheet)
    if not given.animations or not library.resolve(source).sheet then return sheet end
    sheet = sheet:copy()
    sheet:define(given.animations)
    return sheet
  end
  if given.group and type(sprite) == "string" then
    local group = library.sheet(given.group)
    local is_own = (given.animations or EMPTY)[sprite]
    local is_other = named(sprite) or sprite:find("[.#]")
    if is_own or group.by_name[sprite] or group.recipes[sprite] or not is_other or group:find(sprite, "") then
      source, start = given.group, sprite
    end
  end
  local sheet = with_own_animations(library.sheet(source)) --[[@as brasa.Sheet]]
  start = start or library.resolve(source).start
  if start then sheet:get(start, "") end
  return { sheet = sheet, start = start }
end

---What a slot shows when it is given `sprite`; for `nil`, its definition's. An empty slot has no sheet.
---@param slot brasa.Slot
---@param sprite? brasa.Sprite|false
---@return brasa.Resolved
function library.resolve_slot(slot, sprite)
  if sprite == nil then sprite = slot.definition.sprite end
  if sprite == false then return EMPTY end
  local key = sprite or EMPTY
  local variants = slot.variants
  if not variants[key] then
    variants[key] = checks.about(("slot '%s'"):format(slot.name), resolve_slot, slot.definition, sprite)
  end
  return variants[key]
end

---Forgets everything, when a game ends.
function library.clear()
  library.defined = {}
  library.outdate()
  cuts.clear()
end

return library
