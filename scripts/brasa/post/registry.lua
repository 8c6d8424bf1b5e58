-- The post effects that there are, and their order. A game's effect is a plugin, and so lives and reloads as one.

local built_in = require("brasa.post.effects")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local plugins = require("brasa.plugin")
local sorted_keys = require("brasa.sorted_keys")

---What `brasa.effect` takes. It needs `shader` or `apply`.
---@class brasa.Effect
---@field shader? string|brasa.Shader A shader, or its path, that gets the picture as its image and each field as a uniform.
---@field apply? fun(frame: brasa.EffectFrame, source: brasa.Image, target: brasa.Image?, entity: brasa.Entity) Makes its own passes.
---@field fields? table<string, any> Its component's fields, with their defaults.
---@field after? string The effect that it follows.
---@field before? string The effect that follows it; "smaa" by default.
---@field hdr? boolean Whether it needs colours above 1.
---@field hud? boolean Whether it applies to the whole frame, menus included, and not only to the scene's world.

---@class brasa.post.registry
local registry = {}

local PARTS = { apply = "function", fields = "table", after = "string", before = "string", hdr = "boolean" }
PARTS.hud, PARTS.shader = "boolean", false
local TYPES, NONE = { number = "f64", boolean = "bool" }, {}

---Marks an item of the list, so that an error while it is applied can name it.
local ENTRY = { __name = "effect" }

---The effects of the plugins in `listed`.
---@type table<string, brasa.Effect>, brasa.Plugin[]?
local of_game, listed = {}, nil

---@type { name: string, effect: brasa.Effect, fields: string[] }[]
local ordered = {}

---@param name string
---@param effect brasa.Effect
---@return brasa.Effect
function registry.define(name, effect)
  mistake.expect("argument 'name' of brasa.effect", "string", name)
  mistake.expect("argument 'definition' of brasa.effect", "table", effect)
  mistake.check_keys("part of an effect", effect, PARTS)
  for _, part in ipairs(sorted_keys(effect)) do
    if PARTS[part] then mistake.expect(("'%s' of the effect '%s'"):format(part, name), PARTS[part], effect[part]) end
  end
  if built_in[name] then mistake.raise("the engine already has an effect named '%s'", name) end
  if (effect.shader == nil) == (effect.apply == nil) then
    mistake.raise("the effect '%s' needs `shader` or `apply`", name)
  end
  if effect.after and effect.before then
    mistake.raise("the effect '%s' can have `after` or `before`, not both", name)
  end
  local fields = {}
  for field, default in pairs(effect.fields or NONE) do
    fields[field] = TYPES[type(default)] or "any"
  end
  plugins.define {
    name = name,
    dependencies = { "post_processing" },
    components = { [name] = fields },
    recipes = { [name] = { components = { name } } },
    systems = { { name = name .. "_effect", group = "draw", post_effect = effect } },
    config = { defaults = { [name] = loading.copy(effect.fields or NONE) } },
  }
  return effect
end

---Puts an effect into the list beside the one that it names, after putting that one in.
---@param list table The names in order, and `true` under each.
---@param name string
---@param path table The effects that wait for it, likewise.
local function place(list, name, path)
  local effect = of_game[name]
  if not effect or list[name] then return end
  table.insert(path, name)
  if path[name] then
    error(("%sthe effects form a cycle: %s"):format(plugins.places[name], table.concat(path, ", ")), 0)
  end
  path[name] = true
  local anchor = effect.after or effect.before or "smaa"
  if not of_game[anchor] and not built_in[anchor] then
    local known = sorted_keys(of_game)
    table.move(built_in, 1, #built_in, #known + 1, known)
    error(plugins.places[name] .. mistake.unknown_text("effect", anchor, known), 0)
  end
  place(list, anchor, path)
  local index = 1
  while list[index] ~= anchor do
    index = index + 1
  end
  table.insert(list, effect.after and index + 1 or index, name)
  list[name] = true
end

---Every effect, in the order in which they apply.
---@return { name: string, effect: brasa.Effect, fields: string[] }[]
function registry.list()
  if listed == plugins.active then return ordered end
  of_game = {}
  for _, plugin in ipairs(plugins.active) do
    local system = (plugin.systems or NONE)[1] or NONE --[[@as table]]
    of_game[plugin.name] = system.post_effect
  end
  local names, list = { unpack(built_in) }, {}
  for _, name in ipairs(sorted_keys(of_game)) do
    place(names, name, {})
  end
  for index, name in ipairs(names) do
    local effect = of_game[name] or built_in[name]
    list[index] = setmetatable({ name = name, effect = effect, fields = sorted_keys(effect.fields or NONE) }, ENTRY)
  end
  ordered, listed = list, plugins.active
  return list
end

loading.on_commit("post effects", function() listed = nil end)

return registry
