-- Names for what a game's files made as they loaded: tables, functions and the variables that those capture. The next
-- run gives the same names to its own, which is how a save refers to them.

local entities = require("brasa.entities")
local game = require("brasa.game")
local loading = require("brasa.loading")
local modules = require("brasa.modules")
local scenes = require("brasa.scenes")

---@class brasa.save.carried_names
local names = {}

---@class brasa.Named
---@field name string
---@field file? brasa.File The one through which it was found.
---@field source? string That file's, at the time.
---@field fields? table A table's as they were at first. It has none if it was found only when it was to be saved.

---One variable, as a function that captures it and its place among that one's upvalues.
---@alias brasa.Variable.Place { [1]: function, [2]: integer }

---@class brasa.NameIndex
---@field of table<any, brasa.Named> By value, or by a variable's `debug.upvalueid`.
---@field values table<string, any>
---@field variables table<string, brasa.Variable.Place>
---@field functions function[] The game's own.
---@field files table<brasa.File, boolean> Those that it covers.

local DEPTH_LIMIT = 64
local OF_A_SCENE = { entity = true, scene = true, camera = true, map = true }
local OPEN = { definition = true, generator = true, grid = true }

---@type brasa.NameIndex?
local index

---The name of an engine's handle, whose fields mean nothing to another run.
---@param value any
---@return string?
function names.handle_of(value)
  local class = getmetatable(value)
  return type(class) == "table" and rawget(class, "__name") or nil
end

---The file of one of the game's own functions.
---@param value any
---@return string?
function names.path_of(value)
  local source, main = type(value) == "function" and debug.getinfo(value, "S").source, game.launch and game.launch.main
  if not source then return nil end
  return (modules.by_path[source:sub(2)] or main and source == debug.getinfo(main, "S").source) and source:sub(2) or nil
end

local function is_object(value) return type(value) == "table" or type(value) == "function" or type(value) == "cdata" end

local function before(first, second)
  if type(first) ~= type(second) then return type(first) < type(second) end
  return first < second
end

local function keys_of_objects(owner)
  local keys = {}
  for key, value in next, owner do
    if is_object(value) and (type(key) == "string" or type(key) == "number") then keys[#keys + 1] = key end
  end
  table.sort(keys, before)
  return keys
end

local function unused(taken, name)
  local count = 1
  while taken[count == 1 and name or name .. " " .. count] do
    count = count + 1
  end
  return count == 1 and name or name .. " " .. count
end

---Goes breadth first, so that a value gets its shortest name.
---@param self brasa.NameIndex
---@param first_fields fun(value: table, file?: brasa.File): table?
local function scan(self, first_fields)
  local queue, foreign, counts = {}, { [_G] = true }, {}
  for name, value in next, package.loaded do
    if not modules.by_name[name] then foreign[value] = true end
  end
  local function add(value, name, file, depth)
    if not is_object(value) or self.of[value] or foreign[value] or depth > DEPTH_LIMIT then return end
    if OF_A_SCENE[names.handle_of(value) or ""] then return end
    name = unused(self.values, name)
    self.of[value], self.values[name] = { name = name, file = file, source = file and file.source }, value
    queue[#queue + 1] = { value, depth + 1 }
  end
  local function open_function(value, path, depth)
    table.insert(self.functions, value)
    for place = 1, debug.getinfo(value, "u").nups do
      local id, name, held = debug.upvalueid(value, place), debug.getupvalue(value, place)
      if not self.of[id] then
        name = ("local %s %s"):format(path, name)
        counts[name] = (counts[name] or 0) + 1
        name = unused(self.variables, counts[name] == 1 and name or name .. " " .. counts[name])
        self.of[id], self.variables[name] = { name = name }, { value, place }
        add(held, name, modules.by_path[path], depth)
      end
    end
  end
  local function open(value, depth)
    local named, handle, path = self.of[value], names.handle_of(value), names.path_of(value)
    if path then return open_function(value, path, depth) end
    if type(value) ~= "table" or (handle and not OPEN[handle]) then return end
    named.fields = first_fields(value, named.file)
    for _, key in ipairs(keys_of_objects(value)) do
      add(rawget(value, key), named.name .. "." .. key, named.file, depth)
    end
    if not handle then add(getmetatable(value), named.name .. " class", named.file, depth) end
  end

  for _, registry in ipairs { scenes.registry, entities.registry } do
    for _, name in ipairs(keys_of_objects(registry.by_name)) do
      add(registry.by_name[name], registry.noun .. " " .. name, nil, 0)
    end
  end
  for _, file in ipairs(modules.files) do
    add(file.value, "file " .. file.path, file, 0)
    -- The functions that its top level gave to the engine, such as listeners.
    for _, registration in ipairs(self.files[file] and {} or file.run.registrations) do
      for place = 1, debug.getinfo(registration.apply, "u").nups do
        local _, held = debug.getupvalue(registration.apply, place)
        held = type(held) == "table" and rawget(held, "callback") or held
        if names.path_of(held) then add(held, "listener " .. file.path, file, 0) end
      end
    end
  end
  for _, name in ipairs(next(self.files) and {} or keys_of_objects(_G)) do
    add(_G[name], "global " .. name, nil, 0)
  end
  for _, file in ipairs(modules.files) do
    self.files[file] = true
  end
  for _, waiting in ipairs(queue) do
    open(waiting[1], waiting[2])
  end
end

local function copy_fields(value)
  local fields = {}
  for key, field in next, value do
    fields[key] = field
  end
  return fields
end

local function new_index() return { of = {}, values = {}, variables = {}, functions = {}, files = {} } end

---Names what the files that have loaded since the last call made. Call it before the game has changed that.
---@param late? boolean Whether the game may have.
---@return brasa.NameIndex
function names.note(late)
  local outdated = not index
  index = index or new_index()
  for _, file in ipairs(modules.files) do
    outdated = outdated or not index.files[file]
  end
  if outdated then scan(index, late and function() end or copy_fields) end
  return index
end

function names.forget() index = nil end

-- A reload replaces functions, and what it changes in an edited file's tables is no change of the game's.
loading.on_commit("carried names", function()
  if not index then return end
  local earlier = index.of
  index = new_index()
  scan(index, function(value, file)
    local named = earlier[value]
    if named and named.source == (file and file.source) then return named.fields end
    return copy_fields(value)
  end)
end)

return names
