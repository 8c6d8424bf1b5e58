-- The form of a plugin's definition.

local mistake = require("brasa.mistake")
local sorted_keys = require("brasa.sorted_keys")

---What `brasa.plugin` takes.
---@class brasa.Plugin
---@field name? string Every game's plugin has one.
---@field dependencies? string[] The plugins that it needs, which are initialised before it.
---@field components? table<string, table<string, brasa.FieldType|brasa.Face>> Each component's fields.
---@field systems? brasa.System[]|table<string, brasa.System>
---@field recipes? table<string, table> Kinds of entity, each with `components` and `overrides`.
---@field config? brasa.PluginConfig
---@field initialize? fun(self: brasa.Plugin) Once, when the game's files have loaded.

---All but `parsers` are by the name of a component.
---@class brasa.PluginConfig
---@field defaults? table<string, table<string, any>> What each field starts as; otherwise zero.
---@field enums? table<string, table<string, table<string, number>>> For a field, the words that stand for numbers.
---@field adapters? table<string, table<string, fun(value: any): table>> Attributes that give the values of several fields.
---@field shorthands? table<string, table<string, string|string[]>> Attributes that stand for one field or a row of them.
---@field validations? table<string, function|table<string, function>> One for all its values, or some by field. Each returns a message, or `false`, to refuse the values.
---@field hooks? table<string, brasa.ComponentHooks>
---@field parsers? table<string, fun(element: brasa.DeclaredElement): any> By the name of an element in a declared scene.

---Each gets the entity and its slot.
---@class brasa.ComponentHooks
---@field add? fun(entity: brasa.Entity, slot: integer) When it has gained the component, with its values.
---@field change? fun(entity: brasa.Entity, slot: integer, only: string|false) After `set`, an edit or a restored save has changed a value. `only` may name the one field.
---@field remove? fun(entity: brasa.Entity, slot: integer, dying: boolean) When it loses the component, dies, or its scene ends.

---@alias brasa.FieldType "f32"|"f64"|"i8"|"u8"|"i16"|"u16"|"i32"|"u32"|"entity"|"bool"|"string"|"any"

---A field whose value is kept somewhere else.
---@class brasa.Face
---@field type brasa.FieldType
---@field field? string The entity's own field that it stands for.
---@field get? fun(slot: integer, entity: brasa.Entity): any
---@field set? fun(slot: integer, value: any, entity: brasa.Entity) Without this or `field`, it is read-only.

---@class brasa.plugin.definition
local definition = { BY_COMPONENT = { "defaults", "enums", "adapters", "shorthands", "validations", "hooks" } }

local NONE = {}
local PARTS = {
  name = "string",
  dependencies = "table",
  components = "table",
  systems = "table",
  recipes = "table",
  config = "table",
  initialize = "function",
}
local SECTIONS = {
  defaults = "table",
  enums = "table",
  adapters = "table",
  shorthands = "table",
  hooks = "table",
  validations = false,
  parsers = "function",
}

---@param plugin any
function definition.check(plugin)
  mistake.expect("argument of brasa.plugin", "table", plugin)
  mistake.expect("name of a plugin", "string", plugin.name)
  mistake.check_keys("part of a plugin", plugin, PARTS)
  for _, part in ipairs(sorted_keys(plugin)) do
    mistake.expect(("'%s' of the plugin '%s'"):format(part, plugin.name), PARTS[part], plugin[part])
  end
  for _, name in pairs(plugin.dependencies or NONE) do
    mistake.expect("dependency", "string", name)
  end
  mistake.check_keys("part of a plugin's config", plugin.config or NONE, SECTIONS)
  for _, section in ipairs(sorted_keys(plugin.config or NONE)) do
    local entries = plugin.config[section]
    mistake.expect("config." .. section, "table", entries)
    for _, name in ipairs(sorted_keys(entries)) do
      local kind = SECTIONS[section] or type(entries[name]) == "table" and "table" or "function"
      mistake.expect(("config.%s.%s"):format(section, name), kind, entries[name])
    end
  end
end

---A plugin's systems, each with a name: those in the list in its order, then those under names alphabetically.
---@param plugin brasa.Plugin
---@return brasa.System[]
function definition.systems(plugin)
  local given, keys, named, list = plugin.systems or NONE, {}, {}, {}
  for key in pairs(given) do
    named[key] = type(key) ~= "number" or nil
  end
  for index = 1, #given do
    keys[index] = index
  end
  for _, name in ipairs(sorted_keys(named)) do
    table.insert(keys, name)
  end
  for index, key in ipairs(keys) do
    mistake.expect(("system '%s' of the plugin '%s'"):format(key, plugin.name), "table", given[key])
    list[index] = given[key]
    list[index].name = list[index].name or (named[key] and key or ("%s.%d"):format(plugin.name, key))
  end
  return list
end

return definition
