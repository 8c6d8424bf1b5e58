-- The words that name a method's arguments in a message, made once so that checking one allocates nothing.

---@param method string Such as "scene:raycast".
---@return table<string, string> by_name
return function(method)
  return setmetatable({}, {
    __index = function(words, name)
      words[name] = ("argument '%s' of %s"):format(name, method)
      return words[name]
    end,
  })
end
