local utils = require("pl.utils")

describe("the walk through a plugin", function()
  it("quotes the platformer's plugin as it is", function()
    local source, quotes = utils.readfile("games/platformer/fireflies.lua"), 0
    for quote in utils.readfile("docs/writing-a-plugin.md"):gmatch("\n```text\n(.-\n)```") do
      quotes = quotes + 1
      assert.is_truthy(source:find(quote, 1, true), quote)
    end
    assert.equal(7, quotes)
  end)
end)
