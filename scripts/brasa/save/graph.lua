-- Turns a running game's values into plain data and back. What is not plain data gets a stand-in, and comes back by
-- its name if it has one, or else as whatever the restarted game has in the same place.

local assets = require("brasa.assets")
local entities = require("brasa.entities")
local images = require("brasa.images")
local modules = require("brasa.modules")
local random = require("brasa.random")
local scenes = require("brasa.scenes")

---@class brasa.save.graph
local graph = {}

---What a table in the plain data stands for.
---@class brasa.StandIn
---@field name? string A definition, a function or class of one or of a module, or one of the engine's classes.
---@field image? string
---@field variant? string
---@field class? table It is an object: the table holds its fields, and this stands in for its metatable.

local PLAIN = { ["nil"] = true, boolean = true, number = true, string = true }

---@return table<string, any>
local function named_values()
  local named = {
    generator = getmetatable(random.new(0)),
    grid = getmetatable(require("brasa.grid").new { columns = 1, rows = 1, cell = 1 }),
  }
  local function add(name, owner)
    named[name] = owner
    for key, value in next, type(owner) == "table" and owner or {} do
      if type(key) == "string" then named[name .. "." .. key] = value end
    end
  end
  for _, registry in ipairs { scenes.registry, entities.registry } do
    for name, definition in pairs(registry.by_name) do
      add(registry.noun .. " " .. name, definition)
    end
  end
  for _, file in ipairs(modules.files) do
    add("file " .. file.path, file.value)
  end
  return named
end

---@return table<any, brasa.StandIn>
local function known_stand_ins()
  local known = {}
  for name, value in pairs(named_values()) do
    if not PLAIN[type(value)] and (not known[value] or name < known[value].name) then known[value] = { name = name } end
  end
  for _, asset in ipairs(assets.list("image")) do
    known[asset.value] = { image = asset.path, variant = asset.variant }
  end
  return known
end

---Returns a function that gives the plain data for a value, and the stand-ins in all that it has given.
---@param substitute fun(value: table): table? Gives the caller's own stand-in for a table with a metatable.
---@return fun(value: any): any pack
---@return table<table, brasa.StandIn> stand_ins
function graph.packer(substitute)
  local known, copies, stand_ins, waiting = known_stand_ins(), {}, {}, {}

  local function stand_in(value)
    local copy = {}
    stand_ins[copy] = known[value] or {}
    return copy
  end

  local classes = {}
  local function copy_of(value)
    if PLAIN[type(value)] then return value end
    if copies[value] then return copies[value] end
    local class = type(value) == "table" and getmetatable(value)
    local copy = class and substitute(value)
    -- The engine's handles have a `__name`, and their fields mean nothing to another run.
    local is_object = type(class) == "table" and (known[class] or not rawget(class, "__name"))
    if not copy and (class == nil or is_object) then
      copy, waiting[#waiting + 1] = {}, value
      if class then
        classes[class] = classes[class] or stand_in(class)
        stand_ins[copy] = { class = classes[class] }
      end
    end
    copies[value] = copy or stand_in(value)
    return copies[value]
  end

  return function(value)
    local copy = copy_of(value)
    while waiting[1] do
      local source = table.remove(waiting)
      for key, field in next, source do
        copies[source][copy_of(key)] = copy_of(field)
      end
    end
    return copy
  end,
    stand_ins
end

---Returns a function that gives the value for plain data, taking what it lacks from the same place in `live`.
---@param stand_ins table<table, brasa.StandIn>
---@param substituted table<table, any> What the caller's own stand-ins stand for.
---@param on_lost fun(key: any) Hears of each field that could not be brought back.
---@return fun(data: any, live?: any): any unpack
function graph.unpacker(stand_ins, substituted, on_lost)
  local named, values, waiting = named_values(), {}, {}

  local function value_of(data, live, key)
    if type(data) ~= "table" then return data end
    local value, stand_in = substituted[data] or values[data], stand_ins[data]
    if value then return value end
    if not stand_in or stand_in.class then
      value = {}
      waiting[#waiting + 1] = { data, type(live) == "table" and live, key }
      if stand_in then value_of(stand_in.class, type(live) == "table" and getmetatable(live) or nil, false) end
    else
      value = stand_in.image and images.load(stand_in.image, stand_in.variant) or named[stand_in.name] or live
      if PLAIN[type(value)] then return key ~= false and on_lost(key) or nil end
    end
    values[data] = value
    return value
  end

  return function(data, live)
    local value, index = value_of(data, live), 1
    while waiting[index] do
      local source, model = waiting[index][1], waiting[index][2]
      for key, field in next, source do
        local own_key = value_of(key)
        if own_key ~= nil then
          local counterpart = model and rawget(model, own_key) or nil
          values[source][own_key] = value_of(field, counterpart, own_key)
        end
      end
      index = index + 1
    end
    -- Last, since any one object with a counterpart gives the class for all of its kind.
    for place = #waiting, 1, -1 do
      local source, key = waiting[place][1], waiting[place][3]
      local class = stand_ins[source] and value_of(stand_ins[source].class, nil, key)
      waiting[place] = nil
      if class then setmetatable(values[source], class) end
    end
    return value
  end
end

return graph
