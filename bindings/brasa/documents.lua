-- What reading JSON and reading XML share.

local core = require("brasa.host.core")
local host = require("brasa.host.documents")

---@class brasa.documents
local documents = {}

---Parses `text` and returns what `build` makes of its tokens. A mistake in it is the error `path:line: cause`.
---@param parse fun(text: string): table<integer, brasa.Token>
---@param text string
---@param path string
---@param build fun(tokens: table<integer, brasa.Token>, strings: string): any
---@return any
function documents.read(parse, text, path, build)
  if text == "" then error(path .. ":1: it is empty", 0) end
  local ok, tokens = pcall(parse, text)
  local value = ok and build(tokens, host.strings())
  host.release()
  if not ok then error(("%s:%s"):format(path, core.error()), 0) end
  return value
end

---The text of a string token.
---@param token brasa.Token
---@param strings string
---@return string
function documents.string(token, strings) return (strings:sub(token.number + 1, token.number + token.size)) end

return documents
