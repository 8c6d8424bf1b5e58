-- What a scene that carries on shows and plays besides its entities: its cameras, the music and the status.

local carried = require("brasa.save.carried")
local loading = require("brasa.loading")
local session = require("brasa.audio.session")
local stages = require("brasa.scenes.stages")
local status = require("brasa.status")

---@class brasa.Stage
---@field first_framing? table[] The fields of each camera as its scene's `enter` left them.

---@class brasa.save.carried_stage
local carried_stage = {}

local FRAMING = { "smoothing", "dead_zone", "bounds", "viewport", "background" }

---@param camera brasa.Camera
---@return table
local function framing_of(camera)
  local framing = {}
  for _, name in ipairs(FRAMING) do
    framing[name] = loading.copy(camera[name])
  end
  return framing
end

---Call it when a scene's `enter` has returned. What the game leaves as that set it follows an update.
---@param stage brasa.Stage
function carried_stage.note(stage)
  stage.first_framing = {}
  for index, state in ipairs(stage.cameras) do
    stage.first_framing[index] = framing_of(state.face)
  end
end

local function is_same(first, second)
  if type(first) ~= "table" or type(second) ~= "table" then return first == second end
  for _, fields in ipairs { first, second } do
    for key in pairs(fields) do
      if first[key] ~= second[key] then return false end
    end
  end
  return true
end

carried.add {
  name = "cameras",
  of = "scene",
  save = function(scene)
    local stage = stages.of(scene)
    local views = { entered_with = #(stage.first_framing or stage.cameras) }
    for index, state in ipairs(stage.cameras) do
      local camera, first, changed = state.face, (stage.first_framing or {})[index], {}
      for _, name in ipairs(FRAMING) do
        if not first or not is_same(first[name], camera[name]) then changed[name] = { camera[name] } end
      end
      views[index] = { x = camera.x, y = camera.y, zoom = camera.zoom, angle = camera.angle, target = camera.target }
      views[index].changed = changed
    end
    return views
  end,
  restore = function(scene, views)
    local stage = stages.of(scene)
    for index = math.min(#stage.cameras, views.entered_with), #views + 1, -1 do
      table.remove(stage.cameras, index)
    end
    for index, view in ipairs(views) do
      local camera = stage.cameras[index].face
      for name, box in pairs(view.changed) do
        camera[name] = box[1]
      end
      camera:follow(view.target, { zoom = view.zoom, angle = view.angle })
      camera:teleport(view.x, view.y)
    end
  end,
}

-- A track that a scene's field names follows that field. Any other was started by the game, perhaps in an earlier scene.
carried.add {
  name = "music",
  of = "scene",
  save = function()
    local track = session.track
    if not track or track.of_scene then return nil end
    local voice, path = require("brasa.audio").current_music()
    return { path = path, options = voice and track.options }
  end,
  restore = function(_, music)
    local audio = require("brasa.audio")
    if not music.path then return audio.stop_music() end
    music.options.start = nil
    pcall(audio.music, music.path, music.options) -- an update may have removed its file
  end,
}

carried.add {
  name = "status",
  of = "scene",
  save = function(scene)
    local is_set = scene == stages.top.scene and status.current ~= (scene.status or "playing")
    return is_set and status.current or nil
  end,
  restore = function(_, name) status.set(name) end,
}

return carried_stage
