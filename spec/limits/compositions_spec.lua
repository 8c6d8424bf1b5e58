local limits = require("spec.support.limits")

describe("compositions refuse", function()
  for _, case in ipairs {
    {
      "a 4,097th slot",
      lua = [[local slots = {} for index = 1, 4097 do slots["s" .. index] = { sprite = false } end
      brasa.entity("knight", { sprite = { slots = slots } }) scene:spawn("knight")]],
      message = "at most 4096 slots",
    },
  } do
    it(case[1], function() limits.refuses(case) end)
  end
end)
