-- The engine's own scripts, when the binary runs in a window from the checkout that it was built in. They start from
-- the embedded copies, and each is reloaded from the checkout when it is saved.

local embedded = require("brasa.host.embedded")
local host_files = require("brasa.host.files")
local loading = require("brasa.loading")
local modules = require("brasa.modules")
local watch = require("brasa.host.watch")
local window = require("brasa.host.window")

---@class brasa.reload.checkout
local checkout = {}

local FOLDER = host_files.binary_folder() .. "../scripts/"

---@type table<string, brasa.File> By path, such as "brasa/loop.lua".
local scripts = {}

---@type table<string, string> The sources of the scripts that were loaded from the checkout.
local sources = {}

local searching = false

---@param path string
---@return string?
local function read(path)
  local stream = io.open(FOLDER .. path, "rb")
  if not stream then return nil end
  local source = stream:read("*a")
  stream:close()
  return source
end

-- Once a script has been saved, those that load later come from the checkout too.
local function search(name)
  for _, ending in ipairs(name:find("^brasa%.") and { ".lua", "/init.lua" } or {}) do
    local path = name:gsub("%.", "/") .. ending
    local source = read(path)
    if source then
      sources[path] = source
      watch.real_file(FOLDER .. path)
      return assert(modules.compile(path, source))
    end
  end
end

---Starts to watch the scripts, until the game ends.
function checkout.watch()
  if window.is_headless() or not read("brasa/app.lua") then return end
  for index = 0, math.huge do
    local path = embedded.name(index)
    if not path then return end
    if path:find("^brasa/.*%.lua$") and not path:find("^brasa/host/") then watch.real_file(FOLDER .. path) end
  end
end

---A saved script of the engine, if it is loaded, and its new source.
---@param real_path string
---@return brasa.File?
---@return string?
function checkout.read(real_path)
  local path = real_path:sub(#FOLDER + 1)
  local name = path:gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", ".")
  if not searching then table.insert(package.loaders, 2, search) end
  searching = true
  if package.loaded[name] == nil then return nil end
  scripts[path] = scripts[path]
    or {
      path = path,
      names = { name },
      order = 0,
      source = sources[path] or embedded.read(path),
      run = loading.new_run(path, false),
      value = package.loaded[name],
      uses = {},
    }
  return scripts[path], read(path)
end

return checkout
