-- The real binary in real time, on SDL's drivers that need no hardware.
local ffi, process, sounds = require("ffi"), require("spec.support.process"), require("spec.support.sounds")
local utils = require("pl.utils")

local FILES = {
  ["a.wav"] = sounds.tone(1000, 2),
  ["main.lua"] = [[
    local brasa = require("brasa")
    brasa.setup { width = 16, height = 16 }
    local track = brasa.args[2] and brasa.audio.music("a.wav", { volume = 0.5 })
    brasa.scene("level", { update = function()
      if brasa.time.ticks() == tonumber(brasa.args[1]) then
        print(track and ("%.4f"):format(track:position()))
        brasa.quit()
      end
    end })
  ]],
}

-- Adds `peak` and `opened`: the loudest sample that the device got, and how often it was opened.
local function play(driver, arguments, prefix)
  return process.with_folder(FILES, function(folder)
    local command = "%s SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=%s SDL_DISKAUDIOFILE=%s/out timeout 60 %s %s %s"
    local result =
      process.shell(command:format(prefix or "", driver, folder, utils.quote_arg(process.binary), folder, arguments))
    local bytes = utils.readfile(folder .. "/out", true) or ""
    local samples = ffi.cast("const float *", bytes)
    result.peak, result.opened = 0, select(2, result.errors:gsub("Writing to file", ""))
    for index = 0, math.floor(#bytes / 4) - 1 do
      result.peak = math.max(result.peak, samples[index])
    end
    assert.equal(0, result.code, result.errors)
    return result
  end)
end

describe("the sound device", function()
  it("gets the mixed samples", function()
    local result = play("disk", "-- 13 music")
    assert.same({ "0.2000\n", 1 }, { result.output, result.opened })
    assert.near(0.25, result.peak, 0.001)
  end)

  it("is not opened by a game with no sound, or by a headless one", function()
    assert.equal(0, play("disk", "-- 2").opened)
    local result = play("disk", "--headless -- 13 music")
    assert.same({ "0.2000\n", 0 }, { result.output, result.opened })
  end)

  it("may be missing, and the game runs the same", function()
    local result = play("none", "-- 13 music")
    assert.equal("0.2000\n", result.output)
    assert.matches("^brasa: no sound device, so the game is silent[^\n]*\n$", result.errors)
  end)

  it("is opened again after it is lost", function()
    -- SDL takes a failed write for an unplugged device.
    local result = play("disk", "-- 55 music", "trap '' XFSZ; ulimit -f 64;")
    assert.equal("0.9000\n", result.output)
    assert.is_true(result.opened >= 2)
    assert.near(0.25, result.peak, 0.001)
  end)
end)
