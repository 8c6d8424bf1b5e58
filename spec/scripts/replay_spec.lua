local brasa, process, test = require("brasa"), require("spec.support.process"), require("brasa.test")
local file, format = require("brasa.replay.file"), require("brasa.replay.format")
local utils = require("pl.utils")

local FIXTURE = "spec/fixtures/format-1.replay"

describe("a replay", function()
  local path, stderr
  before_each(function()
    path, stderr = os.tmpname(), io.stderr
    rawset(io, "stderr", io.tmpfile())
  end)
  after_each(function()
    rawset(io, "stderr", stderr)
    os.remove(path)
  end)

  it("of format 1 opens whole", function()
    local game = test.start("spec/fixtures/replay", { replay = "../fixtures/format-1.replay" })
    assert.is_nil(game:play_replay())
    local level = game:scene()
    assert.same({
      "one+dós",
      847,
      "22 ñ",
      "23 click 10 20",
      "25 wheel 0 -2",
      "25 1798892412 2027 2027 0.127647",
      "27 there is no save named 'best' true",
      "29 é true",
      "73 143 0.007 640 180",
    }, level.log)
    assert.same({ 74, 10, -5, 77 }, { brasa.time.ticks(), level.dot.x, level.dot.y, math.floor(level.alphas + 0.5) })
    assert.same({}, brasa.save.list())
    game:hold("d")
    game:step(2)
    assert.equal(12, level.dot.x)
  end)

  for _, folder in ipairs(require("pl.dir").getdirectories("games")) do
    it("gives the same pixels as its recording of " .. folder .. ", at an uneven frame rate", function()
      local random, held = brasa.random.new(3), {}
      local game = test.start(folder, { record = path, seed = 77 })
      game:step(5)
      game:press("return")
      for _ = 1, 400 do
        local name = random:choice { "left", "right", "right", "up", "down", "space", "x" }
        held[name] = held[name] ~= random:chance(0.2) and held[name] ~= nil
        game[held[name] and "hold" or "release"](game, name)
        game:frame(random:number(0.002, 0.04))
      end
      local ticks, picture = brasa.time.ticks(), game:picture()
      game = test.start(folder, { replay = path })
      assert.is_nil(game:play_replay())
      assert.equal(ticks, brasa.time.ticks())
      assert(picture.bytes == game:picture().bytes, "the pictures differ")
    end)
  end

  local COUNTER = [[local brasa = require("brasa")
    brasa.scene("level", { score = 0, update = function(self)
      if brasa.time.ticks() == 40 then %s end
    end, draw = function() math.random() end })]]

  local function difference(recorded, played, files)
    local game = test.start({ ["main.lua"] = COUNTER:format(recorded), ["data"] = "a" }, { record = path })
    game:step(50)
    game = test.start({ ["main.lua"] = COUNTER:format(played or recorded), ["data"] = files or "a" }, { replay = path })
    return (game:play_replay() or "none"):gsub("^.-: ", "")
  end

  it("names the first tick that differs, what differs, and the likely cause", function()
    assert.equal("none", (difference("self.score = os.clock()")))
    assert.equal(
      "tick 40 differs from the recording, in the scene's or entities' fields. "
        .. "The likely cause: main.lua has changed since it was recorded",
      (difference("self.score = 1", "self.score = 2"))
    )
    local reads = "if brasa.files.read('data') == 'b' then %s end"
    assert.matches(
      "^tick 40 .* in the random numbers%. .* an asset has changed",
      (difference(reads:format("math.random()"), nil, "b"))
    )
    assert.matches(
      "^tick 40 .* in the entities' number.* main.lua:3 called pairs in tick 40.*brasa.pairs",
      (difference(reads:format("for _ in pairs { a = 1, b = 2 } do brasa.entity('e') self:spawn('e') end"), nil, "b"))
    )
    assert.matches("^tick 40 .* the game has quit", (difference("", "brasa.quit()")))
  end)

  it("finds no save that it does not hold", function()
    local main = 'local brasa = require("brasa") brasa.setup { id = "a" } '
    test.start({ ["main.lua"] = main }, { record = path }):step(2)
    local looks =
      "brasa.scene('a', { update = function(self) self.found = brasa.save.read('b') or #brasa.save.list() end })"
    local game = test.start({ ["main.lua"] = main .. looks }, { replay = path })
    utils.writefile(game:save_folder() .. "b.save", require("brasa.save.format").encode({}, 1, "b"), true)
    game:step()
    assert.equal(0, game:scene().found)
  end)

  it("raises the recorded error in a spec until it is fixed, and can stop before it", function()
    local buggy = { ["main.lua"] = COUNTER:format("error('boom')") }
    local game = test.start(buggy, { record = path })
    assert.error_matches(function() game:step(50) end, "boom")
    game = test.start(buggy, { replay = path })
    game:play_replay(39)
    assert.equal(39, brasa.time.ticks())
    assert.error_matches(function() game:play_replay() end, "boom")
    assert.is_nil(test.start({ ["main.lua"] = COUNTER:format("") }, { replay = path }):play_replay())
  end)

  it("can be scrubbed from end to end with the tools", function()
    local rewind, supervisor = require("brasa.rewind"), require("brasa.supervisor")
    local game =
      test.start("spec/fixtures/replay", { replay = "../fixtures/format-1.replay", tools = true, rewind = true })
    game:step(3)
    for _, place in ipairs { { 74, 10, 9 }, { 12, 6, 2 }, { 30, 10, 8 }, { 74, 10, 9 } } do
      rewind.seek(place[1])
      game:step_until(function() return not supervisor.task end)
      assert.same(place, { brasa.time.ticks(), game:scene().dot.x, #game:scene().log })
    end
    assert.is_nil(game:play_replay())
  end)

  it("is refused if any one byte is changed, or if it is cut anywhere", function()
    local bytes, random = utils.readfile(FIXTURE, true), brasa.random.new(1)
    for at = 1, #bytes do
      local changed = string.char(bit.bxor(bytes:byte(at), random:integer(255)))
      for _, damaged in ipairs { bytes:sub(1, at - 1) .. changed .. bytes:sub(at + 1), bytes:sub(1, at - 1) } do
        assert.is_false((pcall(format.walk, damaged, function() end)))
      end
    end
  end)

  it("is refused if an answer is not of the kind that its question has", function()
    for _, read in ipairs { { "size", 1, 320, 2 ^ 36 }, { "read a", 1, true }, { "os.clock", 1, "soon" }, { "saves", 1 } } do
      local records = format.new_buffer()
      format.put(records, "start", 1, format.freeze {}, "0", 0)
      format.put(records, "read", unpack(read))
      utils.writefile(path, format.head() .. records:get(), true)
      assert.matches("a record of the kind 'read' makes no sense$", select(2, pcall(file.read, path)))
    end
  end)

  it("that was never closed plays up to where it was cut, and damage to its last part harms nothing", function()
    local bytes, random, opened = utils.readfile(FIXTURE, true), brasa.random.new(2), 0
    bytes = format.head() .. bytes:sub(format.FIRST, 1000)
    for round = 0, 150 do
      local at = random:integer(format.FIRST, #bytes)
      local damaged = bytes:sub(1, at - 1) .. string.char(random:integer(0, 255)) .. bytes:sub(at + 1)
      utils.writefile(path, round == 0 and bytes or damaged, true)
      local ok, result = pcall(file.read, path)
      if round == 0 then assert.is_true(ok and not result.finished and result.ticks > 20) end
      if ok then
        opened = opened + 1
        pcall(function() test.start("spec/fixtures/replay", { replay = path }):play_replay() end)
      else
        assert.matches("^cannot play ", result)
      end
    end
    assert.is_true(opened > 30 and opened < 150)
  end)
end)

describe("brasa.pairs", function()
  it(
    "visits numbers, strings, booleans and entities in order, skips what is removed, and refuses other keys",
    function()
      local level = test.start(function() brasa.entity("e") end):scene()
      local first, second, seen = level:spawn("e"), level:spawn("e"), {}
      local mixed = { b = 4, a = 3, c = 0, [10] = 2, [-1.5] = 1, [true] = 6, [false] = 5, [second] = 8, [first] = 7 }
      for _, value in brasa.pairs(mixed) do
        seen[#seen + 1], mixed.c = value, nil
      end
      assert.same({ 1, 2, 3, 4, 5, 6, 7, 8 }, seen)
      assert.error_matches(function() brasa.pairs { [{}] = 1 } end, "which have an order")
    end
  )
end)

describe("the command line", function()
  local GAME = {
    ["game/main.lua"] = [[local brasa = require("brasa")
      brasa.setup { id = "dice", title = "Dice", width = 64, height = 64 }
      local runs = (brasa.save.read("runs") or { 0 })[1] + 1
      brasa.save.write("runs", { runs })
      brasa.scene("level", { update = function()
        if brasa.time.ticks() < 5 then return end
        print(runs, math.random(1e9), os.clock())
        if brasa.args[1] == "error" then error("boom") end
        if brasa.args[1] then os.execute("kill -" .. brasa.args[1] .. " $PPID") end
      end, draw = function() brasa.gfx.circle(math.random(64), math.random(64), 9) end })]],
  }

  local function in_folder(use)
    process.with_folder(GAME, function(folder)
      local prefix = 'cd %s && export XDG_DATA_HOME=$PWD/data && ulimit -c 0 && brasa() { %s "$@"; } && '
      use(function(line) return process.shell(prefix:format(folder, process.binary) .. line) end)
    end)
  end

  it("records and plays a run, headless or in a window, without touching the saves", function()
    in_folder(function(shell)
      local recorded = shell("brasa game --headless --frames 9 --record 'é 1.replay' --screenshot a.png")
      assert.same({ code = 0, output = recorded.output, errors = "" }, recorded)
      assert.same(recorded, shell("brasa game --headless --replay 'é 1.replay' --screenshot b.png && cmp a.png b.png"))
      -- D-Bus, which SDL starts for a window, keeps a block that the sanitizer would report.
      local windowed =
        "ASAN_OPTIONS=detect_leaks=0 xvfb-run -a %s game --replay 'é 1.replay' --screenshot c.png && cmp a.png c.png"
      assert.same(recorded, shell(windowed:format(process.binary)))
      assert.matches("^2\t", shell("brasa game --headless --frames 5").output)
    end)
  end)

  it("refuses a damaged replay and an output that cannot be written, and leaves no file", function()
    in_folder(function(shell)
      shell("brasa game --headless --frames 2 --record a && head -c 60 a > cut && : > empty")
      shell("(printf 'BRASAREP\\2'; tail -c +10 a) > later")
      for arguments, message in pairs {
        ["--replay none"] = "cannot play none: No such file or directory",
        ["--replay empty"] = "cannot play empty: it is empty",
        ["--replay game/main.lua"] = "cannot play game/main.lua: it is not a replay",
        ["--replay cut"] = "cannot play cut: it has 60 bytes of the %d+ written",
        ["--replay later"] = "cannot play later: it has format 2, and this brasa reads up to 1",
        ["--record no/b"] = "cannot record to no/b: No such file or directory",
        ["--record game/main.lua"] = "cannot record to game/main.lua: it exists, and is not a replay",
        ["--record b --replay a"] = "%-%-record and %-%-replay do not go together",
      } do
        local result = shell("brasa game --headless --frames 9 " .. arguments)
        assert.same({ 1, "" }, { result.code, result.output })
        assert.matches("^brasa: " .. message .. "\n$", result.errors)
      end
      local full = shell("(trap '' XFSZ; ulimit -f 2; brasa game --headless --frames 900 --record b >/dev/null)")
      assert.same({ 1, "cannot record to b: File too large\n" }, { full.code, full.errors })
      assert.equal("a\ncut\ndata\nempty\ngame\nlater\n", shell("ls").output)
    end)
  end)

  it("of a packed game leaves a log and a replay after a crash, says where, and leaves nothing otherwise", function()
    in_folder(function(shell)
      assert.equal(0, shell("brasa pack game -o dice && ./dice --headless --frames 9").code)
      assert.not_matches("crash", shell("ls data/brasa/dice").output)
      for how, logged in pairs { error = "In tick 5:\nmain.lua:8: boom", ABRT = "crashed with SIGABRT", KILL = false } do
        local crashed = shell("./dice --headless -- " .. how .. "; exit $?")
        local log, replay = crashed.errors:match("Dice has crashed.-\n(.-%.log)\n(.-%.replay)\n")
        if logged then assert.matches("^Dice, on brasa .*" .. logged, utils.readfile(log)) end
        assert.not_equal(0, crashed.code)
        local played =
          shell("./dice --headless --replay " .. (replay or "data/brasa/dice/crash*.replay") .. "; exit $?")
        assert.equal(crashed.code, played.code)
        assert.equal(crashed.output:match("^%d+\t%d+\t"), played.output:match("^%d+\t%d+\t"))
        shell("rm data/brasa/dice/crash*")
      end
    end)
  end)
end)
