local canvas, maps = require("spec.support.canvas"), require("spec.support.maps")

local DEFINITIONS = [[ "defs": {
  "layers": [{ "uid": 1 }, { "uid": 2, "intGridValues": [
    { "value": 1, "identifier": "Walls", "color": "#FFFFFF" }, { "value": 3, "identifier": "lava", "color": "#FF0000" }] }],
  "tilesets": [{ "uid": 7, "relPath": "../tiles.png", "pxWid": 32, "pxHei": 8, "tileGridSize": 8,
    "enumTags": [{ "enumValueId": "Solid", "tileIds": [2] }], "customData": [{ "tileId": 2, "data": "deep" }] }] } ]]

local function layer(name, kind, rest)
  local text =
    '{ "__identifier": "%s", "__type": "%s", "__cWid": 3, "__cHei": 1, "__gridSize": 8, "layerDefUid": %d, %s }'
  return text:format(name, kind, kind == "IntGrid" and 2 or 1, rest)
end

local function level(name, rest)
  return ('{ "identifier": "%s", "iid": "%s-id", "pxWid": 24, "pxHei": 8, "__bgColor": "#000000", %s }'):format(
    name,
    name,
    rest
  )
end

local function project(layers)
  return ('{ "defaultGridSize": 8, %s, "levels": [%s] }'):format(
    DEFINITIONS,
    level("One", '"layerInstances": [' .. layers .. "]")
  )
end

local function start(text, options, kinds, files)
  files = files or {}
  files["maps/world.ldtk"] = text
  local game, scene = maps.game(files, kinds)
  return game, scene:load_map("maps/world.ldtk", options), scene
end

local function cells(game)
  local picture = game:picture()
  return maps.corners(picture, 0, 0) .. " " .. maps.corners(picture, 8, 0) .. " " .. maps.corners(picture, 16, 0)
end

describe("an LDtk level", function()
  it("shows an IntGrid's colours, and collides by its values' names or by a legend", function()
    local game, map =
      start(project(layer("Ground", "IntGrid", '"intGridCsv": [1,0,3]')), { legend = { lava = { trigger = "hot" } } })
    assert.equal("WWWW .... RRRR", cells(game))
    assert.same(
      { 3, true, "hot", "lava" },
      { map:get(2, 0), map:is_solid(4, 4), map:trigger_at(20, 4), map:tile_properties(2, 0).name }
    )
    map:set(1, 0, 1)
    assert.is_true(map:is_solid(12, 4))
  end)

  it("draws flipped, stacked, see-through and offset tiles in their order, the first layer on top", function()
    local tiles =
      [[ "__tilesetDefUid": 7, "gridTiles": [{ "px": [0,0], "src": [24,0], "f": 1 }, { "px": [8,0], "src": [0,0] },
      { "px": [12,0], "src": [8,0] }, { "px": [16,0], "src": [16,0] }, { "px": [8,0], "src": [16,0], "a": 0.2 }] ]]
    local under = '"__tilesetDefUid": 7, "intGridCsv": [1,1,1], "autoLayerTiles": [{ "px": [0,0], "src": [0,0] }]'
    local game, map = start(project(layer("Top", "Tiles", tiles) .. "," .. layer("Under", "IntGrid", under)))
    assert.equal("GRWB ???? BBBB", cells(game))
    assert.same({ "#cc0033", "#00cc33" }, { game:picture():color(8, 0), game:picture():color(12, 0) })
    map:layer("Top").visible = false
    assert.equal("RRRR .... ....", cells(game))
  end)

  it("gives tiles their tags and data, and drops what is stacked on a cell that is set", function()
    local tiles =
      '"__tilesetDefUid": 7, "gridTiles": [{ "px": [0,0], "src": [0,0] }, { "px": [0,0], "src": [16,0] }, { "px": [8,0], "src": [16,0] }]'
    local game, map = start(project(layer("Top", "Tiles", tiles)))
    assert.same({ Solid = true, solid = true, data = "deep" }, map:tile_properties(1, 0))
    assert.is_true(map:is_solid(4, 4))
    map:set(0, 0, 2)
    assert.equal("GGGG BBBB ....", cells(game))
    assert.is_false(map:is_solid(4, 4))
  end)

  it("spawns entities from their pivots, with typed fields", function()
    local function field(name, kind, value)
      return ('{ "__identifier": "%s", "__type": "%s", "__value": %s }'):format(name, kind, value)
    end
    local fields = table.concat({
      field("life", "Int", "4"),
      field("none", "Float", "null"),
      field("glow", "Color", '"#AA0000"'),
      field("song", "FilePath", '"../a.ogg"'),
      field("route", "Array<Point>", '[{ "cx": 2, "cy": 0 }, null]'),
      field("friends", "Array<EntityRef>", '[{ "entityIid": "b" }, { "entityIid": "far", "levelIid": "One-id" }]'),
      field("icon", "Tile", '{ "tilesetUid": 7, "x": 8, "y": 0, "w": 16, "h": 8 }'),
    }, ",")
    local entity =
      '{ "__identifier": "BadGuy", "iid": "%s", "px": [8,8], "__pivot": [0.5,1], "width": 4, "height": 6, "fieldInstances": [%s] }'
    local list = '"__pxTotalOffsetX": 100, "entityInstances": ['
      .. entity:format("a", fields)
      .. ","
      .. entity:format("b", "")
      .. "]"
    local _, map, scene = start(project(layer("Things", "Entities", list)), nil, { bad_guy = {} })
    local guy = scene:first("bad_guy")
    assert.same(
      { 108, 5, 4, "#aa0000", "a.ogg", 16 },
      { guy.x, guy.y, guy.life, guy.glow, guy.song, (guy.icon:size()) }
    )
    assert.same({ { x = 120, y = 4, column = 2, row = 0 }, false }, guy.route)
    assert.equal(map:object("b").entity, guy.friends[1])
    assert.same({ id = "far", level = "One", world = "World" }, guy.friends[2])
  end)

  -- The tile is red, green and blue cells of 8 px, or the four corners' colours, in an entity that ends at 24, 8.
  for mode, case in pairs {
    Stretch = { w = 16, x = 24, tile_w = 8, shown = ".... RRWW GGBB" },
    Repeat = { w = 24, x = 0, tile_w = 16, shown = "RRRR GGGG RRRR" },
    FitInside = { w = 24, x = 24, tile_w = 8, shown = ".... .... RGBW" },
    Cover = { w = 16, x = 0, tile_w = 24, shown = ".... GGGG BBBB" },
    FullSizeCropped = { w = 8, x = 0, tile_w = 24, shown = ".... .... BBBB" },
    FullSizeUncropped = { w = 8, x = 0, tile_w = 24, shown = "RRRR GGGG BBBB" },
    NineSlice = { w = 24, x = 4, tile_w = 16, shown = "RGGR GGGG GBBG" },
  } do
    it("fits a tile to scenery and to an entity as " .. mode, function()
      local entity = [[ "entityInstances": [{ "__identifier": "Door", "defUid": 9, "px": [24,8], "__pivot": [1,1],
        "width": %d, "height": 8, "__tile": { "tilesetUid": 7, "x": %d, "y": 0, "w": %d, "h": 8 } }] ]]
      local definition = ('"entities": [{ "uid": 9, "tileRenderMode": "%s", "nineSliceBorders": [0,4,0,4] }],'):format(
        mode
      )
      local text = project(layer("Things", "Entities", entity:format(case.w, case.x, case.tile_w)))
      for _, kinds in ipairs { {}, { door = {} } } do
        assert.equal(case.shown, cells((start(text:gsub('"defs": {', "%0" .. definition), nil, kinds))))
      end
    end)
  end

  it("repeats a spawned entity's tile thousands of times", function()
    local entity = [[ "entityInstances": [{ "__identifier": "Door", "defUid": 9, "px": [0,0], "__pivot": [0,0],
      "width": 512, "height": 512, "__tile": { "tilesetUid": 7, "x": 24, "y": 0, "w": 8, "h": 8 } }] ]]
    local definition = '%0 "entities": [{ "uid": 9, "tileRenderMode": "Repeat" }],'
    local text = project(layer("Things", "Entities", entity)):gsub('"defs": {', definition)
    assert.equal("RGBW RGBW RGBW", cells((start(text, nil, { door = {} }))))
  end)

  it("scales a layer with parallax around the camera, unless it says not to", function()
    local text = project(layer("Far", "IntGrid", '"intGridCsv": [1,1,1]'))
    for scaling, bounds in pairs { ["true"] = { 16, 16, 12, 4 }, ["false"] = { 10, 14, 24, 8 } } do
      local parallax = '%0 "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": ' .. scaling .. ","
      assert.same(bounds, start((text:gsub('"uid": 2,', parallax))):picture():bounds(maps.WHITE))
    end
  end)

  it(
    "takes whole numbers that are written with a point",
    function()
      assert.equal("WWWW .... RRRR", cells((start(project(layer("Ground", "IntGrid", '"intGridCsv": [1.0,0.0,3.0]'))))))
    end
  )

  it("is chosen among worlds, knows its neighbours, and follows its own file", function()
    local first = level("A", '"layerInstances": []')
    local second = level("B", '"externalRelPath": "world/B.ldtkl"')
    local worlds =
      '{ %s, "worlds": [{ "identifier": "Sky", "levels": [%s] }, { "identifier": "Sea", "worldLayout": "LinearHorizontal", "levels": [%s, %s] }] }'
    local function outer(csv)
      return level("B", '"layerInstances": [' .. layer("Ground", "IntGrid", '"intGridCsv": ' .. csv) .. "]")
    end
    local text = worlds:format(DEFINITIONS, level("C", '"layerInstances": []'), first, second)
    local game, map, scene = start(
      text,
      { world = "Sea", level = 2 },
      nil,
      { ["maps/world/B.ldtkl"] = outer("[1,0,0]") }
    )
    assert.same({ "B", 24, 3, "WWWW .... ...." }, { map.level.name, map.level.x, #map.levels, cells(game) })
    assert.same(
      { name = "A", id = "A-id", world = "Sea", x = 0, y = 0, w = 24, h = 8, depth = 0, side = "left" },
      map.neighbours[1]
    )
    game:write("maps/world/B.ldtkl", outer("[0,3,0]"))
    game:step()
    assert.equal(".... RRRR ....", cells(game))
    assert.equal("C", scene:load_map("maps/world.ldtk").level.name)
    assert.equal(
      "maps/world.ldtk: unknown world 'See'; did you mean 'Sea'?",
      canvas.mistake(function() scene:load_map("maps/world.ldtk", { world = "See" }) end)
    )
  end)

  it("has the neighbours that its file lists", function()
    local near = level("A", '"__neighbours": [{ "levelIid": "B-id", "dir": "<" }]')
    local _, map = start(('{ %s, "levels": [%s, %s] }'):format(DEFINITIONS, near, level("B", '"uid": 2')))
    assert.same({ "B", "below" }, { map.neighbours[1].name, map.neighbours[1].side })
  end)

  it("refuses a tile that lies farther out than any cell", function()
    local tiles = '"__tilesetDefUid": 7, "gridTiles": [{ "px": [1e13,0], "src": [0,0] }]'
    local _, scene = maps.game { ["maps/a.ldtk"] = project(layer("Top", "Tiles", tiles)) }
    assert.equal(
      "maps/a.ldtk: level 'One', layer 'Top': a tile at 1e+13, 0 lies too far from the origin",
      canvas.mistake(function() scene:load_map("maps/a.ldtk") end)
    )
  end)

  it("refuses a value that its layer lacks", function()
    local _, scene = maps.game { ["a.ldtk"] = project(layer("Ground", "IntGrid", '"intGridCsv": [1,0,4]')) }
    assert.equal(
      "a.ldtk: level 'One', layer 'Ground': the layer has no value 4",
      canvas.mistake(function() scene:load_map("a.ldtk") end)
    )
  end)
end)
