-- Usage, from the root of a built checkout: luajit bindings/generator/reference.lua [--check]
-- Writes docs/reference from the annotations of all that a game or its specs can reach: a page for each module, with
-- the classes and names that it is the first to mention. --check only compares.

local read_annotations = require("generator.annotations")

local FOLDER = "docs/reference"
local NOTICE = "<!-- Written by ./dev lint --fix from the annotations in the source. -->\n"

local function list_files(pattern)
  local paths = {}
  for path in assert(io.popen(("find %s | LC_ALL=C sort"):format(pattern))):lines() do
    table.insert(paths, path)
  end
  return paths
end

local types = read_annotations(list_files("bindings/brasa scripts/brasa build/generated/brasa -name '*.lua'"))

---The host's classes go by their plain names.
local function plain(text) return (text:gsub("brasa%.host%.", "brasa."):gsub("brasa%.(%u)", "%1")) end

local function cell(text) return (plain(text):gsub("|", "\\|")) end

---A class's members, and those of the host's class that it wraps, without those that it replaces.
---@param class generator.Type
---@param which "fields"|"functions"
local function members(class, which)
  local list, own = {}, {}
  for _, member in ipairs(class[which]) do
    own[member.name] = true
  end
  for _, member in ipairs((class.parent or ""):find("^brasa%.host%.") and members(types[class.parent], which) or {}) do
    if not own[member.name] then table.insert(list, member) end
  end
  for _, member in ipairs(class[which]) do
    table.insert(list, member)
  end
  return list
end

---@param lines string[]
---@param title string
---@param call generator.Function
local function write_function(lines, title, call)
  local names, notes = {}, {}
  for _, parameter in ipairs(call.parameters) do
    local name = parameter.name:gsub("%?$", "")
    table.insert(names, name == parameter.name and name or "[" .. name .. "]")
    table.insert(notes, ("- `%s`: `%s` %s"):format(name, plain(parameter.type), parameter.doc))
  end
  for _, result in ipairs(call.results) do
    table.insert(notes, ("- returns `%s` %s"):format(plain(result.type), result.doc))
  end
  table.insert(
    lines,
    ("### `%s%s%s(%s)`\n\n%s\n"):format(title, call.separator, call.name, table.concat(names, ", "), call.doc)
  )
  if notes[1] then table.insert(lines, table.concat(notes, "\n") .. "\n") end
end

---Writes one type, and returns the text of every type that it mentions.
---@param lines string[]
---@param class generator.Type
---@return string
local function write_type(lines, class)
  local is_module, mentioned = not class.name:find("%.%u"), { class.alias }
  table.insert(lines, ("%s %s\n"):format(#lines == 0 and "#" or "##", plain(class.name)))
  if class.doc ~= "" then table.insert(lines, class.doc .. "\n") end
  if types[class.parent] and not class.parent:find("^brasa%.host%.") then
    table.insert(lines, ("Extends `%s`.\n"):format(plain(class.parent)))
    table.insert(mentioned, class.parent)
  end
  if class.alias then table.insert(lines, ("`%s`\n"):format(plain(class.alias))) end
  for index, field in ipairs(members(class, "fields")) do
    if index == 1 then table.insert(lines, "| Field | Type | |\n| --- | --- | --- |") end
    table.insert(lines, ("| `%s` | `%s` | %s |"):format(field.name, cell(field.type), cell(field.doc)))
    table.insert(mentioned, field.type)
  end
  if members(class, "fields")[1] then table.insert(lines, "") end
  for _, call in ipairs(members(class, "functions")) do
    local title = class.name:match("[^.]+$")
    write_function(lines, is_module and title or title:gsub("(%l)(%u)", "%1_%2"):lower(), call)
    for _, list in ipairs { call.parameters, call.results } do
      for _, item in ipairs(list) do
        table.insert(mentioned, item.type)
      end
    end
  end
  return table.concat(mentioned, " ")
end

local roots, placed = { "brasa.test" }, { brasa = true, ["brasa.test"] = true }
for _, field in ipairs(types.brasa.fields) do
  if types[field.type] then
    table.insert(roots, field.type)
    placed[field.type] = true
  end
end
-- Modules come first, so that a class goes with the module that makes it and not with a scene that holds one.
table.sort(roots, function(first, second) return first:gsub("%u", "~%0") < second:gsub("%u", "~%0") end)
table.insert(roots, "brasa")

local pages, index = {}, { "# Reference\n", "| Page | |\n| --- | --- |" }
for _, root in ipairs(roots) do
  local lines, queue = {}, { root }
  for _, name in ipairs(queue) do
    for other in write_type(lines, types[name]):gmatch("brasa%.[%w_.]*[%w_]") do
      other = types[types[other] and types[other].alias] and types[other].alias or other
      if types[other] and not placed[other] then
        placed[other] = true
        table.insert(queue, other)
      end
    end
  end
  local file = root:match("[^.]+$"):lower() .. ".md"
  pages[FOLDER .. "/" .. file] = lines
  table.insert(
    index,
    ("| [%s](%s) | %s |"):format(plain(root), file, cell(types[root].doc:match("^.-%.%f[%s%z]") or ""))
  )
end
pages[FOLDER .. "/README.md"] = index

local outdated = {}
for _, path in ipairs(list_files(FOLDER .. " -name '*.md'")) do
  if not pages[path] then table.insert(outdated, path) end
end
for path, lines in pairs(pages) do
  local file = io.open(path, "rb")
  pages[path] = NOTICE .. table.concat(lines, "\n"):gsub(" +\n", "\n"):gsub("\n*$", "\n", 1)
  if not file or file:read("*a") ~= pages[path] then table.insert(outdated, path) end
end
for _, path in ipairs(outdated) do
  if arg[1] == "--check" then
    io.stderr:write(path, " is out of date: run ./dev lint --fix\n")
  elseif pages[path] then
    local file = assert(io.open(path, "wb"))
    assert(file:write(pages[path]) and file:close())
  else
    assert(os.remove(path))
  end
end
os.exit(arg[1] == "--check" and outdated[1] and 1 or 0)
