-- The plugin "orbit_camera".

local camera = require("brasa.camera")
local components = require("brasa.components")
local ids = require("brasa.entities.ids")
local input = require("brasa.input")
local ranges = require("brasa.plugin.ranges")
local rigs = require("brasa.camera_rigs")

local own, min, max = components.handle("orbit_camera"), math.min, math.max

---This close to the centre, in screen pixels, the pointer's direction means little.
local HUB = 8

local validations = ranges {
  { 1e-6, 1e6, "zoom", "min_zoom", "max_zoom" },
  { 0, 100, "smoothing", "coasting" },
  { 0.1, 10, "zoom_step" },
  { -1e9, 1e9, "angle" },
  ["min_zoom max_zoom"] = function(low, high) return low > high and "'min_zoom' is above 'max_zoom'" or nil end,
}

local function limited(slot, zoom) return (min(max(zoom, own.min_zoom[slot]), own.max_zoom[slot])) end

local function centre(rig, slot)
  local target = ids.entity(own.target[slot])
  if not target then return end
  rig.x, rig.y = target.x, target.y
end

local function attach(rig, slot)
  centre(rig, slot)
  rig.scene.camera:follow(rig, { angle = own.angle[slot], zoom = limited(slot, own.zoom[slot]) })
end

---The angle by which a drag has gone round the middle of the view in this tick.
local function dragged(view, dx, dy)
  local left, top, width, height = camera.viewport(camera.state_of(view))
  local x, y = input.pointer()
  x, y = x - left - width / 2, y - top - height / 2
  local from_x, from_y = x - dx, y - dy
  if min(x * x + y * y, from_x * from_x + from_y * from_y) < HUB * HUB then return 0 end
  return (math.atan2(from_x * y - from_y * x, from_x * x + from_y * y))
end

local function orbit(rig, slot, dt)
  local view, dx, dy = rig.scene.camera, input.drag()
  local touched = input.touch_count() > 0 and select(3, input.touch(1)) ~= "up"
  if dx and (touched or dx ~= 0 or dy ~= 0) then
    own.spin[slot] = -dragged(view, dx, dy) / dt
  else
    own.spin[slot] = touched and 0 or own.spin[slot] * (1 - camera.share(own.coasting[slot], dt))
  end
  own.angle[slot] = own.angle[slot] + own.spin[slot] * dt
  local _, notches = input.wheel()
  own.zoom[slot] = limited(slot, own.zoom[slot] * own.zoom_step[slot] ^ -notches * (input.pinch() or 1))
  centre(rig, slot)
  view.angle = own.angle[slot]
  view.zoom = view.zoom * (own.zoom[slot] / view.zoom) ^ camera.share(own.smoothing[slot], dt)
end

---@type brasa.Plugin
return {
  components = {
    orbit_camera = {
      target = "entity",
      angle = "f64",
      spin = "f64",
      coasting = "f64",
      zoom = "f64",
      min_zoom = "f64",
      max_zoom = "f64",
      zoom_step = "f64",
      smoothing = "f64",
    },
  },
  recipes = { orbit_camera = { components = { "orbit_camera" } } },
  systems = {
    {
      name = "orbit_camera",
      after = { "timers", "transforms" },
      before = "cameras",
      update = function(_, dt, scene)
        for rig, slot in scene:query("orbit_camera"):each() do
          if scene.camera.target == rig then orbit(rig, slot, dt) end
        end
      end,
    },
  },
  config = {
    defaults = {
      orbit_camera = { zoom = 1, min_zoom = 0.25, max_zoom = 4, zoom_step = 1.2, smoothing = 0.08, coasting = 0.2 },
    },
    validations = { orbit_camera = validations },
    hooks = { orbit_camera = { add = attach, change = centre, remove = rigs.release } },
  },
}
