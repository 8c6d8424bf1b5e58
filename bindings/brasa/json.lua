-- Reads JSON.

local documents = require("brasa.documents")
local host = require("brasa.host.documents")
local new_table = require("table.new")
local types = require("brasa.host.types")

---@class brasa.json
local json = {}

---@type table<table, string[]>
local key_orders = setmetatable({}, { __mode = "k" })

---@param ordered table<string, boolean>
---@param keeps_order? boolean
---@return any value
---@return integer next_index
local function build(tokens, index, strings, ordered, keeps_order)
  local token = tokens[index]
  local kind, size = token.kind, token.size
  index = index + 1
  if kind == types.TOKEN_NUMBER then return token.number, index end
  if kind == types.TOKEN_STRING then return documents.string(token, strings), index end
  if kind == types.TOKEN_BOOLEAN then return token.number ~= 0, index end
  if kind == types.TOKEN_NULL then return nil, index end
  if kind == types.TOKEN_ARRAY then
    local list = new_table(size, 0)
    for place = 1, size do
      local item, following = build(tokens, index, strings, ordered)
      list[place], index = item or false, following
    end
    return list, index
  end
  local object, keys = new_table(0, size), keeps_order and {}
  for place = 1, size do
    local key = documents.string(tokens[index], strings)
    object[key], index = build(tokens, index + 1, strings, ordered, ordered[key])
    if keys then keys[place] = key end
  end
  if keys then key_orders[object] = keys end
  return object, index
end

---Objects and arrays become plain tables. `null` is `nil` in an object and `false` in an array.
---@param text string
---@param path string For messages, which are `path:line: cause`.
---@param ordered? table<string, boolean> The names of the objects whose order `json.keys` is to know.
---@return any
function json.decode(text, path, ordered)
  if text:find("^\255\254") or text:find("^\254\255") then
    error(path .. ":1: it is saved as UTF-16; JSON is UTF-8", 0)
  end
  text = text:sub(1, 3) == "\239\187\191" and text:sub(4) or text
  return documents.read(
    host.parse_json,
    text,
    path,
    function(tokens, strings) return (build(tokens, 0, strings, ordered or {})) end
  )
end

---Whether a decoded value is an object. An empty table counts both as one and as a list.
---@param value any
---@return boolean
function json.is_object(value) return type(value) == "table" and value[1] == nil end

---@param value any
---@return boolean
function json.is_list(value) return type(value) == "table" and (value[1] ~= nil or next(value) == nil) end

---The keys of an object that was decoded as `ordered`, in the file's order. Any other value has none.
---@param value any
---@return string[]?
function json.keys(value) return key_orders[value] end

---Where the parts of a decoded text lie. For each object and array, the line of each key or item, and its own at 0.
---@param text string
---@param decoded any What `decode` made of it.
---@return table<table, table<string|integer, integer>>
function json.lines(text, decoded)
  local lines, outer, line, at = {}, {}, 1, 1
  local open = { value = { decoded }, places = {}, key = 1, fresh = true } ---@type table<string, any>
  while true do
    local first, last, mark = text:find("([^%s:\128-\255])", at)
    if not first or not last then return lines end
    line = line + select(2, text:sub(at, first):gsub("\n", ""))
    while mark == '"' do
      last = assert(text:find('["\\]', last + 1))
      if text:byte(last) == 34 then break end
      last = last + 1
    end
    if open.fresh and open.is_object and mark == '"' then
      local key = text:sub(first + 1, last - 1)
      open.key = key:find("\\", 1, true) and json.decode(text:sub(first, last), "") or key
    end
    if open.fresh and open.key then open.places[open.key] = line end
    open.fresh, at = false, last + 1
    if mark == "{" or mark == "[" then
      local value = open.value[open.key] -- of two equal keys, only the last one's was kept
      table.insert(outer, open)
      open = { value = type(value) == "table" and value or {}, places = { [0] = line }, fresh = true }
      lines[open.value], open.is_object, open.key = open.places, mark == "{", mark == "[" and 1 or nil
    elseif mark == "}" or mark == "]" then
      open = table.remove(outer)
    elseif mark == "," then
      open.fresh, open.key = true, not open.is_object and open.key + 1 or nil
    end
  end
end

return json
