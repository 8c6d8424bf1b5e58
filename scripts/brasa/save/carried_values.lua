-- Turns a running game's values into plain data and back. What is not plain data gets a stand-in, and comes back by
-- its name or its code if it has one, or else as whatever the restarted game has in the same place.

local assets = require("brasa.assets")
local carried = require("brasa.save.carried")
local closures = require("brasa.save.carried_closures")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local files = require("brasa.save.carried_files")
local graphics = require("brasa.save.carried_graphics")
local images = require("brasa.images")
local modules = require("brasa.modules")
local names = require("brasa.save.carried_names")
local random = require("brasa.random")
local remains = require("brasa.entities.remains")
local scenes = require("brasa.scenes")
local session = require("brasa.audio.session")
local slots = require("brasa.reload.slots")
local stages = require("brasa.scenes.stages")
local styles = require("brasa.text.styles")
local Voice = require("brasa.audio.voice")

---@class brasa.save.carried_values
local carried_values = {}

---What a table in the plain data stands for.
---@class brasa.StandIn
---@field name? string What the game's files made as they loaded.
---@field module? string One of the engine's or of Lua's, or with `field` one of its functions.
---@field field? string
---@field image? string
---@field variant? string
---@field sound? string
---@field preset? string With `seed`, of a synthesised sound.
---@field seed? integer
---@field font? brasa.Style
---@field graphic? brasa.GraphicRecord
---@field depth? integer It is the scene at this place in the stack, or with `place` one of that one's living entities.
---@field place? integer
---@field of_kind? string
---@field ended? string The name of the definition of a scene that has ended, or with `of` of one of its entities.
---@field of? table Stands in for that entity's scene.
---@field filled? boolean The table holds its fields.
---@field is_voice? boolean
---@field changes? table<any, brasa.Change> The fields of a named table that the game has written.
---@field class? table Stands in for its metatable.
---@field handle? string The engine's class of which it is an object.
---@field mark? brasa.CodeMark It is a function, and the table holds its variables by name, each as `{ name }` or `{ value }`.

local METHODS = { entity = entities.Entity, scene = scenes.Scene }

---The classes of the handles that are nothing but their fields.
local CLASSES = {
  button = function() return require("brasa.input.buttons").Button end,
  generator = function() return getmetatable(random.new(0)) end,
  grid = function() return getmetatable(require("brasa.grid").new { columns = 1, rows = 1, cell = 1 }) end,
}

---@return table<any, brasa.StandIn>
local function outside_stand_ins()
  local known, ranks = {}, {}
  local function add(value, module, field)
    local rank = module .. " " .. (field or "")
    if ranks[value] and (#ranks[value] < #rank or #ranks[value] == #rank and ranks[value] < rank) then return end
    known[value], ranks[value] = { module = module, field = field }, rank
  end
  for _, owners in ipairs { package.loaded, METHODS } do
    for module, owner in next, owners do
      if
        type(module) == "string"
        and type(owner) == "table"
        and not (owners ~= METHODS and modules.by_name[module])
      then
        add(owner, module)
        for field, value in next, owner do
          local is_theirs = type(field) == "string" and type(value) == "function" and not names.path_of(value)
          if is_theirs then add(value, module, field) end
        end
      end
    end
  end
  for _, asset in ipairs(assets.list("image")) do
    known[asset.value] = { image = asset.path, variant = asset.variant }
  end
  for _, asset in ipairs(assets.list("sound")) do
    known[asset.value] = { sound = asset.path }
  end
  for preset, by_seed in pairs(session.synthesised) do
    for seed, sound in pairs(by_seed) do
      known[sound] = { preset = preset, seed = seed }
    end
  end
  return known
end

---@param value table
---@param first? table Its fields as they were at first.
---@param copy_of fun(value: any): any
local function changes_in(value, first, copy_of)
  local changes = {}
  for key, change in next, files.changes(first or {}, value) do
    changes[copy_of(key)] = first and change or { always = true }
  end
  return changes
end

---Where a scene or an entity is, if it is running.
---@param value table
---@param living table<brasa.Stage, table<brasa.Entity, integer>> Keeps the places of a scene's entities.
---@return brasa.StandIn?
local function locate(value, living)
  for depth, stage in ipairs(stages.stack) do
    if stage.scene == value then return { depth = depth } end
    if fields.slots[value] and value.scene == stage.scene then
      if not living[stage] then
        living[stage] = {}
        for place, entity in ipairs(carried_values.living(stage)) do
          living[stage][entity] = place
        end
      end
      return { depth = depth, place = living[stage][value], of_kind = value.kind }
    end
  end
end

---A scene's entities in spawn order.
---@param stage brasa.Stage
---@return brasa.Entity[]
function carried_values.living(stage)
  for _, group in ipairs(stage.groups) do
    entities.embody_crowd(group)
  end
  local list, place, slot = {}, 0, stage.world:slot_at(0)
  while slot ~= 0 do
    local entity = entities.at(slot)
    if fields.slots[entity] then table.insert(list, entity) end
    place = place + 1
    slot = stage.world:slot_at(place)
  end
  return list
end

local function nothing() end

---What one packer has given.
---@class brasa.Packed
---@field stand_ins table<table, brasa.StandIn>
---@field copies table<any, any> By what they are copies of.

---Returns a function that gives the plain data for a value.
---@param substitute? fun(value: table): table? Gives the caller's own stand-in for a table.
---@return fun(value: any): any pack
---@return brasa.Packed
function carried_values.packer(substitute)
  substitute = substitute or nothing
  local index, outside, copies, classes, stand_ins, waiting = names.note(true), outside_stand_ins(), {}, {}, {}, {}
  local codes, living = closures.codes(index), {}

  local function reference(value)
    local named = index.of[value]
    return outside[value] or named and { name = named.name } or {}
  end

  local function describe(value)
    local stand_in, handle = reference(value), names.handle_of(value)
    if outside[value] then return stand_in end
    if graphics.is_one(value) then return { graphic = graphics.record(value) } end
    if handle == "scene" or handle == "entity" then
      return locate(value, living)
        or { filled = true, ended = getmetatable(value)[handle == "scene" and "name" or "kind"] }
    end
    stand_in.font = not stand_in.name and styles.recipe(value) or nil
    if type(value) == "function" and not stand_in.name then stand_in.mark = codes:mark(value) end
    stand_in.is_voice = handle == "voice" or nil
    if type(value) ~= "table" then return stand_in end
    local class = getmetatable(value)
    if handle and (CLASSES[handle] or carried.pending[handle] and not stand_in.name) then
      stand_in.filled, stand_in.handle = true, handle
    elseif not handle and (class == nil or type(class) == "table") then
      if not class and not stand_in.name then return nil end
      if class and not classes[class] then
        classes[class] = {}
        stand_ins[classes[class]] = reference(class)
      end
      stand_in.filled, stand_in.class = true, classes[class or false]
    end
    return stand_in
  end

  local function copy_of(value)
    if names.is_plain(value) then return value end
    if copies[value] then return copies[value] end
    local copy = type(value) == "table" and substitute(value)
    if not copy then
      local stand_in = describe(value)
      copy = {}
      stand_ins[copy] = stand_in
      if not stand_in or stand_in.filled or stand_in.mark then waiting[#waiting + 1] = value end
    end
    copies[value] = copy
    return copy
  end

  local function fill_function(source, copy)
    for place, name in ipairs(closures.captured(source)) do
      local id = debug.upvalueid(source, place)
      copies[id] = copies[id]
        or index.of[id] and { name = index.of[id].name }
        or { value = copy_of((select(2, debug.getupvalue(source, place)))) }
      copy[name] = copies[id]
    end
  end

  local function fill_table(source, copy)
    local own = source
    if names.handle_of(source) == "entity" then
      own, stand_ins[copy].of = slots.copy(source), copy_of(source.scene)
      remains.add_values(source, own)
    end
    for key, field in next, own do
      copy[copy_of(key)] = copy_of(field)
    end
    if index.of[source] then stand_ins[copy].changes = changes_in(source, index.of[source].fields, copy_of) end
  end

  return function(value)
    local copy = copy_of(value)
    while waiting[1] do
      local source = table.remove(waiting)
      local fill = type(source) == "function" and fill_function or fill_table
      fill(source, copies[source])
    end
    return copy
  end, { stand_ins = stand_ins, copies = copies }
end

---Finds the tables that more than one packer has copied, which are to come back as one.
---@param list brasa.Packed[]
---@return table<table, table> same For each copy of such a table, its first.
---@return any[] graphics The images, meshes and shaders that any has met.
function carried_values.gather(list)
  local same, firsts, met = {}, {}, {}
  for _, packed in ipairs(list) do
    for value, copy in next, packed.copies do
      local stand_in = packed.stand_ins[copy]
      if stand_in and stand_in.graphic then table.insert(met, value) end
      local is_data = not stand_in and not names.handle_of(value) or stand_in and stand_in.filled
      if is_data and type(value) == "table" and not carried.pending[names.handle_of(value) or ""] then
        firsts[value] = firsts[value] or copy
        if firsts[value] ~= copy then
          same[copy], same[firsts[value]] = firsts[value], firsts[value]
        end
      end
    end
  end
  return same, met
end

---@param stand_in brasa.StandIn
---@param living table<brasa.Stage, brasa.Entity[]> Keeps a scene's entities.
---@return table?
local function find_running(stand_in, living)
  local stage = stages.stack[stand_in.depth]
  if not stage or not stand_in.of_kind then return stage and stage.scene end
  living[stage] = living[stage] or carried_values.living(stage)
  local entity = living[stage][stand_in.place]
  return entity and entity.kind == stand_in.of_kind and entity or nil
end

---The metatable of a scene that has ended, or of one of its entities.
---@param name string
---@param scene? any The entity's.
---@return table
local function ended_class(name, scene)
  if not scene then return getmetatable(scenes.new_stage(name, scenes.registry.by_name[name] or {}).scene) end
  local class = remains.class(name, scene)
  class.definition = entities.registry:find(name) or {}
  return class
end

---@param stand_in brasa.StandIn
---@param live any
---@param living table<brasa.Stage, brasa.Entity[]>
---@return any
local function look_up(stand_in, live, living)
  if stand_in.graphic then return graphics.restore(stand_in.graphic, live) end
  if stand_in.depth then return find_running(stand_in, living) end
  if stand_in.image then return images.load(stand_in.image, stand_in.variant) end
  if stand_in.sound then return require("brasa.audio").load(stand_in.sound) end
  if stand_in.preset then return require("brasa.audio").synth(stand_in.preset, stand_in.seed) end
  if stand_in.font then return styles.make(stand_in.font) end
  if stand_in.module then
    if stand_in.module:find("^brasa%.") then pcall(require, stand_in.module) end
    local owner = METHODS[stand_in.module] or package.loaded[stand_in.module]
    return stand_in.field and type(owner) == "table" and rawget(owner, stand_in.field) or not stand_in.field and owner
  end
  return stand_in.name and names.note().values[stand_in.name]
end

---The tables that several parts of one file hold.
---@class brasa.SharedTables
---@field same table<table, table> From `carried_values.gather`.
---@field values table<table, table> What has come back, by the first copy.

---Returns a function that gives the value for plain data, taking what it lacks from the same place in `live`. The
---functions, timers and tweens that it finds there are used again, since what is not saved may share their state.
---@param stand_ins table<table, brasa.StandIn>
---@param shared brasa.SharedTables
---@param substituted? table<table, any> What the caller's own stand-ins stand for.
---@param on_lost? fun(key: any, mark?: brasa.CodeMark) Hears of each field that could not be brought back.
---@return fun(data: any, live?: any): any unpack
function carried_values.unpacker(stand_ins, shared, substituted, on_lost)
  substituted, on_lost = substituted or {}, on_lost or nothing
  local index, values, waiting, taken, variables = names.note(), {}, {}, {}, {}
  local codes, living = closures.codes(index), {}

  local function is_reusable(live, mark)
    return type(live) == "function" and not taken[live] and not index.of[live] and codes:matches(live, mark)
  end

  ---The file's variable that a saved one is, or that an edit has made the function capture.
  local function file_variable(saved, mark, name)
    return index.variables[saved and (saved.name or false) or not saved and ("local %s %s"):format(mark.path, name)]
  end

  ---The function for a stand-in, unless its code or anything that it captures is gone.
  local function function_for(data, live, seen)
    local mark = stand_ins[data].mark --[[@as brasa.CodeMark]]
    local reused = is_reusable(live, mark)
    local closure = reused and live or codes:make(mark)
    seen[data] = true
    for place, name in ipairs(closure and closures.captured(closure) or {}) do
      local saved, model = data[name], reused and select(2, debug.getupvalue(live, place)) or nil
      if not saved or saved.name then
        if not reused and not file_variable(saved, mark, name) then return nil end
      elseif names.is_plain(model) and not seen[saved.value or false] then
        local held = saved.value
        local stand_in = not substituted[held or false] and not values[held or false] and stand_ins[held or false]
        if stand_in and stand_in.mark and not function_for(held, nil, seen) then return nil end
        local is_made = stand_in and (stand_in.mark or stand_in.filled or stand_in.is_voice)
        if stand_in and not is_made and not look_up(stand_in, nil, living) then return nil end
      end
    end
    return closure
  end

  local function value_of(data, live, key)
    if type(data) ~= "table" then return data end
    local value, stand_in = substituted[data] or values[data], stand_ins[data]
    if value then return value end
    local found = stand_in and (stand_in.mark and function_for(data, live, {}) or look_up(stand_in, live, living))
    if not stand_in or stand_in.filled then
      local handle, model = stand_in and stand_in.handle, type(live) == "table" and live
      found = type(found) == "table" and found
      local reused = carried.pending[handle or ""] and names.handle_of(live) == handle and not taken[live] and live
      local first = shared.same[data]
      value = found or reused or shared.values[first or false] or {}
      if first then shared.values[first] = value end
      waiting[#waiting + 1] = { data = data, model = found or model, key = key, found = found }
      if stand_in and stand_in.of then value_of(stand_in.of) end
      if stand_in and stand_in.class then value_of(stand_in.class, model and getmetatable(model) or nil, false) end
    else
      value = found or live or stand_in.is_voice and setmetatable({ 0 }, Voice) -- one that has ended
      if names.is_plain(value) then return key ~= false and on_lost(key, stand_in.mark) or nil end
      if found and stand_in.mark then waiting[#waiting + 1] = { data = data, reused = found == live } end
    end
    values[data], taken[value] = value, true
    return value
  end

  local function fill_function(data, reused)
    local closure = values[data]
    for place, name in ipairs(closures.captured(closure)) do
      local saved, id = data[name], debug.upvalueid(closure, place)
      if not saved or saved.name then
        local home = file_variable(saved, stand_ins[data].mark, name)
        if not reused then debug.upvaluejoin(closure, place, home[1], home[2]) end
      else
        local users = variables[saved] or { closures.new_variable() }
        -- Where `enter` has made the variable again, its listeners hold it too, so all of the others move to that one.
        local adopts = reused and not users.adopted and not taken[id] and not index.of[id]
        table.insert(users, adopts and 1 or #users + 1, { closure, place })
        local home = users[1]
        for number = adopts and 2 or #users, #users do
          debug.upvaluejoin(users[number][1], users[number][2], home[1], home[2])
        end
        if adopts or not variables[saved] then
          local _, model = debug.getupvalue(home[1], home[2])
          debug.setupvalue(home[1], home[2], (value_of(saved.value, model, name)))
        end
        if adopts then
          users.adopted, taken[id] = true, true
        end
        variables[saved] = users
      end
    end
  end

  local function fill_table(data, model)
    local filled = {}
    for key, field in next, data do
      local own_key = value_of(key)
      if own_key ~= nil then filled[own_key] = value_of(field, model and rawget(model, own_key) or nil, own_key) end
    end
    for key in next, values[data] do
      rawset(values[data], key, nil)
    end
    for key, field in next, filled do
      rawset(values[data], key, field)
    end
  end

  ---What the game wrote in one of its files' tables is written again, unless an edit has changed that field since.
  local function change_table(data)
    local value, written = values[data], {}
    local first = index.of[value].fields or value
    for saved_key, change in next, stand_ins[data].changes do
      local key = value_of(saved_key)
      if key ~= nil and files.still_applies(change, rawget(first, key)) then
        written[key] = true
        rawset(value, key, value_of(data[saved_key], rawget(value, key), key))
      end
    end
    -- What `enter` and `setup` have written just now gives way too.
    for _, keys in ipairs { value, first } do
      for key in next, keys do
        if not written[key] then rawset(value, key, rawget(first, key)) end
      end
    end
    for _, field in next, data do
      if stand_ins[field] and stand_ins[field].changes then value_of(field) end
    end
  end

  return function(data, live)
    local value = value_of(data, live)
    for _, job in ipairs(waiting) do
      if job.reused ~= nil then
        fill_function(job.data, job.reused)
      elseif job.found then
        change_table(job.data)
      else
        fill_table(job.data, job.model)
      end
    end
    -- Last, since any one object with a counterpart gives the class for all of its kind.
    for _, job in ipairs(waiting) do
      local stand_in = not job.found and stand_ins[job.data] or {}
      local class = stand_in.class and value_of(stand_in.class, nil, job.key)
      if stand_in.handle then class = (CLASSES[stand_in.handle] or carried.pending[stand_in.handle].class)() end
      if stand_in.ended then class = ended_class(stand_in.ended, stand_in.of and (value_of(stand_in.of) or {})) end
      if class then
        setmetatable(values[job.data], class --[[@as table]])
      end
    end
    waiting = {}
    return value
  end
end

return carried_values
