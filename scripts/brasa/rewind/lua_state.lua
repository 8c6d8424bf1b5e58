-- Copies every table and upvalue that the game and the engine can reach, and puts their contents back in place. The
-- tools are left out, and so are the modules that only mirror what the host keeps of files and devices.

local checkpoint = require("brasa.reload.checkpoint")
local embedded = require("brasa.embedded")
local heap = require("brasa.reload.heap")
local modules = require("brasa.modules")
local types = require("brasa.host.types")

---@class brasa.rewind.lua_state
local lua_state = {}

---Modules after "brasa.", each with those under it.
local LEFT_OUT = [[
  app command_line commands course failures guard notices pack packed replay rewind runner supervisor test tools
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

---By chunk name, whether its functions' upvalues are left out.
local by_source = setmetatable({}, {
  __index = function(known, source)
    local path = source:match("^@(brasa/.*)%.lua$")
    known[source] = source == "=[C]" or path ~= nil and is_left_out((path:gsub("/init$", ""):gsub("/", ".")))
    return known[source]
  end,
})

local function leaves_out(source) return by_source[source] end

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

---@class brasa.LuaState
---@field checkpoint brasa.Checkpoint
---@field weak table<table, table> Each weak table's copy, which is as weak.
---@field size integer About how many bytes it takes.

---Holding a weak table's contents would keep them alive for the next copy to hold, and so for ever.
---@param weak table<table, table>
---@return fun(object: table): table?
local function divert_weak_tables(weak)
  return function(object)
    local class = debug.getmetatable(object)
    local mode = class and rawget(class, "__mode")
    if type(mode) ~= "string" then return nil end
    local copy, strong, keys, values = setmetatable({}, { __mode = mode }), {}, mode:find("k"), mode:find("v")
    for key, value in next, object do
      copy[key] = value
      if not keys then strong[#strong + 1] = key end
      if not values then strong[#strong + 1] = value end
    end
    weak[object] = copy
    return strong
  end
end

---@return brasa.LuaState
function lua_state.take()
  if not kept_modules then load_engine() end
  local weak, roots = {}, { _G }
  local copy = checkpoint.of_everything(leaves_out, divert_weak_tables(weak))
  for name, value in next, package.loaded do
    if assert(kept_modules)[name] then
      roots[#roots + 1] = value
    elseif type(value) == "table" and value ~= _G and not modules.by_name[name] then
      copy:leave_out(value)
    end
  end
  for _, class in next, types.classes do
    copy:leave_out(class)
  end
  copy:leave_out(package.loaded)
  copy:add(roots)
  local state = { checkpoint = copy, weak = weak, size = copy:close() }
  heap.hidden[state] = true
  return state
end

---@param state brasa.LuaState
function lua_state.restore(state)
  for name in next, modules.by_name do
    package.loaded[name] = nil
  end
  state.checkpoint:restore()
  for object, copy in next, state.weak do
    for key in next, object do
      rawset(object, key, copy[key])
    end
    for key, value in next, copy do
      rawset(object, key, value)
    end
  end
  for name, file in next, modules.by_name do
    package.loaded[name] = file.value
  end
end

return lua_state
