-- Draws a map's layers.

local color = require("brasa.color")
local mistake = require("brasa.mistake")

---@class brasa.map.drawing
local drawing = {}

---@param state brasa.MapState
function drawing.draw(state)
  local built, tiles_only = state.built, state.tiles_only
  local host, entries = built.host, built.entries
  host:set_time(tiles_only and 0 or state.time)
  for index = 1, #entries do
    local entry = entries[index]
    local public, parent = entry.public, entry.parent
    -- A group comes before what it holds, so its colour is ready.
    local r, g, b, a = color.parts(public.tint, "'tint' of a map layer")
    if type(public.opacity) ~= "number" then mistake.wrong("'opacity' of a map layer", "a number", public.opacity) end
    a = public.visible and a * public.opacity or 0
    if parent then
      r, g, b, a = r * parent.r, g * parent.g, b * parent.b, a * parent.a
    end
    entry.r, entry.g, entry.b, entry.a = r, g, b, a
    if entry.index and a > 0 and not (tiles_only and public.kind == "objects") then
      local target = entry.hidden and parent and parent.public.layer or public.layer
      host:draw(entry.index, target, r, g, b, a, not tiles_only)
    end
  end
end

return drawing
