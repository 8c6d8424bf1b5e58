-- Effects on the finished picture.

---@class brasa
local brasa = require("brasa")

---Defines a post effect, with a component and a recipe of that name. It applies while the scene has one.
---@param name string
---@param definition brasa.Effect
---@return brasa.Effect definition
function brasa.effect(name, definition) return (require("brasa.post.registry").define(name, definition)) end

local EFFECTS = { "bloom", "tone_mapping", "smaa", "dithering" }

---@type brasa.Manifest
return { module = "brasa.post.plugin", components = EFFECTS, recipes = EFFECTS, systems = { "post_processing" } }
