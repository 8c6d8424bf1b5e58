-- The fields of LDtk's levels and entities, as Lua values.

local builder = require("brasa.map.builder")
local mistake = require("brasa.mistake")
local reading = require("brasa.map.reading")

---@class brasa.map.ldtk.values
local values = {}

---@param node table
---@param key string
---@return string?
function values.color(node, key)
  if node[key] == nil then return nil end
  if not reading.string(node, key):find("^#%x%x%x%x%x%x$") then
    mistake.wrong(("'%s'"):format(key), "a colour", node[key])
  end
  return node[key]:lower()
end

---A tileset's image, unless it has none or it is one of the editor's own.
---@param level brasa.LdtkLevel
---@param uid any
---@return brasa.Image?
function values.tileset_image(level, uid)
  local node = level.definitions.tilesets[uid] or mistake.raise("there is no tileset with the uid %s", tostring(uid))
  return node.relPath and reading.image(reading.path(level.project, reading.string(node, "relPath")))
end

---The image and the rectangle of it that a tile's node names.
---@param level brasa.LdtkLevel
---@param node table
---@return brasa.Image? image, integer x, integer y, integer w, integer h
function values.rectangle(level, node)
  local image, old = values.tileset_image(level, node.tilesetUid), reading.table(node, "srcRect")
  node = node.srcRect and { x = old[1], y = old[2], w = old[3], h = old[4] } or node
  local x, y = reading.whole(node, "x"), reading.whole(node, "y")
  local w, h = reading.whole(node, "w", nil, 1), reading.whole(node, "h", nil, 1)
  if image then image:region(x, y, w, h) end -- which refuses one that lies outside it
  return image, x, y, w, h
end

---@param level brasa.LdtkLevel
local function convert(level, kind, holder, key, cell, x, y)
  local value = holder[key]
  if not value then return value end
  if kind == "Color" then return values.color(holder, key) end
  if kind == "FilePath" then return reading.path(level.project, reading.string(holder, key)) end
  if kind ~= "Point" and kind ~= "EntityRef" and kind ~= "Tile" then return value end
  value = reading.table(holder, key)
  if kind == "Point" then
    local column, row = reading.number(value, "cx"), reading.number(value, "cy")
    return { x = x + (column + 0.5) * cell, y = y + (row + 0.5) * cell, column = column, row = row }
  elseif kind == "EntityRef" then
    local id, other = reading.string(value, "entityIid"), level.levels[value.levelIid]
    return builder.reference(id, { id = id, level = other and other.name, world = other and other.world })
  end
  local image, left, top, w, h = values.rectangle(level, value)
  return image and image:region(left, top, w, h)
end

---The fields of a level or an entity, by name. Points lie on a grid of `cell` pixels from `x, y`.
---@param level brasa.LdtkLevel
---@param node table
---@param cell number
---@param x number
---@param y number
---@return table<string, any>
function values.read(level, node, cell, x, y)
  local read = {}
  for _, field in ipairs(reading.list(node, "fieldInstances")) do
    local name, kind = reading.string(field, "__identifier"), reading.string(field, "__type")
    local item_kind, holder = kind:match("^Array<(.*)>$"), { [name] = field.__value }
    if item_kind then
      read[name] = {}
      for index, item in ipairs(reading.table(holder, name)) do
        read[name][index] = convert(level, item_kind, { [name] = item }, name, cell, x, y) or false
      end
    else
      read[name] = convert(level, kind, holder, name, cell, x, y)
    end
  end
  return read
end

return values
