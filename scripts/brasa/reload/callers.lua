-- Finds the top levels that may have called a function whose results an edit changes, and the files through whose functions
-- they did, so that what they worked out follows. It goes by names. Finding a file too many only costs the time to run it.

local modules = require("brasa.modules")
local slots = require("brasa.reload.slots")
local statements = require("brasa.reload.statements")

---@class brasa.reload.callers
local callers = {}

jit.off(true, true) -- Each reload drops all compiled code, and this runs too briefly to repay compiling again.

---That something in a file may give other results, and what led to that.
---@class brasa.Lead
---@field file brasa.File
---@field causes brasa.Lead[]

---@class brasa.Search
---@field likeness brasa.Likeness
---@field users table<string, brasa.File[]> By path, the files whose top level requires it.
---@field leads table<string, brasa.Lead>
---@field calls brasa.Lead[] Those at which a top level makes a call.
local Search = {}
Search.__index = Search

---How a name is used: in any way, or as a table that is indexed by a computed key or looped over.
---@alias brasa.Use "named"|"indexed"

---The engine calls nothing that is given to these while a top level runs.
local DEFINING = { scene = true, entity = true, plugin = true, system = true }

---@type table<brasa.File, { source: string, list: brasa.Statement[] }>
local known = setmetatable({}, { __mode = "k" })

---@param file brasa.File
---@return string
function Search:source_of(file)
  local revision = self.likeness.scope.by_path[file.path]
  return revision and revision.new.source or file.source
end

---@param file brasa.File
---@return brasa.Statement[]
function Search:statements_of(file)
  local source = self:source_of(file)
  if not known[file] or known[file].source ~= source then
    known[file] = { source = source, list = statements.of(source) }
  end
  return known[file].list
end

---The statements of a file that require another. It has none if the functions that it called did.
---@param file brasa.File
---@param path string
---@return brasa.Statement[]
function Search:requiring(file, path)
  local found, lines = {}, (self.likeness.new.by_path[file.path] or file).uses[path] or {}
  for _, statement in ipairs(self:statements_of(file)) do
    for _, line in ipairs(lines) do
      if statement.first_line <= line and line <= statement.last_line then table.insert(found, statement) end
    end
  end
  return found
end

---@param file brasa.File
---@param what string
---@param cause? brasa.Lead
---@return brasa.Lead? lead Nil if it is being followed already.
function Search:lead(file, what, cause)
  local key = file.path .. " " .. what
  local lead = self.leads[key]
  self.leads[key] = lead or { file = file, causes = {} }
  table.insert(self.leads[key].causes, cause)
  return not lead and self.leads[key] or nil
end

---The names to which a statement assigns, each without that of its table.
---@param statement brasa.Statement
---@return fun(): string?
local function assigned_by(statement)
  return ((statement.text:match("^([^=({]*)=") or ""):gsub("%b[]", "") .. ","):gmatch("([%w_]+)%s*,")
end

local function makes_call(text) return text:find('[%w_%)%]]%s*[%({"]') ~= nil and not text:find("^%s*return%s*{[^(]*$") end

---@param text string
---@param name string
---@param use brasa.Use
---@return boolean
local function uses(text, name, use)
  -- Plain searches are many times quicker than patterns, and every file that requires an edited one is searched.
  local may_loop = use == "indexed" and text:find("pairs", 1, true)
  if use == "indexed" and not may_loop and not text:find("[", 1, true) then return false end
  local first, last = text:find(name, 1, true)
  while first do
    if text:find("^%f[%w_]", first) and text:find("^%f[^%w_]", last + 1) then
      if use == "named" and not text:find("^%s*=%f[^=]", last + 1) then return true end
      if use == "indexed" and text:find("^%s*%[", last + 1) then return true end
      local is_looped = may_loop and text:find("^%s*%)", last + 1)
      if is_looped and text:sub(math.max(first - 80, 1), first - 1):find("pairs%s*%([%w_.%s]*$") then return true end
    end
    first, last = text:find(name, last + 1, true)
  end
  return false
end

---Whether a script may index or loop over a module that it requires, or hand one on.
---@param source string
---@return boolean
local function may_index_module(source)
  local at = source:find("require", 1, true)
  while at do
    local lead = source:sub(math.max(at - 200, 1), at - 1):reverse():match("^[^\n]*"):reverse()
    local locals, rest = lead:match("^%s*local%s+([%w_,%s]+)="), source:match("^[^\n]*", at)
    if not locals and (lead:find("%S") or rest:find("[", 1, true)) then return true end
    for name in (locals or ""):gmatch("[%w_]+") do
      if uses(source, name, "indexed") then return true end
    end
    at = source:find("require", at + #rest, true)
  end
  return false
end

---Follows a name that other files can reach, to those that require its file, and on through them.
---@param file brasa.File
---@param name string
---@param use brasa.Use
---@param cause brasa.Lead
---@param origin? brasa.File The file that has it, unless it may come with an object from any file between.
function Search:export(file, name, use, cause, origin)
  local lead = self:lead(file, ("exports %s %s"):format(name, use), cause)
  for _, user in ipairs(lead and self.users[file.path] or {}) do
    if not origin or origin == file or not user.uses[origin.path] then
      self:follow(user, name, use, lead)
      self:export(user, name, use, assert(lead), origin)
    end
  end
end

---Follows a file's whole value to the names that its users give it.
---@param file brasa.File
---@param use brasa.Use
---@param cause brasa.Lead
function Search:export_value(file, use, cause)
  local lead = self:lead(file, "returns " .. use, cause)
  for _, user in ipairs(lead and self.users[file.path] or {}) do
    local is_wanted = use == "named" or may_index_module(self:source_of(user))
    for _, statement in ipairs(is_wanted and self:requiring(user, file.path) or {}) do
      if use == "named" and makes_call(statement.text) then self:call(user, assert(lead)) end
      self:hold(user, statement, use, assert(lead))
    end
    for _, line in ipairs(user.uses[file.path]) do
      if line == 0 then self:call(user, assert(lead)) end -- a function that its top level called required it
    end
  end
end

---@param file brasa.File
---@param cause brasa.Lead
function Search:call(file, cause) self.calls[#self.calls + 1] = self:lead(file, "calls", cause) end

---Follows a name that a statement declares, wherever that can be seen.
---@param file brasa.File
---@param statement brasa.Statement
---@param name string
---@param use brasa.Use
---@param cause brasa.Lead
---@param is_method? boolean
function Search:declare(file, statement, name, use, cause, is_method)
  self:follow(file, name, use, cause)
  if statement.is_local and (statement.root == name or not statement.text:find("{")) then return end
  local root, written = statement.root or "", self.likeness.new.writes.tables[_G] or {}
  local is_global = not statement.is_local and (written[root] or root ~= "require" and rawget(_G, root) ~= nil)
  for _, other in ipairs(is_global and modules.files or {}) do
    self:follow(other, name, use, cause)
  end
  self:export(file, name, use, cause, not is_method and file or nil)
  for _, owner in ipairs(self:modules_named(file, statement)) do
    self:follow(owner, name, use, cause)
    self:export(owner, name, use, cause)
  end
end

---The other files into whose values a statement may put something, since it starts with the name of one.
---@param file brasa.File
---@param statement brasa.Statement
---@return brasa.File[]
function Search:modules_named(file, statement)
  local found = {}
  if statement.is_local then return found end
  for _, other in ipairs(self:statements_of(file)) do
    local is_it = other == statement and statement.root == "require"
    if other.text:find("require", 1, true) then
      for name in assigned_by(other) do
        is_it = is_it or name == statement.root
      end
    end
    for path, lines in pairs(is_it and file.uses or {}) do
      if other.first_line <= lines[1] and lines[1] <= other.last_line then
        table.insert(found, modules.by_path[path])
      end
    end
  end
  return found
end

---Follows whatever a statement puts a value in.
---@param file brasa.File
---@param statement brasa.Statement
---@param use brasa.Use
---@param cause brasa.Lead
function Search:hold(file, statement, use, cause)
  local lead = self:lead(file, ("holds %d %s"):format(statement.first_line, use), cause)
  if not lead then return end
  for name in assigned_by(statement) do
    self:declare(file, statement, name, use, lead)
  end
  if statement.root == "return" then self:export_value(file, use, lead) end
end

---Follows a function that is reached by no name of its own.
---@param file brasa.File
---@param statement brasa.Statement
---@param cause brasa.Lead
function Search:follow_nameless(file, statement, cause)
  self:hold(file, statement, "named", cause)
  for _, owner in ipairs(self:modules_named(file, statement)) do
    self:export_value(owner, "named", cause)
  end
  local list = statement.text:match("^%s*table%.insert%s*%(%s*[%w_.]-([%w_]+)%s*,")
  if list then self:declare(file, statement, list, "named", cause) end
end

---A top level that hands a table to one of the game's functions may have had that call any function in it.
---@param file brasa.File
---@param name string The table's.
---@param cause brasa.Lead
function Search:follow_handing(file, name, cause)
  local lead = self:lead(file, "hands " .. name, cause)
  for _, statement in ipairs(lead and self:statements_of(file) or {}) do
    for callee, arguments in statement.text:gmatch("([%w_]+)%s*(%b())") do
      local is_given = arguments:find("%f[%w_]" .. name .. "%s*[,%)]")
      if is_given and not DEFINING[callee] and callee ~= "setmetatable" then self:call(file, assert(lead)) end
    end
  end
end

---@param file brasa.File
---@param statement brasa.Statement
---@param named brasa.NamedFunction
---@param cause? brasa.Lead
function Search:follow_function(file, statement, named, cause)
  local lead = self:lead(file, ("function %d %s"):format(named.first_line, named.name), cause)
  if not lead then return end
  local use = named.name:find("^__") and "named" or "indexed" -- a metamethod runs wherever its class is used
  self:declare(file, statement, named.name, "named", lead, named.is_method)
  if named.table then
    self:declare(file, statement, named.table, use, lead)
    self:export_value(file, use, lead)
    self:follow_handing(file, named.table, lead)
  elseif statement.text:find("{") then
    self:hold(file, statement, use, lead)
    if not statement.text:find("^[^=]*=%s*{") and statement.root ~= "return" then
      local callee = statement.text:match('([%w_]+)%s*[%({"]')
      if not DEFINING[callee] then self:call(file, lead) end
    end
  end
end

---Follows the uses of a name in one file.
---@param file brasa.File
---@param name string
---@param use brasa.Use
---@param cause? brasa.Lead
function Search:follow(file, name, use, cause)
  if not uses(self:source_of(file), name, use) then return end
  local lead = self:lead(file, ("uses %s %s"):format(name, use), cause)
  for _, statement in ipairs(lead and self:statements_of(file) or {}) do
    for _, named in ipairs(statement.functions) do
      if uses(named.text, name, use) then self:follow_function(file, statement, named, lead) end
    end
    local value = statement.text:match("^[^=({]*=(.*)") or statement.text
    if uses(value, name, use) then
      if makes_call(statement.text) then self:call(file, assert(lead)) end
      local key = value:match("([%w_]+)%s*=%s*[%w_.]*%f[%w_]" .. name .. "%f[^%w_]")
      if key then
        self:declare(file, statement, key, use, assert(lead))
      else
        self:hold(file, statement, "named", assert(lead))
      end
    end
  end
end

---Starts from a staged file's functions whose code differs, and from its locals whose first values do.
---@param revision brasa.Revision
function Search:begin(revision)
  local likeness, file, codes = self.likeness, revision.file, {}
  for _, old in ipairs(revision.old.main.children) do
    codes[revision.targets[old] or old] = old.code
  end
  for _, new in ipairs(revision.edited and revision.new.main.children or {}) do
    for _, statement in ipairs(codes[new] ~= new.code and self:statements_of(file) or {}) do
      local is_nameless = statement.first_line <= new.first_line and new.last_line <= statement.last_line
      for _, named in ipairs(is_nameless and statement.functions or {}) do
        if named.first_line == new.first_line then
          self:follow_function(file, statement, named)
          is_nameless = is_nameless and statement.text:find("%f[%w_]function%f[^%w_]") ~= nil
        end
      end
      if is_nameless then self:follow_nameless(file, statement, { file = file, causes = {} }) end
    end
  end
  local olds = revision:cells_of(likeness.old.region.closures["@" .. file.path] or {}, revision.old)
  local news = revision:cells_of(likeness.new.region.closures["@" .. file.path] or {}, revision.new)
  for variable, old in pairs(olds) do
    local new = news[revision.targets[variable] or false]
    if new and not likeness:equal(slots.get(old, 1), slots.get(new, 1)) then
      self:follow(file, variable.name, "named")
    end
  end
end

---The files whose top levels may work out something else after an edit, with those that lie on the way to them.
---@param likeness brasa.Likeness
---@param globals any[] The names of those whose first values differ.
---@return table<brasa.File, boolean>
function callers.find(likeness, globals)
  local self = setmetatable({ likeness = likeness, users = {}, leads = {}, calls = {} }, Search)
  for _, file in ipairs(modules.files) do
    for path in pairs(file.uses) do
      self.users[path] = self.users[path] or {}
      table.insert(self.users[path], file)
    end
  end
  for _, revision in ipairs(likeness.scope.revisions) do
    if not modules.is_engine_path(revision.file.path) then self:begin(revision) end
  end
  for _, name in ipairs(globals) do
    for _, file in ipairs(tostring(name):find("^[%w_]+$") and modules.files or {}) do
      self:follow(file, name, "named")
    end
  end
  local found, seen = {}, {}
  for _, lead in ipairs(self.calls) do
    found[lead.file] = true
    for _, cause in ipairs(lead.causes) do
      if not seen[cause] then table.insert(self.calls, cause) end
      seen[cause] = true
    end
  end
  return found
end

return callers
