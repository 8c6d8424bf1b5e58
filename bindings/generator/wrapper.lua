-- Writes the checked Lua function for one C function.

local conversions = require("generator.conversions")

---What is gathered while the parameters are read.
---@class generator.Wrapper
---@field title string The function's name in messages.
---@field types table<string, generator.Declaration>
---@field storage string[] Declarations of the buffers that it reuses.
---@field annotations string[]
---@field parameters string[]
---@field body string[]
---@field arguments string[]
---@field results { annotation: string, name: string, value: string }[]
---@field size? string The expression that holds a returned string's length.

local function add(list, format, ...) table.insert(list, format:format(...)) end

local function fill(template, value, words) return (template:gsub("[$@]", { ["$"] = value, ["@"] = words })) end

---Adds the lines that check the local `name`, and returns the expression to pass to C.
---@param wrapper generator.Wrapper
---@param conversion generator.Conversion
---@param name string
---@param role string Such as "argument 'x'".
---@param default? string
---@return string
local function check(wrapper, conversion, name, role, default)
  local words = ("%q"):format(("%s of %s"):format(role, wrapper.title))
  if default then add(wrapper.body, "if %s == nil then %s = %s end", name, name, default) end
  if conversion.wrong then
    add(
      wrapper.body,
      "if %s then wrong(%s, %q, %s) end",
      fill(conversion.wrong, name),
      words,
      conversion.expected,
      name
    )
  end
  return fill(conversion.to_c, name, words)
end

local function declare(wrapper, parameter, annotation)
  table.insert(wrapper.parameters, parameter.name)
  local default = parameter.default and parameter.default ~= "EMPTY" and (" Default `%s`."):format(parameter.default)
  add(
    wrapper.annotations,
    "---@param %s%s %s%s",
    parameter.name,
    parameter.default and "?" or "",
    annotation,
    default or ""
  )
end

local function reserve(wrapper, parameter, format, ...)
  add(wrapper.storage, "local %s_buffer = " .. format, parameter.name, ...)
  return parameter.name .. "_buffer"
end

local function take_value(wrapper, parameter, kind)
  local conversion = conversions.of(kind, wrapper.types)
  declare(wrapper, parameter, conversion.annotation)
  local role = ("argument '%s'"):format(parameter.name)
  table.insert(wrapper.arguments, check(wrapper, conversion, parameter.name, role, parameter.default))
end

local function check_table(wrapper, parameter, expected)
  local conversion = { wrong = 'type($) ~= "table"', expected = expected, to_c = "$" }
  check(wrapper, conversion, parameter.name, ("argument '%s'"):format(parameter.name), parameter.default)
end

local function take_list(wrapper, parameter)
  local name, conversion = parameter.name, conversions.of(parameter.type, wrapper.types)
  declare(wrapper, parameter, conversion.annotation .. "[]")
  check_table(wrapper, parameter, "a list")
  add(
    wrapper.body,
    "local %s_items = %s:reserve(#%s)",
    name,
    reserve(wrapper, parameter, "buffer(%q)", parameter.type),
    name
  )
  add(wrapper.body, "for index = 1, #%s do", name)
  add(wrapper.body, "local item = %s[index]", name)
  local value = check(wrapper, conversion, "item", ("item in '%s'"):format(name))
  add(wrapper.body, "%s_items[index - 1] = %s end", name, value)
  add(wrapper.arguments, "%s_items, #%s", name, name)
end

local function take_options(wrapper, parameter)
  local name, fields, known = parameter.name, wrapper.types[parameter.type].variables, {}
  local required = false
  for _, field in ipairs(fields) do
    add(known, "%s = true", field.name)
    required = required or not field.default
  end
  parameter.default = not required and "EMPTY" or nil
  declare(wrapper, parameter, "brasa." .. conversions.class_name(parameter.type))
  check_table(wrapper, parameter, "a table")
  local struct = reserve(wrapper, parameter, "ffi.new(%q)", parameter.type)
  add(wrapper.storage, "local %s_fields = { %s }", name, table.concat(known, ", "))
  add(wrapper.body, "check_keys(%q, %s, %s_fields)", "option", name, name)
  add(wrapper.body, "do local given = %s", name)
  for _, field in ipairs(fields) do
    add(wrapper.body, "local %s = given.%s", field.name, field.name)
    local conversion = conversions.of(field.type, wrapper.types)
    local value = check(wrapper, conversion, field.name, ("option '%s'"):format(field.name), field.default)
    add(wrapper.body, "%s.%s = %s", struct, field.name, value)
  end
  add(wrapper.body, "end")
  table.insert(wrapper.arguments, struct)
end

local function take_output(wrapper, parameter)
  local cell = reserve(wrapper, parameter, "ffi.new(%q)", parameter.type .. "[1]")
  table.insert(wrapper.arguments, cell)
  if parameter.type == "size_t" then
    wrapper.size = cell .. "[0]"
    return
  end
  local conversion = conversions.of(parameter.type, wrapper.types)
  local value = fill(conversion.to_lua, cell .. "[0]")
  table.insert(wrapper.results, { annotation = conversion.annotation, name = parameter.name, value = value })
end

---@param wrapper generator.Wrapper
---@param parameters generator.Variable[]
local function take_parameters(wrapper, parameters)
  local index = 1
  while parameters[index] do
    local parameter, following = parameters[index], parameters[index + 1] or { name = "" }
    local paired = following.name == parameter.name .. (parameter.type == "char" and "_size" or "_count")
    if not parameter.pointer then
      take_value(wrapper, parameter, parameter.type)
    elseif not parameter.const then
      take_output(wrapper, parameter)
    elseif parameter.type == "char" then
      take_value(wrapper, parameter, paired and "bytes" or "string")
      if paired then add(wrapper.arguments, "#%s", parameter.name) end
    elseif paired then
      take_list(wrapper, parameter)
    else
      take_options(wrapper, parameter)
    end
    index = index + (paired and parameter.pointer and parameter.const and 2 or 1)
  end
end

---Adds the call, and what it returns before the output parameters.
---@param wrapper generator.Wrapper
---@param declaration generator.Declaration
local function call(wrapper, declaration)
  local result = assert(declaration.result)
  local expression = ("C.%s(%s)"):format(declaration.name, table.concat(wrapper.arguments, ", "))
  if result.type == "void" and not result.pointer then return add(wrapper.body, "%s", expression) end
  if result.type == "brasa_status" then return add(wrapper.body, "if %s == 0 then fail() end", expression) end

  add(wrapper.body, "local result = %s", expression)
  local is_handle = wrapper.types[result.type] and wrapper.types[result.type].what == "handle"
  if result.pointer or is_handle then
    local outcome = declaration.optional and "return nil" or "fail()"
    add(wrapper.body, "if result == %s then %s end", result.pointer and "nil" or "0", outcome)
  end
  local annotation, value
  if result.type == "char" then
    annotation, value = "string", ("ffi.string(result%s)"):format(wrapper.size and ", " .. wrapper.size or "")
  elseif result.pointer then
    local is_struct = wrapper.types[result.type] and wrapper.types[result.type].what == "struct"
    local item = is_struct and "brasa." .. conversions.class_name(result.type) or "number"
    annotation, value = ("table<integer, %s>"):format(item), "result"
  else
    local conversion = conversions.of(result.type, wrapper.types)
    annotation, value = conversion.annotation, fill(conversion.to_lua, "result")
  end
  table.insert(
    wrapper.results,
    1,
    { annotation = annotation .. (declaration.optional and "?" or ""), name = "", value = value }
  )
end

---@param declaration generator.Declaration
---@param module string The header's name.
---@param types table<string, generator.Declaration>
---@return string
return function(declaration, module, types)
  local first = declaration.variables[1]
  local is_method = first ~= nil and first.name == "self"
  local prefix = (is_method and first.type or "brasa_" .. module) .. "_"
  if declaration.name:sub(1, #prefix) ~= prefix then error("its name must start with " .. prefix, 0) end
  local name = declaration.name:sub(#prefix + 1)
  local title = is_method and conversions.noun(first.type) .. ":" .. name or module .. "." .. name
  local wrapper = { title = title, types = types, storage = {}, annotations = {}, parameters = {} }
  wrapper.body, wrapper.arguments, wrapper.results = {}, {}, {}
  take_parameters(wrapper, declaration.variables)
  call(wrapper, declaration)
  if is_method then
    table.remove(wrapper.parameters, 1)
    table.remove(wrapper.annotations, 1)
  end

  local lines, values = { "do", unpack(wrapper.storage) }, {}
  for _, line in ipairs(declaration.doc) do
    add(lines, "---%s", line)
  end
  for _, result in ipairs(wrapper.results) do
    add(wrapper.annotations, "---@return %s%s", result.annotation, result.name ~= "" and " " .. result.name or "")
    add(values, "(%s)", result.value) -- never a tail call, which would count against a trace's unroll limit
  end
  if #values > 0 then add(wrapper.body, "return %s", table.concat(values, ", ")) end
  table.insert(lines, #wrapper.annotations > 0 and table.concat(wrapper.annotations, "\n") or nil)
  local owner = is_method and conversions.class_name(first.type) .. ":" or "module."
  add(
    lines,
    "function %s%s(%s)\n  %s\nend\nend\n",
    owner,
    name,
    table.concat(wrapper.parameters, ", "),
    table.concat(wrapper.body, "\n  ")
  )
  return table.concat(lines, "\n")
end
