local brasa, editor, test = require("brasa"), require("spec.support.editor"), require("brasa.test")

local function listed(slots, count)
  local list = {}
  for index = 1, count do
    list[index] = slots[index]
  end
  return list
end

local function heat(config)
  config = config or {}
  config.defaults, config.enums = { heat = { value = 1, loss = 0.5 } }, { heat = { level = { low = 1, high = 2 } } }
  return brasa.plugin {
    name = "heat",
    components = { heat = { value = "f32", loss = "f32", level = "u8", source = "entity" }, frozen = {} },
    recipes = { stove = { components = { "heat" }, overrides = { ["heat.value"] = 3 } }, stone = {} },
    config = config,
  }
end

describe("a component", function()
  local game, scene
  local function start(config)
    game = test.start(function() heat(config) end)
    scene = game:scene()
  end

  it("takes an instance's value before the recipe's, and that before the default", function()
    start()
    local own, plain = scene:spawn("stove", { ["heat.value"] = 5, x = 7 }), scene:spawn("stove")
    local stone = scene:spawn("stone", { components = { "heat" } })
    assert.same(
      { 5, 3, 1, 0.5 },
      { own:get("heat.value"), plain:get("heat.value"), stone:get("heat.value"), own:get("heat.loss") }
    )
    assert.same({ 7, 2 }, { own.x, scene:count("stove") })
    own:set("heat.level", "high")
    assert.equal(2, own:get("heat.level"))
  end)

  it("can be added to any entity and removed, and starts afresh when it comes back", function()
    start()
    local stone = scene:spawn("stone")
    assert.is_nil(stone:get("heat.value"))
    stone:set("heat.value", 9)
    assert.is_true(stone:has_component("heat"))
    stone:remove_component("heat")
    assert.is_false(stone:has_component("heat"))
    stone:add_component("heat", { level = "low" })
    assert.same({ 1, 1 }, { stone:get("heat.value"), stone:get("heat.level") })
  end)

  it("holds the whole range of each type and refuses what lies outside it", function()
    local ranges = { i8 = { -128, 127 }, u8 = { 0, 255 }, i16 = { -32768, 32767 }, u16 = { 0, 65535 } }
    ranges.i32, ranges.u32 = { -2 ^ 31, 2 ^ 31 - 1 }, { 0, 2 ^ 32 - 1 }
    local fields = { f32 = "f32", f64 = "f64" }
    for name in pairs(ranges) do
      fields[name] = name
    end
    start()
    brasa.plugin { name = "all", components = { all = fields } }
    local stone = scene:spawn("stone")
    for name, range in pairs(ranges) do
      for _, value in ipairs(range) do
        stone:set("all." .. name, value)
        assert.equal(value, stone:get("all." .. name))
      end
      for _, value in ipairs { range[1] - 1, range[2] + 1, 0.5, 0 / 0, "1" } do
        assert.error_matches(function() stone:set("all." .. name, value) end, "bad 'all." .. name)
      end
    end
    stone:add_component("all", { f32 = 0.1, f64 = 0.1 })
    assert.same({ 0.10000000149011612, 0.1 }, { stone:get("all.f32"), stone:get("all.f64") })
    assert.error_matches(function() stone:set("all.f32", 1e39) end, "bad 'all.f32'")
  end)

  it("names the nearest component, field and word", function()
    start()
    local stove = scene:spawn("stove")
    assert.error_matches(function() stove:get("haet.value") end, "unknown component 'haet'; did you mean 'heat'")
    assert.error_matches(function() stove:set("heat.valeu", 1) end, "did you mean 'heat.value'")
    assert.error_matches(function() stove:set("heat.level", "hihg") end, "did you mean 'high'")
    assert.error_matches(function() scene:spawn("stove", { ["heat.lss"] = 1 }) end, "did you mean 'heat.loss'")
    assert.equal(1, scene:count("stove"))
  end)

  it("detects a stale id, even when its slot has a new entity", function()
    start()
    local stove, old = scene:spawn("stove"), scene:spawn("stove", { ["heat.value"] = 8 })
    local id, slot = old:get_id(), old:get_slot()
    stove:set("heat.source", old)
    assert.equal(old, stove:get("heat.source"))
    old:die()
    assert.equal(8, old:get("heat.value"))
    game:step()
    local new = scene:spawn("stone")
    assert.equal(slot, new:get_slot())
    assert.is_false(new:has_component("heat"))
    assert.is_nil(stove:get("heat.source"))
    assert.is_nil(scene:entity(id))
    assert.error_matches(function() old:get("heat.value") end, "this 'stove' has died")
  end)

  it("spreads adapters and shorthands over fields, and a field that is named itself wins", function()
    start {
      adapters = { heat = { half = function(value) return { value = value / 2, loss = value / 4 } end } },
      shorthands = { heat = { both = { "value", "loss" }, warmth = "value" } },
    }
    local function pair(fields)
      local stove = scene:spawn("stove", fields)
      return { stove:get("heat.value"), stove:get("heat.loss"), stove.half }
    end
    assert.same({ 4, 2 }, pair { half = 8 })
    assert.same({ 4, 9 }, pair { ["heat.half"] = 8, ["heat.loss"] = 9 })
    assert.same(
      { { 6, 7 }, { 6, 6 }, { 2, 0.5 } },
      { pair { both = { 6, 7 } }, pair { both = 6 }, pair { warmth = 2 } }
    )
  end)

  it("keeps its values when a validation refuses new ones", function()
    start { validations = { heat = function(values) return values.value < values.loss and "too cold" or nil end } }
    local stove = scene:spawn("stove")
    assert.error_matches(function() stove:set("heat.loss", 4) end, "bad 'heat': too cold")
    assert.error_matches(function() scene:spawn("stove", { ["heat.value"] = 0 }) end, "too cold")
    assert.same({ 0.5, 1 }, { stove:get("heat.loss"), scene:query("heat"):count() })
  end)

  it("tells its hooks when it comes, changes and goes", function()
    local log, hooks = {}, {}
    for _, event in ipairs { "add", "change", "remove" } do
      hooks[event] = function(_, slot) table.insert(log, event .. " " .. brasa.component("heat").value[slot]) end
    end
    start { hooks = { heat = hooks } }
    local stove = scene:spawn("stove")
    stove:set("heat.value", 4)
    stove:die()
    scene:spawn("stove")
    game:stop()
    assert.same({ "add 3", "change 4", "remove 4", "add 3", "remove 3" }, log)
  end)

  it("keeps an array valid while the world grows", function()
    start()
    local value, first = brasa.component("heat").value, scene:spawn("stove"):get_slot()
    for _ = 1, 5000 do
      scene:spawn("stove")
    end
    local last = scene:spawn("stove")
    value[last:get_slot()] = 12
    assert.same({ 3, 12 }, { value[first], last:get("heat.value") })
  end)

  it("checks each index and value of an array in specs", function()
    start()
    local slot, heat_arrays = scene:spawn("stove"):get_slot(), brasa.component("heat")
    local slots = scene:query("heat"):slots()
    for _, index in ipairs { 0, -1, 1.5, 2, 1e9, 0 / 0, "1" } do
      assert.error_matches(function() return heat_arrays.value[index] end, "bad index into 'heat.value'")
      assert.error_matches(function() heat_arrays.value[index] = 1 end, "bad index into 'heat.value'")
      assert.error_matches(function() return slots[index] end, "bad index into a query's list")
    end
    assert.error_matches(function() heat_arrays.level[slot] = 256 end, "bad 'heat.level'")
    assert.error_matches(function() return heat_arrays.valeu end, "did you mean 'value'")
  end)

  it("has raw arrays in a run, and checked ones with --checked", function()
    game = test.start {
      ["main.lua"] = [[
        local brasa = require("brasa")
        brasa.plugin { name = "p", components = { c = { v = "u8" } } }
        brasa.scene("s", { enter = function(self)
          local entity = self:spawn("entity", { components = { "c" } })
          brasa.component("c").v[self:query("c"):slots()[1] ] = brasa.args[1] and 258 or 1
          if brasa.args[1] then print(entity:get("c.v")) end
        end })
      ]],
    }
    local run = require("spec.support.process").run
    assert.equal("2\n", run({ "run", game.folder, "--headless", "--frames", "1", "--", "wide" }).output)
    local checked = run { "run", game.folder, "--headless", "--frames", "1", "--checked", "--", "wide" }
    assert.equal(1, checked.code)
    assert.matches("main.lua:5: bad 'c.v'", checked.errors)
  end)

  it("carries on, with references, removals, parents, crowds and a spawner's group", function()
    game = test.start(function()
      brasa.setup { id = "carry" }
      heat()
      brasa.scene("room", {
        carry_on = true,
        enter = function(self)
          self.oldest, self.bare = self:spawn("stove"), self:spawn("stove")
        end,
      })
    end)
    scene = game:scene()
    scene.late = scene:spawn("entity", { ["heat.source"] = scene.oldest, ["heat.value"] = 7, x = 4 })
    scene.late:set_parent(scene.oldest)
    scene.bare:remove_component("heat")
    scene:spawn("spawner", { of = "stone", count = 3, size = 50 }):get("spawner.members")[1]:die()
    scene:spawn_many("stove", 5, { ["heat.value"] = 2, components = { "frozen" } })
    game:restart()
    scene = game:scene()
    scene.oldest.x = 10
    game:step()
    assert.same({ 7, 14, false }, { scene.late:get("heat.value"), scene.late.x, scene.bare:has_component("heat") })
    assert.equal(scene.oldest, scene.late:get("heat.source"))
    assert.same({ 2, 5 }, { scene:count("stone"), scene:query("heat frozen"):count() })
  end)

  it("needs no Lua table for an entity of a crowd until one is asked for", function()
    start()
    scene:spawn_many("stove", 1)
    collectgarbage()
    local before = collectgarbage("count")
    local slots, count = scene:spawn_many("stove", 50000, { ["heat.level"] = "high" })
    collectgarbage()
    assert.is_true((collectgarbage("count") - before) * 1024 < 16 * count)
    local stove = scene:entity(slots[7])
    assert.same({ "stove", 3, 2, 0 }, { stove.kind, stove:get("heat.value"), stove:get("heat.level"), stove.x })
    assert.equal(stove, scene:first("stove"))
    stove:die()
    game:step()
    assert.same({ 50000, 50000 }, { scene:count(), scene:query("heat"):count() })
    brasa.scene("next")
    brasa.switch("next")
    game:step()
    local stone = game:scene():spawn("stone")
    assert.is_true(stone:get_slot() <= 50001 and not stone:has_component("heat"))
  end)

  it("updates a crowd whose kind gains an update", function()
    start()
    local Mote, updates = brasa.entity("mote", { components = { "frozen" } }), 0
    scene:spawn_many("mote", 9)
    Mote.update = function() updates = updates + 1 end
    game:step()
    assert.equal(9, updates)
  end)

  it("comes back with the host's state, and so do the lists of queries", function()
    start()
    local stove = scene:spawn("stove")
    local copy, slot = require("brasa.host.state").take(), stove:get_slot()
    stove:add_component("frozen")
    stove:set("heat.value", 9)
    stove.x = 5
    copy:restore()
    assert.same({ 3, false, 0 }, { stove:get("heat.value"), stove:has_component("frozen"), stove.x })
    assert.same({ slot }, listed(scene:query("heat !frozen"):slots()))
  end)

  describe("query", function()
    it("finds those with some components and without others, in its own scene only", function()
      start()
      local warm, cold = scene:spawn("stove"), scene:spawn("stove", { components = { "frozen" } })
      scene:spawn("stone")
      assert.same({ warm:get_slot() }, listed(scene:query("heat !frozen"):slots()))
      assert.same({ cold:get_slot() }, listed(scene:query("heat frozen"):slots()))
      brasa.scene("above")
      brasa.push("above")
      game:step()
      assert.same({ 0, 2 }, { game:scene():query("heat"):count(), scene:query("heat"):count() })
    end)

    it("visits each entity once while others are added, removed and queried", function()
      start()
      local stoves, query, seen = {}, scene:query("heat"), {}
      for index = 1, 6 do
        stoves[index] = scene:spawn("stove", { index = index })
      end
      local slots, count = query:slots()
      local before = listed(slots, count)
      for stove in query:each() do
        table.insert(seen, stove.index)
        stoves[stove.index + 1]:remove_component("heat")
        stove:die()
        scene:spawn("stove")
        query:slots()
      end
      assert.same({ 1, 3, 5 }, seen)
      assert.same(before, listed(slots, count))
    end)

    it("allocates nothing in a steady tick", function()
      start()
      local stove = scene:spawn("stove")
      local function work()
        local query = scene:query("heat !frozen")
        for entity in query:each() do
          entity:set("heat.value", entity:get("heat.value") + select(2, query:slots()) + select(2, query:entered()))
        end
      end
      local allocated = require("spec.support.allocation").bytes(function()
        for _ = 1, 100 do
          work()
        end
      end)
      assert.same({ 0, 3 + 200 * 2 }, { allocated, stove:get("heat.value") })
    end)

    it("tells each system who entered and left, as a plain record of the same changes would", function()
      start()
      local random, living, mirrors = brasa.random.new(4), {}, { {}, {} }
      for every, mirror in ipairs(mirrors) do
        local function update()
          if brasa.time.ticks() % every ~= 0 then return end
          local query, expected = scene:query("heat !frozen"), {}
          for _, slot in ipairs(listed(query:left())) do
            assert.truthy(mirror[slot])
            mirror[slot] = nil
          end
          for _, slot in ipairs(listed(query:entered())) do
            assert.is_nil(mirror[slot])
            mirror[slot] = scene:entity(slot):get_id()
          end
          for _, entity in ipairs(living) do
            local wanted = entity:has_component("heat") and not entity:has_component("frozen")
            expected[entity:get_slot()] = wanted and entity:get_id() or nil
          end
          assert.same(expected, mirror)
        end
        brasa.system { name = "mirror " .. every, update = update }
      end
      for _ = 1, 200 do
        table.insert(living, scene:spawn(random:choice { "stove", "stone" }))
        local entity = random:choice(living)
        entity[random:choice { "add_component", "remove_component" }](entity, random:choice { "heat", "frozen" })
        if random:chance(0.8) then table.remove(living, random:integer(1, #living)):die() end
        game:step()
      end
    end)
  end)

  describe("in a reload", function()
    local MAIN = [[
      local brasa = require("brasa")
      brasa.plugin {
        name = "heat",
        components = { heat = { value = "f32", loss = "f32", age = "u8" }, soot = { depth = "u8" } },
        recipes = { stove = { components = { "heat" }, overrides = { ["heat.value"] = 3 } } },
        config = { defaults = { heat = { loss = 1 } } },
        systems = { { update = function(_, _, scene) scene.seen = scene.read and scene.read() end } },
      }
      local value = brasa.component("heat").value
      brasa.scene("room", { read = function() return value[1] end })
    ]]
    local own, plain
    before_each(function()
      game = test.start { ["main.lua"] = MAIN }
      own = game:scene():spawn("stove", { ["heat.value"] = 300.25, ["heat.loss"] = 2, ["heat.age"] = 7 })
      plain = game:scene():spawn("stove")
    end)

    it("keeps the other data when fields are added, removed and retyped", function()
      editor.replace(game, "main.lua", 'value = "f32"', 'value = "i16", fuel = "f64"', ', age = "u8"', "")
      editor.replace(game, "main.lua", "loss = 1", "loss = 1, fuel = 4")
      assert.equal("", editor.step(game))
      assert.same({ 300, 2, 4 }, { own:get("heat.value"), own:get("heat.loss"), own:get("heat.fuel") })
      assert.error_matches(function() own:get("heat.age") end, "unknown field")
      own:set("heat.value", 6)
      game:step()
      assert.equal(6, game:scene().seen)
    end)

    it("gives edited defaults and recipes to the entities that kept the old ones", function()
      editor.replace(
        game,
        "main.lua",
        "loss = 1",
        "loss = 5",
        '{ "heat" }',
        '{ "heat", "soot" }',
        "] = 3",
        '] = 4, ["soot.depth"] = 9'
      )
      assert.equal("", editor.step(game))
      assert.same({ 4, 5, 9 }, { plain:get("heat.value"), plain:get("heat.loss"), plain:get("soot.depth") })
      assert.same({ 300.25, 2, 9 }, { own:get("heat.value"), own:get("heat.loss"), own:get("soot.depth") })
    end)

    it("lets the hooks of a component that goes use the others", function()
      editor.replace(
        game,
        "main.lua",
        "config = {",
        [[config = { hooks = { soot = { remove = function(entity) entity:set("heat.age", 1) end } },]]
      )
      editor.step(game)
      own:add_component("soot")
      plain:add_component("soot")
      editor.replace(game, "main.lua", "soot = { depth", "ash = { depth", "hooks = { soot", "hooks = { ash")
      assert.equal("", editor.step(game))
      assert.same({ 1, 1 }, { own:get("heat.age"), plain:get("heat.age") })
    end)

    it("is left as it was by a wrong type", function()
      editor.replace(game, "main.lua", '"f32"', '"f33"')
      assert.matches("main.lua:2: unknown type for 'heat.value' 'f33'; did you mean 'f32'", editor.step(game))
      assert.equal(300.25, own:get("heat.value"))
    end)
  end)
end)
