-- Takes what has ended out of a list.

---Keeps, in their order, the items for which `is_kept(item)` is true. It allocates nothing.
---@generic T
---@param list T[]
---@param is_kept fun(item: T): any
return function(list, is_kept)
  local kept = 0
  for index = 1, #list do
    local item = list[index]
    list[index] = nil
    if is_kept(item) then
      kept = kept + 1
      list[kept] = item
    end
  end
end
