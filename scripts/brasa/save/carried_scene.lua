-- One scene with its entities, as plain data. Maps and the like cannot be saved, so a scene is restored by
-- letting its `enter` and each entity's `setup` make those again, and then putting the saved fields over the result.

local carried = require("brasa.save.carried")
local carried_stage = require("brasa.save.carried_stage")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local files = require("brasa.save.carried_files")
local pending = require("brasa.save.carried_pending")
local remains = require("brasa.entities.remains")
local slots = require("brasa.reload.slots")
local stages = require("brasa.scenes.stages")
local values = require("brasa.save.carried_values")

---@class brasa.save.carried_scene
local carried_scene = {}

local LOST_FUNCTION = "%s (the function at %s:%d, or a value that it captures)"

---@class brasa.Record
---@field kind? string
---@field founder? integer Its place among those of its kind that the scene's `enter` spawned.
---@field dead? boolean
---@field state { own: table, engine: table, parts: table, pending: brasa.PendingSet? }

---@class brasa.CarriedScene
---@field scene brasa.Record
---@field entities brasa.Record[] The living in spawn order, and then the dead that something refers to.
---@field kinds string[] In the order in which they update.
---@field handles table<string, table> What stands for the scene's camera, its map and that one's layers.
---@field files table<string, table> What the game has changed in its files' state.
---@field ticks integer
---@field stand_ins table<table, brasa.StandIn>

---@class brasa.Stage
---@field founders? table<string, brasa.Entity[]> By kind, those that were alive when `enter` returned.

---Call it when a scene's `enter` has returned. Its closures may hold the entities that it spawned, so a restored scene
---uses those again and does not replace them.
---@param stage brasa.Stage
function carried_scene.note_founders(stage)
  local owned = {}
  for _, part in ipairs(carried.list) do
    if part.own then part.own(stage.scene, owned) end
  end
  carried_stage.note(stage)
  stage.founders = {}
  for _, entity in ipairs(values.living(stage)) do
    stage.founders[entity.kind] = stage.founders[entity.kind] or {}
    if not owned[entity] then table.insert(stage.founders[entity.kind], entity) end
  end
end

---Everything that a scene or an entity holds. Of the fields that follow a definition, only those it has written count.
---@param owner table
---@param of "entity"|"scene"
---@param under_way table<table, brasa.PendingSet>
---@return table
local function state_of(owner, of, under_way)
  local state = { own = slots.copy(owner), engine = {}, parts = {}, pending = under_way[owner] }
  if of == "scene" and stages.of(owner).map then state.own.map = nil end -- which is its part's to bring back
  if of == "entity" and not fields.slots[owner] then
    remains.add_values(owner, state.own)
    return state
  end
  for _, field in ipairs(of == "entity" and fields.list or {}) do
    if field.follows then
      state.engine[field.name] = fields.own(owner, field.name)
    elseif field.set and field.carried ~= false then
      state.engine[field.name] = owner[field.name]
    end
  end
  for _, part in ipairs(carried.list) do
    if part.of == of then state.parts[part.name] = part.save(owner) end
  end
  return state
end

---The parts of a scene that its `enter` makes again, and that a closure or a tween may hold.
---@param scene brasa.Scene
---@return table<string, table>
local function handles_of(scene)
  local map = stages.of(scene).map and scene.map
  ---@type table<string, any>
  local handles = { camera = scene.camera, map = map }
  for index, state in ipairs(stages.of(scene).cameras) do
    if index > 1 then handles["camera " .. index] = state.face end
  end
  for index, layer in ipairs(map and map.layers or {}) do
    handles["layer " .. index] = layer
  end
  return handles
end

---@param stage brasa.Stage
---@param changed? table<string, brasa.Changed> What the game had changed in its files' state when the scene was entered.
---@return brasa.CarriedScene
---@return brasa.Packed
function carried_scene.take(stage, changed)
  local list, records, saved = values.living(stage), {}, { scene = {}, entities = {}, kinds = {}, ticks = stage.ticks }
  local under_way = pending.gather(stage)
  saved.handles = {}
  for name, handle in pairs(handles_of(stage.scene)) do
    saved.handles[name] = {}
    records[handle] = saved.handles[name]
  end
  for index, entity in ipairs(list) do
    records[entity] = { kind = entity.kind }
    saved.entities[index] = records[entity]
  end
  for _, founders in pairs(stage.founders or {}) do
    for place, entity in ipairs(founders) do
      if records[entity] then records[entity].founder = place end
    end
  end
  for index, group in ipairs(stage.groups) do
    saved.kinds[index] = group.kind
  end
  local pack, packed = values.packer(function(value)
    if value == stage.scene then return saved.scene end
    local class = getmetatable(value)
    if not records[value] and type(class) == "table" and class.__name == "entity" and class.scene == stage.scene then
      records[value] = { kind = class.kind, dead = true }
      list[#list + 1], saved.entities[#list + 1] = value, records[value]
    end
    return records[value]
  end)
  saved.scene.state, saved.stand_ins = pack(state_of(stage.scene, "scene", under_way)), packed.stand_ins
  saved.files = pack(files.take(changed))
  for _, entity in ipairs(list) do
    records[entity].state = pack(state_of(entity, "entity", under_way))
  end
  return saved, packed
end

---@param owner table
---@param state table
---@param live table Its state as it stands.
local function apply(owner, state, live)
  for key in next, live.own do
    rawset(owner, key, nil)
  end
  for key, value in next, state.own do
    rawset(owner, key, value)
  end
  for _, field in ipairs(fields.slots[owner] and fields.list or {}) do
    local value = state.engine[field.name]
    if field.set and value ~= live.engine[field.name] and (value ~= nil or field.follows) then
      owner[field.name] = value
    end
  end
end

---Gives each record an entity. One whose kind is no longer defined is left out.
---@param stage brasa.Stage
---@param saved brasa.CarriedScene
---@return brasa.Record[] records Of the scene, and then of its entities.
---@return table<brasa.Record, table> owners
---@return brasa.Entity[] newcomers
local function populate(stage, saved)
  ---@type brasa.Record[], table<brasa.Record, table>, brasa.Entity[]
  local records, owners, newcomers = { saved.scene }, { [saved.scene] = stage.scene }, {}
  while saved.handles["camera " .. #stage.cameras + 1] do
    stage.scene:add_camera()
  end
  local handles = handles_of(stage.scene)
  for name, handle in pairs(saved.handles) do
    owners[handle], saved.stand_ins[handle] = handles[name], {}
  end
  local claimed = {}
  for _, part in ipairs(carried.list) do
    local data = saved.scene.state.parts[part.name]
    if part.claim and data then part.claim(stage.scene, data, claimed) end
  end
  for _, record in ipairs(saved.entities) do
    if entities.registry:find(record.kind) then
      local founder = claimed[record] or (stage.founders[record.kind] or {})[record.founder]
      local entity = founder or entities.create(stage, record.kind)
      if record.dead then entities.remove(entity, fields.slots[entity]) end
      if not founder and not record.dead then table.insert(newcomers, entity) end
      table.insert(records, record)
      owners[record] = entity
    else
      saved.stand_ins[record] = {}
    end
  end
  return records, owners, newcomers
end

---@param stage brasa.Stage
---@param owners table<brasa.Record, table>
local function remove_others(stage, owners)
  local kept = {}
  for _, owner in pairs(owners) do
    kept[owner] = true
  end
  for _, entity in ipairs(values.living(stage)) do
    if not kept[entity] and fields.slots[entity] then entities.remove(entity, fields.slots[entity]) end
  end
end

---@param stage brasa.Stage
---@param kinds string[]
local function order_groups(stage, kinds)
  local ranks = {}
  for index, group in ipairs(stage.groups) do
    ranks[group.kind] = #kinds + index
  end
  for index, kind in ipairs(kinds) do
    ranks[kind] = index
  end
  table.sort(stage.groups, function(first, second) return ranks[first.kind] < ranks[second.kind] end)
end

---Makes a scene whose `enter` has just returned the same as it was.
---@param stage brasa.Stage
---@param saved brasa.CarriedScene
---@param shared brasa.SharedTables
---@param is_new? fun(callback: any, lost_places: table): boolean If the game's code has changed since, tells what that has added.
---@return string[] lost The fields that could not be brought back, as `kind.field`.
function carried_scene.restore(stage, saved, shared, is_new)
  local records, owners, newcomers = populate(stage, saved)
  local lost, lost_places = {}, {}
  local function put_back()
    local states, lives, name, under_way = {}, {}, "", pending.gather(stage)
    lost = {}
    local unpack_state = values.unpacker(saved.stand_ins, shared, owners, function(key, mark)
      local field = (name == files.VARIABLES and "" or name .. ".") .. (type(key) == "string" and key or "?")
      lost[mark and LOST_FUNCTION:format(field, mark.path, mark.line) or field] = true
      if mark and mark.place then lost_places[mark.place] = true end
    end)
    for _, record in ipairs(records) do
      lives[record] = state_of(owners[record], record.kind and "entity" or "scene", under_way)
    end
    for _, record in ipairs(records) do
      local live = lives[record]
      name = record.kind or stage.name
      states[record] = unpack_state(record.state, live)
      apply(owners[record], states[record], live)
    end
    files.restore(function(holder, live)
      name = holder
      return saved.files[holder] and unpack_state(saved.files[holder], live)
    end, is_new ~= nil)
    return states
  end

  -- A `setup` reads the fields that its entity was spawned with, and may change any, so they go in before and after.
  if newcomers[1] then put_back() end
  for _, entity in ipairs(newcomers) do
    entities.set_up(entity)
  end
  remove_others(stage, owners)
  local states = put_back()
  order_groups(stage, saved.kinds)
  for index = #records, 1, -1 do
    local record = records[index]
    local owner, parts = owners[record], states[record].parts
    local slot = fields.slots[owner]
    if slot then entities.settle(slot) end
    for _, part in ipairs((slot or not record.kind) and carried.list or {}) do
      if part.restore and parts[part.name] ~= nil and (part.of == "entity") == (slot ~= nil) then
        part.restore(owner, parts[part.name])
      end
    end
  end
  local names, sets = {}, {}
  for _, record in ipairs(records) do
    sets[#sets + 1] = states[record].pending
  end
  for name in pairs(lost) do
    table.insert(names, name)
  end
  table.sort(names)
  jit.flush() -- compiled code takes a captured variable that is never assigned for a constant
  pending.install(
    stage,
    sets,
    saved.ticks,
    function(callback) return is_new ~= nil and is_new(callback, lost_places) end
  )
  for _, part in ipairs(carried.list) do
    local data = states[saved.scene].parts[part.name]
    if part.resumed and data then part.resumed(stage.scene, data) end
  end
  return names
end

return carried_scene
