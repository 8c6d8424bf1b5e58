-- Which controls work each action: what the game bound, and over that what the player chose, which is kept with the
-- game's saves. Each direction of an axis is an action too, such as "move.left".

local controls = require("brasa.input.controls")
local lasting_calls = require("brasa.save.lasting_calls")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local settings = require("brasa.settings")
local types = require("brasa.host.types")

---@class brasa.bindings
---@field version integer Changes whenever any binding does, or any key's label.
local bindings = { version = 0, DIRECTIONS = { "left", "right", "up", "down" } }

local AXIS_FIELDS = { left = true, right = true, up = true, down = true, stick = true, dead_zone = true }
local STICKS = controls.STICKS
local PREFERENCE, DEFAULT_DEAD_ZONE = "bindings", 0.2

---@class brasa.Binding
---@field action string
---@field player integer 0 if it is for all.
---@field names string[] Its controls and chords.
---@field is_axis? boolean
---@field stick? integer For an axis, the code of its stick's first direction; for a direction, the stick's own.
---@field dead_zone? number
---@field is_implied? boolean Whether it is a direction for which the game named no controls.

---Those in force, oldest first.
---@type brasa.Binding[]
local list = {}

---Every action that has been named, even by a reload that is still staged.
---@type table<string, boolean>
local declared = {}

---The player's own lists of controls, by `key_of`. They are read when first needed.
---@type table<string, string[]>?
local chosen

---The id of the game that they were read for.
local chosen_for

local function key_of(action, player) return player == 0 and action or ("%s@%d"):format(action, player) end

---A player's number, or 0 for `nil`.
---@param player any
---@return integer
function bindings.check_player(player)
  if player == nil then return 0 end
  if type(player) ~= "number" or player % 1 ~= 0 or player < 1 or player > types.PAD_LIMIT then
    mistake.wrong("player", "a whole number from 1 to " .. types.PAD_LIMIT, player)
  end
  return player
end

---@param action string
---@param given any
---@return string[]
local function read_names(action, given)
  if type(given) == "string" then given = { given } end
  if type(given) ~= "table" or (next(given) ~= nil and given[1] == nil) then
    mistake.wrong(("binding of '%s'"):format(action), "a key or a list of keys", given)
  end
  local names = {}
  for index, name in ipairs(given) do
    names[index] = controls.chord(name) and name
  end
  return names
end

local function is_axis(given)
  for key in pairs(type(given) == "table" and given or {}) do
    if type(key) == "string" then return true end
  end
  return false
end

---@param action string
---@param given any
---@param player integer
---@param added brasa.Binding[]
local function read_action(action, given, player, added)
  if not is_axis(given) then
    return table.insert(added, { action = action, player = player, names = read_names(action, given) })
  end
  if given[1] then mistake.raise("the action '%s' has both a list of keys and an axis's fields", action) end
  mistake.check_keys("field of an axis", given, AXIS_FIELDS)
  local stick = given.stick and (STICKS[given.stick] or mistake.unknown("stick", given.stick, STICKS)) or nil
  local dead_zone = given.dead_zone or DEFAULT_DEAD_ZONE
  if type(dead_zone) ~= "number" or not (dead_zone >= 0 and dead_zone < 1) then
    mistake.wrong(("dead zone of '%s'"):format(action), "a number from 0 to below 1", dead_zone)
  end
  table.insert(
    added,
    { action = action, player = player, names = {}, is_axis = true, stick = stick, dead_zone = dead_zone }
  )
  for index, direction in ipairs(bindings.DIRECTIONS) do
    local name = action .. "." .. direction
    local part = { action = name, player = player, names = read_names(name, given[direction] or {}) }
    part.stick, part.is_implied = stick and stick + index - 1, not given[direction]
    table.insert(added, part)
  end
end

---@param action string
---@param player integer
local function remove(action, player)
  for index = #list, 1, -1 do
    local binding = list[index]
    local is_part = binding.action:sub(1, #action + 1) == action .. "."
    if binding.player == player and (binding.action == action or is_part) then table.remove(list, index) end
  end
end

---@param given table<string, any>
---@param player integer
function bindings.bind(given, player)
  mistake.expect("argument of input.bind", "table", given)
  local actions, added = {}, {}
  for action in pairs(given) do
    if type(action) ~= "string" or action:find("[.@]") then
      mistake.wrong("name of an action", "a string with no '.' or '@'", action)
    end
    table.insert(actions, action)
  end
  -- Axes come first, as a list of controls has them.
  local function rank(action) return (is_axis(given[action]) and "1" or "2") .. action end
  table.sort(actions, function(first, second) return rank(first) < rank(second) end)
  for _, action in ipairs(actions) do
    read_action(action, given[action], player, added)
  end
  for _, binding in ipairs(added) do
    declared[binding.action] = true
  end
  for _, action in ipairs(actions) do
    lasting_calls.note("input.bind", key_of(action, player), { [action] = given[action] }, player)
  end
  local function unbind()
    for _, action in ipairs(actions) do
      remove(action, player)
    end
    bindings.version = bindings.version + 1
  end
  loading.register(function()
    unbind()
    for _, binding in ipairs(added) do
      table.insert(list, binding)
    end
    return unbind
  end)
end

lasting_calls.functions["input.bind"] = bindings.bind

---Every binding in force, oldest first.
---@return brasa.Binding[]
function bindings.all() return list end

---@param action any
---@return boolean
function bindings.is_declared(action) return declared[action] == true end

---The player's own binding of an action, or else the one for all.
---@param action string
---@param player integer
---@return brasa.Binding?
function bindings.find(action, player)
  local shared
  for _, binding in ipairs(list) do
    if binding.action == action and binding.player == player then return binding end
    if binding.action == action and binding.player == 0 then shared = binding end
  end
  return shared
end

---Raises that a name is no action's, nor a control's if those are allowed.
---@param name any
---@param allows_controls? boolean
function bindings.unknown(name, allows_controls)
  local names = {}
  for _, binding in ipairs(list) do
    names[binding.action] = true
  end
  if not allows_controls then mistake.unknown("action", name, names) end
  if type(name) == "string" and name:find("+", 1, true) then controls.chord(name) end
  -- An action is the likelier meaning unless a key is nearer.
  local _, to_action = mistake.nearest(tostring(name), names)
  local _, to_control = mistake.nearest(tostring(name), controls.codes())
  mistake.unknown("action or key", name, to_action <= to_control and names or controls.codes())
end

---@return table<string, string[]>
local function choices()
  if chosen and chosen_for == settings.current.id then return chosen end
  chosen, chosen_for = {}, settings.current.id
  local saved = require("brasa.preferences").get(PREFERENCE)
  -- The file may have been edited, or written by another version of the game.
  for key, names in pairs(type(saved) == "table" and saved or {}) do
    local usable = type(key) == "string" and type(names) == "table"
    for _, name in ipairs(usable and names or {}) do
      usable = usable and controls.parse(name) ~= nil
    end
    if usable then chosen[key] = names end
  end
  return chosen
end

---The controls and chords that work an action now, as a new list. Keys that are bound for all belong to player 1.
---@param binding brasa.Binding
---@param player integer
---@return string[]
function bindings.names(binding, player)
  local own, names = choices()[key_of(binding.action, player)], {}
  for _, name in ipairs(own or choices()[key_of(binding.action, binding.player)] or binding.names) do
    if own or player <= 1 or binding.player > 0 or controls.is_on_pad(name) then table.insert(names, name) end
  end
  return names
end

---What a prompt calls an action: its first control on the gamepad, or off it, or else its first of all.
---@param action string
---@param player integer
---@param on_pad boolean
---@return string
function bindings.label(action, player, on_pad)
  local binding, labels = bindings.find(action, player), {}
  if not binding then return declared[action] and "" or controls.label(action) end
  if binding.is_axis then
    for _, direction in ipairs { "up", "left", "down", "right" } do
      local part = assert(bindings.find(action .. "." .. direction, player))
      if bindings.names(part, player)[1] then table.insert(labels, bindings.label(part.action, player, on_pad)) end
    end
    if not binding.stick or (labels[1] and not on_pad) then return table.concat(labels, "/") end
    return binding.stick == STICKS.left and "LS" or "RS"
  end
  local names = bindings.names(binding, player)
  table.insert(names, binding.stick and controls.name(binding.stick))
  for _, name in ipairs(names) do
    if controls.is_on_pad(name) == on_pad then return controls.label(name) end
  end
  return names[1] and controls.label(names[1]) or ""
end

local function keep_choices()
  bindings.version = bindings.version + 1
  require("brasa.preferences").set(PREFERENCE, choices())
end

---@param action string
---@param names any
---@param player integer
function bindings.choose(action, names, player)
  local binding = bindings.find(action, player) or bindings.find(action, math.max(player, 1))
  binding = binding or bindings.unknown(action) or {}
  if binding.is_axis then mistake.raise("'%s' is an axis: rebind a direction, such as '%s.left'", action, action) end
  names = read_names(action, names)
  if loading.reloading() then return end
  choices()[key_of(action, math.max(player, binding.player))] = names
  keep_choices()
end

---Forgets what one player chose, or what all did.
---@param player integer
function bindings.restore(player)
  if loading.reloading() then return end
  for key in pairs(choices()) do
    if player == 0 or key:match("@(%d+)$") == tostring(player) then choices()[key] = nil end
  end
  keep_choices()
end

function bindings.reset()
  list, declared, chosen, bindings.version = {}, {}, nil, bindings.version + 1
end

loading.on_commit("bindings", function()
  declared, bindings.version = {}, bindings.version + 1
  for _, binding in ipairs(list) do
    declared[binding.action] = true
  end
end)

return bindings
