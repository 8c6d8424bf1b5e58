-- Alt+D opens and closes the sprite viewer, whose code is loaded only then.

local input = require("brasa.input.tools")
local schedule = require("brasa.schedule")

local VIEWER = "brasa.sprites.viewer"

input.reserve("alt+d")

schedule.add {
  name = "sprite_viewer",
  group = "tools",
  after = "tool_input",
  update = function(_, dt)
    if input.pressed("alt+d") then require(VIEWER).toggle() end
    if package.loaded[VIEWER] then package.loaded[VIEWER].update(dt) end
  end,
  destroy = function()
    if package.loaded[VIEWER] then package.loaded[VIEWER].reset() end
  end,
}
