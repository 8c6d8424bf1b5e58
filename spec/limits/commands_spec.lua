local process = require("spec.support.process")

local function refusal(before, arguments)
  local result = process.with_folder(
    { ["main.lua"] = "" },
    function(folder)
      return process.shell(
        ("cd '%s' && %s && ulimit -t 10 && '%s' %s"):format(folder, before, process.binary, arguments)
      )
    end
  )
  assert.equal(1, result.code)
  return result.errors
end

describe("the commands refuse", function()
  it("to play a replay of more than 512 MiB", function()
    local errors = refusal("truncate -s 513M big.replay", "run . --headless --replay big.replay")
    assert.equal("brasa: cannot play big.replay: File too large\n", errors)
  end)

  it("to play a replay of more than 4,096 arguments", function()
    local record = ("'%s' run . --headless --frames 1 --record a.replay -- $(seq 4097)"):format(process.binary)
    local errors = refusal(record, "run . --headless --replay a.replay")
    assert.equal("brasa: cannot play a.replay: it has more than 4096 arguments\n", errors)
  end)

  it(
    "to pack folders more than 32 deep",
    function() assert.matches("nested more than 32 deep", refusal("mkdir -p " .. ("a/"):rep(33), "pack . -o out")) end
  )
end)
