-- luajit spec/bench/games.lua [GAME...]: plays each game with scripted input, and prints its engine time. It fails unless the
-- 99th percentile is under twice the median or under 1 ms.
local shell = require("spec.bench.shell")

local ROUNDS = tonumber(os.getenv("ROUNDS")) or 3
local FLOOR_MILLISECONDS = 1

-- The game runs as it ships, but for one more line at the end of a copy of its main.lua.
local COMMAND = [[copy=build/bench/games/NAME && rm -rf $copy $XDG_DATA_HOME/brasa-bench-games && mkdir -p $copy &&
  cp -r games/NAME/. $copy && echo 'dofile("spec/bench/games_player.lua")("NAME")' >>$copy/main.lua &&
  XDG_DATA_HOME=$XDG_DATA_HOME/brasa-bench-games GALLIUM_NOOP=1 build/brasa run $copy --headless --seed 1]]

local function play(name)
  local output = shell.output((COMMAND:gsub("NAME", name)))
  local frames, median, high, worst = output:match("frames=(%d+) median_ms=(%S+) p99_ms=(%S+) worst_ms=(%S+)")
  assert(frames, name .. " failed:\n" .. output)
  return { frames = frames, median = tonumber(median), high = tonumber(high), worst = tonumber(worst) }
end

local names, missed = { unpack(arg) }, false
for name in (names[1] and "" or shell.output("ls games")):gmatch("%S+") do
  table.insert(names, name)
end

print(
  "| Game | Frames | Median ms | 99th percentile ms | Worst ms | Smooth |\n| --- | ---: | ---: | ---: | ---: | --- |"
)
for _, name in ipairs(names) do
  local runs = {}
  for round = 1, ROUNDS do
    runs[round] = play(name)
  end
  table.sort(runs, function(first, second) return first.high < second.high end)
  local run = runs[math.ceil(ROUNDS / 2)]
  local smooth = run.high < math.max(2 * run.median, FLOOR_MILLISECONDS)
  local row = "| %s | %d | %.2f | %.2f | %.1f | %s |"
  print(row:format(name, run.frames, run.median, run.high, run.worst, smooth and "yes" or "no"))
  missed = missed or not smooth
end
os.exit(missed and 1 or 0)
