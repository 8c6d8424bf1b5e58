-- Natural order, in which "walk2" comes before "walk10".

local mistake = require("brasa.mistake")

---@class brasa.natural
local natural = {}

local function with_length(digits)
  digits = digits:match("^0*(.*)")
  return ("%04d%s"):format(#digits, digits)
end

---Sorts a list of names in place.
---@param names string[]
---@return string[] names
function natural.sort(names)
  local keys = {}
  for _, name in ipairs(names) do
    keys[name] = name:lower():gsub("%d+", with_length) .. "\0" .. name
  end
  table.sort(names, function(first, second) return keys[first] < keys[second] end)
  return names
end

---A table's keys, in order. One that is no string is an error.
---@param named table
---@param noun? string What the keys name.
---@return string[]
function natural.keys(named, noun)
  local names = {}
  for name in pairs(named) do
    if type(name) ~= "string" then mistake.wrong((noun or "item") .. " name", "a string", name) end
    table.insert(names, name)
  end
  return (natural.sort(names))
end

return natural
