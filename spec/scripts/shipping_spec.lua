local canvas, process = require("spec.support.canvas"), require("spec.support.process")
local path, utils = require("pl.path"), require("pl.utils")

local GAME = {
  ["game/main.lua"] = [[local brasa = require("brasa")
    print(require("parts.é"), table.concat(brasa.files.list(), " "), brasa.files.read("DATA.txt"), unpack(brasa.args))]],
  ["game/parts/é.lua"] = 'return "part"',
  ["game/data.txt"] = ("a"):rep(8),
}
local PRINTED = "part\tdata.txt main.lua parts/\taaaaaaaa"

-- Calls `use` with a function that runs a command line, in which `brasa` is the binary, in a folder of these files.
local function in_folder(files, use)
  process.with_folder(files, function(folder)
    use(
      function(line) return process.shell(('cd %s && brasa() { %s "$@"; } && %s'):format(folder, process.binary, line)) end,
      folder
    )
  end)
end

describe("brasa new", function()
  it("makes a game that runs and passes its spec, named for its folder", function()
    in_folder({}, function(shell, folder)
      assert.equal(0, shell([[brasa new 'a/Mi "Juego" %1/']]).code)
      assert.matches(
        'title = "Mi \\"Juego\\" %1", id = "mi-juego-1"',
        utils.readfile(folder .. '/a/Mi "Juego" %1/main.lua'),
        1,
        true
      )
      assert.same({ code = 0, output = "", errors = "" }, shell("brasa a/Mi* --headless --frames 5"))
      local tested = shell("brasa test a/Mi* -o TAP")
      assert.same({ 0, "ok 1" }, { tested.code, tested.output:sub(1, 4) })
      assert.equal(0, shell("grep -q '@param image brasa.host.Image' a/*/.brasa/brasa/host/gfx.lua").code)
    end)
  end)

  it("writes nothing if one of its files exists", function()
    in_folder({ ["g/main.lua"] = "mine" }, function(shell)
      assert.same(
        { code = 1, output = "", errors = "brasa: g/main.lua exists; nothing was written\n" },
        shell("brasa new g")
      )
      assert.equal("main.lua\nmine", shell("ls -A g; cat g/main.lua").output)
    end)
  end)
end)

describe("brasa test", function()
  it("exits 1 when a spec fails, and with --watch runs again on each save", function()
    in_folder(
      { ["main.lua"] = "", ["spec/a_spec.lua"] = 'it("holds", function() assert.equal(1, 2) end)' },
      function(shell)
        assert.equal(1, shell("brasa test").code)
        local script = [[%s test --watch -o TAP >.log & id=$!
        wait_for() { for i in $(seq 300); do [ $(grep -c Waiting .log) = $1 ] && break; sleep 0.1; done; }
        wait_for 1; sed -i s/2/1/ spec/a_spec.lua; wait_for 2; kill $id; grep 'ok 1' .log]]
        assert.equal("not ok 1 - holds\nok 1 - holds\n", shell("{ " .. script:format(process.binary) .. "; }").output)
      end
    )
  end)
end)

describe("the kit", function()
  it("compares a picture with a stored one, and shows what differs", function()
    process.with_folder({}, function(folder)
      local game, scene = canvas.start { draw = function(self) require("brasa.gfx").rect(0, 0, self.width or 4, 2) end }
      local stored = folder .. "/pictures/box.png"
      assert.matches("has been written", canvas.mistake(function() game:picture():compare(stored) end))
      game:picture():compare(stored)
      scene.width = 7
      assert.matches("6 pixels differ", canvas.mistake(function() game:picture():compare(stored) end))
      local marked =
        require("brasa.host.image").decode(utils.readfile(folder .. "/pictures/box.difference.failed.png", true))
      assert.equal("\85\85\85\255\255\0\0\255", marked:sub(13, 20))
    end)
  end)

  it("edits only a copy of a game, and can start at any scene", function()
    local main = 'local brasa = require("brasa") brasa.scene("menu") brasa.scene("level", { lives = 3 })'
    process.with_folder({ ["main.lua"] = main }, function(folder)
      local game = require("brasa.test").start(folder, { copy = true, scene = "level" })
      game:edit("main.lua", "lives = 3", "lives = 9")
      assert.same({ 9, main }, { game:scene().lives, utils.readfile(folder .. "/main.lua") })
    end)
  end)
end)

describe("brasa pack", function()
  it("makes one executable without specs, dotfiles or editors' files, that runs with the game gone", function()
    in_folder(GAME, function(shell)
      local clutter =
        "cd game && mkdir spec .git && echo '(' | tee spec/a.lua .git/x main.lua~ hero.aseprite >b_spec.lua"
      assert.equal(
        0,
        shell(clutter .. " && brasa pack . -o play && brasa pack . -o play && mv play .. && rm -r ../game").code
      )
      assert.same(
        { code = 0, output = PRINTED .. "\tx\n", errors = "" },
        shell("./play --headless --frames 2 --screenshot s.png -- x")
      )
      assert.matches("MIT License.*Bitstream", shell("test -s s.png && ./play --licences").output)
      assert.equal(2, shell("./play --loop-limit 1").code)
      local short = shell("truncate -s -30 play && ./play")
      assert.equal(1, short.code)
      assert.matches("/play: the game at the end of this file is missing or cut short", short.errors)
    end)
  end)

  it(
    "refuses a script that does not compile, or an output that it cannot or must not write, and leaves nothing",
    function()
      in_folder(GAME, function(shell)
        assert.equal(
          "brasa: game/data.txt exists, and is not an earlier pack\n",
          shell("brasa pack game -o game/data.txt").errors
        )
        assert.matches(
          "^brasa: game/data.txt/out cannot be written: .*Not a directory",
          shell("brasa pack game -o game/data.txt/out").errors
        )
        assert.matches(
          "^brasa: out cannot be written",
          shell("trap '' XFSZ; ulimit -f 100; brasa pack game -o out").errors
        )
        local broken = shell("printf '\\n(' >game/unused.lua; brasa pack game -o out")
        assert.same({ 1, "brasa: unused.lua:2: unexpected symbol near '<eof>'\n" }, { broken.code, broken.errors })
        assert.equal("game\n", shell("ls").output)
      end)
    end
  )

  it("makes a folder whose launcher uses the libraries in it", function()
    in_folder(GAME, function(shell, folder)
      assert.equal(
        PRINTED .. "\n",
        shell("brasa pack game -o out --folder >/dev/null && out/play --headless --frames 1").output
      )
      assert.matches("/out/lib/libSDL2%-2", shell("LD_LIBRARY_PATH=$PWD/out/lib ldd out/game").output)
      assert.same(
        { true, false },
        { path.isfile(folder .. "/out/licences/libsdl2-2.0-0.txt"), path.isfile(folder .. "/out/lib/libc.so.6") }
      )
    end)
  end)
end)

describe("a game in a zip file", function()
  it("runs, whether its folder or its files were zipped", function()
    in_folder(GAME, function(shell)
      assert.equal(0, shell("zip -qr folder.zip game && cd game && zip -qr ../files.zip .").code)
      for _, name in ipairs { "folder.zip", "files.zip" } do
        assert.same(
          { code = 0, output = PRINTED .. "\n", errors = "" },
          shell(("brasa run %s --headless --frames 1"):format(name))
        )
      end
    end)
  end)

  it("is refused when it is damaged or cut short", function()
    in_folder(GAME, function(shell)
      assert.equal(
        0,
        shell(
          "zip -qr0 whole.zip game && head -c 400 whole.zip >short.zip && sed s/aaaaaaaa/aaaabaaa/ whole.zip >bad.zip"
        ).code
      )
      assert.same(
        { code = 1, output = "", errors = "bad.zip: game/data.txt in it is damaged\n" },
        shell("brasa bad.zip --headless")
      )
      assert.equal(
        "short.zip: it is neither a folder nor a whole zip archive\n",
        shell("brasa short.zip --headless").errors
      )
    end)
  end)
end)

describe("the library", function()
  it("lets a C program add a function of its own and run a game", function()
    in_folder(
      { ["main.lua"] = 'print(require("native").collatz(27)) require("brasa").gfx.rect(0, 0, 1, 1)' },
      function(shell)
        local example = path.dirname(process.binary) .. "/embedding"
        assert.same({ code = 0, output = "111\n", errors = "" }, shell(example .. " run . --headless --frames 1"))
      end
    )
  end)

  it(
    "lets plain busted run the specs",
    function() assert.matches("\n%d+ passed, 0 failed", process.shell("busted spec/scripts/window_spec.lua").output) end
  )
end)
