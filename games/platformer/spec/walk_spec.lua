local test = require("brasa.test")

local game, play, hero, held

local function hold(action, down)
  if (held[action] or false) == down then return end
  held[action] = down
  game[down and "hold" or "release"](game, action)
end

local function begin(options)
  game, held = test.start(nil, options), {}
  if not options.scene then game:click("Play") end
  game:step_until(function() return game:scene().hero and game:scene().hero.on_floor end)
  play = game:scene()
  hero = play.hero
end

local function repeat_until(what, condition)
  local ok, problem = pcall(game.step_until, game, condition, 900)
  assert(ok, ("could not %s from %.0f, %.0f: %s"):format(what, hero.x, hero.y, problem))
end

-- Holds the keys that lead to a place, letting go in time to stop there. It returns whether the hero is there.
local function steer(x, y)
  local across = x - hero.x - hero.vx * math.abs(hero.vx) / 3600
  hold("move.right", across > 4)
  hold("move.left", across < -4)
  hold("move.down", y ~= nil and y > hero.y + 6)
  hold("move.up", y ~= nil and y < hero.y - 6)
  return math.abs(x - hero.x) < 10 and math.abs((y or hero.y) - hero.y) < 12
end

local function is_beetle_ahead()
  for beetle in play:each("beetle") do
    local ahead = (beetle.x - hero.x) * hero:get("platformer.facing")
    if not beetle.flipped and ahead > 0 and ahead < 95 and math.abs(beetle.y - hero.y) < 80 then return true end
  end
  return false
end

local function run(x)
  repeat_until("run to " .. x, function()
    hold("jump", hero.on_floor and not held.jump and is_beetle_ahead() or hero.vy < 0 and held.jump or false)
    return steer(x) and hero.on_floor
  end)
  hold("jump", false)
end

local function swim(...)
  local way = { ... }
  for at = 1, #way, 2 do
    repeat_until("swim to " .. way[at], function() return steer(way[at], way[at + 1]) end)
  end
end

-- A full jump to a place or onto an entity, until it stands or swims.
local function leap(to)
  hold("jump", false)
  game:step()
  hold("jump", true)
  local ticks = 0
  repeat_until("land", function()
    ticks = ticks + 1
    steer(tonumber(to) or to.x + to.vx * 0.1)
    return ticks > 8 and (hero.on_floor or hero:get("platformer.state") == 4)
  end)
  hold("jump", false)
end

-- Jumps on a mushroom, and steers to `x` once it is above `y`.
local function bounce(mushroom, y, x)
  hold("jump", true)
  repeat_until("bounce", function()
    steer(mushroom)
    return hero.y < y
  end)
  hold("jump", false)
  repeat_until("land", function() return steer(x) and hero.on_floor end)
end

local function nearest(kind)
  local best
  for other in play:each(kind) do
    if not best or hero:distance_to(other) < hero:distance_to(best) then best = other end
  end
  return best
end

-- Stands, on a lift if it is on one, until something is so.
local function wait(condition)
  hold("move.left", false)
  hold("move.right", false)
  repeat_until("wait", condition)
end

local function meadow()
  run(1115)
  leap(1290)
  run(1480)
  leap(1560)
  run(1600)
  leap(1700)
  run(1740)
  leap(1850)
  run(1895)
  leap(2010)
  run(2100)
end

local function ruins()
  run(2670)
  leap(2720)
  leap(2690)
  leap(2790)
  leap(2850)
  run(3270)
  local crate = nearest("crate")
  leap(crate)
  leap(3250)
  leap(crate)
  leap(3365)
  run(3250)
  repeat_until("push the crates", function()
    steer(3600)
    return crate.x > 3525
  end)
  leap(crate)
  leap(3480)
  leap(crate)
  leap(3640)
  run(3950)
end

local function gorge()
  run(4690)
  repeat_until("drop", function() return steer(4745, 300) or hero.y > 250 end)
  run(4340)
  run(4700)
  bounce(4785, 150, 4900)
  run(5480)
end

local function lake()
  run(5620)
  leap(5760)
  swim(5800, 500, 5900, 540, 5985, 630, 6070, 660, 6155, 630, 6240, 540, 6180, 480, 6170, 446)
  leap(6060)
  swim(5960, 446)
  leap(5950)
  swim(6100, 490, 6330, 500)
  run(6590)
  leap(6700)
  swim(6790, 600, 6860, 690, 7060, 690, 7140, 640, 7100, 520, 6680, 500)
  run(6580)
  local lift = nearest("lift")
  wait(function() return lift.x < 6700 and lift.vx < 0 end)
  leap(lift)
  for _, x in ipairs { 6735, 6860, 7020 } do
    wait(function() return lift.x > x end)
    leap(lift)
  end
  run(7100)
  leap(7200)
  run(7620)
end

local function wood()
  run(7850)
  leap(7930)
  run(8090)
  bounce(8270, 110, 8420)
  run(8465)
  leap(8600)
  leap(8660)
  leap(8800)
  run(8930)
  run(9270)
end

local function chasm()
  run(9440)
  local lift = nearest("lift")
  wait(function() return lift.x < 9560 and lift.vx < 0 end)
  leap(lift)
  wait(function() return lift.x > 9755 end)
  run(9800)
  leap(9930)
  run(9965)
  lift = play:query_rect(10080, 0, 20, 300)[1]
  wait(function() return lift.y > 245 end)
  leap(lift)
  wait(function() return lift.y < 95 end)
  run(10125)
  leap(10270)
  run(10450)
  leap(10600)
end

local function headland()
  run(11030)
  bounce(11120, 30, 11220)
  run(11175)
  leap(11100)
  leap(11125)
  leap(11220)
  run(11330)
  leap(11480)
  run(11780)
end

describe("a walk through the valley", function()
  it("can light every lamp, find every firefly and reach the lighthouse", function()
    begin {}
    for _, part in ipairs { meadow, ruins, gorge, lake, wood, chasm, headland } do
      part()
    end
    wait(function() return game:scene() ~= play end)
    game:step()
    assert.same({ 77, 5 }, { play.found, play.lamps_lit })
    assert.matches("77 of 77 fireflies in %d:%d%d.*5 of 5 lamps lit", table.concat(game:texts(), " "))
    game:click("Title")
    game:step(60)
    assert.matches("Your best: 77 of 77", table.concat(game:texts(), " "))
  end)

  it("loses three fireflies to thorns, and counts none of them twice", function()
    begin { scene = "play" }
    run(1000)
    assert.equal(4, hero:get("keeper.count"))
    repeat_until("meet the thorns", function() return steer(1200) or hero.safe_for > 0 end)
    assert.equal(2, hero:get("keeper.count"))
    assert.is_true(hero.vx < 0)
    hero:set("keeper.reach", 250)
    wait(function() return hero:get("keeper.count") == 7 end)
    assert.equal(7, play.found)
  end)

  it("goes back to the last lamp from the chasm", function()
    begin { scene = "play" }
    hero:teleport(9270, 200)
    run(9400)
    repeat_until("fall", function() return steer(9490) and hero.y > 600 end)
    wait(function() return hero.y < 300 end)
    assert.near(9270, hero.x, 2)
  end)

  it("cannot climb the wall of the ruins without a crate", function()
    begin { scene = "play" }
    hero:teleport(3560, 360)
    game:step(10)
    leap(3700)
    assert.near(3592, hero.x, 0.01)
  end)

  it("bends the bridge", function()
    begin { scene = "play" }
    local middle = play:first("bridge").planks[8]
    game:step(180)
    local unloaded = middle.y
    hero:teleport(middle.x, middle.y - 40)
    game:step(180)
    assert.is_true(hero.on_floor and middle.y > unloaded + 3 and middle.y < unloaded + 40)
  end)

  it("stands on a floating crate", function()
    begin { scene = "play" }
    hero:teleport(5860, 380)
    game:step(240)
    assert.is_true(hero.on_floor and hero.y < 430)
    assert.is_false(hero:has_component("submerged"))
  end)

  it("pauses, has options, and carries on after quitting", function()
    begin { scene = "play" }
    meadow()
    wait(function() return play.lamps_lit == 1 end)
    game:press("pause")
    game:click("Options")
    game:step()
    assert.matches("Music", table.concat(game:texts(), " "))
    local x, found, following = hero.x, play.found, hero:get("keeper.count")
    game:restart()
    game:step()
    game:click("Resume")
    play = game:scene()
    assert.same({ x, found, following, 1 }, { play.hero.x, play.found, play.hero:get("keeper.count"), play.lamps_lit })
    assert.same({ 72, 15, 16 }, { play:count("firefly"), play:count("plank"), play:count("joint") })
    assert.is_true(play:first("lamp").lit)
  end)

  it("follows an edit of the level, and keeps the walk", function()
    begin { copy = true, scene = "play" }
    run(700)
    wait(function() return hero.vx == 0 end)
    local x, found = hero.x, play.found
    game:edit("level.xml", '<lamp x="2100"/>', '<lamp x="900"/>')
    game:edit("level.xml", "900 70,", "900 150,")
    game:step(2)
    assert.near(250, play:first("lamp").y, 30)
    assert.equal(found, play.found)
    assert.equal(x, hero.x)
    run(1000)
  end)

  it("sounds its music, jumps and finds", function()
    begin { scene = "play" }
    game:sounds()
    leap(560)
    run(620)
    local heard = table.concat(game:sounds(), " ")
    assert.matches("jump.*land.*step.*chime", heard)
    local peak = game:listen(120):peak()
    assert.is_true(peak > 0.1 and peak < 1)
  end)
end)
