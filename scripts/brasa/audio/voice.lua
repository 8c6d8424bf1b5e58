-- The handle of one playing of a sound.

local host = require("brasa.host.audio")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")

---One playing of an effect or a track. Once it has ended, its methods do nothing.
---@class brasa.Voice
---@field package [1] number
local Voice = { __name = "voice" }
Voice.__index = Voice

local function number_of(voice)
  if getmetatable(voice) ~= Voice then mistake.wrong("voice", "a voice (call its methods with a colon)", voice) end
  return voice[1]
end

---A reload does not repeat what a file's top level did to a voice.
local function target_of(voice)
  local number = number_of(voice)
  return loading.reloading() and 0 or number
end

---Ends it, at once or after fading out.
---@param fade? number Seconds.
function Voice:stop(fade) host.stop(target_of(self), fade) end

---Holds it where it is.
function Voice:pause() host.set_paused(target_of(self), true) end

---Lets it go on after `pause`.
function Voice:resume() host.set_paused(target_of(self), false) end

---Sets its own volume, from 0 to 1, at once or gradually.
---@param volume number
---@param fade? number Seconds.
function Voice:set_volume(volume, fade) host.set_volume(target_of(self), volume, fade) end

---Sets its place from left, -1, to right, 1.
---@param pan number
function Voice:set_pan(pan) host.set_pan(target_of(self), pan) end

---Sets its speed, from 1/16 to 16: 2 is an octave higher.
---@param pitch number
function Voice:set_pitch(pitch) host.set_pitch(target_of(self), pitch) end

---Jumps to `seconds` into its sound.
---@param seconds number
function Voice:seek(seconds) host.seek(target_of(self), seconds) end

---Seconds into its sound, counted in ticks; 0 once it has ended.
---@return number
function Voice:position() return (host.position(number_of(self))) end

---Whether it has not ended and is not paused.
---@return boolean
function Voice:is_playing() return host.playback(number_of(self)) == "playing" end

---Whether it is paused.
---@return boolean
function Voice:is_paused() return host.playback(number_of(self)) == "paused" end

return Voice
