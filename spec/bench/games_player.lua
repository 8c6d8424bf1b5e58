-- The player and the stopwatch of games.lua, inside the game. After the title it plays each place of the game's tour, with a
-- pause in each. Every frame counts, by the processor's time: those that load, compile or change the scene as well.
local brasa = require("brasa")
local controls, simulate = require("brasa.input.controls"), require("brasa.host.simulate")

local TITLE_TICKS, PLACE_TICKS, PAUSE_AT, PAUSE_TICKS = 120, 1800, 900, 60

local function move_key(name, down) simulate.key(controls.chord(name)[1], down) end

local function report(times)
  table.sort(times)
  local median, high = times[math.ceil(#times / 2)], times[math.ceil(#times * 0.99)]
  print(("frames=%d median_ms=%.4f p99_ms=%.4f worst_ms=%.4f"):format(#times, median, high, times[#times]))
  brasa.quit()
end

return function(name)
  local tour, random = dofile("spec/support/tours.lua")[name], brasa.random.new(1)
  local times, frame_start, arriving = require("table.new")(#tour.places * PLACE_TICKS + TITLE_TICKS, 0), nil, false

  local function play(place, tick, scene)
    if arriving then place.arrange(scene) end
    arriving = tick == 0 or brasa.status() == "game_over"
    if arriving then brasa.switch(place.scene, place.argument and place.argument()) end
    local since_pause = tick - PAUSE_AT
    if since_pause == 0 or since_pause == PAUSE_TICKS then
      move_key("escape", true)
      move_key("escape", false)
    end
    local is_near_pause = since_pause > -2 and since_pause <= PAUSE_TICKS
    if tick % 10 == 0 and not is_near_pause then move_key(random:choice(tour.keys), random:chance(0.5)) end
  end

  brasa.system {
    name = "stopwatch",
    group = "setup",
    update = function(_, _, scene)
      times[#times + 1] = frame_start and (os.clock() - frame_start) * 1000
      local tick = brasa.time.ticks() - TITLE_TICKS
      local place = tour.places[math.floor(tick / PLACE_TICKS) + 1]
      if place then play(place, tick % PLACE_TICKS, scene) end
      if not place and tick > 0 then report(times) end
      frame_start = os.clock()
    end,
  }
end
