-- Logical buttons: objects whose handlers are called for an action or a key.

local actions = require("brasa.input.actions")
local bindings = require("brasa.input.bindings")
local carried = require("brasa.save.carried")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local sift = require("brasa.sift")
local stages = require("brasa.scenes.stages")

---@class brasa.buttons
local buttons = {}

---Calls its handlers at the start of a tick, before the scene's `update`. Any other field is the game's own.
---@class brasa.Button
---@field action string
---@field player? integer
---@field press? fun(self: brasa.Button) When it goes down.
---@field hold? fun(self: brasa.Button, dt: number) On each tick while it is down, the first included.
---@field release? fun(self: brasa.Button) When it is let go.
---@field [string] any
local Button = { __name = "button" }
Button.__index = Button
buttons.Button = Button

local HANDLERS = { press = true, hold = true, release = true }

---@class brasa.ButtonEntry
---@field button brasa.Button|false False once it has been removed.
---@field stage? brasa.Stage Without one it belongs to a file.
---@field down boolean As its handlers have been told.

---@type brasa.ButtonEntry[]
local entries = {}

---Stops calling the handlers. It also happens when the button's scene ends.
function Button:remove()
  for index = #entries, 1, -1 do
    if entries[index].button == self then
      entries[index].button = false
      return
    end
  end
end

---@param action string
---@param handlers? table
---@param player? integer
---@return brasa.Button
function buttons.new(action, handlers, player)
  actions.check(action)
  bindings.check_player(player)
  local button = setmetatable({ action = action, player = player }, Button)
  if handlers ~= nil then
    mistake.expect("handlers of a button", "table", handlers)
    mistake.check_keys("handler", handlers, HANDLERS)
    for name, handler in pairs(handlers) do
      mistake.expect(("handler '%s'"):format(name), "function", handler)
      button[name] = handler
    end
  end
  local stage = stages.owner()
  loading.register(function()
    table.insert(entries, { button = button, stage = stage, down = false })
    return function() Button.remove(button) end
  end)
  return button
end

---@param entry brasa.ButtonEntry
---@param name string
local function call(entry, name, ...)
  local button = entry.button
  if button and button[name] then button[name](button, ...) end
end

---@param entry brasa.ButtonEntry
---@param dt number
local function update(entry, dt)
  local track = actions.track(entry.button.action, entry.button.player)
  local pressed = track.pressed_at == actions.state.step
  -- This also tells of a release that came while the scene was covered.
  if entry.down and (pressed or not track.held) then
    entry.down = false
    call(entry, "release")
  end
  entry.down = track.held
  if pressed then call(entry, "press") end
  if track.held then
    call(entry, "hold", dt)
  elseif pressed then
    call(entry, "release")
  end
end

local function is_live(entry) return entry.button end

---@param dt number
function buttons.update(dt)
  for index = 1, #entries do
    local entry = entries[index]
    if entry.button and (entry.stage or stages.top) == stages.top then update(entry, dt) end
  end
  sift(entries, is_live)
end

---@param stage brasa.Stage
function buttons.end_with(stage)
  for _, entry in ipairs(entries) do
    if entry.stage == stage then entry.button = false end
  end
end

function buttons.reset() entries = {} end

local Carried = { __name = "live button" }

carried.pending[Carried.__name] = {
  class = function() return Carried end,
  list = function(stage)
    local all = {}
    for rank, entry in ipairs(entries) do
      local one = entry.button and entry.stage == stage and { rank = rank, button = entry.button }
      if one then table.insert(all, setmetatable(one, Carried)) end
    end
    return all
  end,
  identify = function(one) return nil, one.button.action, one.button.press or one.button.hold or one.button.release end,
  install = function(stage, list, _, newcomers)
    buttons.end_with(stage)
    table.sort(list, function(first, second) return first.rank < second.rank end)
    for _, one in ipairs(table.move(newcomers, 1, #newcomers, #list + 1, list)) do
      local is_bound = pcall(actions.check, one.button.action) -- an update may have removed its action
      if is_bound then table.insert(entries, { button = one.button, stage = stage, down = false }) end
    end
  end,
}

return buttons
