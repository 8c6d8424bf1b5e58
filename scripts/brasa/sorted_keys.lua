-- An order for a table of names, since that of `pairs` differs from run to run.

local mistake = require("brasa.mistake")

---The keys in alphabetical order. One that is no string is an error.
---@param named table<string, any>
---@return string[]
return function(named)
  local keys = {}
  for key in pairs(named) do
    mistake.expect("name", "string", key)
    table.insert(keys, key)
  end
  table.sort(keys)
  return keys
end
