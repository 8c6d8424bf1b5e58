-- What keys, typing and gamepads do to a context's widgets.

local actions = require("brasa.input.actions")
local context = require("brasa.ui.context")
local controls = require("brasa.input.controls")
local feed = require("brasa.input.feed")
local focus = require("brasa.ui.focus")
local kinds = require("brasa.ui.kinds")
local state = require("brasa.input.state")
local utf8 = require("brasa.input.utf8")

jit.off(true, true) -- this runs once a tick or an event, so compiling it would only make frames uneven

---@class brasa.keys
local keys = {}

local IS, CTRL, SHIFT, ALT, GUI = feed.HAPPENINGS, 1, 2, 4, 8
local FIRST_REPEAT, NEXT_REPEAT = 0.4, 0.07

---@param lists table<string, string>
---@return table<integer, string>
local function by_code(lists)
  local meanings = {}
  for meaning, names in pairs(lists) do
    for name in names:gmatch("%S+") do
      meanings[controls.chord(name)[1]] = meaning
    end
  end
  return meanings
end

local MEANINGS = by_code {
  left = "left a pad:left pad:left_stick_left",
  right = "right d pad:right pad:left_stick_right",
  up = "up w pad:up pad:left_stick_up",
  down = "down s pad:down pad:left_stick_down",
  accept = "return keypad_enter space pad:a",
  back = "escape pad:b",
  tab = "tab",
}

local EDITS = by_code {
  left = "left",
  right = "right",
  home = "home",
  ["end"] = "end",
  backspace = "backspace",
  delete = "delete",
  submit = "return keypad_enter",
}

---The keys that a text field leaves to the menu and the game.
local PASSING = by_code { passes = "up down tab escape f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12" }
local SHORTCUTS = { [("a"):byte()] = "select_all", [("c"):byte()] = "copy", [("x"):byte()] = "cut" }

---The text field that has the focus.
---@param self brasa.UiContext
---@return brasa.Widget?
function keys.field(self) return self.focus and self.focus.kind == kinds.text_field and self.focus or nil end

---@param self brasa.UiContext
---@param widget brasa.Widget
function keys.activate(self, widget)
  if not widget.kind.is_control or widget.kind == kinds.slider then return end
  self.flashing, self.flash_until = widget, self.time + 0.1
  context.send(self, widget, "activate")
  focus.announce(self, "activate", widget)
end

---@param self brasa.UiContext
---@param slot integer
---@param meaning string
---@param held integer The modifiers.
local function press(self, slot, meaning, held)
  local field = keys.field(self)
  if self.spelling and (meaning == "accept" or meaning == "back") then
    self.spelling = false
    return context.send(self, assert(field), meaning == "accept" and "submit" or "end", {})
  end
  if meaning == "back" then self.back = true end
  if meaning == "back" or not self.navigates or bit.band(held, ALT) ~= 0 then return end
  self.shows_focus, self.blurred = true, false
  if meaning == "tab" then
    focus.cycle(self, bit.band(held, SHIFT) ~= 0 and -1 or 1)
  elseif meaning ~= "accept" then
    self.held_slot, self.held_direction, self.repeat_at = slot, meaning, self.time + FIRST_REPEAT
    focus.push(self, meaning)
  elseif field then
    self.spelling = true
    context.send(self, field, "spell", "start")
  elseif self.focus then
    keys.activate(self, self.focus)
  end
end

---@param self brasa.UiContext
---@param field brasa.Widget
local function edit(self, field, code, letter, held)
  local commands = bit.band(held, CTRL + GUI) ~= 0 and bit.band(held, ALT) == 0
  local what = commands and SHORTCUTS[letter] or EDITS[code]
  if not what then return end
  context.send(self, field, what, { by_word = bit.band(held, CTRL + ALT) ~= 0, extends = bit.band(held, SHIFT) ~= 0 })
end

---@param self brasa.UiContext
---@param field brasa.Widget
local function type_character(self, field, code)
  local last = self.mail[#self.mail]
  if last and last.what == "type" and last.widget == field then return table.insert(last.value, code) end
  context.send(self, field, "type", { code })
end

---@param self brasa.UiContext
---@return boolean? taken
local function handle_key(self, code, stage, letter, held)
  local field = keys.field(self)
  if stage == 0 then
    if self.held_slot == code then self.held_slot = nil end
    return false
  end
  -- An input method that is composing works the keys itself.
  if field and (self.composition or "") ~= "" then return true end
  if field and not PASSING[code] then
    self.spelling = false
    edit(self, field, code, letter, held)
    return true
  end
  if MEANINGS[code] and (stage == 1 or MEANINGS[code] == "tab") then press(self, code, MEANINGS[code], held) end
end

---@param self brasa.UiContext
local function handle_pad(self, code, pad, value)
  local slot = pad * controls.COUNT + code
  if self.held_slot == slot and value < 0.4 then self.held_slot = nil end
  local is_fresh = value >= 0.5 and (code < controls.AXIS or not actions.state.down[slot])
  if is_fresh and MEANINGS[code] then press(self, slot, MEANINGS[code], 0) end
end

---@param self brasa.UiContext
---@return boolean? taken Whether the game is not to see it.
function keys.handle(self, happening, code, device, x, y, modifiers)
  if happening == IS.key then return handle_key(self, code, x, y, state.either_side(modifiers)) end
  if happening == IS.pad then return handle_pad(self, code, device, x) end
  if happening == IS.keys_lost or happening == IS.pad_removed then self.held_slot = nil end
  local field = keys.field(self)
  if happening == IS.composition then
    local before = self.composition or ""
    self.composition = code == 0 and "" or before .. utf8.encode(code)
    if field and self.composition ~= before then context.send(self, field, "compose", self.composition) end
  elseif happening == IS.text and field then
    type_character(self, field, code)
    return true
  end
end

---Repeats a direction that is held.
---@param self brasa.UiContext
function keys.update(self)
  if not self.held_slot or self.time < self.repeat_at - 1e-9 then return end
  self.repeat_at = self.time + NEXT_REPEAT
  focus.push(self, self.held_direction, true)
end

return keys
