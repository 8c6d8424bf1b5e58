local process = require("spec.support.process")

describe("a loop over a table", function()
  it("visits every item when it is nested and compiled", function()
    for _, over in ipairs { "pairs(%s)", "next, %s" } do
      local main = ([[
        local row, wrong = { 1, 2, 3, 4, 5 }, 0
        local grid = { a = row, b = row, c = row, d = row, e = row }
        local function rest(...) for _ = 1, 100 do end end
        for _ = 1, 100000 do
          rest()
          local rows = 0
          for _, each in %s do
            for _ in %s do end
            rows = rows + 1
            if rows > 5 then break end
          end
          wrong = wrong + (rows == 5 and 0 or 1)
        end
        print(wrong)]]):format(over:format("grid"), over:format("each"))
      assert.equal("0\n", process.play({ ["main.lua"] = main }, "--frames", "1").output)
    end
  end)

  it("still names the game's line when it is given no table", function()
    local errors = process.play({ ["main.lua"] = "\nfor _ in pairs(nil) do end" }, "--frames", "1").errors
    assert.matches("^main.lua:2: bad argument #1 to 'pairs' %(table expected, got nil%)", errors)
  end)
end)
