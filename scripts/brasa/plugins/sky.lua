-- The sky, the time of day, and light.

local NAMES = { "sky", "ambient", "light" }

---@type brasa.Manifest
return {
  module = "brasa.sky.plugin",
  dependencies = { "post_processing" },
  components = NAMES,
  recipes = NAMES,
  systems = { "time_of_day", "draw_sky" },
}
