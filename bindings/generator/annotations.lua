-- Reads the classes, aliases and functions that LuaLS annotations describe.

---@class generator.Item A field, a parameter or a result.
---@field name string
---@field type string
---@field doc string

---@class generator.Function
---@field name string
---@field separator string "." or ":"
---@field doc string
---@field parameters generator.Item[]
---@field results generator.Item[]

---@class generator.Type
---@field name string
---@field doc string
---@field parent? string
---@field alias? string
---@field fields generator.Item[]
---@field functions generator.Function[]

---Splits a type from the words after it. A type has spaces only inside brackets or after a comma or a colon.
---@param text string
---@return string type
---@return string rest
local function split_type(text)
  local masked = text
  for _, brackets in ipairs { "%b()", "%b{}", "%b<>", '%b""' } do
    masked = masked:gsub(brackets, function(inner) return ("x"):rep(#inner) end)
  end
  local stop = masked:find("[^,:] ") or #text
  return text:sub(1, stop), text:sub(stop + 2)
end

---@param text string
---@return generator.Item
local function read_item(text)
  local name, rest = text:match("^(%S+) ?(.*)")
  local kind, doc = split_type(rest)
  return { name = name, type = kind, doc = doc }
end

---@param path string
---@param types table<string, generator.Type>
local function read_file(path, types)
  local by_variable, doc, class, call = {}, {}, nil, { parameters = {}, results = {} }
  local function declare(name)
    local declared = types[name] or { name = name, doc = "", fields = {}, functions = {} }
    types[name], declared.doc = declared, declared.doc ~= "" and declared.doc or table.concat(doc, " ")
    return declared
  end
  for line in io.lines(path) do
    local tag, text = line:match("^%-%-%-@(%w+) ?(.*)")
    if tag == "class" then
      class = declare(text:match("^[%w_.]+"))
      class.parent = class.parent or text:match("^[%w_.]+: *([%w_.]+)")
    elseif tag == "alias" then
      declare(read_item(text).name).alias = read_item(text).type
    elseif
      tag == "field"
      and class
      and not text:find("^package ")
      and not text:find("^private ")
      and not text:find("^%[")
    then
      table.insert(class.fields, read_item(text))
    elseif tag == "param" then
      table.insert(call.parameters, read_item(text))
    elseif tag == "return" then
      local kind, rest = split_type(text)
      table.insert(call.results, { name = "", type = kind, doc = rest })
    elseif tag == "package" or tag == "private" then
      call.hidden = true
    elseif not tag and line:find("^%-%-%-") then
      table.insert(doc, line:sub(4))
    elseif not tag then
      local variable, separator, name = line:match("^function ([%w_]+)([.:])([%w_]+)%(")
      if by_variable[variable] and not call.hidden then
        call.name, call.separator, call.doc = name, separator, table.concat(doc, " ")
        table.insert(by_variable[variable].functions, call)
      end
      if class and line:find("^local [%w_]+") then by_variable[line:match("^local ([%w_]+)")] = class end
      doc, class, call = {}, nil, { parameters = {}, results = {} }
    end
  end
end

---@param paths string[]
---@return table<string, generator.Type>
return function(paths)
  local types = {}
  for _, path in ipairs(paths) do
    read_file(path, types)
  end
  return types
end
