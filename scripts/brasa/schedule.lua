-- The systems and their order. Everything that happens in a tick or a frame is a system here, the engine's and the
-- game's alike.

local clock = require("brasa.host.clock")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local render = require("brasa.host.render")
local stages = require("brasa.scenes.stages")

---Work that is done on every tick or frame. Its callbacks get the system itself, which may hold fields of its own.
---@class brasa.System
---@field name? string A plugin's system may go without.
---@field group? "setup"|"fixed"|"simulation"|"draw"|"tools" When it runs; "simulation" by default.
---@field after? string|string[] Systems that run before it.
---@field before? string|string[] Systems that run after it.
---@field covered? boolean In the group "draw": also run for each scene that is covered.
---@field init? fun(self: any) When the game starts, or when the system is added to a running game.
---@field update? fun(self: any, dt: number, scene: brasa.Scene) With the top scene, or the one being drawn.
---@field enter? fun(self: any, scene: brasa.Scene) Before a scene's own `enter`, or after `init` for those that are running.
---@field exit? fun(self: any, scene: brasa.Scene) After a scene's own `exit`, last system first.
---@field destroy? fun(self: any) When the game ends, or when the system's definition is removed.

---@class brasa.schedule
---@field timings? table<string, number> If set, each system's seconds are added to it by name.
---@field watch? fun(name: string, seconds: number) If set, it is told how long each system's `update` took.
---@field running? string The system whose `update` is running, or was when an error was raised.
---@field skipped table<string, boolean> Systems that are not run, by name.
---@field turn integer Goes up whenever a system's `update` begins or ends.
---@field dormant table<string, any> Names that `after` and `before` may use though no such system has been added yet.
---@field prepare? fun() Called before the systems are sorted, and may add more.
local schedule = { skipped = {}, turn = 0, dormant = {} }

---@class brasa.Stage
---@field entered_by? table<brasa.System, boolean> The systems that have been told of it.

---In order. "tools" runs once in each frame, over the finished picture, even while the game stands still.
local GROUPS = { "setup", "fixed", "simulation", "draw", "tools" }
local RANKS = { setup = 1, fixed = 2, simulation = 3, draw = 4, tools = 5 }
local CALLBACKS, DEFINITION = { "init", "update", "enter", "exit", "destroy" }, { __name = "system" }

---@type table<string, brasa.System>, table<string, brasa.System>
local of_engine, of_game = {}, {}

---In the order in which they were first added, which settles what `after` and `before` leave open.
---@type string[], string[]
local engine_names, game_names = {}, {}

---Where the game defined each system, for messages.
---@type table<string, string>
local places = {}

---The plugin that each of the game's systems came with, if any.
---@type table<string, string?>
local owners = {}

---The systems whose `init` has run, in running order.
---@type brasa.System[]
local running = {}

---@type table<string, brasa.System[]>
local by_group = {}
local outdated, refreshing = true, false

---The engine's systems that are left out with their plugin, by name.
---@type table<string, boolean>
local left_out = {}

local function as_list(names) return type(names) == "table" and not names.name and names or { names } end

local function group_of(system) return system.group or "simulation" end

---@param systems table<string, brasa.System>
---@param names string[]
---@return table<string, string[]> by_name The systems that each must follow.
local function find_predecessors(systems, names)
  local predecessors = {}
  for _, name in ipairs(names) do
    predecessors[name] = {}
  end
  for _, name in ipairs(names) do
    for _, relation in ipairs { "after", "before" } do
      for _, other in ipairs(as_list(systems[name][relation])) do
        local place = places[name] or ""
        local first, second = type(other) == "table" and other.name or other, name
        local known = systems[first]
        if not known and not schedule.dormant[first] then
          error(place .. mistake.unknown_text("system", first, systems), 0)
        end
        if relation == "before" then
          first, second = second, first
        end
        if known and RANKS[group_of(systems[first])] > RANKS[group_of(systems[second])] then
          error(("%ssystem '%s' cannot run before '%s', whose group is earlier"):format(place, first, second), 0)
        end
        if known then table.insert(predecessors[second], first) end
      end
    end
  end
  return predecessors
end

---@return brasa.System[]
local function sort()
  local systems, names = {}, {}
  for _, source in ipairs { { engine_names, of_engine }, { game_names, of_game } } do
    for _, name in ipairs(source[1]) do
      systems[name] = source[2][name]
      if systems[name] then table.insert(names, name) end
    end
  end
  local predecessors, sorted, placed, path = find_predecessors(systems, names), {}, {}, {}
  local function visit(name)
    if placed[name] then return end
    table.insert(path, name)
    if path[name] then
      local cycle = table.concat(path, " after ", path[name])
      error(("%sthe systems form a cycle: %s"):format(places[name] or places[path[#path - 1]] or "", cycle), 0)
    end
    path[name] = #path
    for _, other in ipairs(predecessors[name]) do
      visit(other)
    end
    placed[table.remove(path)] = true
    table.insert(sorted, systems[name])
  end
  for _, group in ipairs(GROUPS) do
    for _, name in ipairs(names) do
      if group_of(systems[name]) == group then visit(name) end
    end
  end
  return sorted
end

---Destroys the running systems that `kept` lacks, last first.
---@param kept table<brasa.System, boolean>
local function destroy_except(kept)
  for index = #running, 1, -1 do
    local system = running[index]
    if not kept[system] then
      table.remove(running, index)
      if system.destroy then system:destroy() end
    end
  end
end

---@param system brasa.System
---@param stage brasa.Stage
local function enter(system, stage)
  if not stage.entered_by or stage.entered_by[system] then return end
  stage.entered_by[system] = true
  if system.enter then system:enter(stage.scene) end
end

local function restart_systems()
  if schedule.prepare then schedule.prepare() end
  local sorted, wanted, started = sort(), {}, {}
  for _, system in ipairs(sorted) do
    wanted[system] = true
  end
  destroy_except(wanted)
  for _, system in ipairs(running) do
    started[system] = true
  end
  local count = #engine_names + #game_names
  for _, system in ipairs(sorted) do
    if not started[system] then
      if system.init then system:init() end
      table.insert(running, system)
      for _, stage in ipairs(stages.stack) do
        enter(system, stage)
      end
    end
  end
  running, by_group, outdated = sorted, {}, count ~= #engine_names + #game_names
  for _, group in ipairs(GROUPS) do
    by_group[group] = {}
  end
  for _, system in ipairs(sorted) do
    if not left_out[system.name] then table.insert(by_group[group_of(system)], system) end
  end
end

---Brings the running systems into line with the defined ones. After an error it can be called again.
function schedule.refresh()
  while outdated and not refreshing do
    refreshing = true
    local ok, problem = pcall(restart_systems)
    refreshing = false
    if not ok then error(problem, 0) end
  end
end

---Has the next `refresh` look at the systems again.
---@param names? table<string, boolean> From now on, the engine's systems whose `update` is not to run.
function schedule.outdate(names)
  outdated, left_out = true, names or left_out
end

---The names of the engine's own systems, in the order in which they were added.
---@return string[]
function schedule.engine_names() return engine_names end

---@param system brasa.System
---@param registry table<string, brasa.System>
---@param names string[]
---@return brasa.System
local function add(system, registry, names)
  local name = system.name
  local index = 1
  while names[index] and names[index] ~= name do
    index = index + 1
  end
  names[index] = name
  outdated = true
  return loading.define(registry, name, setmetatable(system, DEFINITION))
end

---Adds one of the engine's own systems, which stays from game to game.
---@param system brasa.System
---@return brasa.System
function schedule.add(system) return add(system, of_engine, engine_names) end

---Adds a game's system.
---@param system brasa.System
---@param plugin? string The one that it belongs to.
---@return brasa.System
function schedule.define(system, plugin)
  mistake.expect("argument of brasa.system", "table", system)
  mistake.expect("name of a system", "string", system.name)
  for _, callback in ipairs(CALLBACKS) do
    mistake.callback(system, callback)
  end
  if not RANKS[group_of(system)] then mistake.unknown("group", system.group, GROUPS) end
  if of_engine[system.name] then mistake.raise("the engine already has a system named '%s'", system.name) end
  local owner = owners[system.name]
  if of_game[system.name] and owner ~= plugin and not loading.reloading() then
    mistake.raise("the system '%s' is defined both by the plugin '%s' and elsewhere", system.name, owner or plugin)
  end
  places[system.name], owners[system.name] = mistake.place(), plugin
  return add(system, of_game, game_names)
end

---Runs a group's systems.
---@param group string
---@param dt number
---@param scene? brasa.Scene
---@param covered? boolean Whether only those run that draw covered scenes.
function schedule.run(group, dt, scene, covered)
  local systems, timings, draws = by_group[group], schedule.timings, RANKS[group] >= RANKS.draw
  for index = 1, systems and #systems or 0 do
    local system = systems[index]
    if system.update and (system.covered or not covered) and not schedule.skipped[system.name] then
      if draws then render.reset_pen(group == "draw" and "world" or "overlay") end
      local watch = schedule.watch
      local start = (timings or watch) and clock.now()
      schedule.running, schedule.turn = system.name, schedule.turn + 1
      system:update(dt, scene --[[@as brasa.Scene]])
      schedule.running, schedule.turn = nil, schedule.turn + 1
      if timings then timings[system.name] = (timings[system.name] or 0) + clock.now() - start end
      if watch then watch(system.name, clock.now() - start) end
    end
  end
end
-- Its few calls go to different functions, so a trace of it would only be a chain of failing guards.
jit.off(schedule.run)

---Tells every system that a scene begins.
---@param scene brasa.Scene
function schedule.enter(scene)
  local stage = stages.of(scene)
  stage.entered_by = {}
  for _, system in ipairs(running) do
    enter(system, stage)
  end
end

---Tells every system that a scene ends.
---@param scene brasa.Scene
function schedule.exit(scene)
  for index = #running, 1, -1 do
    if running[index].exit then running[index]:exit(scene) end
  end
end

---Destroys every system and forgets the game's. After an error it can be called again.
function schedule.stop()
  destroy_except {}
  of_game, game_names, places, owners, by_group, left_out, outdated = {}, {}, {}, {}, {}, {}, true
end

loading.on_commit("schedule", function() outdated = true end)

return schedule
