-- The plugin "follow_camera".

local camera = require("brasa.camera")
local components = require("brasa.components")
local gravity_of = require("brasa.physics.gravity")
local ids = require("brasa.entities.ids")
local ranges = require("brasa.plugin.ranges")
local rigs = require("brasa.camera_rigs")

local own, poses = components.handle("follow_camera"), require("brasa.host.entities").poses()
local abs, min, max = math.abs, math.min, math.max

---Slower than this, in pixels a second, a target counts as standing still.
local STILL = 20

---Puts the rig on its target, with no sliding.
local function cut(rig, slot, target)
  own.lead_x[slot], own.lead_y[slot], own.level[slot], own.followed[slot] = 0, 0, target.y, own.target[slot]
  own.seen_x[slot], own.seen_y[slot] = target.x, target.y
  rig:teleport(target.x + own.offset_x[slot], target.y + own.offset_y[slot])
end

local function attach(rig, slot)
  local target = ids.entity(own.target[slot])
  if not target then return end
  if own.followed[slot] ~= own.target[slot] then cut(rig, slot, target) end
  if own.active[slot] then
    rig.scene.camera:follow(rig)
  else
    rigs.release(rig)
  end
end

---Moves a lead toward the side to which the target goes. It stays there when the target stops.
local function swing(lead, speed, reach, share)
  if abs(speed) > STILL then lead = lead + ((speed > 0 and reach or -reach) - lead) * share end
  return (min(max(lead, -reach), reach))
end

local function trail(rig, slot, target, dt)
  local x, y, at = target.x, target.y, target:get_slot()
  local teleported = poses[at].previous_x ~= own.seen_x[slot] or poses[at].previous_y ~= own.seen_y[slot]
  if teleported or own.followed[slot] ~= own.target[slot] then return cut(rig, slot, target) end
  own.seen_x[slot], own.seen_y[slot] = x, y

  local swung = camera.share(own.look_time[slot], dt)
  own.lead_x[slot] = swing(own.lead_x[slot], target.vx, own.look_ahead[slot], swung)
  own.lead_y[slot] = swing(own.lead_y[slot], target.vy, own.look_ahead_y[slot], swung)
  -- A jump does not move the view until it lands, or rises past the slack.
  local airborne = gravity_of(rig.scene) > 0 and target.body and not target.on_floor
  own.level[slot] = airborne and min(max(own.level[slot], y), y + own.slack[slot]) or y

  local share = camera.share(own.smoothing[slot], dt)
  rig.x = rig.x + (x + own.offset_x[slot] + own.lead_x[slot] - rig.x) * share
  rig.y = rig.y + (own.level[slot] + own.offset_y[slot] + own.lead_y[slot] - rig.y) * share
end

---@type brasa.Plugin
return {
  components = {
    follow_camera = {
      target = "entity",
      active = "bool",
      smoothing = "f64",
      look_ahead = "f64",
      look_ahead_y = "f64",
      look_time = "f64",
      slack = "f64",
      offset_x = "f64",
      offset_y = "f64",

      followed = "entity",
      lead_x = "f64",
      lead_y = "f64",
      level = "f64",
      seen_x = "f64",
      seen_y = "f64",
    },
  },
  recipes = { follow_camera = { components = { "follow_camera" } } },
  systems = {
    {
      name = "follow_camera",
      after = { "timers", "transforms" },
      before = "cameras",
      update = function(_, dt, scene)
        for rig, slot in scene:query("follow_camera"):each() do
          local target = ids.entity(own.target[slot])
          if target then trail(rig, slot, target, dt) end
        end
      end,
    },
  },
  config = {
    shorthands = { follow_camera = { offset = { "offset_x", "offset_y" } } },
    defaults = { follow_camera = { active = true, smoothing = 0.15, look_ahead = 90, look_time = 0.6, slack = 100 } },
    validations = {
      follow_camera = ranges {
        { 0, 1e7, "smoothing", "look_ahead", "look_ahead_y", "look_time", "slack" },
        { -1e7, 1e7, "offset_x", "offset_y" },
      },
    },
    hooks = { follow_camera = { add = attach, change = attach, remove = rigs.release } },
  },
}
