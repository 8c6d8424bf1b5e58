local process = require("spec.support.process")

-- In a process of its own, whose heap is small. `frames` makes garbage in 300 frames, and gives the number in which some was
-- freed meanwhile, and the largest heap as a multiple of the first.
local function run(source)
  local result = process.play {
    ["main.lua"] = [[local collector, kept = require("brasa.collector"), {}
      jit.off()
      local function frames(deadline)
        collectgarbage()
        local first, largest, interrupted = collectgarbage("count"), 0, 0
        for _ = 1, 300 do
          local last, fell = collectgarbage("count"), false
          for _ = 1, 500 do
            kept[1] = {}
            local now = collectgarbage("count")
            last, fell = now, fell or now < last
          end
          interrupted, largest = interrupted + (fell and 1 or 0), math.max(largest, last)
          collector.run_until(deadline)
        end
        return interrupted, largest / first
      end ]] .. source .. " os.exit(0)",
  }
  assert.same({ 0, "" }, { result.code, result.errors })
  return result.output
end

describe("garbage", function()
  it(
    "is collected between frames alone while they have time to spare",
    function() assert.equal("0\ttrue\n", run("local count, growth = frames(math.huge) print(count, growth < 1.3)")) end
  )

  it(
    "is still collected when they have none",
    function()
      assert.equal(
        "true\ttrue\n",
        run("frames(math.huge) local count, growth = frames(0) print(count > 0, growth < 3)")
      )
    end
  )

  it(
    "is left alone in a game that has stopped the collector",
    function()
      assert.equal(
        "false\ttrue\n",
        run([[collectgarbage("stop") local before = collectgarbage("count")
      collector.run_until(math.huge) print(collectgarbage("isrunning"), collectgarbage("count") >= before)]])
      )
    end
  )
end)
