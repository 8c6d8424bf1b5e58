local brasa, canvas, maps = require("brasa"), require("spec.support.canvas"), require("spec.support.maps")
local utils = require("pl.utils")

local function with(body) return maps.tmx { body = body } end

local function packed(compression, text)
  return with(('<layer name="a"><data encoding="base64" compression="%s">%s</data></layer>'):format(compression, text))
end

local function object(attributes) return with(('<objectgroup>\n<object id="7" %s/></objectgroup>'):format(attributes)) end

describe("a fault in a map's file", function()
  local ZEROS = "eNrtwTEBAAAAwqD1T+1lC6AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIAbnEAAAQ=="
  local MORE_ZEROS = "KLUv/aBAQg8AVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMSCgA="
  local cases = {
    { with(maps.layer("1,1,\n1,1")):sub(1, -12), "bad.tmx:5: unclosed token" },
    {
      with(maps.layer("1,1,\n1,5")),
      "bad.tmx:4: layer 'ground': the cell 1, 1 holds the tile 5, which is in none of the map's tilesets",
    },
    {
      with(maps.layer("1,\n1,\n1,1") .. "\n" .. maps.layer("1,1,1")),
      "bad.tmx:7: layer 'ground': the data holds 3 cells, not the 4 of 2x2",
    },
    { with(maps.layer("1,1,1,1,1")), "bad.tmx:4: layer 'ground': the data holds more than the 4 cells of 2x2" },
    { with(maps.layer("1,,1,1")), "bad.tmx:4: layer 'ground': the data holds an unexpected ','" },
    { with(maps.layer("1,-1,1,1")), "bad.tmx:4: layer 'ground': the data holds an unexpected '-'" },
    { with(maps.layer("1,1,1,4294967296")), "bad.tmx:4: layer 'ground': value 4 of the data is too large for a tile" },
    { packed("zlib", ZEROS), "bad.tmx:4: layer 'a': the data holds more than the 4 cells of 2x2" },
    { packed("zstd", MORE_ZEROS), "bad.tmx:4: layer 'a': the data holds more than the 4 cells of 2x2" },
    { packed("zlib", "eJxjZGBgYGKA"), "bad.tmx:4: layer 'a': the compressed data is damaged (it ends too early)" },
    { packed("lzma", ""), "bad.tmx:4: layer 'a': unknown compression 'lzma'" },
    { maps.tmx { width = 2e9, height = 2e9 }, "bad.tmx:2: a map cannot be 2000000000x2000000000 cells" },
    {
      with(maps.layer("1", 'name="a" width="90000" height="90000"')),
      "bad.tmx:4: layer 'a': a layer cannot be 90000x90000 cells",
    },
    { maps.tmx { width = -1 }, "bad.tmx:2: bad 'width': expected a whole number from 0 to 2147483647, got -1" },
    {
      maps.tmx { attributes = 'orientation="isometrc"' },
      "bad.tmx:2: unknown orientation 'isometrc'; did you mean 'isometric'?",
    },
    {
      with(maps.layer("1,1,1,1", 'name="glow" mode="overlay"')),
      "bad.tmx:4: layer 'glow': the blend mode 'overlay' cannot be drawn; use normal, add or multiply",
    },
    {
      with('<group name="lights" mode="add"/>'),
      "bad.tmx:4: layer 'lights': the blend mode 'add' cannot be drawn for a group; set it on the layers inside",
    },
    { with('<tileset firstgid="9" source="gone.tsx"/>'), "bad.tmx:4: tileset 2: gone.tsx: no such file" },
    { with('<tileset firstgid="9" source="bad.tmx"/>'), "bad.tmx:2: expected a Tiled tileset, but it is a map" },
    {
      with(""):gsub("tiles.png", "tile.png"),
      "bad.tmx:3: tileset 'tiles': tile.png: no such file; did you mean 'tiles.png'?",
    },
    {
      with(""):gsub("tiles.png", "../tiles.png"),
      "bad.tmx:3: tileset 'tiles': ../tiles.png: the path leads outside the game's folder",
    },
    {
      with(""):gsub("tiles.png", "/tiles.png"),
      "bad.tmx:3: tileset 'tiles': /tiles.png: the path leads outside the game's folder",
    },
    {
      with('<imagelayer name="sky"><image><data encoding="base64">AAAA</data></image></imagelayer>'),
      "bad.tmx:4: layer 'sky': not a PNG, JPEG, BMP or TGA image, or a damaged one",
    },
    {
      with('<imagelayer name="sky"><image><data encoding="base64">A?</data></image></imagelayer>'),
      "bad.tmx:4: layer 'sky': the data holds an unexpected '?'",
    },
    { object('gid="77"'), "bad.tmx:5: object 7: the tile 77 is in none of the map's tilesets" },
    { object('x="left"'), "bad.tmx:5: object 7: bad 'x': expected a number, got \"left\"" },
    { object('template="loop.tx"'), "loop.tx:1: the template loop.tx includes itself" },
    {
      with(
        '<objectgroup><object type="hero"/><object id="7" type="hero">'
          .. maps.properties { "layer", "wrld" }
          .. "</object></objectgroup>"
      ),
      "bad.tmx:4: object 7: unknown layer 'wrld'; did you mean 'world'?",
    },
    { '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>\n<map>&b;</map>', "bad.tmx:1: " },
    { '{ "width": 1, "height": 1,\n"layers": [{ "data": [1,\n2] },\n', "bad.tmx:4: " },
    {
      '{ "type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": 3 }',
      "bad.tmx: bad 'layers': expected a list, got 3",
    },
    { "", "bad.tmx:1: it is empty" },
  }
  for _, case in ipairs(cases) do
    it("is refused with its place, and leaves nothing behind: " .. case[2], function()
      local files = { ["bad.tmx"] = case[1], ["loop.tx"] = '<template><object template="loop.tx"/></template>' }
      local _, scene = maps.game(files, { hero = {} })
      assert.equal(case[2], canvas.mistake(function() scene:load_map("bad.tmx") end):sub(1, #case[2]))
      assert.equal(0, scene:count("hero"))
      assert.is_nil(scene.map)
    end)
  end
end)

describe("a map's file that is damaged at random", function()
  local VALUES =
    { "0", "-1", "1e9", "2147483647", "4294967295", "0.5", '""', "[]", "{}", "null", "true", '"x"', "[{}]", "[[]]" }
  for _, path in ipairs {
    "fixtures/maps/orthogonal.tmj",
    "fixtures/maps/isometric.tmx",
    "docs/making-a-map/level.tmx",
    "docs/maps/world.ldtk",
  } do
    it("loads or is refused in words that name it: " .. path, function()
      local text, files, name = utils.readfile("spec/" .. path), {}, path:match("[^/]*$")
      for _, image in ipairs(require("pl.dir").getfiles("spec/" .. path:match(".*/"), "*.png")) do
        files[image:match("[^/]*$")] = utils.readfile(image, true)
      end
      local game, scene = maps.game(files, { hero = {}, plate = {} })
      local is_xml, random = text:find("^<"), brasa.random
      local pattern = is_xml and '(=")[^"]*' or '(":%s*)[^,{%[\n]+'
      local places = select(2, text:gsub(pattern, ""))
      for round = 1, tonumber(os.getenv("BRASA_FUZZ_ROUNDS")) or 150 do
        local chosen, place = random.integer(1, places), 0
        local damaged = text:gsub(pattern, function(before)
          place = place + 1
          return place == chosen and before .. random.choice(VALUES):gsub('"', is_xml and "" or '"') or nil
        end)
        game:write(round .. name, damaged)
        local ok, problem = pcall(scene.load_map, scene, round .. name)
        if ok then
          game:picture()
          scene.map:find_path(12, 12, 30, 12, { limit = 100 })
        else
          assert.truthy(problem:find(round .. name, 1, true), problem)
          assert.is_nil(problem:find("brasa/"), problem)
        end
      end
    end)
  end
end)
