-- Applies saved files to the running game. docs/reload.md states the rules.

local files = require("brasa.files")
local modules = require("brasa.modules")

---@class brasa.reload
local reload = {}

local function saved_sources(paths)
  local sources, seen = {}, {}
  for _, path in ipairs(paths) do
    local file = modules.by_path[files.resolve(path) or false]
    if file and not seen[file] then
      seen[file] = true
      -- A file that has just gone is about to be written again, or keeps its code.
      local readable, source = pcall(files.read, file.path)
      if readable and source ~= file.source then table.insert(sources, { file = file, source = source }) end
    end
  end
  return sources
end

---Reloads those of the scripts that the game has loaded and that have changed: all of them, or none.
---@param paths string[] Relative to the game's folder.
---@return boolean ok
---@return string? message A `file:line: text` for the failure, or one for each body that could not be replaced.
function reload.apply(paths)
  local sources = saved_sources(paths)
  if #sources == 0 then return true end
  return require("brasa.reload.transaction").run(sources)
end

return reload
