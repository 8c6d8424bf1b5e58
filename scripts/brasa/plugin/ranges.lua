-- The commonest validation of a built-in component.

---Makes a validation from rows of the lowest value, the highest, and the names of the fields that must lie between them.
---@param rows any[][]
---@return fun(values: table<string, any>): string?
return function(rows)
  return function(values)
    for _, row in ipairs(rows) do
      for index = 3, #row do
        local value = values[row[index]]
        if not (value >= row[1] and value <= row[2]) then
          return ("'%s' must be from %s to %s, but is %s"):format(row[index], row[1], row[2], value)
        end
      end
    end
  end
end
