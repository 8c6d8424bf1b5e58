local brasa, start, test = require("brasa"), require("spec.support.arena"), require("brasa.test")

describe("the field body", function()
  local arena, first, second

  before_each(function()
    arena = start()
    arena.Thing.body = { w = 10, h = 10 }
    arena.box(50, -100, 10, 200)
    first, second = arena.scene:spawn("thing", { y = 0 }), arena.scene:spawn("thing", { y = 40 })
  end)

  local function run_at_the_wall()
    first.x, first.vx, second.x, second.vx = 0, 600, 0, 600
    arena.step(10)
    return { first.x, second.x }
  end

  it("reads with its defaults", function()
    local body = first.body
    assert.same({ 10, "dynamic", false, 0, 1 }, { body.w, body.type, body.trigger, body.bounce, body.gravity_scale })
    assert.equal(body, first.body)
  end)

  it("is edited for one entity alone, which still follows the fields that it has not written", function()
    first.body.w = 20
    assert.same({ 40, 45 }, run_at_the_wall())
    arena.Thing.body.w, arena.Thing.body.h = 30, 4
    assert.same({ 40, 35 }, run_at_the_wall())
    assert.same({ 4, 4 }, { first.body.h, second.body.h })
    first.body.w = nil
    assert.same({ 35, 35 }, run_at_the_wall())
  end)

  it("is taken from one entity by nil or false, and given back", function()
    for _, none in ipairs { {}, { false } } do
      first.body = none[1]
      assert.is_nil(first.body)
      assert.same({ 100, 45 }, run_at_the_wall())
      first.body = arena.Thing.body
      assert.same({ 45, 45 }, run_at_the_wall())
    end
  end)

  it("is copied when it is assigned", function()
    second.body.w = 20
    first.body = second.body
    second.body.w = 30
    assert.same({ 40, 35 }, run_at_the_wall())
  end)

  it("goes and comes with the definition's", function()
    arena.Thing.body = nil
    assert.same({ 100, 100 }, run_at_the_wall())
    arena.Thing.body = { w = 2, h = 2 }
    assert.same({ 49, 49 }, run_at_the_wall())
  end)

  it("may have no size in a definition whose entities all have their own", function()
    brasa.entity("zone", { body = { trigger = true } })
    local zone = arena.scene:spawn("zone", { body = { trigger = true, w = 3, h = 3 } })
    arena.step(2)
    assert.equal(3, zone.body.w)
    assert.error_matches(function() arena.scene:spawn("zone") end, "bad body field 'w'.* got nil")
  end)

  it("can still be read after death", function()
    local view = first.body
    view.w = 20
    first:die()
    view.w = 5
    assert.same({ 20, false }, { first.body.w, first.on_floor })
  end)

  it("names a bad value at the game's line, and stays as it was", function()
    for _, case in ipairs {
      { "w", 0, "bad body field 'w': expected a number from 0.001 to 100000000, got 0" },
      { "h", -4, "bad body field 'h'.* got %-4" },
      { "w", 0 / 0, "bad body field 'w'.* got nan" },
      { "w", math.huge, "bad body field 'w'.* got inf" },
      { "h", "8", "bad body field 'h'.* got \"8\"" },
      { "bounce", true, "bad body field 'bounce': expected a number from 0 to 1, got true" },
      { "type", "statik", "unknown body type 'statik'; did you mean 'static'%?" },
      { "slope", "up", "only a static body that is not a trigger can have a slope" },
      { "trigger", 1, "bad body field 'trigger': expected a boolean" },
      { "triger", true, "unknown body field 'triger'; did you mean 'trigger'%?" },
      { "mask", { 3 }, "bad body field 'mask': expected a group's name, got 3" },
      { "mask", { wall = true }, "bad body field 'mask': expected a group's name or a list" },
    } do
      local key, value, message = case[1], case[2], "body_spec.lua:%d+: " .. case[3]
      for _, mistake in ipairs {
        function() first.body[key] = value end,
        function() arena.body(0, 0, {}, { [key] = value }) end,
      } do
        assert.matches(message, select(2, pcall(mistake)))
      end
    end
    assert.error_matches(function() first.body = { w = 4 } end, "bad body field 'h'.* got nil")
    assert.error_matches(function() first.body = true end, "bad field 'body': expected a table or false")
    assert.error_matches(function() first.on_floor = true end, "'on_floor' is the engine's")
    assert.same({ 45, 45 }, run_at_the_wall())
  end)

  it("refuses a thirty-third group", function()
    for index = 3, 32 do
      first.body.group = "group" .. index
    end
    assert.same({ 45, 45 }, run_at_the_wall())
    assert.error_matches(function() first.body.group = "more" end, "'more' is one collision group too many")
  end)

  it("survives any position, velocity and gravity", function()
    arena.scene.gravity = 1e9
    first.x, first.y, first.vx, second.vx, second.body.bounce = 1e308, -1e308, -1e308, 1e308, 1
    arena.step(3)
    assert.is_true(math.abs(first.x) <= 1e9 and math.abs(second.y) <= 1e9)
    arena.scene.gravity = "down"
    assert.error_matches(arena.step, "bad scene field 'gravity'.* got \"down\"")
  end)

  it("stands still, and out of the way, under another scene", function()
    brasa.scene("pause")
    first.vx = 60
    brasa.push("pause")
    arena.step()
    local upper = arena.game:scene():spawn("thing", { vx = 600 })
    arena.step(10)
    assert.same({ 0, 100 }, { first.x, upper.x })
    brasa.pop()
    arena.step(11)
    assert.equal(11, first.x)
  end)
end)

describe("a body whose file is saved", function()
  it("takes the edit while it keeps its place", function()
    local source = [[
      local brasa = require("brasa")
      brasa.entity("crate", { body = { w = 10, h = %d } })
      brasa.entity("floor", { body = { w = 100, h = 10, type = "static" } })
      brasa.scene("level", { gravity = 600, enter = function(self)
        self:spawn("floor", { y = 50 })
        self:spawn("crate", { x = 7 })
      end })
    ]]
    local game = test.start { ["main.lua"] = source:format(10) }
    game:step(40)
    game:write("main.lua", source:format(16))
    game:step(5)
    local crate = game:scene():first("crate")
    assert.same({ 16, 7, 37 }, { crate.body.h, crate.x, crate.y })
  end)
end)
