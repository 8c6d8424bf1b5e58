local canvas, corpus = require("spec.support.canvas"), require("spec.support.corpus")
local brasa, json, test = require("brasa"), require("brasa.json"), require("brasa.test")
local dir, path, utils = require("pl.dir"), require("pl.path"), require("pl.utils")
local sheets = require("spec.support.sheets")

local color, film, shown = sheets.color, sheets.film, sheets.shown
local EVEN = { 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100 }

local function start(text, files)
  files = files or {}
  files["hero.json"] = text
  return sheets.start({ sprite = "hero.json" }, files)
end

local function tag(fields) return ('"frameTags": [{ "name": "walk", "from": 1, "to": 3, %s }]'):format(fields) end

describe("an Aseprite sheet", function()
  it("plays its frames in the file's order, in the hash form and the array form", function()
    for _, as_array in ipairs { false, true } do
      assert.same({ 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0 }, film(start(sheets.aseprite(EVEN, nil, as_array)), 13))
    end
  end)

  it(
    "keeps each frame's duration",
    function() assert.same({ 0, 1, 1, 1, 2, 2, 0 }, film(start(sheets.aseprite { 50, 150, 100 }), 7, 3)) end
  )

  for fields, cells in pairs {
    ['"direction": "forward"'] = { 1, 2, 3, 1, 2, 3, 1, 2, 3 },
    ['"direction": "reverse"'] = { 3, 2, 1, 3, 2, 1, 3, 2, 1 },
    ['"direction": "pingpong"'] = { 1, 2, 3, 2, 1, 2, 3, 2, 1 },
    ['"direction": "pingpong_reverse"'] = { 3, 2, 1, 2, 3, 2, 1, 2, 3 },
    ['"direction": "forward", "repeat": "2"'] = { 1, 2, 3, 1, 2, 3, 3, 3, 3 },
    ['"direction": "reverse", "repeat": 1'] = { 3, 2, 1, 1, 1, 1, 1, 1, 1 },
    ['"direction": "pingpong", "repeat": "1"'] = { 1, 2, 3, 3, 3, 3, 3, 3, 3 },
    ['"direction": "pingpong", "repeat": "3"'] = { 1, 2, 3, 2, 1, 2, 3, 3, 3 },
  } do
    it(
      "plays a tag with " .. fields,
      function() assert.same(cells, film(start(sheets.aseprite(EVEN, tag(fields))), 9)) end
    )
  end

  it("keeps its frames' order after a tool has sorted its keys", function()
    local lines = require("pl.stringx").splitlines(sheets.aseprite(EVEN))
    table.insert(lines, 4, table.remove(lines, 12))
    assert.matches("^.hero 10", lines[4])
    assert.same({ 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 }, film(start(table.concat(lines, "\n")), 12))
  end)

  it("lets a definition change a tag and add animations", function()
    local sprite = { file = "hero.json", scale = 2, animations = { walk = { loop = false, speed = 20 }, jump = "8-9" } }
    local game, hero = sheets.start({ sprite = sprite }, { ["hero.json"] = sheets.aseprite(EVEN, tag('"a": 0')) })
    assert.same({ 1, 2, 3, 3 }, film(game, 4, 3))
    hero:play("jump")
    assert.same({ 12, 12, 8, 8 }, game:picture():bounds(color(8)))
  end)

  it("takes pivots from a slice, each key from its frame on", function()
    local game = start(sheets.aseprite(
      { 100, 100, 100 },
      [["slices": [{ "name": "feet", "keys": [
        { "frame": 0, "bounds": { "x": 1, "y": 2, "w": 2, "h": 2 }, "pivot": { "x": 1, "y": 2 } },
        { "frame": 2, "bounds": { "x": 0, "y": 0, "w": 2, "h": 2 }, "pivot": { "x": 0, "y": 0 } }] }] ]]
    ))
    for _, corner in ipairs { { 14, 12, 4, 4 }, { 14, 12, 4, 4 }, { 16, 16, 4, 4 } } do
      assert.same(corner, game:picture():bounds())
      game:step(6)
    end
  end)

  it("reads a file with a BOM, CRLF and its author's own path to the image", function()
    local text = sheets.aseprite(EVEN):gsub("\n", "\r\n"):gsub("hero.png", [[C:\\Art\\Hero.PNG]])
    assert.same({ 0, 1 }, film(start("\239\187\191" .. text), 2))
  end)
end)

describe("a TexturePacker sheet", function()
  -- A 3x2 picture of the cells 0 to 5, stored a quarter turn clockwise at 1, 1.
  local TURNED = test.png(
    4,
    5,
    function(x, y) return x >= 1 and x <= 2 and y >= 1 and y <= 3 and color((2 - x) * 3 + y - 1) or "#0000ff" end
  )
  local function turned(more, meta)
    return ([[{ "frames": { "a.png": { "frame": { "x": 1, "y": 1, "w": 3, "h": 2 }, "rotated": true, "trimmed": true,
      "spriteSourceSize": { "x": 1, "y": 2, "w": 3, "h": 2 }, "sourceSize": { "w": 8, "h": 6 } %s } },
      "meta": { "image": "hero.png" %s } }]]):format(more or "", meta or "")
  end

  it("draws a turned and trimmed frame upright and in its place, around its pivot", function()
    local picture = start(turned(', "pivot": { "x": 0.25, "y": 1 }'), { ["hero.png"] = TURNED }):picture()
    assert.same({ 15, 12, 3, 2 }, picture:bounds())
    for cell = 0, 5 do
      assert.same({ 15 + cell % 3, 12 + math.floor(cell / 3), 1, 1 }, picture:bounds(color(cell)))
    end
  end)

  it("flips a trimmed frame around its whole", function()
    local game, hero = start(turned(), { ["hero.png"] = TURNED })
    hero:flip(true)
    assert.same({ 18, 15, 1, 1 }, game:picture():bounds(color(0)))
  end)

  it("cuts slices and nine-patches out of a turned frame", function()
    local slices = [[, "slices": [{ "name": "bar", "keys": [{ "frame": 0, "bounds": { "x": 1, "y": 3, "w": 3, "h": 1 },
      "center": { "x": 1, "y": 0, "w": 1, "h": 1 } }] }] ]]
    local picture = canvas.draw(
      function() brasa.sprites.draw_patch("ui.json#bar", 0, 0, 10, 2) end,
      { files = { ["ui.json"] = turned("", slices), ["hero.png"] = TURNED } }
    )
    assert.same(
      { { 0, 0, 1, 2 }, { 1, 0, 8, 2 }, { 9, 0, 1, 2 } },
      { picture:bounds(color(3)), picture:bounds(color(4)), picture:bounds(color(5)) }
    )
  end)

  it("has its animations, and the frames of its related packs, with or without .png", function()
    local pack = '{ "frames": { "%s.png": { "frame": { "x": 4, "y": 0, "w": 4, "h": 4 } } }, %s "meta": { %s } }'
    local game, hero = start(
      pack:format("a1", '"animations": { "spin": ["a2.png", "a1.png"] },', '"related_multi_packs": ["more/b.json"]'),
      { ["more/b.json"] = pack:format("a2", "", '"image": "b.png"'), ["more/b.png"] = sheets.strip(2, 30) }
    )
    assert.same({ 31, 1, 31 }, film(game, 3))
    hero:play("a{1-2}")
    assert.same({ 1, 31 }, film(game, 2))
  end)
end)

describe("a damaged sheet", function()
  local function mistake_of(text)
    local _, hero = sheets.start({}, { ["hero.json"] = text })
    return canvas.mistake(function() hero.sprite = "hero.json" end)
  end

  for expected, text in pairs {
    ["it is no sprite sheet: it has no 'frames'"] = "[]",
    ["frame 'hero 0.aseprite': it is 4x0 pixels, and so shows nothing"] = sheets
      .aseprite({ 1 })
      :gsub('"h": 4', '"h": 0'),
    ["it has no frames"] = '{ "frames": {} }',
    ["frame 'a': bad 'frame': expected an object, got 3"] = '{ "frames": { "a": { "frame": 3 } } }',
    ["frame 'hero 0.aseprite': the rectangle 0, 9, 4x4 does not lie inside the 48x4 image"] = sheets
      .aseprite({ 100 })
      :gsub('"y": 0', '"y": 9'),
    ["animation 'walk': its frames 1 to 3 are not among the sheet's 2"] = sheets.aseprite({ 1, 1 }, tag('"a": 0')),
    ["animation 'walk': unknown direction 'revers'; did you mean 'reverse'?"] = sheets.aseprite(
      EVEN,
      tag('"direction": "revers"')
    ),
    ["animation 'walk': it is too long: the limit is 10000 frames, repeats included"] = sheets.aseprite(
      EVEN,
      tag('"repeat": "99999"')
    ),
  } do
    it("is named: " .. expected, function() assert.equal("hero.json: " .. expected, mistake_of(text)) end)
  end

  it("gives the line of a syntax error", function() assert.matches("^hero.json:2: ", mistake_of("{\n]")) end)

  it(
    "cannot reach outside the game's folder",
    function() assert.matches("outside", mistake_of((sheets.aseprite({ 1 }):gsub("hero.png", "../other.png")))) end
  )

  it("is played or refused cleanly, whichever value is changed", function()
    local whole = sheets.aseprite(
      { 100, 100, 100, 100 },
      tag('"direction": "pingpong", "repeat": "2"')
        .. [[, "slices": [{ "name": "s", "keys": [{ "frame": 0, "bounds": { "x": 0, "y": 0, "w": 4, "h": 4 },
        "center": { "x": 1, "y": 1, "w": 2, "h": 2 }, "pivot": { "x": 1, "y": 1 } }] }] ]]
    )
    local game, hero = sheets.start {}
    local count, refused = 0, 0
    for first, opening in whole:gmatch(": ()(%S)") do
      local _, last = whole:find(({ ["{"] = "^%b{}", ["["] = "^%b[]" })[opening] or "^[^,}]+", first)
      for _, value in ipairs { "null", "false", "-1", "0", "1e300", "0.5", '""', "[]", "{}", "[1]" } do
        count = count + 1
        game:write(count .. ".json", whole:sub(1, first - 1) .. value .. whole:sub(last + 1))
        local ok, problem = pcall(function() hero.sprite = count .. ".json" end)
        refused = refused + (ok and 0 or 1)
        assert(ok or (problem:find(count .. ".json: ", 1, true) and not problem:find("brasa/")), problem)
        hero.sprite = false
      end
    end
    assert.is_true(refused > 200 and refused < count)
    assert.equal(-1, shown(game))
  end)
end)

describe("the public sheets", function()
  local root = corpus.find("sheets")
  if not root then return pending("the corpus is absent") end

  -- ImageMagick unpacks the frame, over black, as the packer's own description says.
  local function unpack_frame(image, entry)
    local box, size, place = entry.frame, entry.sourceSize, entry.spriteSourceSize
    local command = "convert -size %dx%d xc:black \\( %s -crop %dx%d+%d+%d +repage -rotate %d \\) -geometry +%d+%d "
      .. "-composite -depth 8 rgb:-"
    local w, h = entry.rotated and box.h or box.w, entry.rotated and box.w or box.h
    local pipe = assert(
      io.popen(
        command:format(
          size.w,
          size.h,
          utils.quote_arg(image),
          w,
          h,
          box.x,
          box.y,
          entry.rotated and -90 or 0,
          place.x,
          place.y
        )
      )
    )
    local bytes = pipe:read("*a")
    pipe:close()
    return bytes
  end

  for _, file in ipairs(dir.getallfiles(root, "*.json")) do
    it("draw every frame of " .. path.basename(file) .. " as ImageMagick unpacks it", function()
      local document = json.decode(utils.readfile(file), file, { frames = true })
      local names = json.keys(document.frames)
      local image, files = path.join(path.dirname(file), document.meta.image), {}
      for _, other in ipairs(dir.getfiles(path.dirname(file))) do
        files[path.basename(other)] = utils.readfile(other, true)
      end
      local entries, width, height = {}, 0, 0
      for index = 1, #(names or document.frames) do
        entries[index] = document.frames[names and names[index] or index]
        width, height = math.max(width, entries[index].sourceSize.w), math.max(height, entries[index].sourceSize.h)
      end
      local game, scene = canvas.start(
        {},
        { files = files, settings = { width = width, height = height, background = "#000" } }
      )
      brasa.entity("shown", { sprite = path.basename(file) })
      local entity = scene:spawn("shown")
      for index, entry in ipairs(entries) do
        local w, h = entry.sourceSize.w, entry.sourceSize.h
        entity.x, entity.y = w / 2, h / 2
        entity:play(names and names[index] or entry.filename)
        local drawn, expected, worst = game:picture().bytes, unpack_frame(image, entry), 0
        for part = 0, w * h * 3 - 1 do
          local pixel = math.floor(part / 3)
          local at = (math.floor(pixel / w) * width + pixel % w) * 4 + part % 3
          worst = math.max(worst, math.abs(drawn:byte(at + 1) - expected:byte(part + 1)))
        end
        assert(worst <= 1, ("frame %d differs by %d"):format(index, worst))
      end
    end)
  end
end)
