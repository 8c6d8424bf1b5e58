-- Finds what each element of a saved file was before: by its name, else by being unchanged, else by its order.

local sorted_keys = require("brasa.sorted_keys")

---@class brasa.declared.matching
local matching = {}

local function spell(value, words)
  if type(value) ~= "table" then
    words[#words + 1] = type(value) == "number" and ("%.17g"):format(value) or ("%q"):format(tostring(value))
    return words
  end
  local named = {}
  for key in pairs(value) do
    named[key] = type(key) == "string" or nil
  end
  words[#words + 1] = "{"
  for index = 1, #value do
    spell(value[index], words)
  end
  for _, key in ipairs(sorted_keys(named)) do
    spell(value[key], spell(key, words))
  end
  words[#words + 1] = "}"
  return words
end

local function spell_element(element, words, deep)
  spell(element.attributes or {}, spell(element.name, words))
  if not deep then return words end
  spell(((element.text or ""):match("%S.*") or ""):match("^.*%S") or "", words)
  for _, child in ipairs(element.children or {}) do
    spell_element(child, words, true)
  end
  words[#words + 1] = ";"
  return words
end

---A text that is the same for two nodes only if their elements say the same.
---@param node brasa.Node
---@return string
function matching.signature(node)
  return node.signature or table.concat(spell_element(node.element, {}, node.build ~= nil), " ")
end

---@type (fun(node: brasa.Node): string?)[]
local KEYS = {
  function(node) return node.name and node.element.name .. " " .. node.name end,
  matching.signature,
  function(node) return not node.build and node.element.name or nil end,
}

---Sets the `old` of each node under `new` that has one under `old`.
---@param new brasa.Node
---@param old brasa.Node
function matching.pair(new, old)
  local taken = {}
  for _, key_of in ipairs(KEYS) do
    local waiting = {}
    for index = #old.children, 1, -1 do
      local node = old.children[index]
      local key = not taken[node] and key_of(node)
      if key then
        waiting[key] = waiting[key] or {}
        table.insert(waiting[key], node)
      end
    end
    for _, node in ipairs(new.children) do
      local alike = not node.old and waiting[key_of(node) or false]
      local other = alike and alike[#alike]
      if other and not (other.name and node.name and other.name ~= node.name) then
        node.old, taken[other], alike[#alike] = other, true, nil
        matching.pair(node, other)
      end
    end
  end
end

return matching
