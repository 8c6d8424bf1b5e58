local brasa, canvas = require("brasa"), require("spec.support.canvas")
local easings = require("brasa.tween.easings")

describe("a tween", function()
  local game, scene, box
  before_each(function()
    local level = [[<scene><entity name="box" x="10"><tween name="out" field="x" by="60" delay="0.5"/>
      <tween after="out" field="y" from="5" to="35" seconds="0.5" repeats="1" yoyo="true"/></entity></scene>]]
    game, scene = canvas.start({}, { files = { ["level.xml"] = level } })
    box = scene:spawn("entity", { ["shape.w"] = 0 })
  end)

  it("moves own fields, components' fields and colours, and arrives exactly", function()
    local done
    box:tween({ x = 0.3, ["shape.w"] = 8, tint = "#000" }, 1, { on_complete = function(subject) done = subject end })
    game:step(30)
    assert.near(0.15, box.x, 1e-9)
    assert.near(0.5, box.tint[1], 1e-9)
    assert.equal(4, box:get("shape.w"))
    game:step(29)
    assert.is_nil(done)
    game:step()
    assert.is_true(box.x == 0.3 and done == box)
  end)

  it("takes a field from an older one, which goes on with its others", function()
    local done = 0
    local older = box:tween({ x = 120, y = 60 }, 1, { on_complete = function() done = done + 1 end })
    local spin = box:tween({ angle = 6 }, 1, { on_complete = error }):next({ angle = 0 }, 1)
    game:step(10)
    box:tween({ x = -50, angle = 2 }, 0.2)
    assert.same({ true, false }, { older:is_running(), spin:is_running() })
    game:step(140)
    assert.same({ -50, 60, 2, 1 }, { box.x, box.y, box.angle, done })
  end)

  it("leaves the field to an older one until its delay has ended", function()
    box:tween({ x = 60 }, 1)
    box:tween({ x = 0 }, 0.1, { delay = 0.5 })
    game:step(20)
    assert.near(20, box.x, 1e-9)
    game:step(60)
    assert.equal(0, box.x)
  end)

  it("takes a field from a component, and gives it up to one", function()
    box:add_component("tween", { field = "x", to = 600 })
    local slow = box:tween({ y = 600 }, 1)
    game:step(10)
    box:tween({ x = 5 }, 0.1)
    scene:spawn("tween", { ["tween.target"] = box, ["tween.field"] = "y", ["tween.to"] = 7, ["tween.seconds"] = 0.1 })
    game:step(70)
    assert.same({ 5, 7, false }, { box.x, box.y, slow:is_running() })
  end)

  it("waits, repeats, turns back and goes on to the next", function()
    local subject, seen = { value = 0 }, {}
    local tween = scene
      :tween(subject, { value = 6 }, 0.1, { delay = 0.1, repeats = 1, yoyo = true })
      :next({ value = -6 }, 0.1)
    for index = 1, 8 do
      game:step(3)
      seen[index] = math.floor(subject.value + 0.5)
    end
    assert.same({ 0, 0, 3, 6, 3, 0, -3, -6 }, seen)
    assert.is_false(tween:is_running())
  end)

  it("loops a sequence until it is cancelled or its entity dies", function()
    local tween = box:tween({ x = 6 }, 0.1):next({ x = 0 }, 0.1):loop()
    box:tween({ y = 6 }, 0.1, { repeats = math.huge })
    game:step(124)
    tween:cancel()
    game:step()
    box:die()
    game:step(3)
    assert.near(4, box.x, 1e-6)
    assert.near(5, box.y, 1e-6)
  end)

  it("has easings that run from 0 to 1 with no jump", function()
    for name in pairs(easings.numbers) do
      local curve = easings.curves[name]
      assert.near(0, curve(0), 1e-9, name)
      assert.near(1, curve(1), 1e-9, name)
      for step = 1, 1000 do
        assert.is_true(math.abs(curve(step / 1000) - curve((step - 1) / 1000)) < 0.05, name)
      end
    end
    assert.same(
      { 0.25, 0.875, 0.765625 },
      { easings.curves.quad_in(0.5), easings.curves.cubic_out(0.5), easings.curves.bounce_out(0.5) }
    )
  end)

  it("carries what stands on a kinematic body, and leaves it at rest", function()
    scene.gravity = 600
    local lift = scene:spawn("entity", { y = 16, ["body.type"] = "kinematic" })
    local rider = scene:spawn("entity", { components = { "body" } })
    game:step()
    lift:tween({ x = 90 }, 0.5, { easing = "sine_in_out" })
    game:step(40)
    assert.near(90, lift.x, 1e-9)
    assert.near(90, rider.x, 1e-6)
  end)

  it("can be declared, one after another", function()
    box = scene:load("level.xml").box
    game:step(60)
    assert.near(40, box.x, 1e-9)
    game:step(60)
    assert.same({ 70, 35 }, { box.x, box.y })
    game:step(60)
    assert.equal(5, box.y)
  end)

  it("names a wrong easing or field at the game's line", function()
    assert.matches(
      "did you mean 'quad_out'",
      canvas.mistake(function() box:tween({ x = 1 }, 1, { easing = "quadout" }) end)
    )
    assert.matches("bad field 'size' to tween", canvas.mistake(function() box:tween({ size = 1 }, 1) end))
    assert.equal(0, brasa.time.ticks())
  end)
end)
