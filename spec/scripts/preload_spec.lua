local assets, brasa, test = require("brasa.assets"), require("brasa"), require("brasa.test")
local canvas, process, sounds =
  require("spec.support.canvas"), require("spec.support.process"), require("spec.support.sounds")
local host_image, prefetch = require("brasa.host.image"), require("brasa.host.prefetch")

local RED, SILENCE = test.png(4, 4, "#ff000080"), function() return 0 end

local function loaded_paths()
  local paths = {}
  for _, asset in ipairs(assets.list()) do
    table.insert(paths, asset.type .. " " .. asset.path)
  end
  return paths
end

describe("preloading", function()
  it("loads a folder's images, effects and shaders, and passes over music and other files", function()
    local game = canvas.start({}, {
      files = {
        ["Art/a.PNG"] = RED,
        ["Art/más/b.png"] = RED,
        ["Art/.hidden.png"] = "",
        ["Art/a.json"] = "",
        ["Art/glow.glsl"] = "vec4 shade(vec2 uv) { return image(uv); }",
        ["sound/coin.wav"] = sounds.tone(440, 0.1),
        ["sound/theme.wav"] = sounds.wave(31, SILENCE, 100),
      },
    })
    assert.same({ 0, {} }, { brasa.preload("aRT", "sound/"), loaded_paths() })
    game:step()
    assert.equal(1, brasa.preload("aRT", "sound/"))
    assert.same(
      { "image Art/a.PNG", "shader Art/glow.glsl", "image Art/más/b.png", "sound sound/coin.wav" },
      loaded_paths()
    )
    assert.near(0.1, brasa.audio.load("sound/coin.wav"):duration(), 1e-6)
    assert.equal(2 / 3, brasa.preload("sound/", "art/A.png"))
  end)

  it("gives the pixels that a plain load does, also to an image with a colour key", function()
    local scene = { draw = function() brasa.gfx.draw(brasa.gfx.image("a.png"), 0, 0) end }
    local files = { ["a.png"] = RED, ["b.png"] = test.png(4, 4, "#00ff00") }
    local game = canvas.start(scene, { files = files })
    host_image.prefetch("a.png")
    host_image.prefetch("b.png")
    repeat
    until prefetch.is_ready("a.png") and prefetch.is_ready("b.png")
    assert.same({ ["#800000"] = 16, ["#000000"] = 4080 }, game:picture():histogram())
    game:scene().draw = function() brasa.gfx.draw(require("brasa.images").load("b.png", "#00ff00"), 0, 0) end
    assert.same({ ["#000000"] = 4096 }, game:picture():histogram())
  end)

  it("does not use what it decoded of a file that has been saved since", function()
    local game = canvas.start({}, { files = { ["a.png"] = RED } })
    host_image.prefetch("a.png")
    repeat
    until prefetch.is_ready("a.png")
    game:write("a.png", test.png(9, 7, "#ffffff"))
    assets.changed("a.png")
    assert.same({ 9, 7 }, { brasa.gfx.image("a.png"):size() })
  end)

  it("names a path that is missing or of no use, and a file that is damaged, and goes on", function()
    local game = canvas.start({}, { files = { ["art/a.png"] = RED:sub(1, 50), ["art/b.png"] = RED, ["a.txt"] = "" } })
    assert.equal(
      "art/c.png: no such file; did you mean 'art/a.png'?",
      canvas.mistake(function() brasa.preload("art/c.png") end)
    )
    assert.matches("^a.txt: only images, sounds", canvas.mistake(function() brasa.preload("a.txt") end))
    local empty = "no folder of this name holds an image, a sound or a shader"
    assert.equal(("arts: %s; did you mean 'art/'?"):format(empty), canvas.mistake(function() brasa.preload("arts") end))
    game:write("notes/a.txt", "")
    assert.equal("notes: " .. empty, canvas.mistake(function() brasa.preload("notes") end))
    assert.matches("leads outside", canvas.mistake(function() brasa.preload("..") end))
    assert.matches("expected a string, got nil", canvas.mistake(function() brasa.preload() end))
    brasa.preload("art")
    assert.error_matches(function() game:step() end, "art/a.png: the image is damaged")
    game:step()
    assert.same({ 1, { "image art/b.png" } }, { brasa.preload("art"), loaded_paths() })
  end)

  it("rises to 1 in a window, and in the same steps in that run's replay", function()
    local files = {
      ["main.lua"] = [[local brasa = require("brasa")
        brasa.setup { width = 16, height = 16 }
        brasa.scene("loading", { update = function()
          print(brasa.preload("art"))
          if brasa.preload("art") == 1 then brasa.quit() end
        end })]],
    }
    local picture = test.png(300, 300, "#ff0000")
    for index = 1, 300 do
      files[("art/%d.png"):format(index)] = picture
    end
    process.with_folder(files, function(folder)
      local line = "SDL_VIDEODRIVER=offscreen timeout 100 '%s' run %s --loop-limit 0 --record %s/run"
      local recorded = process.shell(line:format(process.binary, folder, folder))
      assert.same({ 0, "" }, { recorded.code, recorded.errors })
      local last, steps = 0, 0
      for progress in recorded.output:gmatch("%S+") do
        assert.is_true(tonumber(progress) >= last)
        last, steps = tonumber(progress), steps + (tonumber(progress) > last and 1 or 0)
      end
      assert.same({ 1, true }, { last, steps > 1 })
      local replayed = process.run { "run", folder, "--headless", "--replay", folder .. "/run" }
      assert.same({ 0, recorded.output }, { replayed.code, replayed.output })
    end)
  end)
end)
