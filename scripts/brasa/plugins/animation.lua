-- An entity's animation as a component.

---@type brasa.Manifest
return { module = "brasa.components.builtin.animation", dependencies = { "rendering" }, components = { "animation" } }
