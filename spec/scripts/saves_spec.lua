local brasa, preferences, test = require("brasa"), require("brasa.preferences"), require("brasa.test")
local canvas, process = require("spec.support.canvas"), require("spec.support.process")
local dir, path, utils = require("pl.dir"), require("pl.path"), require("pl.utils")
local notices, storage = require("brasa.notices"), require("brasa.host.storage")
local bytes = require("spec.support.sounds").bytes
local save = brasa.save

local game, folder

local function start(main)
  game = test.start(function()
    brasa.setup { id = "saves" }
    if main then main() end
  end)
  folder = game:save_folder()
end

local function contents(name) return utils.readfile(folder .. name, true) end

local function put(name, text) assert(utils.writefile(folder .. name, text, true)) end

local function sealed(body) return body .. bytes(storage.checksum(body, 0), 4) end

local function file_names()
  local names = dir.getfiles(folder)
  for index, name in ipairs(names) do
    names[index] = path.basename(name)
  end
  table.sort(names)
  return names
end

-- Stricter than assert.same: it tells 0 from -0, takes NaN for NaN, and wants the same sharing of tables.
local function assert_exact(expected, actual, matched)
  matched = matched or {}
  if type(expected) ~= "table" then
    if expected ~= expected then return assert(actual ~= actual) end
    return assert(expected == actual and (expected ~= 0 or 1 / expected == 1 / actual), tostring(expected))
  end
  if matched[expected] or matched[actual] then return assert(matched[expected] == actual, "shared differently") end
  matched[expected], matched[actual] = actual, expected
  for key, value in pairs(expected) do
    assert_exact(value, actual[key], matched)
  end
  for key in pairs(actual) do
    assert(expected[key] ~= nil, tostring(key))
  end
end

describe("a save", function()
  before_each(function() start() end)

  it("is written, listed, read after a restart and deleted", function()
    assert.same({ nil, "there is no save named 'best'" }, { save.read("best") })
    assert.is_true(save.write("best", { score = 1 }))
    assert.is_true(save.write("best", { score = 2 }))
    save.write("auto", {})
    game:restart()
    assert.same({ "auto", "best" }, save.list())
    assert.same({ { score = 2 } }, { save.read("best") })
    assert.is_true(save.delete("best"))
    assert.is_true(save.delete("best"))
    assert.is_nil((save.read("best")))
    assert.same({ "auto.save" }, file_names())
    start()
    assert.same({}, save.list())
  end)

  it("gives back seeded random data exactly", function()
    local random = brasa.random.new(8)
    local odd =
      { 0, -1 / math.huge, 0 / 0, 1 / 0, -1 / 0, 2 ^ 31, -2 ^ 31, 2 ^ 53, 5e-324, 0.1 + 0.2, "", "1", true, false }
    local function scalar()
      local kind = random:integer(4)
      if kind == 1 then return random:choice(odd) end
      if kind == 2 then return random:integer(-3, 12) end
      if kind == 3 then return random:number(-1, 1) * 2 ^ random:integer(-1074, 1023) end
      return string.char(random:integer(0, 255), random:integer(0, 255)):rep(random:choice { 1, 2, 3000 })
    end
    for _ = 1, 60 do
      local tables = { {} }
      for _ = 1, random:integer(0, 400) do
        local owner, value = random:choice(tables), scalar()
        local key = random:chance(0.5) and #owner + 1 or scalar()
        if random:chance(0.2) then
          value = random:chance(0.3) and random:choice(tables) or {}
          table.insert(tables, value)
        end
        if key == key then owner[key] = value end
      end
      save.write("any", tables[1])
      assert_exact(tables[1], (save.read("any")))
    end
  end)

  it("keeps tables as keys, and any depth", function()
    local chain = { last = true }
    for _ = 1, 100000 do
      chain = { chain }
    end
    save.write("deep", { chain = chain, [chain] = "key" })
    local data, depth = save.read("deep"), 0
    assert.equal("key", data[data.chain])
    chain = data.chain
    while not chain.last do
      chain, depth = chain[1], depth + 1
    end
    assert.equal(100000, depth)
  end)

  it("refuses what is not plain data, by its path, and stays whole", function()
    save.write("slot", { kept = true })
    local cycle = { items = { {}, { ["on use"] = print } } }
    cycle.items[1].owner = cycle
    for expected, data in pairs {
      ['slot.items[2]["on use"]: it is a function'] = cycle,
      ["slot.hero.(a key): it is a thread"] = { hero = { [coroutine.create(print)] = 1 } },
      ["slot.level: it is a scene"] = { level = game:scene() },
      ["slot[1]: it is a table with a metatable"] = { setmetatable({}, {}) },
      ["slot: it is a table with a metatable"] = setmetatable({}, {}),
    } do
      assert.equal("cannot save " .. expected, canvas.mistake(function() save.write("slot", data) end):match("^[^;]*"))
    end
    assert.same({ kept = true }, save.read("slot"))
    assert.same({ "slot.save" }, file_names())
  end)

  it("takes any text as a slot's name, and keeps it inside the folder", function()
    local slots =
      { "../up", "/root", "A", "a", "a.save", "%41", "back\\slash", "nul\0", "preferences", "é 日本", ".." }
    table.sort(slots)
    for _, slot in ipairs(slots) do
      save.write(slot, { slot })
    end
    for _, slot in ipairs(slots) do
      assert.same({ slot }, save.read(slot))
    end
    assert.same(slots, save.list())
    assert.equal(#slots, #file_names())
    assert.matches("a name of 1 to 64 bytes", canvas.mistake(function() save.read(("x"):rep(65)) end))
  end)

  it("falls back on the previous copy and says so, wherever it is damaged", function()
    save.write("slot", { "old" })
    save.write("slot", { "new" })
    local whole = contents("slot.save")
    stub(notices, "set")
    finally(function() notices.set:revert() end)
    for place = 1, #whole do
      local flipped = whole:sub(1, place - 1) .. string.char(bit.bxor(whole:byte(place), 2)) .. whole:sub(place + 1)
      for _, damaged in ipairs { flipped, whole:sub(1, place - 1) } do
        put("slot.save", damaged)
        local data, reason = save.read("slot")
        assert.same({ "old" }, data)
        assert.matches("slot.save is damaged: .*; its previous copy was read instead", reason)
      end
    end
  end)

  it("is never overwritten when it is damaged, and neither is its good copy", function()
    save.write("slot", { 1 })
    save.write("slot", { 2 })
    put("slot.save", "scribble")
    save.write("slot", { 3 })
    assert.matches("kept as slot.save.kept-1", notices.list[1].message, 1, true)
    put("slot.save", "again")
    assert.same({ 1 }, (save.read("slot")))
    put("slot.save.previous", "both")
    assert.same({ nil, folder .. "slot.save is damaged: it is not a save" }, { save.read("slot") })
    save.write("slot", { 4 })
    save.write("slot", { 5 })
    local kept = { contents("slot.save.kept-1"), contents("slot.save.kept-2"), contents("slot.save.kept-3") }
    assert.same({ "scribble", "both", "again" }, kept)
    assert.same({ "slot" }, save.list())
  end)

  it("survives seeded nonsense under a right checksum, and runs no code", function()
    local format, random = require("brasa.save.format"), brasa.random.new(2)
    local whole = format.encode({ 1, 2.5, "text", "text", { { true } }, key = false, [0.5] = {} }, 1, "data"):sub(1, -5)
    local refused = 0
    for _ = 1, 3000 do
      local place, run =
        random:integer(17, #whole), string.char(random:choice { 0, 3, 4, 6, 255 }):rep(random:integer(8))
      local data = format.decode(sealed(whole:sub(1, place - 1) .. run .. whole:sub(place + #run)))
      refused = refused + (data and 0 or 1)
      if data then format.encode(data, 1, "data") end
    end
    assert.is_true(refused > 1500 and refused < 3000)
    put("code.save", "error('it ran')")
    assert.is_nil((save.read("code")))
  end)

  it("opens a file of format 1", function()
    put("old.save", utils.readfile("spec/fixtures/format-1.save", true))
    local sword = { name = "sword" }
    local expected = { 7, -7, 0.1, -1 / math.huge, 1 / 0, 0 / 0, true, false, "é\0", name = "sword" }
    expected.bag, expected[2.5], expected.self = { sword, sword }, {}, expected
    assert_exact(expected, (save.read("old")))
  end)

  it("migrates old data step by step, and keeps a later version's", function()
    save.write("slot", { coins = 3 })
    save.set_version(4, {
      [2] = function(data, slot)
        data.gold, data.coins, data.slot = data.coins, nil, slot
      end,
      [4] = function(data) return { hero = data } end,
    })
    assert.same({ hero = { gold = 3, slot = "slot" } }, save.read("slot"))
    save.write("slot", { "fourth" })
    assert.same({ "fourth" }, save.read("slot"))
    local fourth = contents("slot.save")
    game:restart()
    assert.matches("a later version", select(2, save.read("slot")))
    save.write("slot", {})
    assert.equal(fourth, contents("slot.save.kept-1"))
    put("next.save", sealed("BRASASAV" .. bytes(2, 4) .. ("?"):rep(20)))
    assert.matches("a later version", select(2, save.read("next")))
  end)

  it("stays whole on a full disk", function()
    save.write("slot", { "old" })
    assert(require("lfs").link("/dev/full", folder .. "unfinished", true))
    assert.same(
      { nil, ("cannot save: %sslot.save: No space left on device"):format(folder) },
      { save.write("slot", {}) }
    )
    assert.same({ { "old" } }, { save.read("slot") })
    assert.is_true(save.write("slot", { "new" }))
  end)

  it("is read as before by a reload's top level, which writes nothing", function()
    local main = [[
      local brasa = require("brasa")
      brasa.setup { id = "saves" }
      local runs = (brasa.save.read("slot") or { runs = 0 }).runs
      brasa.save.write("slot", { runs = runs + 1 })
      brasa.save.delete("other")
      brasa.scene("level", { runs = runs, edit = %d })
    ]]
    game = test.start { ["main.lua"] = main:format(1) }
    save.write("slot", { runs = 50 })
    save.write("other", {})
    game:write("main.lua", main:format(2))
    game:step()
    assert.same({ 0, 2 }, { game:scene().runs, game:scene().edit })
    assert.same({ { runs = 50 }, {} }, { save.read("slot"), save.read("other") })
  end)

  it("needs the game's id", function()
    test.start(function() end)
    assert.matches("first call brasa.setup", canvas.mistake(function() save.read("slot") end))
    assert.matches("bad setting 'id'", canvas.mistake(function() brasa.setup { id = "../other" } end))
  end)
end)

describe("preferences", function()
  it("reach the disk once they stop changing, when the game is minimised, and when it ends", function()
    start()
    for step = 1, 40 do
      preferences.set("slider", step)
      game:step()
    end
    assert.same({}, file_names())
    game:step(30)
    assert.same({ "preferences" }, file_names())
    preferences.set("keys", { jump = { "x" } })
    game:minimise()
    game:step()
    assert.same({ "preferences", "preferences.previous" }, file_names())
    brasa.window.set_fullscreen(true)
    game:restart()
    assert.same({ 40, { jump = { "x" } } }, { preferences.get("slider"), preferences.get("keys") })
    assert.is_true(brasa.window.is_fullscreen())
    assert.same({}, save.list())
  end)
end)

describe("a player's saves", function()
  local MAIN = [[
    local brasa = require("brasa")
    brasa.setup { id = "jeu d'été" }
    local data = brasa.save.read("slot") or { runs = 0 }
    print(data.runs, brasa.save.write("slot", { runs = data.runs + 1, padding = ("x"):rep(brasa.args[1]) }))
    os.exit(0)
  ]]

  it("lie in the data folder under the game's id, and stay whole when a write does not fit", function()
    process.with_folder({ ["main.lua"] = MAIN, ["données 日本/note"] = "" }, function(home)
      local function run(padding)
        local command = "trap '' XFSZ; ulimit -f 64; XDG_DATA_HOME='%s/données 日本' %s run %s --headless -- %d"
        return process.shell(command:format(home, utils.quote_arg(process.binary), home, padding)).output
      end
      assert.equal("0\ttrue\n", run(10))
      assert.matches("^1\tnil\tcannot save: .*slot.save: File too large", run(1000000))
      folder = home .. "/données 日本/brasa/jeu d'été/"
      assert.same({ "slot.save" }, file_names())
      assert.equal("1\ttrue\n", run(10))
    end)
  end)

  it("are the old table or the new one after a kill at any moment", function()
    local result = process.shell("bash spec/support/kills/run " .. utils.quote_arg(process.binary) .. " 12")
    assert.equal(0, result.code, result.errors)
    assert.matches("^12 kills", result.output)
  end)
end)
