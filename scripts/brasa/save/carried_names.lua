-- Names for what a game's files made as they loaded: tables, functions and the variables that those capture. The next
-- run gives the same names to its own, which is how a save refers to them.

local entities = require("brasa.entities")
local game = require("brasa.game")
local loading = require("brasa.loading")
local modules = require("brasa.modules")
local scenes = require("brasa.scenes")
local slots = require("brasa.reload.slots")

---@class brasa.save.carried_names
local names = {}

---@class brasa.Named
---@field name string
---@field fields? table A table's as they were at first. It has none if it was found only when it was to be saved.
---@field is_engines? boolean Whether the engine keeps it, as it does `brasa.Entity`.

---One variable, as a function that captures it and its place among that one's upvalues.
---@class brasa.CapturedVariable
---@field [1] function
---@field [2] integer
---@field name? string
---@field first? any
---@field is_late? boolean Whether it was found only when it was to be saved, so that its first value is not known.

---@class brasa.NameIndex
---@field of table<any, brasa.Named|brasa.CapturedVariable> By value, or by a variable's `debug.upvalueid`.
---@field values table<string, any>
---@field variables table<string, brasa.CapturedVariable>
---@field globals? table As they were at first.
---@field functions table<string, function[]> The game's own, by path.
---@field files table<brasa.File, boolean> Those that it covers.

local PLAIN = { ["nil"] = true, boolean = true, number = true, string = true }
local DEPTH_LIMIT = 64
local OF_A_SCENE = { entity = true, scene = true, camera = true, map = true }
local OPEN = { button = true, definition = true, generator = true, grid = true }

---@type brasa.NameIndex?
local index

---Whether a value is no object.
---@param value any
---@return boolean
function names.is_plain(value) return PLAIN[type(value)] == true end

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

---Goes through the objects that a table holds under strings and numbers, in the order of those.
---@generic K, V
---@param owner table<K, V>
---@return fun(): K, V
function names.in_order(owner)
  local keys, place = {}, 0
  for key, value in next, owner do
    if is_object(value) and (type(key) == "string" or type(key) == "number") then keys[#keys + 1] = key end
  end
  table.sort(keys, before)
  return function()
    place = place + 1
    return keys[place], rawget(owner, keys[place] or keys)
  end
end

local function unused(taken, name)
  local count = 1
  while taken[count == 1 and name or name .. " " .. count] do
    count = count + 1
  end
  return count == 1 and name or name .. " " .. count
end

---The modules that are not the game's, and the tables that the engine's keep.
local function find_foreign()
  local foreign, engines = { [_G] = true }, {}
  for name, value in next, package.loaded do
    if not modules.by_name[name] then foreign[value] = true end
    for _, field in next, type(value) == "table" and tostring(name):find("^brasa%f[.%z]") and value or {} do
      if type(field) == "table" then engines[field] = true end
    end
  end
  return foreign, engines
end

---Calls `add` with the game's functions that a top level gave to the engine, such as listeners and systems.
---@param registration brasa.Registration
local function each_registered(registration, add)
  for place = 1, debug.getinfo(registration.apply, "u").nups do
    local held = slots.get(registration.apply, place)
    for _, value in names.in_order(type(held) == "table" and held or { held }) do
      if names.path_of(value) then add(value) end
    end
  end
end

---Follows first values only, so that nothing gets a name which the next run would not give, and goes breadth first, so
---that a value gets its shortest name.
---@param self brasa.NameIndex
---@param earlier table<any, brasa.Named|brasa.CapturedVariable> What is known of first values.
---@param is_late? boolean Whether the game may have changed the others.
local function scan(self, earlier, is_late)
  local queue, counts, foreign, engines = {}, {}, find_foreign()
  local function add(value, name, depth, is_engines)
    if not is_object(value) or self.of[value] or foreign[value] or depth > DEPTH_LIMIT then return end
    if OF_A_SCENE[names.handle_of(value) or ""] then return end
    name = unused(self.values, name)
    self.of[value], self.values[name] = { name = name, is_engines = is_engines or engines[value] }, value
    queue[#queue + 1] = { value, depth + 1 }
  end
  local function open_function(value, path, depth)
    self.functions[path] = self.functions[path] or {}
    table.insert(self.functions[path], value)
    for place = 1, debug.getinfo(value, "u").nups do
      local id, name, held = debug.upvalueid(value, place), debug.getupvalue(value, place)
      if not self.of[id] then
        name = ("local %s %s"):format(path, name)
        counts[name] = (counts[name] or 0) + 1
        name = unused(self.variables, counts[name] == 1 and name or name .. " " .. counts[name])
        local known = earlier[id] or { first = held, is_late = is_late }
        self.variables[name] = { value, place, name = name, first = known.first, is_late = known.is_late }
        self.of[id] = self.variables[name]
        add(known.first, name, depth)
      end
    end
  end
  local function open(value, depth)
    local named, handle, path = self.of[value], names.handle_of(value), names.path_of(value)
    if path then return open_function(value, path, depth) end
    if type(value) ~= "table" or (handle and not OPEN[handle]) then return end
    named.fields = (earlier[value] or { fields = not is_late and slots.copy(value) or nil }).fields
    for key, field in names.in_order(named.fields or value) do
      add(field, named.name .. "." .. key, depth, named.is_engines)
    end
    if not handle then add(getmetatable(value), named.name .. " class", depth) end
  end

  for _, registry in ipairs { scenes.registry, entities.registry } do
    for name, definition in names.in_order(registry.by_name) do
      add(definition, registry.noun .. " " .. name, 0)
    end
  end
  for _, file in ipairs(modules.files) do
    add(file.value, "file " .. file.path, 0)
    for _, registration in ipairs(self.files[file] and {} or file.run.registrations) do
      each_registered(registration, function(value) add(value, "listener " .. file.path, 0) end)
    end
    for _, declaration in ipairs(self.files[file] and {} or file.run.declarations) do
      add(declaration.registry[declaration.name], ("definition %s %s"):format(file.path, declaration.name), 0)
    end
    self.files[file] = true
  end
  for name, value in names.in_order(self.globals or _G) do
    add(value, "global " .. name, 0)
  end
  for _, waiting in ipairs(queue) do
    open(waiting[1], waiting[2])
  end
end

local function new_index(globals)
  return { of = {}, values = {}, variables = {}, functions = {}, files = {}, globals = globals }
end

---The globals that a file sets as it loads are first values too.
local function before_late_load()
  local known, globals = assert(index), slots.copy(_G)
  return function()
    for name, value in next, known.globals and _G or {} do
      if not slots.identical(globals[name], value) then known.globals[name] = value end
    end
    scan(known, {})
  end
end

---Names what the game's files have made, and from now on what later ones make. Call it before the game has changed that.
---@param is_late? boolean Whether the game may have.
---@return brasa.NameIndex
function names.note(is_late)
  if index then return index end
  index, modules.on_late_load = new_index(not is_late and slots.copy(_G) or nil), before_late_load
  scan(index, {}, is_late)
  return index
end

function names.forget()
  index, modules.on_late_load = nil, nil
end

-- A reload replaces functions, and what it sets is no change of the game's.
loading.on_commit("carried names", function(_, edits)
  if not index then return end
  local earlier = index.of
  for _, edit in ipairs(edits) do
    local owner, key = edit.owner, edit.key
    local known = earlier[type(owner) == "function" and debug.upvalueid(owner, key) or owner]
    local fields = owner == _G and index.globals or known and known.fields
    if type(owner) == "function" and known then
      known.first = slots.get(owner, key)
    elseif fields and key ~= slots.METATABLE then
      fields[key] = slots.get(owner, key)
    end
  end
  index = new_index(index.globals)
  scan(index, earlier, not index.globals)
end)

return names
