-- The names of keys, buttons and halves of axes, and of chords of them.

local host = require("brasa.host.input")
local mistake = require("brasa.mistake")
local types = require("brasa.host.types")

---@class brasa.controls
local controls = {
  MOUSE = types.CONTROL_MOUSE,
  WHEEL = types.CONTROL_MOUSE + 5,
  ---"ctrl", "shift", "alt" and "gui", each of which is down while its key on either side is.
  MODIFIER = types.CONTROL_MOUSE + 9,
  LEFT_CTRL = 224,
  PAD = types.CONTROL_PAD_BUTTON,
  AXIS = types.CONTROL_PAD_AXIS,
  COUNT = types.CONTROL_COUNT,
  ---The code of each stick's first direction.
  STICKS = { left = types.CONTROL_PAD_AXIS, right = types.CONTROL_PAD_AXIS + 4 },
}

local GROUPS = {
  { controls.MOUSE, "mouse:", "left middle right back forward" },
  { controls.WHEEL, "wheel:", "left right up down" },
  { controls.MODIFIER, "", "ctrl shift alt gui" },
  { controls.PAD, "pad:", "a b x y back guide start left_stick right_stick left_shoulder right_shoulder" },
  { controls.PAD + 11, "pad:", "up down left right share paddle1 paddle2 paddle3 paddle4 touchpad" },
  { controls.AXIS, "pad:left_stick_", "left right up down" },
  { controls.AXIS + 4, "pad:right_stick_", "left right up down" },
  { controls.AXIS + 9, "pad:", "left_trigger" },
  { controls.AXIS + 11, "pad:", "right_trigger" },
}

local PAD_WORDS = { shoulder = "B", trigger = "T", stick = "S" }

---@type table<string, integer>, table<integer, string>
local codes, names = {}, {}

local function add(name, code)
  if name ~= "" and not codes[name] then
    codes[name], names[code] = code, names[code] or name
  end
end

---Every control's code, by name.
---@return table<string, integer>
function controls.codes()
  if codes.a then return codes end
  for code = 1, controls.MOUSE - 1 do
    add(host.key_name(code):lower():gsub("%+", "plus"):gsub(" ", "_"), code)
  end
  add("enter", codes["return"])
  for _, group in ipairs(GROUPS) do
    local code = group[1]
    for word in group[3]:gmatch("%S+") do
      add(group[2] .. word, code)
      code = code + 1
    end
  end
  return codes
end

---@param code integer
---@return string?
function controls.name(code) return controls.codes() and names[code] end

---The codes of the controls in a name such as "w" or "ctrl+s".
---@param name any
---@return integer[]? codes
---@return any unknown The part that names no control.
function controls.parse(name)
  if type(name) ~= "string" then return nil, name end
  local chord = {}
  for part in (name .. "+"):gmatch("([^+]*)%+") do
    if not controls.codes()[part] then return nil, part end
    table.insert(chord, codes[part])
  end
  return chord
end

---The same as `parse`, but an unknown name is an error.
---@param name any
---@return integer[]
function controls.chord(name)
  local chord, unknown = controls.parse(name)
  return chord or mistake.unknown("key or button", unknown, controls.codes()) or {}
end

---@param code integer
---@return string
local function label_of(code)
  local printed = code < controls.MOUSE and host.key_label(code) or ""
  if printed ~= "" then return printed == "Return" and "Enter" or printed end
  local name = assert(controls.name(code))
  local side, part, direction = name:match("^pad:([lr])%l+_(%l+)_?(%l*)$")
  if side then return side:upper() .. PAD_WORDS[part] .. (direction ~= "" and " " .. direction or "") end
  if code >= controls.PAD + 11 and code <= controls.PAD + 14 then return "D-pad " .. name:sub(5) end
  return (name:gsub("^pad:", ""):gsub("[:_]", " "):gsub("^%l", string.upper))
end

---A control or chord as a player knows it. A key has the label that the player's layout gives it.
---@param name string
---@return string
function controls.label(name)
  local labels = {}
  for index, code in ipairs(controls.chord(name)) do
    labels[index] = label_of(code)
  end
  return table.concat(labels, "+")
end

---Whether a control or chord needs a gamepad.
---@param name string
---@return boolean
function controls.is_on_pad(name) return name:find("pad:", 1, true) ~= nil end

return controls
