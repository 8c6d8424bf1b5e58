-- The plugin "water".

local color = require("brasa.color")
local drawing = require("brasa.water.drawing")
local floating = require("brasa.water.floating")
local ranges = require("brasa.plugin.ranges")

---@param ripples any
---@return string? problem
local function check_ripples(ripples)
  if not ripples then return nil end
  local sound = type(ripples) == "table" and #ripples % 3 == 0
  for index = 1, sound and #ripples or 0 do
    sound = sound and type(ripples[index]) == "number"
  end
  return not sound and "'ripples' must be a list of numbers, three for each" or nil
end

---@type brasa.Plugin
return {
  components = {
    water = {
      w = "f64",
      h = "f64",
      density = "f64",
      drag = "f64",
      current_x = "f64",
      current_y = "f64",
      color = "any",
      surface_color = "any",
      clarity = "f64",
      reflection = "f64",
      wave_height = "f64",
      wave_length = "f64",

      time = "f64",
      ripples = "any",
      next_ripple = "u8",
    },
    buoyant = { density = "f64" },
    submerged = { share = "f64", water = "entity", seen = "bool", wake = "f64" },
  },
  recipes = { water = { components = { "water" }, layer = "world_front", draw = drawing.draw } },
  systems = {
    {
      name = "water",
      group = "fixed",
      after = { "entities", "player" },
      before = "movement",
      update = function(_, dt, scene) floating.update(scene, dt) end,
      destroy = drawing.reset,
    },
  },
  config = {
    shorthands = { water = { size = { "w", "h" }, current = { "current_x", "current_y" } } },
    defaults = {
      water = {
        size = { 400, 200 },
        density = 1,
        drag = 4,
        color = "#1a5c9cd0",
        surface_color = "#d8f4ff",
        clarity = 120,
        reflection = 0.5,
        wave_height = 1.5,
        wave_length = 110,
      },
      buoyant = { density = floating.DENSITY },
    },
    validations = {
      water = ranges {
        { 0.01, 1e8, "w", "h", "wave_length", "clarity" },
        { 0, 1000, "density", "drag", "wave_height" },
        { -1e6, 1e6, "current_x", "current_y" },
        { 0, 1, "reflection" },
        color = function(value) color.parts(value, "'water.color'") end,
        surface_color = function(value) color.parts(value, "'water.surface_color'") end,
        ripples = check_ripples,
      },
      buoyant = ranges { { 0.01, 1000, "density" } },
    },
  },
}
