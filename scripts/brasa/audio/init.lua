-- The module brasa.audio.

local Voice = require("brasa.audio.voice")
local assets = require("brasa.assets")
local background = require("brasa.host.background")
local checks = require("brasa.audio.options")
local host = require("brasa.host.audio")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local preferences = require("brasa.preferences")
local session = require("brasa.audio.session")
local sources = require("brasa.audio.sources")
local stages = require("brasa.scenes.stages")
local timing = require("brasa.timing")
local types = require("brasa.host.types")

---Sound effects and music.
---@class brasa.audio
local audio = {}

---@alias brasa.Sound brasa.host.Sound

---What `audio.play` takes.
---@class brasa.SoundOptions
---@field volume? number From 0 to 1; 1 by default.
---@field pan? number From left, -1, to right, 1.
---@field pitch? number Its speed, from 1/16 to 16: 2 is an octave higher.
---@field loop? boolean Whether it repeats until it is stopped or its scene ends.
---@field start? number Seconds into the sound at which to begin.
---@field fade? number Seconds over which it rises from silence.
---@field priority? number When all voices are busy, lower ones give way first; 0 by default.
---@field limit? integer At most so many voices of this sound play at once; the oldest gives way.
---@field at? { x: number, y: number } An entity or point that it follows, which sets its pan and fall-off.
---@field near? number The distance within which it has its full volume; a quarter of `far` by default.
---@field far? number The distance at which it falls silent; the view's width by default.

---What `audio.music` takes.
---@class brasa.MusicOptions
---@field volume? number From 0 to 1; 1 by default.
---@field pitch? number Its speed, from 1/16 to 16.
---@field loop? boolean True by default.
---@field loop_start? number Seconds into the track to which it goes back; by default what its tags say, or 0.
---@field loop_end? number Seconds at which it goes back; by default what its tags say, or its end.
---@field start? number Seconds into the track at which to begin.
---@field fade? number Seconds over which it rises and the track before it falls.

local BUSES, Sound = types.enums.Bus, types.classes.Sound
local SHORTEST_LOOP, SYNTH_LIMIT = 0.05, 1024

---@param bus brasa.Bus
---@return string
local function preference_for(bus)
  if not BUSES.values[bus] then mistake.unknown("volume", bus, BUSES.names) end
  return bus == "master" and "master_volume" or bus == "music" and "music_volume" or "effects_volume"
end

---The "master", "music" or "effects" volume, from 0 to 1.
---@param bus brasa.Bus
---@return number
function audio.volume(bus)
  local volume = preferences.get(preference_for(bus))
  return type(volume) == "number" and volume >= 0 and volume <= 1 and volume or 1
end

---Sets the "master", "music" or "effects" volume, from 0 to 1. It applies at once, and is kept for the next start.
---@param bus brasa.Bus
---@param volume number
function audio.set_volume(bus, volume)
  mistake.expect("argument 'volume' of audio.set_volume", "number", volume)
  preferences.set(preference_for(bus), math.max(0, math.min(volume, 1)))
end

local function tick(dt)
  host.set_bus_volume("master", audio.volume("master"))
  host.set_bus_volume("music", audio.volume("music"))
  host.set_bus_volume("effects", audio.volume("effects"))
  host.set_suspended(background.is_hidden())
  sources.update()
  -- Sound keeps to real time, and at a time scale of 2 a tick is half as much of that.
  host.advance(dt / timing.scale)
end

---@param sound brasa.Sound
---@param name string
---@return brasa.Sound
local function adopt(sound, name)
  session.tick, session.names[sound] = tick, name
  return sound
end

local load_effect = assets.define {
  name = "sound",
  load = function(path) return adopt(host.load(path), path) end,
  reload = host.reload,
}

local load_track = assets.define {
  name = "music",
  load = function(path) return adopt(host.load(path, true), path) end,
  reload = host.reload,
}

---Decodes an effect now, so that its first `play` need not. Loading it again gives the same sound.
---@param path string
---@return brasa.Sound
function audio.load(path) return (load_effect(path)) end

---A placeholder effect: a "laser", "coin", "hit" or "jump". Each seed gives another, and always the same one.
---@param preset brasa.Preset
---@param seed? integer 1 by default.
---@return brasa.Sound
function audio.synth(preset, seed)
  if seed == nil then seed = 1 end
  local by_seed = session.synthesised[preset] or {}
  if not by_seed[seed] then
    if session.synth_count == SYNTH_LIMIT then
      mistake.raise("cannot synthesise another sound: the limit is %d, so use fewer seeds", SYNTH_LIMIT)
    end
    by_seed[seed] = adopt(host.synth(preset, seed), preset)
    session.synthesised[preset], session.synth_count = by_seed, session.synth_count + 1
  end
  return by_seed[seed]
end

---@param sound brasa.Sound
---@param options brasa.SoundOptions|brasa.MusicOptions
---@param loops boolean
---@return number voice
local function begin(sound, options, loops)
  local reach, pan = 1, options.pan or 0
  if options.at then
    reach, pan = sources.hear(options.at, options.near, options.far, stages.current)
  end
  session.tick = tick -- again, since a rewind may have gone back to before the sound was loaded
  host.set_suspended(background.is_hidden())
  if options.limit then host.make_room(sound, options.limit) end
  local voice =
    host.play(sound, options.volume, pan, options.pitch, options.start, options.fade, options.priority, reach, loops)
  local played = session.played
  if played and voice ~= 0 then played[#played + 1] = session.names[sound] end
  return voice
end

---@param sound brasa.Sound
---@param options brasa.SoundOptions
---@return brasa.Voice
local function start_effect(sound, options)
  local loops = options.loop or false
  local voice = (loading.reloading() or (session.hushed and not loops)) and 0 or begin(sound, options, loops)
  if voice ~= 0 and (loops or options.at) then sources.add(voice, loops, options) end
  return (setmetatable({ voice }, Voice))
end

---Plays an effect: a WAV, OGG, MP3 or FLAC file, or what `audio.load` or `audio.synth` gave.
---@param path string|brasa.Sound
---@param options? brasa.SoundOptions
---@return brasa.Voice
function audio.play(path, options)
  options = checks.check(options, checks.OF_EFFECTS)
  if options.limit and (options.limit < 1 or options.limit % 1 ~= 0) then
    mistake.wrong("option 'limit'", "a whole number from 1 on", options.limit)
  end
  if options.at then sources.check_place("option 'at'", options.at) end
  local sound = getmetatable(path) == Sound and path or load_effect(path --[[@as string]])
  if loading.file() then return (loading.repeatable("audio.play " .. tostring(sound), start_effect, sound, options)) end
  return (
    start_effect(sound --[[@as brasa.Sound]], options)
  )
end

---The voice of the music and its path, unless it has ended or been stopped.
---@return brasa.Voice?
---@return string? path
function audio.current_music()
  local track = session.track
  if not track or host.playback(track.voice[1]) == "stopped" or host.is_stopping(track.voice[1]) then return nil end
  return track.voice, session.names[track.sound]
end

---Ends the music, at once or after fading out.
---@param fade? number Seconds.
function audio.stop_music(fade)
  host.stop(session.track and not loading.reloading() and session.track.voice[1] or 0, fade)
end

---@param sound brasa.Sound
---@param options brasa.MusicOptions
---@return brasa.Voice
local function start_track(sound, options)
  if loading.reloading() then return setmetatable({ 0 }, Voice) end
  local voice = audio.current_music()
  if voice and session.track.sound == sound and not options.start then
    voice:resume()
    voice:set_volume(options.volume or 1, options.fade)
    voice:set_pitch(options.pitch or 1)
  else
    audio.stop_music(options.fade)
    voice = setmetatable({ begin(sound, options, options.loop ~= false) }, Voice)
  end
  host.set_loop(voice[1], options.loop ~= false, options.loop_start or -1, options.loop_end or -1)
  session.track = { voice = voice, sound = sound, options = loading.copy(options) }
  return voice
end

---Streams a track in place of the current one. If it is the current one it plays on, unless `start` is given.
---@param path string
---@param options? brasa.MusicOptions
---@return brasa.Voice
function audio.music(path, options)
  options = checks.check(options, checks.OF_MUSIC)
  local sound, from = load_track(path), options.loop_start or 0
  local to = math.min(options.loop_end or math.huge, sound:duration())
  if (options.loop_start or options.loop_end) and (from < 0 or to < from + SHORTEST_LOOP - 1e-9) then
    mistake.raise("%s: cannot loop from %g to %g seconds; a loop lasts at least %g", path, from, to, SHORTEST_LOOP)
  end
  return (loading.repeatable("audio.music " .. path, start_track, sound, options))
end

---Chooses the entity or point that hears sounds which have a place. With `nil` it is the camera again.
---@param listener? { x: number, y: number }
function audio.set_listener(listener)
  if listener ~= nil then sources.check_place("listener", listener) end
  session.listener = listener
end

return audio
