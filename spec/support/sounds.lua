-- Sound files for specs.
local process, utils = require("spec.support.process"), require("pl.utils")

local sounds = {}

-- A whole number as little-endian bytes.
function sounds.bytes(number, size)
  local bytes = {}
  for index = 1, size do
    bytes[index] = math.floor(number / 256 ^ (index - 1)) % 256
  end
  return string.char(unpack(bytes))
end

-- A 16-bit mono WAV file of `sample(seconds)`, with any further chunks.
function sounds.wave(seconds, sample, rate, chunks)
  rate = rate or 44100
  local bytes, data = sounds.bytes, {}
  for index = 1, math.floor(seconds * rate + 0.5) do
    data[index] = bytes(math.floor(sample((index - 1) / rate) * 32767 + 0.5), 2)
  end
  local format = bytes(1, 2) .. bytes(1, 2) .. bytes(rate, 4) .. bytes(rate * 2, 4) .. bytes(2, 2) .. bytes(16, 2)
  local body = "WAVEfmt " .. bytes(16, 4) .. format .. (chunks or "") .. "data" .. bytes(#data * 2, 4)
  return "RIFF" .. bytes(#body + #data * 2, 4) .. body .. table.concat(data)
end

-- A sine wave whose peak is 0.5.
function sounds.tone(hertz, seconds, rate)
  return sounds.wave(seconds, function(time) return 0.5 * math.sin(2 * math.pi * hertz * time) end, rate)
end

-- A WAV file in the format of another extension, with these comments.
function sounds.convert(wave, extension, ...)
  local command = { "sox", "in.wav" }
  for _, comment in ipairs { ... } do
    table.insert(command, "--add-comment=" .. comment)
  end
  table.insert(command, "out." .. extension)
  return process.with_folder({ ["in.wav"] = wave }, function(folder)
    local result = process.shell(("cd %s && %s"):format(folder, utils.quote_arg(command)))
    assert(result.code == 0, result.errors)
    return utils.readfile(folder .. "/out." .. extension, true)
  end)
end

return sounds
