-- Cases whose calls are all made on one sort of subject, in a line each.
--
-- A family has `brasa(size, scene)` and perhaps `love(size)`, which make the subject. Each of its members is
-- `{ name, function(subject, index), [LÖVE's function] }`. `sizes`, `moment` and `most` are a member's or the family's.
local function bind(make, call)
  return function(size, scene)
    local subject = make and make(size, scene)
    return function(index) return call(subject, index) end
  end
end

return function(families)
  local cases = {}
  for _, family in ipairs(families) do
    for _, member in ipairs(family) do
      local case =
        { name = member[1], brasa = bind(family.brasa, member[2]), love = member[3] and bind(family.love, member[3]) }
      for _, field in ipairs { "sizes", "moment", "most" } do
        case[field] = member[field] or family[field]
      end
      table.insert(cases, case)
    end
  end
  return cases
end
