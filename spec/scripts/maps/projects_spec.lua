local canvas, maps = require("spec.support.canvas"), require("spec.support.maps")

local PROJECT = [[{ "propertyTypes": [
  { "name": "Stats", "type": "class", "useAs": ["property"], "members": [
    { "name": "life", "type": "int", "value": 5 }, { "name": "mana", "type": "int", "value": 1 },
    { "name": "glow", "type": "color", "value": "#80ff0000" }, { "name": "friend", "type": "object", "value": 0 }] },
  { "name": "bat", "type": "class", "useAs": ["object", "tile"], "members": [
    { "name": "speed", "type": "float", "value": 1.5 }, { "name": "cry", "type": "file", "value": "cry.ogg" },
    { "name": "mood", "type": "string", "propertyType": "Mood", "value": "calm" },
    { "name": "stats", "type": "class", "propertyType": "Stats", "value": { "mana": 2 } }] },
  { "name": "Mood", "type": "enum", "values": ["calm", "wild"] },
  { "name": "Rock", "type": "class", "members": [
    { "name": "solid", "type": "bool", "value": true }, { "name": "layer", "type": "string", "value": "" }] }] }]]

local function start(path, text, files)
  files = files or {}
  files[path], files["game.tiled-project"] =
    text:gsub("tiles.png", "../tiles.png"), files["game.tiled-project"] or PROJECT
  return maps.start(path, files, { bat = {} })
end

local function things(objects) return "<objectgroup>" .. objects .. "</objectgroup>" end

describe("a Tiled project's classes", function()
  it("give an object the values that its tile, its template and itself do not", function()
    local life = '<property name="stats" type="class" propertytype="Stats">%s</property>'
    local own = "<properties>" .. life:format(maps.properties { "life", 9, "int" }) .. "</properties>"
    local text = maps.tmx {
      tileset = '<tile id="0" type="bat">' .. maps.properties { "speed", 3, "float" } .. "</tile>",
      body = things('<object id="1" type="bat"/><object id="2" gid="1" template="wild.tx">' .. own .. "</object>"),
    }
    local template = "<template><object>" .. maps.properties { "mood", "wild" } .. "</object></template>"
    local _, map = start("maps/a.tmx", text, { ["maps/wild.tx"] = template })
    local plain, wild = map:object(1).entity, map:object(2).entity
    assert.same({ 1.5, "cry.ogg", "calm" }, { plain.speed, plain.cry, plain.mood })
    assert.same({ life = 5, mana = 2, glow = "#ff000080" }, plain.stats)
    assert.same({ 3, "wild", { life = 9, mana = 2, glow = "#ff000080" } }, { wild.speed, wild.mood, wild.stats })
  end)

  it("give JSON's members their types", function()
    local _, map = start(
      "maps/a.tmj",
      [[{ "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{ "type": "objectgroup", "objects": [
        { "id": 1, "type": "bat", "properties": [{ "name": "cry", "type": "file", "value": "own.ogg" },
          { "name": "stats", "type": "class", "propertytype": "Stats", "value": { "glow": "#ff0000ff", "friend": 1 } }] }] }] }]]
    )
    local bat = map:object(1).entity
    assert.same({ "maps/own.ogg", "#0000ffff" }, { bat.cry, bat.stats.glow })
    assert.equal(bat, bat.stats.friend)
  end)

  it("serve layers and maps that may use them, and are followed when they are saved", function()
    local game, map =
      start("maps/a.tmx", maps.tmx { attributes = 'class="bat"', body = maps.layer("1,0,0,0", 'class="Rock"') })
    assert.same({ { class = "bat" }, true }, { map.properties, map:is_solid(4, 4) })
    game:edit("game.tiled-project", '"value": true', '"value": false')
    assert.is_false(map:is_solid(4, 4))
  end)

  it("include the object types of Tiled 1.8", function()
    local _, map = start("maps/a.tmx", maps.tmx { body = things('<object id="1" type="bat"/>') }, {
      ["game.tiled-project"] = '{ "objectTypesFile": "types.xml" }',
      ["types.xml"] = '<objecttypes><objecttype name="bat"><property name="life" type="int" default="4"/></objecttype></objecttypes>',
    })
    assert.equal(4, map:object(1).entity.life)
  end)

  it("are blamed for their own faults", function()
    for message, edit in pairs {
      ["class 'Stats': bad 'life': expected a number, got \"x\""] = { '"value": 5', '"value": "x"' },
      ["class 'Stats': classes cannot hold each other, or be over 16 deep"] = {
        '"int"',
        '"class", "propertyType": "bat"',
      },
    } do
      local _, scene = maps.game { ["a.tmx"] = maps.tmx {}, ["a.tiled-project"] = PROJECT:gsub(edit[1], edit[2], 1) }
      assert.equal("a.tiled-project: " .. message, canvas.mistake(function() scene:load_map("a.tmx") end))
    end
  end)
end)

describe("a Tiled world", function()
  local function world(text)
    local files = { ["land.world"] = text }
    for index, name in ipairs { "home.tmx", "room-01_0.tmx", "room-2_-1.tmx" } do
      files[name] = maps.tmx { body = maps.layer(index .. ",0,0,0") }
    end
    return select(2, maps.game(files))
  end

  it("has its maps as levels, listed or found by a pattern", function()
    local scene = world([[{ "maps": [{ "fileName": "home.tmx", "x": 0, "y": 0 }],
      "patterns": [{ "regexp": "room-0*(\\d+)_(-?[0-9]+)\\.tmx", "multiplierX": 16, "multiplierY": 16 }] }]])
    assert.equal(1, scene:load_map("land.world"):get(0, 0))
    local map = scene:load_map("land.world", { level = "room-01_0" })
    assert.same({ 2, 3, 16 }, { map:get(0, 0), #map.levels, map.level.x })
    assert.same({
      { name = "home", id = "home.tmx", world = "land", x = 0, y = 0, w = 16, h = 16, depth = 0, side = "left" },
      {
        name = "room-2_-1",
        id = "room-2_-1.tmx",
        world = "land",
        x = 32,
        y = -16,
        w = 16,
        h = 16,
        depth = 0,
        side = "top_right",
      },
    }, map.neighbours)
  end)

  it("refuses a pattern that it cannot follow", function()
    local scene = world('{ "patterns": [{ "regexp": "(a|b)" }] }')
    assert.equal(
      "land.world: the pattern \"(a|b)\" cannot be read: it has '|' at character 3",
      canvas.mistake(function() scene:load_map("land.world") end)
    )
  end)
end)
