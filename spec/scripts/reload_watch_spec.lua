local editor, process, test = require("spec.support.editor"), require("spec.support.process"), require("brasa.test")
local allocation, reload = require("spec.support.allocation"), require("brasa.reload")

-- Each way is a shell command, run in the game's folder, that makes src/value.lua return $N.
local WAYS = {
  { "writes in place", 'echo "return $N" > src/value.lua' },
  { "renames a temporary file over it", 'echo "return $N" > src/.value.tmp && mv src/.value.tmp src/value.lua' },
  { "moves it to a backup first", 'mv src/value.lua src/value.lua~ && echo "return $N" > src/value.lua' },
  { "deletes it first, as git does", 'rm src/value.lua && echo "return $N" > src/value.lua' },
  { "edits it with sed -i", 'sed -i "s/[0-9]*$/$N/" src/value.lua' },
  { "keeps its old time", 'echo "return $N" > new && touch -r src/value.lua new && cp -p new src/value.lua' },
  { "makes a hard link", 'rm -f new && echo "return $N" > new && ln -f new src/value.lua' },
  { "points a symbolic link elsewhere", 'echo "return $N" > "v$N" && ln -sf "../v$N" src/value.lua' },
  { "removes and remakes its folder", 'rm -r src && mkdir src && echo "return $N" > src/value.lua' },
  { "swaps its folder for another", 'mkdir new && echo "return $N" > new/value.lua && mv src "old$N" && mv new src' },
  {
    "points a linked folder elsewhere",
    'mkdir "d$N" && echo "return $N" > "d$N/value.lua" && rm -r src && ln -s "d$N" src',
  },
}

describe("the watcher", function()
  local game
  local function shell(command, number)
    local result = process.shell(("cd '%s' && N=%d && %s"):format(game.folder, number or 0, command))
    assert.same({ 0, "" }, { result.code, result.errors })
  end
  local function value()
    assert.equal("", editor.step(game))
    return require("src.value")
  end

  before_each(
    function()
      game = test.start {
        ["main.lua"] = 'require("brasa").scene("level") require("src.value")',
        ["src/value.lua"] = "return 1",
      }
    end
  )

  for _, way in ipairs(WAYS) do
    it("sees each of several saves in one second by a program that " .. way[1], function()
      for number = 2, 4 do
        shell(way[2], number)
        assert.equal(number, value())
      end
    end)
  end

  it("sees saves in a linked folder outside the game's, and at the far end of a linked file", function()
    process.with_folder({ ["lib/value.lua"] = "return 2", ["far/other.lua"] = "return 5" }, function(outside)
      shell(("rm -r src && ln -s '%s/lib' src"):format(outside))
      assert.equal(2, value())
      shell(("cd '%s' && echo 'return 3' > lib/value.lua"):format(outside))
      assert.equal(3, value())
      shell(("cd '%s' && rm -r lib"):format(outside))
      assert.equal(3, value())
      shell(("cd '%s' && mkdir lib && echo 'return 4' > lib/value.lua"):format(outside))
      assert.equal(4, value())
      shell(("cd '%s' && ln -sf ../far/other.lua lib/value.lua"):format(outside))
      assert.equal(5, value())
      shell(("cd '%s' && echo 'return 6' > new && mv new far/other.lua"):format(outside))
      assert.equal(6, value())
    end)
  end)

  it("keeps a deleted or emptied file's code until it is written again", function()
    shell("rm -r src")
    assert.equal(1, value())
    shell("mkdir src && : > src/value.lua")
    assert.equal(1, value())
    shell("echo 'return 2' > src/value.lua")
    assert.equal(2, value())
  end)

  it("waits for a file that is still open", function()
    local stream = assert(io.open(game.folder .. "/src/value.lua", "w"))
    stream:write("return 2")
    stream:flush()
    assert.equal(1, value())
    stream:write("5")
    stream:close()
    assert.equal(25, value())
  end)

  it("ignores backup, swap and lock files, and scripts that the game has not loaded", function()
    shell(
      "for name in value.lua~ .value.lua.swp '#value.lua#' .#value.lua value.lua.bak 4913 other.lua; do echo '(' > src/$name; done"
    )
    assert.same({ false, false }, { reload.poll() })
  end)

  it("misses no save when the system's queue of events overflows", function()
    local limit = tonumber(require("pl.utils").readfile("/proc/sys/fs/inotify/max_queued_events"))
    local streams = { assert(io.open(game.folder .. "/a", "w")), assert(io.open(game.folder .. "/b", "w")) }
    for index = 1, math.min(limit, 100000) + 1 do
      streams[index % 2 + 1]:write("x")
      streams[index % 2 + 1]:flush()
    end
    streams[1]:close()
    streams[2]:close()
    game:write("src/value.lua", "return 2")
    assert.equal(2, value())
  end)

  it("finds a file that was required in another letter case, with spaces and accents in its path", function()
    game:write("Niños y más/Value.lua", "return 1")
    assert.equal(1, require("Niños y más.value"))
    game:write("Niños y más/Value.lua", "return 2")
    game:step()
    assert.equal(2, require("Niños y más.value"))
  end)

  it("allocates nothing while nothing is saved", function()
    local allocated = allocation.bytes(function()
      for _ = 1, 1000 do
        reload.poll()
      end
    end)
    assert.equal(0, allocated)
  end)
end)
