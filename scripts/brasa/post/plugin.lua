-- The plugin "post_processing".

local chain = require("brasa.post.chain")
local ranges = require("brasa.plugin.ranges")
local stages = require("brasa.scenes.stages")

---@type brasa.Plugin
return {
  components = {
    bloom = { threshold = "f64", softness = "f64", intensity = "f64", spread = "f64" },
    tone_mapping = { exposure = "f64", curve = "u8" },
    smaa = { threshold = "f64", rounding = "f64" },
    dithering = { levels = "u16", size = "f64" },
  },
  recipes = {
    bloom = { components = { "bloom" } },
    tone_mapping = { components = { "tone_mapping" } },
    smaa = { components = { "smaa" } },
    dithering = { components = { "dithering" } },
  },
  systems = {
    {
      name = "post_processing",
      group = "draw",
      enter = function(_, scene) stages.of(scene).post = chain end,
    },
  },
  config = {
    enums = { tone_mapping = { curve = { soft = 0, reinhard = 1, filmic = 2 } } },
    defaults = {
      bloom = { threshold = 0.75, softness = 0.15, intensity = 2, spread = 0.7 },
      tone_mapping = { exposure = 1 },
      smaa = { threshold = 0.1, rounding = 0.25 },
      dithering = { levels = 256 },
    },
    validations = {
      bloom = ranges { { 0, 100, "threshold", "intensity" }, { 0, 1, "softness", "spread" } },
      tone_mapping = ranges { { 0, 100, "exposure" }, { 0, 2, "curve" } },
      smaa = ranges { { 0.01, 1, "threshold" }, { 0, 1, "rounding" } },
      dithering = ranges { { 2, 256, "levels" }, { 0, 64, "size" } },
    },
  },
}
