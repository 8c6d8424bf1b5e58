-- Plays each game with random input, reloads and changes of scene, and then plays the same rounds again. Nothing may fail,
-- and the second half may leave nothing behind. SOAK_MINUTES makes the run longer, and then prints the figures.
local brasa, test = require("brasa"), require("brasa.test")
local census, game_state = require("brasa.host.census"), require("brasa.game")
local process, tours = require("spec.support.process"), require("spec.support.tours")

local MINUTES = tonumber(os.getenv("SOAK_MINUTES"))
local ROUND_SECONDS, ROUNDS = MINUTES and 60 or 8, MINUTES and math.ceil(MINUTES / 2) or 2
local TICKS_IN_A_MOMENT, MOMENTS_IN_MENUS = 10, 6
local OTHER_CONTROLS = { "escape", "return", "tab", "pad:a", "pad:start", "mouse:left", "wheel:down" }

local function visit(game, place)
  local before = game:scene()
  brasa.switch(place.scene, place.argument and place.argument())
  game:step_until(function() return game:scene() ~= before end, 60)
  place.arrange(game:scene())
end

-- Returns the share of its time that was spent in play.
local function play_round(game, tour, round)
  local random, width, height = brasa.random.new(round), brasa.window.size()
  local place, moments, played, lost_for = tour.places[(round - 1) % #tour.places + 1], ROUND_SECONDS * 6, 0, 0
  brasa.random.seed(round)
  visit(game, place)
  for moment = 1, moments do
    local control = random:choice(tour.keys)
    game[random:chance(0.5) and "hold" or "release"](game, control)
    game:point(random:number(width), random:number(height))
    if moment % 90 == 40 then game:press("escape") end
    if random:chance(lost_for > 0 and 0.5 or 0.01) then game:press(random:choice(OTHER_CONTROLS)) end
    game:step(TICKS_IN_A_MOMENT)
    game_state.exit_code = nil -- it may have pressed Quit
    lost_for = brasa.status() == "playing" and 0 or lost_for + 1
    played = played + (lost_for == 0 and 1 or 0)
    if lost_for > MOMENTS_IN_MENUS then
      brasa.input.reset_bindings()
      visit(game, place)
    end
    if moment % 180 == 10 then game:edit("main.lua", "local brasa", "local _ = 0\nlocal brasa") end
    if moment % 180 == 20 then game:edit("main.lua", "local _ = 0\n", "") end
    if moment % 60 == 30 then game:picture() end
  end
  for _, control in ipairs(tour.keys) do
    game:release(control)
  end
  return played / moments
end

-- Plays every round, and counts what is held once the game is back at its title.
local function play_half(game, tour)
  local playing = 0
  for round = 1, ROUNDS do
    playing = playing + play_round(game, tour, round) / ROUNDS
  end
  brasa.switch("title")
  game:step(60)
  game:picture()
  jit.flush() -- traces count as Lua's memory, and hold on to what they were compiled for
  collectgarbage()
  collectgarbage()
  local lua, resident = collectgarbage("count") / 1024, process.resident_megabytes()
  return { playing = playing, lua = lua, resident = resident, textures = census.textures(), handles = census.handles() }
end

describe("a scene that has ended", function()
  it("is not kept alive by its map's file", function()
    local game, ended = test.start("games/castle"), setmetatable({}, { __mode = "v" })
    -- In a coroutine, so that no stack is left with a reference.
    coroutine.wrap(function()
      for index = 1, 5 do
        visit(game, tours.castle.places[2])
        ended[index] = game:scene()
      end
    end)()
    jit.flush()
    collectgarbage()
    collectgarbage()
    assert.is_true(not ended[1] and not ended[2] and ended[5] == game:scene())
  end)
end)

describe("under random input", function()
  for _, folder in ipairs(require("pl.dir").getdirectories("games")) do
    local name = require("pl.path").basename(folder)
    it(("%s neither fails nor grows"):format(name), function()
      local game = test.start(folder, { copy = true })
      local first, second = play_half(game, tours[name]), play_half(game, tours[name])
      local figures = name
      for _, field in ipairs { "playing", "lua", "resident", "textures", "handles" } do
        figures = ("%s; %s %.4g then %.4g"):format(figures, field, first[field], second[field])
      end
      if MINUTES then print(figures) end
      assert.is_true(first.playing > 0.7 and second.playing > 0.7, figures)
      assert.is_true(first.textures > 0 and second.textures <= first.textures, figures)
      assert.is_true(first.handles > 0 and second.handles <= first.handles, figures)
      assert.is_true(second.lua < first.lua + 1, figures)
      -- A short run says nothing of the process, whose allocators are still settling.
      assert.is_true(not MINUTES or second.resident < first.resident * 1.05, figures)
    end)
  end
end)
