local limits, maps = require("spec.support.limits"), require("spec.support.maps")

-- `case` may give more `files`, and `lua` to run with the `map` that was loaded.
local function refuses(what, message, text, case)
  it(what, function()
    case = case or {}
    local files, path = case.files or {}, case.path or "a.tmx"
    files[path], files["tiles.png"] = text, maps.tiles_png()
    limits.refuses {
      files = files,
      message = message,
      lua = ("local map = scene:load_map(%q) %s"):format(path, case.lua or ""),
    }
  end)
end

local SOLID = maps.properties { "solid", "true", "bool" }

local function with(body) return maps.tmx { body = body } end

local function object(inside) return with("<objectgroup>" .. inside .. "</objectgroup>") end

describe("a map refuses", function()
  refuses("a layer of over 67,108,864 cells", "the limit is 67108864", maps.tmx { width = 8193, height = 8192 })
  refuses("over 268,435,456 cells in all", "over 268435456 cells", with(maps.layer("", 'width="1" height="60000000"')))
  refuses("a cell over 1,000,000,000 from the origin", "to 1000000000", with(maps.layer("1,1,1,1", 'x="1000000001"')))
  refuses("over 4,096 layers", "over 4096 layers", with(("<objectgroup/>"):rep(4097)))
  refuses(
    "a tile numbered over 16,777,215",
    "the limit is 16777215",
    with('<tileset firstgid="9"><tile id="2000000000"/></tileset>')
  )
  refuses(
    "a parallax of over 1,000,000",
    "more than 1000000",
    with('<group parallaxx="1e4"><group parallaxx="1e4"/></group>')
  )
  refuses(
    "a line of sight of over 1,048,576 cells",
    "over 1048576 cells",
    maps.tmx { attributes = 'infinite="1"', body = "<layer/>", tileset = '<tile id="0">' .. SOLID .. "</tile>" },
    {
      lua = "map:set(0, 0, 1) map:set(2e6, 2, 1) map:line_of_sight(0, 12, 1e9, 12)",
    }
  )

  refuses(
    "a shape of over 1,024 corners",
    "over 1024 corners",
    object(('<object>%s<polygon points="%s"/></object>'):format(SOLID, ("1,2 "):rep(1025)))
  )

  -- Shapes that follow each other and act alike count as one, so solids and triggers take turns.
  local function with_shapes(pairs_of_them, size, cell)
    local pair = '<object width="1" height="1"/><object width="1" height="1">%s</object>'
    local shapes = pair:format(maps.properties { "trigger", "a" }):rep(pairs_of_them)
    local tileset = '<tile id="0"><objectgroup>' .. shapes .. "</objectgroup></tile>"
    return maps.tmx { width = size, height = 1, tileset = tileset, body = maps.layer(cell) }
  end
  local triggers = {}
  for index = 1, 4097 do
    triggers[index] = ('<object width="1" height="1">%s</object>'):format(maps.properties { "trigger", index })
  end
  refuses("over 4,096 names of triggers", "at most 4096 trigger names", object(table.concat(triggers)))

  local FLIPS = {}
  for flags = 0, 15 do
    FLIPS[flags + 1] = 1 + flags * 2 ^ 28
  end
  refuses(
    "over 65,535 different collision shapes in a layer",
    "a.tmx: a layer cannot have over 65535 different collision shapes",
    with_shapes(2048, #FLIPS, table.concat(FLIPS, ","))
  )
  refuses(
    "over 4,194,304 collision shapes that are not a cell's one",
    "a.tmx: a layer cannot have over 4194304 collision shapes outside rectangular cells",
    with_shapes(513, 4097, ("1"):rep(4097, ","))
  )

  it(
    "over 1,048,576 tiles",
    function()
      limits.refuses {
        shell = "convert -size 1025x1024 xc:red a.png",
        lua = "scene:load_map { tile = 1, tileset = 'a.png', width = 1, height = 1 }",
        message = "over 1048576 tiles",
      }
    end
  )

  local templates, classes = {}, {}
  for depth = 1, 18 do
    templates[depth .. ".tx"] = ('<template><object template="%d.tx"/></template>'):format(depth + 1)
  end
  refuses("templates over 16 deep", "over 16 deep", object('<object template="1.tx"/>'), { files = templates })

  for depth = 1, 15 do
    local member = ('{"name":"m","type":"class","propertyType":"c%d"}'):format(depth + 1)
    classes[depth] = ('{"name":"c%d","type":"class","members":[%s]}'):format(depth, member:rep(9, ","))
  end
  refuses("a class of over 4,096 values", "over 4096 values", with(""), {
    files = { ["a.tiled-project"] = '{"propertyTypes":[' .. table.concat(classes, ",") .. "]}" },
  })

  local WORLD = { path = "a.world" }
  refuses("over 64 patterns", "a.world: it has over 64 patterns", '{"patterns":[' .. ("{}"):rep(65, ",") .. "]}", WORLD)
  refuses(
    "a pattern with over 8 repeats",
    "over 8 repeats",
    '{"patterns":[{"regexp":"' .. (".*"):rep(9) .. '"}]}',
    WORLD
  )
  refuses(
    "an image that repeats over 65,536 times",
    "over 65536 times",
    [[{ "defs": {}, "levels": [{ "identifier": "a",
    "pxWid": 60000, "pxHei": 60000, "bgRelPath": "tiles.png", "bgPos": "Repeat", "__bgPos": {} }] }]],
    { path = "a.ldtk" }
  )
end)

describe("a grid refuses", function()
  it(
    "over 16,777,216 cells",
    function()
      limits.refuses {
        lua = "brasa.grid.new { columns = 4097, rows = 4096, cell = 1 }",
        message = "more than 16777216 cells",
      }
    end
  )
end)
