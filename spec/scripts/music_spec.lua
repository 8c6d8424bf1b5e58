local assets, brasa, test = require("brasa.assets"), require("brasa"), require("brasa.test")
local canvas, corpus = require("spec.support.canvas"), require("spec.support.corpus")
local process, sounds = require("spec.support.process"), require("spec.support.sounds")
local dir, utils = require("pl.dir"), require("pl.utils")
local audio = brasa.audio

-- 300 Hz, 600 Hz and 900 Hz, for half a second each.
local function steps(time) return 0.5 * math.sin(2 * math.pi * 300 * (math.floor(time * 2) + 1) * time) end

local FILES =
  { ["a.wav"] = sounds.tone(440, 1), ["b.wav"] = sounds.tone(1000, 1), ["steps.wav"] = sounds.wave(1.5, steps) }

local game

local function start(scenes)
  game = test.start(function()
    brasa.setup { start = "first" }
    for name, definition in pairs(scenes or { first = {} }) do
      brasa.scene(name, definition)
    end
  end, { files = FILES })
end

local function assert_tone(hertz) assert.near(hertz, game:listen(6):part(0.01):frequency(), 0.5) end

-- Over two joins, every sample is that of an unbroken 600 Hz tone.
local function assert_loops_in_the_middle(tolerance)
  local heard, worst = game:listen(100).left, 0
  for index = 26000, #heard do
    worst = math.max(worst, math.abs(heard[index] - 0.5 * math.sin(2 * math.pi * 600 * (index - 1) / 48000)))
  end
  assert.near(0, worst, tolerance)
end

describe("music", function()
  before_each(function() start() end)

  it("loops from the start, or ends", function()
    local track = audio.music("steps.wav")
    game:listen(90)
    assert_tone(300)
    assert.near(0.1, track:position(), 1e-6)
    assert.equal(track, audio.music("steps.wav", { loop = false }))
    game:listen(84)
    assert_tone(0)
    assert.is_nil(audio.current_music())
  end)

  for _, extension in ipairs { "wav", "ogg", "flac", "mp3" } do
    it("starts at an offset, seeks and pauses in " .. extension, function()
      game:write("track." .. extension, sounds.convert(FILES["steps.wav"], extension))
      local track = audio.music("track." .. extension, { start = 1.1 })
      assert_tone(900)
      track:seek(0.6)
      assert_tone(600)
      track:pause()
      assert_tone(0)
      game:listen(60)
      assert.near(0.7, track:position(), 1e-9)
      track:resume()
      assert_tone(600)
      audio.stop_music()
      assert_tone(0)
    end)
  end

  it("lasts as long as an MP3 does that varies its bit rate and states no length, whatever surrounds it", function()
    local noise, tone = "synth 0.3 whitenoise vol 0.5", "synth 1.2 sine 300 vol 0.2"
    local bytes = sounds.bytes
    for index, parts in ipairs { noise .. " : " .. tone, "synth 0.3 sine 0 : " .. noise .. " : synth 0.9 sine 300" } do
      -- An encoder that writes to a pipe cannot go back to fill in the Xing header.
      local mp3 = process.shell("sox -R -n -r 44100 -t wav - " .. parts .. " | sox - -t mp3 -C -4.2 - | cat").output
      assert.is_nil(mp3:find("Xing"))
      local format = bytes(0x55, 2) .. bytes(1, 2) .. bytes(44100, 4) .. bytes(16000, 4) .. bytes(1, 4) .. bytes(12, 2)
      local wave = "WAVEfmt "
        .. bytes(30, 4)
        .. format
        .. bytes(1, 2)
        .. bytes(0, 10)
        .. "data"
        .. bytes(#mp3, 4)
        .. mp3
      local forms = {
        mp3,
        mp3 .. "TAG" .. ("x"):rep(125),
        mp3:sub(1, -20),
        "ID3\3\0\0\0\0\0\20" .. ("\0"):rep(400) .. mp3,
        mp3:sub(50),
        "RIFF" .. bytes(#wave, 4) .. wave,
      }
      for form, contents in ipairs(forms) do
        local name = ("%d-%d.mp3"):format(index, form)
        game:write(name, contents)
        assert.near(1.53, audio.load(name):duration(), 0.03, name)
        local track = audio.music(name, { start = 1.3, loop = false })
        assert_tone(300)
        game:listen(10)
        assert.is_false(track:is_playing(), name)
      end
    end
  end)

  for _, extension in ipairs { "ogg", "mp3" } do
    it("plays both of two files that were joined, in " .. extension, function()
      local function encode(hertz)
        return process.with_folder({}, function(folder)
          local path = folder .. "/part." .. extension
          -- Each OGG needs its own serial number, and a varying bit rate makes an MP3 state its length.
          local options = extension == "mp3" and "-C -4.2" or ""
          process.shell(("sox -n -r 44100 %s %s synth 1 sine %d vol 0.5"):format(options, path, hertz))
          return utils.readfile(path, true)
        end)
      end
      local name = "joined." .. extension
      game:write(name, encode(300) .. encode(600))
      -- The second MP3 keeps its header and its encoder's padding, which come to less than three frames.
      assert.near(2, audio.load(name):duration(), extension == "mp3" and 3 * 1152 / 44100 or 0)
      local track = audio.music(name, { start = 0.8, loop = false })
      assert_tone(300)
      game:listen(18)
      assert_tone(600)
      track:seek(1.7)
      assert_tone(600)
      game:listen(20)
      assert.is_false(track:is_playing())
    end)
  end

  it("plays an OGG that has a tag at its end, or was cut short", function()
    local ogg = process.shell("sox -R -n -r 44100 -t ogg - synth 20 sine 300 vol 0.5").output
    game:write("tagged.ogg", ogg .. "TAG" .. ("x"):rep(125))
    game:write("cut.ogg", ogg:sub(1, -100))
    for _, name in ipairs { "tagged.ogg", "cut.ogg" } do
      audio.music(name, { start = 1 })
      assert_tone(300)
    end
  end)

  it("plays or refuses an OGG with any damage to its codebooks that the checksum hides", function()
    local function sealed(page)
      local sum = 0
      for index = 1, #page do
        sum = bit.bxor(sum, bit.lshift((index < 23 or index > 26) and page:byte(index) or 0, 24))
        for _ = 1, 8 do
          sum = bit.bxor(bit.lshift(sum, 1), sum < 0 and 0x04c11db7 or 0)
        end
      end
      return page:sub(1, 22) .. sounds.bytes(sum % 2 ^ 32, 4) .. page:sub(27)
    end
    local function part() return sounds.convert(sounds.tone(300, 0.2), "ogg") end
    local first, random, refused = part(), brasa.random.new(1), 0
    local head, books, rest = part():match("^(OggS.-)(OggS.-)(OggS.*)$")
    for index = 1, 40 do
      local name, at = index .. ".ogg", random:integer(200, #books)
      local broken = head .. sealed(books:sub(1, at - 1) .. "\255" .. books:sub(at + 1)) .. rest
      game:write(name, index % 2 == 0 and broken or first .. broken)
      local ok, problem = pcall(audio.music, name, { start = 0.19 })
      game:listen(3)
      assert(ok or problem:find(name .. ": it ", 1, true), problem)
      refused = refused + (not ok and problem:find("codebooks") and 1 or 0)
    end
    assert.is_true(refused > 0)
  end)

  it("refuses an OGG whose parts differ in their rate", function()
    local function part(rate) return sounds.convert(sounds.tone(300, 0.2, rate), "ogg") end
    game:write("uneven.ogg", part(44100) .. part(22050))
    assert.equal(
      "uneven.ogg: it joins parts that differ in their rate or channels",
      canvas.mistake(function() audio.music("uneven.ogg") end)
    )
  end)

  it("loops with no gap between points given in the call", function()
    local track = audio.music("steps.wav", { loop_start = 0.6, loop_end = 0.9 })
    assert_loops_in_the_middle(0.001)
    assert.near(0.6 + (100 / 60 - 0.6) % 0.3, track:position(), 1e-6)
    assert.equal(
      "a.wav: cannot loop from 2 to 1 seconds; a loop lasts at least 0.05",
      canvas.mistake(function() audio.music("a.wav", { loop_start = 2 }) end)
    )
  end)

  for name, tags in pairs {
    ["length.ogg"] = { "LOOPSTART=26460", "LOOPLENGTH=13230" },
    ["after a long comment.ogg"] = { "A=" .. ("x"):rep(70000), "loop_end=39690", "Loop_Start=26460" },
    ["times.flac"] = { "LOOPSTART=0:00.6", "LOOPEND=0.9" },
  } do
    it("loops with no gap between the tags of " .. name, function()
      game:write(name, sounds.convert(FILES["steps.wav"], name:match("%w+$"), unpack(tags)))
      audio.music(name)
      assert_loops_in_the_middle(name:find("ogg") and 0.02 or 0.001)
    end)
  end

  it("loops whole if its tags make no sense", function()
    for index, tag in ipairs {
      "LOOPLENGTH=1",
      "LOOPSTART=99999999999999999999",
      "LOOPSTART=soon",
      "LOOPEND=-5",
      "LOOPSTART=nan",
    } do
      game:write(index .. ".flac", sounds.convert(FILES["steps.wav"], "flac", tag))
      audio.music(index .. ".flac", { start = 1.4 })
      assert_tone(900)
      assert_tone(300)
    end
  end)

  it("loops between the points of a WAV file's sampler chunk", function()
    local fields = {}
    for index, value in ipairs { 60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 26460, 39689, 0, 0 } do
      fields[index] = sounds.bytes(value, 4)
    end
    game:write("sampler.wav", sounds.wave(1.5, steps, 44100, "smpl" .. table.concat(fields)))
    audio.music("sampler.wav")
    assert_loops_in_the_middle(0.001)
  end)

  it("fades across to another track", function()
    game:write("silence.wav", sounds.wave(0.1, function() return 0 end))
    local first = audio.music("b.wav")
    audio.music("silence.wav", { fade = 1 })
    game:step(14)
    assert.near(0.375, game:listen(1):peak(), 0.001)
    audio.music("a.wav", { fade = 1 })
    game:step(45)
    assert.is_false(first:is_playing())
    assert.near(0.5 * 46 / 60, game:listen(1):peak(), 0.001)
  end)

  it("starts in the same tick while another fades out, or is paused", function()
    audio.music("steps.wav"):pause()
    audio.music("a.wav", { fade = 0 })
    assert_tone(440)
    audio.stop_music(3600)
    audio.music("a.wav"):pause()
    audio.set_volume("music", 1)
    for _ = 1, 10 do
      audio.stop_music(3600)
      assert.is_true(audio.music("b.wav"):is_playing())
    end
    assert_tone(1000)
  end)

  it("goes on from the same place when its file is saved", function()
    local track = audio.music("a.wav", { start = 0.5 })
    assert_tone(440)
    game:write("a.wav", FILES["steps.wav"])
    assets.changed("a.wav")
    assert_tone(600)
    assert.near(0.7, track:position(), 1e-9)
  end)
end)

describe("a scene's music", function()
  local function go(change, name)
    change(name)
    game:step(20)
    return select(2, audio.current_music())
  end

  it("starts on entering, plays on for the same track, and ends with a scene that has none", function()
    start { first = { music = "steps.wav" }, same = { music = { path = "STEPS.wav", volume = 0.5 } }, none = {} }
    local track = audio.current_music()
    assert_tone(300)
    go(brasa.switch, "same")
    assert.near(26 / 60, track:position(), 1e-9)
    assert.near(0.25, game:listen(2):peak(), 0.001)
    assert.is_nil(go(brasa.switch, "none"))
    assert_tone(0)
    assert.same({ "steps.wav" }, game:sounds())
  end)

  it("plays on under a pushed scene, unless that has its own, and comes back", function()
    start { first = { music = "a.wav" }, pause = {}, shop = { music = "b.wav" }, hush = { music = false } }
    assert.equal("a.wav", go(brasa.push, "pause"))
    assert.equal("b.wav", go(brasa.push, "shop"))
    assert.equal("a.wav", go(brasa.pop))
    assert.is_nil(go(brasa.push, "hush"))
    assert.equal("a.wav", go(brasa.pop))
    assert_tone(440)
  end)

  it("follows the field, and leaves alone a track that the game started", function()
    start { first = { music = "a.wav" }, none = {} }
    game:scene().music = "b.wav"
    assert_tone(1000)
    audio.music("steps.wav")
    assert.equal("steps.wav", go(brasa.switch, "none"))
    assert.equal("a.wav", go(brasa.switch, "first"))
  end)
end)

describe("a reload", function()
  it("skips the sounds of a top level, which keeps its handles, and changes a scene's music", function()
    local main = [[
      local brasa = require("brasa")
      local hum = brasa.audio.play("a.wav", { loop = true, volume = 0 })
      brasa.scene("level", { music = "%s", hum = function() return hum end })
    ]]
    game = test.start { ["main.lua"] = main:format("a.wav"), ["a.wav"] = FILES["a.wav"], ["b.wav"] = FILES["b.wav"] }
    game:sounds()
    game:write("main.lua", main:format("b.wav"))
    assert_tone(1000)
    assert.same({ "b.wav" }, game:sounds())
    assert.is_true(game:scene().hum():is_playing())
    game:write("b.wav", FILES["steps.wav"])
    assert_tone(300)
  end)
end)

describe("the corpus", function()
  it("loops a real track at its tags, with the samples that SoX reads on both sides of the join", function()
    local file = corpus.find("audio/solarus-free-resource-pack/carrousel.ogg")
    if not file then return pending("the corpus is absent") end
    local from, to = 14227, 14227 + 2219224
    game = test.start { ["main.lua"] = "", ["track.ogg"] = utils.readfile(file, true) }
    -- At this pitch each mixed sample is one of the file's.
    audio.music("track.ogg", { start = (to - 400) / 44100, pitch = 48000 / 44100 })
    local heard, index = game:listen(1).left, 0
    for _, first in ipairs { to - 400, from } do
      local listing =
        process.shell(("sox %s -t dat - remix 1 trim %ds 400s"):format(utils.quote_arg(file), first)).output
      for sample in listing:gmatch("\n +%S+ +(%S+)") do
        index = index + 1
        if index > 160 then assert.near(tonumber(sample), heard[index], 0.0002) end
      end
    end
    assert.equal(800, index)
  end)

  it("plays as effects and as music with the length and samples that SoX reads", function()
    local folder = corpus.find("audio")
    if not folder then return pending("the corpus is absent") end
    local files = dir.getallfiles(folder)
    assert.is_true(#files >= 12)
    for _, file in ipairs(files) do
      local quoted = utils.quote_arg(file)
      local seconds = tonumber(process.shell(("sox %s -n stat 2>&1"):format(quoted)).output:match("Length.-([%d.]+)"))
      local expected, from = {}, seconds > 3 and 2 or 0
      local listing = process.shell(("sox %s -t dat - trim %d 0.3 remix 1 rate 48000"):format(quoted, from)).output
      for sample in listing:gmatch("\n +%S+ +(%S+)") do
        table.insert(expected, tonumber(sample))
      end
      for _, play in ipairs { audio.play, audio.music } do
        game = test.start { ["main.lua"] = "", sound = utils.readfile(file, true) }
        local voice = play("sound", { loop = false, start = from })
        assert.is_true(voice:is_playing(), file)
        local heard, best, level = game:listen(18).left, 0, 0
        -- SoX keeps the silence that an MP3 encoder puts first.
        for lag = 0, file:find("mp3$") and 2600 or 0 do
          local product, own, other = 0, 0, 0
          for index = 1, #expected - lag do
            local sample, mixed = expected[index + lag], heard[index] or 0
            product, own, other = product + sample * mixed, own + mixed ^ 2, other + sample ^ 2
          end
          if product / math.sqrt(own * other) > best then
            best, level = product / math.sqrt(own * other), math.sqrt(own / other)
          end
        end
        assert.near(1, best, 0.02, file)
        assert.near(1, level, 0.05, file)
        local margin = file:find("mp3$") and 0.06 or 0.02
        voice = play("sound", { loop = false, start = seconds - margin })
        assert.is_true(voice:is_playing(), file)
        game:step(math.ceil(margin * 120))
        assert.is_false(voice:is_playing(), file)
      end
    end
  end)
end)
