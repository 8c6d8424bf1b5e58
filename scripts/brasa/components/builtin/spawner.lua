-- The plugin "spawner": a group of entities placed at random in a rectangle, or on the ground under it.

local components = require("brasa.components")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local mistake = require("brasa.mistake")
local random = require("brasa.random")
local types = require("brasa.host.types")

local spawner = components.handle("spawner")
local AREA, SURFACE, NONE = 0, 1, {}
local SETTINGS = { "kind", "count", "w", "h", "spacing", "seed", "place", "lift", "align" }

---How many places may be refused in a row before the area counts as full.
local PATIENCE = 200

local function clear(_, slot)
  local placed = spawner.members[slot]
  spawner.members[slot], spawner.placed[slot] = false, ""
  for _, entity in ipairs(placed or NONE) do
    if fields.slots[entity] then entities.remove(entity, fields.slots[entity]) end
  end
end

local function signature(slot)
  local words = { entities.at(slot).x, entities.at(slot).y }
  for _, name in ipairs(SETTINGS) do
    words[#words + 1] = tostring(spawner[name][slot])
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

---@param entity brasa.Entity
---@param slot integer
---@param generator brasa.Generator
---@return table? fields None if there is no ground there.
local function pick(entity, slot, generator)
  local x, height = entity.x + (generator:number() - 0.5) * spawner.w[slot], spawner.h[slot]
  if spawner.place[slot] == AREA then return { x = x, y = entity.y + (generator:number() - 0.5) * height } end
  local other, _, y, nx, ny = entity.scene:raycast(x, entity.y - height / 2, x, entity.y + height / 2, nil, entity)
  if not other then return nil end
  return { x = x, y = y - spawner.lift[slot], angle = spawner.align[slot] and math.atan2(nx, -ny) or nil }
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
  local placed = {}
  spawner.members[slot], spawner.placed[slot] = placed, signature(slot)
  for index, given in ipairs(places) do
    placed[index] = entities.create(getmetatable(entity).stage, spawner.kind[slot], given)
    entities.set_up(placed[index])
  end
end

---The ground may be made later in the same file, or by a system, so those that stand on it wait for the next tick.
local function follow(entity, slot)
  if spawner.placed[slot] == signature(slot) then return end
  (spawner.place[slot] == AREA and place or clear)(entity, slot)
end

local function validate(values)
  if values.count > 0 or values.kind ~= "" then entities.registry:get(values.kind) end
  if values.count > types.ENTITY_LIMIT then
    mistake.wrong("'spawner.count'", "at most " .. types.ENTITY_LIMIT, values.count)
  end
  if values.place > SURFACE then mistake.wrong("'spawner.place'", '"area" or "surface"', values.place) end
  if values.place == SURFACE and values.h <= 0 then return "it needs a height 'h' in which to look for the surface" end
end

local shorthands = { size = { "w", "h" }, of = "kind" }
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
      members = "any",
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
  },
  config = {
    enums = { spawner = { place = { area = AREA, surface = SURFACE } } },
    shorthands = { spawner = shorthands },
    validations = { spawner = validate },
    hooks = { spawner = { add = follow, change = follow, remove = clear } },
  },
}
