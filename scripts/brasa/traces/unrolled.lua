-- Short loops written out as straight code. A trace can then run through a whole spawn or death, and knows each function
-- that it calls. As loops they would each be a trace of their own, entered and left through a chain of failing guards.

---Makes `function(parameters)` whose body is `step` once for each item. There `ITEM` stands for the item, and `NAME` for
---its `name`.
---@param parameters string
---@param step string
---@param items any[]
---@param shared? table<string, any> More names for the body. They must not change.
---@return function
return function(parameters, step, items, shared)
  local lines = { "local items = ..." }
  for name in pairs(shared or {}) do
    lines[#lines + 1] = ("local %s = select(2, ...).%s"):format(name, name)
  end
  lines[#lines + 1] = ("return function(%s)"):format(parameters)
  for index = 1, #items do
    lines[#lines + 1] = "do "
      .. step:gsub("%u+", { ITEM = ("items[%d]"):format(index), NAME = items[index].name })
      .. " end"
  end
  lines[#lines + 1] = "end"
  return assert(load(table.concat(lines, "\n"), "@brasa/traces/unrolled", "t"))(items, shared)
end
