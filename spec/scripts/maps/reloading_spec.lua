local brasa, maps, notices, test =
  require("brasa"), require("spec.support.maps"), require("brasa.notices"), require("brasa.test")

local function level(csv, objects)
  return maps.tmx { body = maps.layer(csv) .. '<objectgroup name="things">' .. (objects or "") .. "</objectgroup>" }
end

local function object(id, class, x, ...)
  return ('<object id="%d" type="%s" x="%d" y="0">%s</object>'):format(id, class, x, maps.properties(...))
end

local function save(game, path, contents)
  game:write(path, contents)
  game:step()
end

describe("saving a map", function()
  it("changes its tiles in place, and keeps the game's own changes where the editor made none", function()
    local game, map = maps.start(level("1,1,1,1"))
    local layer = map:layer("ground")
    map:set(0, 0, 2)
    map:set(1, 0, 2)
    map:set(0, 1, nil)
    layer.opacity = 0.5
    for _ = 1, 2 do
      save(game, "level.tmx", level("1,3,1,4"))
      assert.same({ 2, 3, nil, 4 }, { map:get(0, 0), map:get(1, 0), map:get(0, 1), (map:get(1, 1)) })
      assert.is_true(layer == map:layer("ground") and layer.opacity == 0.5)
    end
  end)

  it("follows its tileset and its image", function()
    local tileset = '<tileset tilewidth="8" tileheight="8"><image source="other.png"/>%s</tileset>'
    local files = { ["set.tsx"] = tileset:format(""), ["other.png"] = test.png(8, 8, maps.RED) }
    local game, map =
      maps.start(maps.tmx { body = '<tileset firstgid="9" source="set.tsx"/>' .. maps.layer("9,0,0,0") }, files)
    assert.equal(maps.RED, game:picture():color(0, 0))
    save(game, "set.tsx", tileset:format('<tile id="0">' .. maps.properties { "solid", "true", "bool" } .. "</tile>"))
    assert.is_true(map:is_solid(1, 1))
    save(game, "other.png", test.png(16, 8, maps.BLUE))
    assert.equal(maps.BLUE, game:picture():color(0, 0))
    assert.same({ name = "", first = 9, count = 2, properties = {} }, map.tilesets[2])
  end)

  it("spawns, removes, edits and moves entities, but leaves the player and the dead alone", function()
    local setups, deaths = 0, 0
    local kinds = {
      hero = {},
      bat = { life = 1, setup = function() setups = setups + 1 end, on_die = function() deaths = deaths + 1 end },
    }
    local before = object(1, "hero", 0)
      .. object(2, "bat", 10, { "life", "5", "int" }, { "mood", "calm" })
      .. object(3, "bat", 20)
      .. object(4, "bat", 30)
      .. object(5, "bat", 40)
    local game, map, scene = maps.start(level("0,0,0,0", before), nil, kinds)
    local hero, edited, removed = scene:first("hero"), map:object(2).entity, map:object(3).entity
    scene.camera:follow(hero)
    hero.x, edited.x, edited.fear = 99, 11, 3
    map:object(4).entity:die()
    map:object(5).entity:die()
    local after = object(1, "hero", 5)
      .. object(2, "bat", 15, { "mood", "wild" }, { "mate", "6", "object" })
      .. object(4, "bat", 30)
      .. object(5, "bat", 45)
      .. object(6, "bat", 50)
    save(game, "level.tmx", level("0,0,0,0", after))
    assert.same({ 99, 15, 1, "wild", 3 }, { hero.x, edited.x, edited.life, edited.mood, edited.fear })
    assert.equal(map:object(6).entity, edited.mate)
    assert.same(
      { false, false, true },
      { removed:is_alive(), map:object(4).entity:is_alive(), map:object(5).entity:is_alive() }
    )
    assert.same({ 3, 6, 2 }, { scene:count("bat"), setups, deaths })
    save(game, "level.tmx", level("0,0,0,0", object(9, "hero", 7)))
    assert.same({ 1, 99, 0 }, { scene:count("hero"), hero.x, scene:count("bat") })
  end)

  it("does not make a body leave and enter the trigger that it stands in", function()
    local heard = {}
    local hero = { body = { w = 2, h = 2 }, x = 4, y = 4 }
    hero.on_trigger_enter = function() table.insert(heard, "enter") end
    hero.on_trigger_exit = function() table.insert(heard, "exit") end
    local function pond(csv) return maps.tmx { body = maps.layer(csv, nil, maps.properties { "trigger", "water" }) } end
    local game, _, scene = maps.start(pond("1,0,0,0"), nil, { hero = hero })
    scene:spawn("hero")
    game:step(2)
    save(game, "level.tmx", pond("1,0,0,1"))
    game:step(2)
    assert.same({ "enter" }, heard)
    save(game, "level.tmx", pond("0,0,0,1"))
    assert.same({ "enter", "exit" }, heard)
  end)

  it("keeps the old map and its entities while the new one has a fault", function()
    local game, map, scene = maps.start(level("1,1,1,1", object(1, "bat", 0)), nil, { bat = {} })
    local bat = scene:first("bat")
    save(game, "level.tmx", level("2,2,2"))
    assert.equal(
      "level.tmx:4: layer 'ground': the data holds 3 cells, not the 4 of 2x2",
      notices.list[1].message:match("level.tmx.*")
    )
    save(game, "level.tmx", level("2,2,2,2", object(2, "bat", 9) .. object(1, "bat", 5, { "scale", "big" })))
    assert.same({ 1, 1, 0 }, { map:get(0, 0), scene:count("bat"), bat.x })
    save(game, "level.tmx", level("3,3,3,3", object(1, "bat", 5)))
    assert.same({ 3, 5, 0 }, { map:get(0, 0), bat.x, #notices.list })
  end)
end)

describe("saving a script", function()
  local MAIN = [[
local brasa = require("brasa")
local LEVEL = { tile = 8, rows = { %s }, legend = { ["#"] = { solid = true }, ["."] = {}, ["@"] = { spawn = "hero" } } }
brasa.entity("hero")
brasa.scene("level", { enter = function(self) self:load_map(LEVEL) end })
]]

  it("reloads a map whose table was edited, and the player stays where they are", function()
    local game = test.start { ["main.lua"] = MAIN:format('"@.."') }
    local scene = game:scene()
    scene:first("hero").x = 13
    scene.map:set(1, 0, "#")
    save(game, "main.lua", MAIN:format('"..#", "@.."'))
    assert.same({ 2, true, true }, { scene.map.rows, scene.map:is_solid(20, 4), scene.map:is_solid(12, 4) })
    assert.same({ 1, 13, 4 }, { scene:count("hero"), scene:first("hero").x, scene:first("hero").y })
  end)

  it("spawns the objects of a kind that it has just defined", function()
    local main =
      'local brasa = require("brasa")\nbrasa.scene("level", { enter = function(self) self:load_map("a.tmx") end })\n'
    local game = test.start {
      ["main.lua"] = main,
      ["a.tmx"] = level("0,0,0,0", object(1, "bat", 3)),
      ["tiles.png"] = maps.tiles_png(),
    }
    save(game, "main.lua", main .. 'brasa.entity("bat")\n')
    assert.equal(3, game:scene():first("bat").x)
  end)
end)

describe("a scene that carries on", function()
  local function start()
    local files = { ["a.tmx"] = level("1,1,1,1", object(1, "hero", 0)), ["tiles.png"] = maps.tiles_png() }
    files["b.tmx"] = level("2,2,2,2", object(1, "bat", 5) .. object(2, "bat", 6))
    return test.start(function()
      brasa.setup { id = "maps" }
      brasa.entity("hero")
      brasa.entity("bat")
      brasa.scene("level", { carry_on = true, enter = function(self) self:load_map("a.tmx") end })
    end, { files = files })
  end

  it("keeps its set cells and hidden layers", function()
    local game = start()
    game:scene().map:set(1, 1, 3)
    game:scene().map:layer("things").visible = false
    game:restart()
    assert.same({ 3, false }, { game:scene().map:get(1, 1), game:scene().map:layer("things").visible })
    assert.same({}, notices.list)
  end)

  it("comes back in the map that it had gone on to, whose entities are still that map's", function()
    local game = start()
    game:scene():load_map("b.tmx", { keep = { game:scene():first("hero") } }):set(0, 0, 4)
    game:scene():first("bat"):die()
    game:restart()
    local scene = game:scene()
    assert.same({ "b.tmx", 4, 1, 1 }, { scene.map.path, scene.map:get(0, 0), scene:count("hero"), scene:count("bat") })
    assert.equal(scene.map:object(2), scene:first("bat").object)
    assert.same({}, notices.list)
    scene:load_map("a.tmx")
    assert.equal(0, scene:count("bat"))
  end)
end)
