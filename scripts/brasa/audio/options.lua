-- Checks the options of effects and tracks.

local mistake = require("brasa.mistake")

---A sound that a definition names: its path, or `{ path = ... }` with the options to play it with.
---@alias brasa.Cue string|table

---@class brasa.audio.options
local options = {}

local NONE = {}

---The type of each option: those that effects and music share, and their own.
---@param own table<string, type>
---@return table<string, type>
local function with_shared(own)
  own.volume, own.pitch, own.loop, own.start, own.fade = "number", "number", "boolean", "number", "number"
  return own
end

options.OF_EFFECTS =
  with_shared { pan = "number", priority = "number", limit = "number", at = "table", near = "number", far = "number" }
options.OF_MUSIC = with_shared { loop_start = "number", loop_end = "number" }

---@param given any
---@param kinds table<string, type>
---@return table
function options.check(given, kinds)
  if given == nil then return NONE end
  mistake.expect("options", "table", given)
  for name, value in pairs(given) do
    local kind = type(value)
    if kind ~= kinds[name] or (kind == "number" and value - value ~= 0) then
      mistake.check_keys("option", given, kinds)
      mistake.expect(("option '%s'"):format(name), kinds[name], value)
    end
  end
  return given
end

---@param what string What a message calls the cue.
---@param cue brasa.Cue
---@return string path
---@return table options A new table.
function options.of_cue(what, cue)
  local rest = {}
  for name, value in pairs(type(cue) == "table" and cue or { path = cue }) do
    rest[name] = value
  end
  local path = rest.path
  rest.path = nil
  mistake.expect("path in " .. what, "string", path)
  return path, rest
end

return options
