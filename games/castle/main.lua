-- Thornkeep. Save any of these files, or meadow.tmx in Tiled, while it runs, and the change shows at once.

local brasa = require("brasa")

brasa.setup { title = "Thornkeep", id = "thornkeep", width = 640, height = 360, start = "title" }
brasa.preload("art", "sound")

brasa.input.bind {
  move = brasa.input.directions(),
  sword = { "j", "space", "pad:a" },
  bow = { "k", "x", "pad:x" },
  spell = { "l", "c", "pad:y" },
  pause = { "escape", "pad:start" },
}

require("hero")
require("shots")
require("monsters")
require("things")
require("levels")
require("menus")
