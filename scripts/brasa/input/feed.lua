-- Carries the host's events to the game, which takes them tick by tick, and to the tools, which take them frame by
-- frame. All that a game knows of its players comes from the lists that `feed.take_tick` returns, so a recording of
-- those lists replays a run.

local controls = require("brasa.input.controls")
local host = require("brasa.host.input")
local types = require("brasa.host.types")

---Events as a flat list, five numbers to each: what happened, code, device, x and y. See brasa/input.h.
---@class brasa.InputEvents
---@field [integer] number
---@field size integer How many numbers are in use.

---@class brasa.feed
---@field captured integer What the tools keep from the game: a sum of `KEYS` and `POINTERS`.
---@field tools? brasa.InputEvents Gets every event, if set.
---@field is_reserved? fun(happening: integer, code: integer, x: number): boolean Whether only the tools get an event.
local feed = { STRIDE = 5, KEYS = 1, POINTERS = 2, captured = 0, HAPPENINGS = types.enums.Happening.values }

local IS, STRIDE = feed.HAPPENINGS, feed.STRIDE
local WAITING_LIMIT = 65536 * STRIDE

---Which capture keeps each sort of event from the game.
local CAPTURED_BY = {}
for _, name in ipairs { "key", "pad", "text", "composition" } do
  CAPTURED_BY[IS[name]] = feed.KEYS
end
for _, name in ipairs { "pointer_down", "pointer_move", "pointer_up", "wheel" } do
  CAPTURED_BY[IS[name]] = feed.POINTERS
end

---@type brasa.InputEvents, brasa.InputEvents
local waiting, of_tick = { size = 0 }, { size = 0 }
local was_captured, round = 0, 0

---For each control of each device, the last call of `take_tick` that passed a press of it.
---@type table<integer, integer>
local pressed_in = {}

---@param list brasa.InputEvents
function feed.append(list, happening, code, device, x, y)
  local size = list.size
  list[size + 1], list[size + 2], list[size + 3], list[size + 4], list[size + 5] = happening, code, device, x, y
  list.size = size + STRIDE
end

---@param what integer
local function let_go(what)
  if bit.band(what, feed.KEYS) ~= 0 then feed.append(waiting, IS.keys_lost, 0, 0, 0, 0) end
  if bit.band(what, feed.POINTERS) ~= 0 then feed.append(waiting, IS.pointers_lost, 0, 0, 0, 0) end
end

---@param event brasa.InputEvent
local function route(event)
  local happening, code, device, x, y = event.happening, event.code, event.device, event.x, event.y
  if feed.tools then feed.append(feed.tools, happening, code, device, x, y) end
  if feed.is_reserved and feed.is_reserved(happening, code, x) then return end
  if bit.band(CAPTURED_BY[happening] or 0, feed.captured) ~= 0 then return end
  if waiting.size >= WAITING_LIMIT then
    waiting.size = 0
    let_go(feed.KEYS + feed.POINTERS)
  end
  feed.append(waiting, happening, code, device, x, y)
end

---Takes what the host has collected.
function feed.collect()
  if feed.captured ~= was_captured then let_go(bit.band(feed.captured, bit.bnot(was_captured))) end
  was_captured = feed.captured
  if not host.has_events() then return end
  local events, count = host.take()
  for index = 0, count - 1 do
    route(events[index])
  end
end

---How many of the waiting numbers belong to this tick. A second press of one control waits for the next, with all that
---follows it, so that a slow frame loses no press.
---@return integer
local function count_due()
  round = round + 1
  for at = 1, waiting.size, STRIDE do
    local happening, code = waiting[at], waiting[at + 1]
    local is_button = happening == IS.key or (happening == IS.pad and code < controls.AXIS)
    if happening == IS.pointer_down or (is_button and waiting[at + 3] == 1) then
      local control = waiting[at + 2] * controls.COUNT + code
      if pressed_in[control] == round then return at - 1 end
      pressed_in[control] = round
    end
  end
  return waiting.size
end

---The events of the tick that is starting. The list is reused.
---@return brasa.InputEvents
function feed.take_tick()
  feed.collect()
  local due = count_due()
  for index = 1, due do
    of_tick[index] = waiting[index]
  end
  for index = due + 1, waiting.size do
    waiting[index - due] = waiting[index]
  end
  of_tick.size, waiting.size = due, waiting.size - due
  return of_tick
end

---Drops the presses that wait, and lets go of everything, as when the game has been put back to another time.
function feed.start_over()
  local dropped = waiting
  waiting = { size = 0 }
  for at = 1, dropped.size, STRIDE do
    if not CAPTURED_BY[dropped[at]] then feed.append(waiting, unpack(dropped, at, at + STRIDE - 1)) end
  end
  let_go(feed.KEYS + feed.POINTERS)
  feed.append(waiting, IS.layout_changed, 0, 0, 0, 0) -- it may have, since that time
end

function feed.reset()
  waiting, pressed_in, was_captured, feed.captured = { size = 0 }, {}, 0, 0
end

return feed
