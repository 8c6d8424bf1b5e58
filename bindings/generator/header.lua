-- Reads a header of host/include/brasa into a list of its declarations. It knows only the regular C that
-- docs/bindings.md allows there, and stops the build at anything else.

---@class generator.Variable
---@field name string
---@field type string Without `const` and `*`.
---@field pointer boolean
---@field const boolean
---@field length? string Of a struct's array.
---@field default? string A Lua expression.
---@field doc? string

---@class generator.Declaration
---@field what "function"|"handle"|"enum"|"struct"|"alias"|"constants"
---@field name string
---@field doc string[]
---@field c string What the FFI is told.
---@field place string `file:line`
---@field result? generator.Variable
---@field optional? boolean
---@field variables generator.Variable[] A function's parameters or a struct's fields.
---@field members string[] An enum's names, or the constants'.

---@class generator.Header
---@field name string
---@field includes string[]
---@field declarations generator.Declaration[]

local DEFAULT = "%s*BRASA_DEFAULT(%b())"

---@param text string
---@return generator.Variable
local function read_variable(text)
  local default = text:match(DEFAULT)
  text = text:gsub(DEFAULT, "")
  local kind, star, name, length = text:gsub("^%s*const ", ""):match("^%s*([%w_]+)%s+(%*?)([%w_]+)%[?([%w_]*)%]?%s*$")
  if not kind then error("cannot read '" .. text .. "'", 0) end
  return {
    name = name,
    type = kind,
    pointer = star == "*",
    const = text:find("^%s*const ") ~= nil,
    length = length ~= "" and length or nil,
    default = default and default:sub(2, -2),
  }
end

---@param text string
---@return table
local function read_function(text)
  local head, list = text:match("^(.-)(%b());$")
  local bare, optional = head:gsub("BRASA_OPTIONAL ", "")
  local result, variables = read_variable(bare), {}
  if list ~= "(void)" then
    local hidden_commas = list:sub(2, -2):gsub("%b()", function(inner) return (inner:gsub(",", "\1")) end)
    for parameter in hidden_commas:gmatch("[^,]+") do
      table.insert(variables, read_variable((parameter:gsub("\1", ","))))
    end
  end
  local c = bare .. list:gsub(DEFAULT, "") .. ";"
  return {
    what = "function",
    name = result.name,
    result = result,
    optional = optional > 0,
    variables = variables,
    c = c,
  }
end

---@param body string
---@return generator.Variable[]
local function read_fields(body)
  local fields = {}
  for text, rest in body:gsub("\n%s*///<", ""):gmatch("([^;\n]+);([^\n]*)") do
    local field = read_variable(text)
    field.doc = rest:match("///< (.*)")
    table.insert(fields, field)
  end
  return fields
end

---@param text string
---@return string[]
local function read_members(text)
  local members = {}
  for member in text:match("%b{}"):gmatch("[{,]%s*(BRASA_[%w_]+)") do
    table.insert(members, member)
  end
  return members
end

---@param source string One declaration, with its line ends and comments.
---@return table
local function read_declaration(source)
  local text = source:gsub("//[^\n]*", ""):gsub("%s+", " "):match("^ ?(.-) ?$")
  local name = text:match("([%w_]+)%)?;$")
  if text:find("^BRASA_API ") then return read_function(text:sub(#"BRASA_API " + 1)) end
  if text:find("^BRASA_HANDLE") then return { what = "handle", name = name, c = "typedef uint32_t " .. name .. ";" } end
  if text:find("^enum ") then return { what = "constants", name = "", members = read_members(text), c = text } end
  if text:find("^typedef enum ") then
    if text:find("=") then error("an enum's members take their values from their order", 0) end
    -- The FFI sees a plain integer, since an enum would be boxed.
    return { what = "enum", name = name, members = read_members(text), c = "typedef int32_t " .. name .. ";" }
  end
  if text:find("^typedef struct ") then
    local fields = read_fields(source:match("{(.*)}"))
    return { what = "struct", name = name, variables = fields, c = text:gsub(DEFAULT, "") }
  end
  if text:find("^typedef [%w_]+ [%w_]+;$") then return { what = "alias", name = name, c = text } end
  error("cannot read this declaration", 0)
end

---@param path string
---@return generator.Header
return function(path)
  local header = { name = path:match("([%w_]+)%.h$"), includes = {}, declarations = {} }
  local doc, pending, number = {}, "", 0
  for line in io.lines(path) do
    number = number + 1
    if pending == "" and line:find("^///") then
      table.insert(doc, line:sub(5))
    elseif pending == "" and (line == "" or line:find("^#") or line:find("^//")) then
      table.insert(header.includes, line:match('^#include "brasa/([%w_]+)%.h"'))
    else
      pending = pending .. line .. "\n"
      local code = pending:gsub("//[^\n]*", ""):gsub("%b{}", "")
      if code:find(";%s*$") and not code:find("{") then
        local ok, declaration = pcall(read_declaration, pending)
        local problem = not ok and declaration or declaration.what == "function" and #doc == 0 and "it has no contract"
        if problem then error(("%s:%d: %s"):format(path, number, problem), 0) end
        declaration.doc, declaration.place = doc, path .. ":" .. number
        table.insert(header.declarations, declaration)
        doc, pending = {}, ""
      end
    end
  end
  return header
end
