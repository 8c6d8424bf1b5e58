-- The plugin "fog".

local color = require("brasa.color")
local components = require("brasa.components")
local gfx = require("brasa.gfx")
local new_noise = require("brasa.sky.noise")
local ranges = require("brasa.plugin.ranges")
local render = require("brasa.host.render")
local shaders = require("brasa.shaders")

local fog = components.handle("fog")
local LINEAR, EXPONENTIAL, HEIGHT, DISTANCE = 0, 1, 0, 1
local FAR = 1e8

local validations = ranges {
  { 0, 1, "mode", "by", "noise" },
  { 0.01, FAR, "depth", "noise_size" },
  { -FAR, FAR, "start", "drift_x", "drift_y" },
  color = function(value) color.parts(value, "'fog.color'") end,
}

---@param entity brasa.Entity
---@param slot integer
---@param noise brasa.Image
---@param time number
local function draw(entity, slot, noise, time)
  local shader, centre = shaders.built_in("sky/fog"), entity.scene:entity(fog.center[slot])
  local by_height, start, depth = fog.by[slot] == HEIGHT, fog.start[slot], fog.depth[slot]
  local origin = not by_height and centre or entity
  shader:set("by_height", by_height)
  shader:set("exponential", fog.mode[slot] == EXPONENTIAL)
  shader:set("around_camera", not centre)
  shader:set("origin", origin.x, origin.y)
  shader:set("drift", fog.drift_x[slot] * time, fog.drift_y[slot] * time)
  shader:set("start", start)
  shader:set("depth", depth)
  shader:set("unevenness", fog.noise[slot])
  shader:set("noise_size", fog.noise_size[slot])
  shader:set("noise", noise)
  render.reset_pen(entity.layer)
  if by_height then gfx.clip(-FAR, entity.y + start - depth * fog.noise[slot] / 2 - 1, 2 * FAR, FAR) end
  gfx.color(fog.color[slot], entity.opacity)
  gfx.use_shader(shader)
  gfx.cover()
end

---@type brasa.Plugin
return {
  components = {
    fog = {
      color = "any",
      mode = "u8",
      by = "u8",
      start = "f64",
      depth = "f64",
      center = "entity",
      noise = "f64",
      noise_size = "f64",
      drift_x = "f64",
      drift_y = "f64",
    },
  },
  recipes = { fog = { components = { "fog" }, layer = "world_front" } },
  systems = {
    {
      name = "draw_fog",
      group = "draw",
      after = "draw_entities",
      covered = true,
      update = function(self, _, scene)
        self.noise = self.noise or new_noise()
        for entity, slot in scene:query("fog"):each() do
          if entity.visible then draw(entity, slot, self.noise, render.time()) end
        end
      end,
    },
  },
  config = {
    enums = {
      fog = { mode = { linear = LINEAR, exponential = EXPONENTIAL }, by = { height = HEIGHT, distance = DISTANCE } },
    },
    shorthands = { fog = { drift = { "drift_x", "drift_y" } } },
    defaults = { fog = { color = "#c8d2dccc", depth = 120, noise = 0.6, noise_size = 100, drift_x = 8 } },
    validations = { fog = validations },
  },
}
