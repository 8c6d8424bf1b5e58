-- Reads `string.dump`'s output as a tree of prototypes, and makes closures of any one of them. This is the only
-- file that knows LuaJIT's bytecode format (lj_bcdump.h, version 2).

local byte, sub, concat = string.byte, string.sub, table.concat

---@class brasa.reload.bytecode
local bytecode = {}

jit.off(true, true) -- Each reload drops all compiled code, and this runs too briefly to repay compiling again.

---@class brasa.Variable
---@field name string
---@field from integer The first instruction in its scope.
---@field to integer The first instruction after its scope.
---@field assigned? boolean Whether code assigns it after its declaration. Known only if it is captured.
---@field file_level? boolean Declared at the top level and outside any loop, so that there is exactly one of it.

---@class brasa.Prototype
---@field first_line integer
---@field last_line integer
---@field code string Equal for prototypes that behave the same.
---@field key string Equal for prototypes that also have the same lines and locals' names.
---@field children brasa.Prototype[] In the order of the source.
---@field strings table<string, integer> Its string constants, which include the globals and fields that it names, with their operands.
---@field locals brasa.Variable[]
---@field upvalues brasa.Variable[] Set by `bytecode.tree`.
---@field upvalue_names string[]
---@field instructions string
---@field dump string
---@field start integer Where it starts in the dump, with its descendants, which come first.
---@field stop integer
---@field references_at integer Where its table of upvalue references starts.
---@field operand? integer The constant by which its parent names it.

local UCLO, FNEW, TGETV, TGETB, ITERC, ITERN, ISNEXT, FORL, ITERL, JMP = 50, 51, 56, 58, 69, 70, 72, 79, 82, 88
local GSET = 55
local IS_LOCAL, IS_CONSTANT = 0x8000, 0x4000
local FIRST_STRING_TAG, HIDDEN_LOCAL_TAGS = 5, 7

local function read_number(dump, at)
  local value, scale, part = 0, 1, byte(dump, at)
  while part >= 128 do
    value, scale, at = value + (part - 128) * scale, scale * 128, at + 1
    part = byte(dump, at)
  end
  return value + part * scale, at + 1
end

local function skip_numbers(dump, at, count)
  for _ = 1, count do
    at = select(2, read_number(dump, at))
  end
  return at
end

local function read_name(dump, at)
  local stop = string.find(dump, "\0", at, true)
  return sub(dump, at, stop - 1), stop + 1
end

local function skip_header(dump)
  assert(sub(dump, 1, 4) == "\27LJ\2", "reloading needs version 2 of LuaJIT's bytecode")
  local length, at = read_number(dump, skip_numbers(dump, 5, 1))
  return at + length
end

local function skip_field(dump, at)
  local tag, after = read_number(dump, at)
  if tag >= FIRST_STRING_TAG then return after + tag - FIRST_STRING_TAG end
  return skip_numbers(dump, after, math.max(tag - 2, 0))
end

-- A constant table's fields are dumped in hash order, which differs between two loads of one source.
local function read_table(dump, at)
  local start = at
  local items, fields
  items, at = read_number(dump, at)
  fields, at = read_number(dump, at)
  for _ = 1, items do
    at = skip_field(dump, at)
  end
  local list, sorted = sub(dump, start, at - 1), {}
  for index = 1, fields do
    local after = skip_field(dump, skip_field(dump, at))
    sorted[index], at = sub(dump, at, after - 1), after
  end
  table.sort(sorted)
  return list .. concat(sorted), at
end

-- The virtual machine rewrites a `pairs` loop in place when it cannot run the fast form of it.
local function without_rewrites(instructions)
  for at = 1, #instructions, 4 do
    local operation = byte(instructions, at)
    if operation == ITERN or operation == ISNEXT then
      local general = string.char(operation == ITERN and ITERC or JMP)
      instructions = sub(instructions, 1, at - 1) .. general .. sub(instructions, at + 1)
    end
  end
  return instructions
end

local function read_constants(prototype, at, count, stack, parts)
  local dump = prototype.dump
  for operand = count - 1, 0, -1 do
    local tag, after = read_number(dump, at)
    if tag == 0 then
      local child = table.remove(stack)
      child.operand, prototype.start = operand, child.start
      table.insert(prototype.children, 1, child)
      parts[#parts + 1] = child.code
    elseif tag == 1 then
      parts[#parts + 1], after = read_table(dump, after)
    elseif tag < FIRST_STRING_TAG then
      after = skip_numbers(dump, after, tag == 4 and 4 or 2)
      parts[#parts + 1] = sub(dump, at, after - 1)
    else
      local text = sub(dump, after, after + tag - FIRST_STRING_TAG - 1)
      prototype.strings[text], after = operand, after + #text
      parts[#parts + 1] = sub(dump, at, after - 1)
    end
    at = after
  end
  return at
end

local function read_names(prototype, at, upvalue_count)
  local dump, from = prototype.dump, 0
  for index = 1, upvalue_count do
    prototype.upvalue_names[index], at = read_name(dump, at)
  end
  while byte(dump, at) ~= 0 do
    local name = "(for)"
    local offset, length
    if byte(dump, at) < HIDDEN_LOCAL_TAGS then
      at = at + 1
    else
      name, at = read_name(dump, at)
    end
    offset, at = read_number(dump, at)
    length, at = read_number(dump, at)
    from = from + offset
    table.insert(prototype.locals, { name = name, from = from, to = from + length })
  end
end

local function read_prototype(dump, start, stack)
  local length, at = read_number(dump, start)
  local stop, upvalue_count, signature = at + length - 1, byte(dump, at + 3), sub(dump, at, at + 3)
  local sizes = {}
  at = at + 4
  for index = 1, 6 do
    sizes[index], at = read_number(dump, at)
  end
  local constant_count, _, instruction_count, debug_size, first_line, line_count = unpack(sizes)
  local references_at, debug_at = at + 4 * instruction_count, stop - debug_size + 1
  local prototype = {
    dump = dump,
    start = start,
    stop = stop,
    references_at = references_at,
    first_line = first_line,
    last_line = first_line + line_count,
    instructions = without_rewrites(sub(dump, at, references_at - 1)),
    children = {},
    strings = {},
    locals = {},
    upvalues = {},
    upvalue_names = {},
  }
  local parts = { signature, prototype.instructions }
  at = read_constants(prototype, references_at + 2 * upvalue_count, constant_count, stack, parts)
  local line_size = line_count < 256 and 1 or line_count < 65536 and 2 or 4
  read_names(prototype, debug_at + line_size * instruction_count, upvalue_count)
  prototype.code = concat(parts) .. sub(dump, at, debug_at - 1) .. concat(prototype.upvalue_names, " ")
  parts = { first_line, line_count, sub(dump, debug_at, stop), prototype.code }
  for index, child in ipairs(prototype.children) do
    parts[4 + index] = child.key
  end
  prototype.key = concat(parts, " ")
  return prototype
end

---@param dump string A Lua function's, with its debug information.
---@return brasa.Prototype
function bytecode.parse(dump)
  local stack, at = {}, skip_header(dump)
  while byte(dump, at) ~= 0 do
    local prototype = read_prototype(dump, at, stack)
    stack[#stack + 1], at = prototype, prototype.stop + 1
  end
  return stack[1]
end

local function decode(prototype, position)
  local operation, _, low, high = byte(prototype.instructions, 4 * position - 3, 4 * position)
  return operation, low + 256 * high
end

---Whether a prototype's own code reads a field by anything but a name written in it, or loops over an iterator.
---@param prototype brasa.Prototype
---@return boolean
function bytecode.reads_unnamed_fields(prototype)
  for position = 1, #prototype.instructions / 4 do
    local operation = decode(prototype, position)
    if operation == TGETV or operation == TGETB or operation == ITERC then return true end
  end
  return false
end

---The globals that a prototype's own code assigns.
---@param prototype brasa.Prototype
---@return table<string, boolean>
function bytecode.globals_set(prototype)
  local operands, names = {}, {}
  for position = 1, #prototype.instructions / 4 do
    local operation, operand = decode(prototype, position)
    if operation == GSET then operands[operand] = true end
  end
  for text, operand in pairs(next(operands) and prototype.strings or {}) do
    names[text] = operands[operand]
  end
  return names
end

local function local_in_slot(prototype, position, slot, name)
  for _, variable in ipairs(prototype.locals) do
    if variable.from > position then
      -- A recursive local function captures itself just before its scope opens.
      if variable.name == name then return variable end
    elseif position < variable.to then
      if slot == 0 then return variable end
      slot = slot - 1
    end
  end
end

local function resolve_upvalues(parent)
  if #parent.children == 0 then return end
  local made_at = {}
  for position = 1, #parent.instructions / 4 do
    local operation, operand = decode(parent, position)
    if operation == FNEW then made_at[operand] = position end
  end
  for _, child in ipairs(parent.children) do
    for index, name in ipairs(child.upvalue_names) do
      local low, high = byte(child.dump, child.references_at + 2 * index - 2, child.references_at + 2 * index - 1)
      local reference = low + 256 * high
      if reference >= IS_LOCAL then
        child.upvalues[index] = local_in_slot(parent, made_at[child.operand], low, name)
        child.upvalues[index].assigned = reference < IS_LOCAL + IS_CONSTANT
      else
        child.upvalues[index] = parent.upvalues[reference + 1]
      end
    end
    resolve_upvalues(child)
  end
end

local function mark_file_level(main)
  for _, variable in ipairs(main.locals) do
    variable.file_level = true
  end
  for position = 1, #main.instructions / 4 do
    local operation, operand = decode(main, position)
    local target = position + 1 + operand - 0x8000
    if (operation == JMP or operation == UCLO or operation == FORL or operation == ITERL) and target <= position then
      for _, variable in ipairs(main.locals) do
        if variable.from >= target and variable.to <= position then variable.file_level = false end
      end
    end
  end
end

---The prototypes of a whole file, each knowing which variables it captures.
---@param chunk function
---@return brasa.Prototype
function bytecode.tree(chunk)
  local main = bytecode.parse(string.dump(chunk))
  mark_file_level(main)
  resolve_upvalues(main)
  return main
end

local wrapper = bytecode.parse(string.dump(assert(load("local cell return function() return cell end"))))
local wrapper_alone = sub(wrapper.dump, wrapper.children[1].stop + 1)

---A function that returns a new closure of the prototype, whose upvalues the caller must all join. Loading the
---prototype once for each closure would work too, but each copy would then be compiled by itself.
---@param prototype brasa.Prototype
---@return fun(): function
function bytecode.factory(prototype)
  local dump, count = prototype.dump, #prototype.upvalue_names
  local header = sub(dump, 1, skip_header(dump) - 1)
  local before = sub(dump, prototype.start, prototype.references_at - 1)
  local after = sub(dump, prototype.references_at + 2 * count, prototype.stop)
  return assert(load(header .. before .. string.rep("\0\128", count) .. after .. wrapper_alone, nil, "b"))
end

return bytecode
