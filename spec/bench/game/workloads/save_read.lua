-- Reads a save of `count` megabytes in each frame.
local brasa = require("brasa")

return function(count)
  return {
    enter = function() assert(brasa.save.write("world", require("saved_world")(count))) end,
    update = function() assert(brasa.save.read("world")) end,
    exit = function() brasa.save.delete("world") end,
  }
end
