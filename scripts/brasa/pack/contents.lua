-- Which of a game's files are shipped.

local files = require("brasa.files")
local modules = require("brasa.modules")

---@class brasa.pack.contents
local contents = {}

---Specs, dotfiles, editors' backups, and the project files of editors whose exports the game uses.
local LEFT_OUT = {
  "^%.",
  "_spec%.lua$",
  "~$",
  "^#.*#$",
  "%.sw[a-p]$",
  "%.bak$",
  "%.replay$",
  "%.orig$",
  "%.tmp$",
  "^thumbs%.db$",
  "^desktop%.ini$",
}
for ending in ("aseprite ase psd xcf kra blend tiled%-session code%-workspace sublime%-%a+"):gmatch("%S+") do
  table.insert(LEFT_OUT, "%." .. ending .. "$")
end

local DEPTH_LIMIT = 32

local function is_shipped(folder, name)
  for _, pattern in ipairs(LEFT_OUT) do
    if name:lower():gsub("/$", ""):find(pattern) then return false end
  end
  return not (folder == "" and name:lower() == "spec/")
end

---Whether a file is an earlier pack, which begins as the running binary does and ends in an archive.
local function is_pack(path)
  local real = files.root() .. "/" .. path
  local file = io.open(real, "rb")
  local start = file and file:read(4)
  if file then file:close() end
  return start == "\127ELF" and require("brasa.host.files").is_archive(real)
end

local function gather(paths, folder, depth)
  if depth > DEPTH_LIMIT then
    error(("%s: folders are nested more than %d deep; does a link lead in a circle?"):format(folder, DEPTH_LIMIT), 0)
  end
  local names = files.list(folder)
  for _, name in ipairs(depth > 0 and names or {}) do
    if name == "game" and is_pack(folder .. name) then return end -- what --folder made
  end
  for _, name in ipairs(names) do
    local path = folder .. name
    if is_shipped(folder, name) and name:find("/$") then
      gather(paths, path, depth + 1)
    elseif is_shipped(folder, name) and not is_pack(path) then
      table.insert(paths, path)
    end
  end
end

---The paths of the mounted game's files that a player needs. A script that does not compile is an error.
---@return string[]
function contents.list()
  local paths = {}
  gather(paths, "", 0)
  for _, path in ipairs(paths) do
    local problem = path:lower():find("%.lua$") and select(2, modules.compile(path, files.read(path)))
    if problem then error(problem, 0) end
  end
  return paths
end

return contents
