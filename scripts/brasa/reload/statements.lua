-- Reads a script as the statements of its top level, each with the functions that it names.

---@class brasa.reload.statements
local statements = {}

jit.off(true, true) -- Each reload drops all compiled code, and this runs too briefly to repay compiling again.

---@class brasa.NamedFunction
---@field name string Its last name, without that of its table.
---@field table? string The last name of the table into which it is declared.
---@field is_method boolean
---@field first_line integer
---@field last_line integer
---@field text string

---@class brasa.Statement
---@field first_line integer
---@field last_line integer
---@field text string Without its named functions, its comments and what its strings hold. A call of `require` is that word alone.
---@field root? string The first name in it that is no keyword.
---@field is_local boolean
---@field functions brasa.NamedFunction[]

local OPENING = { ["function"] = 1, ["do"] = 1, ["if"] = 1, ["repeat"] = 1, ["end"] = -1, ["until"] = -1 }
local BRACKETS = { ["("] = 1, ["{"] = 1, ["["] = 1, [")"] = -1, ["}"] = -1, ["]"] = -1 }

local function newlines(text) return (text:gsub("[^\n]", "")) end

---Where the comment or string that starts at `at` ends, if one does.
---@param source string
---@param at integer
---@return integer?
local function end_of_quoted(source, at)
  local is_comment = source:find("^%-%-", at) ~= nil
  local level = source:match("^%[(=*)%[", is_comment and at + 2 or at)
  if level then return select(2, source:find("]" .. level .. "]", at, true)) or #source end
  if is_comment then return (source:find("\n", at, true) or #source + 1) - 1 end
  local quote = source:match("^[\"']", at)
  while quote do
    at = source:find("[\\" .. quote .. "]", at + 1) or #source
    if source:sub(at, at) ~= "\\" then return at end
    at = at + 1
  end
  return nil
end

---@param source string
---@return string
local function bare(source)
  source = source:gsub("\r\n?", "\n")
  local pieces, from, at = {}, 1, source:find("[%-\"'%[]")
  while at do
    local last = end_of_quoted(source, at)
    if last then
      local left = source:sub(at, at) == "-" and "" or '""'
      pieces[#pieces + 1], from = source:sub(from, at - 1) .. left .. newlines(source:sub(at, last)), last + 1
    end
    at = source:find("[%-\"'%[]", (last or at) + 1)
  end
  return table.concat(pieces) .. source:sub(from)
end

---Where the function whose keyword is at `at` ends.
---@param text string
---@param at integer
---@return integer
local function end_of_function(text, at)
  local depth = 0
  repeat
    local _, last, word = text:find("%f[%w_]([defiru]%l+)%f[^%w_]", at)
    if not last then return #text end
    depth, at = depth + (OPENING[word] or 0), last + 1
  until depth == 0
  return at - 1
end

---@param text string
---@param first_line integer
---@param last_line integer
---@param functions brasa.NamedFunction[]
---@return brasa.Statement
local function new_statement(text, first_line, last_line, functions)
  text = text:gsub("%f[%w_]require%s*%b()", "require"):gsub('%f[%w_]require%s*""', "require")
  local root = text:gsub("^%s*local%s", ""):gsub("^%s*function%s", ""):match("[%a_][%w_]*")
  local is_local = text:find("^%s*local%s") ~= nil
  local statement = { text = text, root = root, is_local = is_local, functions = functions }
  statement.first_line, statement.last_line = first_line, last_line
  return statement
end

---A statement ends with a line on which no bracket is open, unless that ends in `=` or a comma.
---@param source string
---@return brasa.Statement[]
function statements.of(source)
  local text, list = bare(source) .. "\n", {}
  local own, functions, depth, line, first_line, from = "", {}, 0, 1, 1, 1
  local at, _, mark = text:find("([%(%){}%[%]\nf])")
  while at do
    local last = at
    if mark == "\n" then
      if depth <= 0 and not text:sub(from, at):find("[=,]%s*$") then
        own = own .. text:sub(from, at - 1)
        if own:find("%S") then table.insert(list, new_statement(own, first_line, line, functions)) end
        own, functions, first_line, from = "", {}, line + 1, at + 1
      end
      line = line + 1
    elseif mark ~= "f" then
      depth = depth + BRACKETS[mark]
    elseif text:find("^%f[%w_]function%f[^%w_]", at) then
      last = end_of_function(text, at)
      local lead, body = text:sub(from, at - 1), text:sub(at, last)
      local declared, last_line = body:match("^function%s+([%w_.:]+)"), line + #newlines(body)
      local name = declared or lead:match("([%w_.]+)%s*=%s*$")
      if name then
        local named = { name = name:match("[%w_]*$"), table = name:match("([%w_]+)[.:][%w_]*$") }
        named.text, named.first_line, named.last_line = body:match("%(.*"), line, last_line
        named.is_method = name:find(":") ~= nil or named.text:find("^%(%s*self%f[^%w_]") ~= nil
        table.insert(functions, named)
        own, from = own .. lead .. (declared and declared .. " = " or "") .. "nil", last + 1
      end
      line = last_line
    end
    at, _, mark = text:find("([%(%){}%[%]\nf])", last + 1)
  end
  return list
end

return statements
