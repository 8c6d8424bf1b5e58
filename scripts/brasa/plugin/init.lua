-- The plugins of the running game: the built-in ones, which sleep until it first uses one of their names, and its own.

local blame = require("brasa.plugin.blame")
local embedded = require("brasa.embedded")
local entities = require("brasa.entities")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local schedule = require("brasa.schedule")
local sorted_keys = require("brasa.sorted_keys")

---What a module in brasa.plugins may return. What the module itself adds as it loads is there for every game.
---@class brasa.Manifest
---@field module? string Returns the brasa.Plugin, and is loaded when the plugin wakes.
---@field dependencies? string[]
---@field components? string[] With `recipes` and `elements`, the names that wake it.
---@field recipes? string[]
---@field elements? string[]
---@field systems? string[] The names that `after` and `before` may use while it sleeps.
---@field default? boolean False keeps it out of the default list.

---@class brasa.plugin
---@field checked? boolean Whether this game's arrays of components are checked.
---@field always_checked? boolean
---@field active brasa.Plugin[] Each after those that it depends on.
---@field places table<string, string> Where the game defined each of its own.
local plugins = { active = {}, places = {} }

local NONE, SORTS = {}, { "components", "recipes", "elements", "systems" }

---@type table<string, brasa.Manifest>, table<string, string>
local manifests, plugin_of_system = {}, {}

---The built-in plugin that has each name, by sort of name.
---@type table<string, table<string, string>>
local providers = { components = {}, recipes = {}, elements = {}, systems = schedule.dormant }

---@type table<string, brasa.Plugin>, table<string, brasa.Plugin>, string[]
local of_game, awake, names = {}, {}, {}

local initialized, choice, started, outdated, edited = {}, nil, false, false, false

---Loaded with the first plugin, or the first use of a component.
---@type brasa.components?
local components

---@param name string
local function load_manifest(name)
  if manifests[name] then return end
  local systems = schedule.engine_names()
  local known, manifest = #systems, require("brasa.plugins." .. name)
  manifests[name] = type(manifest) == "table" and manifest or {}
  for index = known + 1, #systems do
    plugin_of_system[systems[index]] = name
  end
  for _, sort in ipairs(SORTS) do
    for _, provided in ipairs(manifests[name][sort] or NONE) do
      providers[sort][provided] = name
    end
  end
end

function plugins.load()
  load_manifest("core")
  for _, module in ipairs(embedded.modules("brasa.plugins")) do
    load_manifest(module:match("[^.]+$"))
  end
end

---Whether a built-in plugin is on the game's list, or is needed by one that is named there.
---@param name string
---@return boolean
local function is_chosen(name)
  if name == "core" or not choice then return manifests[name].default ~= false end
  if choice[name] ~= nil then return choice[name] end
  local wanted = { unpack(choice) }
  for _, other in ipairs(wanted) do
    if other == name then return true end
    for _, dependency in ipairs(manifests[other].dependencies or NONE) do
      table.insert(wanted, dependency)
    end
  end
  return not choice[1] and manifests[name].default ~= false
end

---@param what string
---@param given any The setting `plugins`.
function plugins.check_choice(what, given)
  mistake.expect(what, "table", given)
  for key, value in pairs(given) do
    local name = type(key) == "string" and key or value
    if not manifests[name] then mistake.unknown("built-in plugin", name, manifests) end
    if name == key then mistake.expect(("'%s' in %s"):format(key, what), "boolean", value) end
    if name == "core" and not value then mistake.raise("the plugin 'core' cannot be left out") end
  end
end

---@param given? table
function plugins.choose(given)
  if not given and not choice then return end
  local left_out = {}
  choice, outdated = given, true
  for system, name in pairs(plugin_of_system) do
    left_out[system] = given ~= nil and given[name] == false -- nothing would tell a game that a list had dropped them
  end
  schedule.outdate(left_out)
end

---Adds a plugin's systems and recipes.
---@param plugin brasa.Plugin
---@param built_in? boolean Whether its recipes give way to the game's kinds.
local function install(plugin, built_in)
  local definition = require("brasa.plugin.definition")
  definition.check(plugin)
  components = components or require("brasa.components")
  components.declare(plugin)
  for _, system in ipairs(definition.systems(plugin)) do
    schedule.define(system, plugin.name)
  end
  for _, name in ipairs(sorted_keys(plugin.recipes or NONE)) do
    if not (built_in and entities.registry.by_name[name]) then entities.define(name, plugin.recipes[name]) end
  end
  for _, name in ipairs(names) do
    if name == plugin.name then return end
  end
  table.insert(names, plugin.name)
end

---@param name string
local function wake(name)
  local manifest = manifests[name]
  if awake[name] or of_game[name] or not manifest then return end
  if not is_chosen(name) then mistake.raise("the plugin '%s' is needed, but is not in the setting 'plugins'", name) end
  for _, dependency in ipairs(manifest.dependencies or NONE) do
    wake(dependency)
  end
  -- It belongs to no file of the game, whichever is loading. It is a copy, since a system keeps state in itself.
  local ok, problem = loading.execute(nil, function()
    local plugin = manifest.module and loading.copy(require(manifest.module)) or {}
    plugin.name, plugin.dependencies = name, manifest.dependencies
    install(plugin, true)
    awake[name], outdated = plugin, true
  end)
  if not ok then error(problem, 0) end
  schedule.outdate()
end

---@param name string
---@param sorted table<string|integer, brasa.Plugin>
---@param path table The names that led here, and the place of each among them.
local function visit(name, sorted, path)
  local plugin, place = of_game[name] or awake[name], plugins.places[name] or ""
  if not plugin or sorted[name] then return end
  table.insert(path, name)
  if path[name] then
    error(("%sthe plugins form a cycle: %s"):format(place, table.concat(path, " needs ", path[name])), 0)
  end
  path[name] = #path
  for _, other in ipairs(plugin.dependencies or NONE) do
    if not of_game[other] and not manifests[other] then
      local known = { unpack(names) }
      for built_in in pairs(manifests) do
        table.insert(known, built_in)
      end
      error(place .. mistake.unknown_text("plugin", other, known), 0)
    end
    blame(place, wake, other)
    visit(other, sorted, path)
  end
  sorted[table.remove(path)] = plugin
  table.insert(sorted, plugin)
end

---Wakes the built-in plugins whose components a plugin configures.
---@param plugin brasa.Plugin
local function wake_configured(plugin)
  for _, section in ipairs(require("brasa.plugin.definition").BY_COMPONENT) do
    for _, name in ipairs(sorted_keys((plugin.config or NONE)[section] or NONE)) do
      if providers.components[name] and not (components and components.is_declared(name)) then
        blame(plugins.places[plugin.name] or "", wake, providers.components[name])
      end
    end
  end
end

---Brings the components into line with the plugins, and initialises those that are new.
local function prepare()
  while started and outdated do
    local sorted = {}
    for _, name in ipairs(names) do
      if of_game[name] then wake_configured(of_game[name]) end
    end
    for _, name in ipairs(names) do
      visit(name, sorted, {})
    end
    plugins.active, outdated = sorted, false -- a hook may use components while they are arranged
    for plugin in pairs(initialized) do
      initialized[plugin] = sorted[plugin.name] == plugin or nil
    end
    if not components then break end
    local ok, problem = pcall(plugins.components().arrange, sorted)
    outdated = outdated or not ok
    if not ok then error(problem, 0) end
    for _, plugin in ipairs(sorted) do
      if of_game[plugin.name] then plugins.components().check_recipes(plugin) end
    end
  end
  if edited then
    edited = false
    if components then components.follow_edits() end
  end
  for _, plugin in ipairs(started and plugins.active or NONE) do
    if not initialized[plugin] then
      initialized[plugin] = true
      if plugin.initialize then plugin:initialize() end
    end
  end
end
schedule.prepare = prepare

---Puts what has changed into force at once, unless a file is still loading.
local function settle()
  if not started or loading.reloading() then return end
  prepare()
  schedule.refresh()
end

---Wakes a built-in plugin, if it sleeps.
---@param name string
function plugins.use(name)
  if awake[name] then return end
  wake(name)
  settle()
end

---Wakes the built-in plugin that has a name, if there is one.
---@param sort "components"|"recipes"|"elements"
---@param name any
function plugins.use_provider(sort, name)
  if providers[sort][name] then plugins.use(providers[sort][name]) end
end

---The names of one sort that the built-in plugins have.
---@param sort "components"|"recipes"|"elements"
---@return string[]
function plugins.provided(sort)
  local list = {}
  for name, plugin in pairs(providers[sort]) do
    if is_chosen(plugin) and not of_game[plugin] then table.insert(list, name) end
  end
  return list
end

---@param plugin brasa.Plugin
---@return brasa.Plugin
function plugins.define(plugin)
  install(plugin)
  plugins.places[plugin.name] = mistake.place()
  loading.define(of_game, plugin.name, plugin)
  outdated = outdated or not loading.reloading()
  schedule.outdate()
  if not loading.file() then settle() end
  return plugin
end

---The module brasa.components, with every plugin's components in force.
---@return brasa.components
function plugins.components()
  components = components or require("brasa.components")
  if outdated then settle() end
  return components
end

---@param name string
---@return table<string, table<integer, any>>
function plugins.arrays(name) return (plugins.components().arrays(name)) end

---Call it when the game's files have loaded.
function plugins.start()
  started = true
  schedule.outdate()
end

function plugins.stop()
  if components then components.reset() end
  of_game, awake, names, initialized, plugins.active, plugins.places = {}, {}, {}, {}, {}, {}
  choice, started, outdated, edited = nil, false, false, false
end

function entities.registry.supply(name)
  if not providers.recipes[name] then return nil end
  plugins.use(providers.recipes[name])
  return entities.registry.by_name[name]
end

function entities.registry.supplied() return plugins.provided("recipes") end

loading.on_commit("plugins", function()
  outdated, edited = true, true
  for _, definition in pairs(entities.registry.by_name) do
    if definition.components or definition.overrides then components = require("brasa.components") end
  end
  if components then components.note_edit() end
end)

return plugins
