local process = require("spec.support.process")

local function play(main, ...) return process.play({ ["main.lua"] = 'local brasa = require("brasa")\n' .. main }, ...) end

describe("the binary", function()
  it("tells its version and its options", function()
    assert.matches("^brasa %d+%.%d+%.%d+\n$", process.run({ "--version" }).output)
    local help = process.run { "--help" }
    assert.equal(0, help.code)
    assert.matches("%-%-screenshot FILE.png", help.output)
  end)

  it("refuses a bad option with the cause", function()
    local expected = {
      ["--framse"] = "brasa: unknown option '--framse'; did you mean '--frames'?\n",
      ["--frames"] = "brasa: --frames needs a value: N\n",
      ["--frames=0"] = "brasa: --frames expects a whole number from 1 on, not '0'\n",
    }
    for option, errors in pairs(expected) do
      assert.same({ code = 2, output = "", errors = errors }, process.run { "game", option })
    end
  end)

  it("runs one tick and one draw in each headless frame, and passes on what follows --", function()
    local main =
      [[brasa.scene("a", { update = function() print("tick") end, draw = function() print(unpack(brasa.args)) end })]]
    assert.same(
      { code = 0, output = ("tick\n--help\té\n"):rep(2), errors = "" },
      play(main, "--frames", "2", "--", "--help", "é")
    )
  end)

  it("ends its scenes and exits with the code given to quit", function()
    local result =
      play([[brasa.scene("a", { update = function() brasa.quit(3) end, exit = function() print("exit") end })]])
    assert.same({ code = 3, output = "exit\n", errors = "" }, result)
  end)

  it("repeats a run for a seed", function()
    local function run(seed) return play("print(math.random(1e9))", "--frames", "1", "--seed", seed).output end
    assert.equal(run("5"), run("5"))
    assert.are_not.equal(run("5"), run("6"))
  end)

  it("saves the last frame", function()
    process.with_folder({}, function(folder)
      local main = [[brasa.setup { width = 8, height = 2 }
        brasa.scene("a", { draw = function() brasa.gfx.rect(brasa.time.ticks(), 0, 1, 1) end })]]
      assert.equal(0, play(main, "--frames", "3", "--screenshot", folder .. "/shot.png").code)
      local pixels = process.shell(("convert %s/shot.png -depth 8 gray:-"):format(folder)).output
      assert.equal("\0\0\0\255" .. ("\0"):rep(12), pixels)
      local refused = play(main, "--frames", "1", "--screenshot", folder .. "/none/shot.png")
      assert.same({ 1, folder .. "/none/shot.png: No such file or directory\n" }, { refused.code, refused.errors })
    end)
  end)

  it("exits 1 with the game's file and line when a script fails", function()
    local result = play('brasa.scene("a", { draw = function()\nbrasa.gfx.rect(1)\nend })')
    assert.same(
      { 1, "main.lua:3: bad argument 'y' of gfx.rect: expected a number, got nil\n" },
      { result.code, result.errors }
    )
    assert.matches("^main.lua:2: unexpected symbol", play("local x = = 1").errors)
    assert.matches(
      "^main.lua:2: unknown scene 'levle'; did you mean 'level'",
      play('brasa.setup { start = "levle" } brasa.scene("level")').errors
    )
  end)

  it("names a missing folder or main.lua", function()
    local result = process.play { ["mian.lua"] = "" }
    assert.equal(1, result.code)
    assert.matches("/main.lua: no such file\n$", result.errors)
    assert.equal("no/game: No such file or directory\n", process.run({ "no/game", "--headless" }).errors)
  end)
end)
