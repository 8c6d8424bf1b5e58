-- Guesses at what a game meant, for mistakes that Lua alone describes badly or not at all.

---@type table<string, function> LuaLS knows only some of it.
local jit_util = require("jit.util")
local mistake = require("brasa.mistake")
local notices = require("brasa.notices")

---@class brasa.hints
local hints = {}

---@return table<string, boolean>
local function api_names()
  local brasa, names = require("brasa"), {}
  for key, module in pairs(brasa) do -- those of its modules that the game has used
    for name, value in pairs(type(module) == "table" and module or { [key] = module }) do
      names[name] = names[name] or type(value) == "function" or nil
    end
  end
  return names
end

---Adds the engine's nearest name to Lua's message about calling one that does not exist.
---@param message string
---@return string
function hints.for_call(message)
  local name = message:match("attempt to call %a+ '([%w_]+)' %(a nil value%)$")
  local names = name and api_names()
  if not names or names[name] then return message end
  local nearest, edits = mistake.nearest(name, names)
  for length = 4, edits * 3 > #name and #name or 0 do
    if names[name:sub(1, length)] then
      nearest, edits = name:sub(1, length), 0
    end
  end
  return edits * 3 <= #name and ("%s; did you mean '%s'?"):format(message, nearest) or message
end

---The `file:line: ` of the function that was last compiled as calling itself. When the stack runs out inside compiled code,
---that is all that is left to go by.
---@return string
function hints.recursion()
  local place = ""
  for trace = 1, math.huge do
    local about = jit_util.traceinfo(trace)
    if not about then break end
    for index = 1, about.linktype == "up-recursion" and about.nk or 0 do
      local constant = jit_util.tracek(trace, -index)
      local found = (type(constant) == "function" or type(constant) == "proto") and jit_util.funcinfo(constant) or {}
      local path = found.source and found.source:match("^@(.*)")
      if path and not path:find("^brasa/") then place = ("%s:%d: "):format(path, found.linedefined) end
    end
  end
  return place
end

---A short name has too many near neighbours that are words of their own, and so has a name with a letter added.
local function is_slip(name, meant)
  if name:lower() == meant then return true end
  if #meant <= 5 or math.abs(#name - #meant) > 1 or name:sub(1, 1) ~= meant:sub(1, 1) or name:find(meant, 1, true) then
    return false
  end
  return select(2, mistake.nearest(name, { meant })) == 1
end

---Says so if a definition has a name that is one slip away from one of the engine's, which it then lacks. Nothing else would
---show that a callback is never called.
---@param definition table
---@param known string[]
---@param what string Such as "main.lua:3: the kind 'hero'".
function hints.check_definition(definition, known, what)
  local slips = {}
  for name in pairs(definition) do
    for _, meant in ipairs(type(name) == "string" and known or {}) do
      if definition[meant] == nil and is_slip(name, meant) then
        table.insert(
          slips,
          ("%s has '%s', which the engine does not use; did you mean '%s'?"):format(what, name, meant)
        )
      end
    end
  end
  table.sort(slips)
  notices.set(what:match("the .*"), slips[1])
end

return hints
