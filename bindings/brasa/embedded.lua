-- The engine's own modules and assets, which are built into the binary.

local host = require("brasa.host.embedded")

---@class brasa.embedded
local embedded = {}

---The paths that start with `prefix`, in alphabetical order.
---@param prefix string
---@return string[]
function embedded.files(prefix)
  local paths = {}
  for index = 0, math.huge do
    local path = host.name(index)
    if not path then break end
    if path:sub(1, #prefix) == prefix then table.insert(paths, path) end
  end
  return paths
end

---The names of the modules anywhere under `parent`, such as "brasa.plugins", in alphabetical order.
---@param parent string
---@return string[]
function embedded.modules(parent)
  local names = embedded.files(parent:gsub("%.", "/") .. "/")
  for index, path in ipairs(names) do
    names[index] = path:gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", ".")
  end
  return names
end

return embedded
