local limits = require("spec.support.limits")

describe("compositions refuse", function()
  for _, case in ipairs {
    {
      "a 65th slot",
      lua = [[local slots = {} for index = 1, 65 do slots["s" .. index] = { sprite = false } end
      brasa.entity("knight", { sprite = { slots = slots } }) scene:spawn("knight")]],
      message = "at most 64 slots",
    },
  } do
    it(case[1], function() limits.refuses(case) end)
  end
end)
