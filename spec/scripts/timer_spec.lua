local brasa, canvas, test = require("brasa"), require("spec.support.canvas"), require("brasa.test")

describe("a timer", function()
  local game, scene, ticks
  local function note() table.insert(ticks, brasa.time.ticks()) end
  before_each(function()
    game, scene = canvas.start {}
    ticks = {}
  end)

  it("of 1 s fires on tick 60, and 60 ticks after the update that started it", function()
    brasa.timer.after(1, note)
    scene.update = function() return brasa.time.ticks() == 5 and brasa.timer.after(1, note) end
    game:step(100)
    assert.same({ 60, 65 }, ticks)
  end)

  it("repeats without drifting, also faster than the ticks", function()
    local count = 0
    brasa.timer.every(0.025, note)
    brasa.timer.every(0.005, function() count = count + 1 end)
    game:step(600)
    assert.same(
      { 2, 3, 5, 6, 600, 400, 2000 },
      { ticks[1], ticks[2], ticks[3], ticks[4], ticks[#ticks], #ticks, count }
    )
  end)

  it("can be cancelled, from its own callback too", function()
    brasa.timer.after(0.1, note):cancel()
    local timer
    timer = brasa.timer.every(0.1, function() return note(), timer:cancel() end)
    game:step(60)
    assert.same({ 6 }, ticks)
  end)

  it("stops while its scene is covered, and ends with its scene or entity", function()
    brasa.scene("pause")
    brasa.entity("bomb")
    scene:every(0.5, note)
    local bomb = scene:spawn("bomb")
    bomb:after(0.1, note)
    bomb:die()
    brasa.push("pause")
    game:step(100)
    brasa.pop()
    game:step(30)
    brasa.switch("level")
    game:step(100)
    assert.same({ 130 }, ticks)
  end)

  it("of a file runs whatever the scene", function()
    game =
      test.start { ["main.lua"] = 'local brasa = require("brasa") brasa.timer.after(1, brasa.quit) brasa.scene("a")' }
    brasa.switch("a")
    game:step(59)
    assert.is_nil(game:exit_code())
    game:step()
    assert.equal(0, game:exit_code())
  end)

  it("fires among many others on its own tick, oldest first", function()
    local random, fired, expected = brasa.random.new(2), {}, {}
    for serial = 1, 500 do
      local due = random:integer(50)
      local timer = brasa.timer.after(due / 60, function() table.insert(fired, brasa.time.ticks() * 1000 + serial) end)
      if random:chance(0.5) then
        timer:cancel()
      else
        table.insert(expected, due * 1000 + serial)
      end
    end
    game:step(50)
    table.sort(expected)
    assert.same(expected, fired)
  end)
end)

describe("time.format", function()
  it("gives whole minutes and seconds", function()
    for seconds, text in pairs { [0] = "0:00", [59.99] = "0:59", [725] = "12:05", [-61.5] = "-1:01", [-0.5] = "0:00" } do
      assert.equal(text, brasa.time.format(seconds))
    end
  end)
end)
