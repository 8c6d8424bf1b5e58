-- The engine's own modules, which are built into the binary.

local host = require("brasa.host.embedded")

---@class brasa.embedded
local embedded = {}

---The names of the modules anywhere under `parent`, such as "brasa.plugins", in alphabetical order.
---@param parent string
---@return string[]
function embedded.modules(parent)
  local prefix, names, index = parent:gsub("%.", "/") .. "/", {}, 0
  local path = host.name(index)
  while path do
    if path:sub(1, #prefix) == prefix and path:find("%.lua$") then
      table.insert(names, (path:gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", ".")))
    end
    index = index + 1
    path = host.name(index)
  end
  return names
end

return embedded
