-- The real binary in real time, on SDL's drivers that need no hardware. The game itself waits for what is expected of the
-- device, so that a slow machine only takes longer.
local process, sounds, utils = require("spec.support.process"), require("spec.support.sounds"), require("pl.utils")

local FILES = {
  ["a.wav"] = sounds.tone(1000, 2),
  ["main.lua"] = [[
    local brasa, ffi = require("brasa"), require("ffi")
    brasa.setup { width = 16, height = 16 }
    local track = brasa.args[1] and brasa.audio.music("a.wav", { volume = 0.5 })
    local function read(path)
      local file = assert(io.open(path))
      return file:read("*a"), file:close()
    end
    -- The loudest sample that the device has got, once it has been opened often enough.
    local function peak()
      if select(2, read("errors"):gsub("Writing to file", "")) < tonumber(brasa.args[2]) then return 0 end
      local bytes, most = read("out"), 0
      for index = 0, math.floor(#bytes / 4) - 1 do most = math.max(most, ffi.cast("const float *", bytes)[index]) end
      return most
    end
    brasa.scene("level", { update = function()
      if brasa.time.ticks() == 13 then print(track and ("%.4f"):format(track:position())) end
      local heard = brasa.args[2] and peak()
      if brasa.time.ticks() < 13 or (heard and heard < 0.2495) then return end
      if heard then print(("%.3f"):format(heard)) end
      brasa.quit()
    end })
  ]],
}

-- Adds `opened`: how often the device was opened.
local function play(driver, arguments, prefix)
  return process.with_folder(FILES, function(folder)
    local command =
      "cd %s; %s SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=%s SDL_DISKAUDIOFILE=out timeout 60 %s . %s 2>errors"
    local result =
      process.shell(command:format(folder, prefix or "", driver, utils.quote_arg(process.binary), arguments))
    result.errors = utils.readfile(folder .. "/errors")
    result.opened = select(2, result.errors:gsub("Writing to file", ""))
    assert.equal(0, result.code, result.errors)
    return result
  end)
end

describe("the sound device", function()
  it("gets the mixed samples", function()
    local result = play("disk", "-- music 1")
    assert.same({ "0.2000\n0.250\n", 1 }, { result.output, result.opened })
  end)

  it("is not opened by a game with no sound, or by a headless one", function()
    assert.equal(0, play("disk", "").opened)
    local result = play("disk", "--headless -- music")
    assert.same({ "0.2000\n", 0 }, { result.output, result.opened })
  end)

  it("may be missing, and the game runs the same", function()
    local result = play("none", "-- music")
    assert.equal("0.2000\n", result.output)
    assert.matches("^brasa: no sound device, so the game is silent[^\n]*\n$", result.errors)
  end)

  it("is opened again after it is lost", function()
    -- SDL takes a failed write for an unplugged device.
    local result = play("disk", "-- music 2", "trap '' XFSZ; ulimit -f 64;")
    assert.equal("0.2000\n0.250\n", result.output)
    assert.is_true(result.opened >= 2)
  end)
end)
