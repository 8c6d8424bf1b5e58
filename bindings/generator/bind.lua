-- Usage: luajit bind.lua OUTPUT_FOLDER HEADER...
-- Writes NAME.lua, the checked wrappers, for each header, and types.lua with what they share.

local conversions = require("generator.conversions")
local read_header = require("generator.header")
local wrap = require("generator.wrapper")

local NOTICE = "-- Generated from host/include/brasa by bindings/generator.\n"

local PRELUDE = [[
local ffi, boundary, types = require("ffi"), require("brasa.boundary"), require("brasa.host.types")
local C, classes, enums, floor, find = ffi.C, types.classes, types.enums, math.floor, string.find
local type, getmetatable, EMPTY, pack_color = type, getmetatable, {}, require("brasa.color").pack
local fail, handle, unknown, buffer = boundary.fail, boundary.handle, boundary.unknown, boundary.buffer
local wrong, check_keys = require("brasa.mistake").wrong, require("brasa.mistake").check_keys
]]

local folder = table.remove(arg, 1)

---@param name string
---@param lines string[]
local function write(name, lines)
  local file = assert(io.open(("%s/%s.lua"):format(folder, name), "wb"))
  assert(file:write(NOTICE, table.concat(lines, "\n"), "\n"))
  assert(file:close())
end

local function add(lines, format, ...) table.insert(lines, format:format(...)) end

local function add_doc(lines, declaration)
  for _, line in ipairs(declaration.doc) do
    add(lines, "---%s", line)
  end
end

---Each header after those that it includes.
---@return generator.Header[]
local function read_headers()
  local ordered, seen, directory = {}, {}, arg[1]:match("^(.*)/")
  local function visit(name)
    if seen[name] then return end
    seen[name] = true
    local header = read_header(("%s/%s.h"):format(directory, name))
    for _, included in ipairs(header.includes) do
      visit(included)
    end
    table.insert(ordered, header)
  end
  for _, path in ipairs(arg) do
    visit(path:match("([%w_]+)%.h$"))
  end
  return ordered
end

---@type table<string, generator.Declaration>
local types = {}

---What types.lua says of each kind of declaration.
---@type table<string, fun(lines: string[], declaration: generator.Declaration, class: string)>
local describe = {}

function describe.constants(lines, declaration)
  for _, member in ipairs(declaration.members) do
    add(lines, "types.%s = ffi.C.%s ---@type integer", member:gsub("^BRASA_", ""), member)
  end
end

function describe.handle(lines, declaration, class)
  add(lines, "types.classes.%s = boundary.class(%q)", class, conversions.noun(declaration.name))
end

function describe.enum(lines, declaration, class)
  local names = {}
  for _, member in ipairs(declaration.members) do
    local name = member:lower():match("^" .. declaration.name .. "_(.+)")
    add(names, "%q", name or error(("%s: %s must start with its type's name"):format(declaration.place, member), 0))
  end
  add_doc(lines, declaration)
  add(lines, "---@alias brasa.%s %s\n", class, table.concat(names, "|"))
  add(
    lines,
    "types.enums.%s = boundary.enum(%q, { %s })",
    class,
    conversions.noun(declaration.name),
    table.concat(names, ", ")
  )
end

function describe.struct(lines, declaration, class)
  add_doc(lines, declaration)
  add(lines, "---@class brasa.%s", class)
  for _, field in ipairs(declaration.variables) do
    -- Options take handles and names; in a shared array, which has no defaults, they are bare numbers.
    local known, conversion = pcall(conversions.of, field.type, types)
    local annotation = known and not field.pointer and not field.length and conversion.annotation or "any"
    if annotation:find("^brasa") then annotation = annotation .. "|integer" end
    local default = field.default and (" (default `%s`)"):format(field.default) or ""
    add(lines, "---@field %s%s %s %s%s", field.name, field.default and "?" or "", annotation, field.doc or "", default)
  end
  add(lines, "")
end

---@param header generator.Header
local function write_module(header)
  local lines = { PRELUDE, ("---@class brasa.host.%s\nlocal module = {}\n"):format(header.name) }
  for _, declaration in ipairs(header.declarations) do
    if declaration.what == "handle" then
      local class = conversions.class_name(declaration.name)
      add_doc(lines, declaration)
      add(lines, "---@class brasa.host.%s\nlocal %s = classes.%s\n", class, class, class)
    elseif declaration.what == "function" then
      local ok, text = pcall(wrap, declaration, header.name, types)
      table.insert(lines, ok and text or error(declaration.place .. ": " .. text, 0))
    end
  end
  table.insert(lines, "return module")
  write(header.name, lines)
end

local headers, declared, described = read_headers(), {}, {}
for _, header in ipairs(headers) do
  for _, declaration in ipairs(header.declarations) do
    types[declaration.name] = declaration.what ~= "function" and declaration or nil
    table.insert(declared, declaration.c)
    if describe[declaration.what] then
      describe[declaration.what](described, declaration, conversions.class_name(declaration.name))
    end
  end
  write_module(header)
end
write("types", {
  'local ffi, boundary = require("ffi"), require("brasa.boundary")',
  ("ffi.cdef([[\n%s\n]])\n"):format(table.concat(declared, "\n")),
  "---@class brasa.host.types\nlocal types = { classes = {}, enums = {} }\n",
  table.concat(described, "\n"),
  "return types",
})
