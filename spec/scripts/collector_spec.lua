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
      end
      require("brasa").scene("level", { enter = function() ]] .. source .. " os.exit(0) end })",
  }
  assert.same({ 0, "" }, { result.code, result.errors })
  return result.output
end

describe("garbage", function()
  it("is collected between frames alone while they have time to spare", function()
    local source = "local count, growth = frames(math.huge) print(count, growth < 2.5)"
    assert.equal("0\ttrue\n", run(source))
  end)

  it("is still collected when they have none", function()
    local source = "frames(math.huge) local count, growth = frames(0) print(count > 0, growth < 3)"
    assert.equal("true\ttrue\n", run(source))
  end)

  it("is still collected while one short game follows another, as in specs", function()
    local result = process.with_folder({
      ["main.lua"] = 'require("brasa").scene("level", { enter = function(self) self.text = ("x"):rep(2e5) .. tostring({}) end })',
      ["spec/many_spec.lua"] = [[it("starts", function()
        local test = require("brasa.test")
        test.start():stop()
        collectgarbage()
        local first = collectgarbage("count")
        for _ = 1, 300 do
          test.start():stop()
          assert.is_true(collectgarbage("count") < first * 5)
        end
      end)]],
    }, function(folder) return process.run { "test", folder } end)
    assert.matches("1 success / 0 failures", result.output)
  end)

  it("is left alone in a game that has stopped the collector", function()
    local source = [[collectgarbage("stop")
      local before = collectgarbage("count")
      collector.run_until(math.huge)
      print(collectgarbage("isrunning"), collectgarbage("count") >= before)]]
    assert.equal("false\ttrue\n", run(source))
  end)
end)
