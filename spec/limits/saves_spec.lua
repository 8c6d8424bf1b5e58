local limits, process = require("spec.support.limits"), require("spec.support.process")

local SAVES = 'brasa.setup { id = "limits" } local save = brasa.save '

describe("saves refuse", function()
  for what, case in pairs {
    ["a slot's name of 65 bytes"] = { lua = SAVES .. 'save.write(("x"):rep(65), {})', message = "1 to 64 bytes" },
    ["an id of 65 bytes"] = { lua = 'brasa.setup { id = ("x"):rep(65) }', message = "1 to 64 bytes" },
    ["a version above 1,000,000"] = { lua = SAVES .. "save.set_version(1000001)", message = "1 to 1000000" },
    ["to read more than 512 MiB"] = {
      shell = "mkdir -p $XDG_DATA_HOME/brasa/limits && truncate -s 513M $XDG_DATA_HOME/brasa/limits/big.save",
      lua = SAVES .. 'io.stderr = io.tmpfile() assert(save.read("big"))',
      message = "big.save: File too large",
    },
    ["to write more than 512 MiB"] = {
      shell = "truncate -s 512M big",
      lua = SAVES .. 'save.write("big", { brasa.files.read("big") })',
      message = "cannot save big: it takes more than 512 MiB",
      megabytes = 1600,
    },
  } do
    it(what, function() limits.refuses(case) end)
  end

  it("nothing for its depth, even at a top level", function()
    local main = [[local brasa = require("brasa")
      brasa.setup { id = "limits" }
      local chain, depth = {}, 0
      for _ = 1, 50000 do chain = { chain } end
      brasa.save.write("deep", chain)
      chain = brasa.save.read("deep")
      while chain[1] do chain, depth = chain[1], depth + 1 end
      print(depth)]]
    assert.same({ code = 0, output = "50000\n", errors = "" }, process.play({ ["main.lua"] = main }, "--frames", "1"))
  end)
end)
