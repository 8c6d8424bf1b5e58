local brasa, canvas, test = require("brasa"), require("spec.support.canvas"), require("brasa.test")
local gfx = brasa.gfx

describe("scenes", function()
  local game, log
  local function drain()
    local lines = log
    log = {}
    return lines
  end

  before_each(function()
    log = {}
    game = test.start(function()
      brasa.setup { width = 8, height = 8, start = "level" }
      for name, status in pairs { level = "playing", pause = "paused", menu = "menu" } do
        local Scene = brasa.scene(name, { status = status, score = 0, bag = { coins = 0 } })
        for _, callback in ipairs { "enter", "update", "draw", "exit", "on_cover", "on_uncover" } do
          Scene[callback] = function(self, first)
            table.insert(log, ("%s %s%s"):format(callback, self.name, type(first) == "string" and " " .. first or ""))
          end
        end
      end
      brasa.entity("mover", { vx = 60 })
    end)
    assert.same({ "enter level" }, drain())
  end)

  it("switch at the end of the tick, with arguments, and the last switch wins", function()
    game:scene().update = function()
      brasa.switch("pause")
      brasa.switch("menu", "hello")
      table.insert(log, "still " .. game:scene().name)
    end
    game:step()
    assert.same({ "still level", "exit level", "enter menu hello", "draw menu" }, drain())
  end)

  it("stop but still draw under a pushed one, and go on after pop", function()
    local level = game:scene()
    local mover = level:spawn("mover")
    level.camera:follow(mover, { smoothing = 1 })
    game:step(10)
    brasa.push("pause")
    local x, camera_x = mover.x, level.camera.x
    drain()
    game:step()
    assert.same({ "on_cover level", "enter pause", "update pause", "draw level", "draw pause" }, drain())
    assert.same({ x, camera_x }, { mover.x, level.camera.x })
    brasa.pop("yes")
    game:step()
    assert.same({ "exit pause", "on_uncover level yes", "update level", "draw level" }, drain())
    assert.near(x + 1, mover.x, 1e-9)
  end)

  it("all end on a switch, top first, with their entities", function()
    local level = game:scene()
    local mover = level:spawn("mover")
    brasa.push("pause")
    game:step()
    drain()
    brasa.switch("menu")
    game:step()
    assert.same({ "exit pause", "exit level", "enter menu", "update menu", "draw menu" }, drain())
    assert.is_false(mover:is_alive())
    assert.equal("the scene 'level' has ended", canvas.mistake(function() level:spawn("mover") end))
  end)

  it("begin afresh from their definition each time", function()
    game:scene().score, game:scene().bag.coins = 5, 7
    brasa.switch("level")
    game:step()
    assert.same({ 0, 0 }, { game:scene().score, game:scene().bag.coins })
  end)

  it("cover all of the scene below, its hud too, and dim it with a see-through background", function()
    game:scene().draw = function()
      gfx.layer("overlay")
      gfx.rect(0, 0, 8, 8)
    end
    brasa.push("pause")
    game:step()
    game:scene().background = "#0009"
    game:scene().draw = function()
      gfx.color("#f00")
      gfx.rect(0, 0, 1, 1)
    end
    assert.same({ ["#ff0000"] = 1, ["#666666"] = 63 }, game:picture():histogram())
  end)

  it("set the status, which can also be set directly, and announce each change", function()
    local changes = {}
    brasa.events.on(
      "game:status:changed",
      function(previous, current) table.insert(changes, previous .. ">" .. current) end
    )
    brasa.push("pause")
    game:step()
    assert.equal("paused", brasa.status())
    brasa.pop()
    game:step()
    brasa.set_status("game_over")
    brasa.set_status("game_over")
    assert.same({ "playing>paused", "paused>playing", "playing>game_over" }, changes)
    game:stop()
    assert.equal("stopped", brasa.status())
  end)

  it("enter again from the start after an error in enter", function()
    local broken = true
    brasa.scene("risky", {
      enter = function(self)
        self:spawn("mover")
        assert(not broken)
      end,
    })
    brasa.switch("risky")
    assert.has_error(function() game:step() end)
    broken = false
    game:step()
    assert.same({ "risky", 1 }, { game:scene().name, game:scene():count("mover") })
  end)

  it("name what is wrong", function()
    assert.equal("unknown scene 'mneu'; did you mean 'menu'?", canvas.mistake(function() brasa.switch("mneu") end))
    assert.matches("^brasa.pop has no scene to go back to", canvas.mistake(function() brasa.pop() end))
    assert.matches("call its methods with a colon", canvas.mistake(function() game:scene().spawn("mover") end))
    brasa.scene("restless", { enter = function() brasa.switch("restless") end })
    brasa.switch("restless")
    assert.equal("the scenes keep changing as they are entered", canvas.mistake(function() game:step() end))
  end)
end)

describe("a scene's pause_scene", function()
  local game, level, entered_with

  before_each(function()
    game = test.start(function()
      brasa.setup { id = "pausing", width = 8, height = 8 }
      brasa.input.bind { pause = { "p", "pad:start" } }
      brasa.scene("level", { pause_scene = "rest", carry_on = true })
      brasa.scene("rest", { enter = function(_, paused) entered_with = paused end })
      brasa.scene("map")
    end)
    level = game:scene()
  end)

  it("is pushed and popped by the action 'pause', and gets the scene", function()
    game:press("pause")
    assert.equal("rest", game:scene().name)
    assert.equal(level, entered_with)
    game:press("pause")
    assert.equal(level, game:scene())
  end)

  for _, absence in ipairs { "minimise", "unplug", "restart" } do
    it("is pushed once by " .. absence, function()
      game:plug()
      game:step()
      game[absence](game)
      game:step(5)
      assert.equal("rest", game:scene().name)
      game:restore()
      game:press("p")
      assert.equal("level", game:scene().name)
    end)
  end

  it("gives way to another change of the same tick, and pops no other scene", function()
    level:after(0, function() brasa.push("map") end)
    game:press("pause")
    game:press("pause")
    assert.equal("map", game:scene().name)
    brasa.pop()
    game:step()
    assert.equal(level, game:scene())
  end)

  it("is checked when its scene is entered, and when it is changed", function()
    local files = {
      ["main.lua"] = [[local brasa = require("brasa")
      brasa.scene("level", { pause_scene = "puase" })
      brasa.scene("pause")]],
    }
    local message = "^main.lua:2: unknown pause_scene of the scene 'level': 'puase'; did you mean 'pause'"
    assert.matches(message, (select(2, pcall(test.start, files))))
    files["main.lua"] = files["main.lua"]:gsub("puase", "pause")
    game = test.start(files)
    game:scene().pause_scene = "puase"
    assert.matches(message, (select(2, pcall(game.step, game))))
  end)

  it("is not pushed while it is false", function()
    level.pause_scene = false
    game:press("pause")
    assert.equal(level, game:scene())
  end)
end)
