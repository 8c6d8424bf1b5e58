-- `count` calls of audio.play in each frame, nearly all of which must take a voice from another.
local audio = require("brasa").audio

return function(count)
  local laser, options = audio.synth("laser"), { pitch = 1, pan = 0 }
  return {
    update = function()
      for index = 1, count do
        options.pitch, options.pan = 0.5 + index / count, index % 3 - 1
        audio.play(laser, options)
      end
    end,
  }
end
