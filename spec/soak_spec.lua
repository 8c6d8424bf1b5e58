-- Plays each game with random input, with reloads and whatever changes of scene that input causes. Nothing may fail, and
-- nothing may be left behind. SOAK_MINUTES makes the run longer, and then prints how memory moved.
local brasa, path, test = require("brasa"), require("pl.path"), require("brasa.test")
local game_state = require("brasa.game")

local MINUTES = tonumber(os.getenv("SOAK_MINUTES"))
local CONTROLS =
  { "w", "a", "s", "d", "left", "right", "up", "down", "space", "return", "z", "x", "e", "pad:a", "mouse:left" }

local function lua_megabytes()
  collectgarbage()
  collectgarbage()
  return collectgarbage("count") / 1024
end

local function play(game, random, seconds, scenes)
  local width, height = brasa.window.size()
  for moment = 1, seconds * 6 do
    local control = random:chance(0.01) and "escape" or random:choice(CONTROLS)
    game[random:chance(0.5) and "hold" or "release"](game, control)
    game:point(random:number(width), random:number(height))
    game:step(10)
    game:release("escape")
    scenes[game:scene().name] = true
    game_state.exit_code = nil -- it may have pressed Quit
    if moment % 60 == 0 then game:edit("main.lua", "local brasa", ("local _ = %d\nlocal brasa"):format(moment)) end
    if moment % 60 == 1 then game:edit("main.lua", brasa.files.read("main.lua"):match("local _ = %d+\n") or "", "") end
    if moment % 60 == 30 then game:picture() end
  end
end

describe("under random input", function()
  for _, folder in ipairs(require("pl.dir").getdirectories("games")) do
    it(("%s neither fails nor grows"):format(path.basename(folder)), function()
      local game, random, scenes = test.start(folder, { copy = true }), brasa.random.new(1), {}
      local half = MINUTES and MINUTES * 30 or 15
      play(game, random, half, scenes)
      local before, resident = lua_megabytes(), require("spec.support.process").resident_megabytes
      local resident_before = resident()
      play(game, random, half, scenes)
      local after = lua_megabytes()
      if MINUTES then
        local visited = table.concat(require("pl.tablex").keys(scenes), " ")
        print(
          ("%s: Lua %.1f to %.1f MB, process %.0f to %.0f MB; %s"):format(
            folder,
            before,
            after,
            resident_before,
            resident(),
            visited
          )
        )
      end
      assert.is_true(after < before + 4, ("Lua grew from %.1f to %.1f MB"):format(before, after))
      assert.is_true(require("pl.tablex").size(scenes) > 1)
    end)
  end
end)
