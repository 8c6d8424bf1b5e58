-- Sprites, shapes, text and cameras as components.

---@type brasa.Manifest
return { module = "brasa.components.builtin.rendering", components = { "sprite", "shape", "text", "camera" } }
