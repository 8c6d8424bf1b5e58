-- Follows each action, for each player, through the game's events one by one. So an action with two keys is held until
-- both are up, and a press is never missed however short it is.

local bindings = require("brasa.input.bindings")
local controls = require("brasa.input.controls")
local feed = require("brasa.input.feed")
local host = require("brasa.host.input")
local state = require("brasa.input.state")
local types = require("brasa.host.types")

---@class brasa.actions
---@field state brasa.InputState The game's.
local actions = {}

local NEVER, COUNT, TRIGGER_DEAD_ZONE = -math.huge, controls.COUNT, 0.05
local max, min, sqrt = math.max, math.min, math.sqrt

---One action, control or chord, for one player or for any.
---@class brasa.Track
---@field name string
---@field player integer 0 for any.
---@field chords integer[][] The lists of slots that hold it.
---@field stick_count integer How many of the last chords come from an axis's stick, which `axis` reads by itself.
---@field sticks number[] For an axis, pairs of a stick's first slot and its dead zone.
---@field parts? brasa.Track[] For an axis, its four directions.
---@field screen number From an on-screen control.
---@field held boolean
---@field pressed_at number The step of the last press.
---@field released_at number
---@field spent_at number The step of the last press that `buffered` gave out.
---@field measured_at? integer When `x` and `y` were worked out.
---@field label string
---@field label_for? integer Which bindings and device `label` is for.
---@field x number
---@field y number

---@type table<integer, table<string, brasa.Track>>, brasa.Track[]
local by_player, tracks
local compiled_version

---@param track brasa.Track
---@return boolean
local function is_held(track)
  local down, parts = actions.state.down, track.parts
  if parts then return is_held(parts[1]) or is_held(parts[2]) or is_held(parts[3]) or is_held(parts[4]) end
  for _, chord in ipairs(track.chords) do
    local all = true
    for _, slot in ipairs(chord) do
      all = all and down[slot]
    end
    if all then return true end
  end
  return track.screen >= 0.5
end

local function follow_change()
  for _, track in ipairs(tracks) do
    if is_held(track) ~= track.held then
      track.held = not track.held
      track[track.held and "pressed_at" or "released_at"] = actions.state.step
    end
  end
end

---@param track brasa.Track
---@param codes integer[]
---@param player integer
---@param has_keys boolean Whether the keyboard and mouse count for this player.
local function add_chord(track, codes, player, has_keys)
  local slots, on_pad = {}, false
  for index, code in ipairs(codes) do
    on_pad = on_pad or code >= controls.PAD
    slots[index] = code >= controls.PAD and player * COUNT + code or code
  end
  if on_pad then host.start_pads() end
  if on_pad or has_keys then table.insert(track.chords, slots) end
end

---@param name string
---@param player integer
---@return brasa.Track
local function new_track(name, player)
  local track = { name = name, player = player, screen = 0, pressed_at = NEVER, released_at = NEVER, spent_at = NEVER }
  by_player[player][name] = track
  table.insert(tracks, track)
  return track
end

---@param track brasa.Track
local function compile(track)
  local name, stick_chords = track.name, {}
  local plain = not bindings.is_declared(name) and controls.parse(name)
  track.chords, track.sticks, track.parts = {}, {}, nil
  for player = max(track.player, 1), track.player == 0 and types.PAD_LIMIT or track.player do
    local binding = bindings.find(name, player)
    if plain then add_chord(track, plain, player, player == 1) end
    for _, each in ipairs(binding and bindings.names(binding, player) or {}) do
      add_chord(track, controls.chord(each), player, true)
    end
    if binding and binding.is_axis then track.parts = track.parts or {} end
    if binding and binding.stick and binding.is_axis then
      host.start_pads()
      table.insert(track.sticks, player * COUNT + binding.stick)
      table.insert(track.sticks, binding.dead_zone)
    elseif binding and binding.stick then
      table.insert(stick_chords, { player * COUNT + binding.stick })
    end
  end
  track.stick_count = #stick_chords
  for _, chord in ipairs(stick_chords) do
    table.insert(track.chords, chord)
  end
  for index, direction in ipairs(track.parts and bindings.DIRECTIONS or {}) do
    local part = name .. "." .. direction
    track.parts[index] = by_player[track.player][part] or new_track(part, track.player)
    compile(track.parts[index])
  end
  track.held = is_held(track)
end

---Gives a track that is first asked for now the press and release that it would have seen.
---@param track brasa.Track
local function catch_up(track)
  local current = actions.state
  for _, part in ipairs(track.parts or {}) do
    catch_up(part)
    track.pressed_at, track.released_at =
      max(track.pressed_at, part.pressed_at), max(track.released_at, part.released_at)
  end
  for _, chord in ipairs(track.chords) do
    local pressed, released = NEVER, math.huge
    for _, slot in ipairs(chord) do
      pressed = max(pressed, current.pressed_at[slot] or NEVER)
      released = min(released, current.down[slot] and math.huge or current.released_at[slot] or NEVER)
    end
    if released >= pressed then
      track.pressed_at = max(track.pressed_at, pressed)
      track.released_at = max(track.released_at, released < math.huge and released or NEVER)
    end
  end
  if track.held and track.released_at > track.pressed_at then track.released_at = NEVER end
end

local function is_known(name) return bindings.is_declared(name) or controls.parse(name) ~= nil end

---Brings the tracks into line with the bindings. Changing a binding makes no press or release.
function actions.refresh()
  if compiled_version == bindings.version then return end
  compiled_version = bindings.version
  for index = #tracks, 1, -1 do
    local name = tracks[index].name
    if not is_known(name) then by_player[table.remove(tracks, index).player][name] = nil end
  end
  for _, binding in ipairs(bindings.all()) do
    if not by_player[0][binding.action] then new_track(binding.action, 0) end
  end
  for _, track in ipairs(tracks) do
    compile(track)
  end
end

---Raises unless the name is an action's, a control's or a chord's.
---@param name any
function actions.check(name)
  if not is_known(name) then bindings.unknown(name, true) end
end

---@param name any
---@param player any
---@return brasa.Track
local function find_slowly(name, player)
  player = bindings.check_player(player)
  actions.refresh()
  if by_player[player][name] then return by_player[player][name] end
  actions.check(name)
  local track = new_track(name, player)
  compile(track)
  catch_up(track)
  return track
end

---@param name string
---@param player? integer
---@return brasa.Track
function actions.track(name, player)
  local of_player = player ~= 0 and compiled_version == bindings.version and by_player[player or 0]
  return of_player and of_player[name] or find_slowly(name, player)
end

---How far a track is pushed, from 0 to 1.
---@param track brasa.Track
---@param count integer How many of its chords to read.
---@return number
local function value_of(track, count)
  local values, value = actions.state.values, track.screen
  for index = 1, count do
    local chord, least = track.chords[index], 1
    for place = 1, #chord do
      least = min(least, values[chord[place]] or 0)
    end
    value = max(value, least > TRIGGER_DEAD_ZONE and least or 0)
  end
  return value
end

---@param track brasa.Track
---@return number x, number y
local function measure(track)
  local parts, sticks, values, x, y = track.parts, track.sticks, actions.state.values, 0, 0
  if not parts then return value_of(track, #track.chords), 0 end
  for index, part in ipairs(parts) do
    local value = value_of(part, #part.chords - part.stick_count) * (index % 2 == 0 and 1 or -1)
    x, y = x + (index <= 2 and value or 0), y + (index > 2 and value or 0)
  end
  for index = 1, #sticks, 2 do
    local first, dead_zone = sticks[index], sticks[index + 1]
    local stick_x = (values[first + 1] or 0) - (values[first] or 0)
    local stick_y = (values[first + 3] or 0) - (values[first + 2] or 0)
    local length = sqrt(stick_x * stick_x + stick_y * stick_y)
    if length > dead_zone then
      local scale = (min(length, 1) - dead_zone) / (1 - dead_zone) / length
      x, y = x + stick_x * scale, y + stick_y * scale
    end
  end
  local length = sqrt(x * x + y * y)
  if length <= 1 then return x + 0, y + 0 end
  -- Dividing by the length itself can round to a hair over 1.
  if x ~= 0 and y ~= 0 then length = length * (1 + 2 ^ -50) end
  return x / length, y / length
end

---Changes whenever any value may have, so that a thousand entities can read an axis for the price of one.
local edition = 0

---@param track brasa.Track
---@return number x, number y
function actions.axis(track)
  local now = edition + compiled_version
  if track.measured_at ~= now then
    track.measured_at, track.x, track.y = now, measure(track)
  end
  return track.x, track.y
end

---Applies a tick's events.
---@param events brasa.InputEvents
---@param dt number
---@param filter? brasa.InputFilter
function actions.apply(events, dt, filter)
  for at = 1, events.size, feed.STRIDE do
    if events[at] == feed.HAPPENINGS.layout_changed then bindings.version = bindings.version + 1 end
  end
  actions.refresh()
  state.apply(actions.state, events, dt, filter)
  if events.size > 0 then edition = edition + 1 end
end

---Pushes an action from the screen, as its first player, or as `player`.
---@param name string
---@param value number From 0 to 1.
---@param player? integer
function actions.push_from_screen(name, value, player)
  if not is_known(name) then return end
  actions.track(name).screen, actions.track(name, player or 1).screen = value, value
  edition = edition + 1
  follow_change()
end

---Hides the presses and releases so far, from a scene that they were not meant for.
function actions.forget_presses()
  state.forget_presses(actions.state)
  for _, track in ipairs(tracks) do
    track.pressed_at, track.released_at = NEVER, NEVER
  end
end

function actions.reset()
  actions.state, by_player, tracks, compiled_version = state.new(follow_change), {}, {}, nil
  for player = 0, types.PAD_LIMIT do
    by_player[player] = {}
  end
end

actions.reset()

return actions
