-- How a nine-patch fills a length, for frames of sheets and for widgets alike.

---Where the first, middle or last part of a side lies, and how much it is stretched. The ends shrink if they must.
---@param part 0|1|2
---@param length number To be filled.
---@param first number The parts' own lengths.
---@param middle number
---@param last number
---@return number offset
---@return number stretch
return function(part, length, first, middle, last)
  local ends = first + last > length and length / (first + last) or 1
  if part == 0 then return 0, ends end
  if part == 2 then return length - last * ends, ends end
  return first * ends, (length - (first + last) * ends) / middle
end
