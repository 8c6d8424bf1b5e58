local brasa, editor, test = require("brasa"), require("spec.support.editor"), require("brasa.test")
local plugins = require("brasa.plugin")

local function failure(main)
  return (select(2, pcall(test.start, { ["main.lua"] = 'local brasa = require("brasa")\n' .. main })))
end

describe("a plugin", function()
  it("is initialised once, after those that it depends on and before the first scene", function()
    local log = {}
    local function note(plugin) table.insert(log, plugin.name) end
    test
      .start(function()
        brasa.plugin { name = "top", dependencies = { "middle" }, initialize = note }
        brasa.plugin { name = "middle", dependencies = { "base", "transforms" }, initialize = note }
        brasa.plugin { name = "base", initialize = note }
        brasa.scene("first", { enter = note })
      end)
      :step(2)
    assert.same({ "base", "middle", "top", "first" }, log)
  end)

  it("runs its systems by group and by what each comes after", function()
    local log = {}
    local function note(system) table.insert(log, system.name) end
    test
      .start(function()
        brasa.plugin { name = "a", systems = { { after = "late", update = note }, { group = "fixed", update = note } } }
        brasa.plugin { name = "b", systems = { late = { after = "transforms", update = note } } }
      end)
      :step()
    assert.same({ "a.2", "late", "a.1" }, log)
  end)

  it("shows a cycle, and names what is missing or misspelt at its own line", function()
    for main, expected in pairs {
      ['brasa.plugin { name = "a", dependencies = { "b" } }\nbrasa.plugin { name = "b", dependencies = { "a" } }'] = "main.lua:2: the plugins form a cycle: a needs b needs a",
      ['brasa.plugin { name = "a", systems = { one = { after = "two" }, two = { after = "one" } } }'] = "main.lua:2: the systems form a cycle: one after two after one",
      ['brasa.plugin { name = "a", dependencies = { "transfroms" } }'] = "main.lua:2: unknown plugin 'transfroms'; did you mean 'transforms'?",
      ['brasa.plugin { name = "a", sytems = {} }'] = "main.lua:2: unknown part of a plugin 'sytems'; did you mean 'systems'?",
      ['brasa.plugin { name = "a", components = { c = { v = "u8" } }, config = { defaults = { c = { v = 256 } } } }'] = "main.lua:2: bad 'c.v': expected a whole number from 0 to 255 (u8), got 256",
      ['brasa.plugin { name = "a", components = { c = {} } }\nbrasa.plugin { name = "b", components = { c = {} } }'] = "main.lua:3: the plugin 'a' has a component 'c' too",
      ['brasa.plugin { name = "a", systems = { move = {} } }\nbrasa.system { name = "move" }'] = "main.lua:3: the system 'move' is defined both by the plugin 'a' and elsewhere",
      ['brasa.plugin { name = "a", recipes = { r = { components = { "shpae" } } } }'] = "main.lua:2: unknown component 'shpae'; did you mean 'shape'?",
    } do
      assert.equal(expected, failure(main))
    end
  end)

  it("comes and goes in a reload", function()
    local game =
      test.start { ["main.lua"] = 'local brasa = require("brasa")\nbrasa.scene("room", { ticks = 0 })\n--here' }
    local plugin =
      [[brasa.plugin { name = "p", components = { c = { v = "u8" } }, recipes = { r = { components = { "c" } } },
      systems = { { update = function(_, _, scene) scene.ticks = scene.ticks + 1 end } } }]]
    editor.replace(game, "main.lua", "--here", plugin)
    assert.equal("", editor.step(game, 2))
    assert.equal(0, game:scene():spawn("r"):get("c.v"))
    editor.replace(game, "main.lua", plugin, "")
    assert.equal("", editor.step(game, 2))
    assert.equal(2, game:scene().ticks)
    assert.error_matches(function() brasa.component("c") end, "unknown component 'c'")
  end)

  describe("that is built in", function()
    it("sleeps until the game uses one of its names", function()
      local scene = test.start(function() brasa.entity("dot") end):scene()
      scene:spawn("dot")
      assert.same({}, plugins.active)
      scene:spawn("dot", { ["transform.x"] = 3 })
      assert.equal("transforms", plugins.active[1].name)
    end)

    it("gives way to the game's own kind or component", function()
      local scene = test
        .start(function()
          brasa.entity("entity", { mine = true })
          brasa.plugin { name = "mine", components = { transform = { z = "f32" } } }
        end)
        :scene()
      assert.is_true(scene:spawn("entity", { ["transform.z"] = 1 }).mine)
    end)

    it("can be left out", function()
      local game = test.start(function()
        brasa.setup { plugins = { transforms = false, physics = false } }
        brasa.entity("stone", { body = { w = 2, h = 2 } })
        brasa.scene("cliff", { gravity = 100 })
      end)
      local stone = game:scene():spawn("stone")
      game:step(5)
      assert.equal(0, stone.y)
      assert.error_matches(function() stone:set("transform.x", 1) end, "the plugin 'transforms' is needed")
    end)

    it("keeps the base features when a list leaves them out", function()
      local shown = false
      local game = test.start(function()
        brasa.setup { plugins = { "transforms", "input" } }
        brasa.entity("stone", { body = { w = 2, h = 2 } })
        brasa.scene("cliff", { ui = function() shown = true end })
      end)
      local stone = game:scene():spawn("stone", { vx = 60 })
      game:step(5)
      assert.is_true(shown)
      assert.near(5, stone.x, 1e-4)
      assert.error_matches(function() game:scene():spawn("fog") end, "the plugin 'fog' is needed")
    end)

    it("has every name that it says it has", function()
      for _, module in ipairs(require("brasa.embedded").modules("brasa.plugins")) do
        local manifest = require(module)
        if type(manifest) == "table" and manifest.module and manifest.default ~= false then
          local game = test.start(
            function() brasa.plugin { name = "mine", dependencies = { module:match("[^.]+$") } } end
          )
          for _, name in ipairs(manifest.components or {}) do
            assert.equal(0, game:scene():query(name):count())
          end
          for _, name in ipairs(manifest.recipes or {}) do
            assert.equal(0, game:scene():count(name))
          end
          game:step()
        end
      end
    end)
  end)
end)
