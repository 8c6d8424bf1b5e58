-- Reads JSON.

local documents = require("brasa.documents")
local host = require("brasa.host.documents")
local new_table = require("table.new")
local types = require("brasa.host.types")

---@class brasa.json
local json = {}

---@type table<table, string[]>
local key_orders = setmetatable({}, { __mode = "k" })

---@return any value
---@return integer next_index
local function build(tokens, index, strings)
  local token = tokens[index]
  local kind, size = token.kind, token.size
  index = index + 1
  if kind == types.TOKEN_NUMBER then return token.number, index end
  if kind == types.TOKEN_STRING then return documents.string(token, strings), index end
  if kind == types.TOKEN_BOOLEAN then return token.number ~= 0, index end
  if kind == types.TOKEN_NULL then return nil, index end
  local list = new_table(size, 0)
  if kind == types.TOKEN_ARRAY then
    for place = 1, size do
      local item, following = build(tokens, index, strings)
      list[place], index = item or false, following
    end
    return list, index
  end
  local object = new_table(0, size)
  for place = 1, size do
    list[place] = documents.string(tokens[index], strings)
    object[list[place]], index = build(tokens, index + 1, strings)
  end
  key_orders[object] = list
  return object, index
end

---Objects and arrays become plain tables. `null` is `nil` in an object and `false` in an array.
---@param text string
---@param path string For messages, which are `path:line: cause`.
---@return any
function json.decode(text, path)
  if text:find("^\255\254") or text:find("^\254\255") then
    error(path .. ":1: it is saved as UTF-16; JSON is UTF-8", 0)
  end
  text = text:sub(1, 3) == "\239\187\191" and text:sub(4) or text
  return documents.read(host.parse_json, text, path, function(tokens, strings) return (build(tokens, 0, strings)) end)
end

---The keys of a decoded object in the file's order, or `nil` if the value is not an object.
---@param value any
---@return string[]?
function json.keys(value) return key_orders[value] end

return json
