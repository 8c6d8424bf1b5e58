-- A copy of a function that shares its variables but not its traces. One function that serves fifty kinds becomes a chain of
-- side traces, which is eight times slower than a copy for each kind.

---@generic F: function
---@param original F
---@return F
return function(original)
  local copy = assert(load(string.dump(original), nil, "b"))
  for index = 1, debug.getinfo(original, "u").nups do
    debug.upvaluejoin(copy, index, original, index)
  end
  return copy
end
