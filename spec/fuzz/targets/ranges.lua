-- Ranges of frames, one to a line.
local sprites, utils = require("brasa").sprites, require("pl.utils")

return {
  made_seeds = { "walk{1,4,6-9}", "0-3\n7", "run_{010-001}.png", "idle1-4,6", "a{ 1 - 2 , 3 }b\nplain", "{9990-1}" },
  names_no_file = true,
  quick = 1000,
  try = function(input)
    local names = sprites.frames(utils.split(input, "\n", true), "walk")
    if #names < 1 or #names > 10000 then error("wrong: it gave " .. #names .. " names", 0) end
  end,
}
