-- Draws the sky.

local color = require("brasa.color")
local components = require("brasa.components")
local gfx = require("brasa.gfx")
local hours = require("brasa.sky.hours")
local render = require("brasa.host.render")
local shaders = require("brasa.shaders")

---@class brasa.sky.backdrop
local backdrop = {}

local sky = components.handle("sky")
local STOPS, CLOUD_SPEED = 8, 0.012
local stops = {}

---Fills `stops` with the sky's own gradient in the light of the hour, or else with the hour's.
---@return integer count
local function choose_gradient(own, hour)
  local count = #own > 0 and #own or hours.SKY_COUNT
  local light_r, light_g, light_b = hours.color(hour, hours.AMBIENT)
  for stop = 1, STOPS do
    local r, g, b
    if #own > 0 then
      r, g, b = color.parts(own[math.min(stop, count)], "'sky.colors'")
      r, g, b = r * light_r, g * light_g, b * light_b
    else
      r, g, b = hours.color(hour, hours.SKY + math.min(stop, count) - 1)
    end
    stops[stop * 3 - 2], stops[stop * 3 - 1], stops[stop * 3] = r, g, b
  end
  return count
end

---@param slot integer
---@param noise brasa.Image
---@param lit boolean Whether the world is lit afterwards.
function backdrop.draw(slot, noise, lit)
  local shader, hour = shaders.built_in("sky/sky"), sky.hour[slot] % 24
  local panorama = sky.panorama[slot] ~= "" and gfx.image(sky.panorama[slot]) or nil
  local sun_x, sun_y = hours.sun(hour)
  local moon_x, moon_y = hours.sun(hour + 12)
  shader:set("color_count", choose_gradient(sky.colors[slot], hour))
  shader:set("colors", stops)
  shader:set("daylight", hours.color(hour, hours.AMBIENT))
  shader:set("sun_color", hours.color(hour, hours.SUN))
  shader:set("cloud_color", hours.color(hour, hours.CLOUD))
  shader:set("sun", sun_x, sun_y * math.max(sun_y, 1) ^ 2)
  shader:set("moon", moon_x, 1.2 - (0.86 - moon_y) * 1.35)
  shader:set("stars", sky.stars[slot] * math.min(math.max((sun_y - 0.86) * 3.5, 0), 1))
  shader:set("discs", sky.sun[slot] and 1 or 0)
  shader:set("clouds", sky.clouds[slot])
  shader:set("drift", -render.time() * CLOUD_SPEED)
  shader:set("horizon", sky.horizon[slot])
  shader:set("parallax", sky.parallax[slot])
  shader:set("alpha", lit and 0 or 1)
  shader:set("noise", noise)
  shader:set("panorama", panorama or noise)
  if panorama then
    shader:set("panorama_size", panorama:size())
  else
    shader:set("panorama_size", 0, 0)
  end
  render.reset_pen("background_far")
  gfx.blend("replace")
  gfx.use_shader(shader)
  gfx.cover()
end

return backdrop
