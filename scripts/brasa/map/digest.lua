-- Tells whether plain data has been edited.

---A number that changes when anything in a plain table does.
---@param value any
---@param seen? table
---@return number
local function digest(value, seen)
  local PRIME, sum = 67108859, 1
  if type(value) == "number" and value % 1 == 0 then return value % PRIME end
  if type(value) == "table" and not getmetatable(value) then
    seen = seen or {}
    if seen[value] then return 0 end
    seen[value] = true
    for key, item in pairs(value) do
      local mixed = (digest(key, seen) * 48271 + digest(item, seen) + 1) % PRIME
      sum = (sum + mixed * mixed % PRIME * mixed) % PRIME
    end
    seen[value] = nil
    return sum
  end
  local text = (type(value) == "function" or type(value) == "table") and "" or tostring(value)
  for index = 1, #text do
    sum = (sum * 16807 + text:byte(index)) % PRIME
  end
  return sum
end

return digest
