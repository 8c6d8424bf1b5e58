-- Mixes `count` ticks' worth of 64 pitched voices in each frame. In a game this is the work of the device's thread.
local audio = require("brasa").audio
local host = require("brasa.host.audio") -- stands in for the device

return function(count)
  return {
    enter = function()
      for index = 1, 64 do
        audio.play(audio.synth("laser", index), { loop = true, pitch = 0.5 + index / 43, volume = 0.02 })
      end
    end,
    update = function()
      for _ = 1, count do
        host.mix(800)
      end
    end,
  }
end
