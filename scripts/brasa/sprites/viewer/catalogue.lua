-- What the viewer lists: every sprite that is loaded, and every animation by its group.

local assets = require("brasa.assets")
local fields = require("brasa.entities.fields")
local library = require("brasa.sprites.library")
local natural = require("brasa.sprites.natural")
local rigs = require("brasa.sprites.rigs")
local stages = require("brasa.scenes.stages")

---@class brasa.CatalogueEntry
---@field heading string
---@field label string
---@field key string Stays the same when its sheet is edited.
---@field image? brasa.Image A sprite's.
---@field cut? brasa.Cut
---@field sheet? brasa.Sheet An animation's.

---@class brasa.catalogue
local catalogue = {}

local function is_there(image) return (pcall(image.size, image)) end

---@param shorten fun(path: string): string
---@return table<string, brasa.Sheet> by_title
---@return table<string, brasa.Sheet> of_slots Those that differ from one of the others only in their animations.
local function find_sheets(shorten)
  local by_title, of_slots, seen = {}, {}, {}
  local function add(title, sheet)
    if not sheet or seen[sheet.frames] or not is_there(sheet.frames[1].image) then return end
    title = shorten(title)
    local unique, copies = title, 1
    while by_title[unique] do
      copies = copies + 1
      unique = ("%s (%d)"):format(title, copies)
    end
    by_title[unique], seen[sheet.frames] = sheet, true
  end
  local function add_slot(owner, slot, sheet)
    if sheet and slot.definition.animations then
      local title = ("%s: %s"):format(owner, slot.name)
      of_slots[title] = of_slots[title] or sheet
      sheet = sheet.original
    end
    if sheet and sheet.frames[1].cut then add(sheet.title, sheet) end
  end
  local compositions = {}
  for _, name in ipairs(natural.keys(library.defined)) do
    local ok, found = pcall(library.resolve, name) -- one with a mistake is reported where the game uses it
    add(name, ok and found.sheet)
    if ok and found.slots then table.insert(compositions, name) end
  end
  for _, asset in ipairs(assets.list("sheet")) do
    add(asset.path, asset.value.sheet)
  end
  for _, name in ipairs(compositions) do
    for _, slot in ipairs(library.resolve(name).slots) do
      add_slot(name, slot, library.resolve_slot(slot).sheet)
      seen[slot] = true
    end
  end
  for _, stage in ipairs(stages.stack) do
    for _, group in ipairs(stage.groups) do
      for _, entity in ipairs(group.members) do
        local rig = rigs.by_slot[fields.slots[entity]] --[[@as any]]
        if rig and rig.sheet then add(rig.sheet.title, rig.sheet) end
        for _, layer in ipairs(rig and rig.layers or {}) do
          if layer.own_sprite or not seen[layer.slot] then add_slot(group.kind, layer.slot, layer.sheet) end
        end
      end
    end
  end
  return by_title, of_slots
end

---@param sheets table<string, brasa.Sheet>
---@param shorten fun(path: string): string
---@return table<string, brasa.CatalogueEntry>
local function find_sprites(sheets, shorten)
  local by_label = {}
  local function add(label, image, cut)
    if by_label[label] or not is_there(image) then return end
    by_label[label] = { heading = "Sprites", label = label, key = label, image = image, cut = cut }
  end
  for title, sheet in pairs(sheets) do
    for index, frame in ipairs(sheet.frames) do
      add(
        ("%s#%s"):format(title, sheet.by_name[frame.name] == frame and frame.name or index - 1),
        frame.image,
        frame.cut
      )
    end
  end
  for _, asset in ipairs(assets.list("image")) do
    add(shorten(asset.path), asset.value)
  end
  return by_label
end

---@param folder? string Left out of the names that start with it.
---@return brasa.CatalogueEntry[] entries The animations, group by group, and then the sprites.
function catalogue.list(folder)
  local function shorten(path) return folder and path:sub(1, #folder) == folder and path:sub(#folder + 1) or path end
  local sheets, groups = find_sheets(shorten)
  local entries, sprites = {}, find_sprites(sheets, shorten)
  for title, sheet in pairs(sheets) do
    groups[title] = sheet
  end
  for _, title in ipairs(natural.keys(groups)) do
    local sheet = groups[title]
    for _, name in ipairs(natural.keys(sheet.recipes)) do
      if sheet == sheets[title] or sheet.recipes[name] ~= (sheet.original or sheet).recipes[name] then
        table.insert(entries, { heading = title, label = name, key = ("%s: %s"):format(title, name), sheet = sheet })
      end
    end
  end
  for _, label in ipairs(natural.keys(sprites)) do
    table.insert(entries, sprites[label])
  end
  return entries
end

---The entries whose group or name has each word of `text`, in any letter case.
---@param entries brasa.CatalogueEntry[]
---@param text string
---@return brasa.CatalogueEntry[]
function catalogue.filter(entries, text)
  for word in text:lower():gmatch("%S+") do
    local kept = {}
    for _, entry in ipairs(entries) do
      if entry.key:lower():find(word, 1, true) then table.insert(kept, entry) end
    end
    entries = kept
  end
  return entries
end

return catalogue
