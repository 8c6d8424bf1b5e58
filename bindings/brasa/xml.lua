-- Reads XML.

local documents = require("brasa.documents")
local host = require("brasa.host.documents")
local types = require("brasa.host.types")

---@class brasa.xml
local xml = {}

---@class brasa.Element
---@field name string
---@field line integer
---@field attributes table<string, string>
---@field text string All the text that lies directly inside it.
---@field [integer] brasa.Element Its children.

---@return brasa.Element element
---@return integer next_index
local function build(tokens, index, strings)
  local start, attributes, text, texts = tokens[index], {}, "", nil
  local element =
    { name = documents.string(tokens[index + 1], strings), line = start.number, attributes = attributes, text = "" }
  index = index + 2
  for _ = 1, start.size do
    attributes[documents.string(tokens[index], strings)] = documents.string(tokens[index + 1], strings)
    index = index + 2
  end
  while tokens[index].kind ~= types.TOKEN_END do
    if tokens[index].kind ~= types.TOKEN_STRING then
      element[#element + 1], index = build(tokens, index, strings)
    elseif text == "" then
      text, index = documents.string(tokens[index], strings), index + 1
    else
      texts = texts or { text }
      texts[#texts + 1], index = documents.string(tokens[index], strings), index + 1
    end
  end
  element.text = texts and table.concat(texts) or text
  return element, index + 1
end

---The root element of a document.
---@param text string
---@param path string For messages, which are `path:line: cause`.
---@return brasa.Element
function xml.parse(text, path)
  return documents.read(host.parse_xml, text, path, function(tokens, strings) return (build(tokens, 0, strings)) end)
end

return xml
