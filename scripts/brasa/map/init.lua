-- The life of a scene's map: loading it, loading it again when it is edited, and freeing it.

local assets = require("brasa.assets")
local builder = require("brasa.map.builder")
local changes = require("brasa.map.changes")
local digest = require("brasa.map.digest")
local drawing = require("brasa.map.drawing")
local entities = require("brasa.entities")
local face = require("brasa.map.face")
local files = require("brasa.files")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local physics_tiles = require("brasa.physics.tiles")
local population = require("brasa.map.population")
local reading = require("brasa.map.reading")
local stages = require("brasa.scenes.stages")
local tables = require("brasa.map.tables")

---@class brasa.maps
local maps = {}

---What `scene:load_map` takes after the map.
---@class brasa.MapOptions
---@field level? string|integer From LDtk or a Tiled world: a level's name, id or place in the list; the first by default.
---@field world? string From LDtk: the world that holds it.
---@field legend? table<string|integer, brasa.MapLegend> From LDtk: what each IntGrid value does, by its name or number.
---@field keep? brasa.Entity[] Entities of the map before that stay, in place of the new map's objects of their kinds.

---The engine's side of a scene's map.
---@class brasa.MapState
---@field stage brasa.Stage
---@field source string|brasa.MapTable
---@field options brasa.MapOptions
---@field number integer Tells it from the other maps that are loaded.
---@field owner integer Tells it from those too that its scene had before, whose tiles physics may remember.
---@field map brasa.Map
---@field built brasa.MapBuilder
---@field by_name table<string|brasa.MapLayer, brasa.LayerEntry>
---@field tile_entries brasa.LayerEntry[]
---@field kept_kinds table<string, boolean>
---@field draw fun(state: brasa.MapState)
---@field time number Seconds, for its animations.
---@field digest? number Of its table.
---@field tiles_only? boolean Whether objects, parallax and animation are left out.
---@field pending? brasa.MapBuilder Read from its file, and not yet in the scene.

---@class brasa.Stage
---@field map? brasa.MapState
---@field maps_loaded? integer

local OPTIONS = { level = true, world = true, legend = true, keep = true }
local NONE = {}

---@type table<integer, brasa.MapState>
local by_number = {}

---The module that reads a file.
---@param file brasa.MapFile
local function reader_of(file)
  local ending = file.path:lower():match("%.(%w+)$")
  if ending == "world" then return require("brasa.map.tiled.world") end
  local is_ldtk = ending == "ldtk" or (reading.is_json(file) and file.text:sub(1, 4096):find('"jsonVersion"'))
  return require(is_ldtk and "brasa.map.ldtk" or "brasa.map.tiled")
end

---@param state brasa.MapState
---@param path? string
---@return brasa.MapBuilder
local function read(state, path)
  local built = builder.new()
  reading.guard(function()
    local file = path and reading.file(path)
    if file then
      reader_of(file).read(built, file, state.options)
    else
      tables.read(built, state.source --[[@as brasa.MapTable]])
    end
    built:finish()
    reading.place, built.extras.path = path or "the map", path
    built.host:attach(state.stage.world, state.owner)
  end, function()
    if built.host then built.host:destroy() end
  end)
  return built
end

---@param state brasa.MapState
---@param built brasa.MapBuilder
local function publish(state, built)
  local map, grid, extras = state.map, built.grid, built.extras
  state.built, state.by_name, state.tile_entries, map.layers = built, {}, {}, {}
  for _, entry in ipairs(built.entries) do
    if not entry.hidden then
      local public = entry.public
      state.by_name[public], state.by_name[public.name] = entry, state.by_name[public.name] or entry
      table.insert(map.layers, public)
      if public.kind == "tiles" then table.insert(state.tile_entries, entry) end
    end
  end
  map.orientation = grid.orientation --[[@as any]] or "orthogonal"
  map.columns, map.rows, map.tilesets = grid.columns, grid.rows, built.tilesets
  map.tile_width, map.tile_height, map.properties, map.objects =
    grid.tile_width, grid.tile_height, built.properties, built.objects
  map.path, map.level, map.levels, map.neighbours = extras.path, extras.level, extras.levels, extras.neighbours
  local bounds = map.bounds or {} -- a camera may hold it
  map.bounds, bounds.x, bounds.y, bounds.w, bounds.h = bounds, built.host:bounds()
  for key, value in pairs(extras.bounds or NONE) do
    bounds[key] = value
  end
end

---The map's colour is the scene's background, unless the game has chosen one.
---@param scene brasa.Scene
local function replace_background(scene, old, new)
  if scene.background == nil or rawget(scene, "background") == (old or false) then scene.background = new end
end

---Makes the entities for what was read, and frees that if they cannot be made.
---@param state brasa.MapState
---@param built brasa.MapBuilder
---@return brasa.Spawn[] gone
local function populate(state, built)
  local spawns = {}
  for _, spawn in ipairs(built.spawns) do
    if not state.kept_kinds[spawn.kind] then table.insert(spawns, spawn) end
  end
  built.spawns = spawns
  local ok, gone = pcall(population.create, state.stage, spawns, state.built and state.built.spawns or NONE)
  if ok then return gone end
  built.host:destroy()
  error(gone, 0)
end

---Swaps in a map that was read again. Until that can no longer fail, the old one stays.
---@param state brasa.MapState
---@param built brasa.MapBuilder
local function replace(state, built)
  local old, gone = state.built, populate(state, built)
  changes.apply(built, changes.of(old))
  changes.keep_layers(built, old)
  old.host:destroy()
  publish(state, built)
  replace_background(state.stage.scene, old.background, built.background)
  local current = stages.current
  stages.current = state.stage -- what a `setup` starts belongs to the map's scene, even if that is covered
  local ok, problem = pcall(population.set_up, state.stage, built.spawns, gone)
  stages.current = current
  if not ok then error(problem, 0) end
end

-- Each scene has a map of its own to edit, so the map's number is the asset's variant.
local watch = assets.define {
  name = "map",
  of_scene = true,
  load = function(path, number)
    by_number[number].pending = read(by_number[number], path)
    return by_number[number]
  end,
  reload = function(state, path) replace(state, read(state, path)) end,
}

---@param state brasa.MapState
local function release(state)
  assets.forget(state)
  by_number[state.number], physics_tiles.owners[state.owner], state.built = nil, nil, nil
end

---Frees a scene's map.
---@param stage brasa.Stage
function maps.unload(stage)
  local state = assert(stage.map)
  stage.map = nil
  replace_background(stage.scene, state.built.background, nil)
  state.built.host:destroy()
  release(state)
end

---@param stage brasa.Stage
---@param source string|brasa.MapTable
---@param options? brasa.MapOptions
---@param adopted? table<string, brasa.Entity> The entities that stand for its objects already, so that none is spawned.
---@return brasa.Map
function maps.load(stage, source, options, adopted)
  if type(source) ~= "string" and type(source) ~= "table" then
    mistake.wrong("argument 'map' of scene:load_map", "a path or a table", source)
  end
  options = options or NONE
  mistake.expect("argument 'options' of scene:load_map", "table", options)
  mistake.check_keys("option", options, OPTIONS)
  local state, kept = { stage = stage, source = source, number = 1, time = 0, kept_kinds = {}, draw = drawing.draw }, {}
  state.options = { level = options.level, world = options.world, legend = reading.table(options, "legend") }
  for _, entity in ipairs(reading.table(options, "keep")) do
    if entities.slot_of(entity) then
      kept[entity], state.kept_kinds[entity.kind] = true, true
    end
  end
  while by_number[state.number] do
    state.number = state.number + 1
  end
  by_number[state.number], state.map = state, face.new(state)
  state.owner = ((stage.maps_loaded or 0) * 4096 + state.number) % 2 ^ 31

  local ok, built = pcall(function()
    local built = type(source) == "string" and watch(source, state.number).pending or read(state)
    if adopted then
      built.spawns = population.adopt(built.spawns, adopted)
    else
      populate(state, built)
    end
    return built
  end)
  if not ok then
    release(state)
    error(built, 0)
  end
  for _, spawn in ipairs(stage.map and not adopted and stage.map.built.spawns or NONE) do
    if not kept[spawn.entity] then population.remove(spawn.entity) end
  end
  if stage.map then maps.unload(stage) end
  state.pending, state.digest = nil, type(source) == "table" and digest(source) or nil
  stage.map, stage.scene.map, physics_tiles.owners[state.owner] = state, state.map, state.map
  stage.maps_loaded = (stage.maps_loaded or 0) + 1
  publish(state, built)
  replace_background(stage.scene, nil, built.background)
  if not adopted then population.set_up(stage, built.spawns, NONE) end
  return state.map
end

---What a scene that carries on to the next run keeps of its map.
---@param state brasa.MapState
---@return table
function maps.save(state)
  local saved = { path = state.map.path, options = state.options, time = state.time, kept_kinds = state.kept_kinds }
  saved.layers, saved.entities = changes.of(state.built), population.by_key(state.built.spawns)
  saved.table, saved.digest = not saved.path and state.source or nil, state.digest
  saved.ordinal = state.stage.maps_loaded
  return saved
end

---Brings that back over the map that the scene's `enter` has loaded, or in its place if the scene had gone on to another.
---@param stage brasa.Stage
---@param saved table
function maps.restore(stage, saved)
  local state = stage.map
  local same = state and state.map.path == saved.path and digest(state.options) == digest(saved.options)
  -- A table from `enter` itself is taken as it is now, in case the game has been edited since.
  if not (state and same and (saved.path or state.digest == saved.digest or stage.maps_loaded == saved.ordinal)) then
    local source = saved.path and files.resolve(saved.path) or saved.table
    if not source then return end
    maps.load(stage, source, saved.options, saved.entities)
  end
  state = assert(stage.map)
  population.adopt(state.built.spawns, saved.entities)
  state.time, state.kept_kinds, stage.maps_loaded = saved.time, saved.kept_kinds, saved.ordinal
  changes.apply(state.built, saved.layers)
end

---Whether the game's code now defines a kind for objects that had none.
---@param state brasa.MapState
local function has_new_kinds(state)
  for class in pairs(state.built.idle_classes) do
    if builder.kind_of(class) then return true end
  end
  return false
end

---After a reload of the game's code, reloads the map if its table was edited or more of its objects can be spawned.
---@param state brasa.MapState
function maps.refresh(state)
  if state.digest then
    local former = state.digest
    state.digest = digest(state.source)
    if state.digest ~= former then replace(state, read(state)) end
  elseif has_new_kinds(state) then
    local ok, problem = assets.changed(state.map.path)
    if not ok then error(problem, 0) end
  end
end

loading.on_commit("maps", function()
  for _, stage in ipairs(stages.stack) do
    if stage.map then maps.refresh(stage.map) end
  end
end)

return maps
