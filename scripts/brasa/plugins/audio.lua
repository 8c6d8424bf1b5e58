-- Moves sound on with the ticks, and plays the music that scenes name.

local schedule = require("brasa.schedule")
local session = require("brasa.audio.session")
local stages = require("brasa.scenes.stages")

jit.off(true, true) -- this runs once a tick, so compiling it would only make frames uneven

---@class brasa.Scene
---@field music? string|table|false Its track: a path, or `{ path = ... }` with the options of `audio.music`, or `false` for silence.

---Seconds in which a scene's track fades out when the next scene names none.
local PARTING_FADE = 0.25

---What the topmost scene that says anything of music says.
---@return string|table|false|nil
local function wanted_music()
  for index = #stages.stack, 1, -1 do
    local music = stages.stack[index].scene.music
    if music ~= nil then return music end
  end
  return nil
end

---@param music string|table|false|nil
local function change_music(music)
  local audio = require("brasa.audio")
  if not music then
    if music == false or (session.track and session.track.of_scene) then audio.stop_music(PARTING_FADE) end
    return
  end
  local path, options = require("brasa.audio.options").of_cue("the scene field 'music'", music)
  if path == session.scene_track and audio.current_music() and session.track.of_scene then options.start = nil end
  audio.music(path, options)
  session.track.of_scene = true
end

---Acts only on a change, so that a track which the game starts by itself is left alone.
---@param afresh? boolean
local function follow_scenes(afresh)
  local music = wanted_music()
  local path, volume = music, nil
  if type(music) == "table" then
    path, volume = music.path or music, music.volume
  end
  if afresh or path ~= session.scene_track or volume ~= session.scene_volume then
    change_music(music)
    session.scene_track, session.scene_volume = path, volume
  end
end

schedule.add {
  name = "audio",
  group = "simulation",
  after = "cameras",
  enter = function(_, scene) follow_scenes(scene.music ~= nil) end,
  update = function(_, dt)
    follow_scenes()
    if session.tick then session.tick(dt) end
  end,
  exit = function(_, scene)
    if session.tick then require("brasa.audio.sources").leave(stages.of(scene)) end
  end,
  destroy = session.reset,
}

---@type brasa.Manifest
return { module = "brasa.components.builtin.sound", components = { "sound" } }
