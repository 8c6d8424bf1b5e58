-- Emberfall. Save any of these files while it runs, and the change shows at once.

local brasa = require("brasa")

brasa.setup { title = "Emberfall", id = "emberfall", width = 960, height = 540, filter = "linear", start = "title" }

brasa.input.bind {
  move = {
    left = { "left", "a", "pad:left" },
    right = { "right", "d", "pad:right" },
    up = { "up", "w", "pad:up" },
    down = { "down", "s", "pad:down" },
    stick = "left",
  },
  fire = { "space", "z", "pad:a", "pad:right_trigger" },
  pause = { "escape", "p", "pad:start" },
}

require("sky")
require("ship")
require("hazards")
require("play")
require("menus")
