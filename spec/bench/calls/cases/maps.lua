local generated = require("generated")

-- Sizes count cells, and a maze has an odd number on each side.
local MAZES, LEGEND = { 33 ^ 2, 1025 ^ 2 }, { ["#"] = { solid = true }, ["."] = { trigger = "floor" } }

local function maze(cells)
  local half = (math.sqrt(cells) - 1) / 2
  return {
    tile = 16,
    legend = LEGEND,
    rows = require("brasa").grid.new({ columns = half, rows = half, cell = 1 }):maze(1),
  }
end

local function each(count, make)
  local list = {}
  for index = 1, count do
    list[index] = make(index)
  end
  return table.concat(list, ",")
end

local function tmx(side, objects)
  local object =
    '<object id="%d" name="o%d" x="%d" y="8" gid="1"><properties><property name="life" type="int" value="3"/></properties></object>'
  return ([[<map width="%d" height="%d" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
    <layer name="ground"><data encoding="csv">%s</data></layer><objectgroup>%s</objectgroup></map>]]):format(
    side,
    side,
    each(side * side, function(index) return index % 99 end),
    each(objects, function(id) return object:format(id, id, id) end)
  )
end

local function ldtk(cells)
  local side = math.sqrt(cells)
  local tile = '{"px":[%d,%d],"src":[16,0],"f":0,"t":1,"d":[1],"a":1}'
  return ([[{"defs":{"layers":[{"uid":1}],"tilesets":[{"uid":2,"relPath":"tiles.png","pxWid":512,"pxHei":512,"tileGridSize":16}]},
    "levels":[{"identifier":"a","pxWid":%d,"pxHei":%d,"layerInstances":[{"__identifier":"ground","__type":"Tiles",
    "__gridSize":16,"__cWid":%d,"__cHei":%d,"layerDefUid":1,"__tilesetDefUid":2,"gridTiles":[%s]}]}]}]]):format(
    side * 16,
    side * 16,
    side,
    side,
    each(
      side * side,
      function(index) return tile:format((index - 1) % side * 16, math.floor((index - 1) / side) * 16) end
    )
  )
end

local function loading(remark, sizes, path, make)
  return {
    name = "scene:load_map (" .. remark .. ")",
    sizes = sizes,
    brasa = function(size, scene)
      local source = make(size)
      if path then generated { [path] = source } end
      return function() return scene:load_map(path or source) end
    end,
  }
end

-- `call(map, place, side)` gets a place from 0 to just under the map's side.
local function on_maze(name, call, sizes)
  return {
    name = name,
    sizes = sizes or MAZES,
    brasa = function(cells, scene)
      local map, side = scene:load_map(maze(cells)), math.sqrt(cells)
      return function(index) return call(map, index * 7 % side, side) end
    end,
  }
end

return {
  loading("a table", MAZES, nil, maze),
  loading("TMX cells", { 32 ^ 2, 1024 ^ 2 }, "a.tmx", function(cells) return tmx(math.sqrt(cells), 0) end),
  loading("TMX objects", { 100, 10000 }, "a.tmx", function(count) return tmx(4, count) end),
  loading("LDtk tiles", { 32 ^ 2, 320 ^ 2 }, "a.ldtk", ldtk),
  on_maze("map:layer", function(map) return map:layer("") end, { 33 ^ 2 }),
  on_maze("map:get", function(map, place) return map:get(place, place) end),
  on_maze("map:tile_properties", function(map, place) return map:tile_properties(place, place) end),
  on_maze("map:set", function(map, place) map:set(place, place, map:get(place, place) == "#" and "." or "#") end),
  on_maze("map:to_cell", function(map, place) return map:to_cell(place * 16, 40) end),
  on_maze("map:to_world", function(map, place) return map:to_world(place, 2) end),
  on_maze("map:is_solid", function(map, place) return map:is_solid(place * 16, place * 16) end),
  on_maze("map:trigger_at", function(map, place) return map:trigger_at(place * 16, place * 16) end),
  on_maze("map:line_of_sight", function(map, place) return map:line_of_sight(24, 24, place * 16, 200) end),
  on_maze("map:find_path", function(map, _, side) return map:find_path(24, 24, side * 16 - 24, side * 16 - 24) end),
  {
    name = "map:object",
    sizes = { 10, 10000 },
    brasa = function(count, scene)
      generated { ["a.tmx"] = tmx(4, count) }
      local map = scene:load_map("a.tmx")
      return function(index) return map:object(index % count + 1) end
    end,
  },
  {
    name = "entity:follow_path",
    sizes = MAZES,
    brasa = function(cells, scene)
      local far = math.sqrt(cells) * 16 - 24
      local path = scene:load_map(maze(cells)):find_path(24, 24, far, far)
      require("brasa").entity("walker")
      local walker = scene:spawn("walker", { x = 24, y = 24 })
      return function() return walker:follow_path(path, 60) end
    end,
  },
}
