local audio = not love and require("brasa").audio
local TONE, LOOP, VARIED, PLACE = "tone.wav", { loop = true }, { volume = 0.5, pitch = 1.2 }, { x = 3, y = 4 }
local PLACED = { at = PLACE }

local function source(kind)
  love.audio.stop()
  local made = love.audio.newSource(TONE, kind or "static")
  made:setLooping(true)
  made:play()
  return made
end

local function replay(played)
  played:stop()
  played:play()
end

-- stylua: ignore
return require("family") {
  {
    brasa = function() return audio.load(TONE) end,
    love = function() return source() end,
    { "audio.volume", function() return audio.volume("music") end, function() return love.audio.getVolume() end },
    { "audio.set_volume", function(_, i) audio.set_volume("music", i % 2) end, function(_, i) love.audio.setVolume(i % 2) end },
    { "audio.load (again)", function() return audio.load(TONE) end, function(s) return s:clone() end, most = 4096 },
    { "audio.synth (again)", function() return audio.synth("coin") end },
    { "audio.play, voice:stop", function() audio.play(TONE):stop() end, replay },
    { "audio.play (with options and every voice busy)", function() return audio.play(TONE, VARIED) end,
      function(s) s:setVolume(0.5) s:setPitch(1.2) replay(s) end },
    { "audio.play (at a place)", function() return audio.play(TONE, PLACED) end, function(s) s:setPosition(3, 4) replay(s) end },
    { "audio.set_listener", function() audio.set_listener(PLACE) end, function() love.audio.setPosition(3, 4) end },
    { "sound:duration", function(s) return s:duration() end, function(s) return s:getDuration() end },
  },
  {
    brasa = function() return audio.music(TONE) end,
    love = function() return source("stream") end,
    { "audio.current_music", function() return audio.current_music() end },
    { "audio.music, audio.stop_music", function() audio.music(TONE) audio.stop_music() end, replay },
  },
  {
    brasa = function() return audio.play(TONE, LOOP) end,
    love = function() return source() end,
    { "voice:pause, voice:resume", function(v) v:pause() v:resume() end, function(s) s:pause() s:play() end },
    { "voice:set_volume", function(v, i) v:set_volume(i % 2) end, function(s, i) s:setVolume(i % 2) end },
    { "voice:set_pan", function(v, i) v:set_pan(i % 2) end, function(s, i) s:setPosition(i % 2, 0) end },
    { "voice:set_pitch", function(v, i) v:set_pitch(1 + i % 2) end, function(s, i) s:setPitch(1 + i % 2) end },
    { "voice:seek", function(v) v:seek(0.1) end, function(s) s:seek(0.1) end },
    { "voice:position", function(v) return v:position() end, function(s) return s:tell() end },
    { "voice:is_playing", function(v) return v:is_playing() end, function(s) return s:isPlaying() end },
    { "voice:is_paused", function(v) return v:is_paused() end },
  },
}
