-- Runs and completes the Lua that is typed into the tools.

local brasa = require("brasa")
local stages = require("brasa.scenes.stages")
local values = require("brasa.tools.values")

---@class brasa.tools.evaluator
---@field names table<string, any> What the tools add to the names below, such as `it`.
local evaluator = { names = {} }

---Typed code sees the game's globals, then `brasa`, `scene`, and brasa's modules by their own names.
local environment = setmetatable({}, {
  __index = function(_, name)
    local value = evaluator.names[name]
    if value == nil then value = rawget(_G, name) end
    if value ~= nil then return value end
    if name == "scene" then return stages.top and stages.top.scene end
    return name == "brasa" and brasa or type(brasa[name]) == "table" and brasa[name] or nil
  end,
  __newindex = _G,
})

local function pack(ok, ...) return ok, ok and { n = select("#", ...), ... } or tostring((...)) end

---Runs an expression or a statement.
---@param text string
---@return boolean ok
---@return any results_or_message The results have their count in `n`.
function evaluator.run(text)
  local chunk, problem = load("return " .. text, "=console", "t", environment)
  if not chunk then
    chunk, problem = load(text, "=console", "t", environment)
  end
  if not chunk then return false, problem end
  return pack(pcall(chunk))
end

local function look_up(path)
  local value = environment
  for name in path:gmatch("[%w_]+") do
    value = value[name]
  end
  return value
end

---@param path string Such as `scene.camera.`, or empty.
---@return any[]
local function names_under(path)
  if path == "" then
    local names = { "brasa", "scene", unpack(values.keys(_G)) }
    for _, source in ipairs { evaluator.names, brasa } do
      for name, value in pairs(source) do
        if type(value) == "table" or source ~= brasa then table.insert(names, name) end
      end
    end
    table.sort(names, function(first, second) return tostring(first) < tostring(second) end)
    return names
  end
  local found, value = pcall(look_up, path)
  return found and type(value) == "table" and values.keys(value, true) or {}
end

---Completes the name at the end of `text` as far as all that fit agree.
---@param text string
---@return string completed
---@return string[] candidates
function evaluator.complete(text)
  local path, start = text:match("[%w_.:]*$"):match("^(.-)([%w_]*)$")
  local candidates, shared = {}, nil
  for _, name in ipairs(names_under(path)) do
    if type(name) == "string" and name:sub(1, #start) == start and name ~= candidates[#candidates] then
      table.insert(candidates, name)
      shared = shared or name
      while name:sub(1, #shared) ~= shared do
        shared = shared:sub(1, -2)
      end
    end
  end
  return text .. (shared or start):sub(#start + 1), candidates
end

return evaluator
