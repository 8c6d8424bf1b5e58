-- Draws a map's layers.

local camera = require("brasa.camera")
local color = require("brasa.color")
local gfx = require("brasa.gfx")
local mistake = require("brasa.mistake")
local render = require("brasa.host.render")

---@class brasa.map.drawing
local drawing = {}

local SHARES = { left = 0, top = 0, center = 0.5, middle = 0.5, right = 1, bottom = 1 }

---@class brasa.LayerEntry
---@field r number Its colour when it was last drawn, with that of its groups.
---@field g number
---@field b number
---@field a number

---@param entry brasa.LayerEntry
---@param seen_by brasa.CameraState
local function draw_texts(entry, seen_by)
  local options, centre_x, centre_y = entry.options, camera.view(seen_by)
  local shift_x = (centre_x - options.origin_x) * (1 - options.parallax_x)
  local shift_y = (centre_y - options.origin_y) * (1 - options.parallax_y)
  for _, text in ipairs(entry.texts) do
    local object, style = text.object, text.style
    if object.visible then
      text.font = text.font or gfx.style(style.font)
      render.reset_pen(entry.public.layer)
      gfx.use_font(text.font)
      gfx.color(entry.r, entry.g, entry.b, entry.a)
      gfx.blend(options.blend)
      gfx.translate(object.x + shift_x, object.y + shift_y)
      gfx.rotate(object.angle)
      local y = (SHARES[style.valign] - 0.5) * object.h
      if style.wrap then
        gfx.paragraph(object.text, -object.w / 2, y, object.w, style.align, style.valign)
      else
        gfx.text(object.text, (SHARES[style.align] - 0.5) * object.w, y, style.align, style.valign)
      end
    end
  end
  render.reset_pen("world")
end

---Whether a layer was last drawn at all, which its groups decide too.
---@param map brasa.Map
---@param layer brasa.MapLayer
---@return boolean
function drawing.shows(map, layer) return getmetatable(map).state.by_name[layer].a > 0 end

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
      if entry.texts then draw_texts(entry, state.stage.cameras[1]) end
    end
  end
end

return drawing
