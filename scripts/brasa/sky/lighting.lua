-- Lights the world. The ambient light and each point light are added up in a small map of the screen, which then
-- multiplies all that lies behind the layer "effect".

local camera = require("brasa.camera")
local color = require("brasa.color")
local components = require("brasa.components")
local first_shown = require("brasa.components.first_shown")
local frame = require("brasa.post.frame")
local gfx = require("brasa.gfx")
local hours = require("brasa.sky.hours")
local render = require("brasa.host.render")
local shaders = require("brasa.shaders")

---@class brasa.sky.lighting
local lighting = { STRONGEST = 4 }

local ambient, light, sky = components.handle("ambient"), components.handle("light"), components.handle("sky")
local MAP_HEIGHT = 240

---The light that reaches everything.
---@param scene brasa.Scene
---@param sky_slot? integer
---@return number r, number g, number b
function lighting.ambient(scene, sky_slot)
  local r, g, b = 1, 1, 1
  if sky_slot then
    local strength, red, green, blue = sky.lighting[sky_slot], hours.color(sky.hour[sky_slot] % 24, hours.AMBIENT)
    r, g, b = 1 + (red - 1) * strength, 1 + (green - 1) * strength, 1 + (blue - 1) * strength
  end
  local _, slot = first_shown(scene, "ambient")
  if not slot then return r, g, b end
  local red, green, blue = color.parts(ambient.color[slot], "'ambient.color'")
  return r * red, g * green, b * blue
end

---@param entity brasa.Entity
---@param slot integer
local function draw_light(entity, slot)
  local time, radius = render.time() + slot * 1.7, light.radius[slot] * math.abs(entity.scale)
  local dip = 0.5 + (math.sin(time * 7.3) + math.sin(time * 12.1) * 0.7 + math.sin(time * 23.9) * 0.3) / 4
  local strength = light.intensity[slot] * entity.opacity * (1 - light.flicker[slot] * dip) / lighting.STRONGEST
  local r, g, b, a = color.parts(light.color[slot], "'light.color'")
  gfx.color(r * a * strength, g * a * strength, b * a * strength)
  gfx.circle(entity.x, entity.y, radius) -- unlike a rectangle, it moves between the map's pixels
end

---@param stage brasa.Stage
local function draw_map(stage, r, g, b)
  for index = 1, #stage.cameras do
    local x, y, zoom, angle = camera.view(stage.cameras[index])
    local left, top, width, height = camera.viewport(stage.cameras[index])
    render.reset_pen("world")
    gfx.clip(left, top, width, height)
    gfx.color(r, g, b)
    gfx.cover()
    gfx.translate(left + width / 2, top + height / 2)
    gfx.scale(zoom)
    gfx.rotate(-angle)
    gfx.translate(-x, -y)
    gfx.blend("add")
    gfx.use_shader(shaders.built_in("sky/lamp"))
    for entity, slot in stage.scene:query("light"):each() do
      if entity.visible then draw_light(entity, slot) end
    end
  end
end

---@param stage brasa.Stage
---@param r number The ambient light.
---@param g number
---@param b number
function lighting.draw(stage, r, g, b)
  local visible, _, height = render.picture()
  if not visible then return end
  local map, shader =
    frame:canvas("map of light", math.max(height / MAP_HEIGHT, 1), true), shaders.built_in("sky/lighting")
  map:render(draw_map, stage, r, g, b)
  shader:set("light", map)
  render.reset_pen("effect")
  gfx.blend("replace")
  gfx.use_shader(shader)
  gfx.cover()
end

return lighting
