local limits = require("spec.support.limits")

describe("scenes refuse", function()
  for _, case in ipairs {
    {
      "the 257th on the stack",
      lua = "brasa.scene('a') for _ = 1, 256 do brasa.push('a') end",
      message = "pushed 256 deep",
    },
    {
      "a timer that repeats more than 1,000 times a second",
      lua = "scene:every(0.0009, print)",
      message = "0.001 seconds or more",
    },
    { "the 65th camera", lua = "for _ = 1, 64 do scene:add_camera() end", message = "more than 64 cameras" },
    {
      "states that change for ever",
      lua = [[local function to(name) return { on_enter = function(self) self:set_state(name) end } end
      brasa.entity("coin", { states = { idle = to("other"), other = to("idle") } }) scene:spawn("coin")]],
      message = "100 times at once",
    },
    {
      "to change for ever",
      lua = [[brasa.scene("a", { enter = function() brasa.switch("a") end }) brasa.switch("a")
      require("brasa.scenes.director").apply()]],
      moment = "update",
      message = "the scenes keep changing",
    },
  } do
    it(case[1], function() limits.refuses(case) end)
  end
end)
