-- A camera that trails an entity and looks ahead of it.

---@type brasa.Manifest
return {
  module = "brasa.camera_rigs.follow",
  components = { "follow_camera" },
  recipes = { "follow_camera" },
  systems = { "follow_camera" },
}
