-- How a random player gets to see all of each game: the keys that work it, and the places in which it is put down. A key
-- that is listed twice is pressed twice as often. A place has a `scene`, what makes its `argument`, and what to `arrange`.
local tours = {}

local function wave(number, combo)
  local function arrange(play)
    play.wave, play.combo = number - 1, combo
    play:next_wave()
  end
  return { scene = "play", arrange = arrange }
end

tours.shooter = {
  keys = { "w", "a", "s", "d", "space", "z" },
  places = { wave(4, 30), wave(1, 0), wave(7, 75), wave(12, 150) },
}

local function chamber(scene, landmark)
  local function quest()
    return { seed = 7, gear = { "sword", "bow", "tome", "helm", "mail", "shield", "key" }, score = 0, seconds = 0 }
  end
  local function arrange(level)
    local goal = level:first(landmark)
    level.hero:teleport(goal.x, goal.y + (landmark == "king" and 64 or 0))
  end
  return { scene = scene, argument = quest, arrange = arrange }
end

tours.castle = {
  keys = { "w", "a", "s", "d", "j", "k", "l" },
  places = {
    chamber("keep", "king"),
    chamber("meadow", "slime"),
    chamber("keep", "skeleton"),
    chamber("meadow", "hero"),
  },
}

local function stretch(x)
  return { scene = "play", arrange = function(play) play.hero:teleport(x, play:ground_at(x) - 200) end }
end

tours.platformer = {
  keys = { "d", "right", "a", "s", "space", "z" },
  places = { stretch(5400), stretch(300), stretch(3000), stretch(8000), stretch(11000) },
}

return tours
