-- A scene's cameras, and rendering its world through them.

local camera = require("brasa.camera")
local mistake = require("brasa.mistake")
local render = require("brasa.host.render")
local scenes = require("brasa.scenes")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")

jit.off(true, true) -- this runs once a tick, so compiling it would only make frames uneven

---@class brasa.cameras
local cameras = {}

---@class brasa.Stage
---@field cameras brasa.CameraState[] The main one first.

---@class brasa.CameraState
---@field face brasa.Camera The game's side.

---@class brasa.Scene
---@field camera brasa.Camera Its main camera, which cannot be replaced. In a definition, a table of values for that camera's fields.
---@field parallax? table<brasa.Layer, number|number[]> For a layer, the share of the camera's movement that it follows, or `{ x, y }`.
local Scene = scenes.Scene

local CAMERA_LIMIT = 64

---Adds another view of the world, drawn over those before it, for a split screen or a minimap.
---@param options? table Values for its fields, such as `viewport` and `zoom`.
---@return brasa.Camera
function Scene:add_camera(options)
  local list = stages.of(self).cameras
  if #list == CAMERA_LIMIT then mistake.raise("a scene cannot have more than %d cameras", CAMERA_LIMIT) end
  local added, state = camera.new(options)
  state.face = added
  table.insert(list, state)
  return added
end

---Removes a camera that `add_camera` made.
---@param removed brasa.Camera
function Scene:remove_camera(removed)
  local list = stages.of(self).cameras
  for index = #list, 2, -1 do
    if list[index] == camera.state_of(removed) then table.remove(list, index) end
  end
end

---Shows at once what a scene's `enter` did to its cameras.
---@param stage brasa.Stage
local function cut_before_first_tick(stage)
  for _, state in ipairs(stage.cameras) do
    if stage.ticks == 0 then camera.cut(state) end
  end
end

---Call it before the scene draws.
---@param stage brasa.Stage
function cameras.begin_pass(stage)
  cut_before_first_tick(stage)
  render.expect_camera(stage.cameras[1].zoom, stage.cameras[1].angle)
end

---Renders what the scene has drawn on the world's layers.
---@param stage brasa.Stage
function cameras.render(stage)
  local parallax = stage.scene.parallax
  if parallax then
    mistake.expect("scene field 'parallax'", "table", parallax)
    for layer, share in pairs(parallax) do
      local each_axis = type(share) == "table"
      render.parallax(
        layer,
        each_axis and share[1] or share --[[@as number]],
        each_axis and share[2] or share --[[@as number]]
      )
    end
  end
  for _, state in ipairs(stage.cameras) do
    local x, y, zoom, angle = camera.view(state)
    local left, top, width, height = camera.viewport(state)
    render.world(x, y, zoom, angle, left, top, width, height, state.background or "#0000")
  end
end

schedule.add {
  name = "begin_cameras",
  group = "setup",
  enter = function(_, scene)
    stages.of(scene).cameras = {}
    getmetatable(scene).camera = Scene.add_camera(scene, stages.of(scene).definition.camera)
  end,
  update = function(_, _, scene)
    local stage = stages.of(scene)
    for _, state in ipairs(stage.cameras) do
      (stage.ticks == 1 and camera.cut or camera.remember)(state)
    end
  end,
}

schedule.add {
  name = "cameras",
  group = "simulation",
  after = "timers",
  update = function(_, dt, scene)
    for _, state in ipairs(stages.of(scene).cameras) do
      camera.update(state, dt)
    end
  end,
}

return cameras
