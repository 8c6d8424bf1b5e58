-- Emberfall. Save any of these files while it runs, and the change shows at once.

local brasa = require("brasa")

brasa.setup { title = "Emberfall", id = "emberfall", width = 960, height = 540, filter = "linear", start = "title" }
brasa.preload("art", "sound")

brasa.input.bind {
  move = brasa.input.directions(),
  fire = { "space", "z", "pad:a", "pad:right_trigger" },
  pause = { "escape", "p", "pad:start" },
}

require("sky")
require("ship")
require("hazards")
require("play")
require("menus")
