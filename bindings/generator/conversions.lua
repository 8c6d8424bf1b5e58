-- How a value of each C type is checked and converted on its way from Lua, and what Lua gets back.

---@class generator.Conversion
---@field annotation string Its LuaLS type.
---@field expected string What a message calls a right value.
---@field wrong? string A Lua condition on the value `$` that holds when it is wrong.
---@field to_c string A Lua expression of `$`; `@` stands for the words that name the value in a message.
---@field to_lua string A Lua expression of the C value `$`.

local conversions = {}

---@param annotation string
---@param expected string
---@param wrong string
---@return generator.Conversion
local function plain(annotation, expected, wrong)
  return { annotation = annotation, expected = expected, wrong = wrong, to_c = "$", to_lua = "$" }
end

local function whole(lowest, highest)
  local wrong = ('type($) ~= "number" or floor($) ~= $ or $ < %s or $ > %s'):format(lowest, highest)
  return plain("integer", ("a whole number from %s to %s"):format(lowest, highest), wrong)
end

---@type table<string, generator.Conversion>
local BUILT_IN = {
  float = plain("number", "a number", 'type($) ~= "number"'),
  double = plain("number", "a finite number", 'type($) ~= "number" or $ - $ ~= 0'),
  bool = plain("boolean", "true or false", 'type($) ~= "boolean"'),
  int32_t = whole("-2147483648", "2147483647"),
  uint32_t = whole("0", "4294967295"),
  bytes = plain("string", "a string", 'type($) ~= "string"'),
  string = plain("string", "a string with no zero byte", 'type($) ~= "string" or find($, "\\0", 1, true)'),
  brasa_color = { annotation = "brasa.Color", expected = "a colour", to_c = "pack_color($, @)", to_lua = "$" },
}

---`brasa_sound_effect` is the class `SoundEffect`.
---@param c_name string
---@return string
function conversions.class_name(c_name) return (c_name:gsub("^brasa", ""):gsub("_(%w)", string.upper)) end

---`brasa_sound_effect` is a "sound effect".
---@param c_name string
---@return string
function conversions.noun(c_name) return (c_name:gsub("^brasa_", ""):gsub("_", " ")) end

---@param name string A C type, or "string" or "bytes".
---@param types table<string, generator.Declaration>
---@return generator.Conversion
function conversions.of(name, types)
  local what, class = types[name] and types[name].what, conversions.class_name(name)
  if what == "handle" then
    local noun = conversions.noun(name)
    return {
      annotation = "brasa.host." .. class,
      expected = (noun:find("^[aeiou]") and "an " or "a ") .. noun,
      wrong = ("getmetatable($) ~= classes.%s"):format(class),
      to_c = "$[1]",
      to_lua = ("handle(classes.%s, $)"):format(class),
    }
  elseif what == "enum" then
    return {
      annotation = "brasa." .. class,
      expected = "a name",
      to_c = ("(enums.%s.values[$] or unknown(enums.%s, $))"):format(class, class),
      to_lua = ("enums.%s.names[$ + 1]"):format(class),
    }
  end
  return BUILT_IN[name] or error("a value of the type " .. name .. " cannot cross to or from Lua", 0)
end

return conversions
