-- The entities that a map's objects become, and what a reload of the map does to them.

local builder = require("brasa.map.builder")
local entities = require("brasa.entities")
local merge = require("brasa.map.merge")
local reading = require("brasa.map.reading")

---@class brasa.map.population
local population = {}

---@class brasa.Spawn
---@field given table The fields that the map gives its entity, with objects where it refers to them.
---@field entity brasa.Entity
---@field former? brasa.Spawn What it was before the reload.

local is_object = builder.is_object

local function is_plain(value) return type(value) == "table" and not getmetatable(value) and not is_object[value] end

---A copy in which each object that was spawned is its entity. `shared` keeps tables that occur twice as one.
local function with_entities(value, shared)
  if is_object[value] then return value.entity or value end
  if not is_plain(value) then return value end
  if not shared[value] then
    local copy = {}
    shared[value] = copy
    for key, item in pairs(value) do
      copy[key] = with_entities(item, shared)
    end
  end
  return shared[value]
end

---Whether a field's value is the same in the reloaded map. A reference is if it leads to the same entity or place.
local function same(old, new, depth)
  if is_object[old] and is_object[new] then
    if old.entity or new.entity then return old.entity == new.entity end
    return old.x == new.x and old.y == new.y and same(old.points, new.points, depth)
  end
  if old == new or not (is_plain(old) and is_plain(new)) or depth == 0 then return old == new end
  for key, item in pairs(old) do
    if not same(item, new[key], depth - 1) then return false end
  end
  for key in pairs(new) do
    if old[key] == nil then return false end
  end
  return true
end

local DEPTH = 32

---@param spawn brasa.Spawn
local function given_fields(spawn)
  local object, body = spawn.object, entities.registry:get(spawn.kind).body
  local given = merge(spawn.fields, { x = object.x, y = object.y })
  given.name, given.angle = object.name ~= "" and object.name or nil, object.angle ~= 0 and object.angle or nil
  for key, value in pairs(object.properties) do
    given[key] = value
  end
  if is_plain(body) and is_plain(given.body) then given.body = merge(body, given.body) end
  body = given.body or body
  if is_plain(body) and not (body.w and body.h) and object.w > 0 and object.h > 0 then
    given.body = merge({ w = object.w, h = object.h }, body)
  end
  return given
end

---The player is what a camera follows. Where none does, it may be any entity that has left its place.
---@param stage brasa.Stage
---@param former brasa.Spawn
---@return boolean followed
---@return boolean may_be_player
local function role_of(stage, former)
  local entity, any = former.entity, false
  for _, camera in ipairs(stage.cameras) do
    if camera.target == entity then return true, true end
    any = any or camera.target ~= nil
  end
  return false, not any and (entity.x ~= former.given.x or entity.y ~= former.given.y)
end

---@param spawn brasa.Spawn
local function key_of_object(spawn) return spawn.kind .. " " .. spawn.object.id end

---Pairs each spawn with what it was: by its id, or else with one of its kind that has gone and that had no id of its
---own, as when a character moves in a map's rows, or is the player. Returns those that are left over.
---@param stage brasa.Stage
---@param spawns brasa.Spawn[]
---@param formers brasa.Spawn[]
---@return brasa.Spawn[]
local function pair(stage, spawns, formers)
  local taken = {}
  local function pair_by(key_of)
    local waiting = {}
    for index = #formers, 1, -1 do
      local key = not taken[formers[index]] and key_of(formers[index])
      if key then
        waiting[key] = waiting[key] or {}
        table.insert(waiting[key], formers[index])
      end
    end
    for _, spawn in ipairs(spawns) do
      spawn.former = spawn.former or table.remove(waiting[key_of(spawn)] or {})
      taken[spawn.former or spawn] = true
    end
  end
  pair_by(key_of_object)
  pair_by(function(spawn) -- only a former has an entity yet
    return (not spawn.entity or spawn.nameless or role_of(stage, spawn)) and spawn.kind
  end)
  local left = {}
  for _, former in ipairs(formers) do
    if not taken[former] then table.insert(left, former) end
  end
  return left
end

---Takes an entity away without its `on_die`.
---@param entity? brasa.Entity
function population.remove(entity)
  local slot = entity and entities.slot_of(entity)
  if entity and slot then entities.remove(entity, slot) end
end

---Whether an object was edited. References are left out, since their entities are not all there yet.
local function was_edited(spawn)
  local function bare(given)
    local copy = {}
    for key, value in pairs(given) do
      if type(value) ~= "table" then copy[key] = value end
    end
    return copy
  end
  return not same(bare(spawn.former.given), bare(spawn.given), 1)
end

---Makes the entities that are new, but does not set them up. After an error none of them is left.
---@param stage brasa.Stage
---@param spawns brasa.Spawn[]
---@param formers brasa.Spawn[] Those of the map that this one reloads.
---@return brasa.Spawn[] gone The formers that are no longer in the map.
function population.create(stage, spawns, formers)
  local gone, made = pair(stage, spawns, formers), {}
  reading.guard(function()
    for _, spawn in ipairs(spawns) do
      reading.place, spawn.given = spawn.place, given_fields(spawn)
      if spawn.former and not entities.is_alive(spawn.former.entity) and was_edited(spawn) then spawn.former = nil end
      local entity = spawn.former and spawn.former.entity
      if not entity or not same(spawn.former.given, spawn.given, DEPTH) then
        -- For an edited object this one only proves that the entity will take the new fields.
        made[#made + 1] = entities.create(stage, spawn.kind, with_entities(spawn.given, {}))
        if entity then population.remove(table.remove(made)) end
      end
      spawn.entity = entity or made[#made]
    end
  end, function()
    for _, entity in ipairs(made) do
      population.remove(entity)
    end
  end)
  for _, spawn in ipairs(spawns) do
    spawn.object.entity = spawn.entity
  end
  return gone
end

---@param stage brasa.Stage
---@param spawn brasa.Spawn
local function apply_edits(stage, spawn)
  local entity, old, new, keys = spawn.entity, spawn.former.given, spawn.given, {}
  for key in pairs(merge(old, new)) do
    if key ~= "x" and key ~= "y" and not same(old[key], new[key], DEPTH) then table.insert(keys, key) end
  end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  for _, key in ipairs(keys) do
    local value = with_entities(new[key], {})
    if value == nil and (key == "angle" or key == "vx" or key == "vy") then value = 0 end
    entity[key] = value
  end
  if (old.x ~= new.x or old.y ~= new.y) and not select(2, role_of(stage, spawn.former)) then
    entity.x, entity.y = new.x, new.y
    entities.settle(assert(entities.slot_of(entity)))
  end
end

local function refers(value, depth)
  if not is_plain(value) or depth == 0 then return is_object[value] end
  for _, item in pairs(value) do
    if refers(item, depth - 1) then return true end
  end
  return false
end

---Gives an entity its field `object`, unless the game has its own use for that name.
---@param spawn brasa.Spawn
local function show_object(spawn)
  local present = spawn.entity.object
  local restored = is_plain(present) and present.id == spawn.object.id and present.class == spawn.object.class
  if spawn.given.object == nil and (present == nil or is_object[present] or restored) then
    rawset(spawn.entity, "object", spawn.object)
  end
end

---Removes what has gone, applies what was edited, joins the references, and only then runs the new entities' `setup`.
---@param stage brasa.Stage
---@param spawns brasa.Spawn[]
---@param gone brasa.Spawn[]
function population.set_up(stage, spawns, gone)
  for _, former in ipairs(gone) do
    if not role_of(stage, former) then population.remove(former.entity) end
  end
  local fresh = {}
  for _, spawn in ipairs(spawns) do
    local entity = spawn.entity
    if not spawn.former then
      table.insert(fresh, entity)
      for key, value in pairs(spawn.given) do
        if refers(value, DEPTH) then entity[key] = with_entities(value, {}) end
      end
    elseif entities.is_alive(entity) then
      apply_edits(stage, spawn)
    end
    show_object(spawn)
    spawn.former = nil
  end
  for _, entity in ipairs(fresh) do
    entities.set_up(entity)
  end
end

---@param spawns brasa.Spawn[]
---@return table<string, brasa.Entity>
function population.by_key(spawns)
  local by_key = {}
  for _, spawn in ipairs(spawns) do
    by_key[key_of_object(spawn)] = spawn.entity
  end
  return by_key
end

---Ties objects to entities that exist already, as `by_key` listed them, and returns the spawns that found one.
---@param spawns brasa.Spawn[]
---@param by_key table<string, brasa.Entity>
---@return brasa.Spawn[]
function population.adopt(spawns, by_key)
  local adopted = {}
  for _, spawn in ipairs(spawns) do
    local entity = by_key[key_of_object(spawn)]
    if entity then
      spawn.entity, spawn.object.entity, spawn.given = entity, entity, given_fields(spawn)
      show_object(spawn)
      table.insert(adopted, spawn)
    end
  end
  return adopted
end

return population
