local brasa, canvas, test = require("brasa"), require("spec.support.canvas"), require("brasa.test")
local events = brasa.events

describe("the event bus", function()
  local game, log
  local function logger(name)
    return function(...) table.insert(log, table.concat({ name, ... }, " ")) end
  end
  before_each(function()
    game, log = canvas.start {}, {}
  end)

  it("calls listeners in order with the arguments, and a `once` only once", function()
    events.on("hit", logger("a"))
    events.once("hit", logger("b"))
    events.emit("hit", 1, 2)
    events.emit("hit", 3)
    assert.same({ "a 1 2", "b 1 2", "a 3" }, log)
  end)

  it("removes one listener, one event's, or all", function()
    local first = events.on("hit", logger("a"))
    events.on("hit", logger("b"))
    events.on("heal", logger("c"))
    events.on("miss", logger("d"))
    events.off("hit", first)
    events.clear("heal")
    events.emit("hit")
    events.emit("heal")
    events.clear()
    events.emit("miss")
    assert.same({ "b" }, log)
  end)

  it("skips a listener that is removed during an emit, and one that is added", function()
    local doomed = logger("doomed")
    events.once("hit", function()
      events.off("hit", doomed)
      events.on("hit", logger("new"))
      events.emit("hit", "inner")
    end)
    events.on("hit", doomed)
    events.on("hit", logger("last"))
    events.emit("hit", "outer")
    assert.same({ "last inner", "new inner", "last outer" }, log)
  end)

  it("ends a listener with its scene, even one that it added while covered", function()
    brasa.scene("pause")
    events.once("open", function() events.on("hit", logger("level")) end)
    brasa.push("pause")
    game:step()
    events.on("hit", logger("pause"))
    events.emit("open")
    brasa.pop()
    game:step()
    events.emit("hit")
    brasa.switch("level")
    game:step()
    events.emit("hit")
    assert.same({ "level" }, log)
  end)

  it("keeps a file's listener from scene to scene", function()
    game =
      test.start { ["main.lua"] = 'require("brasa").scene("level") require("brasa.events").on("hit", table.insert)' }
    brasa.switch("level")
    game:step()
    events.emit("hit", log, "heard")
    assert.same({ "heard" }, log)
  end)
end)

describe("events.emit", function()
  it("passes exactly its arguments, however many and with any nil", function()
    require("spec.support.canvas").start {}
    local got
    events.on("many", function(...) got = { n = select("#", ...), ... } end)
    local values = { "a", nil, "c", nil, "e", nil, "g" }
    for count = 0, 7 do
      events.emit("many", unpack(values, 1, count))
      assert.same({ n = count, unpack(values, 1, count) }, got)
    end
  end)
end)
