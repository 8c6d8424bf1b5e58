-- The plugin "spawner": a group of entities placed at random in a rectangle, or on the ground under it.

local components = require("brasa.components")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local ids = require("brasa.entities.ids")
local mistake = require("brasa.mistake")
local random = require("brasa.random")
local stages = require("brasa.scenes.stages")
local store = require("brasa.components.store")
local types = require("brasa.host.types")

local spawner = components.handle("spawner")
local AREA, SURFACE, NONE = 0, 1, {}
local SETTINGS = {
  "kind",
  "count",
  "w",
  "h",
  "spacing",
  "seed",
  "place",
  "terrain",
  "lift",
  "align",
  "max_slope",
  "min_scale",
  "max_scale",
}

---How many places may be refused in a row before the area counts as full.
local PATIENCE = 200

---How far into a dynamic body, which is no ground, a ray starts again to pass through it.
local INSIDE = 0.001

local function clear(_, slot)
  local placed = spawner.members[slot]
  spawner.members[slot], spawner.seats[slot], spawner.placed[slot] = false, false, ""
  for _, entity in ipairs(placed or NONE) do
    if fields.slots[entity] then entities.remove(entity, fields.slots[entity]) end
  end
end

local function signature(slot)
  local words = { tostring(entities.at(slot).x), tostring(entities.at(slot).y) }
  for _, name in ipairs(SETTINGS) do
    words[#words + 1] = tostring(name == "terrain" and spawner.terrain[slot] ~= 0 or spawner[name][slot])
  end
  return table.concat(words, " ")
end

---Takes a place unless one that was taken lies within `spacing`. Each cell of the grid is that wide.
local function claim(taken, spacing, x, y)
  if spacing <= 0 then return true end
  local column, row = math.floor(x / spacing), math.floor(y / spacing)
  for across = -1, 1 do
    for down = -1, 1 do
      for _, point in ipairs((taken[column + across] or NONE)[row + down] or NONE) do
        if (point.x - x) ^ 2 + (point.y - y) ^ 2 < spacing ^ 2 then return false end
      end
    end
  end
  taken[column] = taken[column] or {}
  taken[column][row] = taken[column][row] or {}
  table.insert(taken[column][row], { x = x, y = y })
  return true
end

local function on_surface(slot) return spawner.place[slot] == SURFACE or spawner.terrain[slot] ~= 0 end

---@param other any What a ray has hit.
---@return boolean
local function is_dynamic(other)
  if not fields.slots[other] then return false end
  if other.body then return other.body.type == "dynamic" end
  local field = store.fields["rigid.type"]
  return field ~= nil and field.words ~= nil and other:get("rigid.type") == field.words.dynamic
end

---@param entity brasa.Entity
---@param slot integer
---@param x number
---@param skipped table<brasa.Entity, any> Those that are no ground.
---@return number? y
---@return number? angle
local function find_ground(entity, slot, x, skipped)
  local scene, height, terrain = entity.scene, spawner.h[slot], ids.entity(spawner.terrain[slot])
  if terrain or height == 0 then
    local y, slope = scene:ground_at(x, terrain)
    return y, slope and math.atan(slope)
  end
  local other, _, y, nx, ny = scene:raycast(x, entity.y - height / 2, x, entity.y + height / 2, nil, entity)
  while other and (skipped[other] or is_dynamic(other)) do
    ---@cast other brasa.Entity
    other, _, y, nx, ny = scene:raycast(x, y + INSIDE, x, math.max(entity.y + height / 2, y + INSIDE), nil, other)
  end
  return other and y, other and math.atan2(nx, -ny)
end

---@param entity brasa.Entity
---@param slot integer
---@param generator brasa.Generator
---@return table? fields None if there is no ground there, or it is too steep.
local function pick(entity, slot, generator)
  local found = { x = entity.x + (generator:number() - 0.5) * spawner.w[slot] }
  local low, high = spawner.min_scale[slot], spawner.max_scale[slot]
  if low ~= 1 or high ~= 1 then found.scale = low + (high - low) * generator:number() end
  if not on_surface(slot) then
    found.y = entity.y + (generator:number() - 0.5) * spawner.h[slot]
    return found
  end
  local y, angle = find_ground(entity, slot, found.x, NONE)
  if not y or math.abs(angle or 0) > spawner.max_slope[slot] then return nil end
  found.y, found.angle = y - spawner.lift[slot] * (found.scale or 1), spawner.align[slot] and angle or nil
  return found
end

---Every place is found before any is filled, so that the members do not stand on each other.
---@param entity brasa.Entity
---@param slot integer
local function place(entity, slot)
  clear(entity, slot)
  local seed, places, taken, refused = spawner.seed[slot], {}, {}, 0
  local generator = random.new(seed ~= 0 and seed or random.integer(1, 2 ^ 31))
  while #places < spawner.count[slot] and refused < PATIENCE do
    local found = pick(entity, slot, generator)
    local free = found and claim(taken, spawner.spacing[slot], found.x, found.y)
    places[#places + 1], refused = free and found or nil, free and 0 or refused + 1
  end
  local placed, seats = {}, {}
  spawner.members[slot], spawner.seats[slot], spawner.placed[slot] = placed, seats, signature(slot)
  for index, given in ipairs(places) do
    placed[index] = entities.create(getmetatable(entity).stage, spawner.kind[slot], given)
    seats[index] = given.y
    entities.set_up(placed[index])
  end
end

---Puts the members that have stayed at their height on the ground as it is now.
---@param entity brasa.Entity
---@param slot integer
local function reseat(entity, slot)
  local placed, seats, own = spawner.members[slot] or NONE, spawner.seats[slot] or NONE, {}
  local is_scaled = spawner.min_scale[slot] ~= 1 or spawner.max_scale[slot] ~= 1
  for _, member in ipairs(placed) do
    if fields.slots[member] then own[member] = true end
  end
  for index, member in ipairs(placed) do
    if fields.slots[member] and member.y == seats[index] then
      local y, angle = find_ground(entity, slot, member.x, own)
      seats[index] = y and y - spawner.lift[slot] * (is_scaled and member.scale or 1) or member.y
      member.y, member.angle = seats[index], spawner.align[slot] and angle or member.angle
    end
  end
end

---@class brasa.Stage
---@field ground_edits_followed? integer

---@param scene brasa.Scene
local function follow_ground(_, _, scene)
  local stage = stages.of(scene)
  if stage.ground_edits == stage.ground_edits_followed then return end
  stage.ground_edits_followed = stage.ground_edits
  for entity, slot in scene:query("spawner"):each() do
    if on_surface(slot) then reseat(entity, slot) end
  end
end

---The ground may be made later in the same file, or by a system, so those that stand on it wait for the next tick.
local function follow(entity, slot)
  if spawner.placed[slot] == signature(slot) then return end
  (on_surface(slot) and clear or place)(entity, slot)
end

local function validate(values)
  if values.count > 0 or values.kind ~= "" then entities.registry:get(values.kind) end
  if values.count > types.ENTITY_LIMIT then
    mistake.wrong("'spawner.count'", "at most " .. types.ENTITY_LIMIT, values.count)
  end
  mistake.expect("'spawner.seats'", "table", values.seats or NONE)
  mistake.expect("'spawner.members'", "table", values.members or NONE)
  if values.place > SURFACE then mistake.wrong("'spawner.place'", '"area" or "surface"', values.place) end
end

local shorthands = { size = { "w", "h" }, scales = { "min_scale", "max_scale" }, of = "kind" }
for _, name in ipairs(SETTINGS) do
  shorthands[name] = name ~= "kind" and name or nil
end

---@type brasa.Plugin
return {
  components = {
    spawner = {
      kind = "string",
      count = "u32",
      w = "f64",
      h = "f64",
      spacing = "f64",
      seed = "u32",
      place = "u8",
      lift = "f64",
      align = "bool",
      terrain = "entity",
      max_slope = "f64",
      min_scale = "f64",
      max_scale = "f64",
      members = "any",
      seats = "any",
      placed = "string",
    },
  },
  recipes = { spawner = { components = { "spawner" } } },
  systems = {
    {
      name = "spawners",
      group = "setup",
      after = "startup",
      update = function(_, _, scene)
        for entity, slot in scene:query("spawner"):each() do
          if spawner.placed[slot] == "" then place(entity, slot) end
        end
      end,
    },
    { name = "spawners_on_ground", group = "fixed", after = "terrain", before = "physics", update = follow_ground },
  },
  config = {
    defaults = { spawner = { max_slope = math.pi / 2, min_scale = 1, max_scale = 1 } },
    enums = { spawner = { place = { area = AREA, surface = SURFACE } } },
    shorthands = { spawner = shorthands },
    validations = { spawner = validate },
    hooks = { spawner = { add = follow, change = follow, remove = clear } },
  },
}
