-- Wireframes and the systems' times, drawn over a scene.

---@type brasa.Manifest
return {
  module = "brasa.components.builtin.debug",
  components = { "debug" },
  recipes = { "debug" },
  systems = { "draw_debug" },
}
