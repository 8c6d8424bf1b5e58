-- Times the test kit's calls, which only work inside busted. spec/bench/commands.lua runs it.
local brasa, test = require("brasa"), require("brasa.test")

local LEAST_TIMES_REAL, SECONDS_A_ROUND = 100, 0.03

local MAIN = [[local brasa = require("brasa")
brasa.setup { id = "kit", width = %d, height = %d }
local VERSION = 0
brasa.scene("menu", {
  enter = function() brasa.audio.play(brasa.audio.synth("hit"), { loop = true }) end,
  ui = function() brasa.ui.button("Play") end,
})]]

local game, kept, path

local function start(width) game = test.start { ["main.lua"] = MAIN:format(width or 320, (width or 320) * 9 / 16) } end

local function take_picture(width)
  start(width)
  game:step()
  kept = game:picture()
  kept:save(path)
end

local function listen(ticks) kept = game:listen(ticks) end

local function record(ticks)
  game = test.start("games/shooter", { record = path .. ".replay" })
  game:step(ticks)
  game:stop()
end

-- A call and then a tick, which takes its event off the system's queue.
local function stepped(first, second, ...)
  local arguments = { ... }
  return function()
    game[first](game, unpack(arguments))
    if second then game[second](game, arguments[1]) end
    game:step()
  end
end

local WIDTHS, TICKS = { 320, 1280 }, { 60, 600 }

-- The names as the reference has them, the call, and perhaps its sizes and what prepares it. `game:` is `test_game:`.
local CASES = {
  { "test.start, game:stop", function() test.start({ ["main.lua"] = "" }):stop() end },
  { "test.start (the shooter)", function() test.start("games/shooter") end },
  { "test.png", function(side) test.png(side, side, "#ff8000") end, { 16, 512 } },
  { "game:restart", function() game:restart() end },
  { "game:write", function() game:write("unused.txt", "text") end },
  { "game:edit", function() game:edit("main.lua", "VERSION = 0", "VERSION = 0 ") end },
  { "game:step", function(ticks) game:step(ticks) end, TICKS },
  {
    "game:step_until",
    function()
      local goal = brasa.time.ticks() + 1
      game:step_until(function() return brasa.time.ticks() == goal end)
    end,
  },
  { "game:frame", function() game:frame(1 / 60) end },
  {
    "game:scene, game:exit_code, game:save_folder",
    function() return game:scene(), game:exit_code(), game:save_folder() end,
  },
  { "game:resize", stepped("resize", nil, 640, 360) },
  { "game:minimise, game:restore", stepped("minimise", "restore") },
  { "game:hold, game:release", stepped("hold", "release", "a") },
  { "game:press", function() game:press("a") end },
  { "game:repeat_key", stepped("repeat_key", nil, "a") },
  { "game:point", stepped("point", nil, 5, 5) },
  { "game:click_at", function() game:click_at(5, 5) end },
  { "game:scroll", stepped("scroll", nil, 1) },
  { "game:touch, game:lift", stepped("touch", "lift", 1, 1) },
  { "game:type", function(length) game:type(("a"):rep(length)) end, { 10, 100 } },
  { "game:compose", function() game:compose("ka") end },
  { "game:lose_focus", stepped("lose_focus") },
  { "game:plug, game:unplug", stepped("plug", "unplug") },
  { "game:tilt", stepped("tilt", nil, "left", 1, 0) },
  { "game:rumble", function() game:rumble() end, nil, function() game:plug() end },
  { "game:texts", function() game:texts() end },
  {
    "game:widgets, game:widget, game:focused",
    function() return game:widgets(), game:focused(), game:widget("Play") end,
  },
  { "game:click", function() game:click("Play") end },
  { "game:sounds", function() game:sounds() end },
  { "game:listen", listen, TICKS },
  { "recording:part", function() kept:part(0.5) end, TICKS, listen },
  { "recording:peak", function() kept:peak() end, TICKS, listen },
  { "recording:frequency", function() kept:frequency() end, TICKS, listen },
  { "game:picture", function() game:picture() end, WIDTHS, take_picture },
  { "picture:rgba, picture:color", function() kept:color(5, 5) end, nil, take_picture },
  { "picture:histogram", function() kept:histogram() end, WIDTHS, take_picture },
  { "picture:bounds", function() kept:bounds() end, WIDTHS, take_picture },
  { "picture:save", function() kept:save(path) end, WIDTHS, take_picture },
  { "picture:compare", function() kept:compare(path) end, WIDTHS, take_picture },
  {
    "game:play_replay (with test.start)",
    function() test.start("games/shooter", { replay = path .. ".replay" }):play_replay() end,
    TICKS,
    record,
  },
}

-- The processor's microseconds for one call, in the best of three rounds.
local function time(call, size)
  local least = math.huge
  for _ = 1, 3 do
    local calls, begun = 0, os.clock()
    repeat
      call(size)
      calls = calls + 1
    until os.clock() - begun > SECONDS_A_ROUND
    least = math.min(least, (os.clock() - begun) / calls * 1e6)
  end
  return least
end

it("times each call of the reference", function()
  local timed = {}
  path = require("pl.path").abspath("build/bench/kit.png")
  require("pl.dir").makepath("build/bench")
  print("| Call of the test kit | Size | µs |\n| --- | ---: | ---: |")
  for _, case in ipairs(CASES) do
    local names, call, sizes, prepare = case[1]:gsub("game:", "test_game:"), case[2], case[3], case[4]
    for _, size in ipairs(sizes or { false }) do
      start()
      if prepare then prepare(size or nil) end
      print(("| %s | %s | %.0f |"):format(names, size or "", time(call, size)))
    end
    for name in names:gmatch("[%w_]+[.:][%w_]+") do
      timed[name] = true
    end
  end
  for name in require("pl.utils").readfile("docs/reference/test.md"):gmatch("\n### `([%w_]+[.:][%w_]+)%(") do
    assert(timed[name], name .. " has no case")
  end
end)

it("steps the shooter at least 100 times as fast as real time", function()
  game = test.start("games/shooter")
  game:press("enter")
  game:hold("fire")
  local ticks, begun = 0, os.clock()
  repeat
    game:scene().lives = 3
    game:step()
    ticks = ticks + 1
  until ticks == 3600
  local times_real = ticks / 60 / (os.clock() - begun)
  print(("\nA spec plays a minute of the shooter at %.0f times real time."):format(times_real))
  assert.equal("play", game:scene().name)
  assert.is_true(times_real >= LEAST_TIMES_REAL)
end)
