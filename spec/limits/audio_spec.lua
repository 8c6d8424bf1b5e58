local limits = require("spec.support.limits")
local sounds = require("spec.support.sounds")

-- Of a mono WAV file with a byte for each sample.
local bytes = sounds.bytes
local FORMAT = bytes(1, 2) .. bytes(1, 2) .. bytes(8000, 4) .. bytes(8000, 4) .. bytes(1, 2) .. bytes(8, 2)
local LONG_HEADER = "RIFF"
  .. bytes(2 ^ 25 + 38, 4)
  .. "WAVEfmt "
  .. bytes(16, 4)
  .. FORMAT
  .. "data"
  .. bytes(2 ^ 25 + 1, 4)

describe("sound refuses", function()
  for _, case in ipairs {
    {
      "a file of 384,001 samples a second",
      lua = "brasa.audio.load('a.wav')",
      shell = "sox -r 384001 -n a.wav synth 0.01 sine 99",
      message = "more than 384,000",
    },
    {
      "a file of 9 channels",
      lua = "brasa.audio.load('a.wav')",
      shell = "sox -n -c 9 a.wav synth 0.01 sine 99",
      message = "more than 8 channels",
    },
    {
      "an effect of 33,554,433 samples",
      lua = "brasa.audio.load('a.wav')",
      files = { ["a.wav"] = LONG_HEADER },
      shell = "truncate -s +33554434 a.wav",
      message = "too long for an effect",
    },
    {
      "a loop shorter than 0.05 seconds",
      lua = "brasa.audio.music('a.wav', { loop_end = 0.049 })",
      files = { ["a.wav"] = sounds.tone(99, 0.1) },
      message = "at least 0.05",
    },
    {
      "the 1,025th synthesised sound",
      lua = "for seed = 1, 1025 do brasa.audio.synth('laser', seed) end",
      message = "the limit is 1024",
    },
  } do
    it(case[1], function() limits.refuses(case) end)
  end
end)
