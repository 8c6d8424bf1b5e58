-- Images that are stored inside Tiled's XML.

local assets = require("brasa.assets")
local color = require("brasa.color")
local host = require("brasa.host.image")
local map_text = require("brasa.host.map_text")
local reading = require("brasa.map.reading")

---@class brasa.map.tiled.embedded
local embedded = {}

---The variant is the colour key and the data, so an image never changes, and loading its map again makes no other.
local load = assets.define {
  name = "embedded image",
  load = function(_, variant)
    local key, data = variant:match("^(%S*) (.*)$")
    local pixels, width, height = host.decode(map_text.decode_base64(data))
    if key ~= "" then
      local r, g, b, a = color.parts(key, "colour key")
      local keyed = string.char(r * 255 + 0.5, g * 255 + 0.5, b * 255 + 0.5, a * 255 + 0.5)
      pixels = pixels:gsub("....", { [keyed] = "\0\0\0\0" })
    end
    local image = host.create(width, height)
    host.fill(image, 0, pixels)
    return image
  end,
  reload = function() end,
}

---@param file brasa.MapFile
---@param node table That of its `image` element.
---@param transparent? string
---@return brasa.Image
function embedded.image(file, node, transparent)
  reading.choice(node, "encoding", { base64 = true })
  local text, start, size = reading.cells(file, node, "data")
  return load(file.path, (transparent or "") .. " " .. text:sub(start + 1, start + size))
end

return embedded
