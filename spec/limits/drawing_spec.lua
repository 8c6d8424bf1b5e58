local limits = require("spec.support.limits")

describe("drawing refuses", function()
  it(
    "an image wider than 16,384 pixels",
    function() limits.refuses { lua = "brasa.gfx.new_image(16385, 1, function() return '#fff' end)", message = "16384" } end
  )
end)
