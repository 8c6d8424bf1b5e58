-- The classes of the test kit.

local mistake = require("brasa.mistake")

---Makes a class whose methods each refuse to be called on anything else.
---@param noun string
---@return table
return function(noun)
  local class = { __name = noun }
  class.__index = class
  return setmetatable(class, {
    __newindex = function(_, name, method)
      rawset(class, name, function(self, ...)
        mistake.expect_self(self, class)
        return method(self, ...)
      end)
    end,
  })
end
