-- The real paths that the test kit works with.

local mistake = require("brasa.mistake")

---@class brasa.test.places
local places = {}

---The real path of one that is given from the folder of the spec that is calling.
---@param name string
---@return string
function places.beside_spec(name)
  local path = require("pl.path")
  return path.abspath(name, path.dirname(path.abspath(mistake.place():match("^(.*):%d+: $") or "")))
end

---Makes an empty temporary folder.
---@return string
function places.new_folder()
  local folder = os.tmpname()
  os.remove(folder)
  assert(require("pl.path").mkdir(folder))
  return folder
end

---Removes a file, or a folder with all that it holds. Penlight's `rmtree` would also empty the folders that links lead to.
---@param path string
function places.remove(path)
  if require("lfs").symlinkattributes(path, "mode") == "directory" then
    for name in require("lfs").dir(path) do
      if name ~= "." and name ~= ".." then places.remove(path .. "/" .. name) end
    end
  end
  os.remove(path)
end

return places
