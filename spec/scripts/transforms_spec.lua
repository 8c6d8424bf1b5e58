local brasa, canvas = require("brasa"), require("spec.support.canvas")

describe("a child", function()
  local game, scene, parent, child
  before_each(function()
    game, scene = canvas.start {}
    parent = scene:spawn("entity", { x = 100, y = 50 })
    child = scene:spawn("entity", { ["transform.parent"] = parent, ["transform.x"] = 10 })
  end)

  local function near(expected, entity)
    for index, name in ipairs { "x", "y", "angle", "scale" } do
      assert.near(expected[index], entity[name], 1e-5)
    end
  end

  it("follows its ancestors' position, angle and scale in the same tick, whichever was spawned first", function()
    local root = scene:spawn("entity", { x = 100, y = 30 })
    parent:set_parent(root)
    root.angle, root.scale, root.x = math.pi / 2, 2, 0
    game:step()
    near({ -40, 30, math.pi / 2, 2 }, parent)
    near({ -40, 50, math.pi / 2, 2 }, child)
    assert.same({ 10, 0 }, { child:get("transform.x"), child:get("transform.y") })
    assert.is_true(root:get_children()[1] == parent and #root:get_children() == 1)
  end)

  it("moves within its parent's frame by its own velocity", function()
    parent.vy, child.vx = 60, 120
    game:step(10)
    near({ 130, 60, 0, 1 }, child)
    assert.near(30, child:get("transform.x"), 1e-9)
  end)

  it("stays where it is when it is set free, and otherwise dies with its parent", function()
    local grandchild, free = scene:spawn("entity", { ["transform.parent"] = child }), scene:spawn("entity", { x = 7 })
    free:set_parent(parent)
    free:set_parent(nil)
    parent:die()
    game:step()
    assert.same({ false, false, true, 7 }, { child:is_alive(), grandchild:is_alive(), free:is_alive(), free.x })
  end)

  it("is not drawn sliding after its parent's teleport", function()
    local drawn
    game:step()
    child.draw = function(self) drawn = self.x end
    scene.update = function() parent:teleport(500, 50) end
    game:frame(1.5 / 60)
    assert.equal(510, drawn)
    assert.is_true(brasa.time.ticks() == 2)
  end)

  it("cannot be its own ancestor", function()
    assert.equal("this 'entity' would be its own ancestor", canvas.mistake(function() parent:set_parent(child) end))
  end)
end)
