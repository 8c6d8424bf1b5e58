-- Describes a file's functions by how they are written: what they are called and what stands around them.

local modules = require("brasa.modules")

---@class brasa.reload.outline
local outline = {}

jit.off(true, true) -- Each reload drops all compiled code, and this runs too briefly to repay compiling again.

---@class brasa.Description
---@field name? string What it is declared as or assigned to.
---@field lead string What precedes it on its line, without spaces.
---@field shape string The same without its numbers and strings.
---@field heading string The line that opens the block or table in which it stands.
---@field text string Its source, to the end of its last line or the next function on it.

local KEYWORD = "()%f[%w_]function%f[^%w_]%s*([%w_.:]*)%s*%("

local function indentation(line) return line:find("%S") or math.huge end

local function heading(lines, line, parent)
  local depth = indentation(lines[line])
  for above = depth > 1 and line - 1 or 0, parent.first_line + 1, -1 do
    if indentation(lines[above]) < depth then return (lines[above]:gsub("%s", "")) end
  end
  return ""
end

-- Where the `ordinal`th function of a line starts, its declared name, and where the one before it started.
local function locate(line, ordinal)
  local previous = 1
  for column, name in line:gmatch(KEYWORD) do
    ordinal = ordinal - 1
    if ordinal == 0 then return column, name, previous end
    previous = column
  end
  return 1, "", 1
end

local function count_on_line(prototype, line)
  local count = prototype.first_line == line and 1 or 0
  for _, child in ipairs(prototype.children) do
    count = count + count_on_line(child, line)
  end
  return count
end

---Returns what describes the children of any prototype of the source, in their order.
---@param source string
---@param main brasa.Prototype
---@return fun(parent: brasa.Prototype): brasa.Description[]
function outline.describer(source, main)
  local lines, ordinals, on_line = modules.lines(source), {}, {}
  local function number(parent)
    for _, child in ipairs(parent.children) do
      on_line[child.first_line] = (on_line[child.first_line] or 0) + 1
      ordinals[child] = on_line[child.first_line]
      number(child)
    end
  end
  number(main)

  local function describe(prototype, parent)
    local first, last = prototype.first_line, math.min(prototype.last_line, #lines)
    local column, name, previous = locate(lines[first], ordinals[prototype])
    local lead = lines[first]:sub(previous, column - 1):gsub("^function.*%f[%w_]end%f[^%w_]", "")
    local text = table.concat(lines, "\n", first, last)
    if first == last then
      local following = locate(text, ordinals[prototype] + count_on_line(prototype, first))
      if following > column then text = text:sub(1, following - 1) end
    end
    name = name ~= "" and name or lead:match("([%w_.]+)%s*=%s*$")
    lead = lead:gsub("%s", "")
    return {
      name = name and (name:gsub(":", ".")),
      lead = lead,
      shape = lead:gsub('%b""', ""):gsub("%b''", ""):gsub("%f[%w_.][%d.]+", ""),
      heading = heading(lines, first, parent),
      text = text:sub(column),
    }
  end

  return function(parent)
    local descriptions = {}
    for index, child in ipairs(parent.children) do
      descriptions[index] = describe(child, parent)
    end
    return descriptions
  end
end

return outline
