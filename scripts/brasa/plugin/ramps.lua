-- Adapters for fields that hold a ramp: a list of values that are spread evenly over a life or a height.

local color = require("brasa.color")
local mistake = require("brasa.mistake")
local values = require("brasa.components.values")

---@class brasa.plugin.ramps
local ramps = { LIMIT = 8 }

---@param component string
---@param field string
---@param check fun(stop: any, what: string)
---@param is_one fun(value: table): boolean Whether a table is one stop, not a list of them.
local function adapter(component, field, check, is_one)
  local what = ("'%s.%s'"):format(component, field)
  return function(value)
    local list = type(value) == "string" and values.split(value) or value
    if type(list) ~= "table" or is_one(list) and type(value) == "table" then list = { list } end
    if #list > ramps.LIMIT then mistake.raise("bad %s: expected at most %d stops, got %d", what, ramps.LIMIT, #list) end
    for _, stop in ipairs(list) do
      check(stop, what)
    end
    return { [field] = list }
  end
end

---Takes one colour, a list, or a text such as "#fff #f80 #0000".
---@param component string
---@param field string
---@return fun(value: any): table
function ramps.of_colors(component, field)
  return adapter(component, field, color.parts, function(value) return type(value[1]) == "number" end)
end

---Takes one size, a list, or a text such as "8 2".
---@param component string
---@param field string
---@return fun(value: any): table
function ramps.of_sizes(component, field)
  return adapter(component, field, function(size, what)
    if type(size) ~= "number" or not (size >= 0 and size <= 1e5) then
      mistake.wrong(what, "sizes from 0 to 100000", size)
    end
  end, function() return false end)
end

return ramps
