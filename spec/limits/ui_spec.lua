local limits = require("spec.support.limits")

describe("menus refuse", function()
  for _, case in ipairs {
    {
      "the 100,001st widget",
      lua = "for _ = 1, 100001 do brasa.ui.space() end",
      moment = "ui",
      message = "more than 100000 widgets",
    },
    { "containers 65 deep", lua = "for _ = 1, 65 do brasa.ui.row() end", moment = "ui", message = "nested 64 deep" },
    {
      "a text field of 65,537 characters",
      lua = "brasa.ui.text_field('', '', { limit = 65537 })",
      moment = "ui",
      message = "from 1 to 65536",
    },
    { "text larger than 1,024", lua = "brasa.ui.theme { size = 1025 }", message = "from 1 to 1024" },
    { "a length over 1,000,000", lua = "brasa.ui.space(1000001)", moment = "ui", message = "from 0 to 1000000" },
  } do
    it(case[1], function() limits.refuses(case) end)
  end
end)
