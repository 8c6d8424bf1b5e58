local test = require("brasa.test")

describe("the castle's whole quest", function()
  local game

  local function tilt_toward(target)
    local angle = game:scene().hero:angle_to(target)
    game:tilt("left", math.cos(angle), math.sin(angle))
  end

  local function nearest_monster(level)
    local hero, nearest, least = level.hero, nil, 200
    for monster in level:each_tagged("monster") do
      local distance = hero:distance_to(monster)
      if distance < least and monster:sees(hero, least) then
        nearest, least = monster, distance
      end
    end
    return nearest, least
  end

  local function food_near(level)
    for food in level:each("food") do
      local hero = level.hero
      if hero:distance_to(food) < 130 and level.map:line_of_sight(hero.x, hero.y, food.x, food.y) then return food end
    end
  end

  ---Works the gamepad as a player would, to walk to `target` and fight on the way, until `is_done()`.
  local function pursue(target, is_done)
    local level = game:scene()
    local hero = level.hero
    for turn = 1, 2000 do
      if is_done() then return game:tilt("left", 0, 0) end
      assert.equal(level.name, game:scene().name)
      local monster, distance = nearest_monster(level)
      local goal = hero.health < hero:most_health() and food_near(level) or target
      local path = level.map:find_path(hero.x, hero.y, goal.x, goal.y) or {}
      local is_stuck = hero.on_wall or hero.on_floor or hero.on_ceiling
      tilt_toward(monster or path[1] or goal)
      if monster and distance < 90 and hero:has("tome") and hero.mana >= 3 then
        game:press("pad:y")
      elseif monster and distance > 60 and hero:has("bow") then
        game:press("pad:x")
      elseif monster and distance <= 60 or is_stuck and turn % 10 == 0 then
        game:press("pad:a")
      else
        game:step(2)
      end
    end
    error(("stuck at %d, %d on the way to the %s"):format(hero.x, hero.y, target.kind))
  end

  local function open_chests(wanted)
    local level = game:scene()
    for _, item in ipairs(wanted) do
      for chest in level:each("chest") do
        if chest.item == item then pursue(chest, function() return level.hero:has(item) end) end
      end
    end
  end

  it("is won with a gamepad alone", function()
    game = test.start()
    game:step()
    game:press("pad:a")
    game:step(40)
    local meadow = game:scene()
    open_chests { "bow", "tome", "helm", "key" }
    pursue(meadow:first("doorway"), function() return game:scene() ~= meadow end)

    local keep = game:scene()
    assert.equal("keep", keep.name)
    open_chests { "mail", "shield", "brand", "skull_key" }
    pursue(keep.king, function() return not keep.king:is_alive() end)
    pursue(keep:first("captive"), function() return game:scene() ~= keep end)

    assert.equal("won", game:scene().name)
    assert.equal("Wren is free!", game:widgets()[1])
    assert.equal(9, #keep.hero.gear)
    assert.is_true(keep.quest.score > 1000)

    game:press("pad:a")
    game:step(40)
    assert.same({ "New quest", "Options", "Quit", "Best " .. keep.quest.score }, game:widgets())
  end)
end)
