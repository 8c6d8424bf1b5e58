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
