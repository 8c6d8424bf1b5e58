-- Reads a declared scene's XML or JSON into one form.

local blame = require("brasa.plugin.blame")
local json = require("brasa.json")
local mistake = require("brasa.mistake")
local sorted_keys = require("brasa.sorted_keys")
local values = require("brasa.components.values")
local xml = require("brasa.xml")

---One element of a declared scene, as a parser gets it.
---@class brasa.DeclaredElement
---@field name string
---@field attributes table<string, any> Strings from XML; any values from JSON.
---@field children brasa.DeclaredElement[]
---@field text string The text that lies directly inside it, in XML.
---@field file string
---@field line integer
---@field package lines? table<string, integer> Of its attributes.
local Element = { __name = "element" }
Element.__index = Element

---@class brasa.declared.elements
---@field ANY table As an example, it stands for a value of any type.
local elements = { ANY = {} }

local NONE = {}

---The `file:line: ` of an element, or of one of its attributes.
---@param element brasa.DeclaredElement
---@param attribute? string
---@return string
function elements.place(element, attribute)
  return ("%s:%d: "):format(element.file, attribute and (element.lines or NONE)[attribute] or element.line)
end

---Raises `cause` at an element, or at one of its attributes.
---@param element brasa.DeclaredElement
---@param attribute? string
---@param cause string
function elements.refuse(element, attribute, cause) error(elements.place(element, attribute) .. cause, 0) end

---An attribute's value as the same sort of value as `example`, or as whatever it looks like if there is none.
---@param name string
---@param value any
---@param example any
---@return any
function elements.convert(name, value, example)
  local wanted = example ~= nil and example ~= elements.ANY and type(example) or nil
  if type(value) == "string" and wanted == "table" then
    if value:find("^#") then return value end -- a colour
    value = values.split(value)
    for index = 1, (name == "tags" or type(example[1]) == "string") and #value or 0 do
      value[index] = tostring(value[index])
    end
  end
  value = values.parse(value, wanted)
  if wanted and wanted ~= "string" then mistake.expect(("attribute '%s'"):format(name), wanted, value) end
  return value
end

---Its attributes, each as the same type as its default. One that has no default is an error.
---@param defaults table<string, any>
---@return table<string, any>
function Element:read(defaults)
  mistake.expect_self(self, Element)
  local read = {}
  mistake.expect("argument of element:read", "table", defaults)
  for name, default in pairs(defaults) do
    read[name] = default
  end
  for _, name in ipairs(sorted_keys(self.attributes)) do
    if defaults[name] == nil then elements.refuse(self, name, mistake.unknown_text("attribute", name, defaults)) end
    read[name] = blame(elements.place(self, name), elements.convert, name, self.attributes[name], defaults[name])
  end
  return read
end

---What a parser returned as an element, placed where the parser's own element was.
---@param given any
---@param origin brasa.DeclaredElement
---@return brasa.DeclaredElement
function elements.adopt(given, origin)
  if getmetatable(given) == Element then return given end
  mistake.expect("element from a parser", "table", given)
  mistake.expect("name of an element from a parser", "string", given.name)
  local element = { name = given.name, attributes = given.attributes or {}, children = given.children or {}, text = "" }
  mistake.expect("attributes of an element from a parser", "table", element.attributes)
  mistake.expect("children of an element from a parser", "table", element.children)
  element.file, element.line = origin.file, origin.line
  return setmetatable(element, Element)
end

---The parser tells only where an element starts, so the lines of a tag that runs over several are found in its text.
---@param source string[]
---@param node brasa.Element
---@return table<string, integer>?
local function attribute_lines(source, node)
  local lines, line = nil, node.line
  while source[line] and source[line + 1] and source[line]:match("^.*([<>])") ~= ">" do
    line, lines = line + 1, lines or {}
    for name in source[line]:match("^[^>]*"):gmatch("%f[^%s%z]([^%s=]+)%s*=") do
      if node.attributes[name] then lines[name] = lines[name] or line end
    end
    if source[line]:find(">") then break end
  end
  return lines
end

---@param node brasa.Element
---@param file string
---@param source { [integer]: string, last_on_line: table<integer, brasa.Element> }
---@return brasa.DeclaredElement
local function from_xml(node, file, source)
  local element = { name = node.name, attributes = node.attributes, children = {}, text = node.text }
  element.file, element.line = file, node.line
  if source.last_on_line[node.line] == node then element.lines = attribute_lines(source, node) end
  for index, child in ipairs(node) do
    element.children[index] = from_xml(child, file, source)
  end
  return setmetatable(element, Element)
end

local function note_last(node, last_on_line)
  last_on_line[node.line] = node
  for _, child in ipairs(node) do
    note_last(child, last_on_line)
  end
  return last_on_line
end

---@param object any
---@param line integer
---@param file string
---@param lines table<table, table>
---@param name? string
---@return brasa.DeclaredElement
local function from_json(object, line, file, lines, name)
  local function refuse(key, expected, value)
    local at = key and lines[object][key] or line
    error(("%s:%d: expected %s, got %s"):format(file, at, expected, mistake.describe(value)), 0)
  end
  if not json.is_object(object) then
    refuse(nil, name and 'an object with "children"' or 'an object with a "kind"', object)
  end
  local element = { name = object.kind or name, attributes = {}, children = {}, text = "" }
  element.file, element.line, element.lines = file, lines[object].kind or line, lines[object]
  if type(element.name) ~= "string" then refuse("kind", 'a name as its "kind"', element.name) end
  local children = object.children or NONE
  if not json.is_list(children) then refuse("children", 'a list as its "children"', children) end
  for key, value in pairs(object) do
    if key ~= "kind" and key ~= "children" then element.attributes[key] = value end
  end
  for index = 1, #children do
    element.children[index] = from_json(children[index], lines[children][index], file, lines)
  end
  return setmetatable(element, Element)
end

---The root of a file.
---@param text string
---@param file string
---@return brasa.DeclaredElement
function elements.parse(text, file)
  if file:lower():find("%.json$") then
    local decoded = json.decode(text, file)
    return from_json(decoded, 1, file, json.lines(text, decoded), "scene")
  end
  local root = xml.parse(text, file)
  local source = { last_on_line = note_last(root, {}) }
  for line in text:gsub("\r\n?", "\n"):gmatch("([^\n]*)\n?") do
    source[#source + 1] = line
  end
  return from_xml(root, file, source)
end

return elements
