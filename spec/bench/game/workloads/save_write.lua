-- Writes a save of `count` megabytes in each frame.
local brasa = require("brasa")

return function(count)
  local world = require("saved_world")(count)
  return {
    update = function() assert(brasa.save.write("world", world)) end,
    exit = function() brasa.save.delete("world") end,
  }
end
