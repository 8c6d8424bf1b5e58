-- Calls whose effect outlasts the scene that made them, such as `input.bind`. Resuming skips the scenes that led to the
-- saved one, so it makes these calls again.

local loading = require("brasa.loading")

---@class brasa.LastingCall
---@field name string Its key in the file, so it must never change.
---@field subject string A later call with the same name and subject replaces it.
---@field arguments any[]

---@class brasa.save.lasting_calls
---@field functions table<string, function> By name. Each feature adds its own.
---@field made brasa.LastingCall[] Oldest first.
local lasting_calls = { functions = {}, made = {} }

---A top level's calls are left out, since it runs at every start.
---@param name string
---@param subject string
function lasting_calls.note(name, subject, ...)
  if loading.file() then return end
  local made = lasting_calls.made
  for index = #made, 1, -1 do
    if made[index].name == name and made[index].subject == subject then table.remove(made, index) end
  end
  made[#made + 1] = { name = name, subject = subject, arguments = loading.copy { ... } }
end

---@param calls brasa.LastingCall[]
function lasting_calls.make_again(calls)
  for _, call in ipairs(calls) do
    lasting_calls.functions[call.name](unpack(call.arguments))
  end
end

function lasting_calls.reset() lasting_calls.made = {} end

return lasting_calls
