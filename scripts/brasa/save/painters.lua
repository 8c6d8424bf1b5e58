-- Notes what has drawn into each canvas, since a resumed scene runs only some of that again.

local canvases = require("brasa.canvases")
local loading = require("brasa.loading")
local stages = require("brasa.scenes.stages")

---@class brasa.save.painters
---@field of table<brasa.Image, "enter"|"play"> Nothing if only top levels have; "enter" if besides those only the `enter` of scenes that carry on has.
local painters = { of = setmetatable({}, { __mode = "k" }) }

function canvases.on_change(canvas)
  if painters.of[canvas] == "play" or loading.run() then return end
  local top = stages.top
  painters.of[canvas] = top and top.entering and top.scene.carry_on and "enter" or "play"
end

return painters
