-- An entity's sprite.

local fields = require("brasa.entities.fields")
local host = require("brasa.host.entities")
local images = require("brasa.images")

local looks = host.looks()

fields.define {
  name = "sprite",
  follows = true,
  set = function(slot, sprite)
    local image = type(sprite) == "string" and images.load(sprite) or sprite
    if image then require("brasa.host.types").classes.Image.size(image) end
    looks[slot].image = image and image[1] or 0
  end,
}
