local brasa, corpus, maps = require("brasa"), require("spec.support.corpus"), require("spec.support.maps")
local dir, process, test, utils =
  require("pl.dir"), require("spec.support.process"), require("brasa.test"), require("pl.utils")

local function screenshot(use, ...)
  local arguments = { "view", ... }
  return process.with_folder({}, function(folder)
    table.insert(arguments, "--screenshot=" .. folder .. "/out.png")
    local result = process.run(arguments)
    assert.equal(0, result.code, result.errors)
    return use(folder .. "/out.png")
  end)
end

describe("brasa view --screenshot", function()
  -- Each picture was drawn by Tiled's tmxrasterizer 1.8.2 with --no-smoothing. It ignores an image layer's repeating in
  -- JSON, so those maps were drawn from the TMX that Tiled exported them from.
  for _, case in ipairs {
    { "orthogonal.tmj", "0,-2,71,20" },
    { "orthogonal_flips.tmj", "0,-1,121,29" },
    { "infinite.tmx", "-128,-192,128,192" },
    { "isometric.tmx", "-4,-8,81,52" },
    { "staggered_rows.tmx", "-12,-9,85,49" },
    { "staggered_columns.tmj", "-5,-7,45,59" },
    { "hexagonal_rows.tmj", "-2,0,122,69" },
    { "hexagonal_columns.tmj", "0,0,12,80" },
  } do
    it("draws " .. case[1] .. " as Tiled does", function()
      local path = "spec/fixtures/maps/" .. case[1]
      local command =
        "convert %s %s -background gray -alpha remove -metric AE -fuzz 2%% -compare -format '%%[distortion]' info:"
      assert.equal(
        "0",
        screenshot(
          function(picture) return process.shell(command:format(picture, path:gsub("%.tm.$", ".png"))).output end,
          path,
          "--region",
          case[2]
        )
      )
    end)
  end

  it(
    "follows references out of the map's folder, and leaves out objects and the background with --tiles-only",
    function()
      local body = maps.layer("1,0,0,0", 'opacity="0.2"') .. '<objectgroup><object gid="2" x="8" y="8"/></objectgroup>'
      local text =
        maps.tmx({ attributes = 'backgroundcolor="#0000ff"', body = body }):gsub("tiles.png", "..\\art\\tiles.png")
      local function read(picture)
        return process.shell(
          "convert " .. picture .. " -format '%wx%h %[hex:p{0,0}] %[hex:p{8,0}] %[hex:p{8,8}]' info:"
        ).output
      end
      process.with_folder({ ["maps/é.tmx"] = text, ["art/tiles.png"] = maps.tiles_png() }, function(folder)
        assert.equal("16x16 3300CCFF 00FF00FF 0000FFFF", screenshot(read, folder .. "/maps/é.tmx"))
        assert.equal("16x16 FF000033 00000000 00000000", screenshot(read, folder .. "/maps/é.tmx", "--tiles-only"))
      end)
    end
  )

  it("shows an image", function()
    local function colors(picture) return tonumber(process.shell("convert " .. picture .. " -format %k info:").output) end
    assert.is_true(screenshot(colors, "spec/fixtures/maps/orthogonal_sheet.png") > 20)
  end)

  it("names a file that is missing, a level that is unknown and a region that is wrong", function()
    assert.same(
      { code = 1, output = "", errors = "spec/gone.tmx: no such file\n" },
      process.run { "view", "spec/gone.tmx" }
    )
    local result = process.run { "view", "spec/docs/maps/world.ldtk", "--level", "Est", "--screenshot", "/dev/null" }
    assert.equal(1, result.code)
    assert.equal(
      require("pl.path").abspath("spec/docs/maps/world.ldtk") .. ": unknown level 'Est'; did you mean 'East'?\n",
      result.errors
    )
    assert.equal(2, process.run({ "view", "a.tmx", "--region", "0,0,0,5" }).code)
  end)
end)

describe("the map viewer", function()
  local function open()
    local view = { path = "world.ldtk", options = {} }
    local files = { ["world.ldtk"] = utils.readfile("spec/docs/maps/world.ldtk") }
    local game = test.start(function() require("brasa.map.viewer").open(view) end, { files = files })
    game:step()
    return game, game:scene()
  end

  it("zooms at the pointer and pans by dragging", function()
    local game, scene = open()
    local zoom, x, y = scene.camera.zoom, scene.camera:to_world(600, 300)
    game:point(600, 300)
    game:scroll(-4)
    game:hold("mouse:left")
    game:step()
    game:point(650, 320)
    game:step()
    local screen_x, screen_y = scene.camera:to_screen(x, y)
    assert.near(zoom * 2, scene.camera.zoom, 1e-9)
    assert.near(0, math.abs(screen_x - 650) + math.abs(screen_y - 320), 1e-6)
  end)

  it("toggles layers and collision, and turns to the next level", function()
    local game, scene = open()
    game:click("1  Ground")
    game:press("c")
    assert.same({ false, true }, { scene.map:layer("Ground").visible, scene.show_bodies })
    game:press("pagedown")
    assert.equal("East", scene.map.level.name)
  end)
end)

describe("the public maps", function()
  for _, format in ipairs { "tiled", "ldtk" } do
    it("all load, with every level: " .. format, function()
      local folder, paths = corpus.find(format), {}
      if not folder then return pending("the corpus is absent") end
      for _, path in ipairs(dir.getallfiles(folder, format == "ldtk" and "*.ldtk" or "*.ref.png")) do
        table.insert(paths, (path:sub(#folder + 2):gsub("%.ref%.png$", "")))
      end
      assert.is_true(#paths > 10)
      local game = test.start(function() brasa.scene("level") end)
      require("brasa.host.files").mount(folder)
      for _, path in ipairs(paths) do
        for _, level in ipairs(game:scene():load_map(path).levels or {}) do
          assert.equal(level.w, game:scene():load_map(path, { level = level.id }).bounds.w)
        end
      end
    end)
  end
end)
