-- A camera that the player turns around an entity, and zooms.

---@type brasa.Manifest
return {
  module = "brasa.camera_rigs.orbit",
  components = { "orbit_camera" },
  recipes = { "orbit_camera" },
  systems = { "orbit_camera" },
}
