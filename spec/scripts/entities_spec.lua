local brasa, canvas, test = require("brasa"), require("spec.support.canvas"), require("brasa.test")
local gfx = brasa.gfx

local function names(iterator, state)
  local list = {}
  for entity in iterator, state do
    table.insert(list, entity.name)
  end
  return table.concat(list, " ")
end

describe("an entity", function()
  local game, scene
  before_each(function()
    local files = { ["red.png"] = test.png(4, 2, "#ff0000"), ["white.png"] = test.png(4, 4, "#ffffff") }
    game, scene = canvas.start({}, { files = files })
  end)

  it("keeps its last values when it has died, whoever gets its slot", function()
    brasa.entity("spark", { layer = "hud", fuel = 3 })
    local old = scene:spawn("spark", { x = 4, vy = -2, opacity = 0.5 })
    local slot = old:get_slot()
    old:die()
    game:step()
    assert.equal(slot, scene:spawn("spark", { x = 9, opacity = 0.25 }):get_slot())
    assert.same({ 4, 0, -2, 0.5, "hud", 1, 3 }, { old.x, old.y, old.vy, old.opacity, old.layer, old.scale, old.fuel })
    assert.is_true(old.kind == "spark" and old.scene == scene)
  end)

  it("updates once a tick, in spawn order, however many there are", function()
    local log = {}
    brasa.entity("ant", { update = function(self) table.insert(log, self.x) end })
    brasa.entity("bee")
    for x = 1, 600 do
      scene:spawn("ant", { x = x })
      scene:spawn("bee")
    end
    game:step(2)
    assert.equal(1200, #log)
    for index, x in ipairs(log) do
      assert.equal((index - 1) % 600 + 1, x)
    end
  end)

  it("has its fields before setup runs, is found at once, and first updates on the next tick", function()
    local log = {}
    brasa.entity("shot", {
      power = 1,
      setup = function(self) table.insert(log, ("setup %d %d %d"):format(self.x, self.power, self.scene:count("shot"))) end,
      update = function() table.insert(log, "update " .. brasa.time.ticks()) end,
    })
    scene.update = function(self) return brasa.time.ticks() == 1 and self:spawn("shot", { x = 5, power = 3 }) end
    game:step(2)
    assert.same({ "setup 5 3 1", "update 2" }, log)
  end)

  it("reads through to its definition until it writes a field, and owns its tables", function()
    local Hero = brasa.entity("hero", { speed = 1, bag = { coins = { 1 } }, friend = brasa.entity("dog") })
    local first, second = scene:spawn("hero"), scene:spawn("hero")
    second.speed, second.bag.coins[1], Hero.speed = 5, 9, 2
    assert.same({ 2, 5, 1, 9 }, { first.speed, second.speed, first.bag.coins[1], second.bag.coins[1] })
    assert.same({ "hero", true, true }, { first.kind, first.scene == scene, first.friend == Hero.friend })
    assert.is_nil(first.unset)
  end)

  it("keeps its last place when it dies, even at the origin", function()
    brasa.entity("dot", { x = 5 })
    local still, moved = scene:spawn("dot", { x = 0 }), scene:spawn("dot", { vy = 2 })
    still:die()
    moved:die()
    assert.same({ 0, 0, 0, 5, 2 }, { still.x, still.vy, still.angle, moved.x, moved.vy })
  end)

  it("cannot be broken by the game's own fields", function()
    brasa.entity("odd", { vx = 60, update = function(self) self.ticks = (self.ticks or 0) + 1 end })
    local odd = scene:spawn("odd", { id = 0, slot = 0, dead = true, [0] = 0, [1] = 1, die = false, is_alive = 3 })
    odd:after(0, function(self) brasa.Entity.die(self) end)
    game:step(2)
    assert.same({ 1, 1, 0 }, { odd.ticks, odd.x, scene:count("odd") })
  end)

  it("reads through to the kind that its own extends, also after a reload", function()
    local source = [[local brasa = require("brasa")
      brasa.entity("hazard", { tags = { "enemy" }, stats = { damage = %d }, hurt = function() return %d end })
      brasa.entity("rock", { extends = "hazard", size = 2 })
      brasa.scene("level")]]
    game = test.start { ["main.lua"] = source:format(1, 1) }
    local rock = game:scene():spawn("rock")
    assert.same({ 1, 1, 2, 1 }, { rock.stats.damage, rock:hurt(), rock.size, game:scene():count_tagged("enemy") })
    game:write("main.lua", source:format(5, 6))
    game:step()
    assert.same({ 5, 6 }, { rock.stats.damage, rock:hurt() })
    assert.equal(
      "the kind 'hazard' extends itself",
      canvas.mistake(function() brasa.entity("hazard", { extends = "rock" }) end)
    )
    assert.matches("^unknown kind 'rok'", canvas.mistake(function() brasa.entity("pebble", { extends = "rok" }) end))
  end)

  it("measures and walks the way to a target, and stops on it", function()
    local target = { x = 30, y = 40 }
    brasa.entity("walker", { update = function(self) self.arrived = self:move_toward(target, 120) end })
    local walker = scene:spawn("walker")
    assert.same({ 50, math.atan2(4, 3) }, { walker:distance_to(target), walker:angle_to(target) })
    game:step(24)
    assert.same({ false, true }, { walker.arrived, math.abs(walker:distance_to(target) - 2) < 1e-9 })
    game:step(5)
    assert.same({ true, true }, { walker.arrived, walker:distance_to(target) < 1e-9 })
  end)

  it("moves by its velocity", function()
    brasa.entity("mover", { vx = 120 })
    local mover = scene:spawn("mover", { x = 1, vy = -30 })
    game:step(60)
    assert.near(121, mover.x, 1e-9)
    assert.near(-30, mover.y, 1e-9)
  end)

  it("leaves updates, drawing and queries at once when it dies, and can still be read", function()
    local log = {}
    local Pawn =
      brasa.entity("pawn", { sprite = "red.png", on_die = function(self) table.insert(log, "died " .. self.name) end })
    local first, second = scene:spawn("pawn", { name = "a", x = -9 }), scene:spawn("pawn", { name = "b", x = 9, y = 9 })
    function Pawn:update()
      second:die()
      table.insert(log, self.name .. " sees " .. names(scene:each("pawn")))
    end
    game:step()
    assert.same({ "died b", "a sees a" }, log)
    assert.is_nil(game:picture():bounds())
    local heir = scene:spawn("pawn", { x = 1 })
    second.x = second.x + 1
    assert.same(
      { 10, 1, "pawn", "world", false, true },
      { second.x, heir.x, second.kind, second.layer, second:is_alive(), first:is_alive() }
    )
  end)

  it("updates kind by kind, and may have an update of its own", function()
    local log = {}
    for _, kind in ipairs { "cat", "dog" } do
      brasa.entity(kind, { update = function(self) table.insert(log, self.name) end })
    end
    scene:spawn("dog", { name = "d1" })
    scene:spawn("cat", { name = "c1" })
    scene:spawn("dog", { update = function() table.insert(log, "own") end })
    scene:spawn("dog", { name = "idle", update = false })
    game:step()
    assert.same({ "d1", "own", "c1" }, log)
  end)

  it("is found by kind and by tag", function()
    brasa.entity("bat", { tags = { "enemy", "flying" } })
    brasa.entity("crate")
    scene:spawn("bat", { name = "b1" })
    local crate = scene:spawn("crate", { name = "c1" })
    scene:spawn("bat", { name = "tame", tags = {} })
    crate.tags = { "enemy" }
    assert.same(
      { "b1 tame", "b1 tame c1", "b1 c1" },
      { names(scene:each("bat")), names(scene:each()), names(scene:each_tagged("enemy")) }
    )
    assert.same(
      { 2, 3, 1, 0 },
      { scene:count("bat"), scene:count(), scene:count_tagged("flying"), scene:count_tagged("none") }
    )
    assert.same(
      { "b1", "b1", true },
      { scene:first("bat").name, scene:first_tagged("enemy").name, crate:has_tag("enemy") }
    )
  end)

  it("is drawn centred on its position, in spawn order with those that draw themselves", function()
    brasa.entity("red", { sprite = "red.png" })
    brasa.entity("green", {
      draw = function(self)
        gfx.color("#0f0")
        gfx.rect(self.x - 3, self.y - 1, 6, 2)
      end,
    })
    scene:spawn("red", { x = 10, y = 10 })
    scene:spawn("green", { x = 13, y = 10 })
    scene:spawn("red", { x = 16, y = 10 })
    local picture = game:picture()
    assert.same({ { 8, 9, 10, 2 }, { 10, 9, 4, 2 } }, { picture:bounds("#ff0000"), picture:bounds("#00ff00") })
  end)

  it("has a look of its own, which draw_sprite keeps", function()
    brasa.entity("box", { sprite = "white.png", tint = "#f00" })
    scene:spawn("box", { x = 10, y = 10, scale = 2, scale_x = 2, opacity = 0.4 })
    scene:spawn("box", { x = 40, y = 40, tint = "#00f", draw = function(self) self:draw_sprite() end })
    scene:spawn("box", { x = 30, y = 30, visible = false })
    local picture = game:picture()
    assert.same({ { 2, 6, 16, 8 }, { 38, 38, 4, 4 } }, { picture:bounds("#660000"), picture:bounds("#0000ff") })
    assert.is_nil(picture:bounds("#ff0000"))
  end)

  it("follows an edit to its definition's look, unless it has written that field", function()
    local Box = brasa.entity("box", { sprite = "white.png", tint = "#f00" })
    scene:spawn("box", { x = 10, y = 10 })
    local own = scene:spawn("box", { x = 20, y = 10, tint = "#00f" })
    Box.tint = "#0f0"
    game:step()
    assert.same({ "#00ff00", "#0000ff" }, { game:picture():color(10, 10), game:picture():color(20, 10) })
    own.tint = nil
    assert.equal("#00ff00", game:picture():color(20, 10))
  end)

  it("is drawn in order of y on a sorted layer", function()
    brasa.entity("box", { sprite = "white.png" })
    scene:spawn("box", { x = 10, y = 1, tint = "#f00" })
    scene:spawn("box", { x = 10, y = -1, tint = "#00f" })
    assert.equal("#0000ff", game:picture():color(10, 0))
    scene.sort_by_y = { "world" }
    assert.equal("#ff0000", game:picture():color(10, 0))
    scene.sort_by_y = nil
    assert.equal("#0000ff", game:picture():color(10, 0))
  end)

  it("is not drawn sliding from where it was spawned or teleported, and turns the short way", function()
    local seen
    brasa.entity("dot", { draw = function(self) seen = { self.x, self.y, self.angle } end })
    scene.update = function(self)
      if self.dot then return self.act(self.dot) end
      self.dot = self:spawn("dot", { x = 50, y = 60, angle = 3 })
    end
    game:frame(1.5 / 60)
    assert.same({ 50, 60, 3 }, seen)
    scene.act = function(dot) dot:teleport(5, 6) end
    game:frame(1 / 60)
    assert.same({ 5, 6, 3 }, seen)
    scene.act = function(dot) dot.angle = -3 end
    game:frame(1 / 60)
    assert.near(-math.pi, seen[3], 1e-6)
  end)

  it("reports a bad field at the game's line, and a failed spawn leaves nothing", function()
    brasa.entity("hero")
    local hero = scene:spawn("hero")
    assert.equal("bad field 'x': expected a finite number, got nil", canvas.mistake(function() hero.x = nil end))
    assert.equal("bad field 'vy': expected a finite number, got nan", canvas.mistake(function() hero.vy = 0 / 0 end))
    assert.equal("unknown layer 'hdu'; did you mean 'hud'?", canvas.mistake(function() hero.layer = "hdu" end))
    assert.equal("an entity's 'kind' is the engine's and cannot be set", canvas.mistake(function() hero.kind = "x" end))
    assert.equal("unknown kind 'heor'; did you mean 'hero'?", canvas.mistake(function() scene:spawn("heor") end))
    assert.matches("^bad field 'y'", canvas.mistake(function() scene:spawn("hero", { y = "1" }) end))
    assert.equal(1, scene:count("hero"))
  end)

  it("agrees with a plain list under random spawning and dying, at any moment", function()
    local random, alive, serial = brasa.random.new(11), {}, 0
    local function meddle()
      if random:chance(0.3) and #alive > 0 then table.remove(alive, random:integer(#alive)):die() end
      if random:chance(0.3) or #alive < 20 then
        serial = serial + 1
        table.insert(alive, scene:spawn("cell", { name = serial, x = serial }))
      end
    end
    brasa.entity("cell", {
      update = function(self)
        assert(self:is_alive() and self.x == self.name)
        if random:chance(0.1) then meddle() end
      end,
      draw = function() return random:chance(0.02) and meddle() end,
    })
    for _ = 1, 200 do
      meddle()
      for _ in scene:each("cell") do
        if random:chance(0.02) then meddle() end
      end
      game:step()
      local expected = {}
      for index, cell in ipairs(alive) do
        expected[index] = cell.name
      end
      assert.same({ table.concat(expected, " "), #alive }, { names(scene:each("cell")), scene:count("cell") })
    end
  end)
end)

describe("brasa.overlap", function()
  it("is true only when two rectangles share some area", function()
    assert.is_true(brasa.overlap(0, 0, 10, 10, 9, 9, 10, 10))
    assert.is_true(brasa.overlap(0, 0, 10, 10, 2, 2, 1, 1))
    assert.is_false(brasa.overlap(0, 0, 10, 10, 10, 0, 10, 10))
    assert.is_false(brasa.overlap(0, 0, 10, 10, 0, 11, 10, 10))
  end)
end)

describe("entity:move_along", function()
  it("sets the velocity from an angle and a speed", function()
    local _, scene = canvas.start {}
    brasa.entity("dart")
    local dart = scene:spawn("dart")
    dart:move_along(math.atan2(-3, 4), 10)
    assert.equal("8.000 -6.000", ("%.3f %.3f"):format(dart.vx, dart.vy))
  end)
end)
