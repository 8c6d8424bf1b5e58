-- Fog by height or by distance.

---@type brasa.Manifest
return { module = "brasa.sky.fog", components = { "fog" }, recipes = { "fog" }, systems = { "draw_fog" } }
