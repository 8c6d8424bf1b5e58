-- The plugin "player".

local components = require("brasa.components")
local platformer = require("brasa.player.platformer")
local ranges = require("brasa.plugin.ranges")
local steering = require("brasa.player.steering")

local top_down = components.handle("top_down")

local function walk(entity, slot, dt)
  local x, y = steering.wish(top_down, slot)
  local moving, speed = x ~= 0 or y ~= 0, top_down.speed[slot]
  if moving then top_down.heading[slot] = math.atan2(y, x) end
  steering.approach(entity, x * speed, y * speed, (moving and top_down.acceleration or top_down.braking)[slot] * dt)
end

---A controller's fields, with those that both have.
local function controller(fields)
  fields.move, fields.player, fields.wish_x, fields.wish_y = "string", "u8", "f64", "f64"
  fields.speed, fields.acceleration, fields.braking = "f64", "f64", "f64"
  return fields
end

---@type brasa.Plugin
return {
  components = {
    top_down = controller { heading = "f64" },
    platformer = controller {
      jump = "string",
      wish_jump = "bool",
      air_control = "f64",
      jump_height = "f64",
      min_jump_height = "f64",
      air_jumps = "u8",
      fall_gravity = "f64",
      max_fall = "f64",
      coyote_time = "f64",
      jump_buffer = "f64",
      swim_speed = "f64",
      state = "u8",
      facing = "i8",

      held = "bool",
      rising = "bool",
      dropping = "bool",
      risen = "f64",
      fall_speed = "f64",
      coyote_left = "f64",
      buffer_left = "f64",
      air_jumps_used = "u8",
    },
  },
  systems = {
    {
      name = "player",
      group = "fixed",
      after = "entities",
      before = "movement",
      update = function(_, dt, scene)
        for entity, slot in scene:query("top_down"):each() do
          walk(entity, slot, dt)
        end
        for entity, slot in scene:query("platformer"):each() do
          platformer.control(entity, slot, dt)
        end
      end,
    },
    {
      name = "player_states",
      group = "fixed",
      after = "contacts",
      update = function(_, _, scene)
        for entity, slot in scene:query("platformer"):each() do
          platformer.observe(entity, slot)
        end
      end,
    },
  },
  config = {
    enums = { platformer = { state = platformer.STATES } },
    defaults = {
      top_down = { move = "move", speed = 180, acceleration = 1500, braking = 1800 },
      platformer = {
        move = "move",
        jump = "jump",
        speed = 210,
        acceleration = 1800,
        braking = 2400,
        air_control = 0.65,
        jump_height = 84,
        min_jump_height = 24,
        fall_gravity = 1.5,
        max_fall = 720,
        coyote_time = 0.1,
        jump_buffer = 0.1,
        swim_speed = 140,
        facing = 1,
      },
    },
    validations = {
      top_down = ranges { { 0, 1e7, "speed", "acceleration", "braking" }, { 0, 8, "player" } },
      platformer = ranges {
        { 0, 1e7, "speed", "acceleration", "braking", "jump_height", "min_jump_height", "max_fall", "swim_speed" },
        { 0, 100, "air_control", "fall_gravity", "coyote_time", "jump_buffer" },
        { 0, 8, "player" },
      },
    },
  },
}
