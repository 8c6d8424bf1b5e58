-- A file that a top level reads with brasa.files counts as part of that script: saving it reloads the script, whose last
-- version then reads what the file held before.

local assets = require("brasa.assets")
local files = require("brasa.files")
local loading = require("brasa.loading")
local modules = require("brasa.modules")
local watch = require("brasa.host.watch")

---@class brasa.reload.data
local data = {}

---@class brasa.Run
---@field reads? table<string, string> What its top level read, by path.
---@field earlier_reads? table<string, string> What it is to be given in place of what the files hold now.

local function on_read(path, bytes)
  local run = loading.run()
  if not run or assets.is_loading() or path:lower():find("%.lua$") then return bytes end
  watch.file(path)
  run.reads = run.reads or {}
  run.reads[path] = run.earlier_reads and run.earlier_reads[path] or bytes
  return run.reads[path]
end
rawset(files, "on_read", on_read)

---The paths of the scripts whose top levels read this file.
---@param path string
---@return string[]
function data.readers(path)
  local paths, real = {}, files.resolve(path)
  for _, file in ipairs(modules.files) do
    if real and file.run.reads and file.run.reads[real] then table.insert(paths, file.path) end
  end
  return paths
end

---Whether a file that the script's top level read now holds something else.
---@param file brasa.File
---@return boolean
function data.is_outdated(file)
  for path, before in pairs(file.run.reads or {}) do
    local readable, now = pcall(files.read, path)
    if readable and now ~= before then return true end
  end
  return false
end

return data
