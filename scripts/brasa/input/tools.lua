-- Input as the engine's tools see it: frame by frame, whether or not ticks run, and apart from the game's. Requiring
-- this module adds the system "tool_input" to the group "tools"; a tool's own system says `after = "tool_input"`.
--
--   tools.reserve("alt+d")                  -- once: the game never sees this press
--   if tools.pressed("alt+d") then open = not open end
--   if open then
--     tools.capture("all")                  -- on each frame for which the game is to see no input
--     if tools.repeated("up") then recall() end
--   end
--
-- A capture lasts until the next frame's tools have run, so a tool that closes or fails cannot leave one behind. When
-- it starts, the game sees everything that was down let go, and a key that is still down when it ends stays up.

local controls = require("brasa.input.controls")
local feed = require("brasa.input.feed")
local mistake = require("brasa.mistake")
local schedule = require("brasa.schedule")
local state = require("brasa.input.state")
local typing = require("brasa.input.typing")

---@class brasa.input_tools
---@field events brasa.InputEvents This frame's.
---@field first_modifiers integer The modifiers before those.
---@field frame integer Counts the frames.
local tools = { events = { size = 0 }, first_modifiers = 0, frame = 0 }

local IS, CAPTURES = feed.HAPPENINGS, { keys = feed.KEYS, pointer = feed.POINTERS, all = feed.KEYS + feed.POINTERS }

local seen = state.new()

---A stroke is a control's code times 16, plus the modifiers that are down with it.
---@type table<string, integer>
local strokes = {}

---By stroke, the frame of its last press, and of its last press or repeat.
---@type table<integer, integer>, table<integer, integer>
local pressed_in, repeated_in = {}, {}

---@type table<integer, boolean>
local reserved = {}

---As the feed's events leave them, which may be ahead of this frame's.
local live_modifiers, swallows_text = 0, false

---@param name string
---@return integer
local function stroke_of(name)
  if strokes[name] then return strokes[name] end
  local stroke = 0
  for _, code in ipairs(controls.chord(name)) do
    local modifier = code - controls.MODIFIER
    stroke = stroke + (modifier >= 0 and modifier < 4 and 2 ^ modifier or code * 16)
  end
  strokes[name] = stroke
  return stroke
end

local function is_reserved(happening, code, x)
  live_modifiers = state.follow_modifiers(live_modifiers, happening, code, x)
  if happening ~= IS.key then return happening == IS.text and swallows_text end
  swallows_text = x > 0 and reserved[code * 16 + state.either_side(live_modifiers)] == true
  return swallows_text
end

---Keeps a key or chord, such as "f1" or "alt+d", from the game for as long as the process runs.
---@param name string
function tools.reserve(name) reserved[stroke_of(name)] = true end

---Keeps input from the game until the next frame's tools have run.
---@param what "keys"|"pointer"|"all" "keys" includes typing and gamepads.
function tools.capture(what)
  feed.captured = bit.bor(feed.captured, CAPTURES[what] or mistake.unknown("capture", what, CAPTURES))
end

---Whether a key or mouse button went down in this frame, with exactly the modifiers named, as in "ctrl+shift+z".
---@param name string
---@return boolean
function tools.pressed(name) return pressed_in[stroke_of(name)] == tools.frame end

---The same, and also each time the system repeats the key.
---@param name string
---@return boolean
function tools.repeated(name) return repeated_in[stroke_of(name)] == tools.frame end

---Whether one key, modifier or mouse button is down.
---@param name string
---@return boolean
function tools.held(name) return seen.down[controls.codes()[name] or controls.chord(name)[1]] == true end

---Whether one key or mouse button was let go in this frame.
---@param name string
---@return boolean
function tools.released(name) return seen.released_at[controls.codes()[name] or controls.chord(name)[1]] == seen.step end

---The text typed in this frame. Typing is on while this is called on every frame.
---@return string
function tools.typed()
  typing.ask("tools", 0, 0, 0, 0)
  return seen.text
end

---Where the pointer is, in game pixels.
---@return number x
---@return number y
function tools.pointer() return seen.x, seen.y end

---How many notches the wheel turned in this frame, to the right and down.
---@return number x
---@return number y
function tools.wheel() return seen.wheel_x, seen.wheel_y end

local function note_stroke(happening, code, _, x, _, modifiers)
  if happening ~= IS.pointer_down and (happening ~= IS.key or x == 0) then return end
  local stroke = code * 16 + state.either_side(modifiers)
  repeated_in[stroke] = tools.frame
  if happening ~= IS.key or x == 1 then pressed_in[stroke] = tools.frame end
end

schedule.add {
  name = "tool_input",
  group = "tools",
  init = function()
    feed.tools, feed.is_reserved = { size = 0 }, is_reserved
  end,
  update = function(_, dt)
    typing.advance("tools")
    feed.collect()
    tools.events, feed.tools = assert(feed.tools), tools.events
    feed.tools.size, feed.captured, tools.frame, tools.first_modifiers = 0, 0, tools.frame + 1, seen.modifiers
    state.apply(seen, tools.events, dt, note_stroke)
  end,
  destroy = function()
    tools.frame = tools.frame + 2 -- nothing of this game counts as the last frame's
    feed.tools, feed.is_reserved, tools.events, seen, live_modifiers = nil, nil, { size = 0 }, state.new(), 0
  end,
}

return tools
