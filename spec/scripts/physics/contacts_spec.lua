local brasa, start = require("brasa"), require("spec.support.arena")

local function zone(arena, x, w, name) return arena.box(x, -50, w, 100, { trigger = true }, { name = name }) end

describe("a collision", function()
  it("is told once to each side with its own normal, and to the bus", function()
    local arena, heard = start(), {}
    brasa.events.on("collision", function(a, b, nx, ny) table.insert(heard, { a.name, b.name, nx, ny }) end)
    arena.body(0, 0, { vx = 100, name = "a" })
    arena.body(21, 0, { vx = -100, name = "b" })
    arena.step(20)
    assert.same({ "a hit b -1,0", "b hit a 1,0" }, arena.log)
    assert.same({ { "a", "b", -1, 0 } }, heard)
  end)

  it("is told on each tick of pressing on a wall, but once for a landing", function()
    local arena = start(600)
    arena.box(-50, 10, 100, 10)
    arena.box(5, -50, 10, 60)
    local hero = arena.body(0, 0, { name = "hero" })
    arena.step(30)
    arena.step(2, function() hero.vx = 60 end)
    assert.same({ "hero hit thing 0,-1", "hero hit thing -1,0", "hero hit thing -1,0" }, arena.log)
  end)

  it("is not lost when a callback before it fails", function()
    local arena = start()
    arena.box(10, -50, 10, 100)
    arena.body(0, 0, { vx = 600, on_collision = function() error("oops") end })
    arena.body(0, 20, { vx = 600, name = "second" })
    assert.error_matches(arena.step, "oops")
    arena.step()
    assert.same({ "second hit thing -1,0" }, arena.log)
  end)
end)

describe("a trigger", function()
  it("reports one enter and one exit to both sides and the bus, and stops nothing", function()
    local arena, heard = start(), {}
    for _, event in ipairs { "trigger:enter", "trigger:exit" } do
      brasa.events.on(event, function(trigger, other) table.insert(heard, { event, trigger.name, other.name }) end)
    end
    local hero = arena.body(0, 0, { vx = 60, name = "hero" })
    zone(arena, 20, 20, "zone")
    arena.step(15)
    assert.same({}, arena.log)
    arena.step(5)
    hero.vx = 0
    arena.step(10)
    assert.same({ "zone enter hero", "hero enter zone" }, arena.log)
    hero.vx = 60
    arena.step(40)
    assert.same({ "zone enter hero", "hero enter zone", "zone exit hero", "hero exit zone" }, arena.log)
    assert.same({ { "trigger:enter", "zone", "hero" }, { "trigger:exit", "zone", "hero" } }, heard)
    assert.equal(60, hero.x)
  end)

  it("reports bodies that cross it within one tick, nearest first", function()
    local arena = start()
    zone(arena, 70, 1, "far")
    zone(arena, 30, 1, "near")
    arena.body(0, 0, { vx = 6000 })
    arena.step()
    assert.same({ "near enter thing", "far enter thing", "far exit thing", "near exit thing" }, arena.log)
  end)

  it("follows the real path of a body that bounces", function()
    local arena = start()
    arena.box(55, -500, 10, 1000)
    arena.box(48, 48, 4, 4, { trigger = true }, { name = "on the path" })
    arena.box(-2, 48, 4, 4, { trigger = true }, { name = "on the chord" })
    arena.body(0, 0, { vx = 6000, vy = 6000 }, { bounce = 1 })
    arena.step()
    assert.same({ "on the path enter thing", "on the path exit thing" }, arena.log)
  end)

  it("meets a fast body only if both are there at the same time", function()
    local arena = start()
    arena.body(50, -50, { vy = 6000, name = "timely" }, { trigger = true })
    arena.body(90, -10, { vy = 6000, name = "early" }, { trigger = true })
    arena.body(0, 0, { vx = 6000 })
    arena.step()
    assert.same({ "timely enter thing", "timely exit thing" }, arena.log)
  end)

  it("is not crossed by assigning a position", function()
    local arena = start()
    zone(arena, 20, 20, "zone")
    local hero = arena.body(0, 0)
    for _, x in ipairs { 100, 0, 30, 31, 0 } do
      hero.x = x
      arena.step()
    end
    assert.same({ "zone enter thing", "zone exit thing" }, arena.log)
  end)

  it("reports the exit when either side dies or loses its body, though its slot is used again", function()
    for _, ending in ipairs { "visitor", "zone", "body", "timer" } do
      local arena = start()
      local gate, hero = zone(arena, -20, 40, "zone"), arena.body(0, 0, { name = "hero" })
      arena.step(2)
      if ending == "body" then
        hero.body = nil
      elseif ending == "timer" then
        brasa.timer.after(0, function() hero:die() end)
      else
        (ending == "zone" and gate or hero):die()
      end
      arena.step(3, function() arena.body(500, 0, { name = "new" }) end)
      assert.same({ "zone enter hero", "hero enter zone", "zone exit hero", "hero exit zone" }, arena.log)
    end
  end)

  it("that dies on entering is taken once, and its exit comes in the same tick", function()
    local arena = start()
    arena.body(50, 0, { name = "second" }, { type = "static" })
    arena.body(25, 0, { name = "first" }, { type = "static" })
    arena.body(0, 0, { vx = 3000, on_trigger_enter = function(self) self:die() end }, { trigger = true })
    arena.step()
    assert.same({ "first enter thing", "first exit thing" }, arena.log)
  end)

  it("hangs in the air, and ignores a static body if it is static too", function()
    local arena = start(600)
    local coin = arena.body(0, 0, {}, { trigger = true })
    zone(arena, 100, 20, "zone")
    arena.box(100, 0, 10, 10)
    arena.step(10)
    assert.same({ 0, {} }, { coin.y, arena.log })
  end)

  it("balances its enters and exits in a random crowd", function()
    local arena, random, open, enters, crowd = start(), brasa.random.new(5), {}, 0, {}
    brasa.events.on("trigger:enter", function(a, b)
      assert.is_nil(open[a.id .. " " .. b.id])
      open[a.id .. " " .. b.id], enters = { a, b }, enters + 1
      if random:chance(0.02) then b:die() end
    end)
    brasa.events.on("trigger:exit", function(a, b)
      assert.is_not_nil(open[a.id .. " " .. b.id])
      open[a.id .. " " .. b.id] = nil
    end)
    arena.step(80, function(tick)
      local body = { w = random:number(2, 60), h = random:number(2, 60), trigger = tick % 2 == 0 }
      crowd[tick] = arena.body(random:number(0, 200), random:number(0, 200), { id = tick }, body)
      for _, each in ipairs(crowd) do
        local speed = random:choice { 0, 0, 0, 100, 2000 }
        each.vx, each.vy = random:number(-1, 1) * speed, random:number(-1, 1) * speed
      end
    end, function()
      for _, a in ipairs(crowd) do
        for _, b in ipairs(crowd) do
          if a.id < b.id and a:is_alive() and b:is_alive() and (a.body.trigger or b.body.trigger) then
            local gap_x = math.abs(a.x - b.x) - (a.body.w + b.body.w) / 2
            local overlaps = math.max(gap_x, math.abs(a.y - b.y) - (a.body.h + b.body.h) / 2) < -1e-6
            if overlaps ~= ((open[a.id .. " " .. b.id] or open[b.id .. " " .. a.id]) ~= nil) then
              error("unbalanced")
            end
          end
        end
      end
    end)
    assert.is_true(enters > 500, enters)
    for _, each in ipairs(crowd) do
      each:die()
    end
    arena.step()
    assert.same({}, open)
  end)
end)
