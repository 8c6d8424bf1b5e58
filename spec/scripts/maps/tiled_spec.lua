local maps, test = require("spec.support.maps"), require("brasa.test")

local SOLID = maps.properties { "solid", "true", "bool" }

-- The cells 1, 2, 0 and a mirrored 4.
local BASE64 = {
  [""] = "AQAAAAIAAAAAAAAABAAAgA==",
  zlib = "eJxjZGBgYGKAABYGhgYAAMgAiA==",
  gzip = "H4sIAAAAAAACA2NkYGBgYoAAFgaGBgAsUDLMEAAAAA==",
  zstd = "KLUv/SAQgQAAAQAAAAIAAAAAAAAABAAAgA==",
}

local function tmj(layer, tileset)
  return ([[{ "type": "map", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": [%s],
    "tilesets": [{ "firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "tiles.png" %s }] }]]):format(
    layer,
    tileset or ""
  )
end

local function cells(picture)
  return table.concat({
    maps.corners(picture, 0, 0),
    maps.corners(picture, 8, 0),
    maps.corners(picture, 0, 8),
    maps.corners(picture, 8, 8),
  }, " ")
end

local function objects(list, attributes)
  return ('<objectgroup name="things" %s>%s</objectgroup>'):format(attributes or "", list)
end

describe("a Tiled map's cells", function()
  local forms = {
    { "CSV", maps.tmx { body = maps.layer("\n1,2,\n0,2147483652\n") } },
    { "CSV with a comment", maps.tmx { body = maps.layer("1,2,<!-- <data>9</data> -->0,2147483652") } },
    {
      "elements",
      maps.tmx { body = '<layer><data><tile gid="1"/> <tile gid="2" /><tile/><tile gid="2147483652"/></data></layer>' },
    },
    {
      "irregular elements",
      maps.tmx {
        body = "<layer><data><tile gid='1'/><tile gid='2'></tile><tile/><tile gid='2147483652'/></data></layer>",
      },
    },
    { "a JSON list", tmj('{ "type": "tilelayer", "data" : [1, 2,\n0, 2147483652] }') },
    { "a JSON list of floats", tmj('{ "type": "tilelayer", "data": [1.0, 2e0, 0, 2147483652] }') },
    {
      "JSON with escaped slashes",
      tmj(
        ('{ "type": "tilelayer", "encoding": "base64", "compression": "zstd", "data": "%s" }'):format(
          BASE64.zstd:gsub("/", "\\/")
        )
      ),
    },
  }
  for _, compression in ipairs { "", "zlib", "gzip", "zstd" } do
    local xml = '<layer><data encoding="base64" compression="%s">\n  %s\n </data></layer>'
    local json = '{ "type": "tilelayer", "encoding": "base64", "compression": "%s", "data": "%s" }'
    table.insert(
      forms,
      { "XML base64 " .. compression, maps.tmx { body = xml:format(compression, BASE64[compression]) } }
    )
    table.insert(forms, { "JSON base64 " .. compression, tmj(json:format(compression, BASE64[compression])) })
  end
  for _, form in ipairs(forms) do
    it("are read from " .. form[1] .. ", also with a BOM, CRLF and an accented name", function()
      local files = { ["a.tmx"] = form[2], ["é è.json"] = "\239\187\191" .. form[2]:gsub("\n", "\r\n") }
      local game, _, scene = maps.start("a.tmx", files)
      assert.equal("RRRR GGGG .... GRWB", cells(game:picture()))
      scene:load_map("é è.json")
      assert.equal("RRRR GGGG .... GRWB", cells(game:picture()))
    end)
  end

  it("show each of the eight flips", function()
    local values = {}
    for flags = 0, 7 do
      values[flags + 1] = 4 + flags * 2 ^ 29
    end
    local picture, shown =
      maps.start(maps.tmx { width = 8, height = 1, body = maps.layer(table.concat(values, ",")) }):picture(), {}
    for index = 1, 8 do
      shown[index] = maps.corners(picture, index * 8 - 8, 0)
    end
    assert.same({ "RGBW", "RWBG", "WBGR", "GBWR", "GRWB", "WRGB", "BWRG", "BGRW" }, shown)
  end)

  it("take the gid 2147483987 for the tile 339, mirrored", function()
    local _, map = maps.start(
      maps.tmx { width = 1, height = 1, body = maps.layer("2147483987") },
      { ["tiles.png"] = test.png(160, 160, "#ff0000") }
    )
    assert.same({ 339, true, false, false }, { map:get(0, 0) })
  end)

  it("find 12 columns and 11 rows in a 432x396 sheet of 32 px tiles with margin 2 and spacing 4", function()
    local sheet = test.png(
      432,
      396,
      function(x, y) return ("#%02x%02x01"):format(math.floor((x + 34) / 36), math.floor((y + 34) / 36)) end
    )
    local text = maps.tmx { width = 2, height = 1, body = maps.layer("13,132") }
    text = text:gsub('tilewidth="8" tileheight="8"', 'tilewidth="32" tileheight="32" margin="2" spacing="4"')
    local game, map = maps.start(text, { ["tiles.png"] = sheet })
    assert.same({ 0, 0, 32, 32 }, game:picture():bounds("#010201"))
    assert.same({ 32, 0, 32, 32 }, game:picture():bounds("#0c0b01"))
    assert.has_error(function() map:set(0, 0, 133) end)
  end)

  it("lie in chunks that may be a billion cells apart", function()
    local chunk = '<chunk x="%d" y="%d" width="2" height="1">%s</chunk>'
    local body = maps.layer(chunk:format(-999999990, -2, "1,2") .. chunk:format(999999990, 999999990, "3,4"))
    local game, map, scene =
      maps.start(maps.tmx { attributes = 'infinite="1"', body = body, tileset = '<tile id="3">' .. SOLID .. "</tile>" })
    scene.camera:teleport(999999990 * 8 + 32, 999999990 * 8 + 32)
    assert.equal("BBBB RGBW .... ....", cells(game:picture()))
    assert.same({ 2, true }, { map:get(-999999989, -2), map:is_solid(map:to_world(999999991, 999999990)) })
    assert.equal(-999999990 * 8, map.bounds.x)
    assert.equal(4, #map:find_path(999999990 * 8, 999999990 * 8, 999999992 * 8, 999999990 * 8))
  end)

  it("are animated, by frames that a grown tileset's successor has taken the numbers of", function()
    local animation =
      '<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>'
    local successor = '<tileset firstgid="2" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>'
    local game = maps.start(maps.tmx { tileset = animation, body = successor .. maps.layer("1,2,0,0") })
    assert.equal("GGGG RRRR .... ....", cells(game:picture()))
    game:step(6)
    assert.equal("BBBB RRRR .... ....", cells(game:picture()))
  end)

  it("may be scaled to the grid, from a part of an image", function()
    local set =
      '<tileset firstgid="9" tilerendersize="grid"><tile id="0" x="26" y="2" width="4" height="4"><image source="tiles.png"/></tile></tileset>'
    assert.equal("RGBW .... .... ....", cells(maps.start(maps.tmx { body = set .. maps.layer("9,0,0,0") }):picture()))
  end)
end)

describe("a Tiled map's layers", function()
  it("take the offset, parallax and visibility of their groups, and the map's background", function()
    local body = '<group name="far" offsetx="16" parallaxx="0.5">'
      .. maps.layer("1,0,0,0", 'offsetx="8" parallaxx="0.5"')
      .. "</group>"
    local game, map, scene =
      maps.start(maps.tmx { body = body, attributes = 'parallaxoriginx="32" backgroundcolor="#0000ff"' })
    assert.same({ 24, 0, 8, 8 }, game:picture():bounds(maps.RED))
    scene.camera:teleport(72, 32)
    assert.same({ 14, 0, 8, 8 }, game:picture():bounds(maps.RED))
    map:layer("far").visible = false
    assert.same({ [maps.BLUE] = 64 * 64 }, game:picture():histogram())
  end)

  it("repeat an image without end, even one of a single pixel", function()
    local body = '<imagelayer repeatx="1" repeaty="1"><image source="dot.png"/></imagelayer>'
      .. '<imagelayer offsetx="8" repeatx="1"><image source="tiles.png"/></imagelayer>'
    local game, _, scene = maps.start(maps.tmx { body = body }, { ["dot.png"] = test.png(1, 1, maps.WHITE) })
    scene.camera:teleport(32 - 32e6, 32)
    assert.equal("RGBW RRRR WWWW WWWW", cells(game:picture()))
    assert.equal(64 * 56 + 2 * 16, game:picture():histogram()[maps.WHITE])
  end)

  for _, case in ipairs { { "normal", "#993366" }, { "add", "#cc66cc" }, { "multiply", "#5c3366" } } do
    it("blend their tiles, images, objects and entities as " .. case[1], function()
      local attributes = ('mode="%s"'):format(case[1])
      local body = maps.layer("1,0,0,0", attributes)
        .. ('<imagelayer offsety="8" %s><image source="tiles.png"/></imagelayer>'):format(attributes)
        .. objects('<object gid="1" x="8" y="8"/><object gid="1" type="lamp" x="16" y="8"/>', attributes)
        .. '<imagelayer offsetx="24"><image source="green.png"/></imagelayer>'
      local files = { ["tiles.png"] = test.png(8, 8, "#cc000080"), ["green.png"] = test.png(8, 8, maps.GREEN) }
      local game = maps.start(maps.tmx { attributes = 'backgroundcolor="#6666cc"', body = body }, files, { lamp = {} })
      assert.same({ [case[2]] = 4 * 64, [maps.GREEN] = 64, ["#6666cc"] = 59 * 64 }, game:picture():histogram())
    end)
  end

  it("go over the entities if they lie above them, or where their property says", function()
    local body = maps.layer("0,0,0,0", 'name="a"')
      .. objects('<object type="hero"/>')
      .. maps.layer("0,0,0,0", 'name="b"')
      .. maps.layer("0,0,0,0", 'name="c"', maps.properties { "layer", "decal" })
    local _, map = maps.start(maps.tmx { body = body }, nil, { hero = {} })
    assert.same(
      { "ground", "world_front", "decal" },
      { map:layer("a").layer, map:layer("b").layer, map:layer("c").layer }
    )
  end)
end)

describe("a Tiled map's collision", function()
  local function shaped(shapes, properties)
    return ('<tile id="0">%s<objectgroup>%s</objectgroup></tile>'):format(properties or "", shapes)
  end

  it("follows a tile's shapes through its flips, concave ones too", function()
    local notched = '<object x="0" y="0"><polygon points="0,0 8,0 8,2 2,2 2,6 4,6 4,8 0,8"/></object>'
    local _, map = maps.start(maps.tmx { tileset = shaped(notched), body = maps.layer("1,2147483649,0,0") })
    assert.same(
      { true, false, true, false },
      { map:is_solid(7, 1), map:is_solid(3, 4), map:is_solid(3, 7), map:is_solid(7, 7) }
    )
    assert.same(
      { true, false, true, false },
      { map:is_solid(9, 1), map:is_solid(13, 4), map:is_solid(13, 7), map:is_solid(9, 7) }
    )
  end)

  it("lets each shape differ and reach out of its cell, and goes when the tile does", function()
    local shapes = '<object x="0" y="6" width="8" height="2"/><object x="0" y="-20" width="8" height="8">'
      .. maps.properties { "trigger", "bell" }
      .. '</object><object x="20" y="0" width="2" height="8"/>'
    local kinds = { ball = { body = { w = 2, h = 2 }, x = 40, y = 3, vx = -600 } }
    local game, map, scene = maps.start(maps.tmx { tileset = shaped(shapes), body = maps.layer("1,0,0,0") }, nil, kinds)
    local ball = scene:spawn("ball")
    game:step(5)
    assert.same(
      { true, false, "bell", 23 },
      { map:is_solid(4, 7), map:is_solid(4, -16), map:trigger_at(4, -16), ball.x }
    )
    map:set(0, 0, 0)
    ball.vx = -600
    game:step()
    assert.equal(13, ball.x)
    assert.is_nil(map:trigger_at(4, -16))
  end)

  it("comes from a layer's properties, even if it is hidden or offset", function()
    local tileset = '<tile id="1">'
      .. maps.properties { "solid", "false", "bool" }
      .. '</tile><tile id="2">'
      .. SOLID
      .. "</tile>"
    local body = maps.layer("1,2,0,0", 'visible="0" offsetx="100"', SOLID)
      .. maps.layer("3,0,0,0", "", maps.properties { "solid", "false", "bool" })
      .. maps.layer("0,3,0,0", 'parallaxx="0.5"')
    local _, map = maps.start(maps.tmx { tileset = tileset, body = body })
    assert.same(
      { true, false, false, false },
      { map:is_solid(104, 4), map:is_solid(112, 4), map:is_solid(4, 4), map:is_solid(12, 4) }
    )
  end)

  it("comes from objects that are not spawned", function()
    local list = SOLID
      .. '<object x="10" y="10" width="20" height="4" rotation="90"/><object x="0" y="50"><polyline points="0,0 30,0"/></object>'
      .. '<object gid="1" x="40" y="8"/><object x="40" y="40" width="10" height="10"><ellipse/></object>'
    local _, map = maps.start(maps.tmx { body = objects(list, 'offsetx="100"') })
    assert.same({ true, false, true }, { map:is_solid(108, 25), map:is_solid(115, 12), map:is_solid(144, 4) })
    assert.same(
      { true, false, false },
      { map:is_solid(145, 45), map:is_solid(140.5, 40.5), map:line_of_sight(110, 40, 110, 60) }
    )
  end)
end)

describe("a Tiled map's objects", function()
  it("put a tile 32 px tall that is stored at 0, 32 with its top-left corner at 0, 0", function()
    local game, map =
      maps.start(maps.tmx { body = objects('<object id="1" gid="1" x="0" y="32" width="16" height="32"/>') })
    assert.same({ 0, 0, 16, 32 }, game:picture():bounds(maps.RED))
    assert.same({ 8, 16, "tile" }, { map:object(1).x, map:object(1).y, map:object(1).shape })
  end)

  it("are spawned with typed properties, and with references in place before any setup", function()
    local seen = {}
    local properties = maps
      .properties(
        { "life", "3", "int" },
        { "speed", "1.5", "float" },
        { "angry", "false", "bool" },
        { "tint", "#80ff0000", "color" },
        { "sound", "..\\sounds\\a.wav", "file" },
        { "rival", "2", "object" },
        { "route", "3", "object" },
        { "nobody", "0", "object" }
      )
      :gsub(
        "</properties>",
        '<property name="says">one\ntwo</property><property name="loot" type="class">'
          .. maps.properties({ "gold", "7", "int" }, { "for", "2", "object" })
          .. "</property></properties>"
      )
    local list = ('<object id="1" name="Bo" class="BadGuy" x="10" y="20" width="4" height="6">%s</object>'):format(
      properties
    ) .. ('<object id="2" type="bad_guy" x="5" y="30"><point/>%s</object>'):format(
      maps.properties { "rival", "1", "object" }
    ) .. '<object id="3" type="trail" x="1" y="2"><polyline points="0,0 10,5"/></object>'
    local text = maps.tmx({ body = objects(list) }):gsub("tiles.png", "./../Tiles.PNG")
    local kinds =
      { bad_guy = { angry = true, setup = function(self) table.insert(seen, self.rival.rival == self) end } }
    local _, map, scene = maps.start("levels/one.tmx", { ["levels/one.tmx"] = text }, kinds)
    local guy, other = map:object("Bo").entity, map:object(2).entity
    assert.same({ true, true }, seen)
    assert.same(
      { 2, 12, 23, "Bo", 3, 1.5, false },
      { scene:count("bad_guy"), guy.x, guy.y, guy.name, guy.life, guy.speed, guy.angry }
    )
    assert.same({ "#ff000080", "sounds/a.wav", "one\ntwo", 7 }, { guy.tint, guy.sound, guy.says, guy.loot.gold })
    assert.same({ { x = 1, y = 2 }, { x = 11, y = 7 } }, guy.route.points)
    assert.is_true(guy.loot["for"] == other and guy.nobody == nil and guy.object == map:object(1))
  end)

  it("give an entity their size, their tile's class and its picture", function()
    local tileset = '<tile id="3" type="crate">' .. maps.properties { "weight", "9", "int" } .. "</tile>"
    local list = '<object gid="2147483652" x="0" y="8"/><object type="zone" x="20" y="20" width="30" height="10"/>'
    local game, _, scene = maps.start(
      maps.tmx { tileset = tileset, body = objects(list) },
      nil,
      { crate = {}, zone = { body = { trigger = true } } }
    )
    game:step()
    local crate, body = scene:first("crate"), scene:first("zone").body
    assert.same({ 30, 10, true, 9 }, { body.w, body.h, body.trigger, crate.weight })
    crate:teleport(12, 4)
    assert.equal(".... GRWB .... ....", cells(game:picture()))
  end)

  it("take what they leave out from a template, whose tileset the map need not have", function()
    local files = {
      ["kit/own.tsj"] = '{ "tilewidth": 8, "tileheight": 8, "image": "../tiles.png" }',
      ["kit/lamp.tx"] = '<template><tileset firstgid="5" source="own.tsj"/><object name="lamp" gid="7" width="8" height="8">'
        .. maps.properties({ "watts", "40", "int" }, { "hum", "hum.wav", "file" })
        .. "</object></template>",
    }
    local list = '<object id="1" template="kit/lamp.tx" x="8" y="8">'
      .. maps.properties { "watts", "60", "int" }
      .. "</object>"
    local game, map = maps.start(maps.tmx { body = objects(list) }, files)
    assert.equal(".... BBBB .... ....", cells(game:picture()))
    assert.same({ watts = 60, hum = "kit/hum.wav" }, map:object("lamp").properties)
  end)

  it("become entities that play their tile's animation", function()
    local frames = '<frame tileid="1" duration="100"/><frame tileid="2" duration="200"/>'
    local tileset, body =
      '<tile id="0" type="coin"><animation>' .. frames .. "</animation></tile>", objects('<object gid="1" y="8"/>')
    local game, _, scene = maps.start(maps.tmx { tileset = tileset, body = body }, nil, { coin = {} })
    local shown = {}
    for index = 1, 4 do
      shown[index] = maps.corners(game:picture(), 0, 0)
      game:step(7)
    end
    assert.same({ 1, "GGGG", "BBBB", "BBBB", "GGGG" }, { scene:count("coin"), unpack(shown) })
  end)

  it("lie along the axes of an isometric grid", function()
    local text = maps.tmx {
      attributes = 'orientation="isometric"',
      body = objects('<object id="1" x="8" y="0" width="8" height="8"/>'),
    }
    local _, map = maps.start((text:gsub('tilewidth="8"', 'tilewidth="16"', 1)))
    assert.same({ map:to_world(1, 0) }, { map:object(1).x, map:object(1).y })
    assert.same({ 24, 8 }, { map:to_world(1, 0) })
  end)

  it("draw their text", function()
    local game = maps.start(maps.tmx {
      body = objects('<object x="2" y="2" width="60" height="20"><text color="#ff0000">50% &amp; up</text></object>'),
    })
    assert.same({ "50% & up" }, game:texts())
  end)

  it("move their text with their layer's parallax", function()
    local text = '<object x="20" y="20" width="40" height="30"><text pixelsize="30" color="#ff0000">H</text></object>'
    local body = objects(text, 'parallaxx="0.5" parallaxy="0"')
    local game, _, scene =
      maps.start(maps.tmx { body = body, attributes = 'parallaxoriginx="32" parallaxoriginy="32"' })
    local x, y, w, h = unpack(game:picture():bounds(maps.RED))
    scene.camera:teleport(32 + 20, 32 + 500)
    assert.same({ x - 10, y, w, h }, game:picture():bounds(maps.RED))
  end)
end)

describe("images inside a Tiled map", function()
  -- 8 px of red with a green lower half, and 8 px of blue.
  local HALVES =
    "iVBORw0KGgoAAAANSUhEUgAAAAgAAAAIAQMAAAD+wSzIAAAABlBMVEX/AAAA/wDSh+9xAAAADklEQVQI12NggIL/EAgAEAAD/dyiknkAAAAASUVORK5CYII="
  local BLUE =
    "iVBORw0KGgoAAAANSUhEUgAAAAgAAAAIAQMAAAD+wSzIAAAAA1BMVEUAAP+KeNJXAAAAC0lEQVQI12NgQAUAABAAAaHFIcEAAAAASUVORK5CYII="

  local function image(data, attributes)
    return ('<image format="png" %s><data encoding="base64">\n%s\n</data></image>'):format(attributes or "", data)
  end

  local function text(of_tile)
    return maps.tmx {
      body = ('<tileset firstgid="9" tilewidth="8" tileheight="8">%s</tileset>'):format(image(HALVES))
        .. ('<tileset firstgid="10"><tile id="0">%s%s</tile></tileset>'):format(SOLID, image(of_tile))
        .. maps.layer("9,10,0,0")
        .. ('<imagelayer offsety="8">%s</imagelayer>'):format(image(HALVES, 'trans="00ff00"')),
    }
  end

  it("serve a tileset, a tile and a layer, and follow the file", function()
    local game, map = maps.start(text(BLUE))
    assert.same({ "RRGG BBBB RR.. ....", true }, { cells(game:picture()), map:is_solid(12, 4) })
    game:write("level.tmx", text(HALVES))
    game:step()
    assert.equal("RRGG RRGG RR.. ....", cells(game:picture()))
  end)

  it("are not made again with the map", function()
    local _, _, scene = maps.start(text(BLUE))
    scene:load_map("level.tmx")
    assert.equal(3, #require("brasa.assets").list("embedded image"))
  end)
end)

describe("Tiled's older JSON", function()
  it("keeps properties and tiles in objects, and a property may be called data", function()
    local layer = [[{ "type": "tilelayer", "name": "old", "data": [1, 2, 0, 0],
      "properties": { "data": "abcd", "glow": "#ff00ff00", "depth": "3" }, "propertytypes": { "data": "string", "glow": "color", "depth": "int" } }]]
    local tileset =
      [[, "tiles": { "0": { "animation": [{ "tileid": 2, "duration": 9 }] } }, "tileproperties": { "1": { "solid": "true" } }]]
    local game, map = maps.start("old.json", { ["old.json"] = tmj(layer, tileset) })
    assert.same({ data = "abcd", glow = "#00ff00ff", depth = 3 }, map:layer("old").properties)
    assert.equal("BBBB GGGG .... ....", cells(game:picture()))
    assert.same({ false, true }, { map:is_solid(4, 4), map:is_solid(12, 4) })
  end)
end)

describe("Tiled's grids", function()
  it("put an isometric tileset's collision shapes on the diamond at the foot of the tile", function()
    local shape = '<tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile>'
    local grid = '<grid orientation="isometric" width="8" height="4"/>'
    local _, map = maps.start(maps.tmx { tileset = grid .. shape, body = maps.layer("1,0,0,0") })
    assert.same(
      { true, true, false, false },
      { map:is_solid(4, 6), map:is_solid(7, 6), map:is_solid(2, 2), map:is_solid(7, 4.5) }
    )
  end)

  it("round a hexagon's corners down to whole pixels, whichever of its sizes are odd", function()
    for width, step in pairs { [8] = 5, [9] = 6 } do
      local text = maps.tmx { attributes = 'orientation="hexagonal" staggeraxis="x" hexsidelength="3"' }
      local _, map = maps.start((text:gsub('tilewidth="8"', 'tilewidth="' .. width .. '"', 1)))
      assert.equal(step, map:to_world(1, 0) - map:to_world(0, 0))
    end
  end)

  it("space hexagons with an odd side as the version that saved the map did", function()
    for _, case in ipairs {
      { 'version="1.0"', 5 },
      { 'version="1.2" tiledversion="2019.11.12"', 5 },
      { 'version="1.8" tiledversion="1.8.2"', 5 },
      { 'version="1.10" tiledversion="1.10.0"', 5 },
      { 'version="1.8" tiledversion="1.10.1"', 6 },
      { 'version="1.10" tiledversion="1.11.0"', 6 },
      { 'version="1.10"', 6 },
      { "", 6 },
    } do
      local text = maps.tmx { attributes = 'orientation="hexagonal" hexsidelength="3"' }
      local _, map = maps.start((text:gsub('version="1.10"', case[1]):gsub('tileheight="8"', 'tileheight="9"', 1)))
      assert.equal(case[2], select(2, map:to_world(0, 1)) - select(2, map:to_world(0, 0)), case[1])
    end
  end)

  it("round isometric tiles of an odd size to the pixels on which Tiled draws them", function()
    local text =
      maps.tmx { attributes = 'orientation="isometric"', body = maps.layer("1,0,0,0") .. maps.layer("0,2,0,0") }
    local picture =
      maps.start((text:gsub('tilewidth="8" tileheight="8"', 'tilewidth="17" tileheight="9"', 1))):picture()
    assert.same({ { 9, 2, 8, 8 }, { 17, 6, 8, 8 } }, { picture:bounds(maps.RED), picture:bounds(maps.GREEN) })
  end)
end)
