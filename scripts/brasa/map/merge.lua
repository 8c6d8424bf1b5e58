-- Lays one table of properties or fields over another.

---A copy of `under` with the fields of `over`. Plain tables with names for keys are merged in the same way.
---@param under table
---@param over? table
---@return table
local function merge(under, over)
  local merged = {}
  for key, value in pairs(under) do
    merged[key] = value
  end
  if not over then return merged end
  for key, value in pairs(over) do
    local below = merged[key]
    local both = type(value) == "table" and type(below) == "table" and not (getmetatable(value) or getmetatable(below))
    merged[key] = both and #value + #below == 0 and merge(below, value) or value
  end
  return merged
end

return merge
