-- The commonest validations of a built-in component.

---Makes validations by field from rows of the lowest value, the highest, and the names of the fields that must lie between
---them. Those under names are taken as they are.
---@param rows table
---@return table<string, function>
return function(rows)
  local checks = {}
  for key, row in pairs(rows) do
    if type(key) == "string" then checks[key] = row end
    for index = 3, type(key) == "number" and #row or 0 do
      local low, high, name = row[1], row[2], row[index]
      checks[name] = function(value)
        if value >= low and value <= high then return nil end
        return ("'%s' must be from %s to %s, but is %s"):format(name, low, high, value)
      end
    end
  end
  return checks
end
