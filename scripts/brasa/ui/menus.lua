-- Runs each scene's `ui` callback in a context of its own.

local actions = require("brasa.input.actions")
local context = require("brasa.ui.context")
local fades = require("brasa.ui.fades")
local gfx = require("brasa.gfx")
local host = require("brasa.host.input")
local lasting_calls = require("brasa.save.lasting_calls")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local running = require("brasa.ui.running")
local stages = require("brasa.scenes.stages")
local window = require("brasa.host.window")

jit.off(true, true) -- this runs once a tick, so compiling it would only make frames uneven

---@class brasa.menus
---@field theme brasa.Theme
local menus = {}

---@class brasa.Stage
---@field ui? brasa.UiContext

---@class brasa.Scene
---@field ui_when_covered? boolean Whether its widgets show under other scenes; by default, unless one of those has a `ui`.

local NO_THEME = {}
menus.theme = NO_THEME

---The context that last had input.
---@type brasa.UiContext?
local active

---@param theme brasa.Theme
function menus.set_theme(theme)
  lasting_calls.note("ui.theme", "", theme)
  loading.register(function()
    menus.theme = theme
    return function()
      if menus.theme == theme then menus.theme = NO_THEME end
    end
  end)
end

---Makes the scene that had input let go of it.
function menus.interrupt()
  if active then running.interrupt(active) end
  active = nil
end

---@param stage brasa.Stage
function menus.attach(stage)
  local own = context.new("game")
  stage.ui = own
  stage.input_filter = function(happening, code, device, x, y, modifiers)
    if fades.is_leaving then return false end
    -- A press that a listener takes still reaches the game's state, so the rest of a stick's push is no new press.
    if own.listener and own.listener(happening, code, device, x, y) then return false end
    return running.handle(own, happening, code, device, x, y, modifiers)
  end
  host.start_pads()
end

---@param stage brasa.Stage
---@param dt number
function menus.update(stage, dt)
  local own, width, height = assert(stage.ui), window.size()
  if active ~= own then
    local state = actions.state
    active, own.shows_focus = own, state.device == "keyboard" or state.device == "pad"
    own.mouse_x, own.mouse_y = state.device == "mouse" and state.x or own.mouse_x, state.y
  end
  -- 9 pixels at 320x180 and 34 at 1920x1080: text grows more slowly than the screen.
  local size = math.max(math.floor(4.5 + math.min(height, width * 0.8) / 36), 7)
  running.run(own, dt, menus.theme, size, width, height, mistake.callback(stage.scene, "ui"), stage.scene)
end

---@param stage brasa.Stage
---@return boolean
local function is_shown(stage)
  local wish = stage.scene.ui_when_covered
  for index = #stages.stack, 1, -1 do
    if stages.stack[index] == stage then break end
    if wish == false or (wish == nil and stages.stack[index].ui) then return false end
  end
  return true
end

---@param stage brasa.Stage
function menus.draw(stage)
  if not is_shown(stage) then return end
  running.fit(assert(stage.ui), window.size())
  gfx.layer("menu")
  running.draw(assert(stage.ui))
end

function menus.reset()
  menus.theme, active, context.current, context.edition = NO_THEME, nil, nil, context.edition + 1
end

return menus
