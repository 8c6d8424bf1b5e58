-- Work that waits until everything is initialised.

---@type brasa.Manifest
return { module = "brasa.components.builtin.startup", systems = { "startup" } }
