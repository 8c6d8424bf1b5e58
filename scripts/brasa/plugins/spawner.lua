-- Groups of entities placed at random.

---@type brasa.Manifest
return {
  module = "brasa.components.builtin.spawner",
  components = { "spawner" },
  recipes = { "spawner" },
  systems = { "spawners", "spawners_on_ground" },
}
