-- Lamplighter. The world is level.xml: save that, or any of these files, while it runs and the change shows at once.

local brasa = require("brasa")

brasa.setup { title = "Lamplighter", id = "lamplighter", width = 960, height = 540, filter = "linear", start = "title" }
brasa.preload("art", "sound")

brasa.input.bind {
  move = brasa.input.directions(),
  jump = { "space", "z", "pad:a" },
  pause = { "escape", "p", "pad:start" },
}

require("fireflies")
require("effects")
require("scenery")
require("platforms")
require("bridge")
require("hazards")
require("lamps")
require("hero")
require("play")
require("menus")
