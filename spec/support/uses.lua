-- Every way in which a game hands the engine a value, for spec/misuse_spec.lua. A use has a `name`, the annotated `types` of
-- its values, and `bind(objects, ...)`, which returns a function that performs it and perhaps one that takes it back.
local brasa, samples, utils = require("brasa"), require("spec.support.samples"), require("pl.utils")

local uses = {}

-- A picture is written to its path, and so is a replay. These are run in the game's own folder.
local function in_folder(objects, action, ...)
  local path = require("pl.path")
  local here, call =
    path.currentdir(),
    load("local ok, problem = pcall(...) return ok, problem", "@" .. objects.test_game.folder .. "/misuse_spec.lua")
  assert(path.chdir(objects.test_game.folder))
  local ok, problem = call(action, ...)
  assert(path.chdir(here))
  if not ok then error(problem, 0) end
end

local function documented_call(owner, separator, name, of_kit)
  local use = { name = owner .. separator .. name, owner = owner, types = {}, parameters = {}, of_kit = of_kit }
  if separator == ":" then use.types[1] = "self" end
  function use.bind(objects, ...)
    local module = owner == "brasa" and brasa or owner == "test" and require("brasa.test")
    local holder = separator == ":" and objects[owner] or module or brasa[owner]
    local action, values = assert(holder, "spec/support/samples.lua lacks a " .. owner)[name], utils.pack(...)
    return function()
      if of_kit then return in_folder(objects, action, utils.unpack(values)) end
      action(utils.unpack(values))
    end
  end
  return use
end

local pages = require("pl.dir").getfiles("docs/reference", "*.md")
table.sort(pages)
for _, page in ipairs(pages) do
  for line in utils.readfile(page):gmatch("[^\n]+") do
    local owner, separator, name = line:match("^### `([%w_]+)([.:])([%w_]+)%(")
    if owner then table.insert(uses, documented_call(owner, separator, name, page:find("/test%.md$") ~= nil)) end
    local parameter, kind = line:match("^%- `([%w_.]+)`: `(.-)`")
    if kind then
      table.insert(uses[#uses].types, kind)
      uses[#uses].parameters[#uses[#uses].types] = parameter
    end
  end
end

-- Assigns a field of the table that `find` gives.
local function assignment(name, field, kind, find)
  local function bind(objects, value)
    local target = find(objects)
    local before = target[field]
    return function() target[field] = value end, function() target[field] = before end
  end
  table.insert(uses, { name = ("%s.%s = value"):format(name, field), types = { kind }, bind = bind, field = field })
end

-- Spawns what `make(value)` returns, which is a kind and perhaps fields. It lands on the sample entity.
local function spawning(name, kind, make)
  local function bind(objects, value)
    local scene, spawned = objects.entity.scene, nil
    return function() spawned = scene:spawn(make(value)) end, function() return spawned and brasa.Entity.die(spawned) end
  end
  table.insert(uses, { name = name, types = { kind }, bind = bind })
end

local function each_field(class, visit)
  for _, field in ipairs(samples.types["brasa." .. class].fields) do
    visit((field.name:gsub("%?$", "")), field.type)
  end
end

for _, class in ipairs { "Entity", "Scene", "Camera", "Body" } do
  each_field(class, function(field, kind)
    assignment(class:lower(), field, kind, function(objects) return objects[class:lower()] end)
    if class == "Entity" or class == "Scene" then
      assignment(class, field, kind, function(objects) return objects.entity and samples[class] end)
    end
  end)
end

each_field("Body", function(field, kind)
  assignment("Entity.body", field, kind, function(objects) return objects.entity and samples.Entity.body end)
end)

each_field("Entity", function(field, kind)
  spawning(("spawn { %s = value }"):format(field), kind, function(value) return "a", { [field] = value } end)
  spawning(("brasa.entity { %s = value }"):format(field), kind, function(value)
    brasa.entity("b", { extends = "a", [field] = value })
    return "b"
  end)
end)

-- Every attribute of every built-in component, on its recipe if it has one.
local plugins, store = require("brasa.plugin"), require("brasa.components.store")
local game = samples.start().test_game
local names, recipes = plugins.provided("components"), require("pl.Set")(plugins.provided("recipes"))
table.sort(names)
for _, name in ipairs(names) do
  local paths = {}
  require("brasa.components.drafts").list_attributes(store.component(name), name .. ".", paths)
  table.sort(paths)
  for _, path in ipairs(paths) do
    local field = store.fields[path]
    local kind = not field and "any" or field.rules.whole and "integer" or field.rules.low and "number"
    spawning(
      ("spawn { ['%s'] = value }"):format(path),
      kind or field.type == "entity" and "Entity" or field.rules.lua or "any",
      function(value) return recipes[name] and name or "a", { [path] = value } end
    )
    uses[#uses].shares = name
  end
end
game:stop()

return uses
