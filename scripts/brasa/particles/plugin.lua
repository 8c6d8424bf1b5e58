-- The plugin "particles".

local emitters = require("brasa.particles.emitters")
local mistake = require("brasa.mistake")
local ramps = require("brasa.plugin.ramps")
local ranges = require("brasa.plugin.ranges")
local sprites = require("brasa.sprites")
local types = require("brasa.host.types")

local fields = {
  sizes = "any",
  colors = "any",
  sprite = "any",
  layer = "string",
  blend = "string",
  warm_up = "f64",
  once = "bool",
  count = { type = "u32", get = emitters.count },
}
for name, kind in pairs(emitters.EMISSION) do
  fields[name] = kind
end

---In particles times seconds, all of which one tick has to work through.
local LONGEST_WARM_UP = 1e7

local function check_name(enum, name)
  if not enum.values[name] then mistake.unknown(enum.noun, name, enum.names) end
end

local validations = ranges {
  { 0, 1e8, "rate", "interval", "duration", "w", "h", "drag", "spread" },
  { 0, types.PARTICLE_LIMIT, "limit", "burst" },
  { 0.001, 1000, "life_min", "life_max" },
  { -1e8, 1e8, "speed_min", "speed_max", "direction", "gravity_x", "gravity_y", "radial", "swirl" },
  { -1000, 1000, "inherit", "spin_min", "spin_max" },
  { 0, 60, "warm_up", "stretch" },
  { 0, 1, "variation" },
  { 0, 3, "shape" },
  { 0, 2, "look" },
  layer = function(name) check_name(types.enums.Layer, name) end,
  blend = function(name) check_name(types.enums.Blend, name) end,
  sprite = function(sprite) return not sprite or sprites.image(sprite) end,
  ["limit warm_up"] = function(limit, warm_up)
    if limit * warm_up <= LONGEST_WARM_UP then return nil end
    return ("'limit' times 'warm_up' must be at most %d"):format(LONGEST_WARM_UP)
  end,
}

---@type brasa.Plugin
return {
  components = { emitter = fields },
  recipes = {
    emitter = { components = { "emitter" } },
    burst = { overrides = { ["emitter.rate"] = 0, ["emitter.burst"] = 30, ["emitter.once"] = true } },
  },
  systems = {
    {
      name = "particles",
      after = { "timers", "transforms", "tweens" },
      update = function(_, dt, scene) emitters.update(scene, dt) end,
      exit = function(_, scene) emitters.finish(scene) end,
    },
    {
      name = "draw_particles",
      group = "draw",
      after = "draw_entities",
      covered = true,
      update = function(_, _, scene) emitters.draw(scene) end,
    },
  },
  config = {
    enums = {
      emitter = { shape = { point = 0, disc = 1, ring = 2, box = 3 }, look = { soft = 0, disc = 1, square = 2 } },
    },
    adapters = {
      emitter = { sizes = ramps.of_sizes("emitter", "sizes"), colors = ramps.of_colors("emitter", "colors") },
    },
    shorthands = {
      emitter = {
        area = { "w", "h" },
        life = { "life_min", "life_max" },
        speed = { "speed_min", "speed_max" },
        spin = { "spin_min", "spin_max" },
        gravity = { "gravity_x", "gravity_y" },
      },
    },
    defaults = {
      emitter = {
        active = true,
        rate = 30,
        limit = 10000,
        area = 32,
        life = { 0.6, 1 },
        speed = { 30, 60 },
        direction = -math.pi / 2,
        spread = 2 * math.pi,
        sizes = {},
        colors = { "#fff", "#fff0" },
        layer = "particle",
        blend = "alpha",
      },
    },
    validations = { emitter = validations },
    hooks = { emitter = { add = emitters.add, change = emitters.change, remove = emitters.remove } },
  },
}
