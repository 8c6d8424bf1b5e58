-- Copies every table and upvalue that the game and the engine can reach, and puts their contents back in place. The
-- tools are left out, and so are the modules that only mirror what the host keeps of files and devices.

local checkpoint = require("brasa.reload.checkpoint")
local embedded = require("brasa.embedded")
local modules = require("brasa.modules")
local types = require("brasa.host.types")

---@class brasa.rewind.lua_state
local lua_state = {}

---Modules after "brasa.", each with those under it.
local LEFT_OUT = [[
  app collector command_line commands course failures guard notices pack packed replay rewind runner supervisor test tools
  input.feed input.tools input.typing map.viewer plugins.sprite_viewer sprites.viewer ui.tools
  reload.bytecode reload.checkout reload.checkpoint reload.heap reload.slots
  boundary canvases color compiler embedded host images meshes mistake save.format shaders text
]]

---@type table<string, boolean>
local left_out = { ["brasa.reload"] = true }
for name in LEFT_OUT:gmatch("%S+") do
  left_out["brasa." .. name .. "."] = true
end

---@param name string
---@return boolean
local function is_left_out(name)
  local prefix = ""
  for part in name:gmatch("[^.]+") do
    prefix = prefix .. part .. "."
    if left_out[prefix] then return true end
  end
  return left_out[name] == true
end

local left_out_chunks = checkpoint.chunks(function(source)
  local path = source:match("^@(brasa/.*)%.lua$")
  return path ~= nil and is_left_out((path:gsub("/init$", ""):gsub("/", ".")))
end)

---The engine's modules that hold state.
---@type table<string, boolean>?
local kept_modules

---A module that was loaded after a copy would be missing from it, with what it registered as it loaded.
local function load_engine()
  kept_modules = {}
  for _, name in ipairs(embedded.modules("brasa")) do
    kept_modules[name] = not is_left_out(name) or nil
    if kept_modules[name] then require(name) end
  end
  for _, name in ipairs { "brasa.shaders", "brasa.text.bitmaps" } do -- they define types of asset
    require(name)
  end
end

---How many objects the last copy met. The next is likely to meet as many.
local objects = 0

---@return brasa.Checkpoint
---@return integer size About how many bytes it takes.
function lua_state.take()
  if not kept_modules then load_engine() end
  local taken, roots = checkpoint.new(left_out_chunks, nil, objects), { _G }
  for name, value in next, package.loaded do
    if assert(kept_modules)[name] then
      roots[#roots + 1] = value
    elseif type(value) == "table" and value ~= _G and not modules.by_name[name] then
      taken.copy:leave_out(value)
    end
  end
  for _, class in next, types.classes do
    taken.copy:leave_out(class)
  end
  taken.copy:leave_out(package.loaded)
  taken:deepen()
  taken:add(roots)
  local size, met = taken.copy:close()
  objects = math.floor(met * 1.05)
  return taken, size
end

---@param taken brasa.Checkpoint
function lua_state.restore(taken)
  for name in next, modules.by_name do
    package.loaded[name] = nil
  end
  taken:restore()
  for name, file in next, modules.by_name do
    package.loaded[name] = file.value
  end
end

return lua_state
