local assets, brasa, test = require("brasa.assets"), require("brasa"), require("brasa.test")
local canvas, sounds = require("spec.support.canvas"), require("spec.support.sounds")
local audio = brasa.audio

local FILES = {
  ["a.wav"] = sounds.tone(440, 1),
  ["b.wav"] = sounds.tone(1000, 0.1),
  ["flat.wav"] = sounds.wave(0.5, function() return 0.01 end, 48000),
  ["click.wav"] = sounds.wave(0.001, function() return 0.5 end, 48000),
}

local game, level

local function start()
  game = test.start(function()
    brasa.setup { id = "sound", width = 400, height = 200 }
    brasa.scene("level")
    brasa.scene("other")
    brasa.entity("bee")
  end, { files = FILES })
  level = game:scene()
end

-- The peaks of the next few ticks, after the 4 ms in which a change is smoothed.
local function assert_levels(left, right)
  local heard_left, heard_right = game:listen(2):part(0.004):peak()
  assert.near(left, heard_left, 0.001)
  assert.near(right or left, heard_right, 0.001)
end

describe("an effect", function()
  before_each(start)

  it("plays at its pitch, level and length", function()
    local voice = audio.play("a.wav")
    local heard = game:listen(59)
    assert.near(440, heard:frequency(), 0.01)
    assert.near(0.5, heard:peak(), 0.001)
    assert.is_true(voice:is_playing())
    assert.near(0.5, game:listen(1):part(0.014):peak(), 0.01)
    assert.is_false(voice:is_playing())
    assert_levels(0)
    assert.same({ "a.wav" }, game:sounds())
    assert.same({}, game:sounds())
  end)

  it("is heard from the first sample of the tick that loads it, however short it is", function()
    level.update = function() audio.play("click.wav") end
    local heard = game:listen(1)
    assert.near(0.5, heard.left[1], 0.001)
    assert.near(0.5, heard.left[48], 0.001)
    assert.equal(0, heard.left[49])
  end)

  it("has a volume, a pan and a pitch, which can change", function()
    local voice = audio.play("a.wav", { volume = 0.5, pan = -1, pitch = 2 })
    assert_levels(0.25, 0)
    assert.near(880, game:listen(4):frequency(), 0.1)
    assert.near(0.2, voice:position(), 1e-9)
    voice:set_volume(7)
    voice:set_pan(0.5)
    voice:set_pitch(0.5)
    assert_levels(0.25, 0.5)
    assert.near(220, game:listen(4):frequency(), 0.1)
  end)

  it("loops with no gap at the join", function()
    audio.play("b.wav", { loop = true })
    local heard = game:listen(30).left
    for index = 3, #heard do
      assert.near(0.5 * math.sin(2 * math.pi * 1000 * (index - 1) / 48000), heard[index], 0.001)
    end
  end)

  it("fades in and out", function()
    local voice = audio.play("b.wav", { loop = true, fade = 1 })
    game:step(29)
    assert.near(0.25, game:listen(1):peak(), 0.001)
    game:step(30)
    voice:stop(0.5)
    game:step(14)
    assert.near(0.25, game:listen(1):peak(), 0.001)
    game:step(14)
    assert.is_true(voice:is_playing())
    game:step(1)
    assert.is_false(voice:is_playing())
  end)

  it("pauses, resumes and stops without a click", function()
    local voice = audio.play("a.wav")
    local last = game:listen(7).left[5600]
    for _, change in ipairs { "pause", "resume", "stop" } do
      voice[change](voice)
      assert.equal(change == "pause", voice:is_paused())
      local heard = game:listen(7)
      assert.near(change == "resume" and 0.5 or 0, heard:part(0.004):peak(), 0.001)
      for _, sample in ipairs(heard.left) do
        assert.near(last, sample, 0.033)
        last = sample
      end
    end
  end)

  it("has a handle that is harmless once stale, and leaves the next sound on its channel alone", function()
    local stale = {}
    for index = 1, 64 do
      stale[index] = audio.play("b.wav", { volume = 0.01, pan = 1, pitch = 2 })
    end
    game:listen(6)
    local voice = audio.play("a.wav")
    for _, old in ipairs(stale) do
      old:set_volume(0)
      old:pause()
      old:seek(0)
      old:stop()
      assert.is_false(old:is_playing())
    end
    assert_levels(0.5)
    assert.is_true(voice:is_playing())
  end)

  it("plays with 63 others, and then the least important gives way", function()
    local voices = {}
    for index = 1, 64 do
      voices[index] = audio.play("flat.wav", { priority = index == 40 and -1 or 0 })
    end
    assert_levels(64 * 328 / 32768)
    assert.is_false(audio.play("flat.wav", { priority = -2 }):is_playing())
    voices[20]:set_volume(0.5)
    for _, loser in ipairs { 40, 20, 1, 2 } do
      assert.is_true(voices[loser]:is_playing())
      assert.is_true(audio.play("flat.wav"):is_playing())
      assert.is_false(voices[loser]:is_playing())
    end
  end)

  it("keeps to a limit on its own voices, of which the oldest gives way", function()
    local other, voices = audio.play("b.wav"), {}
    for index = 1, 5 do
      voices[index] = audio.play("flat.wav", { limit = 2 })
    end
    for index = 1, 5 do
      assert.equal(index > 3, voices[index]:is_playing())
    end
    assert.is_true(other:is_playing())
    assert.error_matches(function() audio.play("a.wav", { limit = 0 }) end, "a whole number from 1 on")
  end)

  it("is turned down, not cut off, when the mix is too loud", function()
    for _ = 1, 10 do
      audio.play("b.wav", { loop = true })
    end
    local heard = game:listen(3).left
    for index = 800, #heard do
      assert.near(math.sin(2 * math.pi * 1000 * (index - 1) / 48000), heard[index], 0.01)
    end
  end)

  it("ends with its scene if it loops, and otherwise finishes", function()
    local loop, once = audio.play("b.wav", { loop = true }), audio.play("a.wav")
    brasa.push("other")
    game:step(2)
    brasa.pop()
    game:step(2)
    assert.is_true(loop:is_playing())
    brasa.switch("other")
    game:step()
    assert.is_false(loop:is_playing())
    assert.is_true(once:is_playing())
  end)

  it("follows an entity, with fall-off and pan around the camera or a listener", function()
    local bee = level:spawn("bee", { x = 200, y = 100 })
    local voice = audio.play("b.wav", { loop = true, at = bee })
    assert_levels(0.5)
    bee.x = 300
    assert_levels(0.25, 0.5)
    bee.x = -50
    assert_levels(0.25, 0)
    bee.x = 600
    assert_levels(0)
    audio.set_listener { x = 600, y = 350 }
    assert_levels(0.25)
    bee:die()
    game:step()
    assert.is_false(voice:is_playing())
    audio.play("b.wav", { at = { x = 600, y = 375 }, near = 10, far = 30 })
    assert_levels(0.125)
  end)

  it("keeps to real time under a time scale", function()
    brasa.time.set_scale(0.5)
    local voice = audio.play("a.wav")
    assert.near(440, game:listen(15):frequency(), 0.01)
    assert.near(0.5, voice:position(), 1e-9)
  end)

  it("is preloaded once, and changes under live handles when its file is saved", function()
    local sound = audio.load("b.wav")
    assert.equal(sound, audio.load("./B.WAV"))
    local voice = audio.play(sound, { loop = true })
    game:listen(3)
    game:write("b.wav", sounds.tone(600, 0.02, 22050))
    assert.is_true((assets.changed("b.wav")))
    assert.equal(0.02, sound:duration())
    assert.near(600, game:listen(12):part(0.004):frequency(), 0.1)
    game:write("b.wav", "RIFF")
    assert.matches("b.wav: it is damaged", select(2, assets.changed("b.wav")))
    assert.near(600, game:listen(12):frequency(), 0.1)
    assert.is_true(voice:is_playing())
  end)

  it("names a missing or damaged file, and a wrong option", function()
    game:write("text.ogg", "not a sound")
    game:write("text.mp3", ("not a sound"):rep(10000))
    game:write("empty.wav", sounds.tone(440, 0))
    local flac = sounds.convert(FILES["a.wav"], "flac")
    game:write("cut.flac", flac:sub(1, #flac / 2))
    for _, play in ipairs { audio.play, audio.music } do
      local function message(...)
        local arguments = { ... }
        return canvas.mistake(function() play(unpack(arguments)) end)
      end
      assert.equal("aa.wav: no such file; did you mean 'a.wav'?", message("aa.wav"))
      assert.equal("text.ogg: it is damaged, or not a WAV, OGG, MP3 or FLAC file", message("text.ogg"))
      assert.equal("text.mp3: it is damaged, or not a WAV, OGG, MP3 or FLAC file", message("text.mp3"))
      assert.equal("empty.wav: it holds no sound", message("empty.wav"))
      assert.matches("^cut.flac: it is damaged", message("cut.flac"))
      assert.equal("unknown option 'volum'; did you mean 'volume'?", message("a.wav", { volum = 1 }))
      assert.equal("bad option 'pitch': expected a finite number, got inf", message("a.wav", { pitch = math.huge }))
      assert.matches("expected a string, got nil", message())
    end
  end)

  it("stays within -1 and 1 under seeded calls with wild numbers", function()
    local random, voices = brasa.random.new(8), { audio.play("a.wav") }
    local function wild() return random:choice { 0, -1, 1, 0.3, 1e-300, 1e300, -1e300, 2 ^ 53, 0.9999999 } end
    for _ = 1, 150 do
      local options = { volume = wild(), pitch = wild(), start = wild(), fade = wild(), loop = random:chance(0.5) }
      table.insert(voices, random:choice { audio.play, audio.music }(random:choice { "a.wav", "click.wav" }, options))
      local voice = random:choice(voices)
      voice[random:choice { "stop", "seek", "set_volume", "set_pan", "set_pitch", "pause", "resume" }](
        voice,
        wild(),
        wild()
      )
      assert.is_true(voice:position() >= 0 and voice:position() <= 1)
      local sum = 0
      for _, sample in ipairs(game:listen(1).left) do
        sum = sum + sample
      end
      assert.is_true(math.abs(sum) <= 800)
    end
  end)

  it("survives seeded damage to files of each format", function()
    local random = brasa.random.new(3)
    for _, extension in ipairs { "wav", "ogg", "flac", "mp3" } do
      local whole = sounds.convert(FILES["b.wav"], extension, "LOOPSTART=100")
      for round = 1, 12 do
        local name, place = round .. "." .. extension, random:integer(random:choice { 60, #whole })
        local rest = random:chance(0.7) and string.char(random:integer(0, 255)) .. whole:sub(place + 1) or ""
        game:write(name, whole:sub(1, place - 1) .. rest)
        for _, play in ipairs { audio.play, audio.music } do
          local ok, problem = pcall(play, name)
          assert(ok or problem:find(name .. ": ", 1, true), problem)
        end
        game:listen(2)
      end
    end
  end)
end)

describe("the volumes", function()
  before_each(start)

  it("multiply, are clamped, and apply at once to what is playing", function()
    audio.play("a.wav", { volume = 0.8 })
    audio.set_volume("master", 0.5)
    audio.set_volume("effects", 0.5)
    audio.set_volume("music", -3)
    assert_levels(0.1)
    audio.set_volume("master", 9)
    assert_levels(0.2)
    assert.same({ 1, 0, 0.5 }, { audio.volume("master"), audio.volume("music"), audio.volume("effects") })
    assert.matches("did you mean 'effects'", canvas.mistake(function() audio.set_volume("effect", 1) end))
  end)

  it("silence music too when the master is 0", function()
    audio.music("a.wav", { volume = 0.5 })
    audio.set_volume("music", 0.5)
    audio.set_volume("effects", 0)
    assert_levels(0.125)
    audio.set_volume("master", 0)
    assert.equal(0, (game:listen(2):part(0.004):peak()))
  end)

  it("are kept for the next start", function()
    audio.set_volume("music", 0.25)
    game:restart()
    audio.music("a.wav")
    assert_levels(0.125)
  end)
end)

describe("a minimised game", function()
  it("tells the game in a tick, once each way", function()
    start()
    local heard = {}
    for _, name in ipairs { "game:hidden", "game:shown" } do
      brasa.events.on(name, function() table.insert(heard, name .. " " .. brasa.time.ticks()) end)
    end
    game:minimise()
    game:step(2)
    game:restore()
    game:step(2)
    assert.same({ "game:hidden 1", "game:shown 3" }, heard)
  end)

  it("pauses everything, and resumes after", function()
    start()
    local effect, track = audio.play("a.wav", { pan = 1 }), audio.music("b.wav", { volume = 0.5 })
    local held = audio.play("a.wav")
    held:pause()
    game:listen(3)
    game:minimise()
    assert_levels(0)
    assert.is_false(audio.play("a.wav"):is_playing())
    game:step(120)
    assert.near(0.05, effect:position(), 1e-9)
    assert.near(0.05, track:position(), 1e-9)
    game:restore()
    local left, right = game:listen(6):peak()
    assert.near(0.25, left, 0.001)
    assert.near(0.75, right, 0.01)
    assert.is_true(held:is_paused())
  end)
end)

describe("the synthesiser", function()
  local function record(preset, seed)
    start()
    audio.play(audio.synth(preset, seed))
    return game:listen(30)
  end

  it("gives the same effect for the same seed, and another for another", function()
    for _, preset in ipairs { "laser", "coin", "hit", "jump" } do
      local heard = record(preset, 5)
      assert.same({ preset }, game:sounds())
      assert.equal(audio.synth(preset, 5), audio.synth(preset, 5))
      assert.near(0.4, heard:peak(), 0.2)
      assert.equal(0, (heard:part(0.45):peak()))
      assert.equal(table.concat(heard.left, " ", 1, 2000), table.concat(record(preset, 5).left, " ", 1, 2000))
      assert.not_equal(heard.left[1000], record(preset, 6).left[1000])
    end
  end)

  it("makes a laser fall, and a coin and a jump rise", function()
    for preset, rises in pairs { laser = false, coin = true, jump = true } do
      local heard = record(preset)
      assert.equal(rises, heard:part(0.1, 0.14):frequency() > heard:part(0, 0.04):frequency())
    end
    assert.matches("did you mean 'laser'", canvas.mistake(function() audio.synth("lazer") end))
  end)
end)
