-- Checks of the tables that define sheets, animations, slots and states.

local mistake = require("brasa.mistake")

---What a field must be.
---@class brasa.Rule
---@field expected string
---@field accepts fun(value: any): boolean

---@class brasa.checks
local checks = {}

---@param expected string
---@param accepts fun(value: any): boolean
---@return brasa.Rule
function checks.rule(expected, accepts) return { expected = expected, accepts = accepts } end

local rule = checks.rule

local function is_finite(value) return type(value) == "number" and value - value == 0 end

local function is_whole(value) return is_finite(value) and value % 1 == 0 and math.abs(value) < 2 ^ 30 end

local function of_type(kind, expected)
  return rule(expected, function(value) return type(value) == kind end)
end

checks.ANY = rule("anything", function() return true end)
checks.BOOLEAN = of_type("boolean", "true or false")
checks.FUNCTION = of_type("function", "a function")
checks.STRING = of_type("string", "a string")
checks.TABLE = of_type("table", "a table")
checks.NUMBER = rule("a finite number", is_finite)
checks.POSITIVE = rule("a finite number above 0", function(value) return is_finite(value) and value > 0 end)
checks.AMOUNT = rule("a finite number from 0", function(value) return is_finite(value) and value >= 0 end)
checks.WHOLE = rule("a whole number", is_whole)
checks.OFFSET = rule("a whole number from 0", function(value) return is_whole(value) and value >= 0 end)
checks.COUNT = rule("a whole number from 1", function(value) return is_whole(value) and value >= 1 end)
checks.POINT = rule(
  "a pair of numbers such as { 0.5, 1 }",
  function(value) return type(value) == "table" and is_finite(value[1]) and is_finite(value[2]) end
)

---@generic T
---@param what string
---@param wanted brasa.Rule
---@param value T
---@return T
function checks.value(what, wanted, value)
  if not wanted.accepts(value) then mistake.wrong(what, wanted.expected, value) end
  return value
end

---Raises unless `given` is a table whose named fields all have a rule and keep it.
---@param noun string What a field is called, such as "state option".
---@param given any
---@param rules table<string, brasa.Rule>
function checks.fields(noun, given, rules)
  if type(given) ~= "table" then mistake.wrong(noun .. "s", "a table", given) end
  for key, value in pairs(given) do
    local wanted = rules[key] or mistake.unknown(noun, key, rules)
    if wanted and not wanted.accepts(value) then
      mistake.wrong(("%s '%s'"):format(noun, key), wanted.expected, value)
    end
  end
end

---Calls `action(...)`, and puts `subject` before the cause of any mistake.
---@param subject string Such as "sheet 'hero'".
---@param action function
---@return any result
function checks.about(subject, action, ...)
  local ok, result = pcall(action, ...)
  if ok then return result end
  local place, message = mistake.place(), tostring(result)
  if message:sub(1, #place) == place then message = message:sub(#place + 1) end
  if message:sub(1, #subject + 1) == subject .. ":" then mistake.raise("%s", message) end
  mistake.raise("%s: %s", subject, message)
end

return checks
