-- The loop points in the comments of OGG and FLAC files.
local long = require("brasa.replay.format").long

local function comments(...)
  local bytes = long(1) .. "v" .. long(select("#", ...))
  for _, comment in ipairs { ... } do
    bytes = bytes .. long(#comment) .. comment
  end
  return bytes
end

local function flac(bytes) return "fLaC\0\0\0\1?\132\0\0" .. string.char(#bytes) .. bytes end

local function ogg(packet) return "OggS" .. ("\0"):rep(22) .. "\2\1" .. string.char(#packet) .. "?" .. packet end

return {
  files = { "input.sound" },
  made_seeds = {
    flac(comments("LOOPSTART=100", "LOOP_END=1:02.5")),
    ogg("\3vorbis" .. comments("loop-start=0.25", "LOOPLENGTH=4000")),
    ogg("OpusTags" .. comments("LOOPSTART=1e300", "LOOPLENGTH=1e300")),
  },
  binary = true,
  quick = 3000,
  main = function() require("brasa").scene("level") end,
  try = function()
    local from, to = package.loaded.fuzzer.loop_tags("input.sound")
    if from ~= from or to ~= to then error("wrong: a loop point is not a number", 0) end
  end,
}
