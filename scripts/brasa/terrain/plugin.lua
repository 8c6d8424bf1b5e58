-- The plugin "terrain".

local color = require("brasa.color")
local drawing = require("brasa.terrain.drawing")
local grounds = require("brasa.terrain.grounds")
local shaders = require("brasa.shaders")

local function build(_, slot) grounds.of(slot) end

---@type brasa.Plugin
return {
  components = {
    terrain = {
      width = "f64",
      step = "f64",
      depth = "f64",
      seed = "f64",
      amplitude = "f64",
      wavelength = "f64",
      octaves = "u8",
      roughness = "f64",
      points = "any",
      map = "string",
      map_height = "f64",
      solid = "bool",
      color = "any",
      top_color = "any",
      top = "f32",
      deep_color = "any",
      fade = "f32",
      shader = "string",
    },
  },
  recipes = { terrain = { components = { "terrain" }, layer = "ground", draw = drawing.draw } },
  systems = {
    {
      name = "terrain",
      group = "fixed",
      after = "movement",
      before = "physics",
      update = function(_, _, scene)
        local slots, count = scene:query("terrain"):slots()
        for index = 1, count do
          grounds.of(slots[index])
        end
      end,
      destroy = function()
        grounds.reset()
        drawing.reset()
      end,
    },
  },
  config = {
    defaults = {
      terrain = {
        width = 4096,
        step = 8,
        depth = 1024,
        seed = 1,
        amplitude = 64,
        wavelength = 400,
        octaves = 3,
        roughness = 0.4,
        map_height = 256,
        solid = true,
        color = "#54402f",
        top_color = "#62a844",
        top = 6,
        fade = 200,
      },
    },
    validations = {
      terrain = function(values)
        color.parts(values.color, "'terrain.color'")
        color.parts(values.top_color, "'terrain.top_color'")
        color.parts(values.deep_color or values.color, "'terrain.deep_color'")
        if values.shader ~= "" then shaders.load(values.shader) end
        return values.fade <= 0 and "'fade' must be above 0" or grounds.check(values)
      end,
    },
    hooks = { terrain = { add = build, change = build, remove = function(_, slot) grounds.release(slot) end } },
  },
}
