local process, test = require("spec.support.process"), require("brasa.test")

local MAIN = 'require("brasa").scene("level")'

local function start(files)
  files["main.lua"] = files["main.lua"] or MAIN
  return test.start(files)
end

local function problem_of(name) return select(2, pcall(require, name)):gsub("^spec/.-:%d+: ", "") end

describe("require", function()
  it("finds a file or a folder's init.lua, and runs it once under any spelling", function()
    start { ["a/b.lua"] = "return { name = ... }", ["c/init.lua"] = "loads = (loads or 0) + 1" }
    assert.equal("a.b", require("a.b").name)
    assert.equal(require("a.b"), require("A/b"))
    assert.same({ true, true, 1 }, { require("c"), require("c.init"), rawget(_G, "loads") })
  end)

  it("reads a file with a byte order mark, a #! line and CRLF", function()
    start { ["a.lua"] = "\239\187\191#!/bin/brasa\r\nreturn debug.getinfo(1).currentline\r\n" }
    assert.equal(2, require("a"))
  end)

  it("suggests the nearest module", function()
    start { ["foes/bat.lua"] = "" }
    assert.equal(
      "module 'foes.bta' not found: foes/bta.lua: no such file; did you mean 'foes.bat'?",
      (problem_of("foes.bta"))
    )
    assert.equal("the engine has no module 'brasa.gxf'", (problem_of("brasa.gxf")))
  end)

  it("refuses bytecode and a loop, and allows a file that publishes itself first", function()
    start {
      ["compiled.lua"] = string.dump(function() end),
      ["a.lua"] = 'require("b")',
      ["b.lua"] = '\nrequire("a")',
      ["c.lua"] = 'local M = {} package.loaded.c = M M.d = require("d")',
      ["d.lua"] = 'return { c = require("c") }',
    }
    assert.equal("compiled.lua:1: this is not Lua source text", (problem_of("compiled")))
    assert.equal("b.lua:2: 'a' is required while it is still loading: the requires form a loop", (problem_of("a")))
    assert.equal(require("c"), require("c").d.c)
  end)

  it("undoes what a file that failed had registered, and tries it again", function()
    local game = start { ["a.lua"] = 'require("brasa").events.on("ping", print) error("no")' }
    assert.equal("a.lua:1: no", (problem_of("a")))
    assert.is_false(require("brasa").events.is_heard("ping"))
    game:write("a.lua", "return 1")
    assert.equal(1, require("a"))
  end)

  it("leaves no module or global behind for the next game", function()
    start { ["main.lua"] = MAIN .. ' score = 1 require("a")', ["a.lua"] = "return 1" }
    start { ["a.lua"] = "return 2" }
    assert.same({ 2 }, { require("a"), rawget(_G, "score") })
  end)
end)

describe("the binary", function()
  -- In its third frame the game saves `path` with one text replaced, and on later ones it reports.
  local SAVER = [[
    local brasa, frames = require("brasa"), 0
    print("top " .. "one")
    brasa.scene("level", { draw = function()
      frames = frames + 1
      if frames == 3 then
        local path = brasa.files.root() .. "/" .. brasa.args[1]
        local source = io.open(path):read("*a"):gsub(brasa.args[2], brasa.args[3], 1)
        local stream = io.open(path, "w") stream:write(source) stream:close()
      end
      if frames == 8 then print(frames, brasa.overlap(0, 0, 1, 1, 5, 5, 1, 1)) brasa.quit() end
    end })]]

  it("prints a top level's output once for each save", function()
    local result = process.play({ ["main.lua"] = SAVER }, "--", "main.lua", "one", "two")
    assert.same({ code = 0, output = "top one\ntop two\n8\tfalse\n", errors = "" }, result)
  end)

  it("reports a broken save on standard error and plays on", function()
    local result = process.play({ ["main.lua"] = SAVER }, "--", "main.lua", '"one"', "")
    assert.same(
      { code = 0, output = "top one\n8\tfalse\n", errors = "main.lua:2: unexpected symbol near ')'\n" },
      result
    )
  end)

  it("reloads the engine's own scripts in a window, when it runs from a checkout", function()
    local result = process.with_folder({ ["game/main.lua"] = SAVER }, function(folder)
      local command = "cp -r scripts '%s' && cd '%s' && mkdir build && cp '%s' build && SDL_VIDEODRIVER=offscreen "
        .. "timeout 60 build/brasa game -- ../scripts/brasa/init.lua 'return math.max' 'return true or math.max'"
      return process.shell(command:format(folder, folder, process.binary))
    end)
    assert.same({ code = 0, output = "top one\n8\ttrue\n", errors = "" }, result)
  end)
end)

describe("a script that an editor has mangled", function()
  local compile = require("brasa.modules").compile

  it("is named as UTF-16, or by the line of a no-break space that is in no string or comment", function()
    assert.same({ nil, "a.lua:1: it is saved as UTF-16; scripts are UTF-8" }, { compile("a.lua", "\255\254x\0") })
    assert.matches("^a.lua:2: there is a no%-break space", select(2, compile("a.lua", "x = 1\n\194\160x = 2")))
    assert.equal("\194\160", compile("a.lua", "return '\194\160' -- \194\160")())
  end)
end)
