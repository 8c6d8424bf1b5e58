-- The plugin "sky".

local backdrop = require("brasa.sky.backdrop")
local color = require("brasa.color")
local components = require("brasa.components")
local first_shown = require("brasa.components.first_shown")
local gfx = require("brasa.gfx")
local lighting = require("brasa.sky.lighting")
local new_noise = require("brasa.sky.noise")
local ramps = require("brasa.plugin.ramps")
local ranges = require("brasa.plugin.ranges")
local stages = require("brasa.scenes.stages")

local sky = components.handle("sky")

local function advance(_, dt, scene)
  for _, slot in scene:query("sky"):each() do
    local day = sky.day_length[slot]
    if day > 0 then sky.hour[slot] = (sky.hour[slot] + 24 * dt / math.max(day, dt)) % 24 end
  end
end

local function draw(self, _, scene)
  local stage, _, slot = stages.of(scene), first_shown(scene, "sky")
  local r, g, b = lighting.ambient(scene, slot)
  local lit = r + g + b < 3 or scene:query("light"):count() > 0
  stage.needs_alpha = lit and slot ~= nil
  if slot then
    self.noise = self.noise or new_noise()
    backdrop.draw(slot, self.noise, lit)
  end
  if lit then lighting.draw(stage, r, g, b) end
end

---@type brasa.Plugin
return {
  components = {
    sky = {
      hour = "f64",
      day_length = "f64",
      colors = "any",
      panorama = "string",
      parallax = "f64",
      horizon = "f64",
      sun = "bool",
      stars = "f64",
      clouds = "f64",
      lighting = "f64",
    },
    ambient = { color = "any" },
    light = { color = "any", radius = "f64", intensity = "f64", flicker = "f64" },
  },
  recipes = {
    sky = { components = { "sky" } },
    ambient = { components = { "ambient" } },
    light = { components = { "light" } },
  },
  systems = {
    { name = "time_of_day", update = advance },
    { name = "draw_sky", group = "draw", before = { "draw_map", "draw_scene" }, covered = true, update = draw },
  },
  config = {
    adapters = { sky = { colors = ramps.of_colors("sky", "colors") } },
    defaults = {
      sky = {
        hour = 12,
        colors = {},
        parallax = 0.05,
        horizon = 0.75,
        sun = true,
        stars = 1,
        clouds = 0.35,
        lighting = 1,
      },
      ambient = { color = "#404050" },
      light = { color = "#ffd9a0", radius = 80, intensity = 1 },
    },
    validations = {
      sky = ranges {
        { 0, 24, "hour" },
        { 0, 1e9, "day_length" },
        { 0, 1, "parallax", "stars", "clouds", "lighting" },
        { 0.05, 4, "horizon" },
        panorama = function(path) return path == "" or gfx.image(path) end,
      },
      ambient = { color = function(value) color.parts(value, "'ambient.color'") end },
      light = ranges {
        { 0, 1e6, "radius" },
        { 0, lighting.STRONGEST, "intensity" },
        { 0, 1, "flicker" },
        color = function(value) color.parts(value, "'light.color'") end,
      },
    },
  },
}
