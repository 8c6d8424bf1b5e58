-- The plugin "rigid". Its bodies move within the system "physics".

local components = require("brasa.components")
local forces = require("brasa.rigid.forces")
local gfx = require("brasa.gfx")
local host = require("brasa.host.rigid")
local joints = require("brasa.rigid.joints")
local ranges = require("brasa.plugin.ranges")
local render = require("brasa.host.render")
local shapes = require("brasa.rigid.shapes")
local stages = require("brasa.scenes.stages")
local timing = require("brasa.timing")

local rigid, swept_mass = components.handle("rigid"), components.handle("swept_mass")

---A component's fields, with those in `names` as numbers.
local function with_numbers(names, fields)
  for name in names:gmatch("%S+") do
    fields[name] = "f64"
  end
  return fields
end

local function weigh(_, slot) host.set_swept_mass(slot, swept_mass.value[slot]) end

---@param scene brasa.Scene
local function hand_over(_, _, scene)
  local spin, slots, count = rigid.spin, scene:query("rigid"):slots()
  for index = 1, count do
    host.set_spin(slots[index], spin[slots[index]])
  end
  local world = stages.of(scene).world
  for entity, slot in scene:query("joint"):each() do
    joints.apply(world, entity, slot)
  end
end

---@param scene brasa.Scene
local function take_results(_, _, scene)
  local spin, slots, count = rigid.spin, scene:query("rigid"):slots()
  for index = 1, count do
    spin[slots[index]] = host.spin(slots[index])
  end
  for entity, slot in scene:query("joint"):each() do
    joints.break_if_overloaded(entity, slot)
  end
end

---@type brasa.Plugin
return {
  components = {
    rigid = with_numbers("w h radius density mass friction bounce gravity_scale damping spin_damping spin", {
      type = "u8",
      points = "any",
      fixed_rotation = "bool",
      sensor = "bool",
      group = "string",
      mask = "any",
      ignore = "any",
      asleep = { type = "bool", get = function(slot) return host.is_asleep(slot) end },
    }),
    swept_mass = { value = "f64" },
    joint = with_numbers("a_x a_y b_x b_y length frequency damping min max motor_speed motor_torque strength", {
      type = "u8",
      a = "entity",
      b = "entity",
      collide = "bool",
      force = { type = "f64", get = function(slot) return host.joint_force(slot) end },
    }),
    joint_fastening = with_numbers(
      "x y a_x a_y b_x b_y angle axis length",
      { type = "u8", a = "entity", b = "entity" }
    ),
  },
  recipes = {
    rigid = {
      components = { "rigid" },
      draw = function(self)
        if self.sprite then return self:draw_sprite() end
        gfx.color(self.tint)
        forces.fill(self)
      end,
    },
    joint = { components = { "joint" } },
  },
  systems = {
    {
      name = "rigid",
      group = "fixed",
      after = "movement",
      before = "physics",
      update = hand_over,
      exit = function(_, scene) host.finish(stages.of(scene).world) end,
    },
    { name = "rigid_results", group = "fixed", after = "physics", before = "contacts", update = take_results },
    {
      name = "draw_rigid",
      group = "draw",
      after = "draw_bodies",
      covered = true,
      update = function(_, _, scene)
        if not scene.show_bodies then return end
        render.reset_pen("world_ui")
        host.draw(stages.of(scene).world, 1 / scene.camera.zoom, timing.lag)
      end,
    },
  },
  config = {
    defaults = {
      rigid = { type = 1, w = 16, h = 16, density = 1, friction = 0.6, gravity_scale = 1, group = "default" },
      joint = { type = 1, frequency = 2, damping = 0.3, min = -1e9, max = 1e9 },
    },
    enums = { rigid = { type = shapes.TYPES }, joint = { type = joints.TYPES } },
    shorthands = { rigid = { size = { "w", "h" } }, joint = { limits = { "min", "max" } } },
    adapters = {
      rigid = { points = shapes.list("points"), mask = shapes.list("mask"), ignore = shapes.list("ignore") },
    },
    validations = {
      rigid = shapes.validations,
      joint = joints.validations,
      swept_mass = ranges { { 0, 1e15, "value" } },
    },
    hooks = {
      rigid = { add = shapes.apply, change = shapes.apply, remove = function(_, slot) host.remove_body(slot) end },
      joint = { remove = function(_, slot) host.remove_joint(slot) end },
      swept_mass = { add = weigh, change = weigh, remove = function(_, slot) host.set_swept_mass(slot, 0) end },
    },
  },
}
