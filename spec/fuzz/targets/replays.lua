-- Replays. One that is read is also played, on the game that made the first seed.
local course, format, replay = require("brasa.course"), require("brasa.replay.format"), require("brasa.replay")

local FRAME_LIMIT = 60

-- The same records as an unfinished file holds them, with no checksum to stop a change.
local function unsealed(bytes)
  local records = format.new_buffer()
  format.walk(bytes, function(name, fields)
    if name ~= "seal" then format.put(records, name, unpack(fields, 1, 5)) end
  end)
  return format.head() .. records:get()
end

local function play(player, folder)
  player.start { folder = folder }
  while not player.has_ended() and not player.has_quit() do
    player.play_frame()
  end
end

local whole = unsealed(require("pl.utils").readfile("spec/fixtures/format-1.replay", true))

return {
  files = { "input.replay" },
  seeds = { "spec/fixtures/*.replay" },
  made_seeds = { whole, whole:sub(1, 400), whole:sub(1, 150) },
  assets = { "spec/fixtures/replay/main.lua" },
  binary = true,
  quick = 150,
  try = function(_, folder)
    local player = replay.play(folder .. "/input.replay", FRAME_LIMIT)
    local ok, problem = pcall(play, player, folder)
    player.fail()
    player.stop()
    course.finish()
    -- What the game makes of a strange answer is its own affair.
    if not ok and not problem:find("^main%.lua:") then error(problem, 0) end
  end,
}
