-- `require` for the game's folder, and the record of each loaded file that a reload starts from.

local collector = require("brasa.collector")
local files = require("brasa.files")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local slots = require("brasa.reload.slots")
local watch = require("brasa.host.watch")

---@class brasa.File
---@field path string As spelled on disk, relative to the game's folder.
---@field names string[] The names under which it was required.
---@field order integer Its place among the files, by when they started to load.
---@field source string
---@field run brasa.Run
---@field value any What `require` returns for it; nil while it loads.
---@field pinned? boolean Whether it is main.lua, or was required outside any top level.
---@field dormant? boolean Whether an edit left nothing that requires it, so that its definitions and registrations are off.
---@field uses table<string, integer[]> For each file that its top level required, the lines that did.

---@class brasa.modules
---@field files brasa.File[] The game's loaded files, in the order in which they finished loading.
---@field by_path table<string, brasa.File> The same, and those that are loading.
---@field by_name table<string, brasa.File>
---@field on_late_load? fun(): fun() Called before a file loads outside any top level. What it returns is called after.
---@field stage? fun(name: string): any Serves `require` while a reload runs top levels.
local modules = { files = {}, by_path = {}, by_name = {} }

---The files that have been forgotten since the game started.
---@type string[]
local earlier_paths = {}

modules.REQUIRE_LOOP = "'%s' is required while it is still loading: the requires form a loop"

local NO_BREAK_SPACE = "\194\160"

local LOADING_PAUSE = 400

local loaded = package.loaded
local started = 0
local lua_require = require

---The globals from before the game started.
---@type table?
local outer_globals

---@param path string
---@return boolean
function modules.is_engine_path(path) return path:find("^brasa/") ~= nil end

---Compiles a script. LuaJIT itself skips a byte order mark and a `#!` line.
---@param path string
---@param source string
---@return function? chunk
---@return string? problem
function modules.compile(path, source)
  if source:find("^\255\254") or source:find("^\254\255") then
    return nil, path .. ":1: it is saved as UTF-16; scripts are UTF-8"
  end
  local chunk, problem = load(source, "@" .. path, "t")
  if source:find(NO_BREAK_SPACE, 1, true) then
    -- LuaJIT takes one for a letter. In its place, a character that only a string or a comment may hold shows where.
    local _, misplaced = load((source:gsub(NO_BREAK_SPACE, "`")), "@" .. path, "t")
    local place = misplaced and misplaced:match("^(.-:%d+: ).*near '`'$")
    if place then return nil, place .. "there is a no-break space here, which Lua does not take for a space" end
  end
  if chunk or string.find(problem or "", ":%d+: ") then return chunk, problem end
  return nil, path .. ":1: this is not Lua source text"
end

---A script's lines, as Lua numbers them.
---@param source string
---@return string[]
function modules.lines(source)
  local lines = {}
  for line in (source:gsub("^\239\187\191", ""):gsub("\r\n?", "\n") .. "\n"):gmatch("(.-)\n") do
    lines[#lines + 1] = line
  end
  return lines
end

---Reads and compiles a script that is to run for the first time, and starts to watch it.
---@param path string
---@return function chunk
---@return string source
function modules.open(path)
  watch.file(path)
  local source = files.read(path)
  local chunk, problem = modules.compile(path, source)
  return chunk or error(problem, 0), source
end

---The game's file for a module name.
---@param name string
---@return string? path
function modules.locate(name)
  if name == "brasa" or name:find("^brasa%.") then return nil end
  local stem = name:gsub("%.", "/")
  return files.resolve(stem .. ".lua") or files.resolve(stem .. "/init.lua") or nil
end

---Requires a module that is not one of the game's files.
---@param name string
---@return any
function modules.require_other(name)
  if loaded[name] then return lua_require(name) end
  for _, searcher in ipairs(package.loaders) do
    if type((searcher(name))) == "function" then
      -- What it registers as it loads is not the requiring file's.
      local ok, value = loading.execute(nil, lua_require, name)
      if not ok then error(value, 0) end
      return value
    end
  end
  if name:find("^brasa%.") then mistake.raise("the engine has no module '%s'", name) end
  local stem = name:gsub("%.", "/")
  watch.file(stem .. ".lua")
  watch.file(stem .. "/init.lua")
  local _, reason = pcall(files.find, stem .. ".lua")
  reason = tostring(reason):sub(#mistake.place() + 1):gsub(
    "(did you mean ')(.*)%.lua'",
    function(lead, path) return lead .. path:gsub("/init$", ""):gsub("/", ".") .. "'" end
  )
  mistake.raise("module '%s' not found: %s", name, reason)
end

---Notes that `file`'s top level required `path`, at the line that is running in it.
---@param file { path: string, uses: table<string, integer[]> }
---@param path string
function modules.note_use(file, path)
  local level, frame = 2, debug.getinfo(2, "Sl")
  while frame and frame.source:find("^@brasa/") do
    level = level + 1
    frame = debug.getinfo(level, "Sl")
  end
  file.uses[path] = file.uses[path] or {}
  table.insert(file.uses[path], frame and frame.source == "@" .. file.path and frame.currentline or 0)
end

---Makes `require(name)` return the file's value.
---@param file brasa.File
---@param name string
local function bind(file, name)
  if modules.by_name[name] ~= file then table.insert(file.names, name) end
  modules.by_name[name], loaded[name] = file, file.value
end

---@param file brasa.File
local function begin(file)
  started = started + 1
  file.order, modules.by_path[file.path], modules.by_name[file.names[1]] = started, file, file
end

---Takes in a file that a reload loaded for the first time.
---@param file brasa.File
---@return brasa.File
function modules.add(file)
  begin(file)
  table.insert(modules.files, file)
  return file
end

---@param file brasa.File
local function forget(file)
  table.insert(earlier_paths, file.path)
  loading.undo(file.run)
  for _, declaration in ipairs(file.run.declarations) do
    declaration.registry[declaration.name] = nil
  end
  for _, name in ipairs(file.names) do
    modules.by_name[name], loaded[name] = nil, nil
  end
  modules.by_path[file.path] = nil
  for index = #modules.files, 1, -1 do
    if modules.files[index] == file then return table.remove(modules.files, index) end
  end
end

---@param path string
---@param name string
---@return brasa.File
local function load_file(path, name)
  local chunk, source = modules.open(path)
  local file = { path = path, names = { name }, source = source, run = loading.new_run(path, false), uses = {} }
  begin(file)
  local ok, value = loading.execute(file.run, chunk, name)
  if not ok then
    forget(file)
    error(value, 0)
  end
  if value == nil then value = loaded[name] end
  file.value = value == nil or value
  table.insert(modules.files, file)
  return file
end

---@param name string
---@return brasa.File?
local function find(name)
  local file = modules.by_name[name]
  if file and file.value ~= nil and loaded[name] == nil then
    -- Clearing package.loaded is Lua's way to have a file run again.
    forget(file)
  elseif loaded[name] ~= nil then
    return file
  end
  local path = modules.locate(name)
  if not path then return nil end
  local finish = not loading.file() and modules.on_late_load and modules.on_late_load()
  file = modules.by_path[path] or load_file(path, name)
  if file.value == nil then mistake.raise(modules.REQUIRE_LOOP, name) end
  bind(file, name)
  if finish then finish() end
  return file
end

---@param file brasa.File
local function wake(file)
  if not file.dormant then return end
  file.dormant = false
  for _, used in ipairs(modules.files) do
    if file.uses[used.path] then wake(used) end
  end
  for _, declaration in ipairs(file.run.declarations) do
    declaration.registry[declaration.name] = declaration.definition
  end
  loading.apply(file.run)
end

local function game_require(name)
  if type(name) ~= "string" then mistake.raise("require expects a module's name, got %s", type(name)) end
  if modules.stage then return modules.stage(name) end
  local file = find(name)
  if not file then return loaded[name] or modules.require_other(name) end
  local user = modules.by_path[loading.file()]
  if user then modules.note_use(user, file.path) end
  file.pinned = file.pinned or not user
  wake(file)
  return loaded[name]
end

---Installs `require` for the game's folder and runs its main.lua.
function modules.start()
  modules.stop()
  if earlier_paths[1] then require("brasa.reload.heap").retire(earlier_paths) end
  earlier_paths = {}
  outer_globals = slots.copy(_G)
  rawset(_G, "require", game_require)
  -- Nearly all that loading makes is kept, so early cycles of the collector would find little.
  local pause, before = collectgarbage("setpause", LOADING_PAUSE), collectgarbage("count")
  local ok, main = pcall(function() return load_file(files.find("main.lua"), "main") end)
  collectgarbage("setpause", pause)
  -- The next cycle would still wait that long. A heap that is mostly older keeps its turn, or a row of short games
  -- would put it off for ever.
  if collector.is_running() and collectgarbage("count") > before * 2 then collector.put_off() end
  if not ok then error(main, 0) end
  main.pinned = true
  bind(main, "main")
end

---Forgets the game's files, definitions, registrations and globals, so that another game can start.
function modules.stop()
  while #modules.files > 0 do
    forget(modules.files[#modules.files])
  end
  modules.files = {}
  if not outer_globals then return end
  debug.setmetatable(_G, nil)
  for name in next, _G do
    _G[name] = outer_globals[name]
  end
  for name, value in next, outer_globals do
    _G[name] = value
  end
  outer_globals = nil
end

return modules
